import { endOfExpression, oneLine, withoutComments } from "../code";
import { createLineIndex } from "../lines";
import type { Dependency, Manifest } from "../model";

// Other tuples start with an atom too; a dependency goes on with a requirement or a source.
const DEPENDENCY = /\{\s*:(\w+)\s*,\s*(?="[~<>=\d]|@\w|(?:git|github|path|in_umbrella):)/g;

export function readMix(text: string): Manifest {
  const code = withoutComments(text, "hash");
  const lineOf = createLineIndex(code);
  const attributes = new Map(
    [...code.matchAll(/^ *(@\w+) +"(.*)"/gm)].map(([, name = "", value = ""]) => [name, value]),
  );
  const dependencies = [...code.matchAll(DEPENDENCY)].map(({ 0: head, 1: name = "", index }): Dependency => {
    const start = index + head.length;
    const options = oneLine(code.slice(start, endOfExpression(code, start)));
    const version = options.replace(/@\w+/g, (key) => attributes.get(key) ?? key).replaceAll('"', "");
    const role = /\b(?:path|in_umbrella):/.test(version) ? "local" : undefined;
    return { name, version, section: "", line: lineOf(index), role };
  });
  // A tuple that a function or variable fills in, and the functions that tuples call.
  const opaque = code.match(/\{\s*:\w+\s*,\s*[A-Za-z][\w.]*[(,}].*/g) ?? [];
  const callers = [...opaque, ...dependencies.map(({ version }) => version)].join(" ");
  const functions = [...code.matchAll(/^( *)defp? (\w+).*(?:\n(?:\1 .*)?)*/gm)];
  const called = functions.filter(([, , name = ""]) => callers.includes(` ${name}(`)).map(([definition]) => definition);
  const computed = [...opaque, ...called];
  return { name: /\bapp: :(\w+)/.exec(code)?.[1], dependencies, computed };
}
