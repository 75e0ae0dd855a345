import type { Change } from "../change/model";
import { isCode } from "../change/path-patterns";
import type { Grammars } from "../syntax/parser";
import { acknowledge } from "./acknowledgements";
import { compareConfigs } from "./configs/compare";
import type { Finding, WeakeningResult } from "./finding";
import { findByLinePatterns } from "./line-patterns";

const PRIORITIES = ["high", "medium", "low"];

export class WeakeningAnalyzer {
  constructor(private readonly grammars: Grammars) {}

  async analyze(change: Change): Promise<WeakeningResult> {
    const files = change.files.filter((file) => [file.class, file.oldClass].includes("test") && isCode(file.path));
    const configs = await compareConfigs(change, this.grammars);
    return {
      findings: acknowledge([...findByLinePatterns(files), ...configs.findings], change).sort(byImportance),
      unread: [...files.map(({ path }) => ({ path, reason: "compared by line patterns only" })), ...configs.unread],
      testChanges: [],
      compared: { testFiles: files.length, configFiles: configs.compared },
    };
  }
}

function byImportance(a: Finding, b: Finding): number {
  const byPath = Number(a.path > b.path) - Number(a.path < b.path);
  return PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) || byPath || a.line - b.line;
}
