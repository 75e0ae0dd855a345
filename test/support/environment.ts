import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./temporary";

/** Keeps the developer's git settings and credentials out of the tests, and the tests off the network. */
export function isolateEnvironment() {
  for (const name of Object.keys(process.env)) {
    if (/^(GIT_|GH_|GITHUB_|LINEAR_|(HTTPS|NO)_PROXY$)/i.test(name)) delete process.env[name];
  }
  const home = temporaryFolder();
  writeFileSync(
    join(home, "gitconfig"),
    "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
  );
  Object.assign(process.env, {
    GIT_CONFIG_GLOBAL: join(home, "gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ALLOW_PROTOCOL: "file",
    GH_CONFIG_DIR: home,
    PREMERGE_SCRATCH_DIR: join(home, "scratch"),
    PREMERGE_GITHUB_API_URL: "http://127.0.0.1:1",
    PREMERGE_LINEAR_API_URL: "http://127.0.0.1:1",
  });
}
