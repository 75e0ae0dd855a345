import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { DraftStore } from "../../src/store/drafts";
import { RecordStore } from "../../src/store/records";
import { premerge } from "../support/cli";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

const WINDOWS_1252 = Buffer.from("It\x92s done, for \x805", "latin1");

describe("a draft that is not UTF-8", () => {
  it("is refused by name as a body file", async () => {
    const repository = TestRepository.withBranch({}, { a: "1" });
    repository.write({ "draft.md": WINDOWS_1252 });
    const { code, stderr } = await premerge(repository.root, ["handoff", "--dry-run", "--body-file", "draft.md"]);
    assert.equal(code, 2);
    assert.match(stderr, /draft\.md is not UTF-8 text\. Save it as UTF-8/);
  });

  it("is refused in the store unless it is UTF-16, and is kept byte for byte beside a new one", async () => {
    const drafts = new DraftStore(new RecordStore(temporaryFolder(), assert.fail));
    const draft = { workTree: "/shop", branch: "fix", generated: "first" };
    await drafts.start(draft);
    writeFileSync(drafts.pathOf(draft), "\ufeffIt’s €5\r\n", "utf16le");
    assert.equal(await drafts.textOf(draft), "It’s €5\n");
    writeFileSync(drafts.pathOf(draft), WINDOWS_1252);
    await assert.rejects(drafts.textOf(draft), /fix\.handoff\.md is not UTF-8/);
    assert.deepEqual(readFileSync(await drafts.start(draft)), WINDOWS_1252);
  });
});
