import type { Analyzer } from "../../review/analysis";
import type { Engine } from "./client";
import { pack, type Slice } from "./parcel";

/** Lets a use case run on the extension host, with its long steps in an engine's thread. */
export function analyzerOn(engine: Engine): Analyzer {
  const send = (slice: Slice) => engine.run("receive", slice);
  return {
    analyze: async (change) => engine.run("analyze", await pack(change, send)),
    measureFiles: async (snapshot, config) =>
      engine.run("measureFiles", { parcel: await pack(snapshot, send), config }),
    evaluateSignals: async ({ metadata, checks }, { change, weakening, config }) =>
      engine.run("evaluateSignals", { parcel: await pack(change, send), metadata, checks, weakening, config }),
  };
}
