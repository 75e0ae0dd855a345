import type { Gap } from "../../../change/model";
import { plainLine } from "../../../text/escape";
import { quote } from "../verdict";
import type { Profile, Setting } from "./model";

/** Such as "`global.branches` of jest". */
export function nameOf({ tool }: Profile, { name }: Setting): string {
  if (name === "") return `the command line of ${tool}`;
  const key = quote(name.split(" ").slice(-3).join("."));
  return tool === "" ? key : `${key} of ${tool}`;
}

export function unevaluated(profile: Profile, setting: Setting): Gap {
  const reason = `${nameOf(profile, setting)} changed, and its effect cannot be told without running it`;
  return { path: setting.place.source.path, reason: plainLine(reason) };
}
