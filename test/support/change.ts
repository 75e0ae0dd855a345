import { resolve } from "node:path";
import { buildChange } from "../../src/change/build";

export const GRAMMAR_DIRECTORY = resolve(__dirname, "../../node_modules/@vscode/tree-sitter-wasm/wasm");

const contentOf = (side) =>
  side === undefined ? { kind: "absent" } : typeof side === "string" ? { kind: "text", text: side } : side;

/**
 * The change between two trees, each `{ path: text or Content }`. Files that are the same in both become context.
 * `renames` maps a new path to its old one; any other option overrides that field of the snapshot.
 */
export function changeOf(before, after, { renames = {}, config = {}, ...overrides } = {}) {
  const movedAway = new Set(Object.values(renames));
  const context = new Map();
  const files = Object.keys({ ...before, ...after }).flatMap((path) => {
    const oldPath = renames[path];
    const [old, current] = [before[oldPath ?? path], after[path]];
    if (movedAway.has(path)) return [];
    if (old === current && !oldPath) {
      context.set(path, current);
      return [];
    }
    const status = oldPath ? "renamed" : old === undefined ? "added" : current === undefined ? "deleted" : "modified";
    return [{ path, ...(oldPath && { oldPath }), status, before: contentOf(old), after: contentOf(current) }];
  });
  const snapshot = { base: "b".repeat(40), head: "a".repeat(40), commits: [], policy: new Map(), context, files };
  return buildChange({ ...snapshot, listing: Object.keys(before), ...overrides }, config);
}
