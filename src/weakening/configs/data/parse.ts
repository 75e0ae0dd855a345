import type { Grammars } from "../../../syntax/parser";
import { timeToRead, withinTime } from "../../../text/time-limit";
import type { Format } from "../files";
import { type Source, wholeOf } from "../place";
import { type Data, leaf } from "./tree";

/** Loads only the parser that the format needs. Throws `Malformed`. */
export async function parseData(source: Source, format: Format, grammars: Grammars): Promise<Data> {
  const inTime = (parse: (source: Source) => Data) => withinTime(timeToRead(source.text.length), () => parse(source));
  switch (format) {
    case "json":
      return inTime((await import("./json")).parseJson);
    case "yaml":
      return inTime((await import("./yaml")).parseYaml);
    case "json-or-yaml":
      return parseData(source, /^\s*(?:\{|\/[/*])/.test(source.text) ? "json" : "yaml", grammars);
    case "toml":
      return inTime((await import("./toml")).parseToml);
    case "ini":
      return inTime((await import("./ini")).parseIni);
    case "xml":
      return inTime((await import("./xml")).parseXml);
    case "gradle":
      return inTime((await import("./gradle")).parseGradle);
    case "javascript":
    case "typescript": {
      const { readJavaScript } = await import("./javascript");
      return (await grammars(format))(source.text, (root) => inTime(() => readJavaScript(root, source)));
    }
    case "ruby":
    case "python": {
      const { readCalls } = await import("./calls");
      return (await grammars(format))(source.text, (root) => inTime(() => readCalls(root, source)));
    }
    case "text":
      return leaf("scalar", source.text, wholeOf(source));
  }
}
