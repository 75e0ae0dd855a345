import type { Grammars } from "../../../syntax/parser";
import type { Format } from "../files";
import { type Source, wholeOf } from "../place";
import { type Data, leaf } from "./tree";

/** Loads only the parser that the format needs. Throws `Malformed`. */
export async function parseData(source: Source, format: Format, grammars: Grammars): Promise<Data> {
  switch (format) {
    case "json":
      return (await import("./json")).parseJson(source);
    case "yaml":
      return (await import("./yaml")).parseYaml(source);
    case "json-or-yaml":
      return parseData(source, /^\s*(?:\{|\/[/*])/.test(source.text) ? "json" : "yaml", grammars);
    case "toml":
      return (await import("./toml")).parseToml(source);
    case "ini":
      return (await import("./ini")).parseIni(source);
    case "xml":
      return (await import("./xml")).parseXml(source);
    case "gradle":
      return (await import("./gradle")).parseGradle(source);
    case "javascript":
    case "typescript": {
      const { readJavaScript } = await import("./javascript");
      return (await grammars(format))(source.text, (root) => readJavaScript(root, source));
    }
    case "ruby":
    case "python": {
      const { readCalls } = await import("./calls");
      return (await grammars(format))(source.text, (root) => readCalls(root, source));
    }
    case "text":
      return leaf("scalar", source.text, wholeOf(source));
  }
}
