import { normalizeText } from "../text/decode";

const CRITERIA =
  /^(?:#+\s*|\*\*|__)?(?:acceptance(?: criteria| tests)?|definition of done|done when|success criteria)[\s:*_]*$/i;
const HEADING = /^(?:#+\s|(?:\*\*|__)[^*_]+(?:\*\*|__):?$|\w[\w ]{0,30}:$)/;
const ITEM = /^(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i;

/** The items, or else the paragraphs, under an issue's heading for acceptance criteria, as plain text. */
export function acceptanceCriteria(description: string): string[] {
  const lines = normalizeText(description)
    .replace(/<!--[^]*?-->/g, "")
    .split("\n")
    .map((line) => line.trim());
  const start = lines.findIndex((line) => CRITERIA.test(line));
  if (start < 0) return [];
  const criteria: string[] = [];
  let isList = false;
  let continues = false;
  for (const line of lines.slice(start + 1)) {
    const isItem = ITEM.test(line);
    if (HEADING.test(line) || (isList && !continues && !isItem && line !== "")) break;
    isList ||= isItem;
    if (continues && !isItem && line !== "") criteria.push(`${criteria.pop() ?? ""} ${line}`);
    else if (line !== "") criteria.push(line.replace(ITEM, ""));
    continues = line !== "";
  }
  return criteria.map((text) => text.replace(/\*\*([^*]+)\*\*/g, "$1").replace(/\\([\W_])/g, "$1"));
}
