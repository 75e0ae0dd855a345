import * as vscode from "vscode";

/** A tree item that carries its children. A function defers building them until the row is expanded. */
export interface Row extends Partial<vscode.TreeItem> {
  children?: Row[] | (() => vscode.ProviderResult<Row[]>);
  /** Tells a command in the row's menu which repository to act on. */
  rootUri?: vscode.Uri;
}

/** A tree view that is drawn anew from plain rows. Give rows an `id` to keep them expanded across redraws. */
export class RowTree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  readonly view: vscode.TreeView<Row>;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  constructor(
    id: string,
    private readonly roots: () => Row[],
    options: Omit<vscode.TreeViewOptions<Row>, "treeDataProvider"> = {},
  ) {
    this.view = vscode.window.createTreeView(id, { ...options, treeDataProvider: this });
  }

  redraw(): void {
    this.changed.fire();
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const hasChildren = typeof row.children === "function" || Boolean(row.children?.length);
    const { None, Collapsed } = vscode.TreeItemCollapsibleState;
    const collapsibleState = hasChildren ? (row.collapsibleState ?? Collapsed) : None;
    return Object.assign(new vscode.TreeItem(""), row, { collapsibleState });
  }

  getChildren(row?: Row): vscode.ProviderResult<Row[]> {
    if (!row) return this.roots();
    return typeof row.children === "function" ? row.children() : row.children;
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}

export function icon(name: string, color?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, color === undefined ? undefined : new vscode.ThemeColor(color));
}
