import type { Word } from "../settings/arguments";
import { callsOf } from "./calls";
import { HARMLESS } from "./names";
import { recognize } from "./programs";

/** Commands that run the rest of their line. */
const WRAPPER = new RegExp(
  `^(?:${[
    "sudo|xargs|env|time|timeout|nice|exec|command|call|xvfb-run|xvfb-maybe|cross-env(?:-shell)?|dotenv|env-cmd|travis_wait",
    "travis_retry|retry|retry-cli|npx|pnpx|bunx|uvx|corepack|(?:npm|pnpm|yarn|bun|bundle|composer|mise|lerna) (?:exec|dlx|x)",
    "(?:uv|poetry|pipenv|pdm|hatch|pipx|pixi|conda|micromamba|rye|rustup) run|go tool|(?:ba|z)?sh|pwsh|source|\\.",
    "docker(?:[ -]compose)? (?:run|exec)|python[\\d.]*|py|pypy3?|php|ruby|node|tsx|ts-node|nyc|c8|coverage run|istanbul (?:cover|test)",
    "if-node-version|concurrently|start-server-and-test",
  ].join("|")})(?= )`,
);
const TAKES_PROGRAM_NAMES = /^(?:install|uninstall|add|require|which|echo|rm|cp|mv|ln|chown|chmod)$/;
const NAMES_A_PACKAGE =
  /^(?:--with|--group|--only-group|--extra|--from|--package|-p|--python|--require|-r|--import|--loader|--project|--directory)$/;

/** `./node_modules/.bin/jest.cmd` as `jest`. A project's own script keeps its path. */
function programOf(word: string): string {
  const start = word.lastIndexOf("/") + 1;
  const isInstalled =
    /(?:bin|node_modules|Scripts)\/|[$%]/.test(word.slice(0, start)) && !/\.(?:sh|py|ps1)$/.test(word);
  return (isInstalled ? word.slice(start).replace(/\.[cm]?js$/, "") : word)
    .replace(/^\.[/\\]|\.(?:cmd|bat|exe|phar)$|@[\w.^]+$/g, "")
    .replace(/^\$\{\w+\}(?=[a-z])/, "")
    .replace(/^\$\W?MAKE\W?$/, "make");
}

export function textsOf(words: readonly Word[]): string[] {
  return words.map(({ text }, index) => (index === 0 ? programOf(text) : text));
}

export interface Unwrapped {
  wrapper: string;
  /** The wrapper's own arguments. */
  own: Word[];
  command: Word[];
}

/** The command behind a wrapper. Wrappers have flags of their own, so it starts at the first word that we know. */
export function unwrap(words: readonly Word[]): Unwrapped | undefined {
  const wrapper = WRAPPER.exec(textsOf(words).join(" "))?.[0];
  if (wrapper === "go tool" && words[2]?.text === "cover") return undefined;
  if (wrapper === undefined) return behindUnknownWrapper(words);
  const rest = words.slice(wrapper.split(" ").length);
  const isCandidate = ({ text }: Word, index: number) =>
    !/^-|^\w+=|^\d/.test(text) && !NAMES_A_PACKAGE.test(rest[index - 1]?.text ?? "");
  const known = rest.findIndex((word, index) => isCandidate(word, index) && isKnown(rest.slice(index, index + 12)));
  const isOperand = rest.slice(0, known).some(({ text }) => TAKES_PROGRAM_NAMES.test(text));
  const start = known >= 0 && !isOperand ? known : rest.findIndex(isCandidate);
  return start < 0 ? undefined : { wrapper, own: rest.slice(0, start), command: rest.slice(start) };
}

/** `some-helper --flag pytest` runs pytest, for all we know. */
function behindUnknownWrapper(words: readonly Word[]): Unwrapped | undefined {
  const [wrapper = ""] = textsOf(words);
  const start = words.findIndex(({ text }, index) => index > 0 && !text.startsWith("-"));
  const command = words.slice(start);
  if (
    start < 0 ||
    /^(?:uses|action)$/.test(wrapper) ||
    HARMLESS.test(words.map(({ text }) => text).join(" ")) ||
    /^(?:go|cargo|dotnet|docker)$/.test(wrapper) ||
    callsOf(wrapper, [])
  )
    return undefined;
  const quoted = words.find(({ text }) => /^(?:npm run|yarn|pnpm) \w/.test(text));
  if (quoted) return { wrapper, own: [], command: [quoted] };
  const texts = textsOf(command);
  return (recognize(texts) ?? (WRAPPER.test(texts.join(" ")) || /^npm (?:run|test)\b/.test(texts.join(" "))))
    ? { wrapper, own: words.slice(1, start), command }
    : undefined;
}

/** Whether a command is one that checks, wraps or calls by name. */
export function isKnown(words: Word[]): boolean {
  const texts = textsOf(words);
  return recognize(texts) !== undefined || callsOf(texts[0] ?? "", []) !== undefined || WRAPPER.test(texts.join(" "));
}
