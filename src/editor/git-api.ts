import type { Event, Uri } from "vscode";

// The part of the built-in `vscode.git` extension's API that Premerge uses.

export interface GitExtension {
  readonly enabled: boolean;
  readonly onDidChangeEnablement: Event<boolean>;
  getAPI(version: 1): GitApi;
}

export interface GitApi {
  readonly state: "uninitialized" | "initialized";
  readonly git: { readonly path: string; readonly env?: Readonly<Record<string, string>> };
  readonly repositories: GitRepository[];
  readonly onDidChangeState: Event<unknown>;
  readonly onDidOpenRepository: Event<GitRepository>;
  readonly onDidCloseRepository: Event<GitRepository>;
}

interface GitChange {
  readonly uri: Uri;
}

export interface GitRepository {
  readonly rootUri: Uri;
  readonly inputBox: { value: string };
  readonly state: {
    readonly HEAD: { readonly name?: string; readonly commit?: string } | undefined;
    readonly mergeChanges: GitChange[];
    readonly indexChanges: GitChange[];
    readonly workingTreeChanges: GitChange[];
    readonly untrackedChanges: GitChange[];
    readonly onDidChange: Event<void>;
  };
  /** Makes the git extension read the repository again. */
  status(): Promise<void>;
}
