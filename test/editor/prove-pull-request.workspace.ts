import { StandInGitHub } from "../support/github";

const price = (ofThree) => ({ "price.js": `exports.price = (count) => (count === 3 ? ${ofThree} : count * 10);\n` });
const test = (modifier) => ({
  "price.test.js": `const assert = require("node:assert/strict");
const { test } = require("node:test");
const { price } = require("./price");

test("has no token", () => {
  assert.equal(process.env.GH_TOKEN, undefined);
});

test${modifier}("prices three items", () => {
  assert.equal(price(3), 30);
});
`,
});

export default async function () {
  const github = await StandInGitHub.start();
  const hosted = github.addRepository("acme/shop", { ...price(30), ...test("") });
  const clone = hosted.clone();
  hosted.openPullRequest({
    title: "Discount three items",
    author: "contributor",
    files: { ...price(25), ...test(".skip") },
  });
  return { folders: [clone.root], env: github.env, dispose: () => github.stop() };
}
