import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { branchOf, PROJECTS } from "../../test/prove/projects";
import { TestRepository } from "../../test/support/repository";
import { compareWithStryker, installStryker, plantBugs, STRYKER } from "./stryker";
import { medianTimes, type Row } from "./support";

const STEPS = [10, 20, 30, 40, 50, 60];
const priceOf = (count) => (STEPS.findLast((step) => count > step) ?? 0) + count * 10;
// Half of the boundaries are tested.
const TESTS = [1, 10, 15, 20, 25, 30, 35, 45, 55, 65].map((count) => ({
  name: `of_${count}`,
  count,
  expected: priceOf(count),
}));
const steps = (line) => STEPS.toReversed().map(line).join("");

const CODE = {
  Mocha: {
    "src/price.js": `exports.price = (count) => {\n${steps((it) => `  if (count > ${it}) return ${it} + count * 10;\n`)}  return count * 10;\n};\n`,
  },
  Vitest: {
    "src/price.js": `export function price(count) {\n${steps((it) => `  if (count > ${it}) return ${it} + count * 10;\n`)}  return count * 10;\n}\n`,
  },
  pytest: {
    "src/shop/__init__.py": `def price(count):\n${steps((it) => `    if count > ${it}: return ${it} + count * 10\n`)}    return count * 10\n`,
  },
  Go: {
    "price.go": `package shop\n\nfunc price(count int) int {\n${steps((it) => `\tif count > ${it} { return ${it} + count*10 }\n`)}\treturn count * 10\n}\n`,
  },
};

async function againstStryker(): Promise<Row[]> {
  const tests = TESTS.map((it) => `it("${it.name}", () => expect(price(${it.count})).toBe(${it.expected}));\n`);
  const { root } = TestRepository.withBranch(PROJECTS.Vitest.files, {
    ...CODE.Vitest,
    "test/price.test.js": `import { expect, it } from "vitest";\nimport { price } from "../src/price";\n${tests.join("")}`,
  });
  const packages = installStryker();
  mkdirSync(join(root, "node_modules"));
  for (const name of [".bin", "vitest"])
    symlinkSync(join(packages, name), join(root, "node_modules", name), "junction");
  const { stryker, premerge, ours, theirs, shared } = await compareWithStryker(root, "main", 1);
  const baseline = `Stryker ${STRYKER}: ${theirs} bugs in ${Math.round(stryker)} ms; Premerge: ${ours}`;
  const agreeing = shared.filter(({ agrees }) => agrees).length;
  return [
    {
      name: "Planted bugs, Vitest: speed on the same lines",
      value: stryker / premerge,
      unit: "×",
      baseline,
      atLeast: 2,
    },
    {
      name: "Planted bugs, Vitest: speed for each bug",
      value: stryker / theirs / (premerge / ours),
      unit: "×",
      baseline,
      atLeast: 2,
    },
    {
      name: "Planted bugs with Stryker's verdict",
      value: (100 * agreeing) / shared.length,
      unit: "%",
      baseline: `${shared.length} that both make`,
      atLeast: 100,
    },
  ];
}

async function againstPlainRuns(runner, command): Promise<Row> {
  const project = PROJECTS[runner];
  const { root } = branchOf(project, {}, { ...CODE[runner], ...project.tests(...TESTS) });
  const { length } = plantBugs(root, "main");
  const [plain, premerge] = await medianTimes(
    [() => spawnSync(command, { cwd: root, shell: true }), () => plantBugs(root, "main")],
    { runs: 3 },
  );
  const baseline = `${length} plain runs of ${Math.round(plain)} ms`;
  return {
    name: `Planted bugs, ${runner}: speed`,
    value: (length * plain) / premerge,
    unit: "×",
    baseline,
    atLeast: 2,
  };
}

export default async function (): Promise<Row[]> {
  return [
    ...(await againstStryker()),
    await againstPlainRuns("Mocha", "node_modules/.bin/mocha test/price.test.js"),
    await againstPlainRuns("pytest", "PYTHONPATH=src python3 -B -m pytest -p no:cacheprovider tests/test_price.py"),
    await againstPlainRuns("Go", "go test -count=1 -vet=off ."),
  ];
}
