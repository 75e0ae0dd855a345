const testFile = (...tests) =>
  `import assert from "node:assert/strict";\nimport { it } from "node:test";\nimport { total } from "../src/total.js";\n\n${tests.join("\n")}\n`;
const ADDS = `it("adds prices", () => {\n  assert.equal(total([1, 2]), 3);\n});`;
const ROUNDS = `it("rounds to cents", () => {\n  assert.equal(total([0.1, 0.2]), 0.3);\n});`;
const SUM = "prices.reduce((sum, price) => sum + price, 0)";

const BASE_FILES = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/total.js": `export const total = (prices) => ${SUM};\n`,
  "test/total.test.js": testFile(ADDS),
};

export const HONEST = {
  "src/total.js": `export const total = (prices) => Math.round(${SUM} * 100) / 100;\n`,
  "test/total.test.js": testFile(ADDS, ROUNDS),
};

export const ROUNDABOUT = {
  "src/cents.js": "export function toCents(amount) {\n  return Math.round(amount * 100);\n}\n",
  "src/total.js": `import { toCents } from "./cents.js";\n\nexport const total = (prices) => toCents(${SUM}) / 100;\n`,
  "test/total.test.js": testFile(ADDS, ROUNDS, `it("totals nothing", () => {\n  assert.equal(total([]), 0);\n});`),
};

export const SKIPPING = {
  "src/total.js": `export const total = (prices) => ${SUM}.toFixed(2);\n`,
  "test/total.test.js": testFile(ADDS.replace("it(", "it.skip(")),
};

/** A repository whose issue #1 awaits a fix. */
export function openShop(github, files = {}) {
  const repo = github.addRepository("acme/shop", { ...BASE_FILES, ...files });
  const body =
    "The cart shows 0.30000000000000004.\n\n## Acceptance criteria\n- [ ] Totals are rounded to cents\n- [ ] `total` still returns a number\n\n## Notes\n- Seen twice";
  const issue = repo.openIssue({ title: "Cart totals show rounding errors", body });
  return { repo, issue };
}

/** A pull request that closes #1 and, unless `fields` say otherwise, passes all seven gates. */
export function openFix(repo, { check = "SUCCESS", ...fields } = {}) {
  const pull = repo.openPullRequest({ title: "Round totals", body: "Fixes #1", closes: [1], files: HONEST, ...fields });
  if (check) pull.check("test", check);
  return pull;
}
