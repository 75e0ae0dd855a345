import { firstWhere, groupBy } from "../collections";
import type { TextEdit } from "../finding";
import type { Comparison } from "../align/compare";
import type { Kept } from "../model/file";
import type { Unit } from "../model/model";
import type { Span } from "../source";
import { reindented, replace, revert, whereItWas, wholeFile } from "./revert";

export interface Gap {
  /** The line to mark on the head side. */
  line: Span;
  restore?: TextEdit[];
}

/** Finds where a removed unit stood, by the neighbours that survive in its file. */
export class Gaps {
  private readonly neighbours: Map<Unit | undefined, Kept[]>;
  private readonly counterparts: Map<Unit, Unit>;

  constructor({ files, pairs }: Comparison) {
    const inPlace = pairs.filter(({ before, after }) => before.sides === after.sides);
    const paired = inPlace.map(({ before, after }) => ({ parent: before.parent, before, after }));
    const all = [...files.flatMap(({ kept }) => kept), ...paired].sort((a, b) => a.before.start - b.before.start);
    this.neighbours = groupBy(all, ({ parent }) => parent);
    this.counterparts = new Map(inPlace.map(({ before, after }) => [before, after]));
  }

  of(unit: Unit): Gap {
    const head = unit.sides.after;
    // These belong among lines that are no tests, so their neighbours say nothing of their place.
    if (unit.form === "example" || unit.form === "reference") {
      const file = wholeFile(unit.sides);
      return { line: head.lineAt(whereItWas(file, unit)), restore: revert(file, { base: [unit] }) };
    }
    const place = this.placeOf(unit);
    if (!place) return { line: unit.parent ? this.of(unit.parent).line : head.lineAt(0) };
    const { offset, indent, opensLine } = place;
    const code = indent + reindented({ ...unit, end: unit.end + (unit.source.text[unit.end] === ";" ? 1 : 0) }, indent);
    const text = opensLine ? `${code}\n\n` : `${head.text === "" ? "" : "\n\n"}${code}`;
    const next = opensLine ? offset : Math.min(offset + 1, head.text.length);
    const marked = /\S/.exec(head.text.slice(next, next + 500));
    const line = head.lineAt(marked ? next + marked.index : Math.max(0, Math.min(offset, head.text.trimEnd().length)));
    return { line, restore: [replace(head, { start: offset, end: offset }, text)] };
  }

  private placeOf(unit: Unit): { offset: number; indent: string; opensLine: boolean } | undefined {
    const head = unit.sides.after;
    const siblings = this.neighbours.get(unit.parent) ?? [];
    const position = firstWhere(siblings, ({ before }) => before.start >= unit.start);
    const [previous, next] = [siblings[position - 1]?.after, siblings[position]?.after];
    if (previous && head.standsAlone(previous)) {
      return { offset: head.lineEnd(previous.end), indent: head.indentAt(previous.start), opensLine: false };
    }
    if (next && head.standsAlone(next)) {
      let offset = head.lineStart(next.start);
      while (offset > 0 && /^(?:\/\/|\/?\*|#)/.test(head.slice(head.lineAt(offset - 1))))
        offset = head.lineStart(offset - 1);
      return { offset, indent: head.indentAt(next.start), opensLine: true };
    }
    const parent = unit.parent && this.counterparts.get(unit.parent);
    if (!parent) return undefined;
    const last = parent.start + head.slice(parent).trimEnd().length;
    const isClosed = parent.parent !== undefined && /^(?:\}|end\b)/.test(head.slice(head.lineAt(last)));
    if (parent.parent && head.lineStart(last) <= parent.title.start) return undefined;
    const offset = isClosed ? head.lineStart(last) - 1 : head.lineEnd(last);
    return { offset, indent: unit.source.indentAt(unit.start), opensLine: false };
  }
}
