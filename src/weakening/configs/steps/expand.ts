import picomatch from "picomatch";
import type { Parse } from "../../../syntax/parser";
import { folderOf } from "../place";
import { type Word, wordsOf } from "../settings/arguments";
import { type Call, callsOf } from "./calls";
import { type Job, PLAIN_SHELL, type Run, type Step } from "./model";
import { isCheckerName, purposesByName, recognize } from "./programs";
import { type Command, commandsOf, within } from "./shell";
import { textsOf, unwrap } from "./wrappers";

/** Where a command stands, and what the commands that led to it pass down. */
type Context = Pick<Run, "job" | "folder" | "limits" | "trail"> & { step: Step };

const MOST_DEPTH = 12;
const MOST_COMMANDS = 2000;
const OWN_SCRIPT = /\.(?:sh|bash|ps1|bat|py|[cm]?[jt]s|rb|php)$|^[\w.][\w.-]*\/|^\$/;
const OTHER_RUNNERS = /^(?:gulp|grunt|task|mage|invoke|poe|cake|hereby|xtask|cargo-make|moon|rush|vp|nr)$/;
const MEASURING_WRAPPER = /^(?:nyc|c8|coverage|istanbul)/;

const UTILITIES =
  /^(?:echo|printf|true|false|:|exit|test|ls|cat|cp|mv|rm|rimraf|del|shx|mkdirp?|touch|chmod|find|grep|sed|awk|tee|sleep|export|which|git|curl|wget|tar|pip3?|uv|poetry|apt(?:-get)?|brew|gem|bundle|go|cargo|rustup|dotnet|mvnw?|gradlew?|docker(?:-compose)?|node|python3?)$/;

const commandCache = new WeakMap<Step, Command[]>();

/** Follows the jobs of one side of a change down to the programs that they run. */
export class Expander {
  private readonly scripts = new Map<string, Job[]>();
  private readonly seen = new Set<string>();
  private budget = 0;

  constructor(
    jobs: readonly Job[],
    private readonly bash: Parse,
  ) {
    for (const job of jobs) {
      const key = `${job.runner} ${job.runner === "sh" ? "" : folderOf(job.place.source.path)}`;
      this.scripts.set(key, [...(this.scripts.get(key) ?? []), job]);
    }
  }

  runsOf(job: Job): Run[] {
    this.budget = MOST_COMMANDS;
    return job.steps.flatMap((step) => this.step(job, { job, step, folder: step.folder, limits: [], trail: [] }, []));
  }

  /** Whether a job of this name, in this file, was seen to hold a command. */
  holds(path: string, jobName: string, command: string): boolean {
    return this.seen.has(`${path}\0${jobName}\0${command}`);
  }

  private step(owner: Job, context: Context, passed: Word[]): Run[] {
    const { step } = context;
    const commands = commandCache.get(step) ?? commandsOf(step, this.bash);
    commandCache.set(step, commands);
    return commands.flatMap(({ words, text, place, folder, limits }, index) => {
      this.seen.add(`${owner.place.source.path}\0${owner.name}\0${text}`);
      return this.command(index === commands.length - 1 ? [...words, ...passed] : words, {
        ...context,
        folder: owner.runner === "sh" ? within(context.folder, folder) : folder,
        limits: [...context.limits, ...step.limits, ...limits],
        trail: [...context.trail, { job: owner, text, place }],
      });
    });
  }

  private command(words: Word[], context: Context): Run[] {
    const texts = textsOf(words);
    const [program] = texts;
    if (program === undefined || --this.budget < 0 || context.trail.length > MOST_DEPTH) return [];
    const known = recognize(texts);
    if (known) {
      const options = known.tool === "pytest" ? context.step.variables?.get("PYTEST_ADDOPTS") : undefined;
      const given = [...words.slice(known.length), ...(options ? wordsOf(options.text, options.place) : [])];
      return [runOf(context, { tool: known.tool, purposes: known.purposes, nature: known.nature, arguments: given })];
    }
    const unwrapped = unwrap(words);
    if (unwrapped) return this.wrapped(unwrapped.wrapper, unwrapped.own, unwrapped.command, context);
    const calls = callsOf(program, words.slice(1));
    if (calls) return calls.flatMap((call) => this.call(call, context));
    if (program === "uses") return unread(context, texts[1] ?? "", texts[1] ?? "");
    if (OTHER_RUNNERS.test(program)) return unread(context, texts.slice(0, 2).join(" "), texts.slice(1, 3).join(" "));
    if (!OWN_SCRIPT.test(program)) return unknownProgram(context, program);
    const script = this.scripts.get("sh ")?.find(({ name }) => name === within(context.folder, program));
    if (script) return this.follow(script, context, []);
    const subcommand = /^[a-z][\w:-]*$/.test(texts[1] ?? "") ? texts.slice(0, 2).join(" ") : program;
    return unread(context, subcommand, subcommand.replace(/^.*\/(?!(?:run|index|main|all)\b)/, ""));
  }

