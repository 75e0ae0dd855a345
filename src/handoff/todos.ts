import type { Git } from "../git/git";
import { readFilesAt } from "../git/objects";
import type { ReviewReport } from "../review/report";

export interface Todo {
  path: string;
  line: number;
  text: string;
}

// Only at the start of a comment, so that a constant or a sentence about TODOs is not listed.
const TODO = /(?:(?:^|\s)(?:\/\/+|#+|\/\*+|--|<!--|;+)|^\s*\*)\s*((?:TODO|FIXME|XXX|HACK)\b.*)/;
const LONGEST_LINE = 1000;

/** The TODO comments that the branch adds. One that only moved is not new. */
export async function newTodos(git: Git, { files, base, head }: ReviewReport): Promise<Todo[]> {
  const written = files.filter(
    (file) => file.addedLines > 0 && file.class !== "lockfile" && file.class !== "generated",
  );
  const paths = written.map(({ path }) => path);
  const todos = todosIn(await readFilesAt(git, head, paths));
  if (todos.length === 0) return [];
  const formerPaths = files
    .filter((file) => file.status !== "added" && file.addedLines + file.removedLines > 0)
    .map(({ path, oldPath }) => oldPath ?? path);
  const known = new Map<string, number>();
  for (const { text } of todosIn(await readFilesAt(git, base, formerPaths)))
    known.set(text, (known.get(text) ?? 0) + 1);
  return todos.filter(({ text }) => {
    const left = known.get(text) ?? 0;
    known.set(text, left - 1);
    return left <= 0;
  });
}

function todosIn(files: ReadonlyMap<string, string>): Todo[] {
  return [...files].flatMap(([path, content]) =>
    content.split("\n").flatMap((line, index) => {
      const text = line.length > LONGEST_LINE ? undefined : TODO.exec(line)?.[1];
      return text === undefined ? [] : [{ path, line: index + 1, text: text.replace(/\*\/.*|-->.*/, "").trim() }];
    }),
  );
}
