import { count } from "../../text/format";
import { groupBy, memoized } from "../collections";
import { revert, type Stretch, whereItWas } from "../edits/revert";
import type { Finding } from "../finding";
import { newLines } from "../gains";
import { MOST_COMPARED } from "../match/checks";
import type { UnitPair } from "../match/compare";
import { contentOf } from "../match/units";
import { isEnforced, isRunningTest, nameOf, rowsOf, type Sides, type Table, type Unit } from "../model/model";
import { shareIn, wordsOf } from "../model/words";
import { encloses } from "../source";
import { describe, type Evidence, finding, quote } from "./rule";

const computedTables = ({ tables, source }: Unit) =>
  tables.flatMap((table) => (table.rows ? [] : source.slice(table).replace(/\s+/g, "")));

// The table is gone, but the test still takes as many parameters, as from a fixture that has the rows now.
const isFedElsewhere = ({ before, after }: UnitPair) =>
  after.tables.length < before.tables.length &&
  before.tables.some(({ feedsParameters }) => feedsParameters) &&
  after.parameters.length >= Math.max(1, before.parameters.length);

const newTestsIn = memoized((added: Unit[]) => groupBy(added.filter(isRunningTest), ({ sides }) => sides));

const gainedText = memoized(({ before, after }: Sides) => newLines(before.text, after.text).join("\n"));

function doubtAbout(missing: { text: string }[], pair: UnitPair, { added, retelling }: Evidence): string | undefined {
  if (isFedElsewhere(pair)) return "a fixture may fill its parameters now";
  const { before, after } = pair;
  const fresh = newTestsIn(added).get(after.sides)?.length ?? 0;
  if (after.tables.length < before.tables.length && fresh > 0 && fresh >= missing.length - 1)
    return "the file's new tests may be its rows";
  // An input that becomes valid, or invalid, moves to another table with another expectation.
  const others = rowsOf(after)
    .map(({ text }) => text)
    .join();
  const hasMoved = ({ text }: { text: string }) => {
    const input = text.match(/(?<=[[(,:]|^)"[^"]{3,}"(?!:)/g)?.find((literal) => !others.includes(literal));
    return (
      input !== undefined && [`"`, `'`].some((mark) => gainedText(after.sides).includes(input.replaceAll('"', mark)))
    );
  };
  const moved = missing.slice(0, MOST_COMPARED).filter(hasMoved);
  if (moved.length * 2 > missing.length) return "new lines in the file have the same input";
  return retelling(missing.map(({ text }) => text).join(" "));
}

/** The part of `test-removed` that is about the rows of a table. */
export function lostRows(pair: UnitPair, evidence: Evidence): Finding[] {
  const { successors, production } = evidence;
  const { before, after } = pair;
  const [old, current] = [rowsOf(before), rowsOf(after)];
  if (old.length <= current.length || before.kind === "suite" || !isEnforced(before) || !isEnforced(after)) return [];
  // What a hook loops over after a test is only printed or tidied up.
  if (before.isHook && /^(?:after|tear_?down)/i.test(nameOf(before)) && before.checks.length === 0) return [];
  const [wasComputed, isComputed] = [computedTables(before), computedTables(after)];
  const isReplaced = current.length === 0 && isComputed.some((text) => !wasComputed.includes(text));
  if (isReplaced || isComputed.length > wasComputed.length) return [];
  // In a source file, a test may loop over a constant of the production code.
  const isTestData = (table: Table) =>
    before.sides.isTestFile || encloses(before.parent?.parent ? before.parent : before, table);
  if (!before.tables.every(isTestData)) return [];
  const delegates = after.calls.some(({ name, helper }) => helper && !before.calls.some((call) => call.name === name));
  const isTableGone = after.tables.length < before.tables.length;
  if (pair.isRewritten || (isTableGone && (delegates || successors.hasNewSibling(before, 0.6)))) return [];
  const staying = new Set(current.map(({ text }) => text));
  const isUnrolled = (text: string) => isTableGone && shareIn(wordsOf(text), contentOf(after)) >= 0.5;
  const missing = old.filter(({ text }) => !staying.has(text) && !isUnrolled(text) && !successors.hasRow(text, before));
  const known = new Set(old.map(({ text }) => text));
  const amount = missing.length - current.filter(({ text }) => !known.has(text)).length;
  const [first] = missing;
  if (!first || amount <= 0) return [];

  const position = before.tables.findIndex(({ rows }) => rows?.includes(first));
  const [table, counterpart] = [before.tables[position], after.tables[position]];
  const isSameTable = table && counterpart && before.tables.length === after.tables.length;
  const versions = isSameTable
    ? { before: { ...table, source: before.source }, after: { ...counterpart, source: after.source } }
    : pair;
  // A row of a returned list cannot be put back among rows that are yielded.
  const yields = ({ source, ...span }: Stretch) => /\byield\b/.test(source.slice(span));
  const canRestore = yields(versions.before) === yields(versions.after);
  // No comment can stand inside a table that is a string, so its finding stays outside.
  const isText = ["`", '"""'].some((quote) => after.source.text.startsWith(quote, versions.after.start));
  const wentWithCode = missing.every(({ text }) => production.lost(text, before));
  return [
    finding({
      rule: "test-removed",
      priority: wentWithCode ? "low" : "high",
      doubt: wentWithCode ? undefined : doubtAbout(missing, pair, evidence),
      message: `${describe(after)} lost ${count(amount, "table row")}, ${old.length} → ${current.length}: ${quote(before.source, first)}`,
      unit: after,
      at: after.source.lineAt(isText ? versions.after.start : whereItWas(versions, first)),
      base: [before, first],
      restore: canRestore ? revert(versions, { base: missing }) : undefined,
      removal: true,
    }),
  ];
}
