import { ABSENT, contentForMode, contentFromBytes, ReadingBudget, unread } from "../change/content";
import { LIMITS } from "../change/limits";
import type { Commit, Content, FileVersions } from "../change/model";
import { contextPaths, policyPaths } from "../change/related-paths";
import { type OpenSnapshot, UnchangedFiles } from "../change/unchanged";
import { versionsOf } from "../change/versions";
import { decodeText, normalizeText } from "../text/decode";
import type { PullRequestFacts } from "./pull-request";
import { readFacts } from "./pull-request-stages";
import type { GitHubReader } from "./reader";
import { type FileAt, listTree, readTreeFiles, type TreeFile } from "./tree-files";

interface ListedFile {
  filename: string;
  previous_filename?: string;
  status: string;
}

interface Comparison {
  merge_base_commit: { sha: string };
  total_commits: number;
  commits: { sha: string; commit: { message: string } }[];
  files?: ListedFile[];
}

const MOST_COMPARED_FILES = 300;
const MOST_LISTED_FILES = 3000;
const COMMITS_A_PAGE = 100;

/** The snapshot that git would give, read through the API. Patches are not used: GitHub leaves many out. */
export async function readApiSnapshot(reader: GitHubReader, pull: PullRequestFacts): Promise<OpenSnapshot> {
  const comparison = await compare(reader, pull);
  const [base, head] = [comparison.merge_base_commit.sha, pull.headSha];
  const { listed, incomplete } = await listFiles(reader, pull, comparison.files ?? []);
  const changes = listed.map(({ filename: path, previous_filename: previous, status }) => {
    const oldPath = status === "renamed" ? previous : undefined;
    const before = ["added", "copied"].includes(status) ? undefined : { commit: base, path: oldPath ?? path };
    return { path, oldPath, before, after: status === "removed" ? undefined : { commit: head, path } };
  });
  const paths = changes.flatMap(({ path, oldPath }) => (oldPath === undefined ? [path] : [path, oldPath]));
  const policy = placesAt(pull.baseSha, policyPaths(paths));
  const context = placesAt(head, contextPaths(paths));
  const sides = changes.flatMap(({ before, after }) => [before, after]).filter((side) => side !== undefined);
  const found = await readTreeFiles(reader, [...policy, ...context, ...sides]);

  const budget = new ReadingBudget();
  const contentAt = (place?: FileAt) => (place ? contentOf(place.path, found.get(place), budget) : ABSENT);
  const files: FileVersions[] = [];
  for (const { path, oldPath, before, after } of changes) {
    files.push(versionsOf(path, await contentAt(before), await contentAt(after), oldPath));
  }
  return {
    base,
    head,
    files,
    incomplete: incomplete ?? budget.exhausted,
    uncommitted: [],
    commits: comparison.commits.map(({ sha, commit }) => toCommit(sha, commit.message)),
    commitCount: comparison.total_commits,
    policy: await textsOf(policy, found),
    context: await textsOf(context, found),
    unchanged: new UnchangedFiles({
      list: () => listTree(reader, base),
      read: (wanted) => readApiFilesAt(reader, base, wanted),
    }),
  };
}

/** The text, by path, of those paths that are files at a commit. */
export async function readApiFilesAt(reader: GitHubReader, commit: string, paths: readonly string[]) {
  const places = placesAt(commit, paths);
  return textsOf(places, await readTreeFiles(reader, places));
}

async function compare(reader: GitHubReader, { baseSha, headSha }: PullRequestFacts): Promise<Comparison> {
  const read = (page: number) =>
    reader.get<Comparison>("/repos/{owner}/{repo}/compare/{range}", {
      range: `${baseSha}...${headSha}`,
      per_page: COMMITS_A_PAGE,
      page,
    });
  const comparison = await read(1);
  const pages = Math.ceil(Math.min(comparison.total_commits, LIMITS.commits) / COMMITS_A_PAGE);
  for (let page = 2; page <= pages; page++) comparison.commits.push(...(await read(page)).commits);
  return comparison;
}

async function listFiles(reader: GitHubReader, pull: PullRequestFacts, compared: ListedFile[]) {
  if (compared.length < MOST_COMPARED_FILES) return { listed: compared };
  // This list is longer, but is of whatever the head is now.
  const listed = await reader.list<ListedFile>("/repos/{owner}/{repo}/pulls/{number}/files", { number: pull.number });
  if ((await readFacts(reader, pull.number)).headSha !== pull.headSha) {
    return { listed: compared, incomplete: "The pull request was pushed to while its files were being listed." };
  }
  const cut = listed.length >= MOST_LISTED_FILES && listed.length !== pull.changedFiles;
  const incomplete = `GitHub lists only ${listed.length} of ${pull.changedFiles} changed files; a clone can read all.`;
  return { listed, incomplete: cut ? incomplete : undefined };
}

async function contentOf(path: string, file: TreeFile | undefined, budget: ReadingBudget): Promise<Content> {
  const special = file && contentForMode(file.mode);
  if (special) return special;
  if (!file?.blob) return unread("was not sent by GitHub");
  return budget.refuse(path, file.blob.size) ?? contentFromBytes(path, await file.blob.bytes());
}

function placesAt(commit: string, paths: readonly string[]): FileAt[] {
  return paths.map((path) => ({ commit, path }));
}

async function textsOf(places: readonly FileAt[], found: ReadonlyMap<FileAt, TreeFile>): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const place of places) {
    const bytes = await found.get(place)?.blob?.bytes();
    if (bytes) texts.set(place.path, decodeText(bytes) ?? bytes.toString());
  }
  return texts;
}

/** Like git, takes the whole first paragraph for the subject. */
function toCommit(sha: string, message: string): Commit {
  const [subject = "", ...body] = normalizeText(message).trim().split("\n\n");
  return { sha, subject: subject.replaceAll("\n", " "), body: body.join("\n\n").trim() };
}
