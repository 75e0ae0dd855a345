import { type Change, type ChangedFile, type Content, textOf } from "../change/model";
import { lazy } from "./code/lower";
import { memoized } from "./collections";
import type { Unit } from "./model/model";
import { allWords, topicOf } from "./model/words";
import type { Source } from "./source";

const wordsIn = memoized((source: Source) => new Set(allWords(source.text)));

/** What the change does to the code under test. */
export class Production {
  private readonly files: ChangedFile[];

  /** `onlyTests` holds the source files in which nothing but tests changed. */
  constructor(change: Change, onlyTests: ReadonlySet<string>) {
    this.files = change.files.filter((file) => file.class === "source" && !onlyTests.has(file.path));
  }

  get changed(): boolean {
    return this.files.length > 0;
  }

  /** Whether some test code names something that the change takes out of the production code. */
  lost(code: string, unit: Unit): boolean {
    if (this.deletedTopics().has(topicOf(unit.source.path))) return true;
    if (DEPRECATION.test(code) && this.endsADeprecation()) return true;
    const vanished = this.vanishedWords();
    return allWords(code).some((word) => vanished.has(word) && !wordsIn(unit.sides.after).has(word));
  }

  /** Whether a condition names a feature or symbol that the change also puts in front of production code. */
  gates(condition: string): boolean {
    const named = condition.match(/"[^"]+"/g)?.flatMap(allWords) ?? allWords(condition);
    return named.some((word) => (this.newGates().get(word) ?? 0) > 0);
  }

  /** Whether a condition names the feature without which a Rust module that the tests use does not exist. */
  needs(condition: string, { source }: Unit): boolean {
    return this.gatedModules().some(
      ([, feature = "", name = ""]) => condition === `!feature=${feature}` && source.text.includes(`::${name}`),
    );
  }

  private readonly gatedModules = lazy(() =>
    this.files.flatMap((file) => [...(textOf(file.after) ?? "").matchAll(GATED_MODULE)]),
  );

  private readonly newGates = lazy(() => {
    const surplus = new Map<string, number>();
    for (const [side, step] of [
      ["before", -1],
      ["after", 1],
    ] as const) {
      const lines = this.files.flatMap((file) => withoutTests(textOf(file[side]) ?? "").match(GATE) ?? []);
      for (const word of lines.flatMap(allWords)) surplus.set(word, (surplus.get(word) ?? 0) + step);
    }
    return surplus;
  });

  // What is deprecated often shares its name with what stays, but its warning goes with it.
  private readonly endsADeprecation = lazy(() => {
    const warningsIn = (side: Content) => (textOf(side) ?? "").split(DEPRECATION).length;
    return this.files.some(({ before, after }) => warningsIn(after) < warningsIn(before));
  });

  private readonly deletedTopics = lazy(
    () => new Set(this.files.filter(({ status }) => status === "deleted").map(({ path }) => topicOf(path))),
  );

  // Plain words come and go with comments and messages; a name has a capital or an underscore, or is defined.
  private readonly vanishedWords = lazy(() => {
    const textsOf = (side: "before" | "after") => this.files.map((file) => withoutTests(textOf(file[side]) ?? ""));
    const staying = new Set(textsOf("after").flatMap((text) => [...new Set(allWords(text))]));
    const names = textsOf("before").flatMap((text) =>
      Array.from(text.matchAll(NAME), (match) => match[1] ?? match[2] ?? match[0]),
    );
    return new Set(names.filter((word) => word.length > 2 && !staying.has(word)));
  });
}

const DEPRECATION = /deprecat/i;
const GATED_MODULE = /#\[cfg\(feature = ("[^"\n]+")\)\]\s+(?:#\[.*\s+)?pub mod (\w+)/g;

const GATE = /(?<=#!?\[cfg\(|#if |\/\/go:build ).*/g;

const NAME =
  /\b(?:def|fn|func|function|class|struct|enum|trait|interface|type|module|const) +(?:\([^)\n]*\) +)?(\w+)|\b\w+(?:_|[a-z][A-Z])\w+|^[ \t]+(?:[\w<>[\]]+ )*(\w+)\([^()\n]*\)[^;\n]*\{$/gm;

// Tests inside a source file stand at its end, and what goes with them is no production code.
function withoutTests(text: string): string {
  const start = text.search(/^[ \t]*(?:#\[cfg\(test\)\]\s*mod|(?:#?\[|@)(?:[tT]est|Fact|Theory)\b)/m);
  // Doc comments hold tests too.
  return (start < 0 ? text : text.slice(0, start)).replace(/^[ \t]*\/\/[/!].*/gm, "");
}
