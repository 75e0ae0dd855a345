/** Moves the focus among the cells of a table, whose element ids are given row by row. */
export function moveFocus(event: KeyboardEvent, ids: readonly string[], columns: number): void {
  const at = ids.indexOf((event.target as HTMLElement).id);
  const rowStart = at - (at % columns);
  const rowEnd = rowStart + columns - 1;
  const targets: Record<string, number | undefined> = {
    ArrowLeft: Math.max(rowStart, at - 1),
    ArrowRight: Math.min(rowEnd, at + 1),
    ArrowUp: at - columns,
    ArrowDown: at + columns,
    Home: event.ctrlKey ? 0 : rowStart,
    End: event.ctrlKey ? ids.length - 1 : rowEnd,
  };
  const target = targets[event.key];
  if (at === -1 || target === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const cell = document.getElementById(ids[target] ?? "");
  cell?.focus({ preventScroll: true });
  cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
