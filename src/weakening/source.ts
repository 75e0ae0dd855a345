import { firstWhere } from "./collections";
import type { Range } from "./finding";

/** Offsets into a text; the end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const spanOf = ({ start, end }: Span): Span => ({ start, end });
export const encloses = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

/** One side of one file. */
export class Source {
  private lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  slice(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  range(span: Span): Range {
    const [line, column] = this.position(span.start);
    const [endLine, endColumn] = this.position(span.end);
    return { line, column, endLine, endColumn };
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  lineEnd(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end < 0 ? this.text.length : end;
  }

  indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.lineStart(offset), this.lineEnd(offset)))?.[0] ?? "";
  }

  /** The line that holds an offset, without its indentation. */
  lineAt(offset: number): Span {
    return { start: this.lineStart(offset) + this.indentAt(offset).length, end: this.lineEnd(offset) };
  }

  /** The whole lines that a span touches, with the last line break. */
  linesOf(span: Span): Span {
    return { start: this.lineStart(span.start), end: Math.min(this.lineEnd(span.end) + 1, this.text.length) };
  }

  /** Whether a span shares its lines with nothing but separators and a trailing comment. */
  standsAlone(span: Span): boolean {
    const before = this.text.slice(this.lineStart(span.start), span.start);
    return before.trim() === "" && /^[\s,;]*(?:$|\/\/|#(?!\[))/.test(this.text.slice(span.end, this.lineEnd(span.end)));
  }

  private position(offset: number): [line: number, column: number] {
    const starts = (this.lineStarts ??= lineStartsIn(this.text));
    const line = firstWhere(starts, (start) => start > offset);
    return [line, offset - (starts[line - 1] ?? 0) + 1];
  }
}

function lineStartsIn(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts;
}
