import { count, truncate } from "../../text/format";
import { putBack } from "../edits/revert";
import type { Finding } from "../finding";
import type { FileModel } from "../model/file";
import { encloses } from "../source";
import { finding } from "./rule";

const SETS_ASIDE =
  /skip|incomplete|xfail|(?:known|expected)_?fail|(?:ignored?|excluded?|disabled|flaky|broken)_?(?:tests|specs|cases)/i;
const NAMES_TESTS = /tests?(?:$|_?(?:groups|names|files|cases))|cases$|specs$/i;
const STRING = /"[^"\n]+"|'[^'\n]+'/;

const entriesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/,$/, ""))
    .filter((line) => STRING.test(line));
const isComment = (line: string) => /^(?:\/\/|#)/.test(line);

/** Suites that generate their tests keep them, or the exceptions, in lists that only their names tell from other data. */
export function listedAsSkipped({ constants, sides, before, after }: FileModel): Finding[] {
  const [[old], [root]] = [before, after];
  if (!old || !root || !sides.isTestFile) return [];
  return constants.flatMap(({ name, before: was, after: is }) => {
    const setsAside = SETS_ASIDE.test(name);
    if (!setsAside && !NAMES_TESTS.test(name)) return [];
    // The rows of a table that a test is known to run over are compared as rows.
    if (before.some(({ tables }) => tables.some((table) => table.rows && encloses(was, table)))) return [];
    const [earlier, current] = [entriesOf(sides.before.slice(was)), entriesOf(sides.after.slice(is))];
    const live = (entries: string[]) => entries.filter((entry) => !isComment(entry));
    const growth = live(current).length - live(earlier).length;
    const known = new Set(earlier);
    const entry = current.find((each) =>
      setsAside
        ? growth > 0 && !isComment(each) && !known.has(each)
        : growth < 0 && isComment(each) && known.has(each.replace(/^\W+?\s*(?=["'])/, "")),
    );
    if (entry === undefined) return [];
    return finding({
      rule: "test-skipped",
      priority: "medium",
      message: `${name} ${setsAside ? "sets aside" : "leaves out"} ${count(Math.abs(growth), "more case")}: ${truncate(entry, 90)}`,
      unit: root,
      at: sides.after.lineAt(sides.after.text.indexOf(entry, is.start)),
      base: [old, was],
      restore: putBack({ before: { ...was, source: sides.before }, after: { ...is, source: sides.after } }),
    });
  });
}
