import type { Node } from "@vscode/tree-sitter-wasm";
import { type ChangedFile, type Gap, textOf } from "../change/model";
import type { Grammars, Parse } from "../syntax/parser";
import { limitBehind } from "../text/time-limit";
import { Syntax } from "./code/lower";
import type { Scope } from "./code/scope";
import { languageOf } from "./languages/registry";
import { type FileModel, modelFile } from "./model/file";
import type { Language } from "./model/language";
import { UnitReader } from "./model/units";
import type { Side } from "./repository";
import { Source } from "./source";

interface FileResult {
  model?: FileModel;
  /** Why the model is absent or cannot be trusted. */
  problem?: Omit<Gap, "path">;
}

export type Read = FileResult & { file: ChangedFile };

type Imports = Record<Side, Scope>;

// Starting a timer costs as much as reading a small file.
const FILES_FOR_EACH_TIMER = 32;

/** Parses both sides of each file and models what differs. `imports` holds what other files define for each side. */
export async function readFiles(files: ChangedFile[], grammars: Grammars, imports?: Imports): Promise<Read[]> {
  const reads: Read[] = [];
  while (reads.length < files.length) {
    const batch = files.slice(reads.length, reads.length + FILES_FOR_EACH_TIMER);
    const readers = await Promise.all(
      batch.map(async (file) => ({ file, read: await readerOf(file, grammars, imports) })),
    );
    const texts = batch.flatMap(({ before, after }) => [textOf(before) ?? "", textOf(after) ?? ""]);
    try {
      grammars.inTime(texts, () => readers.forEach(({ file, read }) => reads.push({ file, ...read() })));
    } catch (error) {
      const file = files[reads.length];
      if (file) reads.push({ file, problem: { reason: limitBehind(error) } });
    }
  }
  return reads;
}

async function readerOf(file: ChangedFile, grammars: Grammars, imports?: Imports): Promise<() => FileResult> {
  const before = new Source(file.oldPath ?? file.path, textOf(file.before) ?? "");
  const after = new Source(file.path, textOf(file.after) ?? "");
  const isTestFile = file.class === "test" || file.oldClass === "test";
  const sides = { before, after, deleted: file.status === "deleted", editable: file.after.kind === "text", isTestFile };
  // A file that was renamed to `.bak` is still read as what it was.
  const [oldPath, path] = languageOf(after.path)
    ? [languageOf(before.path) ? before.path : after.path, after.path]
    : [before.path, before.path];
  const [oldLanguage, language] = [languageOf(oldPath), languageOf(path)];
  if (!oldLanguage || !language)
    return () => ({ problem: { reason: "its language is only compared by line patterns", byLinePatterns: true } });

  const side = (source: Source, language: Language, root: Node, { fragment }: Parse) => ({
    reader: new UnitReader(source, language, sides, imports?.[source === before ? "before" : "after"]),
    root: new Syntax(root, { text: source.text, lowering: language.lowering, parseFragment: fragment }).code(),
  });
  const read = (oldRoot: Node, root: Node): FileResult => ({
    model: modelFile(sides, [side(before, oldLanguage, oldRoot, parseOld), side(after, language, root, parse)]),
    problem: syntaxProblem(before, oldRoot, after, root),
  });
  const [parseOld, parse] = await Promise.all([
    grammars(oldLanguage.grammar(oldPath)),
    grammars(language.grammar(path)),
  ]);
  const textFor = (its: Language, { text }: Source) => its.respell?.(text) ?? text;
  return () => {
    const [oldText, text] = [textFor(oldLanguage, before), textFor(language, after)];
    if (parseOld === parse) return parse.both(oldText, text, read);
    return parseOld(oldText, (oldRoot) => parse(text, (root) => read(oldRoot, root)));
  };
}

// Grammars lag behind their languages. An error in lines that are the same on both sides hides no change.
function syntaxProblem(before: Source, oldRoot: Node, after: Source, root: Node): FileResult["problem"] {
  const [old, current] = [errorsIn(oldRoot, before), errorsIn(root, after)];
  const fresh = [...current].find(([text]) => !old.has(text));
  if (fresh) return { reason: `it does not parse at line ${fresh[1]}`, syntaxError: true };
  const mended = [...old].find(([text]) => !current.has(text) && text.split("\n").length > MOST_LINES_OF_A_SLIP);
  return mended && { reason: `its base version does not parse at line ${mended[1]}` };
}

// An error this short on the base side leaves the tests around it readable.
const MOST_LINES_OF_A_SLIP = 3;

/** The text of the lines of each error, and the number of the first. */
function errorsIn(root: Node, source: Source): Map<string, number> {
  const errors = new Map<string, number>();
  const visit = (node: Node) => {
    const faulty = node.isError ? [] : node.children.filter((child): child is Node => child?.hasError === true);
    if (faulty.length > 0) {
      faulty.forEach(visit);
      return;
    }
    const lines = source.linesOf({ start: node.startIndex, end: node.endIndex });
    errors.set(source.slice(lines).trim(), node.startPosition.row + 1);
  };
  if (root.hasError) visit(root);
  return errors;
}
