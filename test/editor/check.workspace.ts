import { configOf, declaring, hostile } from "../check/support";
import { StandInGitHub } from "../support/github";

const FAILURE = "seq 1 80; echo '1 failing'; echo 'AssertionError: expected 12.5 to equal 12.49'; exit 1";

const CHECK = {
  workspaces: ["packages/*"],
  validations: [
    {
      name: "Format",
      match: "\\.ts$",
      run: "for f in {files}; do echo formatted > $f; done",
      autocommit: "{ticket} Format",
    },
    { name: "Types", run: "echo compiling; while [ -e .git/hold ]; do sleep 0.1; done", minutes: 2 },
    { name: "Unit tests", scope: "workspace", match: "^src/", run: `[ ! -e ../../.git/broken ] || { ${FAILURE}; }` },
    {
      name: "Migrations",
      match: "\\.sql$",
      run: declaring({ result: "NO COVERAGE", note: "No test loads this schema." }),
    },
    { name: "Browser tests", match: "\\.html$", run: "true", minutes: 25 },
  ],
  after: [{ match: "\\.sql$", hint: "Tell the on-call engineer about the migration." }],
};

export default async function () {
  const github = await StandInGitHub.start();
  const repository = github.addRepository("acme/shop", { ...configOf(CHECK), "README.md": "Shop\n" });
  const clone = hostile(repository.clone());
  clone.git("checkout", "--quiet", "-b", "SHOP-12-rounding");
  clone.commit({ "packages/api/src/total.ts": "unformatted\n", "schema.sql": "" }, "Round totals");
  clone.git("push", "--quiet", "origin", "HEAD");
  repository.openPullRequest({ title: "Round totals", branch: "SHOP-12-rounding", author: "maintainer" });
  return { folders: [clone.root], env: github.env, trust: true, dispose: () => github.stop() };
}
