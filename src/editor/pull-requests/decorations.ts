import * as vscode from "vscode";
import type { Entry } from "../../triage/entries";

const SCHEME = "premerge-pull-request";
const COLORS: Partial<Record<string, string>> = { high: "list.errorForeground", medium: "list.warningForeground" };

/** A row takes its colour from a decoration. This carries all that one depends on, so none has to be updated. */
export function decorationUri({ mark }: Entry): vscode.Uri | undefined {
  return mark && mark.tone in COLORS ? vscode.Uri.from({ scheme: SCHEME, path: `/${mark.tone}` }) : undefined;
}

export function provideDecorations(): vscode.Disposable {
  return vscode.window.registerFileDecorationProvider({
    provideFileDecoration({ scheme, path }) {
      const color = scheme === SCHEME && COLORS[path.slice(1)];
      return color ? new vscode.FileDecoration(undefined, undefined, new vscode.ThemeColor(color)) : undefined;
    },
  });
}
