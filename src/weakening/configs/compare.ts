import { type Change, type Gap, gapIn } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import type { Finding } from "../finding";
import { isPolicy } from "./files";

export interface ConfigComparison {
  findings: Finding[];
  unread: Gap[];
  compared: number;
}

/** What a change's runner, coverage, build and CI configuration no longer checks. */
export async function compareConfigs(change: Change, _grammars: Grammars): Promise<ConfigComparison> {
  const files = change.files.filter((file) => isPolicy(file.path) || isPolicy(file.oldPath ?? ""));
  if (files.length === 0) return { findings: [], unread: [], compared: 0 };
  const [{ comparePolicy }, { toFindings }] = await Promise.all([import("./policy"), import("./verdict")]);
  const findings = toFindings(await comparePolicy(files), files);
  return { findings, unread: files.flatMap((file) => gapIn(file) ?? []), compared: files.length };
}
