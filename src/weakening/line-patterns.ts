import { type ChangedFile, textOf } from "../change/model";
import { count, truncate } from "../text/format";
import type { RuleId } from "./finding";
import { languageOf } from "./languages/registry";
import { mentions } from "./model/words";
import { Source, type Span } from "./source";
import type { Verdict } from "./verdict";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

const SKIP = anyOf(
  /^(?:x(?:it|test|describe|context)|(?:it|test|describe|context|suite)\.(?:skip|fixme))\s*[("'`]/,
  /^(?:@(?:Disabled|Ignored?)\b|@(?:pytest\.mark|unittest)\.skip|@(?:module)?tag :skip|#\[ignore\b|\[<?Ignore\b)/,
  /^(?:t\.Skip(?:f|Now)?|(?:try |throw )XCTSkip\w*|GTEST_SKIP|SKIP|\$this->markTestSkipped|pytest\.skip)\(/,
  /^TEST(?:_[FP])?\(.*\bDISABLED_|^@Test\(.*\.disabled\b|^skip(?:$| ["'])|^ignore\(".*\{$/,
);
const FOCUS = /^(?:f(?:it|describe|context)|(?:it|test|describe|context|suite)\.only)\s*(?:\(\s*)?["'`]/;
const TEST = anyOf(
  /^[xf]?(?:it|test|test_that|testWidgets|specify|scenario)(?:\.\w+)?\s*(?:\(\s*)?["'`]/,
  /^(?:@(?:Parameterized)?Test\b|@test |#\[(?:\w+::)?test\b|\[<?(?:Fact|Theory|Test|TestMethod)\b)/,
  /^(?:(?:async|public) )?(?:def|func|function) [Tt]est|^(?:TEST(?:_[FP]|_CASE)?|BOOST_AUTO_TEST_CASE)\(/,
);
const ASSERTING = anyOf(
  /^(?:await |try |self\.|\$this->|t\.)?(?:assert|refute|expect\b|expect_|XCTAssert|#expect|#require|Assert\.|require\.)/,
  /^(?:ASSERT|EXPECT|REQUIRE|CHECK|BOOST_CHECK)\w*\(|\sshould(?:Be|Equal| be)\b/,
);
/** Spock's block labels, stubs of EasyMock and its like, and variables that are only named like an assertion. */
const ONLY_SOUNDS_SO = /^\w+\s*(?::|=(?!=))|^assertion|^expect\(.*\)\s*\.and(?:Stub)?(?:Return|Throw|Answer)\b/;
const STRINGS_AND_COMMENT = /"(?:\\.|[^"\\])*"|\s\/\/.*/g;

const ASSERTION = {
  test: (line: string) =>
    ASSERTING.test(line) && !ONLY_SOUNDS_SO.test(line) && ASSERTING.test(line.replace(STRINGS_AND_COMMENT, '""')),
};

type Pattern = Pick<RegExp, "test">;

interface Line extends Span {
  text: string;
}

/** Whether a text that was not understood looks as if it held tests or assertions. */
export function looksLikeTests(text: string): boolean {
  return linesOf(text).some((line) => TEST.test(line.text) || ASSERTION.test(line.text));
}

/** Whether the head side has a line of a test or an assertion that the base side lacks. */
export function addsTestLines(before: string, after: string): boolean {
  const old = new Set(linesOf(before).map(({ text }) => text));
  return linesOf(after).some(
    ({ text }) => !old.has(text) && !SKIP.test(text) && (TEST.test(text) || ASSERTION.test(text)),
  );
}

/**
 * What can be said of files without a syntax tree: new skip and focus markers, and a net loss of tests or assertions.
 * Lines are counted over all the files, so that a move between them is no loss.
 */
export function findByLinePatterns(files: readonly ChangedFile[]): Verdict[] {
  const sides = files.map((file) => ({
    file,
    before: linesOf(textOf(file.before) ?? ""),
    after: linesOf(textOf(file.after) ?? ""),
  }));
  const matching = (lines: Line[], pattern: Pattern) => lines.filter(({ text }) => pattern.test(text));

  const surplus = (pattern: Pattern, side: "before" | "after") => {
    const other = side === "before" ? "after" : "before";
    const elsewhere = sides.flatMap((each) => matching(each[other], pattern));
    const known = new Set(elsewhere.map(({ text }) => text));
    const own = sides.map((each) => ({ ...each, lines: matching(each[side], pattern) }));
    if (own.reduce((total, { lines }) => total + lines.length, 0) <= elsewhere.length) return [];
    return own.flatMap(({ file, lines, ...both }) => {
      const others = matching(both[other], pattern);
      const line =
        lines.find(({ text }) => !known.has(text)) ?? lines.find(({ text }, at) => others[at]?.text !== text);
      const amount = lines.length - others.length;
      return line && amount > 0 ? [{ file, line, amount, ...both }] : [];
    });
  };

  const lostTests = surplus(TEST, "before");
  const lostChecks = surplus(ASSERTION, "before").filter(({ file }) => !lostTests.some((lost) => lost.file === file));
  const found = [
    ...surplus(SKIP, "after").map((found) => skipped(found, sides)),
    ...surplus(FOCUS, "after").map(({ file, line }) => marker("test-focused", "focus", file, line)),
    ...lostTests.map(({ file, line, amount }) => loss("test-removed", count(amount, "test"), file, line)),
    ...lostChecks.map(({ file, line, amount }) => loss("assertion-removed", count(amount, "assertion"), file, line)),
  ];
  const judged = new Set(found.map(({ before, after = before }) => after?.source.path));
  const staying = new Set(sides.flatMap(({ after }) => after.map(({ text }) => text)));
  const edited = sides.filter(({ file }) => !judged.has(file.path) && !languageOf(file.path));
  return [...found, ...edited.flatMap((each) => notJudged(each, staying))];
}

/** An old line is gone or edited, in a language that is not parsed. */
function notJudged({ file, before }: Sides, staying: ReadonlySet<string>): Verdict[] {
  const [first, ...others] = before.filter(({ text }) => !staying.has(text));
  if (!first) return [];
  const message = `${count(others.length + 1, "old line")} changed in a language that is not parsed, such as: ${truncate(first.text, 80)}`;
  return [{ ...loss("not-judged", "", file, first), outcome: "not-judged", message }];
}

interface Sides {
  file: ChangedFile;
  before: Line[];
  after: Line[];
}

// A test that is skipped from the start switches nothing off. One that only got a new name adds no test to its file.
function skipped({ file, line, amount, before, after }: Sides & { line: Line; amount: number }, all: Sides[]): Verdict {
  const titlesIn = (lines: Line[]) =>
    lines.flatMap((each, at) => (SKIP.test(each.text) ? [{ line: each, title: titleOfSkipped(lines, at) }] : []));
  const [old, current] = [titlesIn(before), titlesIn(after)];
  const added = current.filter(({ title }) => !old.some((each) => each.title === title));
  const existed = (title: string) => all.some((side) => side.before.some(({ text }) => mentions(text, title)));
  const stopped = added.find(({ title }) => !title || existed(title));
  const testsIn = (lines: Line[]) => lines.filter(({ text }) => TEST.test(text)).length;
  const isNew = added.length >= amount && (before.length === 0 || testsIn(after) - testsIn(before) >= amount);
  if (stopped || !isNew) return marker("test-skipped", "skip", file, stopped?.line ?? line);
  const message = `A line pattern found a new test that is skipped from the start: ${truncate(line.text, 80)}`;
  return { ...marker("test-skipped", "skip", file, line), outcome: "changed", message };
}

const ANNOTATION = /^(?:@|#\[|\[)/;
const TITLE = /DISABLED_(\w+)|["'`]([^"'`]+)["'`]|\b(?:class|object|fun|func|fn|def|void|let) (\w+)|, *(\w+)\)/;

/** The name of the test that a marker stands above, on or within. */
function titleOfSkipped(lines: Line[], position: number): string | undefined {
  const heading = ANNOTATION.test(lines[position]?.text ?? "")
    ? lines.find(({ text }, at) => at > position && !ANNOTATION.test(text))
    : lines.findLast(({ text }, at) => at <= position && TEST.test(text));
  return TITLE.exec(heading?.text ?? "")
    ?.slice(1)
    .find(Boolean);
}

function marker(rule: RuleId, kind: string, file: ChangedFile, { start, end, text }: Line): Verdict {
  const message = `A line pattern found a new ${kind} marker: ${truncate(text, 80)}`;
  return { outcome: "weakened", rule, message, after: { source: headOf(file), start, end } };
}

function loss(rule: RuleId, amount: string, file: ChangedFile, { start, end, text }: Line): Verdict {
  const [base, head] = [new Source(file.oldPath ?? file.path, textOf(file.before) ?? ""), headOf(file)];
  return {
    outcome: "weakened",
    rule,
    message: `By line patterns, ${amount} fewer than before, such as: ${truncate(text, 80)}`,
    before: { source: base, start, end },
    ...(file.status !== "deleted" && { after: { ...head.lineAt(Math.min(start, head.text.length)), source: head } }),
    removal: true,
  };
}

const headOf = (file: ChangedFile) => new Source(file.path, textOf(file.after) ?? "");

const LINE_COMMENT = /^(?:\/\/|\*(?:\s|$)|#\s|--\s|;;)/;

/** The lines that begin with code, and not within a comment or a string of several lines. */
function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let quietUntil = 0;
  for (const { 0: line, index } of text.matchAll(/\S(?:[^\n]*\S)?/g)) {
    const end = index + line.length;
    if (index < quietUntil || LINE_COMMENT.test(line)) continue;
    const isComment = line.startsWith("/*") && !line.includes("*/");
    const closing = isComment ? "*/" : ['"""', "'''"].find((quote) => line.split(quote).length % 2 === 0);
    // One that never ends was misread, and hides nothing.
    if (closing) quietUntil = text.indexOf(closing, end) + 1;
    if (!isComment) lines.push({ text: line, start: index, end });
  }
  return lines;
}
