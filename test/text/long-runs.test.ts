import assert from "node:assert/strict";
import { filesNamedIn, touchingFiles } from "../../src/compare/likeness";
import { supersessionIn } from "../../src/compare/supersession";
import { commentsOf } from "../../src/github/discussion";
import { readAuthored } from "../../src/handoff/authored";
import { holdsTag } from "../../src/handoff/markers";
import { quoteArgument } from "../../src/process/quote";
import { invocationFor } from "../../src/prove/detect";
import { excerptOf } from "../../src/prove/output";
import { javaScriptFailure } from "../../src/prove/runners/failure";
import { RUNNERS } from "../../src/prove/runners/read";
import { acceptanceCriteria } from "../../src/text/acceptance";

const run = (text) => text.repeat(Math.ceil(2_000_000 / text.length));
const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));
const FILE = { relative: "./a.test.js", absolute: "/a.test.js", text: "" };

// Each of these would take many minutes if its time grew with the square of its length.
describe("other people's text with a very long run", () => {
  it("is read as a comment", () => {
    const body = `Posted by Premerge${run(" ")}\nNot so.`;
    assert.equal(commentsOf([{ id: "1", body, createdAt: "", author: null }], [], "maintainer").length, 1);
  });

  it("is read as an issue", () => {
    assert.deepEqual(acceptanceCriteria(`Done when\n- One\n${run("<!--")}`), ["One"]);
    assert.equal(holdsTag(run("[-]("), { id: "#1" }, "key"), false);
  });

  it("is read as a description", () => {
    assert.deepEqual(supersessionIn(`${run("supersedes ")}#3${run(" ")}`).supersedes, [3]);
  });

  it("is searched for the files of many pull requests", () => {
    const names = filesNamedIn({ title: "", body: times(100_000, (index) => `a/${index}.js`).join(" ") });
    const pulls = times(200, (number) => ({ number, paths: times(100, (index) => `b/${number}/${index}.js`) }));
    assert.equal(touchingFiles([...pulls, { number: 999, paths: ["src/a/7.js"] }], names).length, 1);
  });

  it("is read as a draft", () => {
    assert.throws(() => readAuthored(run("<!--")), /comment open/);
    assert.throws(() => readAuthored(`${run("`")}a\``), /missing or empty/);
  });

  it("is read as a test script", () => {
    const packages = [{ ecosystem: "node", folder: "", manifest: { scripts: { test: `${run("node ")} jest` } } }];
    assert.equal(invocationFor("a.test.js", "", { paths: new Set(), packages }, {}).runner, "jest");
  });

  it("is read as a test's output", () => {
    assert.equal(javaScriptFailure(`Error\n${run(" at :0:0\r")}`, FILE).kind, "error");
    assert.equal(excerptOf(`a${run("\n")}b`), "a\n\nb");
    assert.throws(() => RUNNERS.mocha.read({ printed: run('{\n  "stats": \n') }, FILE), SyntaxError);
  });

  it("is read as Go's report of many subtests", () => {
    const events = [...times(100_000, (index) => ({ Action: "pass", Test: `TestA/${index}` })), { Action: "pass" }];
    const printed = events.map((event) => JSON.stringify(event)).join("\n");
    assert.equal(RUNNERS.go.read({ printed }, { ...FILE, text: "func TestA(" }).tests.length, 100_000);
  });

  it("is quoted for cmd.exe", () => {
    assert.equal(quoteArgument(`${run("\\")}a`, "win32").length, 2_000_003);
  });
});
