// Python's fixtures and Go's helpers are used by name, with no import to follow.

interface Definition {
  text: string;
  /** Absent if it concerns every test, as a hook or an automatic fixture does. */
  name?: string;
}

const START = /(?<!^@.*\n|^\)\n(?=(?:async )?def ))^(?=[^\s)\]}])/m;
const NAME = /^(?:(?:async )?def|class|func(?: \([^)]*\))?|var|const|type) (\w+)|^(\w+) *[:=]/m;
const FOR_EVERY_TEST = /\bautouse *= *True|^(?:def pytest_|pytest\w+ *=|collect_ignore|func (?:init|TestMain)\()/m;
const INERT = /^(?:import\b|from \S+ import|package |#|\/\/|["']|\s*$)/;

function definitionsIn(text: string): Definition[] {
  return text
    .split(START)
    .map((piece) => piece.trim())
    .filter((piece) => !INERT.test(piece))
    .map((piece) => {
      const [, declared, assigned] = NAME.exec(piece) ?? [];
      const alias = /^@[\w.]*fixture\([^)]*\bname *= *["'](\w+)/.exec(piece)?.[1];
      return { text: piece, name: FOR_EVERY_TEST.test(piece) ? undefined : (alias ?? declared ?? assigned) };
    });
}

/**
 * The names whose meaning an edit changes: those that it defines anew, and those in `helpers` that are built on them.
 * Undefined if it reaches every test.
 */
export function changedNames(before: string, after: string, helpers: readonly string[]): Set<string> | undefined {
  const [old, current] = [definitionsIn(before), definitionsIn(after)];
  const lacking = (some: Definition[], others: Definition[]) => {
    const texts = new Set(others.map(({ text }) => text));
    return some.filter(({ text }) => !texts.has(text));
  };
  const all = helpers.flatMap(definitionsIn).map((it) => ({ ...it, words: wordsIn(it.text) }));
  const names = new Set([...lacking(old, current), ...lacking(current, old)].map(({ name }) => name));
  for (const name of names) {
    if (name === undefined) return undefined;
    for (const user of all) if (user.words.has(name)) names.add(user.name);
  }
  return new Set([...names].filter((name) => name !== undefined));
}

export const wordsIn = (text: string) => new Set(text.match(/\w+/g));
