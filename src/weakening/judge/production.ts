import { type Change, type ChangedFile, textOf } from "../../change/model";
import { nodesOf } from "../code/compare";
import { lazy } from "../code/lower";
import { print } from "../code/print";
import type { Code } from "../code/tree";
import { memoized } from "../collections";
import type { Unit } from "../model/model";
import { allWords, termsOf, topicOf } from "../model/words";
import type { Side } from "../repository";
import type { Source } from "../source";

/** A text without its comments, with its strings set apart. */
interface Lexed {
  code: string;
  strings: string[];
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\`[^\`]*\``;
const WITH_SLASHES = new RegExp(String.raw`//.*|/\*[^]*?(?:\*/|$)|(${STRING})`, "g");
const WITH_HASHES = new RegExp(String.raw`#.*|^[ \t]*"""[^]*?(?:"""|$)|("""[^]*?"""|${STRING})`, "gm");

function lex(path: string, text: string): Lexed {
  const strings: string[] = [];
  const code = text.replace(
    /\.(?:py|rb|sh|ya?ml|toml)$/.test(path) ? WITH_HASHES : WITH_SLASHES,
    (_, string?: string) => {
      if (string) strings.push(string.slice(1, -1));
      return string ? '""' : "";
    },
  );
  return { code, strings };
}

/** A function, type or constant after its keyword; a method; a field, option or member at the start of a line. */
const DECLARATION =
  /\b(?:def|fn|func|function|class|struct|enum|trait|interface|type|module|record|attr_\w+|export (?:const|let)|const(?= [A-Z])) +(?:\([^)\n]*\) +|self\.|:)?(\w+)|^[ \t]+(?:[\w<>[\]?,@]+ )*(\w+)\([^;\n]*(?:\{|\)|=>.*)$|^[ \t]*(?:(?:pub|public|readonly|static|final|internal|protected)(?:\(\w+\))? (?:[\w<>[\]?]+ )*|self\.|this\.|@)?(\w+)(?:\??:| +=[^=]|;|,$| +[\w*[{])|[(,] *(\w+)(?:\??:|=)/gm;

/** What stands for a value in a message, and so is not in its text. */
const PLACEHOLDER = /%[-#+\d.]*[a-zA-Z]|[$#]?\{[^}]*\}|\\[nt]|\n/;
const SHORTEST_OUTPUT = 4;

const namesIn = memoized(({ path, text }: Source) => {
  const { code, strings } = lex(path, text);
  return new Set([...allWords(code), ...strings]);
});

/** What the change does to the code under test. */
export class Production {
  private readonly files: ChangedFile[];
  /** Whether it changed in more than its comments and layout. New versions of its dependencies count. */
  readonly changed: () => boolean;

  /** `onlyTests` holds the source files in which nothing but tests changed. */
  constructor({ files }: Change, onlyTests: ReadonlySet<string>) {
    this.files = files.filter((file) => ["source", "other"].includes(file.class) && !onlyTests.has(file.path));
    const essence = (file: ChangedFile, side: Side) => {
      const { code, strings } = this.lexed[side](file);
      return code.replace(/\s+/g, "") + strings.join();
    };
    const differs = (file: ChangedFile) =>
      file.status !== "modified" || file.after.kind !== "text" || essence(file, "before") !== essence(file, "after");
    this.changed = lazy(() => files.some((file) => file.class === "lockfile") || this.files.some(differs));
  }

  /** Whether test code uses a declaration, option, field or output that the change takes out of the production code. */
  isGone(codes: Code[], test: Unit, names: string[] = []): boolean {
    if (this.deletedTopics().has(topicOf(test.source.path))) return true;
    const { declarations, outputs } = this.removed();
    // A name that the tests go on using is declared somewhere else too.
    const isGoneName = (name: string) => declarations.has(name) && !namesIn(test.sides.after).has(name);
    const isGoneText = (text: string) =>
      text.length >= SHORTEST_OUTPUT &&
      outputs.some((output) => text.includes(output) || (output.includes(text) && !this.says(text)));
    const locals = new Set(
      test.steps.flatMap(({ code }) => (code.kind === "assign" && code.target.kind === "name" ? code.target.name : [])),
    );
    const isGoneNode = (code: Code) => {
      if (code.kind === "name")
        return !locals.has(code.name) && isGoneName(code.label ?? code.name.replace(/^new |!$/, ""));
      if (code.kind === "member" || code.kind === "pair")
        return isGoneName(code.kind === "pair" ? code.key : code.name);
      if (code.kind !== "literal" || !["string", "regex"].includes(code.type)) return false;
      return (
        isGoneName(code.value) ||
        isGoneText(code.type === "regex" ? code.value.replace(/^\/|\/\w*$|\\/g, "") : code.value)
      );
    };
    return names.some(isGoneName) || codes.some((code) => [...nodesOf(code)].some(isGoneNode));
  }

  /** Whether production code gives up a name that only the old code has, and takes up one that only the new code has. */
  trades(before: Code, after: Code): boolean {
    const [old, current] = [new Set(allWords(print(before))), new Set(allWords(print(after)))];
    const moves = (names: Set<string>, others: Set<string>, sign: number) =>
      [...names].some(
        (name) => name.length > 3 && !others.has(name) && Math.sign(this.gains().get(name) ?? 0) === sign,
      );
    return moves(old, current, -1) && moves(current, old, 1);
  }

  /** Whether production code uses a name more often or less often than it did. */
  readonly touches = (name: string) => (this.gains().get(name) ?? 0) !== 0;

  /** Whether a text has a word that production code had more of. That proves nothing, but it casts doubt on a loss. */
  mayBeGone(text: string): boolean {
    return [...termsOf(text)].some((term) => this.fadedTerms().has(stemOf(term)));
  }

  /** Whether a condition names a feature or symbol that the change also puts in front of production code. */
  gates(condition: string): boolean {
    const named = condition.match(/"[^"]+"/g)?.flatMap(allWords) ?? allWords(condition);
    const gatesOn = (side: Side) =>
      this.files.flatMap((file) => (withoutTests(textOf(file[side]) ?? "").match(GATE) ?? []).flatMap(allWords));
    const [before, after] = [gatesOn("before"), gatesOn("after")];
    return named.some((word) => after.filter((it) => it === word).length > before.filter((it) => it === word).length);
  }

  private readonly lexed = {
    before: memoized((file: ChangedFile) => lex(file.path, withoutTests(textOf(file.before) ?? ""))),
    after: memoized((file: ChangedFile) => lex(file.path, withoutTests(textOf(file.after) ?? ""))),
  };

  private readonly staying = lazy(() => {
    const sides = this.files.map(this.lexed.after);
    const text = sides.flatMap(({ strings }) => strings).join("\n");
    return { text, names: new Set([...sides.flatMap(({ code }) => [...new Set(allWords(code))]), ...allWords(text)]) };
  });

  /** How many more times each name stands in the code than before. */
  private readonly gains = lazy(() => {
    const gains = new Map<string, number>();
    for (const [side, step] of [
      ["before", -1],
      ["after", 1],
    ] as const) {
      for (const name of this.files.flatMap((file) => allWords(this.lexed[side](file).code)))
        gains.set(name, (gains.get(name) ?? 0) + step);
    }
    return gains;
  });

  private says(text: string): boolean {
    return this.staying().text.includes(text);
  }

  private readonly removed = lazy(() => {
    const sides = this.files.filter(({ removedLines }) => removedLines > 0).map(this.lexed.before);
    const declared = sides.flatMap(({ code }) =>
      Array.from(code.matchAll(DECLARATION), (match) => match.slice(1).find(Boolean) ?? ""),
    );
    const kept = new Set(this.files.flatMap((file) => this.lexed.after(file).strings));
    const texts = [...new Set(sides.flatMap(({ strings }) => strings))]
      .filter((text) => !kept.has(text))
      .slice(0, 2000);
    const pieces = texts.flatMap((text) => text.split(PLACEHOLDER)).map((piece) => piece.trim());
    return {
      declarations: new Set(
        [...declared, ...texts].filter((name) => name.length > 2 && !this.staying().names.has(name)),
      ),
      outputs: pieces.filter((piece) => /\p{L}{4}/u.test(piece) && !this.says(piece)),
    };
  });

  private readonly fadedTerms = lazy(() => {
    const stemsOf = (file: ChangedFile, side: Side) => {
      const { code, strings } = this.lexed[side](file);
      return new Set([...termsOf(`${code} ${strings.join(" ")}`)].filter(({ length }) => length > 3).map(stemOf));
    };
    const onlyOn = (side: Side, other: Side) =>
      this.files.flatMap((file) => {
        const others = stemsOf(file, other);
        return [...stemsOf(file, side)].filter((stem) => !others.has(stem));
      });
    const gained = new Set(onlyOn("after", "before"));
    return new Set(onlyOn("before", "after").filter((stem) => !gained.has(stem)));
  });

  private readonly deletedTopics = lazy(() => {
    const topicsOf = (status: string) =>
      this.files.filter((file) => file.status === status && file.class === "source").map(({ path }) => topicOf(path));
    const added = new Set(topicsOf("added"));
    return new Set(topicsOf("deleted").filter((topic) => !added.has(topic)));
  });
}

const stemOf = (term: string) => term.replace(/(?<=....)(?:ion|ing|ed|e)$/, "");

const GATE = /(?<=#!?\[cfg\(|#if |\/\/go:build ).*/g;

// Tests inside a source file stand at its end, and what goes with them is no production code.
function withoutTests(text: string): string {
  const start = text.search(
    /^[ \t]*(?:#\[cfg\(test\)\]\s*mod|if \(import\.meta\.vitest|(?:#?\[|@)(?:[tT]est|Fact|Theory)\b)/m,
  );
  return start < 0 ? text : text.slice(0, start);
}
