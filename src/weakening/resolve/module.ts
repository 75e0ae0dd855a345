import type { Grammars } from "../../syntax/parser";
import { timeToRead, withinTime } from "../../text/time-limit";
import { expand } from "../code/expand";
import { Syntax } from "../code/lower";
import { print } from "../code/print";
import type { Scope } from "../code/scope";
import { type Code, mapParts } from "../code/tree";
import type { Language } from "../model/language";
import { UnitReader } from "../model/units";
import type { Source } from "../source";

/** What a file of test code offers to others: its functions and constants, and those of its classes. */
export interface Module {
  definitions: ReadonlyMap<string, Code>;
  /** Its outermost scope, into which the names that it imports itself can be put. */
  imports: Scope;
}

/** Reads what a file defines, in full, since its tree is freed before any of that is used. */
export async function readModule(
  source: Source,
  language: Language,
  imports: Scope,
  grammars: Grammars,
): Promise<Module> {
  const parse = await grammars(language.grammar(source.path));
  const sides = { before: source, after: source, deleted: false, editable: false, isTestFile: true };
  const reader = new UnitReader(source, language, sides, imports);
  const definitions = new Map<string, Code>();
  const read = (root: Code) => {
    const waiting = [reader.root(root, true)];
    for (const outline of waiting) {
      const { scope, nested } = reader.read(outline);
      const tests = new Set(nested.filter(({ declaration }) => declaration.kind === "test").map(({ code }) => code));
      waiting.push(...nested.filter(({ code }) => code.kind === "class"));
      for (const { code } of nested) {
        // An annotation or attribute of the project's own.
        if (
          code.kind === "class" &&
          /@interface\b|class \w+Attribute\b/.test(source.text.slice(code.start, code.name.end)) &&
          print(code)
        )
          definitions.set(code.name.name.replace(/Attribute$/, ""), code);
      }
      for (const [name, values] of scope.own) {
        for (const value of values) print(value);
        const value = values.at(-1);
        if (!value || tests.has(value) || definitions.has(name)) continue;
        // One that is set under a condition has no single value.
        if (value.kind === "function") definitions.set(name, value);
        else if (values.length === 1) definitions.set(name, withoutPlace(expand(value, scope)));
      }
    }
  };
  parse(language.respell?.(source.text) ?? source.text, (root) => {
    const file = { text: source.text, lowering: language.lowering, parseFragment: parse.fragment };
    withinTime(timeToRead(source.text.length), () => read(new Syntax(root, file).code()));
  });
  return { definitions, imports };
}

// Its offsets would be taken for those of the file that uses it.
const withoutPlace = (code: Code): Code => ({ ...mapParts(code, withoutPlace), start: 0, end: 0 });
