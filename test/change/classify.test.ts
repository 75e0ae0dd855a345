import assert from "node:assert/strict";
import { createClassifier } from "../../src/change/classify";

const EXAMPLES = {
  lockfile: "package-lock.json web/yarn.lock go.sum uv.lock Gemfile.lock gradle.lockfile src/App/packages.lock.json",
  manifest:
    "package.json requirements-dev.txt requirements/base.in app/build.gradle.kts gradle/libs.versions.toml A.csproj",
  generated:
    "test/third_party/lib.js dist/a.js build/a.js vendor/x/a_test.go a.min.js test/__snapshots__/a.snap api_pb2.py node_modules/a/package.json",
  "test-config":
    "jest.config.js vitest.config.mts .c8rc.json pytest.ini .coveragerc phpunit.xml.dist .github/codecov.yml",
  test: "setupTests.js jest.setup.ts test/third-party/axios.test.ts a.test.ts tests/data.json a_test.go test_a.py spec/a_spec.rb src/test/java/A.java App.Tests/A.cs App.Specs/A.cs App.Tests.Unit/A.cs build/a.test.js test/build/a.js test-suite/a.js integration-testsuite/src/A.java",
  ci: ".github/workflows/test.yml .gitlab-ci.yml Makefile",
  docs: "README.md docs/conf.py packages/docs/.vitepress/config.ts test/README.md LICENSE",
  source: "src/build/plan.js build/plan.ts src/latest.ts src/contest.py src/Attest.java lib/license.rb",
  other: "logo.png tsconfig.json .premerge.yml examples/basic.js",
};

describe("file classes", () => {
  for (const [fileClass, paths] of Object.entries(EXAMPLES)) {
    it(`knows ${fileClass} files`, () => {
      const classify = createClassifier({}, new Map());
      assert.deepEqual(
        paths.split(" ").filter((path) => classify(path) !== fileClass),
        [],
      );
    });
  }

  it("adds the configuration's globs", () => {
    const classify = createClassifier({ review: { files: { test: ["qa/**"], source: ["dist/shim.js"] } } }, new Map());
    assert.deepEqual(["qa/login.js", "dist/shim.js", "dist/a.js"].map(classify), ["test", "source", "generated"]);
  });

  it("follows .gitattributes, the deeper and later rule winning", () => {
    const classify = createClassifier(
      {},
      new Map([
        [
          ".gitattributes",
          '# *.js linguist-generated\n*.api.ts linguist-generated=true\n"my gen/**" linguist-generated\n/dist/** -linguist-generated',
        ],
        ["own/.gitattributes", "*.api.ts linguist-generated=false"],
      ]),
    );
    assert.deepEqual(["x/a.api.ts", "my gen/a.ts", "own/a.api.ts", "dist/a.js", "a.js"].map(classify), [
      "generated",
      "generated",
      "source",
      "source",
      "source",
    ]);
  });
});
