import { COMPARE } from "../../test/support/github/compare";
import { ISSUE_TRACKING } from "../../test/support/github/issue-tracking";
import { StandInGitHub } from "../../test/support/github/server";
import { TestRepository } from "../../test/support/repository";
import { openPullRequests } from "./pull-requests";

// No real host has this ending. It is how the view knows to say that this is a demo.
const HOST = "github.demo.invalid";

/** Puts the demo repository on a stand-in GitHub, as its `origin`. Run the editor with the stand-in's `env`. */
export async function hostDemo(root) {
  const github = await StandInGitHub.start(COMPARE, ISSUE_TRACKING);
  github.host = HOST;
  const local = new TestRepository(root);
  const repository = github.addRepository("demo/split-bill");
  repository.attach(local);
  local.git("push", "--quiet", "--no-verify", "--set-upstream", "origin", "main", "fix/thousands-separators");
  local.git("remote", "set-head", "origin", "main");
  repository.sync();

  const { endSome } = openPullRequests(repository);
  // Only a pull request that the view has seen open can become "recently closed".
  let listings = 0;
  github.beforeRequest = ({ operation }) => {
    if (["List", "Pulses"].includes(operation) && ++listings === 2) endSome();
  };
  return github;
}
