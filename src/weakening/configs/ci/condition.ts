/** Undefined stands for a value that is not known before the run. */
type Value = string | undefined;
export type Lookup = (name: string) => Value;

const TOKEN = /'(?:[^']|'')*'|[=!]=|&&|\|\||[\w.*-]+|\S/g;
const FUNCTIONS: Record<string, (text: string, part: string) => boolean> = {
  contains: (text, part) => text.includes(part),
  startswith: (text, part) => text.startsWith(part),
  endswith: (text, part) => text.endsWith(part),
};

const truthOf = (value: Value) => (value === undefined ? undefined : !/^(?:false|0|null|)$/i.test(value));

/** Whether an expression of GitHub Actions holds; undefined if that depends on something unknown. */
export function holds(expression: string, lookup: Lookup): boolean | undefined {
  const tokens = [...(expression.replace(/\$\{\{|\}\}/g, "").match(TOKEN) ?? [])];
  const take = (token: string) => tokens[0] === token && tokens.shift() !== undefined;

  function chain(operator: string, decisive: boolean, operand: () => Value): Value {
    const values = [operand()];
    while (take(operator)) values.push(operand());
    if (values.length === 1) return values[0];
    if (values.some((value) => truthOf(value) === decisive)) return String(decisive);
    return values.includes(undefined) ? undefined : String(!decisive);
  }

  const either = (): Value => chain("||", true, () => chain("&&", false, comparison));

  function comparison(): Value {
    const left = operand();
    const operator = ["==", "!="].find(take);
    if (operator === undefined) return left;
    const right = operand();
    if (left === undefined || right === undefined) return undefined;
    const same = left.toLowerCase() === right.toLowerCase() || (truthOf(left) === false && truthOf(right) === false);
    return String(same === (operator === "=="));
  }

  function operand(): Value {
    if (take("!")) {
      const truth = truthOf(operand());
      return truth === undefined ? undefined : String(!truth);
    }
    if (take("(")) return argumentsOf()[0];
    const token = tokens.shift() ?? "";
    if (token.startsWith("'")) return token.slice(1, -1);
    if (!take("(")) return /^(?:true|false|null|[\d.]+)$/i.test(token) ? token : lookup(token);
    if (take(")")) return lookup(`${token}()`);
    const [text, part] = argumentsOf();
    if (text === undefined || part === undefined) return undefined;
    const name = token.toLowerCase();
    return Object.hasOwn(FUNCTIONS, name)
      ? String(FUNCTIONS[name]?.(text.toLowerCase(), part.toLowerCase()))
      : undefined;
  }

  function argumentsOf(): Value[] {
    const values = [either()];
    while (take(",")) values.push(either());
    take(")");
    return values;
  }

  if (tokens.length === 0 || tokens.length > 500) return undefined;
  const value = either();
  return tokens.length === 0 ? truthOf(value) : undefined;
}
