import assert from "node:assert/strict";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";

const PATH = "test/cart.test.js";
const test = (name) => `it("${name}", () => {\n  expect(${name}()).toBe("${name}");\n});\n`;
const gate = ({ root }, ...args) => premerge(root, ["review", "--head", "HEAD", "--fail-on", "high", ...args]);

describe("review --fail-on", () => {
  it("exits 2 for a test file that was not read, and 1 if something blocks as well", async () => {
    const base = { [PATH]: test("a"), "test/b.test.js": test("b") };
    const repository = TestRepository.withBranch(base, { [PATH]: `${test("a")}// ${"x".repeat(2.2e6)}` });
    const { code, stderr } = await gate(repository);
    assert.equal(code, 2);
    assert.match(stderr, /^premerge: .* not read: test\/cart\.test\.js \(/m);
    repository.commit({ "test/b.test.js": test("b").replace("it", "it.skip") });
    assert.equal((await gate(repository)).code, 1);
  });

  for (const [path, code] of Object.entries({ "test/shared": 2, "vendor/test262": 2, "vendor/zlib": 0 })) {
    it(`exits ${code} for a moved submodule at ${path}`, async () => {
      const repository = TestRepository.empty();
      const pointAt = (digit) => {
        repository.git("update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},${path}`);
        repository.git("commit", "--message=Point");
      };
      pointAt("1");
      repository.git("checkout", "-b", "feature");
      pointAt("2");
      assert.equal((await gate(repository)).code, code);
    });
  }

  it("exits 0 for a test in a language with no adapter, whose card is inconclusive", async () => {
    const repository = TestRepository.withBranch({ "test/a_test.exs": "a\n" }, { "test/a_test.exs": "a\nb\n" });
    const { code, stdout } = await gate(repository, "--format=json");
    const { state } = JSON.parse(stdout).signals.find(({ id }) => id === "test-weakening");
    assert.deepEqual([code, state], [0, "inconclusive"]);
  });
});

describe("an acknowledgement and a later commit", () => {
  const base = {
    [PATH]: ["a", "b", "c"].map(test).join(""),
    ".premerge.yml": "review: { allowAcknowledgements: true }",
  };
  for (const [source, comment, trailer] of [
    ["comment", "// premerge-ignore test-removed: gone\n", ""],
    ["trailer", "", `Premerge-Ignore: test-removed ${PATH}: gone`],
  ]) {
    it(`a ${source} stays with its own test`, async () => {
      const repository = TestRepository.withBranch(
        base,
        { [PATH]: test("a") + comment + test("c") },
        `Drop\n\n${trailer}`,
      );
      const outcome = async () => {
        const { code, stdout } = await gate(repository, "--format=json");
        return [code, ...JSON.parse(stdout).findings.flatMap((it) => (it.acknowledged ? it.test : []))];
      };
      assert.deepEqual(await outcome(), [0, "b"]);
      repository.commit({ [PATH]: comment + test("c") });
      assert.deepEqual(await outcome(), [1, "b"]);
      repository.commit({ [PATH]: comment + test("b") + test("c") });
      assert.deepEqual(await outcome(), [1]);
    });
  }
});
