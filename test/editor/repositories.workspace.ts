import { join } from "node:path";
import { TestRepository } from "../support/repository";
import { RUNNING_TEST, SKIPPED_TEST } from "../support/samples";
import { temporaryFolder } from "../support/temporary";

export default function prepare() {
  const parent = temporaryFolder();
  const named = (repository, name, ...options) => {
    repository.git("clone", "--quiet", ...options, `file://${repository.root}`, join(parent, name));
    return new TestRepository(join(parent, name));
  };
  const origin = TestRepository.withBranch({ "a.test.js": RUNNING_TEST }, { "a.test.js": SKIPPED_TEST });
  const shallow = named(origin, "shallow", "--depth=1");
  shallow.git("update-ref", "--no-deref", "-d", "refs/remotes/origin/HEAD");

  origin.git("checkout", "--quiet", "main");
  const shop = named(origin, "shop");
  shop.git("checkout", "--quiet", "feature");
  shop.git("worktree", "add", "--quiet", "-b", "$(zap)<b>x</b>", join(parent, "linked"), "main");
  const linked = new TestRepository(join(parent, "linked"));
  linked.commit({ "notes.md": "Notes\n" }, "<img src=x> [run](command:workbench.action.reloadWindow)");

  const trunk = named(origin, "trunk");
  trunk.git("checkout", "--quiet", "feature");
  trunk.git("remote", "remove", "origin");
  trunk.git("branch", "--move", "main", "develop");

  const broken = named(origin, "broken");
  broken.git("checkout", "--quiet", "feature");
  broken.git("remote", "remove", "origin");
  broken.git("checkout", "--quiet", "main");
  broken.commit({ ".premerge.yml": "review:\n  treshold: 3\n" });
  broken.git("checkout", "--quiet", "feature");
  broken.git("merge", "--quiet", "--no-edit", "main");

  const folders = [shop, linked, trunk, shallow, broken].map(({ root }) => root);
  return { folders, trust: true, settings: { "files.autoSave": "off" } };
}
