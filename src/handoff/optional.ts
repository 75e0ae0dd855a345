import { blocks } from "./markdown";

/** The labelled parts of a draft, each with a hint where the author may want to add something. */
const HINTS = {
  "What shipped": undefined,
  "Deviations from the PRD": "where the result differs from what was asked, and why",
  "Surprises during implementation": "what you learned that the diff does not show",
  "Known gaps / deferred": "what is left for later",
  "Documentation changes": undefined,
  "Golden path": undefined,
  "Edge cases worth checking": "inputs or states that may break it",
};

const labelOf = (name: string) => `**${name}**`;
const hintOf = (hint: string | undefined) => hint && `<!-- Optional: ${hint}. -->`;

const LABELS = Object.keys(HINTS).map(labelOf);

export function part(name: keyof typeof HINTS, ...content: (string | false | undefined)[]): string {
  return blocks(labelOf(name), ...content, hintOf(HINTS[name]));
}

/** Drops the hints, and each label that then has nothing below it. A hint that was typed into is the author's text. */
export function withoutEmptyParts(text: string): string {
  const hints = Object.values(HINTS).flatMap((hint) => hintOf(hint) ?? []);
  const lines = hints.reduce((rest, hint) => rest.replace(`\n${hint}`, "").replace(hint, ""), text).split("\n");
  const isLabel = (line: string) => LABELS.includes(line.trim());
  const kept: string[] = [];
  const endPart = () => {
    const last = kept.findLastIndex((line) => line.trim() !== "");
    kept.length = isLabel(kept[last] ?? "") ? last : Math.min(kept.length, last + 2);
  };
  for (const line of lines) {
    if (isLabel(line) || line.startsWith("## ")) endPart();
    kept.push(line);
  }
  endPart();
  return kept.join("\n").trim();
}
