import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keepCommandLine } from "../../src/store/command-line";
import { temporaryFolder } from "../support/temporary";

describe("the extension's copy of the command line", () => {
  it("starts from one path through updates, also once the extension's folder is gone", async () => {
    const folder = join(temporaryFolder(), "Application Support's");
    const scripts = new Set();
    for (const version of ["1", "2", "3"]) {
      const extension = temporaryFolder();
      mkdirSync(join(extension, "dist"));
      writeFileSync(join(extension, "dist/cli.js"), `console.log(process.argv[2], "${version}");`);
      const [script] = await Promise.all([keepCommandLine(extension, folder), keepCommandLine(extension, folder)]);
      rmSync(extension, { recursive: true });
      assert.equal(execFileSync(script, ["an argument"], { encoding: "utf8" }), `an argument ${version}\n`);
      scripts.add(script);
    }
    assert.deepEqual([scripts.size, readdirSync(folder).length], [1, 3]);
  });
});
