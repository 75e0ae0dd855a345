import * as vscode from "vscode";
import type { Entry } from "../../triage/entries";
import { searchableText } from "./rows";

type Scope = "all" | "mine" | "review-requested";

const SCOPES: Record<Scope, string> = { all: "All", mine: "Mine", "review-requested": "Review requested" };
const SCOPE_KEY = "pullRequests.scope";

/** Which pull requests the view shows. The scope lasts across reloads; the text does not. */
export class Filter {
  private scope: Scope;
  private text = "";

  constructor(
    private readonly memory: vscode.Memento,
    private readonly onChange: () => void,
  ) {
    this.scope = memory.get<Scope>(SCOPE_KEY, "all");
  }

  /** Empty when everything is shown. */
  get summary(): string {
    return [this.scope !== "all" && SCOPES[this.scope], this.text && `“${this.text}”`].filter(Boolean).join(" ");
  }

  admits(entry: Entry): boolean {
    const { viewerDidAuthor, review } = entry.pull;
    if (!{ all: true, mine: viewerDidAuthor, "review-requested": review.viewerRequested }[this.scope]) return false;
    if (this.text === "") return true;
    const said = searchableText(entry).toLowerCase();
    return this.text
      .toLowerCase()
      .split(/\s+/)
      .every((word) => said.includes(word));
  }

  set(scope: Scope, text: string): void {
    [this.scope, this.text] = [scope, text.trim()];
    void this.memory.update(SCOPE_KEY, scope);
    this.onChange();
  }

  /** The view follows as the user types; Escape puts the filter back. */
  ask(): void {
    const before = [this.scope, this.text] as const;
    const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { scope: Scope }>();
    const scopes = Object.keys(SCOPES) as Scope[];
    picker.title = "Filter Pull Requests";
    picker.placeholder = "Type any words of a row or its group, then choose whose to show";
    picker.value = this.text;
    picker.items = scopes.map((scope) => ({ scope, label: SCOPES[scope], alwaysShow: true }));
    picker.activeItems = picker.items.filter(({ scope }) => scope === this.scope);
    let accepted = false;
    picker.onDidChangeValue((text) => this.set(this.scope, text));
    picker.onDidAccept(() => {
      accepted = true;
      this.set(picker.selectedItems[0]?.scope ?? this.scope, picker.value);
      picker.hide();
    });
    picker.onDidHide(() => {
      if (!accepted) this.set(...before);
      picker.dispose();
    });
    picker.show();
  }
}
