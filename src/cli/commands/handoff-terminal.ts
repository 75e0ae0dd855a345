import { spawnSync } from "node:child_process";
import { PremergeError } from "../../errors";
import type { Repository } from "../../git/repository";
import type { Person } from "../../handoff/model";
import { quoteArgument } from "../../process/quote";
import { DraftStore } from "../../store/drafts";
import { RecordStore, repositoryDataDirectory } from "../../store/records";
import { printProgress } from "../context";
import { ask, confirm } from "../prompt";

/** The person at the terminal, who completes a draft in the editor that git would open. */
export function personAtTerminal(repository: Repository, signal: AbortSignal): Person {
  const drafts = new DraftStore(new RecordStore(repositoryDataDirectory(repository), printProgress));
  return {
    ask: (question) => ask(question, signal),
    confirm({ title, details, byDefault }) {
      for (const line of details) printProgress(`  ${line}`);
      return confirm(title, byDefault, signal);
    },
    async edit(draft, branch) {
      const owner = { workTree: repository.git.directory, branch };
      const continues = (await drafts.isEdited(owner)) && (await confirm("Continue your earlier draft?", true, signal));
      const kept = continues ? undefined : await drafts.start({ ...owner, generated: `${draft}\n` });
      if (kept !== undefined) printProgress(`The earlier draft is kept in ${kept}`);
      printProgress(`The draft is kept in ${drafts.pathOf(owner)}`);
      await openInEditor(repository, drafts.pathOf(owner));
      return (await drafts.textOf(owner)) ?? "";
    },
  };
}

async function openInEditor({ git }: Repository, path: string): Promise<void> {
  const editor = await git.answer(["var", "GIT_EDITOR"]);
  // Its screen goes to stderr, since stdout may be piped to the clipboard.
  const result = editor && spawnSync(`${editor} ${quoteArgument(path)}`, { shell: true, stdio: [0, 2, 2] });
  if (result && result.status === 0) return;
  const remedy = `Set GIT_EDITOR, or complete ${path} and pass it as --body-file.`;
  throw new PremergeError("editor-failed", "The editor did not finish.", remedy);
}
