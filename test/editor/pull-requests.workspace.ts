import type { Workspace } from "../../scripts/editor/harness";
import { TestRepository } from "../support/repository";
import { temporaryFolder } from "../support/temporary";

/** The suite starts the stand-in and adds the remotes itself, so that it can see the view before there are any. */
export default function prepare(): Workspace {
  const [shop, other] = [0, 1].map(() => TestRepository.withBranch({ "README.md": "Shop\n" }));
  const worktree = temporaryFolder();
  shop.git("worktree", "add", "--quiet", "-b", "linked", worktree);
  return { folders: [shop.root, worktree, other.root] };
}
