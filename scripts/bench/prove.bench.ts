import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { branchOf, PRICES, PROJECTS, THREE } from "../../test/prove/projects";
import { CLI_PATH } from "../../test/support/cli";
import { medianTimes, type Row } from "./support";

const OLD_TESTS = Array.from({ length: 200 }, (_, at) => ({
  name: `many_${at}`,
  count: at + 4,
  expected: 10 * (at + 4),
}));

const COMMANDS = {
  Vitest: "node_modules/.bin/vitest run test/price.test.js",
  pytest: "PYTHONPATH=src python3 -m pytest tests/test_price.py",
  Go: "go test -count=1 -vet=off .",
};

async function measure(runner, command): Promise<Row> {
  const project = PROJECTS[runner];
  const [oldCode, newCode] = [project.code(PRICES.buggy), project.code(PRICES.right)];
  const [oldTests, newTests] = [project.tests(...OLD_TESTS), project.tests(...OLD_TESTS, THREE)];
  const checkout = (code, tests) => branchOf(project, { ...oldCode, ...oldTests }, { ...code, ...tests }).root;
  const [head, exercising] = [checkout(newCode, newTests), checkout(oldCode, newTests)];
  // Both crossings, the head's control, and the failing run once more, each in a checkout that is ready.
  const needed = [checkout(newCode, oldTests), exercising, head, exercising];
  const env = { ...process.env, CI: "true" };
  const [bare, proof] = await medianTimes(
    [
      () =>
        assert.deepEqual(
          needed.map((cwd) => spawnSync(command, { cwd, env, shell: true }).status),
          [0, 1, 0, 1],
        ),
      () =>
        assert.match(spawnSync(process.execPath, [CLI_PATH, "prove"], { cwd: head }).stdout.toString(), /\[PROVEN\]/),
    ],
    { runs: 3 },
  );
  const baseline = `its four bare runs: ${Math.round(bare)} ms`;
  return { name: `A repeated proof of a fix, ${runner}`, value: proof / bare, unit: "×", baseline, atMost: 1.3 };
}

export default async function (): Promise<Row[]> {
  const rows = [];
  for (const [runner, command] of Object.entries(COMMANDS)) rows.push(await measure(runner, command));
  return rows;
}
