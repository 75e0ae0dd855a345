import { type Change, type ChangedFile, type Gap, gapIn } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import type { Finding } from "../finding";
import type { RepositoryFiles } from "../repository";
import type { Verdict } from "../verdict";
import { identify, isPolicy } from "./files";

export interface ConfigComparison {
  findings: Finding[];
  verdicts: Verdict[];
  unread: Gap[];
  compared: number;
}

const NAMED_AS_TESTS = /(?:^|\/)(?:Test|test_)\w*\.\w+$|(?:Tests?|[._](?:test|spec))\.\w+$/;

const eitherPath = (file: ChangedFile, test: (path: string) => unknown) => test(file.path) || test(file.oldPath ?? "");

const isMovedTest = ({ status, oldClass, path }: ChangedFile) =>
  status === "renamed" && oldClass === "test" && NAMED_AS_TESTS.test(path);

/** What a change's runner, coverage, build and CI configuration no longer checks. Loads only the readers it needs. */
export async function compareConfigs(
  change: Change,
  _repository: RepositoryFiles,
  grammars: Grammars,
): Promise<ConfigComparison> {
  const policies = change.files.filter((file) => eitherPath(file, isPolicy));
  const configs = change.files.filter((file) => eitherPath(file, identify) && file.oldClass !== "generated");
  const moved = change.files.filter(isMovedTest);
  const files = [...policies, ...configs];
  if (files.length + moved.length === 0) return { findings: [], verdicts: [], unread: [], compared: 0 };
  const outcomes = [
    ...files.flatMap((file) => gapIn(file) ?? []),
    ...(policies.length > 0 ? await (await import("./policy")).comparePolicy(policies) : []),
    ...(configs.length > 0 ? await (await import("./analyze")).analyze(configs, change, grammars) : []),
    ...(moved.length > 0 ? await (await import("./moves")).compareMoves(moved, change, grammars) : []),
  ];
  const { toFindings } = await import("./findings");
  const verdicts = outcomes.filter((outcome) => "rule" in outcome);
  const placed = toFindings(verdicts, [...files, ...moved]);
  const gaps = [...outcomes.filter((outcome) => "reason" in outcome), ...placed.gaps];
  const unread = [...new Map(gaps.map((gap) => [JSON.stringify(gap), gap])).values()];
  return { findings: placed.findings, verdicts: [], unread, compared: files.length };
}
