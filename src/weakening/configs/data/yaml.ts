import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Pair, parseAllDocuments, visit } from "yaml";
import { type Place, type Source, wholeOf } from "../place";
import { branch, type Data, Flawed, keyed, leaf, Malformed, NEXT_DOCUMENT } from "./tree";

// A few lines of nested aliases can stand for billions of values.
const MOST_VALUES = 200_000;

/** Aliases and merge keys are resolved. Every scalar is kept as the text that was written. */
export function parseYaml(source: Source): Data {
  // PHPStan's NEON is YAML for the most part, but indents with tabs.
  const isNeon = source.path.includes(".neon");
  const documents = parseAllDocuments(isNeon ? source.text.replaceAll("\t", " ") : source.text, {
    schema: "failsafe",
    uniqueKeys: false,
    logLevel: "error",
  });
  const [first = leaf("scalar", "", wholeOf(source)), ...later] = documents.map((each) => dataOf(each, source));
  const children = [...first.children, ...later.map((each) => keyed(NEXT_DOCUMENT, each, each.place))];
  const flawed = documents.flatMap(({ errors }) => errors.map(({ linePos }) => linePos?.[0].line ?? 1));
  if (flawed.length === 0 || isNeon) return { ...first, children };
  const lines = source.text.split("\n");
  const flaws = [...new Set(flawed)].map((line) => lines[line - 1]).join("\n");
  throw new Flawed(`it is not valid YAML at line ${flawed[0] ?? 1}`, { ...first, children }, flaws);
}

function dataOf(document: Document, source: Source): Data {
  const anchors = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  visit(document, {
    Alias: (_, alias) => void targets.set(alias, anchors.get(alias.source)),
    Value: (_, node) => void anchors.set(node.anchor ?? "", node),
  });

  let values = 0;
  const open = new Set<unknown>();
  const placeOf = (node: unknown, otherwise: Place): Place => {
    if (!isNode(node) || !node.range) return otherwise;
    const [start, end] = node.range;
    return { source, start, end: start + source.text.slice(start, end).trimEnd().length };
  };

  function convert(node: unknown, parent: Place): Data {
    if (open.has(node)) throw new Malformed("its YAML aliases expand without end");
    if (++values > MOST_VALUES) throw new Malformed("its YAML holds too many values, with aliases expanded");
    const place = placeOf(node, parent);
    open.add(node);
    const data = isAlias(node) ? { ...convert(targets.get(node), place), entry: place } : convertValue(node, place);
    open.delete(node);
    return data;
  }

  function convertValue(node: unknown, place: Place): Data {
    if (isMap(node)) return branch("map", entriesOf(node.items, place), place);
    if (!isSeq(node)) return leaf("scalar", isScalar(node) ? String(node.value) : "", place);
    const items = node.items.map((item) => convert(item, place));
    return { ...branch("list", items, place), text: node.tag ?? "" };
  }

  function entriesOf(pairs: Pair[], parent: Place): Data[] {
    const entries = pairs.map((pair) => {
      const key = convert(pair.key, parent);
      const end = placeOf(pair.value, key.place).end;
      return keyed(key.text, convert(pair.value, key.place), { ...key.entry, end });
    });
    const merged = entries
      .filter(({ key }) => key === "<<")
      .flatMap((entry) => (entry.kind === "list" ? entry.children.toReversed() : [entry]))
      .flatMap((map) => map.children);
    const all = [...merged, ...entries.filter(({ key }) => key !== "<<")];
    return [...new Map(all.map((entry) => [entry.key, entry])).values()];
  }

  return convert(document.contents, wholeOf(source));
}
