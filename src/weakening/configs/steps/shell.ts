import { posix } from "node:path";
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Parse } from "../../../syntax/parser";
import { groupBy } from "../../collections";
import { partsOf } from "../data/syntax";
import { type Data, keyed, leaf } from "../data/tree";
import { narrow, type Place, textAt } from "../place";
import type { Word } from "../settings/arguments";
import type { Limit, Shell, Step, Variables } from "./model";

export interface Command {
  words: Word[];
  text: string;
  place: Place;
  folder: string;
  limits: Limit[];
}

const REFERENCE = /\$\{\{\s*env\.(\w+)\s*\}\}|\{\{\s*(\w+)\s*\}\}|\$\((\w+)\)|\$\{(\w+)\}|\$(\w+)/g;
const ASSIGNMENT = /(?<![\w$-])(\w+)\+?=(.*)/g;
const TEMPLATE = /\$\{\{(?:(?!\$\{\{).)*?\}\}|<<\s*[\w.]+\s*>>/g;
const ALWAYS_SUCCEEDS = /^[({\s]*(?:true|:|echo|printf|(?:exit|return) 0|cat|\/bin\/true|cd \.|ver)(?![\w-])/;
const FAILS = /\b(?:exit|return)\s+(?!0\b)[^\s;]|\bfalse\b|GITHUB_(?:ENV|OUTPUT)/;
/** A status that is saved matters only if something can then fail on it. */
const USES_STATUS = new RegExp(String.raw`${FAILS.source}|^\s*(?:test|\[\[?) .*\$|>`, "m");
const MAY_SUCCEED_EARLY = /\bexit(?: 0)?\s*(?:$|[;'"}])/m;
const FAILS_ON_MATCH = /&&\s*(?:exit [1-9]\d*|false)$/;
const READS_STATUS = /\$\?|PIPESTATUS|LASTEXITCODE/i;
const ONLY_FAILED = / --(?:lf|last-failed|onlyFailures|only-failures|next-failure|rerun-failed|rerun|failed)(?: |$)/;
const TESTS_VARIABLE = /^(?:\[\[?|test) (?!(?:! )?-[defxs] )[^$]*\$[\w{]/;
const CALLS_BY_VARIABLE = /^[ \t]*(?:eval |"?\w{0,40}\$[{\w@])/m;
const SEQUENCES = /^(?:program|subshell|compound_statement|do_group)$/;

/** The simple commands of a step, each with the folder that it runs in and whether its failure is hidden. */
export function commandsOf(written: Step, bash: Parse): Command[] {
  const step = { ...written, variables: new Map([...(written.variables ?? []), ...constantsOf(written)]) };
  const script = substitute(step.script, step.variables);
  // The shell's grammar does not know a CI service's own expressions. A stand-in of the same length keeps offsets.
  const masked = script.replace(TEMPLATE, (expression) => "$".padEnd(expression.length, "_"));
  return bash(masked, (root) => {
    const walker = new Walker(step, script);
    walker.visit(root, []);
    return walker.commands;
  });
}

/** The variables that a script sets once, to plain text. */
function constantsOf({ script, place }: Step): [string, Data][] {
  const assignments = [...script.matchAll(ASSIGNMENT)];
  return [...groupBy(assignments, ([, name = ""]) => name)].flatMap(([name, [first, ...others]]) => {
    const value = /^(?:"([^"$`]*)"|'([^']*)'|([^\s"'$`(;]+))\s*$/
      .exec(first[2] ?? "")
      ?.slice(1)
      .join("");
    if (value === undefined || first[0].includes("+=") || others.length > 0) return [];
    const entry = narrow(place, first[0].trim());
    return [[name, keyed(name, leaf("scalar", value, narrow(entry, value, name.length)), entry)]];
  });
}

export function within(folder: string, path: string): string {
  const fromRoot = /^\$[{ ]*(?:github\.workspace|GITHUB_WORKSPACE|CI_PROJECT_DIR|TRAVIS_BUILD_DIR)[} ]*\/?(.*)/.exec(
    path,
  );
  return posix.join(fromRoot ? "" : folder, fromRoot?.[1] ?? path, ".").replace(/^\.$|\/$/, "");
}

const runsAgain = (first: string, second: string) =>
  first.endsWith(second) || second.startsWith(first) || ONLY_FAILED.test(second);

function substitute(text: string, variables: Variables | undefined, depth = 3): string {
  if (!variables || depth === 0 || text.length > 100_000) return text;
  return text.replace(REFERENCE, (reference, ...groups: unknown[]) => {
    const value = variables.get(groups.find((group) => typeof group === "string") ?? "");
    return value?.kind === "scalar" ? substitute(value.text, variables, depth - 1) : reference;
  });
}

class Walker {
  readonly commands: Command[] = [];
  private readonly readsStatus: boolean;
  private folder: string;
  private shell: Shell;
  private readonly callsByVariable: boolean;
  /** Their bodies are read where they stand. */
  private readonly functions = new Set<string>();
  private mentions: Map<string, string[]> | undefined;
  private lenientSince: string | undefined;

  constructor(
    private readonly step: Step,
    private readonly script: string,
  ) {
    this.readsStatus = READS_STATUS.test(script) && USES_STATUS.test(script);
    this.callsByVariable = CALLS_BY_VARIABLE.test(script);
    this.folder = step.folder;
    this.shell = step.shell;
  }

  visit(node: Node, limits: Limit[]): void {
    if (node.type === "command") this.command(node, limits);
    else if (node.type === "list") this.list(node, limits);
    else if (node.type === "pipeline") this.pipeline(node, limits);
    else if (node.type === "if_statement") this.conditional(node, limits);
    else if (node.type === "function_definition") this.definition(node, limits);
    else if (/^(?:negated_command|case_item|while_statement)$/.test(node.type)) this.within(node, limits);
    else if (SEQUENCES.test(node.type)) this.sequence(node, limits);
    else for (const part of partsOf(node)) this.visit(part, limits);
  }

  private sequence(node: Node, inherited: Limit[]): void {
    const folder = this.folder;
    const statements = partsOf(node);
    let limits = inherited;
    for (const [index, statement] of statements.entries()) {
      const next = statements[index + 1];
      const goesOn = !this.shell.stopsOnError && !this.readsStatus && !node.tree.rootNode.hasError;
      const isOverruled = next && goesOn && !statement.text.includes("||");
      const reason = this.lenientSince ?? statements.at(-1)?.text ?? "";
      const detached = statement.nextSibling?.type === "&" ? [this.limit("open", "&", statement.nextSibling)] : [];
      limits = limits.filter(({ reason }) => reason !== "&").concat(detached);
      this.visit(statement, isOverruled ? [...limits, this.limit("tolerated", reason, statement)] : limits);
      if (/^exit(?: 0)?$/.test(statement.text)) limits = [...limits, this.limit("off", statement.text, statement)];
      else if (statement.type !== "function_definition" && MAY_SUCCEED_EARLY.test(statement.text))
        limits = [...limits, this.limit("open", this.textOf(statement).split("\n", 1)[0] ?? "", statement)];
    }
    if (node.type === "subshell") this.folder = folder;
  }

  private within(node: Node, limits: Limit[]): void {
    const opening = /^\S+/.exec(this.textOf(node))?.[0] ?? "";
    const isTested = node.parent?.type === "if_statement" && opening === "!";
    for (const part of partsOf(node))
      this.visit(part, isTested ? limits : [...limits, this.limit("open", opening, node)]);
  }

  private conditional(node: Node, limits: Limit[]): void {
    const [condition, ...rest] = partsOf(node);
    if (!condition) return;
    // A failure in the condition only chooses a branch.
    this.visit(condition, FAILS.test(node.text) ? limits : [...limits, this.limit("tolerated", "if", node)]);
    for (const part of rest) this.visit(part, [...limits, ...this.guard(condition)]);
  }

  private guard(condition: Node): Limit[] {
    if (condition.text === "false") return [this.limit("off", "if false", condition)];
    return TESTS_VARIABLE.test(condition.text) ? [this.limit("guarded", this.textOf(condition), condition)] : [];
  }

  /** A function whose name is written nowhere else does not run, unless the script calls by a variable. */
  private definition(node: Node, limits: Limit[]): void {
    const name = node.childForFieldName("name")?.text ?? "";
    this.functions.add(name);
    this.mentions ??= groupBy(this.script.replace(/(?:^|\s)#.*/gm, "").match(/[\w:-]+/g) ?? [], (word) => word);
    const isIdle = this.mentions.get(name)?.length === 1 && !this.callsByVariable;
    const idle = isIdle ? [{ ...this.limit("off", name, node), reason: `nothing calls ${name}` }] : [];
    for (const part of partsOf(node)) this.visit(part, [...limits, ...idle]);
  }

  private list(node: Node, limits: Limit[]): void {
    const [left, right] = partsOf(node);
    if (!left || !right) return;
    const isFallback = node.children.some((child) => child?.type === "||");
    const reason = `|| ${this.textOf(right)}`;
    // `|| echo $? > status` saves the failure for later.
    const isKept =
      FAILS.test(right.text) ||
      FAILS_ON_MATCH.test(left.text) ||
      (right.text.startsWith("echo") && /^\s*>>?\s*[\w"$]/.test(this.script.slice(right.endIndex)));
    if (isFallback && ALWAYS_SUCCEEDS.test(right.text) && !isKept) {
      this.visit(left, [...limits, this.limit("tolerated", reason, right)]);
    } else if (isFallback && /^(?:\[|test )/.test(right.text)) {
      this.visit(left, [...limits, this.limit("open", reason, right)]);
    } else if (isFallback && runsAgain(left.text, right.text)) {
      this.visit(left, [...limits, this.limit("retried", reason, right)]);
    } else if (!isFallback && right.text === "break") {
      this.visit(left, [...limits, this.limit("retried", "&& break", right)]);
    } else {
      const mayRecover =
        isFallback && !isKept && !this.readsStatus && !this.functions.has(right.text.split(" ", 1)[0] ?? "");
      this.visit(left, mayRecover ? [...limits, this.limit("open", reason, right)] : limits);
      this.visit(right, left.text.endsWith("]") ? [...limits, ...this.guard(left)] : limits);
    }
  }

  private pipeline(node: Node, limits: Limit[]): void {
    const parts = partsOf(node);
    const last = parts.at(-1);
    // Other filters, such as grep, may be what decides the result.
    const effect = /^(?:tee|cat|tail|head|true)\b/.test(last?.text ?? "") ? "tolerated" : "open";
    const limit = last && !this.shell.pipefail && !this.readsStatus ? [this.limit(effect, `| ${last.text}`, last)] : [];
    for (const part of parts) this.visit(part, part === last ? limits : [...limits, ...limit]);
  }

  private command(node: Node, limits: Limit[]): void {
    const nodes = [node.childForFieldName("name"), ...node.childrenForFieldName("argument")].filter((n) => n !== null);
    const written = this.textOf(node);
    const place = this.placeOf(written, node);
    const words = nodes.map((word) => this.wordOf(word, place, node));
    const [name, target] = words.map(({ text }) => text);
    if (name === "cd" || name === "pushd") this.folder = within(this.folder, target ?? "");
    // `test -z "$(gofmt -l .)"` fails on what the inner command prints.
    else if (name === "test" && target === "-z") for (const part of partsOf(node)) this.visit(part, limits);
    else if (name === "popd") this.folder = this.step.folder;
    else if (name === "set") this.setOptions(node.text);
    else if (!this.functions.has(name ?? ""))
      this.commands.push({
        words,
        text: written.replace(/(?:\s|\\\n)+/g, " "),
        place,
        folder: this.folder,
        limits,
      });
  }

  private setOptions(command: string): void {
    const sign = /\s([-+])(?:[a-z]*e|o errexit)/.exec(command)?.[1];
    if (sign === "+") this.lenientSince = command;
    this.shell = {
      stopsOnError: sign === undefined ? this.shell.stopsOnError : sign === "-",
      pipefail: this.shell.pipefail || command.includes("pipefail"),
    };
  }

  /** A word that a variable brought in stands where the variable is set. */
  private wordOf(node: Node, command: Place, parent: Node): Word {
    const text = this.textOf(node).replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
    const here = narrow(command, text, Math.max(0, node.startIndex - parent.startIndex - 1));
    if (here !== command || textAt(command) === text) return { text, place: here };
    const value = text.replace(/^[^=]*=/, "");
    const variable = [...(this.step.variables?.values() ?? [])].find(
      (data) => data.text.includes(text) || data.text === value,
    );
    return { text, place: narrow(variable?.place ?? command, variable?.text === value ? value : text) };
  }

  private textOf(node: Node): string {
    return this.script.slice(node.startIndex, node.endIndex);
  }

  private placeOf(text: string, node: Node): Place {
    const { place } = this.step;
    const [firstLine = ""] = text.split("\n", 1);
    const found = narrow(place, firstLine, node.startIndex);
    if (found === place) return this.lineOf(node);
    if (firstLine === text) return found;
    const rest = { ...place, start: found.start };
    return { ...rest, end: narrow(rest, text.slice(text.lastIndexOf("\n") + 1).trim()).end };
  }

  /** For a command that variables have changed. A block of YAML has one more line than its script. */
  private lineOf({ startPosition, endPosition }: Node): Place {
    const { place, script } = this.step;
    const lines = [
      ...textAt(place)
        .trimEnd()
        .matchAll(/^([ \t]*).*/gm),
    ];
    const offset = lines.length - script.trimEnd().split("\n").length;
    const [first, last] = [lines[startPosition.row + offset], lines[endPosition.row + offset]];
    if (!first || !last || offset > 1 || offset < 0) return place;
    return {
      ...place,
      start: place.start + first.index + (first[1]?.length ?? 0),
      end: place.start + last.index + last[0].length,
    };
  }

  private limit(effect: Limit["effect"], reason: string, node: Node): Limit {
    return { effect, reason, place: this.placeOf(reason, node) };
  }
}
