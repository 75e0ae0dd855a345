import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { temporaryFolder } from "./temporary";

/** A real git repository in a temporary folder. Files are given as `{ path: content }`; null deletes one. */
export class TestRepository {
  constructor(readonly root: string) {}

  static empty() {
    const repository = new TestRepository(temporaryFolder());
    repository.git("init", "--quiet", "--initial-branch=main");
    return repository;
  }

  /** `main` holds `base`, and the checked-out branch `feature` commits `change` on top of it. */
  static withBranch(base, change = {}, message = "Change things") {
    const repository = TestRepository.empty();
    repository.commit(base, "Start");
    repository.git("checkout", "--quiet", "-b", "feature");
    repository.commit(change, message);
    return repository;
  }

  git(...args) {
    return execFileSync("git", args, { cwd: this.root, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 }).trim();
  }

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      const target = join(this.root, path);
      mkdirSync(dirname(target), { recursive: true });
      if (content === null) rmSync(target, { recursive: true });
      else writeFileSync(target, content);
    }
  }

  read(path) {
    return readFileSync(join(this.root, path), "utf8");
  }

  /** Returns the new commit's SHA. */
  commit(files = {}, message = "Change things") {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  clone(...options) {
    const copy = new TestRepository(temporaryFolder());
    copy.git("clone", "--quiet", ...options, `file://${this.root}`, ".");
    return copy;
  }
}
