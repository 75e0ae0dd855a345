import { comparisonAsJson } from "../../compare/formats/json";
import { comparisonAsMarkdown } from "../../compare/formats/markdown";
import { comparisonAsText } from "../../compare/formats/text";
import type { Comparison } from "../../compare/model";
import { PremergeError } from "../../errors";
import { type CliContext, type ExitCode, printResult, readFlagFile } from "../context";
import type { CompareFlags } from "./compare";

const FORMATS = { text: comparisonAsText, json: comparisonAsJson, markdown: comparisonAsMarkdown };

export async function runCompare(context: CliContext, targets: string[], flags: CompareFlags): Promise<ExitCode> {
  const ways = [targets[0], flags.issue, flags.spec].filter((way) => way !== undefined);
  if (ways.length !== 1) {
    const problem = ways.length === 0 ? "There is nothing to compare." : "The candidates are named in two ways.";
    throw new PremergeError("bad-argument", problem, "Give one of: --issue N, pull requests, or --spec FILE.");
  }
  const comparison =
    flags.spec === undefined
      ? await (await import("./compare-github")).compareOnGitHub(context, targets, flags.issue)
      : await compareFile(context, flags.spec);
  printResult(FORMATS[flags.format](comparison));
  return comparison.verdict.mode === "happy" ? 0 : 1;
}

async function compareFile(context: CliContext, file: string): Promise<Comparison> {
  const { compareSpec } = await import("../../compare/spec");
  return compareSpec(await readFlagFile(context, "--spec", file), file);
}
