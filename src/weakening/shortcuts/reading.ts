import { type ChangedFile, type Content, type Gap, textOf } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import { limitBehind } from "../../text/time-limit";
import { Syntax } from "../code/lower";
import { type Code, partsOf } from "../code/tree";
import { groupBy, memoized } from "../collections";
import { languageOf } from "../languages/registry";
import type { Unit } from "../model/model";
import { UnitReader } from "../model/units";
import { topicOf } from "../model/words";
import type { RepositoryFiles } from "../repository";
import { folderOf, isTestCode } from "../resolve/paths";
import { Source, type Span } from "../source";

export const sourceOf = (file: ChangedFile, side: "before" | "after") =>
  new Source(side === "before" ? (file.oldPath ?? file.path) : file.path, textOf(file[side]) ?? "");

/** Remembers a result across resolution rounds, and while someone types in another file. */
export function perFile<T>(compute: (file: ChangedFile, grammars: Grammars) => T): typeof compute {
  const slotOf = memoized<Content, { file?: ChangedFile; value?: T }>(() => ({}));
  return (file, grammars) => {
    const slot = slotOf(file.after);
    if (slot.file?.before !== file.before || slot.file.path !== file.path) slot.value = undefined;
    slot.file = file;
    return (slot.value ??= compute(file, grammars));
  };
}

/** Data or minified code. */
const LONG_LINE = /^.{1000,}/gm;

/** The places where a global pattern matches on lines that the base lacks. A file with none is not parsed. */
export function onNewLines(file: ChangedFile, pattern: RegExp): Span[] {
  const linesOn = (source: Source) =>
    Array.from(
      source.text.replace(LONG_LINE, (line) => " ".repeat(line.length)).matchAll(pattern),
      ({ index, 0: { length } }) => {
        const span = { start: index, end: index + length };
        return { ...span, text: source.slice(source.linesOf(span)).trim() };
      },
    );
  const lines = linesOn(sourceOf(file, "after"));
  const old = groupBy(lines.length > 0 ? linesOn(sourceOf(file, "before")) : [], ({ text }) => text);
  const current = groupBy(lines, ({ text }) => text);
  return lines.filter(({ text }) => (current.get(text)?.length ?? 0) > (old.get(text)?.length ?? 0));
}

export const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end;

/** Hands a file's tree to `read`, which must lower all that it returns. */
export async function withTree<T>(source: Source, grammars: Grammars, read: (root: Code) => T[]): Promise<T[]> {
  const language = languageOf(source.path);
  if (!language || source.text === "") return [];
  const parse = await grammars(language.grammar(source.path));
  const file = { text: source.text, lowering: language.lowering, parseFragment: parse.fragment };
  return grammars.inTime([source.text], () =>
    parse(language.respell?.(source.text) ?? source.text, (root) => read(new Syntax(root, file).code())),
  );
}

/** Works through files. One that hits a limit of reading is noted as unread, since it may hold a shortcut. */
export async function forEachFile(files: ChangedFile[], unread: Gap[], work: (file: ChangedFile) => Promise<void>) {
  for (const file of files)
    await work(file).catch((error: unknown) => unread.push({ path: file.path, reason: limitBehind(error) }));
}

/** The nodes that touch some spans, each with those around it, outermost first. The rest is never lowered. */
export function* nodesAt(code: Code, spans: Span[], around: Code[] = []): Generator<[Code, Code[]]> {
  yield [code, around];
  const markers = code.kind === "function" || code.kind === "class" ? code.markers : [];
  for (const part of [...markers, ...partsOf(code)]) {
    // A chain of branches may reach beyond its first.
    if (part.kind === "if" || spans.some((span) => overlaps(span, part)))
      yield* nodesAt(part, spans, [...around, code]);
  }
}

/** The tests, hooks and helpers of a file whose text is of interest, with their suites. */
export function unitsIn(source: Source, root: Code, matters: (code: Span) => boolean): Unit[] {
  const language = languageOf(source.path);
  if (!language) return [];
  const sides = { before: source, after: source, deleted: false, editable: true, isTestFile: true };
  const reader = new UnitReader(source, language, sides);
  const waiting = [reader.root(root, true)];
  const units: Unit[] = [];
  for (const outline of waiting) {
    const { unit, nested } = reader.read(outline);
    units.push(unit);
    waiting.push(...nested.filter(({ code }) => matters(code)));
  }
  return units;
}

const MOST_TEST_FILES = 40;

/** The head side of the test files that are likeliest to be about a topic. Unchanged ones are asked for. */
export function testFilesNear(path: string, topics: string[], repository: RepositoryFiles): Source[] {
  const language = languageOf(path);
  const rank = (other: string) =>
    (topics.includes(topicOf(other)) ? 0 : 4) +
    (repository.isChanged(other) ? 0 : 2) +
    (other.startsWith(folderOf(path)) ? 0 : 1);
  return [...repository.paths("after")]
    .filter((other) => languageOf(other) === language && isTestCode(other) && language?.collects(other))
    .map((other) => ({ other, rank: rank(other) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_TEST_FILES)
    .map(({ other }) => new Source(other, repository.text(other, "after") ?? ""));
}

/** Whether the base side of a file has a test and one of its assertions, however they are laid out. */
export function wasAsserted({ source, title }: Unit, assertion: Span, repository: RepositoryFiles): boolean {
  const squeezed = (text: string) => text.replace(/[\s,;"']/g, "");
  const old = squeezed(repository.text(source.path, "before") ?? "");
  return [title, assertion].every((span) => old.includes(squeezed(source.slice(span))));
}
