import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { CLI_PATH } from "../../test/support/cli";
import { TestRepository } from "../../test/support/repository";
import { temporaryFolder } from "../../test/support/temporary";
import { medianTimes, type Row } from "./support";
import { testFile, withRelaxedAssertion } from "./test-files";

const TESTS_IN_50_KB = 222;

export default async function coldRuns(): Promise<Row[]> {
  const text = testFile("orders", TESTS_IN_50_KB);
  assert.ok(text.length >= 50_000);
  const edit = { "a.test.ts": withRelaxedAssertion(text) };
  const edited = TestRepository.withBranch({ "a.test.ts": text }, edit);
  const [unchanged, inTurn] = [edited.clone("--branch=main"), edited.clone("--branch=main")];
  // Reading the extra certificates would slow each start of Node, and so flatter every ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_CACHE_HOME: temporaryFolder() };
  const node = ({ root }, args, options = {}) =>
    execFileSync(process.execPath, args, { cwd: root, env, encoding: "utf8", stdio: "pipe", ...options });
  const review = (repository, expected, options = {}) => {
    const { findings } = JSON.parse(node(repository, [CLI_PATH, "review", "--format", "json"], options));
    assert.equal(findings.length, expected);
  };
  const send = (repository, hook_event_name) => {
    const input = JSON.stringify({ hook_event_name, session_id: "bench", cwd: repository.root });
    return node(repository, [CLI_PATH, "hook", "run", "claude"], { input });
  };
  for (const repository of [unchanged, inTurn]) send(repository, "SessionStart");
  inTurn.write(edit);

  const cases: [name: string, action: () => unknown, atMost?: number][] = [
    ["Cold review of one edit to a 50 KB test file", () => review(edited, 1), 8],
    ["The same with no compile cache", () => review(edited, 1, { env: { ...env, NODE_DISABLE_COMPILE_CACHE: "1" } })],
    ["Stop hook after that edit", () => assert.match(send(inTurn, "Stop"), /assertion-relaxed/), 8],
    ["Review with no change", () => review(unchanged, 0), 4],
    ["Stop hook with no change", () => assert.equal(send(unchanged, "Stop"), "{}\n"), 4],
  ];
  const actions = [() => node(edited, ["-e", "0"]), ...cases.map(([, action]) => action)];
  const [bare, ...times] = await medianTimes(actions, { runs: 15 });
  return cases.map(([name, , atMost], index) => ({
    name,
    value: times[index] / bare,
    unit: "×",
    baseline: `${times[index].toFixed(0)} ms; node -e 0: ${bare.toFixed(0)} ms`,
    atMost,
  }));
}
