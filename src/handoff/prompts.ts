const PROMPT = /\[Fill in:[^\]\n]*\]?/g;
const CODE_OR_ESCAPE = /\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g;

export interface PromptPlace {
  /** Lines and columns start at 0. */
  line: number;
  column: number;
  text: string;
}

/** A visible request for what only the author knows. */
export function prompt(request: string): string {
  return `[Fill in: ${request}]`;
}

/** The prompts left in a draft. The same words in code, or escaped as other people's text is, are none. */
export function promptsIn(draft: string): PromptPlace[] {
  return draft
    .split("\n")
    .flatMap((text, line) =>
      [...withoutCode(text).matchAll(PROMPT)].map((match) => ({ line, column: match.index, text: match[0] })),
    );
}

/** A line with its code spans and escapes blanked, so that columns hold. */
export function withoutCode(line: string): string {
  return line.replace(CODE_OR_ESCAPE, (match) => " ".repeat(match.length));
}
