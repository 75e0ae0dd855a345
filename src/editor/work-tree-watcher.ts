import * as vscode from "vscode";
import type { WorkspaceRepository } from "./workspace-repository";

const PAUSE_MS = 1000;

/**
 * The git extension reads a repository only while the window has the focus. An agent in a terminal beside the editor
 * works while it has not, so this asks for a reading whenever a file, HEAD or a ref changes then.
 */
export function followWhileUnfocused(repository: WorkspaceRepository): vscode.Disposable {
  const watchers: vscode.Disposable[] = [];
  let timer: NodeJS.Timeout | undefined;
  let reading = Promise.resolve();
  let stopped = false;
  const read = async () => {
    timer = undefined;
    if (!stopped) await repository.source.status().catch(() => undefined);
  };
  const noticed = () => {
    if (!vscode.window.state.focused) timer ??= setTimeout(() => void (reading = reading.then(read)), PAUSE_MS);
  };
  const watch = (folder: vscode.Uri, pattern: string, ignored: RegExp) => {
    if (stopped) return;
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, pattern));
    const onEvent = ({ path }: vscode.Uri) => ignored.test(path.slice(folder.path.length)) || noticed();
    watchers.push(watcher, watcher.onDidCreate(onEvent), watcher.onDidChange(onEvent), watcher.onDidDelete(onEvent));
  };
  const start = async () => {
    const [{ git, commonDirectory }, { gitDirectoryOf }] = await Promise.all([
      repository.open(),
      import("../git/status"),
    ]);
    watch(repository.root, "**", /\/\.git(\/|$)/);
    // A linked worktree keeps both of these outside its own folder.
    watch(vscode.Uri.file(await gitDirectoryOf(git)), "{HEAD,index}", /\.lock$/);
    watch(vscode.Uri.joinPath(vscode.Uri.file(commonDirectory), "refs"), "**", /\.lock$|^\/premerge/);
  };
  // The review reports a repository that cannot be opened.
  start().catch(() => undefined);
  return vscode.Disposable.from(
    // A change from just before the focus left would otherwise wait for its return.
    vscode.window.onDidChangeWindowState(noticed),
    new vscode.Disposable(() => {
      stopped = true;
      clearTimeout(timer);
      for (const watcher of watchers) watcher.dispose();
    }),
  );
}
