import { count } from "../../text/format";
import type { UnitPair } from "../align/compare";
import { Pairing } from "../align/pairing";
import { differences, holds, literalsIn, surplus } from "../code/compare";
import { print, printAll } from "../code/print";
import type { Code } from "../code/tree";
import { memoized } from "../collections";
import { revert, type Stretch, whereItWas } from "../edits/revert";
import { isEnforced, rowsOf, type Table, tellingChecks, type Unit } from "../model/model";
import { similarity, wordsOf } from "../model/words";
import { encloses } from "../source";
import type { Verdict } from "../verdict";
import type { Alteration } from "./alterations";
import { isTearDown } from "./inert-steps";
import { altersValues } from "./steps";
import { type Evidence, verdict } from "./verdicts";
import { change, describe, excerpt, type Reason } from "./wording";

const wordsOfRow = memoized((row: Code) => wordsOf(print(row)));

/** Each row of a table is a case of its test: it stays, moves, is edited or is lost. */
export function judgeRows(pair: UnitPair, evidence: Evidence): (Verdict | Alteration)[] {
  const { before, after } = pair;
  if (
    before.kind === "suite" ||
    !isEnforced(before) ||
    !isEnforced(after) ||
    !before.tables.every((table) => isTestData(table, before))
  )
    return [];
  if (isTearDown(before)) return [];
  const [old, current] = [rowsOf(before), rowsOf(after)];
  const missing = surplus(old, current).filter((row) => !evidence.additions.hasRow(row, tellingChecks(before)));
  const rows = new Pairing(missing, surplus(current, old))
    .byScore(wordsOfRow, (a, b) => similarity(wordsOfRow(a), wordsOfRow(b)))
    .byKey(() => "");
  const edited = rows.pairs
    .map(([was, is]) => ({ before: was, after: is, differences: differences(was, is) }))
    .filter((each) => altersValues(each.differences));
  const [first, ...others] = rows.before;
  return [...(first ? [lostRows([first, ...others], pair, evidence)] : editedSource(pair)), ...edited];
}

/** A parameterised test whose rows are out of sight now takes them from somewhere else. */
function editedSource({ before, after }: UnitPair): Verdict[] {
  const sources = (unit: Unit) =>
    unit.tables.flatMap((table) =>
      table.feedsParameters && !table.rows ? { ...table, text: unit.source.slice(table) } : [],
    );
  const key = ({ text }: { text: string }) => text.replace(/[\s,"']/g, "");
  const [[old], [current]] = [
    surplus(sources(before), sources(after), key),
    surplus(sources(after), sources(before), key),
  ];
  if (!old || !current || after.kind !== "test") return [];
  const message = `${describe(after)} takes other cases: ${change(old.text, current.text)}`;
  return [verdict({ doubt: "incomparable", message, unit: after, at: current, base: [before, old] })];
}

// In a source file, a test may loop over a constant of the production code.
const isTestData = (table: Table, unit: Unit) =>
  unit.sides.isTestFile || encloses(unit.parent?.parent ? unit.parent : unit, table);

function doubtAbout(
  lost: Code[],
  { before, after }: UnitPair,
  { additions, production }: Evidence,
): Reason | undefined {
  const computed = ({ tables }: Unit) => tables.filter(({ rows }) => !rows).length;
  // The table is gone, but the test still takes as many parameters, as from a fixture that has the rows now.
  const isFedElsewhere =
    after.tables.length < before.tables.length &&
    before.tables.some(({ feedsParameters }) => feedsParameters) &&
    after.parameters.length >= Math.max(1, before.parameters.length);
  if (computed(after) > computed(before) || isFedElsewhere) return "incomparable";
  const inputs = lost.flatMap(literalsIn);
  // An input that becomes valid, or invalid, moves to another table with another expectation.
  const hasMoved = (row: Code) =>
    literalsIn(row).some(
      (input) =>
        print(input).length > 5 && additions.feeds(input) && !rowsOf(after).some((other) => holds(other, input)),
    );
  if (lost.every(hasMoved) || additions.resembles(printAll(inputs.length > 0 ? inputs : lost, " "), Infinity))
    return "replaced";
  return production.changed() && production.mayBeGone(printAll(lost, " ")) ? "subjectEdited" : undefined;
}

function lostRows(lost: [Code, ...Code[]], pair: UnitPair, evidence: Evidence): Verdict {
  const [{ before, after }, [first]] = [pair, lost];
  const position = before.tables.findIndex(({ rows }) => rows?.includes(first));
  const [table, counterpart] = [before.tables[position], after.tables[position]];
  const isSameTable = table && counterpart && before.tables.length === after.tables.length;
  const versions = isSameTable
    ? { before: { ...table, source: before.source }, after: { ...counterpart, source: after.source } }
    : pair;
  // A row of a returned list cannot be put back among rows that are yielded.
  const yields = ({ source, ...span }: Stretch) => /\byield\b/.test(source.slice(span));
  // No comment can stand inside a table that is a string, so its finding stays outside.
  const isText = ["`", '"""'].some((quote) => after.source.text.startsWith(quote, versions.after.start));
  const isGone = lost.filter((row) => evidence.production.isGone([row], before)).length * 2 > lost.length;
  const sizes = `${rowsOf(before).length} → ${rowsOf(after).length}`;
  return verdict({
    ...(isGone ? { outcome: "changed" } : { doubt: doubtAbout(lost, pair, evidence) }),
    rule: "test-removed",
    message: `${describe(after)} lost ${count(lost.length, "table row")}, ${sizes}: ${excerpt(before.source.slice(first) || print(first))}`,
    unit: after,
    at: after.source.lineAt(isText ? versions.after.start : whereItWas(versions, first)),
    base: [before, first],
    restore: yields(versions.before) === yields(versions.after) ? revert(versions, { base: lost }) : undefined,
    removal: true,
  });
}
