import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { RecordStore } from "../../src/store/records";
import { temporaryFolder } from "../support/temporary";

const FORMAT = { version: 1, parse: (data) => ({ note: data.note.toString() }) };

describe("the record store", () => {
  let store, reports;
  beforeEach(() => {
    reports = [];
    store = new RecordStore(temporaryFolder(), (message) => reports.push(message));
  });

  it("keeps a key of any text inside its folder", async () => {
    const key = ["..", "../a/b", "c:*?"];
    await store.write(key, FORMAT, { note: "kept" });
    assert.deepEqual(await store.read(key, FORMAT), { note: "kept" });
    assert.equal(relative(store.directory, store.pathOf(key)).split(/[/\\]/).includes(".."), false);
    assert.equal(await store.read(["other"], FORMAT), undefined);
  });

  it("leaves one whole record after writes at the same time", async () => {
    const notes = Array.from({ length: 20 }, (_, n) => String(n).repeat(50_000));
    await Promise.all(notes.map((note) => store.write(["a"], FORMAT, { note })));
    assert.ok(notes.includes((await store.read(["a"], FORMAT)).note));
    assert.deepEqual(readdirSync(store.directory), ["a.json"]);
  });

  for (const content of ['{"note": ', "null", "{}", '{"version": 2, "note": "newer"}']) {
    it(`sets aside and reports ${content}`, async () => {
      writeFileSync(store.pathOf(["a"]), content);
      assert.equal(await store.read(["a"], FORMAT), undefined);
      const [aside] = readdirSync(store.directory);
      assert.equal(readFileSync(join(store.directory, aside), "utf8"), content);
      assert.ok(aside !== "a.json" && reports[0].includes(aside));
    });
  }
});
