import { parseRepositoryName } from "../../../src/github/address";
import { connect } from "../../../src/github/connection";
import { GitHubReader } from "../../../src/github/reader";
import { StandInGitHub } from "./server";

export { FAULTS } from "./faults";
export { StandInGitHub };

/** Call in a `describe`: each test gets a fresh stand-in, as `github` on the returned object. */
export function useStandIn(...extensions) {
  const current = {};
  beforeEach(async () => {
    current.github = await StandInGitHub.start(...extensions);
  });
  afterEach(() => current.github.stop());
  return current;
}

export function connectionTo({ github, nameWithOwner }) {
  return connect(parseRepositoryName(nameWithOwner, github.host), github.settings);
}

export async function readerOf(repository) {
  return new GitHubReader(await connectionTo(repository));
}
