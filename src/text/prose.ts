// One that is never closed runs to the end, as Markdown renders it. That also keeps the search linear.
const COMMENT_OR_CODE = /<!--[^]*?(?:-->|(?![^]))|^ *(```|~~~)[^]*?(?:^ *\1|(?![^]))/gm;

/** The trimmed lines that an author says in their own voice: no HTML comment, code block or quotation. */
export function ownLines(markdown: string): string[] {
  return markdown
    .replace(COMMENT_OR_CODE, "")
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => !line.startsWith(">"));
}
