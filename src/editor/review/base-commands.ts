import * as vscode from "vscode";
import { shortSha } from "../../text/format";
import { withProgress } from "../commands";
import { quickPickText } from "../messages";
import type { WorkspaceRepository } from "../workspace-repository";

export async function chooseBase(repository: WorkspaceRepository): Promise<void> {
  const [{ git, shallow }, { readRefs }] = await Promise.all([repository.open(), import("../../git/refs")]);
  const { branches, current } = await readRefs(git);
  const chosen = repository.baseHints.chosen ?? branches.find(({ name }) => name === current)?.chosenBase;
  const mark = (name: string | undefined) => (name === chosen ? "current choice" : undefined);
  const automatic = {
    label: "$(wand) Automatic",
    description: mark(undefined),
    detail: "The pull request's base, the configured base, or the default branch",
    apply: () => repository.chooseBase(undefined),
  };
  const fetch = { label: "$(cloud-download) Fetch full history", apply: () => fetchHistory(repository) };
  const others = branches
    .filter(({ name }) => name !== current)
    .map(({ name, remote, sha }) => ({
      label: `$(${remote ? "cloud" : "git-branch"}) ${quickPickText(name)}`,
      description: mark(name) ?? shortSha(sha),
      apply: () => repository.chooseBase(name),
    }));
  const picked = await vscode.window.showQuickPick([automatic, ...(shallow ? [fetch] : []), ...others], {
    placeHolder: `Choose the branch that ${current ?? "HEAD"} merges into`,
  });
  await picked?.apply();
}

export async function fetchHistory(repository: WorkspaceRepository): Promise<void> {
  const { deepen } = await import("../../git/deepen");
  await withProgress("Fetching the full history", async (signal) => deepen(await repository.open(signal)));
  await repository.source.status();
}
