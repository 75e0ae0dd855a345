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

  const folders = [shop, linked, trunk, shallow].map(({ root }) => root);
  return { folders, trust: true, settings: { "files.autoSave": "off" } };
}
