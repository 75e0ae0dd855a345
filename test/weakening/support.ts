import assert from "node:assert/strict";
import { createGrammars } from "../../src/syntax/parser";
import { acknowledgementEdit } from "../../src/weakening/acknowledge";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { changeOf, GRAMMAR_DIRECTORY } from "../support/change";

export const grammars = createGrammars(GRAMMAR_DIRECTORY);

export const analyze = (before, after, options?) =>
  new WeakeningAnalyzer(grammars).analyze(changeOf(before, after, options));

export const summaryOf = (findings) =>
  findings.map(({ rule, priority, unconfirmed }) => `${rule} ${unconfirmed ? "unconfirmed" : priority}`);

function offsetOf(text, line, column) {
  return text
    .split("\n")
    .slice(0, line - 1)
    .reduce((total, each) => total + each.length + 1, column - 1);
}

const spanOf = (text, range) => [
  offsetOf(text, range.line, range.column),
  offsetOf(text, range.endLine, range.endColumn),
];

export const textAt = (text, range) => text.slice(...spanOf(text, range));

export function applyEdits(text, edits) {
  return edits
    .map((edit) => [...spanOf(text, edit.range), edit.text])
    .sort((a, b) => b[0] - a[0])
    .reduce((result, [start, end, inserted]) => result.slice(0, start) + inserted + result.slice(end), text);
}

/**
 * Checks what a change to one file gives, as `"rule priority"` for each finding. Each high or medium finding must
 * also take an acknowledgement, and applying their restores one by one must leave a file that parses and has none.
 */
async function check(path, before, after, expected) {
  const run = (text) => analyze({ [path]: before }, { [path]: text });
  const serious = ({ findings }) => findings.filter(({ priority }) => priority !== "low");
  const result = await run(after);
  assert.deepEqual(result.unread, []);
  assert.deepEqual(
    summaryOf(result.findings),
    expected,
    result.findings.map(({ message }) => message).join("\n") || undefined,
  );

  let [text, left] = [after, serious(result)];
  for (const finding of left) {
    const { findings } = await run(applyEdits(after, [acknowledgementEdit(finding, after, "on purpose")]));
    const acknowledged = findings.filter((each) => each.acknowledged?.reason === "on purpose");
    assert.ok(
      acknowledged.some(({ rule }) => rule === finding.rule),
      `Not acknowledged: ${finding.message}`,
    );
  }
  while (left.length > 0) {
    assert.ok(left[0].restore, `No restore: ${left[0].message}`);
    text = applyEdits(text, left[0].restore);
    const restored = await run(text);
    assert.deepEqual(restored.unread, [], `The restored file does not parse:\n${text}`);
    assert.ok(serious(restored).length < left.length, `The restore did not help:\n${text}`);
    left = serious(restored);
  }
}

/** One test for each `[title, before, after, ...expected findings]`. `wrap` makes a whole file of each side. */
export function cases(path, wrap, table) {
  for (const [title, before, after, ...expected] of table) {
    it(title, () => check(path, wrap(before), wrap(after), expected));
  }
}

/** Indents each line of a text. */
export const indented = (text, spaces) => text.replace(/^(?=.)/gm, " ".repeat(spaces));

export const SKIPPED = "test-skipped high";
export const SOMETIMES_SKIPPED = "test-skipped medium";
export const FOCUSED = "test-focused high";
export const REMOVED = "test-removed high";
export const CHECK_LOST = "assertion-removed medium";
export const ALL_CHECKS_LOST = "assertion-removed high";
export const RELAXED = "assertion-relaxed medium";
export const CANNOT_FAIL = "assertion-relaxed high";
export const WIDENED = "tolerance-widened medium";
export const SWALLOWED = "failure-swallowed high";
export const RETRIED = "failure-swallowed medium";
export const NEW_EXPECTATION = "expectation-changed unconfirmed";
export const NOT_JUDGED = "not-judged unconfirmed";
export const MAY_BE_LOST = "assertion-removed unconfirmed";
export const MAY_BE_RELAXED = "assertion-relaxed unconfirmed";
export const MAY_BE_REMOVED = "test-removed unconfirmed";
