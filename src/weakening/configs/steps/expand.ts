import picomatch from "picomatch";
import type { Parse } from "../../../syntax/parser";
import { addTo, groupBy } from "../../collections";
import { folderOf } from "../place";
import { type Word, wordsOf } from "../settings/arguments";
import { type Call, callsOf } from "./calls";
import { isHarmless, isHarmlessScript } from "./harmless";
import { type Job, type Link, PLAIN_SHELL, type Run, type Step } from "./model";
import { limitsInFlags, recognize } from "./programs";
import { type Command, commandsOf, within } from "./shell";
import { taskIn } from "./tasks";
import { checkNamed, type Guess, guessCall, guessProgram, tellsPurpose } from "./unread";
import { scopesIn } from "./workspaces";
import { isKnown, textsOf, unwrap, type Unwrapped } from "./wrappers";

/** Where a command stands, and what the commands that led to it pass down. */
type Context = Pick<Run, "job" | "folder" | "limits" | "trail" | "isAssumed" | "scopes"> & { step: Step };

const MOST_DEPTH = 12;
const MOST_COMMANDS = 2000;
const MEASURING_WRAPPER = /^(?:nyc|c8|coverage|istanbul)(?= |$)/;

const commandCache = new WeakMap<Step, Command[]>();

/** Follows the jobs of one side of a change down to the programs that they run. */
export class Expander {
  /** The commands met so far that are neither understood nor known to be harmless. */
  readonly unexplained: Run[] = [];
  private readonly trails = new Map<string, Link[][]>();
  private readonly scripts: ReadonlyMap<string, Job[]>;
  private readonly seen = new Set<string>();
  private budget = 0;

  constructor(
    jobs: readonly Job[],
    private readonly bash: Parse,
  ) {
    this.scripts = groupBy(
      jobs,
      ({ runner, place }) => `${runner} ${runner === "sh" ? "" : folderOf(place.source.path)}`,
    );
  }

  runsOf(job: Job): Run[] {
    this.budget = MOST_COMMANDS;
    return job.steps.flatMap((step) => this.step(job, { job, step, folder: step.folder, limits: [], trail: [] }, []));
  }

  /** Whether a job of this name, in this file, was seen to hold a command. */
  holds(path: string, jobName: string, command: string): boolean {
    return this.seen.has(`${path}\0${jobName}\0${command}`);
  }

  /** Whether a file's jobs were seen to reach a command, through the same calls or ones that asked for more. */
  reaches(path: string, trail: readonly Link[]): boolean {
    const isWithin = (other: Link[]) => trail.every((link, index) => hasWordsOf(other[index], link));
    return this.trails.get(keyOf(path, trail))?.some(isWithin) ?? false;
  }

  private step(owner: Job, context: Context, passed: Word[]): Run[] {
    const { step } = context;
    const commands = commandCache.get(step) ?? commandsOf(step, this.bash);
    commandCache.set(step, commands);
    return commands.flatMap(({ words, text, place, folder, limits }, index) => {
      this.seen.add(`${owner.place.source.path}\0${owner.name}\0${text}`);
      const trail = [...context.trail, { job: owner, step, text, place }];
      addTo(this.trails, keyOf(context.job.place.source.path, trail), trail);
      return this.command(index === commands.length - 1 ? [...words, ...passed] : words, {
        ...context,
        folder: owner.runner === "sh" ? within(context.folder, folder) : folder,
        limits: [...context.limits, ...step.limits, ...limits],
        trail,
      });
    });
  }

  private command(words: Word[], context: Context): Run[] {
    const texts = textsOf(words);
    const [program] = texts;
    if (program === undefined || --this.budget < 0 || context.trail.length > MOST_DEPTH) return [];
    const known = recognize(texts);
    if (known) {
      const given = [...words.slice(known.length), ...argumentsFromVariables(known.tool, context.step)];
      const isAskedToCheck = known.purposes[0] === "types" && checkNamed(context.step.title ?? "") === "types";
      const what = isAskedToCheck ? { ...known, nature: "known" as const } : known;
      return runsFor({ ...context, limits: [...context.limits, ...limitsInFlags(given)] }, what, given);
    }
    const task = taskIn(texts, words);
    if (task && (task.name.includes(":") || this.defines(task, context))) return this.call(task, context);
    const unwrapped = program === "node" && texts[1] === "--run" ? undefined : unwrap(words);
    if (unwrapped) return this.wrapped(unwrapped, context);
    const calls = callsOf(program, words.slice(1));
    // A variable on make's command line can change what its targets run.
    if (program === "make" && texts.some((text) => /^\w+=[a-z]/.test(text))) this.leaveUnexplained(context);
    // The words after a recipe of just are its arguments, unless they are recipes too.
    const isCalled = (call: Call, index: number) => program !== "just" || index === 0 || this.defines(call, context);
    const scopes = [...(context.scopes ?? []), ...scopesIn(program, words)];
    if (calls) return calls.filter(isCalled).flatMap((call) => this.call(call, { ...context, scopes }));
    const script = this.scripts.get("sh ")?.find(({ name }) => name === within(context.folder, program));
    if (script) return this.follow(script, context, []);
    if (!isHarmless(words)) this.leaveUnexplained(context);
    return runsFor(context, guessProgram(texts, titled(context), isAlone(context)), longFlagsIn(words));
  }

