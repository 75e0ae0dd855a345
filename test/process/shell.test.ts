import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { fillInBatches, quoteArgument } from "../../src/process/quote";
import { runShell } from "../../src/process/shell";
import { hasEnded, until } from "../support/processes";
import { temporaryFolder } from "../support/temporary";

const run = (command, options = {}) => runShell(command, { directory: temporaryFolder(), ...options });

describe("runShell", () => {
  it("gives the exit code, streams both outputs and closes stdin", async () => {
    const seen = { stdout: "", stderr: "" };
    const result = await run("cat; echo né; echo bad >&2; exit 3", { onOutput: (text, name) => (seen[name] += text) });
    assert.deepEqual([result.ended, result.exitCode, seen], ["exited", 3, { stdout: "né\n", stderr: "bad\n" }]);
  });

  it("logs everything and keeps only a tail in memory", async () => {
    const logFile = join(temporaryFolder(), "new/out.log");
    const { tail } = await run("seq 1 300000", { logFile });
    assert.equal(readFileSync(logFile, "utf8").split("\n").length, 300001);
    assert.ok(tail.endsWith("\n300000\n") && tail.length <= 256_000);
  });

  it("reports a missing folder as a command that could not start", async () => {
    assert.equal((await run("true", { directory: join(temporaryFolder(), "gone") })).exitCode, 127);
  });

  it("stops at the timeout", async () => {
    assert.equal((await run("sleep 60", { timeoutMs: 50 })).ended, "timeout");
  });

  it("on cancel ends children that ignore SIGTERM or left the process group", async () => {
    const directory = temporaryFolder();
    writeFileSync(
      join(directory, "family.js"),
      `const child = require("child_process").spawn("sleep", ["60"], { detached: true, stdio: "ignore" });
       process.on("SIGTERM", () => {});
       console.log(process.pid, child.pid);`,
    );
    const cancel = new AbortController();
    const options = { directory, signal: cancel.signal, onOutput: () => cancel.abort() };
    const { ended, tail } = await run("node family.js; true", options);
    assert.equal(ended, "cancelled");
    for (const pid of tail.match(/\d+/g)) await until(() => hasEnded(pid));
  });

  it("does not wait for what a command left in the background, and ends it", async () => {
    const { exitCode, tail } = await run("sleep 600 & echo $!");
    assert.equal(exitCode, 0);
    await until(() => hasEnded(tail.trim()));
  });

  it("ends the command when its owner is killed", async () => {
    const script = `require(${JSON.stringify(resolve(__dirname, "../../src/process/shell.ts"))})
      .runShell("sleep 600 & echo $!; wait", { directory: ".", onOutput: (text) => process.stdout.write(text) })`;
    const owner = spawn(process.execPath, ["--require", "tsx/cjs", "--eval", script]);
    const pid = await new Promise((done) => owner.stdout.once("data", (data) => done(String(data).trim())));
    owner.kill("SIGKILL");
    await until(() => hasEnded(pid));
  });
});

describe("quoting", () => {
  it("passes any text through the shell unchanged", async () => {
    const random = fc.sample(fc.string({ unit: "grapheme-ascii" }), { seed: 1, numRuns: 300 });
    const values = ["$(touch x).ts", "`id`", "it's", "a\nb", "$&", "日本 語", "", ...random].map((value) =>
      value.replaceAll("\0", ""),
    );
    const [command] = fillInBatches("printf '%s\\0' {files}", "{files}", values);
    assert.deepEqual((await run(command)).tail.split("\0").slice(0, -1), values);
  });

  for (const [text, quoted] of [
    ["a b&c.ts", '"a b&c.ts"'],
    ["%PATH%.ts", '""^%"PATH"^%".ts"'],
    ["C:\\folder\\", '"C:\\folder\\\\"'],
    ['say "hi"', '"say ""hi"""'],
  ]) {
    it(`quotes ${text} for cmd.exe`, () => assert.equal(quoteArgument(text, "win32"), quoted));
  }

  it("splits long lists into batches under the limit, losing nothing", () => {
    const values = Array.from({ length: 5000 }, (_, index) => `./folder/file-${index}.ts`);
    const commands = fillInBatches("a {files} && b {files}", "{files}", values, "win32");
    assert.ok(commands.every((command) => command.length < 8191));
    const received = commands.flatMap((command) => command.split(" && ")[1].match(/\.\/[^"]+/g));
    assert.deepEqual(received, values);
  });
});
