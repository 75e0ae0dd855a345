import { accepts, doubts, flags, job, pom, step, workflow } from "./check";

const ci = (...steps) => workflow(job("test", steps.join("")));

describe("what can make up for a lost check", () => {
  const swapped = workflow(job("unit", step("vitest")) + job("browser", step("«cypress run|vitest run src/api»")));
  const script = (folder) => `cd "$HERE${folder}"\npytest\n`;
  const apps = {
    ...ci(step("./shop/test.sh"), `«${step("./blog/test.sh")}|»`),
    "shop/test.sh": script(""),
    "blog/test.sh": script("/api"),
  };
  flags("ci-weakened", [
    ["tests that give way to some which already ran", swapped, "cypress run"],
    ["tests of a script whose folder is named by the same variable", apps, "./blog/test.sh"],
  ]);
  doubts("ci-weakened", [
    ["tests rewritten for a runner that already ran", { ...swapped, "src/api/a.test.js": "«|it('a')»" }],
    [
      "an unread script that gives way to a runner",
      workflow(job("unit", step("vitest")) + job("api", step("«./test-api.sh|vitest run src/api»"))),
    ],
  ]);
});

describe("a command that now skips its tests", () => {
  const skipping = (next) => ci(step("mvn -pl tools install«| -DskipTests»"), step(next));
  flags("suite-excluded", [
    ["one before the tests of another module", skipping("mvn -pl app verify"), "-DskipTests"],
    ["one before another that skips them", skipping("mvn verify -DskipTests"), "-DskipTests"],
  ]);
  doubts("suite-excluded", [["one before a build that stops at an earlier phase", skipping("mvn package")]]);
  accepts([["one before a build that runs them all", skipping("mvn verify")]]);
});

describe("an exclusion that matches no test", () => {
  doubts("suite-excluded", [
    [
      "sources that tests read as data",
      {
        ...pom("maven-surefire-plugin", "<excludes>«|<exclude>**/inputs/**</exclude>»</excludes>"),
        "src/test/resources/inputs/TestLoop.java": "class TestLoop {}\n",
      },
      "pom.xml",
    ],
  ]);
});

describe("a coverage gate in a matrix", () => {
  const entry = (version, gate) => `          - { python: ${version}, min-coverage: ${gate} }\n`;
  const gated = (...entries) =>
    workflow(
      job(
        "test",
        step("pytest --cov-fail-under=${{ matrix.min-coverage }}"),
        `    strategy:\n      matrix:\n        include:\n${entries.join("")}`,
      ),
    );
  flags("threshold-lowered", [
    ["one of two entries for a version", gated(entry("3.12, db: a", 90), entry("3.12, db: b", "«90|70»")), "70"],
    ["one that falls for one entry", gated(entry(3.12, 90), entry(3.13, "«90|70»")), "70"],
  ]);
  accepts([
    ["one that rises", gated(entry(3.12, "«70|90»"), entry(3.13, 90))],
    ["a lower one for a new entry", gated(entry(3.12, 90), `«|${entry(3.13, 70)}»`)],
    ["one that leaves with an old version", gated(`«${entry(3.12, 90)}|»`, entry(3.13, 90))],
  ]);
});
