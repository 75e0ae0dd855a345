import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

const CHECKOUT = resolve(__dirname, "../..");
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

describe("the command line from npm pack", () => {
  it("reviews a branch outside the checkout, with its own grammars and libraries", () => {
    const [source, prefix] = [temporaryFolder(), temporaryFolder()];
    // Packing a copy keeps npm from rebuilding dist under the other tests.
    for (const name of ["package.json", ".npmignore", "dist"]) {
      cpSync(join(CHECKOUT, name), join(source, name), { recursive: true });
    }
    run(source, "npm", "pkg", "delete", "scripts.prepare");
    run(source, "npm", "pack", "--ignore-scripts", "--pack-destination", prefix);
    const tarball = join(prefix, readdirSync(prefix)[0]);
    run(prefix, "npm", "install", "--offline", "--no-audit", "--prefix", prefix, tarball);

    const files = (relaxed) => ({
      "test/a.test.ts": `it("adds", () => { expect(add(1, 2)).${relaxed ? "toBeDefined()" : "toBe(3)"}; });\n`,
      "tests/test_a.py": `def test_adds():\n    assert add(1, 2) ${relaxed ? "is not None" : "== 3"}\n`,
    });
    const config = { ".premerge.yml": "review:\n  allowAcknowledgements: true\n" };
    const { root } = TestRepository.withBranch({ ...config, ...files(false) }, files(true));
    const report = run(root, join(prefix, "node_modules/.bin/premerge"), "review", "--offline", "--format", "json");
    assert.deepEqual(
      JSON.parse(report).findings.map(({ rule, path }) => `${rule} ${path}`),
      ["assertion-relaxed test/a.test.ts", "assertion-relaxed tests/test_a.py"],
    );
  }).timeout(120_000);
});
