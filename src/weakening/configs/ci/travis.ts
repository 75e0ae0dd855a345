import { type Data, get, itemsOf } from "../data/tree";
import type { Job, Limit, Step } from "../steps/model";
import { allowedFailures, jobOf, stepOf } from "./jobs";
import { combine, fits, limitIf, nameOf, type Variant, variantOf } from "./matrix";

const TRAVIS_AXES = /^(?:os|arch|node_js|python|rvm|ruby|gemfile|jdk|php|go|rust|dotnet|mono|scala|compiler)$/;
const TRAVIS_DEFAULTS = new Map([
  ["node_js", "npm test"],
  ["ruby", "rake"],
  ["go", "go test ./..."],
  ["java", "mvn test"],
  ["rust", "cargo test"],
  ["php", "phpunit"],
]);

export function travisJobs(root: Data): Job[] {
  const setting = (key: string) => get(root, "jobs", key) ?? get(root, "matrix", key);
  const environment = get(root, "env", "matrix") ?? get(root, "env", "jobs") ?? get(root, "env");
  const axes = root.children.filter(({ key }) => TRAVIS_AXES.test(key));
  if (environment?.kind === "list") axes.push({ ...environment, key: "env" });
  const job = (name: string, holder: Data, variants: Variant[]) =>
    jobOf(name, holder, travisSteps(holder, root, allowedFailures(setting("allow_failures"), variants)), variants);
  const included = itemsOf(setting("include"));
  const plain = included.filter((entry) => !get(entry, "script")).map(travisVariant);
  const excluded = itemsOf(setting("exclude")).map(variantOf);
  const isWanted = (variant: Variant) => !excluded.some((entry) => entry.size > 0 && fits(variant, entry));
  const own = included.filter((entry) => get(entry, "script"));
  return [
    job("script", root, [...(axes.length > 0 || plain.length === 0 ? combine(axes).filter(isWanted) : []), ...plain]),
    ...own.map((entry) => job(nameOf(travisVariant(entry)), entry, [travisVariant(entry)])),
  ];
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
    ...implied.map((step) => ({ ...step, implied: true })),
    ...afterwards,
  ];
}
