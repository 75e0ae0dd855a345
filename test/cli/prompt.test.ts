import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

const SCRIPT = `
  const { confirm, hasTerminal } = require(${JSON.stringify(resolve(__dirname, "../../src/cli/prompt.ts"))});
  const ask = (byDefault) => confirm("Go?", byDefault).catch((error) => error.code);
  (async () => {
    const answers = [await ask(true), await ask(false), await ask(false), await ask(true), await ask(true)];
    console.log(JSON.stringify([Boolean(hasTerminal()), ...answers]));
  })();`;

describe("a terminal question", () => {
  it("takes the default, repeats itself until understood, and is cancelled by the end of input", async () => {
    const child = spawn(process.execPath, ["--require", "tsx/cjs", "--eval", SCRIPT]);
    const typed = ["", "", "maybe", " YES ", "n"];
    child.stderr.on("data", (text) => {
      if (!String(text).includes("Go?")) return;
      if (typed.length > 0) child.stdin.write(`${typed.shift()}\n`);
      else child.stdin.end();
    });
    const [output] = await once(child.stdout, "data");
    assert.deepEqual(JSON.parse(output), [false, true, false, true, false, "cancelled"]);
  });
});
