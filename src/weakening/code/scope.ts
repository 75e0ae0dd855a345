import { nameSet } from "./chain";
import { print } from "./print";
import type { Code } from "./tree";

const SELF = nameSet("self this cls static $this Self");
const MOST_STEPS = 6;

/** The name by which `x`, `self.x` or `this.x` would be found in a scope. */
export function referenceIn(code: Code): string | undefined {
  if (code.kind === "name") return code.name;
  return code.kind === "member" && code.object.kind === "name" && SELF.has(code.object.name) ? code.name : undefined;
}

/** The same, or else `module.x`, by which what another file defines is found. */
export function qualifiedName(code: Code): string | undefined {
  const isQualified = code.kind === "member" && code.object.kind === "name";
  return referenceIn(code) ?? (isQualified ? print(code) : undefined);
}

/** What the names of a file, suite or test stand for. */
export class Scope {
  /** A parameter or loop variable has no values; a name that is set under a condition has several. */
  readonly own = new Map<string, Code[]>();

  constructor(private readonly parent?: Scope) {}

  declare(variables: readonly string[]): this {
    for (const name of variables) this.own.set(name, []);
    return this;
  }

  define(name: string, value: Code, { conditionally = false } = {}): void {
    const earlier = conditionally ? (this.lookUp(name) ?? []) : [];
    this.own.set(name, [...earlier.slice(-MOST_STEPS), value]);
  }

  lookUp(name: string): Code[] | undefined {
    return this.own.get(name) ?? this.parent?.lookUp(name);
  }

  isVariable(name: string): boolean {
    return this.lookUp(name)?.length === 0;
  }

  /** Every value that a reference may have; none for other code. */
  valuesOf(code: Code): Code[] {
    const name = qualifiedName(code);
    return (name === undefined ? undefined : this.lookUp(name)) ?? [];
  }

  /** Follows a reference for as long as it has one value. */
  resolve(code: Code): Code {
    let current = code;
    for (let step = 0; step < MOST_STEPS; step++) {
      const [value, other] = this.valuesOf(current);
      if (!value || other) break;
      current = value;
    }
    return current;
  }
}
