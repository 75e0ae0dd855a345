import * as vscode from "vscode";
import type { Entry } from "../../triage/entries";

const SCHEME = "premerge-pull-request";

// A badge at the row's end stays in view however long the title is. It holds at most two characters.
const MARKS: Partial<Record<string, { badge: string; color?: string }>> = {
  high: { badge: "‼", color: "list.errorForeground" },
  medium: { badge: "!", color: "list.warningForeground" },
  inconclusive: { badge: "?" },
};
const RIVALS = "⇄";

/** Carries all that a row's decoration depends on, so a decoration never has to be updated. */
export function decorationUri({ mark, rivals }: Entry): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCHEME,
    path: `/${mark?.tone ?? "unchecked"}`,
    query: rivals.length ? "rivals" : "",
  });
}

export function provideDecorations(): vscode.Disposable {
  return vscode.window.registerFileDecorationProvider({
    provideFileDecoration({ scheme, path, query }) {
      const mark = MARKS[path.slice(1)];
      const badge = (query ? RIVALS : "") + (mark?.badge ?? "");
      if (scheme !== SCHEME || badge === "") return undefined;
      return new vscode.FileDecoration(badge, undefined, mark?.color ? new vscode.ThemeColor(mark.color) : undefined);
    },
  });
}
