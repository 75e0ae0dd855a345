import { type ChangedFile, textOf } from "../../../change/model";
import { quote } from "../../verdict";
import { type Draft, loss } from "../outcomes";
import { wholeOf } from "../place";
import { nameOf } from "./model";
import { holdsNoTests, matcherOf } from "./patterns";
import type { Located, Surroundings } from "./surroundings";

/** Suites that are usually left out because another command runs them. */
const OWN_RUN = /integration|e2e|functional|acceptance|browser|smoke|system|perf|\bit\b|itcase/i;

/** Test files that move to where the configuration leaves them out. */
export function compareMoves(moved: readonly ChangedFile[], around: Surroundings): Draft[] {
  const takes = ({ setting, profile }: Located, path: string) =>
    !setting.unknown && /\w/.test(setting.value) && matcherOf(setting.value, profile.folder)(path);
  return moved.flatMap(({ path, oldPath = path, after }) => {
    const found = around.all("after", "exclude").find((each) => takes(each, path) && !holdsNoTests(each.setting.value));
    if (!found || OWN_RUN.test(found.setting.value)) return [];
    const { setting, profile } = found;
    const wasOut = around
      .all("before", "exclude")
      .some((each) => each.profile.id === profile.id && takes(each, oldPath));
    if (wasOut || around.all("after", "include").some((each) => each.profile !== profile && takes(each, path)))
      return [];
    const what = `The file moves to where ${nameOf(profile, setting)} leaves it out: ${quote(setting.value)}`;
    return loss(what, { rule: "suite-excluded", after: wholeOf({ path, text: textOf(after) ?? "" }) });
  });
}
