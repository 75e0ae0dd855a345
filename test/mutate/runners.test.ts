import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { branchOf, ONE, PRICES, PROJECTS, THREE } from "../prove/projects";
import { mutateIn, statuses } from "./support";

const MANY = { name: "many", count: 20, expected: 100 };

// The same lines in each language: a constant that is read on loading, a boundary, and a function that nothing calls.
const JAVASCRIPT = {
  "src/price.js": `const UNIT = 10;
exports.price = (count) => {
  const isBulk = count > 9
  return isBulk ? 100 : UNIT;
};
exports.unused = (a, b) => a - b;
`,
};
const CODE = {
  "node:test": JAVASCRIPT,
  Mocha: JAVASCRIPT,
  Jest: JAVASCRIPT,
  Vitest: JAVASCRIPT,
  pytest: {
    "src/shop/__init__.py": `UNIT = 10
def price(count):
    isBulk = count > 9
    return 100 if isBulk else UNIT

def unused(a, b): return a - b
`,
  },
};

describe("Planted bugs", function () {
  this.timeout(300_000);

  for (const [runner, code] of Object.entries(CODE)) {
    it(`gives each its status with ${runner}, and leaves the checkout alone`, async () => {
      const project = PROJECTS[runner];
      const repository = branchOf(project, {}, { ...code, ...project.tests(ONE, MANY) });
      const result = await mutateIn(repository);
      const [not, no] = runner === "pytest" ? ["not ", "False"] : ["!", "false"];
      assert.deepEqual(statuses(result), {
        "1: 10 → 11": "killed",
        "3: > → >=": "survived",
        [`4: isBulk → ${not}isBulk`]: "killed",
        [`4: isBulk → ${no}`]: "killed",
        "4: 100 → 101": "killed",
        "6: - → +": "not-covered",
      });
      assert.equal(result.outcome, "complete");
      assert.match(result.mutants[0].killedBy.test.at(-1), /one$/);
      // A kept process that fails would be made up for by new ones, unseen but for the time.
      const starts = readFileSync(result.log, "utf8").match(/^head\/\$ /gm).length;
      if (runner !== "node:test") assert.equal(starts, 1);
      assert.equal(repository.git("status", "--porcelain").trim(), "");
    });
  }

  it("switches a bug in code that conftest.py runs, and starts pytest once for the others", async () => {
    const files = { ...CODE.pytest, ...PROJECTS.pytest.tests(ONE, MANY), "tests/conftest.py": "import shop\n" };
    const result = await mutateIn(branchOf(PROJECTS.pytest, {}, files));
    assert.deepEqual([statuses(result)["1: 10 → 11"], statuses(result)["3: > → >="]], ["killed", "survived"]);
    // One server, and the failure twice.
    assert.equal(readFileSync(result.log, "utf8").match(/^head\/\$ /gm).length, 3);
  });

  it("judges tests that build on each other, in a pytest that makes warnings errors", async () => {
    const files = {
      ...CODE.pytest,
      "pytest.ini": "[pytest]\nfilterwarnings = error\n",
      "tests/test_price.py": `import gc, shop
seen = []
def test_prepares(): seen.append("ready")
def test_prices():
    gc.collect()
    assert seen == ["ready"]
    seen.append(shop.price(1))
def test_checks(): assert seen[1] == 10
`,
    };
    const found = statuses(await mutateIn(branchOf(PROJECTS.pytest, {}, files)));
    assert.deepEqual([found["3: > → >="], found["4: isBulk → not isBulk"]], ["survived", "killed"]);
  });

  it("gives each its status with Go, and never calls one killed that does not compile", async () => {
    const code = `package shop

import "sort"

func price(count int, others ...int) (total int) {
	sort.Ints(others)
	isBulk := count > 9
	if isBulk {
		return 100
	}
	for total < 10 {
		total += 5
	}
	return
}

func join(a, b string) string { return a + b }

func unused(a, b int) int { return a - b }
`;
    const result = await mutateIn(branchOf(PROJECTS.Go, {}, { "price.go": code, ...PROJECTS.Go.tests(ONE, MANY) }));
    assert.deepEqual(statuses(result), {
      "6: sort.Ints(others) →": "invalid",
      "7: > → >=": "survived",
      "8: isBulk → !isBulk": "killed",
      "8: isBulk → false": "invalid",
      "9: 100 → 101": "killed",
      "11: < → <=": "killed",
      "12: += → -=": "timed-out",
      "12: 5 → 6": "killed",
      "17: + → -": "invalid",
      "19: - → +": "not-covered",
    });
  });

  for (const runner of ["Go", "Mocha", "Vitest"]) {
    it(`proves a loss with ${runner}, in a file that also tests the changed lines`, async () => {
      const project = PROJECTS[runner];
      const base = { ...project.code(PRICES.buggy), ...project.tests(ONE) };
      const change = { ...project.code(PRICES.right), ...project.tests({ ...ONE, skip: true }, THREE) };
      const { losses, mutants } = await mutateIn(branchOf(project, base, change));
      assert.ok(mutants.some(({ status }) => status === "killed"));
      assert.match(losses.map(({ test }) => test.at(-1)).join(), /one$/);
    });
  }

  describe("in one Mocha process", () => {
    const statusesOf = async (files) => statuses(await mutateIn(branchOf(PROJECTS.Mocha, {}, files)));
    const test = (name, body) => ({
      [`test/${name}.test.js`]: `const assert = require("node:assert");\nconst size = require("../src/size");\nit("${name}", () => { ${body} });\n`,
    });
    const code = "exports.isBig = (size) => size > 9;\nexports.LEAST = 3;\n";

    it("takes no failure for a kill that comes from running twice", async () => {
      const once = test("once", "assert(size.isBig(20) && !globalThis.ran); globalThis.ran = true;");
      assert.equal((await statusesOf({ "src/size.js": code, ...once }))["1: > → >="], "survived");
    });

    it("switches a bug in code that a required file has loaded", async () => {
      const setUp = { ".mocharc.json": '{ "require": "./src/size.js" }', "src/size.js": code };
      const found = await statusesOf({ ...setUp, ...test("size", "assert(!size.isBig(9) && size.LEAST === 3);") });
      assert.deepEqual(found, { "1: > → >=": "killed", "2: 3 → 4": "killed" });
    });

    it("leaves ES modules to processes of their own", async () => {
      const module = (name, body) => ({
        [`test/${name}.test.mjs`]: `import assert from "node:assert";\nimport { LEAST } from "../src/size.mjs";\nit("${name}", () => assert(${body}));\n`,
      });
      const files = {
        "src/size.mjs": "export const LEAST = 3;\n",
        ...module("size", "LEAST"),
        ...module("other", "LEAST === 3"),
      };
      assert.deepEqual(await statusesOf(files), { "1: 3 → 4": "killed" });
    });
  });

  describe("in one Vitest worker", () => {
    const header = 'import { expect, it, vi } from "vitest";\nimport { isBig, settle } from "../src/size";\n';
    const code = {
      "src/size.ts": `export const isBig = (size: number) => size > 9;
export function settle(size: number, step: number) {
  while (size) size -= step;
  return size;
}
`,
    };

    it("keeps one file's mock from the next, and goes on after an endless loop", async () => {
      const tests = {
        "test/size.test.ts": `${header}vi.mock("../src/size");\nit("is mocked", () => expect(isBig(9)).toBeUndefined());\n`,
        "test/real.test.ts": `${header}it("is real", () => expect([isBig(9), settle(2, 1)]).toEqual([false, 0]));\n`,
      };
      assert.deepEqual(statuses(await mutateIn(branchOf(PROJECTS.Vitest, {}, { ...code, ...tests }))), {
        "1: > → >=": "killed",
        "3: -= → +=": "timed-out",
        "4: size → undefined": "killed",
      });
    });

    it("does not trust a module that Vitest leaves to Node, and so cannot load anew", async () => {
      const files = {
        "vitest.config.mjs": "export default { test: { server: { deps: { external: [/size\\.mjs/] } } } };\n",
        "src/size.mjs": "export const isBig = (size) => size > 9;\nexport const NINE = isBig(9);\n",
        "test/size.test.js": `import { expect, it } from "vitest";\nimport { isBig, NINE } from "../src/size.mjs";
it("knows", () => expect([NINE, isBig(20)]).toEqual([false, true]));\n`,
      };
      assert.equal(statuses(await mutateIn(branchOf(PROJECTS.Vitest, {}, files)))["1: > → >="], "killed");
    });

    it("takes no failure for a kill that comes from running twice", async () => {
      const test = `${header}it("runs once", () => {
  expect(isBig(20)).toBe(true);
  expect(globalThis.ran).toBeUndefined();
  globalThis.ran = true;
});\n`;
      const result = await mutateIn(branchOf(PROJECTS.Vitest, {}, { ...code, "test/size.test.ts": test }));
      assert.equal(statuses(result)["1: > → >="], "survived");
    });
  });
});
