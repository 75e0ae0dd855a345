import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { PremergeError } from "../errors";
import { setExcluded } from "../git/exclude";
import { gitFailure } from "../git/git";
import { type Repository, requireWorkTree } from "../git/repository";
import { isTracked } from "../git/untracked-file";
import { quoteArgument } from "../process/quote";
import { editUserFile } from "../store/user-files";
import { withAgentHooks, withoutAgentHooks } from "./agent-settings";
import { AGENTS, HOOK_TARGETS, type HookTarget } from "./agents";
import { LAUNCHER_KEY, withGitHook, withoutGitHook } from "./git-hook";

export interface HookRequest {
  target: HookTarget;
  /** The team's settings, which are committed and start `premerge` from `PATH`. */
  shared: boolean;
}

export interface HookOutcome {
  file: string;
  changed: boolean;
  summary: string;
}

const NO_SUCH_KEY = 5;

interface Location {
  file: string;
  /** Its path in the work tree, if it is there. */
  path?: string;
}

/** `launcher` is the program and arguments that start the command line on this machine. */
export async function installHook(
  repository: Repository,
  request: HookRequest,
  launcher: readonly string[],
): Promise<HookOutcome> {
  const { target, shared } = request;
  const { file, path } = await locate(repository, request);
  const command = shared ? "premerge" : commandLine(launcher, target);
  const edit = (text: string) =>
    target === "git" ? withGitHook(text, file, shared) : withAgentHooks(text, file, target, command);
  const changed = await editUserFile(file, edit, { executable: target === "git" });
  if (target === "git" && !shared) await configure(repository, LAUNCHER_KEY, command);
  const tracked = path !== undefined && (await isTracked(repository.git, path));
  if (path !== undefined && (changed || shared)) await setExcluded(repository, path, !shared && !tracked);
  const summary = [
    `Premerge's ${HOOK_TARGETS[target]} hook is ${changed ? "now" : "already"} in ${path ?? file}.`,
    shared && "Commit that file. Each member of the team needs the premerge command on their PATH.",
    !shared && tracked && "Git tracks that file, so it shows the edit.",
    !shared && target === "cursor" && "It applies to all your projects.",
  ];
  return { file, changed, summary: summary.filter(Boolean).join(" ") };
}

export async function uninstallHook(repository: Repository, request: HookRequest): Promise<HookOutcome> {
  const { target, shared } = request;
  const { file, path } = await locate(repository, request);
  const isPersonalGit = target === "git" && !shared;
  // Other clones may use the same line in a hooks folder outside this one. Without the key it does nothing here.
  const keepsLine = isPersonalGit && path === undefined && !pathWithin(repository.commonDirectory, file);
  const left = { text: "" };
  const edit = (text: string) =>
    (left.text = target === "git" ? withoutGitHook(text, shared) : withoutAgentHooks(text, file, target));
  const edited = !keepsLine && (await editUserFile(file, edit));
  const changed = (isPersonalGit && (await configure(repository, "--unset", LAUNCHER_KEY))) || edited;
  if (path !== undefined && left.text === "") await setExcluded(repository, path, false);
  const hook = `${shared ? "shared" : "personal"} ${HOOK_TARGETS[target]} hook`;
  const summary = changed ? `Premerge's ${hook} is removed.` : `Premerge has no ${hook} in ${path ?? file}.`;
  return { file, changed, summary };
}

async function locate(repository: Repository, { target, shared }: HookRequest): Promise<Location> {
  const root = requireWorkTree(repository);
  if (target !== "git") {
    const path = AGENTS[target][shared ? "shared" : "personal"];
    return path.startsWith("~/") ? { file: join(homedir(), path.slice(2)) } : { file: join(root, path), path };
  }
  const folder = (await repository.git.text(["rev-parse", "--git-path", "hooks"])).trim();
  // Husky writes its `_` folder anew at each install, and runs the scripts beside it.
  const file = resolve(root, folder.replace(/(?<=\.husky)\/_\/?$/, ""), "pre-commit");
  const path = pathWithin(repository.commonDirectory, file) ? undefined : pathWithin(root, file);
  if (shared && path === undefined) {
    const remedy = "Point core.hooksPath at a folder of the repository, or use the pre-commit framework.";
    throw new PremergeError("bad-argument", `Git's hooks are in ${folder}, which cannot be committed.`, remedy);
  }
  return { file, path };
}

function pathWithin(folder: string, file: string): string | undefined {
  const path = relative(folder, file);
  return path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.replaceAll(sep, "/");
}

/** Single quotes and forward slashes suit `sh`, Git's bash and PowerShell alike. */
function commandLine(launcher: readonly string[], target: HookTarget): string {
  const words = launcher.map((word) => quoteArgument(word.replaceAll(sep, "/"), "linux"));
  const needsCall = process.platform === "win32" && target !== "git" && AGENTS[target].powerShell;
  return [...(needsCall ? ["&"] : []), ...words].join(" ");
}

/** False if there was no such key to unset. */
async function configure({ git }: Repository, ...args: string[]): Promise<boolean> {
  const command = ["config", "--local", ...args];
  const result = await git.run(command, { allowConfig: [LAUNCHER_KEY] });
  if (result.exitCode !== 0 && result.exitCode !== NO_SUCH_KEY) throw gitFailure(command, result);
  return result.exitCode === 0;
}
