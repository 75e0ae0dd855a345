import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { saveDecision } from "../../src/review/decision";
import { DraftStore } from "../../src/store/drafts";
import { withLock } from "../../src/store/lock";
import { RecordStore } from "../../src/store/records";
import { ViewerRecords } from "../../src/triage/viewer-records";
import { branchWith, run, useTrackers } from "../handoff/support";
import { temporaryFolder } from "../support/temporary";

const REPOSITORY = { host: "github.com", owner: "acme", name: "shop" };
const times = (amount, act) => Array.from({ length: amount }, (_, index) => act(index));

describe("two writers at once", () => {
  const start = useTrackers();
  let folder;
  const window = () => new RecordStore(folder, assert.fail);
  beforeEach(() => (folder = temporaryFolder()));

  it("never both hold a lock, even one that a dead process left", async () => {
    const path = join(folder, "a.lock");
    mkdirSync(path);
    writeFileSync(join(path, `${spawnSync(process.execPath, ["--version"]).pid}-dead`), "");
    let holders = 0;
    const hold = async () => {
      assert.equal(++holders, 1);
      await sleep(2);
      holders--;
    };
    await Promise.all(times(20, () => withLock({ path, busy: "Busy.", patienceMs: 50_000 }, hold)));
    assert.deepEqual(readdirSync(folder), []);
  });

  it("keep every decision", async () => {
    const decide = (note) => saveDecision(window(), REPOSITORY, 1, { choice: "ready", note, head: "a", attention: [] });
    await Promise.all(times(8, String).map(decide));
    const file = readdirSync(folder, { recursive: true }).find((name) => name.endsWith("1.json"));
    const { decisions } = JSON.parse(readFileSync(join(folder, file), "utf8"));
    assert.deepEqual(decisions.map(({ note }) => note).sort(), times(8, String));
  });

  it("never move a cursor back", async () => {
    const comments = times(2, (index) => ({
      id: `c${index}`,
      at: `2030-01-0${index + 1}T00:00:00Z`,
      author: "reviewer",
    }));
    const pull = { number: 1, createdAt: "2029-01-01T00:00:00Z", comments };
    const older = { ...pull, comments: comments.slice(0, 1) };
    const [one, other, later] = times(3, () => new ViewerRecords(REPOSITORY, window()));
    await one.markRead([{ pull, unread: [] }]);
    await other.pin([older]);
    await other.markRead([{ pull: older, unread: [] }]);
    await later.load([pull]);
    assert.equal(later.cursorOf(pull).last_seen_comment_at, comments[1].at);
  });

  it("keep an edited draft, and leave a new one that matches its record", async () => {
    const owner = { workTree: folder, branch: "feature" };
    const drafts = new DraftStore(window());
    await drafts.start({ ...owner, generated: "first" });
    writeFileSync(drafts.pathOf(owner), "my words");
    const kept = await Promise.all(times(6, (n) => new DraftStore(window()).start({ ...owner, generated: `${n}` })));
    assert.deepEqual(
      kept.filter(Boolean).map((path) => readFileSync(path, "utf8")),
      ["my words"],
    );
    assert.equal(await drafts.isEdited(owner), false);
    assert.equal(readdirSync(dirname(drafts.pathOf(owner))).length, 3);
  });

  it("keep the records of two long branch names apart", async () => {
    const format = { version: 1, parse: ({ name }) => ({ name }) };
    const names = times(2, (index) => `${"é".repeat(120)}${index}`);
    await Promise.all(names.map((name) => window().write(["runs", name], format, { name })));
    for (const name of names) assert.deepEqual(await window().read(["runs", name], format), { name });
  });

  it("post one handoff comment", async () => {
    const repository = branchWith();
    const { server, openIssue } = await start("github-issue", repository);
    const { item, options } = openIssue();
    let second;
    server.beforeRequest = async ({ isWrite }) => {
      if (!isWrite) return;
      server.beforeRequest = () => undefined;
      second = await run(repository, options);
    };
    const first = await run(repository, options);
    assert.deepEqual([first.outcome, second.reason?.code, item.comments.length], ["handed-off", "busy", 1]);
    assert.equal((await run(repository, options)).outcome, "already-handed-off");
  });
});
