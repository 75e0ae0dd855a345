import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { simpleGit } from "simple-git";
import { cancelled, PremergeError } from "../errors";

export interface GitOptions {
  /** The git executable; by default the one on `PATH`. */
  binary?: string;
  signal?: AbortSignal;
  /** Stops a partial clone from fetching the objects that it lacks. */
  offline?: boolean;
  /** The whole environment of git and its hooks; by default this process's. */
  env?: NodeJS.ProcessEnv;
  /** False where the hooks may be someone else's code: a relative `core.hooksPath` lies in the work tree. */
  hooks?: boolean;
  /** Variables with which a command that talks to a remote can ask the editor for a password. */
  credentials?: Readonly<Record<string, string>>;
}

export interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Settings that override the user's. Unlike a flag, one that an older git does not know is ignored. */
  config?: Record<string, string>;
  /** Configuration keys that the command writes, which simple-git would warn about. */
  allowConfig?: string[];
  /** The command talks to a remote: it runs no hooks, and gives up when the remote falls silent. */
  network?: boolean;
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

const NETWORK_SILENCE_MS = 120_000;

// Set when we run inside a git hook; they would point every command at the hook's repository.
const INHERITED_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|CONFIG_PARAMETERS)$/;

// Starting a process blocks a large one, such as the extension host, for 10 ms or more. So each start takes its turn.
let lastTurn = Promise.resolve();

/** The one way to run git: fixed locale, no prompts, raw bytes, real exit codes and cancellation. */
export class Git {
  constructor(
    readonly directory: string,
    readonly options: GitOptions = {},
  ) {}

  /** The same git in another folder, or with other options. */
  with({ directory = this.directory, ...options }: GitOptions & { directory?: string }): Git {
    return new Git(directory, { ...this.options, ...options });
  }

  /** Standard output, untrimmed. Throws unless git exits 0. */
  async text(args: readonly string[], options?: RunOptions): Promise<string> {
    return (await this.bytes(args, options)).toString();
  }

  /** The fields of a command run with `-z`. */
  async fields(args: readonly string[], options?: RunOptions): Promise<string[]> {
    return (await this.text(args, options)).split("\0").slice(0, -1);
  }

  async bytes(args: readonly string[], options?: RunOptions): Promise<Buffer> {
    const result = await this.run(args, options);
    if (result.exitCode !== 0) throw gitFailure(args, result);
    return result.stdout;
  }

  /** Trimmed standard output, or undefined if git answers no with a non-zero exit. */
  async answer(args: readonly string[]): Promise<string | undefined> {
    const { exitCode, stdout } = await this.run(args);
    return exitCode === 0 ? stdout.toString().trim() : undefined;
  }

  /** Resolves with any exit code; throws only if git could not run or was stopped. */
  async run(args: readonly string[], options: RunOptions = {}): Promise<GitResult> {
    const { input = "", network, allowConfig = [] } = options;
    const { binary = "git", signal } = this.options;
    await (lastTurn = lastTurn.then(() => setImmediate()));
    if (signal?.aborted) throw cancelled();
    if (!existsSync(this.directory)) {
      throw new PremergeError("no-repository", `The folder ${this.directory} does not exist.`, "Check the path.");
    }
    const env = this.environment(options);
    let result: GitResult = { exitCode: -1, stdout: Buffer.alloc(0), stderr: "" };
    const client = simpleGit({
      baseDir: this.directory,
      binary,
      abort: signal,
      allowEnvironment: Object.keys(env),
      allowConfig: [...allowConfig, ...configKeysIn(env)],
      unsafe: { allowUnsafeCustomBinary: true, allowAbbreviatedOptions: true },
      // Only "close" guarantees all output, but a lingering ssh can hold the pipes open after a fetch.
      completion: { onClose: true, onExit: network ?? false },
      timeout: network ? { block: NETWORK_SILENCE_MS } : undefined,
      // An empty string would leave stdin open.
      input: () => Buffer.from(input),
      errors(error, { exitCode, stdOut, stdErr }) {
        // Taking the chunks spares simple-git from joining and decoding them a second time.
        result = { exitCode, stdout: Buffer.concat(stdOut.splice(0)), stderr: Buffer.concat(stdErr).toString() };
        return error instanceof Error && "plugin" in error ? error : undefined;
      },
    });
    // simple-git waits 50 ms after a command that printed nothing; an empty chunk tells it not to.
    client.outputHandler((_command, stdout) => stdout.once("end", () => stdout.emit("data", Buffer.alloc(0))));
    try {
      await client.env(env).raw([...args]);
    } catch (error) {
      if (signal?.aborted) throw cancelled();
      throw explainRefusal(args, error);
    }
    if (result.exitCode < 0) {
      throw new PremergeError(
        "git-missing",
        `Git could not be started as "${binary}".`,
        "Install git or put it on PATH.",
      );
    }
    return result;
  }

  /** What a command runs with. */
  environment({ env: extra, config, network }: RunOptions = {}): NodeJS.ProcessEnv {
    const env: NodeJS.ProcessEnv = {
      ...Object.fromEntries(
        Object.entries(this.options.env ?? process.env).filter(([name]) => !INHERITED_LOCATION.test(name)),
      ),
      LC_ALL: "C",
      GIT_TERMINAL_PROMPT: "0",
      GIT_OPTIONAL_LOCKS: "0",
      ...(this.options.offline && { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" }),
      ...(network && this.options.credentials),
      ...extra,
    };
    const noHooks = network === true || this.options.hooks === false;
    return withSettings(env, { ...config, ...(noHooks && { "core.hooksPath": "/dev/null" }) });
  }
}

/** Adds git settings as variables, after any that the user passes in the same way. */
function withSettings(env: NodeJS.ProcessEnv, settings: Record<string, string>): NodeJS.ProcessEnv {
  for (const [key, value] of Object.entries(settings)) {
    const index = Number(env.GIT_CONFIG_COUNT ?? 0);
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
    env.GIT_CONFIG_COUNT = String(index + 1);
  }
  return env;
}

function configKeysIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).flatMap(([name, key]) => (name.startsWith("GIT_CONFIG_KEY_") ? (key ?? []) : []));
}

function explainRefusal([command = ""]: readonly string[], error: unknown): unknown {
  const { plugin } = error as { plugin?: string };
  if (plugin === "timeout") {
    return new PremergeError("git-failed", `git ${command} got no answer.`, "Check the connection and retry.");
  }
  if (plugin !== "unsafe") return error;
  return new PremergeError("bad-argument", `A name given to git ${command} reads as an option.`, "Use another name.");
}

/** The line of git's error output that says what went wrong. */
export function gitComplaint({ stderr, exitCode }: GitResult): string {
  const lines = stderr.split("\n").filter((line) => line.trim() !== "");
  const decisive = lines.find((line) => /^(fatal|error):/.test(line)) ?? lines.at(-1) ?? `exit ${exitCode}`;
  return decisive
    .replace(/^(fatal|error): /, "")
    .replace(/(\/\/)[^/@\s]+@/g, "$1")
    .trimEnd()
    .replace(/\.$/, "");
}

export function gitFailure(args: readonly string[], result: GitResult): PremergeError {
  const command = `git ${args[0] ?? ""}`;
  return new PremergeError("git-failed", `${command} failed: ${gitComplaint(result)}.`, "Fix that and run again.");
}
