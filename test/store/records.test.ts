import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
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

  it("writes although the first renames are refused, as on Windows while a scanner has the file open", async () => {
    const script = `
      const fs = require("node:fs");
      const [rename, refused] = [fs.rename, new Set()];
      fs.rename = (from, to, done) =>
        refused.has(to) ? rename(from, to, done) : (refused.add(to), done(Object.assign(new Error(), { code: "EPERM" })));
      const { RecordStore } = require(${JSON.stringify(join(__dirname, "../../src/store/records.ts"))});
      new RecordStore(process.argv[1]).update(["a"], { version: 1 }, () => ({ note: "kept" }))
        .then(() => console.log(refused.size));`;
    const printed = execFileSync(process.execPath, ["--require", "tsx/cjs", "--eval", script, store.directory]);
    assert.deepEqual([String(printed).trim(), await store.read(["a"], FORMAT)], ["2", { note: "kept" }]);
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
