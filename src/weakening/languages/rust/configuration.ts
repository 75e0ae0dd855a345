import { argumentsOf, lastName } from "../../code/chain";
import { print } from "../../code/print";
import { booleanOf, type Code, negation } from "../../code/tree";
import { truthOf } from "../../code/condition";
import { booleanAt, joined, nameAt } from "../common/statements";

/** Names that are written because nothing sets them. */
const NEVER_SET = /^(?:FALSE|never|ignored?|disabled?|broken|skip|todo)$/i;

/** The predicate of a `cfg` as a condition, in a build for tests. */
export function configurationOf(code: Code): Code {
  const name = lastName(code);
  if (booleanOf(code) !== undefined) return code;
  if (code.kind === "name") return name === "test" || NEVER_SET.test(name) ? booleanAt(code, name === "test") : code;
  if (code.kind === "pair") return nameAt(code, `${code.key}=${print(code.value)}`);
  if (code.kind !== "call") return nameAt(code, print(code));
  const parts = argumentsOf(code).map(configurationOf);
  if (name === "not" && parts[0]) return negation(parts[0]);
  const isAll = name === "all";
  const deciding = parts.filter((part) => truthOf(part) !== isAll);
  return joined(code, isAll ? "&&" : "||", deciding) ?? booleanAt(code, isAll);
}
