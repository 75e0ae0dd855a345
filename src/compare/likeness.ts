import type { IssueText, OpenPullRequest } from "../github/issue-links";
import { listSome } from "../text/format";
import type { Origin } from "./model";

export interface Lead {
  number: number;
  origin: Origin;
}

const FILLER = new Set(
  `the and for with from when that this not does are can should into after before bug fix feat feature chore add
   support issue error update`.split(/\s+/),
);
const LEAST_SHARED_WORDS = 2;
const LEAST_LIKENESS = 0.5;

/** Words in an issue that look like a file's name or path, also inside a link or a stack trace. */
export function filesNamedIn({ title, body }: Pick<IssueText, "title" | "body">): string[] {
  const words = `${title} ${body}`.replaceAll("\\", "/").split(/[^\p{L}\p{N}_./@+-]+/u);
  const names = words.map((word) => word.slice(0, 500).replace(/^\.\/|(?<!\.)\.+$/g, ""));
  return [...new Set(names.filter((name) => /[^./]\.[a-z]\w{0,9}$/i.test(name)))];
}

/** Those that touch the most files first. */
export function touchingFiles(pulls: readonly OpenPullRequest[], names: readonly string[]): Lead[] {
  const [whole, endings] = [new Set(names), new Set(names.flatMap(endingsOf))];
  // A name may be the end of a path, or a path the end of a link. A bare file name at the end of a link says too little.
  const isNamed = (path: string) =>
    endingsOf(path).some((ending) => whole.has(ending)) || (path.includes("/") && endings.has(path));
  return pulls
    .map(({ number, paths }) => ({ number, touched: paths.filter(isNamed) }))
    .filter(({ touched }) => touched.length > 0)
    .sort((a, b) => b.touched.length - a.touched.length || a.number - b.number)
    .map(({ number, touched }) => ({ number, origin: { kind: "files", text: `Touches ${listSome(touched, 2)}` } }));
}

/** `a/b/c`, `b/c` and `c`. */
function endingsOf(path: string): string[] {
  return path.split("/").map((_part, start, parts) => parts.slice(start).join("/"));
}

/** The most alike first. */
export function withSimilarTitles(pulls: readonly OpenPullRequest[], title: string): Lead[] {
  const wanted = stemsOf(title);
  return pulls
    .map((pull) => ({ number: pull.number, likeness: likenessOf(wanted, stemsOf(pull.title)) }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness || a.number - b.number)
    .map(({ number }) => ({ number, origin: { kind: "title", text: "Has a similar title" } }));
}

function stemsOf(title: string): Set<string> {
  const words = title.toLowerCase().match(/[\p{L}\p{N}_]{3,}/gu) ?? [];
  return new Set(
    words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=...)(?:ing|e[ds]?|s)$/, "")),
  );
}

function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((stem) => b.has(stem)).length;
  return shared < LEAST_SHARED_WORDS ? 0 : (2 * shared) / (a.size + b.size);
}
