import { lastName } from "../../code/chain";
import * as lower from "../../code/lower";
import { print } from "../../code/print";
import { at, type Code } from "../../code/tree";
import type { Span } from "../../source";
import { nameAt } from "../common/statements";

/** The pattern of a `match` arm or of `matches!`, in one spelling. */
export const patternAt = (span: Span, text: string): Code =>
  nameAt(span, text.replace(/\bref |\bmut |\s+|,(?=\s*[)}\]])/g, ""));

/** `_`, `..` or a variable: a pattern without any is one value. */
const WILDCARD = /\.\.|(?<![\w"])(?!true\b|false\b)[a-z_]\w*(?![\w:"])/;

/** A guard that names the value of a variable, as in `Err(e) if e.kind() == Empty`. */
const PINNED = /[)}]if.*==/;

/** The patterns that `A | B` or `Err(A | B)` chooses among. */
function optionsIn(text: string): string[] {
  const [, variant, inner] = /^(\w+)\(([^()]*\|[^()]*)\)$/.exec(text) ?? [];
  if (variant && inner) return optionsIn(inner).map((option) => `${variant}(${option})`);
  return text.replace(/\([^()]*\)|\{[^{}]*\}/g, "").includes("|") ? text.split("|") : [text];
}

/** That a value fits a pattern. One that only takes an `Option` or `Result` apart says that it is present. */
export function fits(span: Span, value: Code, pattern: Code): Code {
  const text = pattern.kind === "name" ? pattern.name : "";
  const fitsOne = (option: string): Code => {
    const variant = /^(?:(Some|Ok|Err)\((?:(?!true\b|false\b)[a-z_]\w*|\.\.|\(\))\)|(None))$/.exec(option);
    if (variant) return at(span, { kind: "member", object: value, name: `is_${(variant[1] ?? "none").toLowerCase()}` });
    const operator = WILDCARD.test(option) && !PINNED.test(option) ? "=~" : "==";
    return at(span, lower.operation(operator, value, nameAt(pattern, option.replaceAll("::", "."))));
  };
  return optionsIn(text)
    .map(fitsOne)
    .reduce((left, right) => at(span, lower.operation("||", left, right)));
}

/** The variables of a pattern, each as the part of the value that it names. */
export function bindings(value: Code, pattern: Code): Code[] {
  const [text = ""] = lastName(pattern).split(/(?<=[)}])if/);
  return Array.from(text.matchAll(/(?<=[(,{:])[a-z]\w*(?=[),}])/g), ({ 0: name }) => {
    const isWhole = text === `Ok(${name})` || text === `Some(${name})`;
    const part = isWhole ? value : at(pattern, { kind: "member", object: value, name });
    // As a name, the value is not read a second time for its checks.
    return at(pattern, { kind: "assign", target: nameAt(pattern, name), value: nameAt(pattern, print(part)) });
  });
}

/** That a value fits `Ok(name)`, `Some(name)` or `Err(name)`, and that a guard holds of what it has inside. */
export function fitsGuarded(span: Span, value: Code, pattern: Code, guard: Code): Code | undefined {
  const [, variant, name] = /^(Some|Ok|Err)\(([a-z]\w*)\)$/.exec(lastName(pattern)) ?? [];
  if (!name) return undefined;
  const inner = variant === "Err" ? at(value, { kind: "member", object: value, name: "unwrap_err" }) : value;
  const opened = (code: Code): Code => {
    if (code.kind === "member") return { ...code, object: opened(code.object) };
    if (code.kind === "call") return { ...code, callee: opened(code.callee) };
    if (code.kind === "not") return { ...code, operand: opened(code.operand) };
    if (code.kind === "binary") return { ...code, left: opened(code.left), right: opened(code.right) };
    return code.kind === "name" && code.name === name ? inner : code;
  };
  return at(span, lower.operation("&&", fits(span, value, pattern), opened(guard)));
}
