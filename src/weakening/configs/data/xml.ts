import { XMLParser } from "fast-xml-parser";
import { narrow, type Place, type Source, textAt, wholeOf } from "../place";
import { branch, type Data, keyed, leaf, Malformed } from "./tree";

const ATTRIBUTES = ":@";
const TEXT = "#text";

const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignoreDeclaration: true,
  ignorePiTags: true,
  parseTagValue: false,
  processEntities: false,
});

const isRecord = (value: unknown): value is Record<PropertyKey, unknown> => typeof value === "object" && value !== null;

/** Attributes and elements both become children. An element with text is a scalar, even if it has attributes. */
export function parseXml(source: Source): Data {
  let nodes: unknown;
  try {
    nodes = parser.parse(source.text);
  } catch {
    throw new Malformed("it is not valid XML");
  }
  const elements = elementsOf(nodes, source);
  if (elements.length === 0) throw new Malformed("it has no XML element");
  return branch("map", elements, wholeOf(source));
}

function elementsOf(nodes: unknown, source: Source): Data[] {
  return (Array.isArray(nodes) ? nodes : []).filter(isRecord).flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ATTRIBUTES && key !== TEXT);
    if (name === undefined) return [];
    const entry = placeOf(node, name, source);
    const children = [...attributesOf(node[ATTRIBUTES], entry), ...elementsOf(node[name], source)];
    const text = textOf(node[name]);
    if (text === "") return keyed(name, branch("map", children, entry), entry);
    const place = narrow(entry, text, textAt(entry).indexOf(">"));
    return keyed(name, { ...leaf("scalar", unescape(text), place), children }, entry);
  });
}

function placeOf(node: Record<PropertyKey, unknown>, name: string, source: Source): Place {
  const metadata = node[XMLParser.getMetaDataSymbol().valueOf()];
  const { startIndex: start, endIndex: end } = isRecord(metadata) ? metadata : {};
  if (typeof start !== "number" || typeof end !== "number") throw new Malformed(`its <${name}> is never closed`);
  return { source, start, end };
}

function textOf(nodes: unknown): string {
  const parts = (Array.isArray(nodes) ? nodes : []).filter(isRecord).map((node) => node[TEXT]);
  return parts.filter((part) => typeof part === "string").join("");
}

function attributesOf(attributes: unknown, element: Place): Data[] {
  return Object.entries(isRecord(attributes) ? attributes : {}).map(([name, value]) => {
    const start = narrow(element, `${name}=`).start;
    const place = narrow({ ...element, start }, String(value), name.length);
    return keyed(name, leaf("scalar", unescape(String(value)), place), { ...place, start });
  });
}

function unescape(text: string): string {
  const characters: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
  return text.replace(/&(amp|lt|gt|quot|apos);/g, (entity, name: string) => characters[name] ?? entity);
}
