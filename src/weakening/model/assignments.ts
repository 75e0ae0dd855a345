import { print } from "../code/print";
import { at, type Code, partsOf } from "../code/tree";

/** The variables that an assignment sets, each with its value: `{ total } = cart` sets `total` to `cart.total`. */
export function variablesSetBy(target: Code, value: Code): [variable: Code, value: Code][] {
  const isPattern =
    target.kind === "list" || (target.kind === "other" && /pattern|left_assignment_list/.test(target.type));
  if (!isPattern) return [[target, value]];
  const isByName = target.kind === "other" && target.type === "object_pattern";
  return partsOf(target).flatMap((part, position) => {
    const [key = part, variable = part] = part.kind === "other" && part.type === "pair_pattern" ? part.parts : [];
    const member = at(value, { kind: "member", object: value, name: isByName ? print(key) : `[${position}]` });
    return variablesSetBy(variable, member);
  });
}
