import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cloneChecking } from "../check/support";
import { project, skipped, suite } from "../hooks/support";
import { PRICES, PROJECTS } from "../prove/projects";
import { CLI_PATH } from "../support/cli";
import { useStandIn } from "../support/github";
import { hasEnded, until } from "../support/processes";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

describe("premerge mcp", function () {
  this.timeout(60_000);
  const standIn = useStandIn();
  let client: Client;
  afterEach(() => client.close());

  async function connect({ root }, env = {}) {
    client = new Client({ name: "test", version: "1" });
    const server = { command: process.execPath, args: [CLI_PATH, "mcp"], cwd: root, env: { ...process.env, ...env } };
    await client.connect(new StdioClientTransport(server));
  }
  const call = async (name, input = undefined, options = {}) =>
    (await client.callTool({ name, arguments: input }, options)).structuredContent;

  it("lists four tools that need no argument, and marks those that only read", async () => {
    await connect(project());
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, annotations, inputSchema }) => [name, annotations.readOnlyHint, inputSchema.required]),
      [
        ["review", true, undefined],
        ["prove", false, undefined],
        ["check", false, undefined],
        ["triage", true, undefined],
      ],
    );
  });

  it("reviews uncommitted work, and keeps a long list short", async () => {
    const parts = (check) =>
      Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`test/${n}.test.js`, suite(`part${n}`, check(n))]));
    const repository = project(parts((n) => `toBe(${n + 1})`));
    await connect(repository);
    assert.equal((await call("review")).ok, true);
    repository.write(skipped("cart"));
    const { ok, findings } = await call("review");
    assert.deepEqual(
      [ok, findings.map(({ rule, path }) => [rule, path])],
      [false, [["test-skipped", "test/cart.test.js"]]],
    );
    assert.equal((await call("review", { staged: true })).ok, true);
    repository.write(parts(() => "toBeDefined()"));
    const long = await call("review");
    assert.deepEqual([long.findings.length, long.findingsOmitted], [20, 6]);
  });

  it("gives the cause of a failure as an error, and reads no value as a flag", async () => {
    await connect(project());
    const { isError, content } = await client.callTool({ name: "review", arguments: { base: "--help" } });
    assert.equal(isError, true);
    assert.match(content[0].text, /"--help" is not in this clone/);
  });

  it("proves that an uncommitted skip hides a failure, with progress", async () => {
    const { files, code, tests } = PROJECTS["node:test"];
    const three = { name: "prices three", count: 3, expected: PRICES.right };
    const base = { ...files, ...code(PRICES.right), ...tests(three) };
    const repository = TestRepository.withBranch(base, code(PRICES.buggy));
    repository.write(tests({ ...three, skip: true }));
    await connect(repository);
    const progress = [];
    const { ok, verdict, oldTestsThatDoNotPass } = await call("prove", {}, { onprogress: (it) => progress.push(it) });
    assert.deepEqual([ok, verdict, oldTestsThatDoNotPass[0].test], [false, "failure-hidden", "price > prices three"]);
    assert.ok(progress.length > 0 && progress.every(({ message }) => message));
    repository.write(tests({ ...three, expected: PRICES.buggy }));
    const [strict, lenient] = [await call("prove"), await call("prove", { strict: false })];
    assert.deepEqual([strict.verdict, strict.ok, lenient.ok], ["behaviour-changed", false, true]);
  });

  it("checks a branch, and shows what failed", async () => {
    await connect(cloneChecking([{ name: "Tests", run: "echo Error: 2 is not 3 && exit 1" }]));
    const { ok, state, validations } = await call("check");
    assert.deepEqual([ok, state], [false, "FAIL"]);
    assert.match(validations.find(({ name }) => name === "Tests").output, /2 is not 3/);
  });

  it("ends the commands of a cancelled check, and serves on", async () => {
    const file = join(temporaryFolder(), "pid");
    await connect(
      cloneChecking([{ name: "Tests", run: `echo $$ > ${file}.new && mv ${file}.new ${file} && sleep 300` }]),
    );
    const abort = new AbortController();
    const cancelled = assert.rejects(call("check", {}, { signal: abort.signal }));
    await until(() => existsSync(file));
    abort.abort();
    await cancelled;
    await until(() => hasEnded(Number(readFileSync(file, "utf8"))));
    assert.equal((await call("review")).ok, true);
  });

  it("triages, and neither writes to GitHub nor marks a comment as read", async () => {
    const { github } = standIn;
    const repository = github.addRepository("acme/shop", { "a.txt": "a\n" });
    const pull = repository.openPullRequest({ files: { "a.txt": "theirs\n" } });
    pull.check("test");
    pull.comment("reviewer");
    await connect(repository.clone(), github.env);
    for (const input of [{}, { pr: 1 }]) {
      const { pullRequests } = await call("triage", input);
      assert.deepEqual(
        pullRequests.map(({ number, verdict }) => [number, verdict]),
        [[1, "NEEDS-RESPONSE"]],
      );
    }
    const missing = await call("triage", { pr: 7 });
    assert.deepEqual([missing.ok, missing.pullRequests, github.writes], [false, [], []]);
    assert.match(missing.problem, /7/);
  });
});
