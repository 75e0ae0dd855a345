import assert from "node:assert/strict";
import { readProject } from "../../src/project/read";
import { invocationFor } from "../../src/prove/detect";

async function invocation(path, files, { text = "", tests = undefined } = {}) {
  const texts = new Map(
    Object.entries(files).map(([name, it]) => [name, typeof it === "string" ? it : JSON.stringify(it)]),
  );
  const read = async (paths) => new Map([...texts].filter(([name]) => paths.includes(name)));
  return invocationFor(path, text, await readProject({ paths: new Set(texts.keys()), read }), { tests });
}

async function detect(path, files, options?) {
  const found = await invocation(path, files, options);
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
    ["react-scripts test --env=jsdom", "jest", "react-scripts test --env=jsdom"],
  ]) {
    it(`follows the script ${test}`, async () =>
      assert.deepEqual(await detect("a.test.js", script(test)), [runner, "", command]));
  }

  for (const [test, selections] of [
    ["jest --coverage -u --testPathIgnorePatterns slow -t fast", ["--testPathIgnorePatterns slow -t fast"]],
    ["vitest run src --reporter dot --coverage.enabled | tee log", ["src"]],
    ["mocha -R spec 'test/a/**' && mocha --bail test/b", ["'test/a/**'", "test/b"]],
    ["node --test --test-reporter spec test/*.js", ["test/*.js"]],
  ]) {
    it(`keeps what selects the suite in ${test}`, async () => {
      const { suites } = await invocation("a.test.js", script(test));
      assert.deepEqual(
        suites.map(({ selection }) => selection.replace(/ +/g, " ")),
        selections,
      );
    });
  }

  it("trusts the file's imports over the script", async () => {
    const importing = (name) => detect("a.test.js", script("jest"), { text: `import { test } from "${name}";` });
    assert.equal((await importing("node:test"))[0], "node");
    assert.equal(await importing("@playwright/test"), undefined);
  });

  it("starts in the project that holds the file", async () => {
    const files = {
      ...script("jest"),
      "a/package.json": {},
      "b/package.json": { devDependencies: { vitest: "4" } },
      "c/go.mod": "",
      "d/pyproject.toml": "",
    };
    assert.deepEqual(
      await Promise.all(
        ["a/x.test.js", "b/src/x.test.ts", "c/x/x_test.go", "d/tests/test_x.py", "e/XTest.java"].map(async (path) =>
          (await detect(path, files))?.slice(0, 2),
        ),
      ),
      [["jest", ""], ["vitest", "b/"], ["go", "c/"], ["pytest", "d/"], undefined],
    );
  });

  it("takes the first configured entry that fits", async () => {
    const tests = [
      { runner: "mocha", paths: ["api/**", "!**/unit/**"], command: "npm run it --" },
      { runner: "pytest", command: "uv run pytest" },
      { runner: "vitest", directory: "./web" },
    ];
    assert.deepEqual(
      await Promise.all(
        ["api/a.test.js", "api/unit/a.test.js", "test_a.py", "web/a.test.js"].map((path) =>
          detect(path, script("jest"), { tests }),
        ),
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
