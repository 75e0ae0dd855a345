import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createGrammars } from "../../src/syntax/parser";
import { WeakeningAnalyzer } from "../../src/weakening/analyze";
import { changeOf, GRAMMAR_DIRECTORY } from "../../test/support/change";
import { CLI_PATH } from "../../test/support/cli";
import { TestRepository } from "../../test/support/repository";
import { medianTimes, type Row } from "./support";
import { testFile, withRelaxedAssertion } from "./test-files";

const TESTS_IN_5_KB = 22;
const TESTS_IN_2000_LINES = 333;
const REPORT_MEMORY = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

const grammars = createGrammars(GRAMMAR_DIRECTORY);

// An edit at each end, so that the two sides share no long start or end.
const edited = (text) => withRelaxedAssertion(text).replace(/\}\);\n$/, "  afterEach(reset);\n});\n");

// No test keeps its name or its text, so all must be read and matched by likeness.
const rewritten = (text) =>
  withRelaxedAssertion(text).replaceAll("totals order", "sums").replaceAll("await createOrder", "await newOrder");

function sides(files, tests, edit) {
  const before = Array.from({ length: files }, (_, index) => [`test/f${index}.test.ts`, testFile(`f${index}`, tests)]);
  return [Object.fromEntries(before), Object.fromEntries(before.map(([path, text]) => [path, edit(text)]))];
}

async function largeReview(): Promise<Row[]> {
  const [before, after] = sides(3000, TESTS_IN_5_KB, edited);
  const { root } = TestRepository.withBranch(before, after);
  const parse = await grammars("typescript");
  let kilobytes;
  const review = () => {
    const args = [
      "--import",
      REPORT_MEMORY,
      CLI_PATH,
      "review",
      "--base",
      "HEAD^",
      "--head",
      "HEAD",
      "--offline",
      "--format",
      "json",
    ];
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 });
    assert.equal(JSON.parse(stdout).findings.length, 3000);
    kilobytes = Number(stderr.trim().split("\n").at(-1));
  };
  const parseAlone = () =>
    [...Object.values(before), ...Object.values(after)].forEach((text) => parse(text, () => undefined));
  const [parsing, reviewing] = await medianTimes([parseAlone, review], { runs: 1, warmUps: 0 });
  const baseline = `${(reviewing / 1000).toFixed(1)} s; parsing both sides: ${(parsing / 1000).toFixed(1)} s`;
  return [
    {
      name: "Review of 3,000 weakened test files of 5 KB",
      value: reviewing / parsing,
      unit: "×",
      baseline,
      atMost: 1.5,
    },
    { name: "Peak memory of that review", value: kilobytes / 1024, unit: "MB", atMost: 500 },
  ];
}

async function tenTimes(name, small, large): Promise<Row> {
  const analyses = [small, large].map(([before, after]) => {
    const change = changeOf(before, after);
    return async () => {
      const { findings } = await new WeakeningAnalyzer(grammars).analyze(change);
      assert.equal(findings.filter(({ priority }) => priority !== "low").length, change.files.length);
    };
  });
  const [once, tenfold] = await medianTimes(analyses, { runs: 5 });
  return {
    name,
    value: tenfold / once,
    unit: "×",
    baseline: `${once.toFixed(0)} ms → ${tenfold.toFixed(0)} ms`,
    atMost: 12,
  };
}

async function typing(): Promise<Row> {
  const analyzer = new WeakeningAnalyzer(grammars);
  const text = testFile("orders", TESTS_IN_2000_LINES);
  let typed = 0;
  const pause = () =>
    analyzer.analyze(changeOf({ "a.test.ts": text }, { "a.test.ts": text.replace("toBe(500)", `toBe(${typed++})`) }));
  const [value] = await medianTimes([pause]);
  return { name: "Analysis after an edit to a 2,000-line test file", value, unit: "ms", atMost: 100 };
}

export default async function (): Promise<Row[]> {
  return [
    ...(await largeReview()),
    await tenTimes(
      "Ten times the test files, 30 → 300",
      sides(30, TESTS_IN_5_KB, edited),
      sides(300, TESTS_IN_5_KB, edited),
    ),
    await tenTimes("Ten times the tests in a file, 300 → 3,000", sides(1, 300, edited), sides(1, 3000, edited)),
    await tenTimes("The same, every test renamed and edited", sides(1, 300, rewritten), sides(1, 3000, rewritten)),
    await typing(),
  ];
}
