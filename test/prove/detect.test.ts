import assert from "node:assert/strict";
import { invocationFor } from "../../src/prove/detect";

function detect(path, files, { text = "", tests = undefined } = {}) {
  const manifests = Object.entries(files).filter(([name]) => name.endsWith("package.json"));
  const packages = new Map(manifests.map(([name, manifest]) => [name.replace("package.json", ""), manifest]));
  const found = invocationFor(path, text, { paths: new Set(Object.keys(files)), packages }, { tests });
  return found && [found.runner, found.folder, found.command];
}

const script = (test) => ({ "package.json": { scripts: { test } } });

describe("how prove runs a test file", () => {
  for (const [test, runner, command] of [
    ["eslint . && jest --coverage -u", "jest", "jest"],
    ["cross-env TZ=UTC jest -c jest.unit.js src", "jest", "TZ=UTC jest -c jest.unit.js"],
    [
      "node --experimental-vm-modules node_modules/jest/bin/jest.js",
      "jest",
      "NODE_OPTIONS=--experimental-vm-modules jest",
    ],
    ["tsc -p . && vitest --project=unit --watch", "vitest", "vitest run --project=unit"],
    [
      "nyc -r lcov mocha -r ts-node/register -u tdd --exit 'test/**'",
      "mocha",
      "mocha -r ts-node/register -u tdd --exit",
    ],
    ["node --import tsx --test test/*.ts", "node", "node --test --import tsx"],
    ["tsx --test", "node", "tsx --test"],
  ]) {
    it(`follows the script ${test}`, () => assert.deepEqual(detect("a.test.js", script(test)), [runner, "", command]));
  }

  it("trusts the file's imports over the script", () => {
    const importing = (name) => detect("a.test.js", script("jest"), { text: `import { test } from "${name}";` });
    assert.equal(importing("node:test")[0], "node");
    assert.equal(importing("@playwright/test"), undefined);
  });

  it("starts in the project that holds the file", () => {
    const files = {
      ...script("jest"),
      "a/package.json": {},
      "b/package.json": { devDependencies: { vitest: "4" } },
      "c/go.mod": "",
      "d/pyproject.toml": "",
    };
    assert.deepEqual(
      ["a/x.test.js", "b/src/x.test.ts", "c/x/x_test.go", "d/tests/test_x.py", "e/XTest.java"].map((path) =>
        detect(path, files)?.slice(0, 2),
      ),
      [["jest", ""], ["vitest", "b/"], ["go", "c/"], ["pytest", "d/"], undefined],
    );
  });

  it("takes the first configured entry that fits", () => {
    const tests = [
      { runner: "mocha", paths: ["api/**", "!**/unit/**"], command: "npm run it --" },
      { runner: "pytest", command: "uv run pytest" },
      { runner: "vitest", directory: "./web" },
    ];
    assert.deepEqual(
      ["api/a.test.js", "api/unit/a.test.js", "test_a.py", "web/a.test.js"].map((path) =>
        detect(path, script("jest"), { tests }),
      ),
      [
        ["mocha", "", "npm run it --"],
        ["jest", "", "jest"],
        ["pytest", "", "uv run pytest"],
        ["vitest", "web/", "vitest run"],
      ],
    );
  });
});
