import * as vscode from "vscode";
import type { WorkspaceRepository } from "./workspace-repository";

/** Collects the paths that the user saves, deletes or renames, which no command may then claim as its own work. */
export function noteSaves(repository: WorkspaceRepository): { paths: ReadonlySet<string>; dispose(): unknown } {
  const paths = new Set<string>();
  const remember = ({ uri }: { uri: vscode.Uri }) => {
    const path = repository.pathOf(uri);
    if (path !== undefined) paths.add(path);
  };
  // The "will" events come before the file is on disk, and so before a status can see it.
  const listeners = vscode.Disposable.from(
    vscode.workspace.onWillSaveTextDocument(({ document }) => remember(document)),
    vscode.workspace.onDidSaveTextDocument(remember),
    vscode.workspace.onWillSaveNotebookDocument(({ notebook }) => remember(notebook)),
    vscode.workspace.onWillDeleteFiles(({ files }) => files.forEach((uri) => remember({ uri }))),
    vscode.workspace.onWillRenameFiles(({ files }) => files.forEach(({ oldUri }) => remember({ uri: oldUri }))),
  );
  return Object.assign(listeners, { paths });
}
