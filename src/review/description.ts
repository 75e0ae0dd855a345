import type { Commit } from "../change/model";
import type { Metadata } from "../signals/model";

/** The description of a branch with no pull request: the given text, or else its commit messages. */
export function localMetadata(commits: readonly Commit[], name: string, branch?: string, body?: string): Metadata {
  const title = commits.length === 1 ? (commits[0]?.subject ?? name) : name;
  if (body !== undefined) return { source: "body-file", title, body, branch };
  const messages = commits.map((commit) => `${commit.subject}\n\n${commit.body}`.trim());
  return { source: "commits", title, body: messages.join("\n\n"), branch };
}
