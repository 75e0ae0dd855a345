import { gapLines, section } from "../prove/text";
import { locationLabel } from "../review/wording";
import { plainLine } from "../text/escape";
import { listSome } from "../text/format";
import type { Mutation } from "./model";
import { isMissed, lossLabel, missedLabel } from "./wording";

export function mutationAsText({ outcome, summary, mutants, losses, gaps, log }: Mutation): string {
  const notRun = [...new Set(mutants.filter(({ status }) => status === "not-run").map(locationLabel))];
  const lines = [
    `[${outcome === "inconclusive" ? "INCONCLUSIVE" : "PLANTED BUGS"}] ${summary}`,
    ...section(
      "Bugs that no test noticed",
      mutants.filter(isMissed).map((it) => `• ${locationLabel(it)}:${it.column}  ${missedLabel(it)}`),
    ),
    ...section(
      "Test edits that lost a check",
      losses.flatMap((it) => [`• ${locationLabel(it.finding)}  ${it.finding.message}`, `  ${lossLabel(it)}`]),
    ),
    ...section("Not run", [...gapLines(gaps), ...(notRun.length > 0 ? [`• Bugs at ${listSome(notRun, 10)}`] : [])]),
    ...(log === undefined ? [] : ["", `Log: ${log}`]),
  ];
  return lines.map(plainLine).join("\n");
}
