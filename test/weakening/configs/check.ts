import assert from "node:assert/strict";
import { createGrammars } from "../../../src/syntax/parser";
import { compareConfigs } from "../../../src/weakening/configs/compare";
import { report } from "../../../src/weakening/report";
import { RepositoryFiles } from "../../../src/weakening/repository";
import { changeOf, GRAMMAR_DIRECTORY } from "../../support/change";

const grammars = createGrammars(GRAMMAR_DIRECTORY);

export async function compare(before, after, options?) {
  const change = changeOf(before, after, options);
  const { verdicts, unread, compared } = await compareConfigs(change, new RepositoryFiles(change), grammars);
  return { ...report(verdicts, change.files), unread, compared };
}

/** One side of files whose edits are marked as «before|after», or as «before¦after» where the text has a bar. */
export function sideOf(files, side) {
  const pick = (edit) => edit.split(edit.includes("¦") ? "¦" : "|")[side === "before" ? 0 : 1];
  const texts = Object.entries(files).map(([path, text]) => [
    path,
    text.replace(/«([^»]*)»/g, (_, edit) => pick(edit)),
  ]);
  return Object.fromEntries(texts.filter(([, text]) => text !== ""));
}

export const compareMarked = (files, options?) => compare(sideOf(files, "before"), sideOf(files, "after"), options);

function offsetOf(text, line, column) {
  return text.split("\n", line - 1).reduce((offset, each) => offset + each.length + 1, column - 1);
}

function textIn(text, { line, column, endLine, endColumn }) {
  return text.slice(offsetOf(text, line, column), offsetOf(text, endLine, endColumn));
}

export function applyEdits(text, edits) {
  return edits.toReversed().reduce((result, { range, text: replacement }) => {
    const [start, end] = [offsetOf(text, range.line, range.column), offsetOf(text, range.endLine, range.endColumn)];
    return result.slice(0, start) + replacement + result.slice(end);
  }, text);
}

/**
 * Each case is [title, marked files, marked text]. It must give exactly one finding, whose range holds the marked
 * text (on the base side, for a removal), and whose restore edits make it go away.
 */
export function flags(rule, cases, priority = "high") {
  for (const [title, files, marked] of cases) {
    it(`flags ${title}`, async () => {
      const [before, after] = [sideOf(files, "before"), sideOf(files, "after")];
      const { findings, unread } = await compare(before, after);
      assert.deepEqual(unread, []);
      assert.deepEqual(
        findings.map((each) => [each.rule, each.priority]),
        [[rule, priority]],
        findings.map(({ message }) => message).join("\n"),
      );
      const [finding] = findings;
      const { base, path } = finding;
      assert.equal(finding.removal ? textIn(before[base.path], base) : textIn(after[path], finding), marked);
      if (before[path] === undefined || finding.fileDeleted) return;
      const restored = await compare(before, { ...after, [path]: applyEdits(after[path], finding.restore) });
      assert.deepEqual([restored.findings, restored.unread], [[], []]);
    });
  }
}

/** Each case is [title, marked files]. */
export function accepts(cases) {
  for (const [title, files] of cases) {
    it(`accepts ${title}`, async () => {
      const { findings, unread, compared } = await compareMarked(files);
      assert.deepEqual([findings, unread], [[], []], findings.map(({ message }) => message).join("\n"));
      assert.ok(compared > 0);
    });
  }
}

/** Each case is [title, marked files, the file of the edit]. Nothing in it may be weakened, nor may it be clear. */
export function doubts(rule, cases) {
  for (const [title, files, path = WORKFLOW] of cases) {
    it(`doubts ${title}`, async () => {
      const { findings, unread } = await compareMarked(files);
      const shown = findings.map(({ message }) => message).join("\n");
      assert.deepEqual([unread, findings.filter(({ unconfirmed }) => !unconfirmed)], [[], []], shown);
      assert.ok(
        findings.some((each) => each.rule === rule && each.path === path),
        shown || "It is clear.",
      );
    });
  }
}

export const scripts = (entries) => ({ "package.json": JSON.stringify({ scripts: entries }, null, 2) });

export const WORKFLOW = ".github/workflows/ci.yml";
export const workflow = (jobs, on = "[push, pull_request]") => ({ [WORKFLOW]: `on: ${on}\njobs:\n${jobs}\n` });
export const job = (name, steps, keys = "") =>
  `  ${name}:\n${keys}    steps:\n      - uses: actions/checkout@v4\n${steps}`;
export const step = (command) => `      - run: ${command}\n`;
export const running = (command) => workflow(job("test", step(command)));

export const pom = (artifact, configuration, properties = "") => ({
  "pom.xml": `<?xml version="1.0"?>
<project>
  <properties>${properties}</properties>
  <build><plugins><plugin>
    <artifactId>${artifact}</artifactId>
    <configuration>
      ${configuration}
    </configuration>
  </plugin></plugins></build>
</project>
`,
});
