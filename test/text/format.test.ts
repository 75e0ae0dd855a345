import assert from "node:assert/strict";
import { truncate } from "../../src/text/format";

describe("truncating", () => {
  for (const [text, expected] of [
    ["abcd", "abcd"],
    ["abcde", "abc…"],
    ["ab🎉cd", "ab…"],
    ["a🎉cd", "a🎉…"],
  ]) {
    it(`${text} to four gives ${expected}`, () => assert.equal(truncate(text, 4), expected));
  }
});
