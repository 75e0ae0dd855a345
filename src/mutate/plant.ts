import { devNull } from "node:os";
import { join, posix } from "node:path";
import { quoteArgument } from "../process/quote";
import { packageOf } from "../project/graph";
import { languageOf } from "../prove/detect";
import { folderOf } from "../prove/tree";
import type { Workshop } from "../prove/workshop";
import type { Worktree } from "../prove/worktree";
import type { FileStates } from "../store/folders";
import { BLAMED, GO_SWITCH_FILE, goSwitch, orphansImport, switchedGo } from "./go-switches";
import type { Site } from "./model";
import { type SwitchFiles, switchedJavaScript, switchedPython } from "./switches";

/** The text of each file that holds a site. */
export type Texts = ReadonlyMap<string, string>;

export const switchFilesOf = ({ temporary }: Workshop): SwitchFiles => ({
  active: join(temporary, "active"),
  reached: join(temporary, "reached"),
});

/** The files to lay over a scratch tree so that each site's bug can be switched on. */
export function plantedFiles(workshop: Workshop, texts: Texts, sites: readonly Site[]): FileStates {
  const switches = switchFilesOf(workshop);
  const mostId = sites.reduce((most, { id }) => Math.max(most, id), 0);
  const files = new Map<string, string>();
  for (const [path, text] of texts) {
    const own = sites.filter((site) => site.path === path);
    if (own.length === 0) continue;
    if (languageOf(path) === "go") {
      files.set(path, switchedGo(path, text, own));
      files.set(folderOf(path) + GO_SWITCH_FILE, goSwitch(text, mostId, switches));
    } else if (languageOf(path) === "python") files.set(path, switchedPython(text, own));
    else files.set(path, switchedJavaScript(path, text, own, switches));
  }
  const modeOf = (text: string) => (text.startsWith("#!") ? 0o755 : undefined);
  return new Map([...files].map(([path, text]) => [path, { bytes: Buffer.from(text), mode: modeOf(text) }]));
}

/** The sites whose bugs do not compile. Only Go can refuse one: the other languages' operators keep to valid code. */
export async function invalidSites(worktree: Worktree, texts: Texts, sites: readonly Site[]): Promise<Set<Site>> {
  const inGo = sites.filter(({ path }) => languageOf(path) === "go");
  const invalid = new Set(inGo.filter((site) => orphansImport(texts.get(site.path) ?? "", site)));
  for (const folder of new Set(inGo.map(({ path }) => folderOf(path)))) {
    const module = packageOf(worktree.tree, folder, "go")?.folder ?? "";
    const target = quoteArgument(`./${posix.relative(`/${module}`, `/${folder}`)}`);
    // The compiler stops after a phase that finds errors.
    for (let known = -1; known < invalid.size;) {
      known = invalid.size;
      const left = inGo.filter((site) => !invalid.has(site));
      const { tail } = await worktree.withFiles(plantedFiles(worktree.workshop, texts, left), () =>
        worktree.shell(`go build -gcflags=-e -o ${quoteArgument(devNull)} ${target}`, module),
      );
      const blamed = new Set([...tail.matchAll(BLAMED)].map(([, id]) => Number(id)));
      for (const site of left) if (blamed.has(site.id)) invalid.add(site);
    }
  }
  return invalid;
}
