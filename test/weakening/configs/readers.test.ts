import { accepts, flags, running } from "./check";

const bun = (keys) => ({ "bunfig.toml": `[install]\nexact = true\n\n[test]\n${keys}\n` });
const wdio = (keys) => ({ "wdio.conf.js": `exports.config = {\n  runner: "local",\n  ${keys}\n};\n` });
const wtr = (keys) => ({ "web-test-runner.config.mjs": `export default {\n  nodeResolve: true,\n  ${keys}\n};\n` });
const drone = (step, top = "") => ({
  ".drone.yml": `kind: pipeline\nname: default\n${top}steps:\n  - name: unit\n    image: golang\n${step}`,
});
const GO_TEST = "    commands:\n      - go test ./...\n";
const bitbucket = (text) => ({ "bitbucket-pipelines.yml": `image: node\n${text}` });
const JEST = "script: [npx jest]";
const onEachChange = (keys) =>
  bitbucket(`pipelines:\n  default:\n    - step:\n        name: Unit\n${keys}        ${JEST}\n`);

describe("Bun's settings", () => {
  flags("threshold-lowered", [
    ["a lower gate", bun("coverageThreshold = «0.9|0.5»"), "0.5"],
    ["a lower gate for one metric", bun("coverageThreshold = { lines = 0.9, functions = «0.9|0.2» }"), "0.2"],
    ["a gate that is gone", bun("«coverageThreshold = 0.9\n|»timeout = 10"), "0.9"],
    ["coverage switched off", bun("coverageThreshold = 0.9\n«coverage = true\n|»timeout = 10"), "coverage = true"],
    [
      "code left out",
      bun('coverageThreshold = 0.9\ncoveragePathIgnorePatterns = ["dist/**"«|, "src/pay/**"»]'),
      "src/pay/**",
    ],
  ]);
  flags("suite-excluded", [
    ["ignored tests", bun('pathIgnorePatterns = ["dist/**"«|, "test/pay.test.ts"»]'), "test/pay.test.ts"],
    ["a narrower root", bun('root = "«test|test/unit»"'), "test/unit"],
    ["an empty run that passes", running("bun test«| --pass-with-no-tests»"), "--pass-with-no-tests"],
  ]);
  flags("failure-swallowed", [["retries", bun("retry = «0|3»"), "3"]], "medium");
  accepts([
    ["a higher gate", bun("coverageThreshold = «0.5|0.9»")],
    ["a gate spelled for each metric", bun("coverageThreshold = «0.9|{ lines = 0.9, functions = 0.9 }»")],
  ]);
});

describe("WebdriverIO's settings", () => {
  flags("suite-excluded", [
    ["an excluded spec", wdio('exclude: [«|"./test/pay.spec.js"»],'), "./test/pay.spec.js"],
    ["fewer specs", wdio('specs: ["./test/«**/*.js|cart/*.js»"],'), "./test/cart/*.js"],
    ["a filter", wdio('mochaOpts: { ui: "bdd"«|, grep: "smoke"» },'), "smoke"],
    ["an excluded tag", wdio('cucumberOpts: { tags: "«|not @pay»" },'), "@pay"],
    ["one spec picked", running("npx wdio run wdio.conf.js«| --spec cart.spec.js»"), "cart.spec.js"],
  ]);
  flags(
    "failure-swallowed",
    [
      ["retried files", wdio("specFileRetries: «0|2»,"), "2"],
      ["retried tests", wdio("mochaOpts: { retries: «1|4» },"), "4"],
      ["retried scenarios", wdio("cucumberOpts: { retry: «0|2» },"), "2"],
    ],
    "medium",
  );
  accepts([
    ["more specs", wdio('specs: ["./test/cart/*.js"«|, "./test/pay/*.js"»],')],
    ["more attempts to connect", wdio("connectionRetryCount: «1|5»,")],
    ["a service's own retries", wdio('services: [["tunnel", { retries: «1|5» }]],')],
  ]);
});

describe("Web Test Runner's settings", () => {
  flags("threshold-lowered", [
    ["a lower gate", wtr("coverageConfig: { threshold: { branches: «90|60» } },"), "60"],
    [
      "coverage switched off",
      wtr("«coverage: true,\n  |»coverageConfig: { threshold: { lines: 90 } },"),
      "coverage: true",
    ],
  ]);
  flags("suite-excluded", [
    ["a negated file", wtr('files: ["test/**/*.test.js"«|, "!test/pay.test.js"»],'), "test/pay.test.js"],
    [
      "a group with fewer files",
      wtr('groups: [{ name: "a", files: "test/«**|cart»/*.test.js" }],'),
      "test/cart/*.test.js",
    ],
    ["fewer files on the command line", running("npx wtr «test|test/cart»"), "test/cart"],
  ]);
  flags("failure-swallowed", [["retries", wtr("testFramework: { config: { retries: «0|2» } },"), "2"]], "medium");
  accepts([
    ["a longer timeout", wtr("testFramework: { config: { timeout: «2000|9000» } },")],
    ["the long name of the program", running("npx «wtr|web-test-runner» --coverage")],
  ]);
});

describe("a Drone pipeline", () => {
  flags("ci-weakened", [
    ["a deleted command", drone("    commands:\n      - go build\n«      - go test ./...\n|»"), "go test ./..."],
    ["an ignored failure", drone(`«|    failure: ignore\n»${GO_TEST}`), "failure: ignore"],
    ["a step kept for tags", drone(`${GO_TEST}«|    when:\n      event: [tag]\n»`), "event: [tag]"],
    ["a pipeline kept for a schedule", drone(GO_TEST, "«|trigger:\n  event: cron\n»"), "event: cron"],
    [
      "a command deleted from a second pipeline",
      drone(
        `${GO_TEST}---\nkind: pipeline\nsteps:\n  - name: web\n    commands:\n      - npm ci\n«      - npx jest\n|»`,
      ),
      "npx jest",
    ],
  ]);
  accepts([
    ["a step kept for changes", drone(`${GO_TEST}«|    when:\n      event: [push, pull_request]\n»`)],
    ["a step kept from tags", drone(`${GO_TEST}«|    when:\n      event:\n        exclude: [tag]\n»`)],
  ]);
});

describe("a Bitbucket pipeline", () => {
  flags("ci-weakened", [
    [
      "a deleted command",
      bitbucket("pipelines:\n  default:\n    - step:\n        script:\n          - npm ci\n«          - npx jest\n|»"),
      "npx jest",
    ],
    ["a manual step", onEachChange("«|        trigger: manual\n»"), "trigger: manual"],
    ["an ignored failure", onEachChange("«|        on-fail:\n          strategy: ignore\n»"), "strategy: ignore"],
    [
      "a pipeline that a person starts",
      bitbucket(`pipelines:\n  «branches|custom»:\n    main:\n      - step: { ${JEST} }\n`),
      "custom:",
    ],
    [
      "a defined step that is no longer used",
      bitbucket(
        `definitions:\n  steps:\n    - step: &unit\n        ${JEST}\npipelines:\n  default:\n    - step: { script: [npm ci] }\n«    - step: *unit\n|»`,
      ),
      "npx jest",
    ],
  ]);
  flags(
    "failure-swallowed",
    [["a retried step", onEachChange("«|        on-fail:\n          strategy: retry\n»"), "strategy: retry"]],
    "medium",
  );
  accepts([
    [
      "steps that now run side by side",
      bitbucket(`pipelines:\n  default:\n    - «step: { ${JEST} }|parallel: [{ step: { ${JEST} } }]»\n`),
    ],
  ]);
});
