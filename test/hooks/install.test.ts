import assert from "node:assert/strict";
import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CLI_PATH, premerge } from "../support/cli";
import { temporaryFolder } from "../support/temporary";
import { attempt, project, skipped, sound, succeeds } from "./support";

const LOCAL = ".claude/settings.local.json";
const hook = ({ root }, ...args) => premerge(root, ["hook", ...args], { HOME: home });
const commit = ({ root }, ...args) => attempt(root, "git", ["commit", "--message", "Go on", ...args]);
let home;

describe("premerge hook install", function () {
  this.timeout(60_000);
  beforeEach(() => (home = temporaryFolder()));

  for (const [agent, file, start, stop] of [
    ["claude", LOCAL, "UserPromptSubmit", "Stop"],
    ["vscode", ".github/hooks/premerge.local.json", "SessionStart", "Stop"],
    ["cursor", "~/.cursor/hooks.json", "beforeSubmitPrompt", "stop"],
  ]) {
    it(`gives ${agent} personal hooks that work, and takes them away`, async () => {
      const repository = project();
      const path = file.startsWith("~") ? join(home, file.slice(2)) : join(repository.root, file);
      const excluded = repository.read(".git/info/exclude");
      await succeeds(hook(repository, "install", agent));
      assert.equal(repository.git("status", "--porcelain"), "");
      const { hooks, version } = JSON.parse(readFileSync(path, "utf8"));
      assert.equal(version, agent === "cursor" ? 1 : undefined);
      const fire = (event) => {
        const { command } = agent === "claude" ? hooks[event][0].hooks[0] : hooks[event][0];
        const input = JSON.stringify({ hook_event_name: event, session_id: "one", cwd: repository.root });
        return attempt(home, "sh", ["-c", command], { input }).stdout;
      };
      fire(start);
      repository.write(skipped("cart"));
      assert.match(fire(stop), /test-skipped/);
      await succeeds(hook(repository, "uninstall", agent));
      assert.deepEqual([existsSync(path), repository.read(".git/info/exclude")], [false, excluded]);
    });
  }

  it("writes the team's settings with no path of this machine", async () => {
    const repository = project();
    for (const agent of ["claude", "vscode", "cursor"]) await succeeds(hook(repository, "install", agent, "--shared"));
    const files = repository.git("ls-files", "--others", "--exclude-standard").split("\n");
    assert.deepEqual(files, [".claude/settings.json", ".cursor/hooks.json", ".github/hooks/premerge.json"]);
    for (const file of files) assert.equal(repository.read(file).match(/"premerge hook run \w+"/g).length, 3);
  });

  it("keeps other settings and hooks as they were saved, and is safe to repeat", async () => {
    const repository = project();
    const theirs = { hooks: [{ type: "command", command: "say done" }] };
    const settings = { permissions: { allow: ["Read"] }, hooks: { Stop: [theirs] }, env: { NAME: "é" } };
    const saved = `\ufeff${JSON.stringify(settings, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
    repository.write({ "dotfiles.json": saved, ".claude/notes": "" });
    chmodSync(join(repository.root, "dotfiles.json"), 0o600);
    symlinkSync("../dotfiles.json", join(repository.root, LOCAL));
    await succeeds(hook(repository, "install", "claude"));
    const installed = repository.read(LOCAL);
    assert.doesNotMatch(installed, /[^\r]\n|\n /);
    const { hooks, ...rest } = JSON.parse(installed.slice(1));
    assert.deepEqual([hooks.Stop[0], hooks.Stop.length, rest.env], [theirs, 2, settings.env]);
    assert.match(await succeeds(hook(repository, "install", "claude")), /already/);
    assert.equal(repository.read(LOCAL), installed);
    await succeeds(hook(repository, "uninstall", "claude"));
    assert.equal(repository.read(LOCAL), saved);
    const path = join(repository.root, LOCAL);
    assert.deepEqual([lstatSync(path).isSymbolicLink(), statSync(path).mode & 0o777], [true, 0o600]);
  });

  it("refuses settings that do not parse, and leaves them alone", async () => {
    const repository = project();
    for (const [text, complaint] of [
      ['{\n"model": "opus",\n}', /line 3: it is not valid JSON/],
      ["[]", /the file must be an object/],
      ['{"hooks": {"Stop": {}}}', /hooks\.Stop must be an array/],
      ['{"hooks": {}, "hooks": {}}', /"hooks" stands twice/],
      [Buffer.from("\ufeff{}", "utf16le"), /not UTF-8/],
    ]) {
      repository.write({ [LOCAL]: text });
      const { code, stderr } = await hook(repository, "install", "claude");
      assert.deepEqual([code, readFileSync(join(repository.root, LOCAL))], [2, Buffer.from(text)]);
      assert.match(stderr, complaint);
    }
  });

  describe("git", () => {
    it("judges only the commit being made", async () => {
      const repository = project();
      repository.commit(skipped("cart"));
      await succeeds(hook(repository, "install", "git"));
      repository.write({ ...skipped("tax"), "notes.md": "Notes\n" });
      repository.git("add", "notes.md");
      assert.deepEqual([commit(repository).code, repository.git("show", "--name-only", "--format=")], [0, "notes.md"]);
      for (const how of ["--all", "test/tax.test.js"]) {
        const { code, output } = commit(repository, how);
        assert.equal(code, 1);
        assert.match(output, /^test\/tax\.test\.js:1: high test-skipped: [^\n]*\n$/);
      }
      repository.git("add", "--all");
      repository.write(sound("tax"));
      assert.equal(commit(repository).code, 1);
      await succeeds(hook(repository, "uninstall", "git"));
      assert.equal(existsSync(join(repository.root, ".git/hooks/pre-commit")), false);
      assert.equal(commit(repository).code, 0);
    });

    it("runs before a script in core.hooksPath, and does nothing in another clone", async () => {
      const script = "#!/usr/bin/env bash\nset -e\nexec echo theirs\n";
      const repository = project({ ".githooks/pre-commit": script });
      repository.git("config", "core.hooksPath", ".githooks");
      await succeeds(hook(repository, "install", "git"));
      await succeeds(hook(repository, "install", "git"));
      assert.equal(repository.read(".githooks/pre-commit").match(/review --staged/g).length, 1);
      assert.match(commit(repository, "--all").output, /theirs/);
      const clone = repository.clone("--config", "core.hooksPath=.githooks");
      for (const each of [repository, clone]) each.write(skipped("tax"));
      assert.deepEqual([commit(repository, "--all").code, commit(clone, "--all").code], [1, 0]);
      await succeeds(hook(repository, "uninstall", "git"));
      assert.equal(repository.read(".githooks/pre-commit"), script);
    });

    it("shares a hook only from a folder that can be committed", async () => {
      const repository = project();
      assert.match((await hook(repository, "install", "git", "--shared")).stderr, /cannot be committed/);
      repository.git("config", "core.hooksPath", ".githooks");
      await succeeds(hook(repository, "install", "git"));
      assert.equal(repository.git("status", "--porcelain"), "");
      await succeeds(hook(repository, "install", "git", "--shared"));
      assert.equal(repository.git("status", "--porcelain"), "?? .githooks/");
      repository.write(skipped("tax"));
      symlinkSync(CLI_PATH, join(home, "premerge"));
      const env = { ...process.env, PATH: home + delimiter + process.env.PATH };
      assert.match(attempt(repository.root, "git", ["commit", "-am", "Go on"], { env }).output, /test-skipped/);
    });

    it("leaves a hook in another language alone", async () => {
      const repository = project();
      repository.write({ ".git/hooks/pre-commit": "#!/usr/bin/env python3\nprint(1)\n" });
      const { code, stderr } = await hook(repository, "install", "git");
      assert.deepEqual([code, repository.read(".git/hooks/pre-commit")], [2, "#!/usr/bin/env python3\nprint(1)\n"]);
      assert.match(stderr, /not a shell script.*premerge review --staged/);
    });
  });
});
