import { foldersAbove } from "../change/related-paths";
import { CHECKOUT } from "../config/check-rules";
import type { PathChanges } from "../git/changed-paths";
import { absentFrom } from "../store/work-tree-files";
import { listSome } from "../text/format";
import type { Row } from "./model";

/** The row that says that commands cannot see some changed files. In a clean tree, only a sparse checkout does that. */
export function checkoutRows(workTree: string, { changed, deletedFolders }: PathChanges): Row[] {
  const placeOf = (path: string) => foldersAbove(path).findLast((folder) => !deletedFolders.has(folder)) ?? "";
  const places = new Map(changed.map(({ path, deleted }) => [path, deleted ? placeOf(path) : path]));
  const absent = new Set(absentFrom(workTree, [...new Set(places.values())]));
  const unseen = [...places].flatMap(([path, place]) => (absent.has(place) ? path : []));
  if (unseen.length === 0) return [];
  const note = `The sparse checkout leaves out ${listSome(unseen)}. Widen it with git sparse-checkout add.`;
  return [{ name: CHECKOUT, validation: CHECKOUT, builtIn: true, result: "NOT VERIFIED", couldNotRun: true, note }];
}
