import assert from "node:assert/strict";
import { formatTable } from "../../scripts/bench/table";

describe("the benchmark table", () => {
  for (const [figure, result] of [
    [{ value: 6, atMost: 6 }, "met"],
    [{ value: 6.001, atMost: 6 }, "MISSED"],
    [{ value: 70, atLeast: 70 }, "met"],
    [{ value: 69, atLeast: 70 }, "MISSED"],
    [{ value: 1 }, ""],
    [{ value: null, atMost: 6 }, "MISSED"],
  ]) {
    it(`says "${result}" for ${JSON.stringify(figure)}`, () => {
      const line = formatTable([{ name: "Start-up", unit: "ms", ...figure }]).split("\n")[2];
      assert.equal(line.split("|").at(-2).trim(), result);
    });
  }
});
