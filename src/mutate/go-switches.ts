// Go has no conditional expression, so each bug gets a copy of its function's body.
import type { Site } from "./model";
import { type SwitchFiles, withEdit } from "./switches";

export const GO_SWITCH_FILE = "premerge_switch.go";

/** The compiler blames an error in a bug's copy on a file of this name. */
export const BLAMED = /premerge-mutant-(\d+)\.go/g;

export function switchedGo(path: string, text: string, sites: readonly Site[]): string {
  let [result, at] = ["", 0];
  for (const { within } of sites.toSorted((a, b) => a.edit.start - b.edit.start)) {
    if (!within || within.body.start < at) continue;
    const { body, signature, returns } = within;
    const own = sites.filter((site) => site.within?.body.start === body.start);
    const call = (code: string) => `${returns ? "return " : ""}${signature} ${code}(${within.arguments})`;
    const copies = own.map(
      (site) =>
        `if premergeActive == ${site.id} {\n//line premerge-mutant-${site.id}.go:1\n` +
        `${call(noting(text, [site], site))}${returns ? "" : "; return"} }\n`,
    );
    // The original is called as the copies are, so that whatever this changes fails the control, and kills nothing.
    const place = `//line ${path.slice(path.lastIndexOf("/") + 1)}:${text.slice(0, body.start).split("\n").length}\n`;
    result += `${text.slice(at, body.start)}{\n${copies.join("")}${place}${call(noting(text, own))} }`;
    at = body.end;
  }
  return result + text.slice(at);
}

/** A body that notes when it comes to the statements of some sites, perhaps with the bug of one. */
function noting(text: string, sites: readonly Site[], planted?: Site): string {
  const places = sites.flatMap(({ id, within }) => (within ? { id, ...within } : []));
  let [result, at] = ["", places[0]?.body.start ?? 0];
  for (const { id, statement } of places.toSorted((a, b) => a.statement - b.statement)) {
    result += `${text.slice(at, statement)}premergeReach(${id}); `;
    at = statement;
  }
  const rest = { start: at, end: places[0]?.body.end ?? 0 };
  return result + (planted ? withEdit(text, rest, planted) : text.slice(rest.start, rest.end));
}

/** Alone, the bug would leave an import unused, which Go refuses. Beside the original, the compiler cannot tell. */
export function orphansImport(text: string, site: Site): boolean {
  const rest = withEdit(text, { start: 0, end: text.length }, site).replace(/^\s*\/\/.*/gm, "");
  return [...site.original.matchAll(/(?<![\w.])(\w+)\./g)].some(
    ([, name = ""]) =>
      new RegExp(`["/]${name}(?:/v\\d+)?"|\\b${name} "`).test(text) && !new RegExp(`\\b${name}\\.`).test(rest),
  );
}

/** `text` is any file of the package. */
export const goSwitch = (
  text: string,
  mostId: number,
  { active, reached }: SwitchFiles,
) => `${/^package \S+/m.exec(text)?.[0] ?? ""}

import (
	premergeOS "os"
	premergeStrconv "strconv"
	premergeAtomic "sync/atomic"
)

var premergeSeen [${mostId + 1}]uint32

var premergeActive = func() int {
	text, _ := premergeOS.ReadFile(${JSON.stringify(active)})
	id, _ := premergeStrconv.Atoi(string(text))
	return id
}()

func premergeReach(id int) {
	if premergeAtomic.LoadUint32(&premergeSeen[id]) == 0 && premergeAtomic.SwapUint32(&premergeSeen[id], 1) == 0 {
		file, _ := premergeOS.OpenFile(${JSON.stringify(reached)}, premergeOS.O_WRONLY|premergeOS.O_APPEND, 0)
		file.WriteString(premergeStrconv.Itoa(id) + "\\n")
		file.Close()
	}
}
`;
