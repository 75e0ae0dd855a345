import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../scripts/lib/paths";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

describe("npm start with a repository", () => {
  it("keeps what was stored in the served editor after it is stopped", async () => {
    const env = { ...process.env, PREMERGE_EDITOR: "code-server", XDG_DATA_HOME: temporaryFolder() };
    // Not through npm, which would rebuild dist under the other tests.
    const script = 'require("./scripts/commands/start.ts").default(process.argv.slice(1))';
    const args = ["--require", "tsx/cjs", "-e", script, TestRepository.withBranch({}).root];
    const start = spawn(process.execPath, args, { cwd: ROOT, env, stdio: ["ignore", "pipe", "inherit"] });
    const stopped = once(start, "exit");
    for await (const chunk of start.stdout.iterator({ destroyOnReturn: false })) {
      if (String(chunk).includes("Press Ctrl+C")) break;
    }
    const userData = join(env.XDG_DATA_HOME, "premerge-dev/code-server");
    const draft = join(userData, "User/globalStorage/premerge.premerge/draft.md");
    mkdirSync(dirname(draft), { recursive: true });
    writeFileSync(draft, "my words");
    start.kill("SIGINT");
    assert.deepEqual(await stopped, [130, null]);
    // The server wrote its configuration there, so this is the folder that it used.
    assert.match(readFileSync(join(userData, "config.yaml"), "utf8"), /bind-addr/);
    assert.equal(readFileSync(draft, "utf8"), "my words");
  }).timeout(600_000);
});