  private wrapped(wrapper: string, own: Word[], command: Word[], context: Context): Run[] {
    const [first] = command;
    if (wrapper === "concurrently" || (first?.text.includes(" ") && !/^(?:python|node|ruby|php)/.test(wrapper))) {
      return [...own, ...command].flatMap((word) => this.inline(word, context));
    }
    const link = context.trail.at(-1);
    const retried =
      wrapper.endsWith("retry") && link ? [{ effect: "retried" as const, reason: wrapper, place: link.place }] : [];
    const runs = this.command(command, { ...context, limits: [...context.limits, ...retried] });
    const tool = MEASURING_WRAPPER.exec(wrapper)?.[0];
    return tool ? [...runs, runOf(context, { tool, purposes: ["coverage"], nature: "known", arguments: own })] : runs;
  }

  /** A command that is given to another as one word. */
  private inline({ text, place }: Word, context: Context): Run[] {
    const script = text.replace(/^(?:npm|yarn|pnpm):/, "npm run ");
    const step = { script, place, folder: context.folder, shell: PLAIN_SHELL, limits: [] };
    return this.step(context.trail.at(-1)?.job ?? context.job, { ...context, step }, []);
  }

  private call(call: Call, outer: Context): Run[] {
    const context = { ...outer, folder: within(outer.folder, call.folder) };
    const defined = this.scripts.get(`${call.runner} ${context.folder}`) ?? [];
    const jobs = resolve(call, defined);
    if (jobs.length > 0)
      return jobs.flatMap((job) =>
        this.follow(job, context, job.name === call.name || call.runner !== "npm" ? call.arguments : []),
      );
    const link = outer.trail.at(-1);
    const asProgram = link && call.runner === "npm" ? [{ text: call.name, place: link.place }, ...call.arguments] : [];
    if (recognize(textsOf(asProgram)) ?? unwrap(asProgram) ?? callsOf(call.name, []))
      return this.command(asProgram, context);
    // Only package scripts are all in one file; other runners include files and have built-in targets.
    if (call.runner === "npm" && defined.length > 0 && !call.name.includes("$")) return [];
    const isPython = call.runner === "tox" || call.runner === "nox";
    const meaning =
      (isPython && /^(?:$|py|\$)/.test(call.name)) || (call.runner === "rake" && call.name === "") ? "test" : call.name;
    return unread(context, `${call.runner} ${call.name}`.trim(), meaning, call.arguments);
  }

  private follow(job: Job, context: Context, passed: Word[]): Run[] {
    if (context.trail.some((link) => link.job === job)) return [];
    return job.steps.flatMap((step, index) =>
      this.step(job, { ...context, step }, index === job.steps.length - 1 ? passed : []),
    );
  }
}

function resolve({ runner, name }: Call, defined: Job[]): Job[] {
  const named = (...names: string[]) => names.flatMap((each) => defined.filter((job) => job.name === each));
  if (name.includes("*"))
    return defined.filter((job) => picomatch.isMatch(job.name.replaceAll(":", "/"), name.replaceAll(":", "/")));
  const exact = named(name || "default");
  if (runner === "npm") return exact.length > 0 ? named(`pre${name}`, name, `post${name}`) : [];
  if (exact.length > 0) return exact;
  if (runner === "tox") return name.includes("$") ? defined : named("testenv");
  if (runner === "nox") return name === "" || name.includes("$") ? defined : named(name.replace(/[-(].*/, ""));
  return name === "" ? defined.slice(0, 1) : [];
}

function runOf(
  { job, folder, limits, trail }: Context,
  what: Pick<Run, "tool" | "purposes" | "nature" | "arguments">,
): Run {
  return { job, folder, limits, trail, ...what };
}

/** Something that cannot be read does what its name says, or else what its step's title says. */
function unread(context: Context, tool: string, name: string, given: Word[] = []): Run[] {
  const byName = purposesByName(name);
  if (!byName || context.step.implied) return [];
  const isOnlyCommand = commandCache.get(context.step)?.length === 1;
  const purposes = byName.length === 0 && isOnlyCommand ? purposesByName(context.step.title ?? "") : byName;
  return purposes ? [runOf(context, { tool, purposes, nature: "unread", arguments: given })] : [];
}

/** A tool that we do not know may be what a script called `test` or `lint` now uses. */
function unknownProgram(context: Context, tool: string): Run[] {
  const isChecker = !UTILITIES.test(tool) && !isCheckerName(tool);
  const purposes = (isChecker && purposesByName(context.step.title ?? "")) || [];
  return purposes.length > 0 ? [runOf(context, { tool, purposes, nature: "incidental", arguments: [] })] : [];
}
