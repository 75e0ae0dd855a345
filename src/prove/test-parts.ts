// Some files hold both a part that belongs with the code and a part that belongs with the tests.
import { posix } from "node:path";
import { isTable } from "../signals/data";

interface Parts {
  code: string;
  tests: string;
}

const RUNNER_KEYS = ["jest", "mocha", "vitest"];

/** The runner's settings in a manifest, or the tests in a Rust source file. Empty for any other file. */
export const testPartOf = (path: string, text = "") => split(path, text).tests;

/** One version's code with another's test part. */
export function withTestPart(path: string, text: string, other: string): string {
  const [{ code }, { tests }] = [split(path, text), split(path, other)];
  if (!path.endsWith(".json")) return `${code}\n${tests}`;
  return JSON.stringify({ ...tableIn(code), ...tableIn(tests) }, null, 2);
}

function split(path: string, text: string): Parts {
  const name = posix.basename(path);
  if (name === "package.json") {
    const entries = Object.entries(tableIn(text));
    const part = (isSetting: boolean) => entries.filter(([key]) => RUNNER_KEYS.includes(key) === isSetting);
    const [code = "", tests = ""] = [part(false), part(true)].map((it) => JSON.stringify(Object.fromEntries(it)));
    return { code, tests: tests === "{}" ? "" : tests };
  }
  if (name === "pyproject.toml" || name === "setup.cfg") return sorted(text.split(/^(?=\[)/m), /^\[tool[.:]pytest\b/);
  return name.endsWith(".rs") ? sorted(rustItems(text), RUST_TEST) : { code: text, tests: "" };
}

function sorted(pieces: readonly string[], isTest: RegExp): Parts {
  const joined = (wanted: boolean) => pieces.filter((piece) => isTest.test(piece) === wanted).join("");
  return { code: joined(false), tests: joined(true).trim() };
}

export function tableIn(json: string) {
  try {
    const value: unknown = JSON.parse(json);
    return isTable(value) ? value : {};
  } catch {
    return {};
  }
}

const RUST_TEST = /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?(?:rs)?test\b)/m;
// Comments, strings and characters, which may hold brackets, and then the brackets themselves.
const RUST_TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\br(#*)"[^]*?(?:"\1|$)|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\.[^']{0,8})'|[{}[\]();]/g;

/** A file's top-level items, each with the attributes and comments before it. */
function rustItems(text: string): string[] {
  const items: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of text.matchAll(RUST_TOKEN)) {
    if ("{[(".includes(token)) depth++;
    else if ("}])".includes(token)) depth--;
    const end = index + token.length;
    if (depth !== 0) continue;
    // A crate's own attributes, such as #![no_std], are no part of the item after them.
    const endsInnerAttribute = token === "]" && text.startsWith("#![", text.lastIndexOf("\n#", index) + 1);
    if (token !== ";" && (token !== "}" || text[end] === ";") && !endsInnerAttribute) continue;
    items.push(text.slice(start, end));
    start = end;
  }
  return [...items, text.slice(start)];
}
