import { accepts, doubts, flags, job, running, scripts, step, workflow } from "./check";

const ci = (...commands) => workflow(job("test", commands.map(step).join("")));
const CORE = "packages/core/package.json";
const core = (entries) => ({ [CORE]: `{\n  "scripts": {\n${entries}    "build": "tsc"\n  }\n}\n` });
const gone = (name, command) => `«    "${name}": "${command}",\n|»`;

describe("the packages that a test command takes", () => {
  flags("suite-excluded", [
    ["a lerna scope that goes", running("npx lerna run test --scope @app/core« --scope @app/codec|»"), "codec"],
    ["a package that lerna now ignores", running("lerna run test«| --ignore @app/codec»"), "codec"],
    ["a pnpm filter that goes", running("pnpm --filter core« --filter codec|» test"), "codec"],
    ["one package in place of all", running("pnpm «-r|--filter core» test"), "core"],
    ["a negated pnpm filter", running("pnpm -r«| --filter '!codec'» test"), "codec"],
    ["a first turbo filter", scripts({ test: "turbo run test«| --filter=core...»" }), "core"],
    ["an nx project that goes", running("nx run-many -t test -p core«,codec|»"), "codec"],
    ["an nx project left out", running("nx run-many -t test«| --exclude=codec»"), "codec"],
    ["an npm workspace that goes", running("npm test -w core« -w codec|»"), "codec"],
    ["a Yarn workspace left out", running("yarn workspaces foreach -A«| --exclude codec» run test"), "codec"],
    ["a crate that goes", running("cargo test -p core« -p codec|»"), "codec"],
    ["a first crate", running("cargo test «--verbose|-p core»"), "core"],
    ["only a crate's unit tests", running("cargo test«| --lib»"), "--lib"],
    ["a Maven module that goes", running("mvn verify -pl core«,codec|»"), "codec"],
    ["a Maven module left out", running("mvn verify«| -pl '!codec'»"), "codec"],
    ["a Gradle project that goes", running("./gradlew :core:test« :codec:test|»"), "codec"],
    ["a Gradle project left out", running("./gradlew check«| -x :codec:test»"), "codec"],
    ["a Go package that goes", running("go test ./core/...« ./codec/...|»"), "./codec/..."],
    ["a Go package filtered from the list", running("go test «./...¦$(go list ./... | grep -v codec)»"), "codec"],
    ["a package that leaves the workspace", { "pnpm-workspace.yaml": "packages:\n  - core\n«  - codec\n|»" }, "codec"],
    [
      "a package that a workspace's glob leaves out",
      { "package.json": '{ "workspaces": ["lib-!(old«¦|codec»)"] }' },
      "codec",
    ],
  ]);
  accepts([
    ["a scope that is added", running("lerna run test --scope core«| --scope codec»")],
    ["a filter for changed packages", running("turbo run test«| --filter=...[origin/main]»")],
    ["a filter for all packages", running("pnpm «-r|--filter './packages/*'» test")],
    ["a scope that a build loses", ci("pnpm --filter core« --filter codec|» build", "pnpm -r test")],
    ["documentation left out", running("turbo run test«| --filter=!docs»")],
    ["Go's vendor folder filtered from the list", running("go test «./...¦$(go list ./... | grep -v /vendor/)»")],
    [
      "a scope that goes with its package",
      { ...running("lerna run test --scope core« --scope @app/codec|»"), "packages/codec/index.js": "«run();|»" },
    ],
    [
      "a scope that gets a step of its own",
      workflow(
        job("test", `${step("pnpm --filter core« --filter codec|» test")}«|${step("pnpm --filter codec test")}»`),
      ),
    ],
  ]);
});

describe("the scripts of a workspace's packages", () => {
  const unit = '    "test": "mocha",\n';
  flags("ci-weakened", [
    ["a deleted test script", { ...running("pnpm -r test"), ...core(gone("test", "mocha")) }, "mocha"],
    [
      "a deleted script that runs an unknown program",
      { ...running("pnpm -r test"), ...core(gone("test", "gauge")) },
      "gauge",
    ],
    [
      "a renamed script that hands its tests to another program",
      {
        ...running("npm test -ws"),
        ...core(`    "test«|:off»": "emulate -c db.json 'npm run unit'",\n    "unit": "mocha",\n`),
      },
      "emulate -c db.json 'npm run unit'",
    ],
    [
      "a test script that is emptied",
      { ...running("pnpm -r test"), ...core('    "test": "«mocha|exit 0»",\n') },
      "mocha",
    ],
    [
      "a deleted script that CI reaches unseen",
      { ...running("./each.js test"), ...core(gone("test", "mocha")) },
      "mocha",
    ],
    [
      "a deleted browser script",
      { ...ci("lerna run test", "lerna run test:browser"), ...core(unit + gone("test:browser", "karma start")) },
      "karma start",
    ],
  ]);
  flags(
    "ci-weakened",
    [
      [
        "a deleted coverage script",
        { ...ci("turbo run test", "turbo run cover"), ...core(unit + gone("cover", "c8 mocha")) },
        "c8 mocha",
      ],
    ],
    "medium",
  );
  doubts("ci-weakened", [
    [
      "a script that leaves with its runner",
      {
        ...running("pnpm -r test"),
        [CORE]: '{ "scripts": { «"test": "mocha"|» }, "devDependencies": { «"mocha": "^11"|» } }',
      },
      CORE,
    ],
    [
      "a script that may have had no tests",
      { ...running("pnpm -r test"), ...core(gone("test", "jest --passWithNoTests")) },
      CORE,
    ],
  ]);
  accepts([
    [
      "a script that nothing calls",
      { ...running("pnpm -r test"), ...core(unit + gone("test:browser", "karma start")) },
    ],
    [
      "a script of a package that is not picked",
      { ...running("lerna run test:browser --scope codec"), ...core(unit + gone("test:browser", "karma start")) },
    ],
  ]);
});
