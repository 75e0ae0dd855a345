import picomatch from "picomatch";
import type { Parse } from "../../../syntax/parser";
import { groupBy } from "../../collections";
import { folderOf } from "../place";
import type { Word } from "../settings/arguments";
import { type Call, callsOf, FILES_OF_RUNNER } from "./calls";
import { type Job, PLAIN_SHELL, type Run, type Step } from "./model";
import { BUILDS, guess, HARMLESS, nameOfProgram, roleOf } from "./names";
import { isIdleChecker, limitsInFlags, limitsOfMake, recognize } from "./programs";
import { isForReleases } from "./runs";
import { type Command, commandsOf, within } from "./shell";
import { taskIn } from "./tasks";
import { scopesIn, takesIn } from "./workspaces";
import { isKnown, textsOf, unwrap, type Unwrapped } from "./wrappers";

/** Where a command stands, and what the commands that led to it pass down. */
type Context = Pick<Run, "job" | "folder" | "limits" | "trail" | "scopes" | "handed"> & { step: Step };

const MOST_DEPTH = 12;
const MOST_COMMANDS = 2000;
const MEASURING_WRAPPER = /^(?:nyc|c8|coverage|istanbul)(?= |$)/;

/** Scripts that people and unseen CI run by convention. Any other counts only through what calls it. */
const ENTRY_SCRIPT =
  /^(?:tests?|ci|check|validate|verify|default|testenv|lint|type-?check|coverage|test[:_-](?:ci|all|unit|integration|e2e|cov(?:erage)?))$|(?:^|\/)(?:run[-_]?)?(?:tests?|ci)(?:\.sh)?$/;
/** Scripts that come and go freely, but whose edits count. */
export const LESSER_SCRIPT =
  /^(?:unit(?:[:_-]?tests?)?|cov|cover|check[:_-]coverage|coverage[:_-](?:check|ci)|test[:_-](?:node|browser|server|client|js|types))$/;

const commandCache = new WeakMap<Step, Command[]>();

/** Follows the jobs of one side of a change down to the programs that they run. */
export class Expander {
  readonly runs: Run[];
  /** The paths of the files that may define what the commands call. */
  readonly named = new Set<string>();
  private readonly scripts: ReadonlyMap<string, Job[]>;
  private readonly seen = new Set<string>();
  private budget = 0;

  constructor(
    readonly jobs: readonly Job[],
    private readonly bash: Parse,
  ) {
    const keyOf = ({ runner, name, place }: Job) => `${runner} ${runner === "sh" ? name : folderOf(place.source.path)}`;
    this.scripts = groupBy(jobs, keyOf);
    const isEntry = ({ runner, name }: Job) => runner === "ci" || ENTRY_SCRIPT.test(name) || LESSER_SCRIPT.test(name);
    this.runs = jobs.filter(isEntry).flatMap((job) => this.job(job));
  }

  /** A command of which no name tells anything is a chore only in a job that checks nothing. */
  private job(job: Job): Run[] {
    this.budget = MOST_COMMANDS;
    const runs = job.steps.flatMap((step) => {
      const context = { job, step, folder: step.folder, limits: [], trail: [], handed: [], scopes: [] };
      const found = this.step(job, context, []);
      return found.length > 0 ? found : this.titled(context);
    });
    const checks = roleOf(job.name) ?? runs.find(({ nature, purposes }) => purposes[0] && nature !== "incidental");
    return runs.map((run) => {
      const isAside = isForReleases(run) || (!checks && run.isChore === undefined && !run.tool.startsWith("uses "));
      return isAside && run.purposes.length === 0 && run.nature !== "incidental" ? { ...run, isChore: true } : run;
    });
  }

