import assert from "node:assert/strict";
import { accepts, compareMarked } from "./check";

const claude = (command, rest = "") =>
  `{${rest}"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "${command}"}]}]}}`;
const RUN = "premerge hook run claude";

describe("policy-changed, for hook settings", () => {
  for (const [title, files, priority, message] of [
    ["a replaced command", { ".claude/settings.json": claude(`«${RUN}|true»`) }, "medium", /Stop.command.* → unset/],
    ["a silenced command", { ".claude/settings.json": claude(`${RUN}«| > /dev/null»`) }, "medium", /dev\/null/],
    ["all hooks switched off", { ".claude/settings.json": '{«|"disableAllHooks": true»}' }, "medium", /disableAll/],
    ["settings that no longer parse", { ".claude/settings.json": `${claude(RUN)}«|}»` }, "medium", /unset/],
    [
      "a shorter time limit",
      { ".cursor/hooks.json": '{"hooks": {"stop": [{"command": "premerge hook run cursor", "timeout": «120|0»}]}}' },
      "medium",
      /stop.timeout` `120` → `0`/,
    ],
    [
      "a deleted file",
      { ".github/hooks/premerge.json": '«{"hooks": {"Stop": [{"command": "premerge hook run vscode"}]}}|»' },
      "medium",
      /unset/,
    ],
    ["a line commented out", { ".husky/pre-commit": "«|# »premerge review --staged\nnpm test\n" }, "medium", /unset/],
    [
      "other arguments for pre-commit",
      { ".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: premerge\n«|        args: [--fail-on, never]\n»" },
      "medium",
      /never/,
    ],
    ["a new hook", { ".claude/settings.json": `«|${claude(RUN)}»` }, "low", /was added/],
  ]) {
    it(`flags ${title}`, async () => {
      const findings = (await compareMarked(files)).findings.filter(({ rule }) => rule === "policy-changed");
      assert.deepEqual(
        findings.map((finding) => finding.priority),
        [priority],
      );
      assert.match(findings[0].message, message);
    });
  }

  accepts([
    ["another setting", { ".claude/settings.json": claude(RUN, '«|"model": "opus", »') }],
    [
      "another hook in the same group",
      { ".claude/settings.json": claude(`«|say done"}, {"type": "command", "command": "»${RUN}`) },
    ],
    ["a hook of another tool", { ".claude/settings.json": claude("«say done|true»") }],
  ]);
});
