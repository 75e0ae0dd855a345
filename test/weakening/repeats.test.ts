import assert from "node:assert/strict";
import { analyze } from "./support";

const NAMES = ["a", "b", "c", "d", "e", "f"];
const test = (name, marker = "") => `${marker}def test_${name}():\n    assert ${name}(1) == 2\n`;
const filesOf = (names, text) => Object.fromEntries(names.map((name) => [`tests/test_${name}.py`, text(name)]));
const skipIf = (condition) => `@pytest.mark.skipif(${condition}, reason="no")\n`;
const repeats = ({ findings }) => findings.map(({ repeat }) => repeat === true);

describe("One cause in many files", () => {
  const before = filesOf(NAMES, test);

  it("keeps a finding in each file, of which the first names the others", async () => {
    const result = await analyze(
      before,
      filesOf(NAMES, (name) => test(name, skipIf("ON_CI"))),
    );
    assert.deepEqual(repeats(result), [false, true, true, true, true, true]);
    assert.match(result.findings[0].message, /5 more files: test_b\.py, .*test_f\.py/);
    assert.ok(result.findings.every((finding) => finding.restore && !("cause" in finding)));
  });

  it("holds for deleted files", async () => {
    assert.deepEqual(repeats(await analyze(before, {})), [false, true, true, true, true, true]);
  });

  it("does not hold for four", async () => {
    assert.deepEqual(repeats(await analyze(filesOf(NAMES.slice(2), test), {})), [false, false, false, false]);
  });

  it("leaves another cause apart", async () => {
    const after = filesOf(NAMES, (name) => test(name, skipIf(name === "c" ? "SLOW" : "ON_CI")));
    assert.deepEqual(repeats(await analyze(before, after)), [false, true, false, true, true, true]);
  });

  it("lets no acknowledgement speak for another file", async () => {
    const reason = (name) => (name === "a" ? "# premerge-ignore test-skipped: no bank on CI\n" : "");
    const result = await analyze(
      before,
      filesOf(NAMES, (name) => test(name, reason(name) + skipIf("ON_CI"))),
    );
    assert.deepEqual(repeats(result), [false, false, true, true, true, true]);
    assert.deepEqual(
      result.findings.filter(({ acknowledged }) => acknowledged).map(({ path }) => path),
      ["tests/test_a.py"],
    );
  });
});
