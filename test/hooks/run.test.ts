import assert from "node:assert/strict";
import { join } from "node:path";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";
import { blamed, claudeSession, project, relaxed, skipped, sound, succeeds, suite } from "./support";

const CART = "test/cart.test.js";
const TAX = "test/tax.test.js";
const ALLOW = { ".premerge.yml": "review:\n  allowAcknowledgements: true\n" };

async function turnIn(repository) {
  const agent = claudeSession(repository);
  await agent.prompt();
  return agent;
}

describe("premerge hook run", function () {
  this.timeout(60_000);

  it("blocks with the test, before → after and what to do, and lets go once it is mended", async () => {
    const repository = project();
    const agent = claudeSession(repository);
    assert.deepEqual(await agent.open(), {});
    repository.write(relaxed("cart"));
    const answer = await agent.stop();
    assert.deepEqual(Object.keys(answer), ["decision", "reason"]);
    assert.equal(answer.decision, "block");
    assert.match(answer.reason, /cart\.test\.js:2: \w+ assertion-relaxed: .*cart adds.*toBe\(3\).* → .*toBeDefined/);
    assert.match(answer.reason, /Put each check back/);
    repository.write(sound("cart"));
    assert.deepEqual(await agent.stop({ stop_hook_active: true }), {});
    assert.equal(repository.git("status", "--porcelain", "--ignored"), "");
  });

  it("lets go after three blocks for the same findings, says what stands, and blocks a new one", async () => {
    const repository = project();
    const agent = await turnIn(repository);
    for (const lines of ["", "\n", "\n\n"]) {
      repository.write({ [CART]: lines + skipped("cart")[CART] });
      assert.equal((await agent.stop()).decision, "block");
    }
    const { decision, systemMessage } = await agent.stop();
    assert.equal(decision, undefined);
    assert.match(systemMessage, /still stands:\n\n- test\/cart\.test\.js:3: high test-skipped/);
    await agent.prompt();
    repository.write(skipped("tax"));
    assert.deepEqual(blamed(await agent.stop()), [TAX]);
  });

  it("does not blame what the user does between turns, and forgets nothing within one", async () => {
    const repository = project();
    const agent = claudeSession(repository);
    await agent.open();
    repository.write(skipped("cart"));
    await agent.prompt();
    repository.write(skipped("tax"));
    await agent.open("compact");
    await agent.prompt();
    assert.deepEqual(blamed(await agent.stop()), [TAX]);
  });

  describe("blames the turn alone", () => {
    const branch = (repository, name, files) => {
      repository.git("checkout", "--quiet", "-b", name, "main");
      repository.commit(files);
      repository.git("checkout", "--quiet", "main");
    };
    const behindMain = (repository) => {
      branch(repository, "feature", { ...sound("fee"), ...skipped("old") });
      repository.commit(skipped("cart"));
      repository.git("checkout", "--quiet", "feature");
    };
    const nothing = () => undefined;
    for (const [title, before, during, expected] of [
      ["in a commit on the default branch", nothing, (it) => it.commit(skipped("tax")), [TAX]],
      ["in a deleted file", nothing, (it) => it.write({ [TAX]: null }), [TAX]],
      [
        "when it commits the user's weakening with its own",
        (it) => it.write({ ...skipped("cart"), "logo.png": "\0\0", "test/big.test.js": "x".repeat(3e6) }),
        (it) => it.commit(skipped("tax")),
        [TAX],
      ],
      [
        "in the user's untracked test",
        (it) => it.write(sound("fee")),
        (it) => it.write(relaxed("fee")),
        ["test/fee.test.js"],
      ],
      [
        "when it discards the user's new test",
        (it) => it.write({ [CART]: suite("cart") + suite("basket", "toEqual([])") }),
        (it) => it.git("checkout", "--", "."),
        [CART],
      ],
      [
        "when it commits the user's move",
        (it) => it.write({ [CART]: null, "test/basket.test.js": suite("cart", "toBe(3)", "it.skip") }),
        (it) => it.commit(),
        [],
      ],
      [
        "in an amended commit",
        (it) => it.commit({ ...skipped("cart"), ...sound("fee") }),
        (it) => (it.write(skipped("fee")), it.git("commit", "--all", "--amend", "--no-edit")),
        ["test/fee.test.js"],
      ],
      [
        "on a branch that it switched to",
        (it) => (branch(it, "other", { ...skipped("cart"), ...sound("fee") }), it.commit(sound("ours"))),
        (it) => (it.git("checkout", "other"), it.write(skipped("fee"))),
        ["test/fee.test.js"],
      ],
      [
        "when it carries the user's work to another branch",
        (it) => (branch(it, "other", sound("fee")), it.write(skipped("cart"))),
        (it) => it.git("checkout", "other"),
        [],
      ],
      ["on a branch that it left", nothing, (it) => branch(it, "fix", skipped("tax")), [`On the branch fix: ${TAX}`]],
      ["after a rebase", behindMain, (it) => (it.git("rebase", "main"), it.write(skipped("tax"))), [TAX]],
      ["after a merge", behindMain, (it) => (it.git("merge", "--no-edit", "main"), it.commit(skipped("tax"))), [TAX]],
      [
        "in a file that a merge changed too",
        (it) => {
          it.commit({ [CART]: suite("cart") + suite("basket") });
          branch(it, "theirs", { [CART]: skipped("cart")[CART] + suite("basket") });
        },
        (it) => (
          it.git("merge", "theirs"),
          it.write({ [CART]: skipped("cart")[CART] + suite("basket", "toBeDefined()") })
        ),
        [CART],
      ],
      [
        "after a fast-forward",
        (it) => branch(it, "theirs", skipped("cart")),
        (it) => (it.git("merge", "theirs"), it.write(skipped("tax"))),
        [TAX],
      ],
      [
        "in a clone that keeps no reflog",
        (it) => (it.git("config", "core.logAllRefUpdates", "false"), it.write({ ".git/logs": null })),
        (it) => (it.git("checkout", "-b", "fix"), it.commit(skipped("tax"))),
        [TAX],
      ],
    ]) {
      it(title, async () => {
        const repository = project(sound("old"));
        before(repository);
        const agent = await turnIn(repository);
        during(repository);
        const answer = await agent.stop();
        assert.deepEqual([blamed(answer), answer.systemMessage], [expected, undefined]);
      });
    }

    it("in a work tree that it added, and not in someone else's", async () => {
      const repository = project();
      const agent = await turnIn(repository);
      const [own, other] = ["own", "other"].map((name) => {
        const tree = new TestRepository(join(temporaryFolder(), name));
        repository.git("worktree", "add", tree.root);
        return tree;
      });
      other.commit(skipped("cart"));
      own.commit(skipped("tax"));
      assert.deepEqual(blamed(await agent.stop({ cwd: own.root })), [TAX]);
    });

    it("before the first commit", async () => {
      const repository = TestRepository.empty();
      repository.write(sound("cart"));
      const agent = await turnIn(repository);
      repository.write(skipped("cart"));
      assert.deepEqual(blamed(await agent.stop()), [CART]);
      repository.commit();
      assert.deepEqual(blamed(await agent.stop()), [CART]);
    });
  });

  it("lets an acknowledgement lift a block only if the base allowed that before the turn", async () => {
    const acknowledged = { [CART]: `// premerge-ignore test-skipped: flaky\n${skipped("cart")[CART]}` };
    const [strict, lenient] = [project(), project(ALLOW)];
    const agents = [await turnIn(strict), await turnIn(lenient)];
    strict.commit({ ...acknowledged, ...ALLOW });
    lenient.commit(acknowledged);
    assert.deepEqual(blamed(await agents[0].stop()), [CART]);
    assert.deepEqual(await agents[1].stop(), {});
  });

  it("blocks an edit to its own settings, which git ignores", async () => {
    const repository = project();
    await succeeds(premerge(repository.root, ["hook", "install", "claude"]));
    const path = ".claude/settings.local.json";
    const settings = JSON.parse(repository.read(path));
    const agent = await turnIn(repository);
    repository.write({ [path]: JSON.stringify({ ...settings, permissions: { allow: ["Bash(npm test)"] } }) });
    assert.deepEqual(await agent.stop(), {});
    repository.write({ [path]: JSON.stringify({ ...settings, disableAllHooks: true }) });
    assert.match((await agent.stop()).reason, /settings\.local\.json:1: medium policy-changed/);
  });

  it("says what it could not review, and does not block", async () => {
    const notice = async (run) => {
      const { decision, systemMessage } = await run;
      assert.equal(decision, undefined);
      return systemMessage;
    };
    const repository = project();
    const agent = claudeSession(repository);
    assert.match(await notice(agent.stop()), /start was not recorded/);
    repository.write({ [CART]: "\0\0\0" });
    assert.match(await notice(agent.stop()), /could not review all.*cart\.test\.js/);
    assert.match(await notice(claudeSession({ root: temporaryFolder() }).stop()), /not in a git repository/);
    const garbled = premerge(repository.root, ["hook", "run", "claude"], {}, "{");
    assert.match(await notice(succeeds(garbled).then(JSON.parse)), /no JSON event/);
    assert.equal((await premerge(repository.root, ["hook", "run", "clause"])).code, 1);
  });

  it("answers VS Code in its form", async () => {
    const repository = project();
    const send = async (event) => {
      const json = JSON.stringify({ timestamp: "2026-02-09T10:30:00.000Z", ...event });
      return JSON.parse(await succeeds(premerge(repository.root, ["hook", "run", "vscode"], {}, json)));
    };
    await send({ hookEventName: "SessionStart", sessionId: "one", cwd: repository.root, source: "new" });
    repository.write(skipped("cart"));
    const { hookSpecificOutput } = await send({ hook_event_name: "Stop", session_id: "one", stop_hook_active: false });
    assert.deepEqual([hookSpecificOutput.hookEventName, hookSpecificOutput.decision], ["Stop", "block"]);
    assert.deepEqual(blamed(hookSpecificOutput), [CART]);
  });

  it("answers Cursor in its form, for each root, and leaves an aborted turn alone", async () => {
    const [first, second] = [project(), project()];
    const send = async (event) => {
      const common = { conversation_id: "one", cursor_version: "3.7.21", workspace_roots: [first.root, second.root] };
      const json = `\ufeff${JSON.stringify({ ...common, ...event })}\r\n`;
      return JSON.parse(await succeeds(premerge(temporaryFolder(), ["hook", "run", "cursor"], {}, json)));
    };
    assert.deepEqual(await send({ hook_event_name: "beforeSubmitPrompt", prompt: "Go" }), { continue: true });
    second.write(skipped("tax"));
    assert.deepEqual(await send({ hook_event_name: "stop", status: "aborted", loop_count: 0 }), {});
    const answer = await send({ hook_event_name: "stop", status: "completed", loop_count: 0 });
    assert.deepEqual(Object.keys(answer), ["followup_message"]);
    assert.deepEqual(blamed({ reason: answer.followup_message }), [TAX]);
  });
});
