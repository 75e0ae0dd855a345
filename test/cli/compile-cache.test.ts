import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI_PATH } from "../support/cli";
import { temporaryFolder } from "../support/temporary";

describe("the compile cache", function () {
  this.timeout(30_000);
  const help = (cli, XDG_CACHE_HOME) =>
    execFileSync(process.execPath, [cli, "--help"], { env: { ...process.env, XDG_CACHE_HOME }, encoding: "utf8" });

  it("is written once, and changes no result when damaged or unwritable", () => {
    const home = temporaryFolder();
    const expected = help(CLI_PATH, home);
    const file = join(home, "premerge", readdirSync(join(home, "premerge"))[0]);
    const { ino } = statSync(file);
    assert.deepEqual([help(CLI_PATH, home), statSync(file).ino], [expected, ino]);
    writeFileSync(file, readFileSync(file).subarray(0, 1000));
    assert.deepEqual([help(CLI_PATH, home), help(CLI_PATH, file)], [expected, expected]);
  });

  it("runs no code of an earlier build, even one of the same length", () => {
    const [home, folder] = [temporaryFolder(), temporaryFolder()];
    cpSync(dirname(CLI_PATH), folder, { recursive: true, filter: (path) => !/grammars|webview|\.map$/.test(path) });
    assert.match(help(join(folder, "cli.js"), home), /Evidence about/);
    for (const name of readdirSync(folder)) {
      writeFileSync(
        join(folder, name),
        readFileSync(join(folder, name), "utf8").replace("Evidence about", "EVIDENCE about"),
      );
    }
    assert.match(help(join(folder, "cli.js"), home), /EVIDENCE about/);
  });
});