  private defines({ runner, name }: Call, { folder }: Context): boolean {
    return this.scripts.get(`${runner} ${folder}`)?.some((job) => job.name === name) ?? false;
  }

  private leaveUnexplained(context: Context): void {
    const tool = context.trail.at(-1)?.text.replace(/^(?:uses|action) /, "") ?? "";
    if (!context.step.implied) this.unexplained.push(...runsFor(context, { tool, purposes: [], nature: "unread" }, []));
  }

  private wrapped({ wrapper, own, command }: Unwrapped, context: Context): Run[] {
    const [first] = command;
    if (wrapper === "concurrently" || (first?.text.includes(" ") && !/^(?:python|node|ruby|php)/.test(wrapper))) {
      return [...own, ...command].flatMap((word) => this.inline(word, context));
    }
    const link = context.trail.at(-1);
    const retried =
      /retry(?:-cli)?$/.test(wrapper) && link
        ? [{ effect: "retried" as const, reason: wrapper, place: link.place }]
        : [];
    const runs = this.command(command, { ...context, limits: [...context.limits, ...retried] });
    const tool = MEASURING_WRAPPER.exec(wrapper)?.[0];
    return tool ? [...runs, ...runsFor(context, { tool, purposes: ["coverage"], nature: "known" }, own)] : runs;
  }

  /** A command that is given to another as one word. */
  private inline({ text, place }: Word, context: Context): Run[] {
    const script = text.replace(/^(?:npm|yarn|pnpm):/, "npm run ");
    const step = { script, place, folder: context.folder, shell: PLAIN_SHELL, limits: [] };
    return this.step(context.trail.at(-1)?.job ?? context.job, { ...context, step }, []);
  }

  private call(call: Call, outer: Context): Run[] {
    const isOpenChoice = (call.runner === "tox" || call.runner === "nox") && /^$|\$/.test(call.name);
    const context = { ...outer, folder: within(outer.folder, call.folder), ...(isOpenChoice && { isAssumed: true }) };
    const defined = this.scripts.get(`${call.runner} ${context.folder}`) ?? [];
    const jobs = [...resolve(call, defined), ...pickedByMatrix(call, defined, context.job)];
    const passedTo = (job: Job) => (call.runner !== "npm" || job.name === call.name ? call.arguments : []);
    if (jobs.length > 0) return jobs.flatMap((job) => this.follow(job, context, passedTo(job)));
    // Yarn and pnpm run installed programs by name too.
    const words = [{ text: call.name, place: outer.trail.at(-1)?.place ?? outer.step.place }, ...call.arguments];
    if (call.runner === "npm" && isKnown(words)) return this.command(words, context);
    if (!isHarmlessScript(call.name)) this.leaveUnexplained(context);
    // Package scripts are all in one file, whereas other runners include files and have built-in targets.
    if (call.runner === "npm" && defined.length > 0 && !call.name.includes("$")) return [];
    return runsFor(context, guessCall(call, context.step, isAlone(context)), call.arguments);
  }

  private follow(job: Job, context: Context, passed: Word[]): Run[] {
    if (context.trail.some((link) => link.job === job)) return [];
    return job.steps.flatMap((step, index) =>
      this.step(job, { ...context, step }, index === job.steps.length - 1 ? passed : []),
    );
  }
}

const keyOf = (path: string, trail: readonly Link[]) => `${path}\0${trail.length}\0${headOf(trail.at(-1)?.text ?? "")}`;

/** A runner that is asked for fewer targets does nothing new. */
const headOf = (command: string) =>
  /^(?:tox -e|nox -s|make|rake|just|turbo run|nx run-many) (?=\S)/.exec(command)?.[0] ?? command;

function hasWordsOf(link: Link | undefined, other: Link): boolean {
  const words = link?.text.split(/[ ,]/) ?? [];
  return other.text.split(/[ ,]/).every((word) => words.includes(word));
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

function runsFor(
  { job, folder, limits, trail, isAssumed, scopes }: Context,
  what: Guess | undefined,
  given: Word[],
): Run[] {
  if (!what) return [];
  const { tool, purposes, nature } = what;
  return [{ job, folder, limits, trail, isAssumed, scopes, tool, purposes, nature, arguments: given }];
}

/** A script that cannot be read may hand these on to a runner. Its other arguments could mean anything. */
function longFlagsIn(words: readonly Word[]): Word[] {
  const takesValue = (word: Word | undefined) => /^(?:--\w[^=]*|-k)$/.test(word?.text ?? "");
  return words.filter((word, index) => /^--\w|^-k$/.test(word.text) || takesValue(words[index - 1]));
}

/** A script of one command, whose own name tells nothing, is what the step that calls it is named. */
function titled({ step, trail }: Context): Step {
  const isSole = (link: Link, index: number) => isAlone(link) && (index === 0 || link.job.steps.length === 1);
  const title = trail.every(isSole)
    ? trail.findLast((link) => tellsPurpose(link.step.title ?? ""))?.step.title
    : undefined;
  return title === undefined ? step : { ...step, title };
}

function isAlone({ step }: { step: Step }): boolean {
  return commandCache.get(step)?.length === 1;
}

function argumentsFromVariables(tool: string, { variables }: Step): Word[] {
  const options = tool === "pytest" ? variables?.get("PYTEST_ADDOPTS") : undefined;
  return options ? wordsOf(options.text, options.place) : [];
}
