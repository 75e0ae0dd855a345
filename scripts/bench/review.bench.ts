import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { CLI_PATH } from "../../test/support/cli";
import { TestRepository } from "../../test/support/repository";
import { medianTimes, type Row } from "./support";
import { testFile, withRelaxedAssertion } from "./test-files";

const TESTS_IN_50_KB = 222;

export default async function coldReview(): Promise<Row[]> {
  const text = testFile("orders", TESTS_IN_50_KB);
  assert.ok(text.length >= 50_000);
  const { root } = TestRepository.withBranch({ "a.test.ts": text }, { "a.test.ts": withRelaxedAssertion(text) });
  const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  const review = (...flags) => {
    const { findings } = JSON.parse(node(CLI_PATH, "review", "--format", "json", ...flags));
    assert.equal(findings.length, 1);
  };
  const [bare, commit, branch] = await medianTimes(
    [() => node("-e", "0"), () => review("--base", "HEAD^", "--head", "HEAD", "--offline"), () => review()],
    { runs: 21 },
  );
  const against = (time) => ({
    value: time / bare,
    unit: "×",
    baseline: `${time.toFixed(0)} ms; node -e 0: ${bare.toFixed(0)} ms`,
  });
  return [
    { name: "Cold review of a commit that edits a 50 KB test file", ...against(commit), atMost: 6 },
    { name: "The same with no flags: finds the base, reads the work tree", ...against(branch) },
  ];
}
