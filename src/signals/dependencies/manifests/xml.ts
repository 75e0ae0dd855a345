import type { Data } from "../../../weakening/configs/data/tree";
import { parseXml } from "../../../weakening/configs/data/xml";
import { createLineIndex } from "../lines";

/** An element or an attribute: MSBuild takes most values in either form. */
export interface Element {
  name: string;
  line: number;
  text: string;
  children: Element[];
  parent?: Element;
}

/** All of them, in document order. Throws on text that is not well formed. */
export function parseElements(text: string): Element[] {
  const lineOf = createLineIndex(text);
  const all: Element[] = [];
  const visit = (node: Data, parent?: Element) => {
    const element: Element = { name: node.key, line: lineOf(node.entry.start), text: node.text, children: [], parent };
    all.push(element);
    parent?.children.push(element);
    for (const child of node.children) visit(child, element);
  };
  for (const root of parseXml({ path: "", text }).children) visit(root);
  return all;
}

export function childText(element: Element | undefined, name: string): string | undefined {
  return element?.children.find((child) => child.name.toLowerCase() === name.toLowerCase())?.text;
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
