import { constantsIn, endOfStatement, oneLine, withoutComments, withoutLiterals } from "../code";
import { createLineIndex } from "../lines";
import type { Dependency, Manifest } from "../model";

const CALL =
  /(?:(?:^|[;{|]|\b(?:then|else)\b)[ \t]*(gem|source|git|github|eval_gemfile)|\.add_(?:(runtime|development)_)?dependency)(?=[ \t(])(?![ \t]*=)/gm;
const NAME = /^\(?\s*(?:["']([^"']+)["']|%q[<({[]([^>)}\]]+).)(?:\.freeze)?\s*,?/;

/** A Gemfile or a gemspec. */
export function readGems(text: string): Manifest {
  const code = withoutComments(text.replaceAll("\u00a0", " "), "hash");
  const lineOf = createLineIndex(code);
  const blocks = blocksByLine(code);
  const constants = constantsIn(code);
  const dependencies: Dependency[] = [];
  const variables = new Set<string>();
  let inLoop = false;
  let readUpTo = 0;
  for (const { 0: whole, 1: method, 2: kind = "runtime", index } of code.matchAll(CALL)) {
    const start = index + whole.length;
    if (start < readUpTo) continue;
    const end = endOfStatement(code, start);
    // The block of a source holds further calls.
    if (method === undefined || method === "gem") readUpTo = end;
    const call = oneLine(code.slice(start, end)).replace(/ (?:do|if|unless)\b.*/, "");
    if (/["']/.test(withoutLiterals(call))) throw new Error("An unclosed string");
    const [head = "", quoted, percent] = NAME.exec(call) ?? [];
    const name = quoted ?? percent;
    const line = lineOf(start);
    if (name === undefined || name.includes("#{")) inLoop = true;
    else if (method !== undefined && method !== "gem")
      dependencies.push({ name, version: "", section: method, line, role: "source" });
    else {
      const options = optionsOf(call.slice(head.length), call.startsWith("("), constants);
      for (const word of options.match(/[A-Za-z_]\w*/g) ?? []) variables.add(word);
      dependencies.push({ name, line, ...placed(options, blocks[line - 1] ?? [], method ? "" : kind) });
    }
  }
  // Where names come from a loop, any line may feed it; otherwise only the variables that a version names matter.
  const computed = code
    .split("\n")
    .filter((line) =>
      inLoop
        ? !/^\s*(?:gem[ (]+["'][^#]*$|\w+\.\w+\s*=)/.test(line)
        : variables.has(/^\s*(\w+)\s*=/.exec(line)?.[1] ?? ""),
    );
  return { name: /\.name\s*=\s*["']([^"']+)/.exec(code)?.[1], dependencies, computed };
}

function optionsOf(text: string, bracketed: boolean, constants: Map<string, string>): string {
  return (bracketed ? text.replace(/\)$/, "") : text)
    .replace(/:(\w+) ?=> ?/g, "$1: ")
    .replace(/(?<=^ ?|, |#\{)\w+(?=$|,|\})/g, (name) => constants.get(name) ?? name)
    .replace(/#\{([^{}]*)\}/g, "$1")
    .replace(/["']|\.freeze/g, "");
}

function placed(options: string, blocks: string[], section: string): Pick<Dependency, "version" | "section" | "role"> {
  const group = /\bgroups?: (?:%[iw])?(\[[^[\]]*\]|:?\w+)/;
  const groups = [...blocks.map((block) => /^group\b(.*)/.exec(block)?.[1]), group.exec(options)?.[1]];
  const sources = blocks.filter((block) => /^(?:source|git|github|path)\b/.test(block));
  const constraints = options.replace(group, "").replace(/\brequire: (?:\[[^[\]]*\]|[^,]*)/, "");
  const version = [...constraints.split(","), ...sources].map((part) => part.replace(/["'[\]]/g, "").trim());
  return {
    version: version.filter(Boolean).join(", "),
    section:
      groups
        .join(" ")
        .match(/\b\w+\b(?!:)/g)
        ?.filter((word) => word !== "true")
        .join(", ") ?? section,
    role: version.some((part) => /^path\b/.test(part)) ? "local" : undefined,
  };
}

/** For each line, the openers of the blocks that it stands in. */
function blocksByLine(code: string): string[][] {
  let open: string[] = [];
  return code.split("\n").map((text) => {
    const line = oneLine(text);
    const opener = /^(.*?) do(?: ?\|[^|]*\|)?$/.exec(line)?.[1];
    if (/^end\b/.test(line)) open = open.slice(0, -1);
    else if (opener !== undefined || /(?:^|= )(?:if|unless|case|begin|def)\b(?!.*\bend$)/.test(line))
      open = [...open, opener ?? ""];
    return open;
  });
}
