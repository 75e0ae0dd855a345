import type { Issue } from "../tracker/model";

export type CommentKind = "handoff" | "halt";

const FOOTER = /^Posted by Premerge (halt path )?for revision ([0-9a-f]{40,64})$/;

export function footerOf(kind: CommentKind, revision: string): string {
  return `_Posted by Premerge ${kind === "halt" ? "halt path " : ""}for revision \`${revision}\`_`;
}

/**
 * What a line says if it is a footer, whichever way Linear rewrote its emphasis. Other people's text never starts a
 * line of a comment, so a list item or a quotation is no footer.
 */
export function readFooter(line: string): { kind: CommentKind; revision: string } | undefined {
  if (/^\s*\*\s/.test(line)) return undefined;
  const [, halt, revision] =
    FOOTER.exec(
      line
        .replace(/[\\*_`]/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    ) ?? [];
  return revision === undefined ? undefined : { kind: halt ? "halt" : "handoff", revision };
}

/** A comment down to its footer, and the rest. Undefined if it has no such footer. */
export function splitAtFooter(body: string, kind: CommentKind, revision: string) {
  const lines = body.split("\n");
  const end = lines.map(readFooter).findIndex((footer) => footer?.kind === kind && footer.revision === revision) + 1;
  const text = lines.slice(0, end).join("\n");
  return end === 0 ? undefined : { text, below: body.slice(text.length).trimEnd() };
}

export function tagOf(issueId: string, key: string): string {
  return `halt-finding: ${issueId}/${key}`;
}

/** Whether a description holds a finding's tag, under any identifier that the issue has had. */
export function holdsTag(description: string, { id, formerIds = [] }: Issue, key: string): boolean {
  // Linear escapes punctuation, and turns an identifier into a link.
  const text = description.replace(/\[([\w\\-]+)\]\([^()\s]*\)/g, "$1").replace(/\\(.)/g, "$1");
  return [id, ...formerIds].some((name) => text.includes(tagOf(name, key)));
}

/** Breaks the words of a footer or a tag, invisibly, where they stand in someone else's text. */
export function withoutMarkers(text: string): string {
  return text.replace(/Posted(?=\s+by\s+Premerge)|halt(?=-finding)/gi, "$&\u200b");
}
