import { type Data, get, itemsOf } from "../data/tree";
import type { Job, Limit, Step } from "../steps/model";
import { allowedFailures, jobOf, stepOf } from "./jobs";
import { combine, fits, limitIf, limitOn, nameOf, type Variant, variantOf } from "./matrix";

const TRAVIS_AXES = /^(?:os|arch|node_js|python|rvm|ruby|gemfile|jdk|php|go|rust|dotnet|mono|scala|compiler)$/;
const TRAVIS_DEFAULTS = new Map([
  ["node_js", "npm test"],
  ["ruby", "rake"],
  ["go", "go test ./..."],
  ["java", "mvn test"],
  ["rust", "cargo test"],
  ["php", "phpunit"],
]);

/** What never holds for a pull request. Any branch may be the one that is merged into, unless its name says otherwise. */
const NEVER =
  /^(?:false|type ?==? ?["']?(?:cron|api)\b.*|tag (?:IS present|=.*)|branch ?==? ?["']?(?:disabled?|never|none|nope|skip|off|(?:do-?)?not?)(?:[-_]\S*|["'])?)$/i;

export function travisJobs(root: Data): Job[] {
  const setting = (key: string) => get(root, "jobs", key) ?? get(root, "matrix", key);
  const environment = get(root, "env", "matrix") ?? get(root, "env", "jobs") ?? get(root, "env");
  const axes = root.children.filter(({ key }) => TRAVIS_AXES.test(key));
  if (environment?.kind === "list") axes.push({ ...environment, key: "env" });
  const included = itemsOf(setting("include"));
  const job = (name: string, holder: Data, variants: Variant[]) => {
    const entries = holder === root ? included.filter((entry) => !get(entry, "script")) : [holder];
    const limits = [
      ...limitIf("off", get(root, "if"), neverHolds(root)),
      ...entries.filter(neverHolds).flatMap((entry) => switchedOff(entry, entries, variants)),
      ...allowedFailures(setting("allow_failures"), variants),
    ];
    return jobOf(name, holder, travisSteps(holder, root, limits), variants);
  };
  const plain = included.filter((entry) => !get(entry, "script")).map(travisVariant);
  const excluded = itemsOf(setting("exclude")).map(variantOf);
  const isWanted = (variant: Variant) => !excluded.some((entry) => entry.size > 0 && fits(variant, entry));
  const own = included.filter((entry) => get(entry, "script"));
  return [
    job("script", root, [...(axes.length > 0 || plain.length === 0 ? combine(axes).filter(isWanted) : []), ...plain]),
    ...own.map((entry) => job(nameOf(travisVariant(entry)), entry, [travisVariant(entry)])),
  ];
}

function neverHolds(holder: Data): boolean {
  const condition = get(holder, "if")?.text.trim() ?? "";
  const fails = (alternative: string) => alternative.split(/ (?:AND|&&) /i).some((term) => NEVER.test(term));
  return !/[()]/.test(condition) && condition.split(/ (?:OR|\|\|) /i).every(fails);
}

/** The limit of an entry's condition, unless a twin of the entry still runs. */
function switchedOff(entry: Data, entries: Data[], variants: Variant[]): Limit[] {
  const name = nameOf(travisVariant(entry));
  const hasTwin = entries.some((other) => !neverHolds(other) && nameOf(travisVariant(other)) === name);
  return limitOn(variants, "off", get(entry, "if"), (variant) => !hasTwin && nameOf(variant) === name);
}

function travisVariant(entry: Data): Variant {
  return new Map([...variantOf(entry)].filter(([key]) => TRAVIS_AXES.test(key) || /^(?:env|name|stage)$/.test(key)));
}

function travisSteps(job: Data, root: Data, limits: Limit[]): Step[] {
  const setting = (key: string) => get(job, key) ?? get(root, key);
  const [script, language] = [setting("script"), setting("language")];
  const implied = script ? [] : [stepOf(language ?? root, limits, TRAVIS_DEFAULTS.get(language?.text ?? "ruby") ?? "")];
  // A script of any name is taken for the tests, unless another line says that it runs them.
  const titleOf = (line: Data) =>
    itemsOf(script).some((other) => other !== line && /\b(?:py)?tests?\b/.test(other.text))
      ? undefined
      : (get(job, "stage")?.text ?? "test");
  const afterwards = ["after_success", "after_script"].flatMap((key) => {
    const ignored = limitIf("tolerated", setting(key), true).map((limit) => ({ ...limit, reason: key }));
    return itemsOf(setting(key)).map((line) => stepOf(line, ignored));
  });
  return [
    ...itemsOf(setting("before_script")).map((line) => stepOf(line, limits)),
    ...itemsOf(script).map((line) => ({ ...stepOf(line, limits), title: titleOf(line) })),
    ...implied.map((step) => ({ ...step, title: "test" })),
    ...afterwards,
  ];
}
