import { truncate } from "../text/format";
import type { Values } from "./model";

// `old` is what the test expected, and `new` is what it got.
const LABELLED = [
  /^(?:Expected|Snapshot)(?: \w+)?: +(?<old>.+)\n+Received(?: \w+)?: +(?<new>.+)/m,
  /^[ \t]*(?:expected|want) *: +(?<old>.+)\n[ \t]*(?:actual|got) *: +(?<new>.+)/m,
  /\bexpected: ?<(?<old>.*?)> but was: ?<(?<new>.*)>/,
  /Error: expected (?<new>.+?) to (?:be|(?:deep(?:ly)? |strictly )?equal) (?<old>.+?)(?: \/\/ .*)?$/m,
];
const IN_PROSE = [
  /(?:\bgot:?| =) (?<new>.+?)[,;]? (?:but )?(?:want(?:ed)?|expected):? (?<old>.+)/,
  /\b(?:want(?:ed)?|[Ee]xpected):? (?<old>.+?)[,;]? (?:but )?got:? (?<new>.+)/,
];
// By custom the result stands first, but nothing enforces that.
const COMPARED = [
  /^(?<new>.+) !== (?<old>.+)$/m,
  /^(?:AssertionError: )?assert (?<new>.+?) (?:==|is) (?<old>.+)$/m,
  /^AssertionError[^:\n]*: (?:\w+ differ: )?(?<new>.+?) (?:!=|==) (?<old>.+)$/m,
  /^ *left: (?<new>.+?),?\n *right: (?<old>.+)$/m,
];
const DIFF_HEADER = /^ *(?:- (?:Expected|Snapshot)\b.*\n\+ Received.*|\+ actual - expected|.*\[- snapshot\].*)$/m;
const MOST_CHARACTERS = 120;

/** The old and the new value in a failure's output, where it names them. `texts` are the two versions of the test. */
export function valuesIn(output: string, texts: { before: string; after: string }): Values | undefined {
  const first = (patterns: RegExp[]) =>
    patterns.map((it) => it.exec(output)?.groups).find(Boolean) as Values | undefined;
  const compared = first(COMPARED);
  const found = diffIn(output) ?? first(LABELLED) ?? (compared && oriented(compared, texts)) ?? first(IN_PROSE);
  return found && { old: truncate(found.old, MOST_CHARACTERS), new: truncate(found.new, MOST_CHARACTERS) };
}

function diffIn(output: string): Values | undefined {
  const [, diff] = output.split(DIFF_HEADER);
  const marked = (mark: string) =>
    (diff?.split("\n") ?? []).flatMap((line) =>
      line.trimStart().startsWith(`${mark} `) ? line.trimStart().slice(2).trim() : [],
    );
  const [old, current] = [marked("-"), marked("+")];
  const joined = (lines: string[]) => lines.join(" ").replace(/,$/, "") || "nothing";
  return old.length + current.length > 0 ? { old: joined(old), new: joined(current) } : undefined;
}

/** The old value is the one that the edit took out of the test. */
function oriented(values: Values, { before, after }: { before: string; after: string }): Values {
  const times = (text: string, value: string) => text.split(value.replace(/^['"`]|['"`]$/g, "")).length;
  const gain = (value: string) => times(after, value) - times(before, value);
  return gain(values.old) > gain(values.new) ? { old: values.new, new: values.old } : values;
}
