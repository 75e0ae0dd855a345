import { gapIn, textOf } from "../change/model";
import { isCode } from "../change/path-patterns";
import type { Version } from "../prove/detect";
import type { ProofGap } from "../prove/model";
import type { Tree } from "../prove/tree";
import type { Analysis } from "../review/analysis";
import type { ParserLoader } from "../syntax/parser";
import { dialectOf } from "./dialects";
import { type EditedFile, editedFiles } from "./losses";
import type { Site } from "./model";
import type { Texts } from "./plant";
import { RelatedTests } from "./related";
import { changedLines, sitesIn } from "./sites";

export interface MutationPlan {
  /** In the changed lines. */
  sites: Site[];
  /** The test files that could reach each changed file, the likeliest first. */
  tests: ReadonlyMap<string, Version[]>;
  /** By changed file: a test that could reach it and has no runner. */
  unrunnable: ReadonlyMap<string, ProofGap>;
  edited: (EditedFile & { sites: Site[] })[];
  texts: Texts;
  gaps: ProofGap[];
}

export async function planMutation(analysis: Analysis, head: Tree, grammars: ParserLoader): Promise<MutationPlan> {
  const { files, incomplete } = analysis.change;
  const gaps: ProofGap[] = incomplete === undefined ? [] : [{ reason: incomplete }];
  const texts = new Map<string, string>();
  const known = new Map<string, Site>();
  const find = async (path: string, text: string, lines?: ReadonlySet<number>) => {
    texts.set(path, text);
    return (await sitesIn(grammars, path, text, lines))?.map((found) => {
      const key = JSON.stringify([path, found.edit, found.code]);
      const site = known.get(key) ?? { ...found, id: known.size + 1 };
      known.set(key, site);
      return site;
    });
  };

  const sites: Site[] = [];
  for (const file of files.filter((it) => it.class === "source" && dialectOf(it.path))) {
    const { path } = file;
    const [text, unread] = [textOf(file.after), gapIn(file)];
    if (unread) gaps.push(unread);
    if (unread || text === undefined) continue;
    const found = await find(path, text, changedLines(textOf(file.before) ?? "", text));
    if (found) sites.push(...found);
    else gaps.push({ path, reason: "It does not parse, so no bug was planted in it." });
  }

  const foreign = files.find(
    (it) => it.class === "source" && it.addedLines > 0 && isCode(it.path) && !/\.(?:[cm]?[jt]sx?|py|go)$/.test(it.path),
  );
  if (foreign && sites.length === 0) {
    gaps.push({ path: foreign.path, reason: "Bugs are planted only in JavaScript, TypeScript, Python and Go." });
  }

  const related = await RelatedTests.read(head, analysis);
  const [tests, unrunnable] = [new Map<string, Version[]>(), new Map<string, ProofGap>()];
  for (const path of new Set(sites.map((site) => site.path))) {
    const found = await related.of(path);
    tests.set(path, found.tests);
    const reason = "No runner is known for it. Name one under prove.tests.";
    if (found.unrunnable !== undefined) unrunnable.set(path, { path: found.unrunnable, reason });
  }

  const edited = [];
  for (const file of await editedFiles(analysis, head, related)) {
    const reachable: Site[] = [];
    for (const [path, text] of await head.read(file.sources)) reachable.push(...((await find(path, text)) ?? []));
    if (reachable.length > 0) edited.push({ ...file, sites: reachable });
  }
  return { sites, tests, unrunnable, edited, texts, gaps };
}
