import { accepts, flags, job, running, step, workflow } from "./check";

const onMatrix = (axes, command) =>
  workflow(job("test", step(command), `    strategy:\n      matrix:\n        ${axes}\n`));
const AXES = "os: [ubuntu, windows]\n        node: [20, 22]";

describe("a change that only takes something away", () => {
  flags(
    "ci-weakened",
    [
      ["a build tag", running("go test« -tags integration|» ./..."), "integration"],
      ["a feature", running("cargo test --features «serde,|»std"), "serde"],
      ["a linted folder", running("flake8 app« tests|»"), "tests"],
      ["warnings as errors", { "pytest.ini": "[pytest]\n«filterwarnings = error\n|»" }, "error"],
      ["a strict option turned off", { "phpunit.xml": '<phpunit failOnRisky="«true|false»"/>' }, "false"],
      [
        "a browser",
        { "playwright.config.ts": "export default { projects: [{ name: 'chromium' }«, { name: 'webkit' }|»] };" },
        "webkit",
      ],
      ["a suite of a matrix", onMatrix("suite: [unit«, api|»]", "pytest tests/${{ matrix.suite }}"), "api"],
      [
        "an excluded entry",
        onMatrix(`${AXES}«|\n        exclude:\n          - { os: windows, node: 22 }»`, "jest"),
        "matrix",
      ],
      [
        "the job under Miri",
        workflow(`${job("test", step("cargo test"))}«${job("miri", step("cargo miri test"))}|»`),
        "cargo miri test",
      ],
    ],
    "medium",
  );
  flags("ci-weakened", [
    ["a task of Rake's default", { Rakefile: "task default: [:spec«, :rubocop|»]\n" }, ":rubocop"],
    ["one of tox's environments", running("tox -e py«,lint|»"), "tox -e py,lint"],
    ["one of nx's targets", running("nx run-many -t lint«,test|»"), "nx run-many -t lint,test"],
    [
      "a script named for a suite",
      workflow(job("a", `${step("pytest")}«${step("./acceptance.sh")}|»`)),
      "./acceptance.sh",
    ],
    ["snapshots that are rewritten", running("jest«| -u»"), "-u"],
  ]);
  flags("suite-excluded", [
    ["a name for Cargo to pick", running("cargo test«| parser»"), "parser"],
    ["Checkstyle skipped by a flag", running("mvn verify«| -Dcheckstyle.skip»"), "-Dcheckstyle.skip"],
    [
      "a test file that is not compiled",
      { "A.Tests.csproj": '<Project><ItemGroup>«|<Compile Remove="ApiTests.cs"/>»</ItemGroup></Project>' },
      "ApiTests.cs",
    ],
  ]);
  accepts([
    [
      "a feature that another run has",
      workflow(job("a", step("cargo test« -F serde|»") + step("cargo test -F serde,std"))),
    ],
    ["a linter that now takes everything", running("ruff check« app tests|»")],
    [
      "a feature that may have become a default",
      { ...running("cargo test« -F serde|»"), "Cargo.toml": '[features]\n«|default = ["serde"]\n»' },
    ],
    ["a version that is dropped", onMatrix("node: [«18, |»20]", "jest")],
  ]);
});