  /** Commands that are no checks alone, such as `find` and `exit 1`, can make up one. */
  private titled({ step, ...context }: Context): Run[] {
    const { job } = context;
    const handed = this.commandsOf(step).filter(({ text }) => !text.startsWith("echo "));
    const canFail =
      /\bexit [1-9]|^\s*(?:test|\[\[?) /m.test(step.script) || handed.some(({ text }) => !HARMLESS.test(text));
    if (job.runner !== "ci" || !canFail || !roleOf(step.title ?? "")) return [];
    const trail = [{ job, step, text: step.title ?? "", place: step.place, isOnlyCommand: true }];
    return [
      { ...context, trail, handed, limits: step.limits, tool: "a step", purposes: [], nature: "titled", arguments: [] },
    ];
  }

  private commandsOf(step: Step): Command[] {
    const commands = commandCache.get(step) ?? commandsOf(step, this.bash);
    commandCache.set(step, commands);
    return commands;
  }

  /** Whether a job of this name, in this file, was seen to hold a command. */
  holds(path: string, jobName: string, command: string): boolean {
    return this.seen.has(`${path}\0${jobName}\0${command}`);
  }

  private step(owner: Job, context: Context, passed: Word[]): Run[] {
    const { step } = context;
    const commands = this.commandsOf(step);
    const isOnlyCommand = commands.filter(({ text }) => !HARMLESS.test(text)).length <= 1;
    return commands.flatMap(({ words, text, place, folder, limits }, index) => {
      this.seen.add(`${owner.place.source.path}\0${owner.name}\0${text}`);
      const isScript = owner.runner === "sh";
      const given = isScript
        ? words.flatMap((word) => (/^\$\{?[@*]\}?$/.test(word.text) ? passed : word))
        : [...words, ...(index === commands.length - 1 ? passed : [])];
      return this.command(given, {
        ...context,
        folder: isScript ? within(context.folder, folder) : folder,
        limits: [...context.limits, ...step.limits, ...limits],
        trail: [...context.trail, { job: owner, step, text, place, isOnlyCommand }],
      });
    });
  }

  private command(words: Word[], context: Context): Run[] {
    const texts = textsOf(words);
    const [program] = texts;
    if (program === undefined || --this.budget < 0 || context.trail.length > MOST_DEPTH) return [];
    const script = this.scriptAt(words, context);
    if (script) return script;
    const known = recognize(texts);
    if (known) {
      const { tool, purposes, length } = known;
      const given = words.slice(length);
      const isAskedToCheck = purposes[0] === "types" && guess("", context.trail).purposes[0] === "types";
      const limits = [...context.limits, ...limitsInFlags(given)];
      return [
        { ...context, limits, tool, purposes, nature: isAskedToCheck ? "known" : known.nature, arguments: given },
      ];
    }
    const task = taskIn(texts, words);
    const isTask = task && (this.defines(task, context) || task.name.includes(":"));
    if (isTask) return this.call(task, context);
    const unwrapped = program === "node" && texts[1] === "--run" ? undefined : unwrap(words);
    if (unwrapped) return this.wrapped(unwrapped, context);
    const calls = callsOf(program, words.slice(1));
    if (calls) {
      // The words after a recipe of just are its arguments, unless they are recipes too.
      const isCalled = (call: Call, index: number) => program !== "just" || index === 0 || this.defines(call, context);
      const scopes = [...context.scopes, ...scopesIn(program, words)];
      const handed = [...context.handed, ...words.filter(({ text }) => program === "make" && /^\w+=/.test(text))];
      const limits = [...context.limits, ...(program === "make" ? limitsOfMake(words) : [])];
      return calls.filter(isCalled).flatMap((call) => this.call(call, { ...context, scopes, handed, limits }));
    }
    const isBuild = BUILDS.test(texts.join(" "));
    if (!isBuild && (HARMLESS.test(words.map(({ text }) => text).join(" ")) || isIdleChecker(texts))) return [];
    const { tool, name } = nameOfProgram(texts);
    return [unread(context, tool, name, words.slice(tool.split(" ").length), isBuild)];
  }

  /** Follows a shell script or a local action, if the command names one that was read. */
  private scriptAt(words: Word[], context: Context): Run[] | undefined {
    const [program, ...given] = words;
    if (program?.text === "uses") {
      const folder = /^\.\/(.*)/.exec(given[0]?.text ?? "")?.[1]?.replace(/\/$/, "");
      if (folder === undefined) return undefined;
      for (const name of ["action.yml", "action.yaml"]) this.named.add(within(folder, name));
      const [action] = this.scripts.get(`action ${folder}`) ?? [];
      return action && this.follow(action, { ...context, handed: [...context.handed, ...given.slice(1)] }, []);
    }
    if (!program || !/\/|\.(?:ba)?sh$/.test(program.text)) return undefined;
    // A variable before a path most often holds the root, or the folder of the script that calls.
    const path = program.text.replace(/^\$(?:\(.*\)|\{.*\}|\w+)\//, "");
    const here = folderOf(context.step.place.source.path);
    const paths = (path === program.text ? [context.folder] : ["", here]).map((folder) => within(folder, path));
    for (const each of paths) this.named.add(each);
    const [script] = paths.flatMap((each) => this.scripts.get(`sh ${each}`) ?? []);
    const handed = /\$\{?[1-9]|getopts/.test(script?.place.source.text ?? "") ? given : [];
    return script && this.follow(script, { ...context, handed: [...context.handed, ...handed] }, given);
  }

  /** The jobs of a runner in a folder. Make also has those of the files that it includes. */
  private definedFor({ runner }: Call, folder: string): Job[] {
    for (const name of FILES_OF_RUNNER[runner]) this.named.add(within(folder, name));
    const own = this.scripts.get(`${runner} ${folder}`) ?? [];
    const texts = new Set(runner === "make" ? own.map(({ place }) => place.source.text) : []);
    const included = [...[...texts].join("\n").matchAll(/^-?include +([\w./-]+)/gm)].map(([, path = ""]) =>
      within(folder, path),
    );
    for (const path of included) this.named.add(path);
    return [...new Set([...own, ...this.jobs.filter(({ place }) => included.includes(place.source.path))])];
  }

  private defines(call: Call, { folder }: Context): boolean {
    return this.definedFor(call, folder).some(({ name }) => name === call.name);
  }

  private wrapped({ wrapper, own, command }: Unwrapped, context: Context): Run[] {
    const [first] = command;
    const isQuoted =
      first?.text.includes(" ") && !/^(?:python|node|ruby|php)/.test(wrapper) && !first.text.startsWith("$");
    if (wrapper === "concurrently" || isQuoted)
      return [...own, ...command].flatMap((word) => this.inline(word, context));
    const link = context.trail.at(-1);
    const retried = /retry(?:-cli)?$/.test(wrapper) &&
      link && { effect: "retried" as const, reason: wrapper, place: link.place };
    const runs = this.command(command, { ...context, limits: [...context.limits, ...(retried ? [retried] : [])] });
    const tool = MEASURING_WRAPPER.exec(wrapper)?.[0];
    return tool ? [...runs, { ...context, tool, purposes: ["coverage"], nature: "known", arguments: own }] : runs;
  }

  /** A command that is given to another as one word. */
  private inline({ text, place }: Word, context: Context): Run[] {
    if (text.startsWith("-")) return [];
    const script = text.replace(/^(?:npm|yarn|pnpm):/, "npm run ");
    const step = { script, place, folder: context.folder, shell: PLAIN_SHELL, limits: [] };
    return this.step(context.trail.at(-1)?.job ?? context.job, { ...context, step }, []);
  }

  private call(call: Call, outer: Context): Run[] {
    const { runner, name } = call;
    const context = { ...outer, folder: within(outer.folder, call.folder) };
    const follow = (job: Job) => this.follow(job, context, runner !== "npm" || job.name === name ? call.arguments : []);
    const defined = this.definedFor(call, context.folder);
    const jobs = [...resolve(call, defined), ...pickedByMatrix(call, defined, context.job)];
    if (jobs.length > 0) return jobs.flatMap(follow);
    // Yarn and pnpm run installed programs by name too.
    const words = [{ text: name, place: outer.trail.at(-1)?.place ?? outer.step.place }, ...call.arguments];
    if (runner === "npm" && isKnown(words)) return this.command(words, context);
    // Package scripts are all in one file, whereas other runners include files and have built-in targets.
    if (/^(?:install|clean)$/.test(name) || (runner === "npm" && defined.length > 0 && !name.includes("$"))) return [];

    const runsTests = runner === "rake" ? name === "" : /^[tn]ox$/.test(runner) && /^(?:$|py|\$)/.test(name);
    const tool = `${runner} ${name}`.trim();
    // Of a call across packages, those that were read are followed, and the call stands for the others.
    const isAcross = runner === "npm" && (context.folder.endsWith("*") || context.scopes.length > 0);
    const packages = this.jobs.filter(
      (job) => isAcross && job.runner === runner && job.name === name && takesIn(context.scopes, job),
    );
    return [
      unread(context, tool, runsTests ? "test" : name, call.arguments, BUILDS.test(tool)),
      ...packages.flatMap((job) => this.follow(job, { ...context, scopes: [] }, call.arguments)),
    ];
  }

  private follow(job: Job, context: Context, passed: Word[]): Run[] {
    if (context.trail.some((link) => link.job === job)) return [];
    return job.steps.flatMap((step, index) =>
      this.step(job, { ...context, step }, index === job.steps.length - 1 ? passed : []),
    );
  }
}

function unread(context: Context, tool: string, name: string, given: Word[], isBuild: boolean): Run {
  if (isBuild) return { ...context, tool, purposes: [], nature: "incidental", arguments: given };
  return { ...context, tool, ...guess(name, context.trail), nature: "unread", arguments: given };
}

function resolve({ runner, name }: Call, defined: Job[]): Job[] {
  const named = (...names: string[]) => names.flatMap((each) => defined.filter((job) => job.name === each));
  const asPath = (script: string) => script.replaceAll(":", "/");
  if (/^[^*]*\*\*?[^*]*$/.test(name)) return defined.filter((job) => picomatch.isMatch(asPath(job.name), asPath(name)));
  const exact = named(name || "default");
  if (runner === "npm") return exact.length > 0 ? named(`pre${name}`, name, `post${name}`) : [];
  if (exact.length > 0) return exact;
  if (runner === "tox") return name.includes("$") ? defined : named("testenv");
  if (runner === "nox") return name === "" || name.includes("$") ? defined : named(name.replace(/[-(].*/, ""));
  return name === "" ? defined.slice(0, 1) : [];
}

/** The environments beyond tox's own list that a job's matrix names in `TOXENV`. */
function pickedByMatrix({ runner, name }: Call, defined: Job[], { variants }: Job): Job[] {
  if (runner !== "tox" || name !== "") return [];
  const picked = variants.flatMap((variant) => /TOXENV(?:=|: )["']?([\w.,-]+)/i.exec(variant)?.[1]?.split(",") ?? []);
  const listed = defined.find((job) => job.name === "default")?.steps.map(({ script }) => script) ?? [];
  return defined.filter((job) => picked.includes(job.name) && !listed.includes(`tox -e ${job.name}`));
}
