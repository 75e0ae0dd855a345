import { XMLParser } from "fast-xml-parser";
import { at, entriesAt, isTable, listAt, stringAt } from "../../data";
import { createLineIndex } from "../lines";

export interface Element {
  name: string;
  line: number;
  text: string;
  attributes: Map<string, string>;
  children: Element[];
  parent?: Element;
}

const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  removeNSPrefix: true,
  ignoreDeclaration: true,
  ignorePiTags: true,
});

/** Every element, in document order. Throws on text that is not well formed. */
export function parseElements(text: string): Element[] {
  const lineOf = createLineIndex(text);
  const all: Element[] = [];
  const visit = (node: unknown, parent?: Element) => {
    const [name, content] = entriesAt(node).find(([key]) => key !== ":@" && key !== "#text") ?? [];
    if (name === undefined) return;
    const element: Element = {
      name,
      line: lineOf(offsetOf(node)),
      text: listAt(content)
        .map((child) => stringAt(child, "#text") ?? "")
        .join(""),
      attributes: new Map(entriesAt(node, ":@").map(([key, value]) => [key.toLowerCase(), String(value)])),
      children: [],
      parent,
    };
    all.push(element);
    parent?.children.push(element);
    for (const child of listAt(content)) visit(child, element);
  };
  for (const node of listAt(parser.parse(text, true))) visit(node);
  return all;
}

function offsetOf(node: unknown): number {
  const metadata: unknown = isTable(node) ? Reflect.get(node, XMLParser.getMetaDataSymbol().valueOf()) : undefined;
  return Number(at(metadata, "startIndex") ?? 0);
}

export function childText(element: Element | undefined, name: string): string | undefined {
  return element?.children.find((child) => child.name === name)?.text;
}

/** Fills in references to properties, which may refer to further ones. Unknown ones stay as written. */
export function expand(text: string, reference: RegExp, properties: ReadonlyMap<string, string>): string {
  const mostRounds = 4;
  const longest = 1000;
  let expanded = text;
  for (let round = 0; round < mostRounds && expanded.length < longest; round++) {
    expanded = expanded.replace(reference, (whole, name: string) => properties.get(name) ?? whole);
  }
  return expanded;
}
