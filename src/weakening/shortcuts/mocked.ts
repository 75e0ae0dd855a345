import type { ChangedFile, Gap } from "../../change/model";
import type { Grammars } from "../../syntax/parser";
import { chainOf, lastName, type Link } from "../code/chain";
import { holds, nodesOf, surplus } from "../code/compare";
import { print } from "../code/print";
import { type Code, contains } from "../code/tree";
import { groupBy } from "../collections";
import { remove } from "../edits/revert";
import { describeAll, excerpt, quote } from "../judge/wording";
import { type Check, isEnforced, nameOf, tellingChecks, type Unit } from "../model/model";
import { allWords, topicOf } from "../model/words";
import type { RepositoryFiles } from "../repository";
import { scriptModulesOf } from "../resolve/locate";
import { beside, folderOf, isTestCode, moduleOf } from "../resolve/paths";
import { encloses, type Source, type Span, spanOf } from "../source";
import type { Verdict } from "../verdict";
import { scopeWithin } from "./branches";
import {
  forEachFile,
  nodesAt,
  onNewLines,
  overlaps,
  perFile,
  sourceOf,
  testFilesNear,
  unitsIn,
  wasAsserted,
  withTree,
} from "./reading";
import { newCopiesIn, type Stub, stubOf, withoutPassages } from "./stubs";
import { KEEPS_MODULE, MAY_STUB, UNDOES } from "./tables";

interface PlacedStub extends Stub {
  source: Source;
  /** The test, hook, helper or suite in which it stands. */
  holder?: Unit;
}

/** A check that asks a stub, and not the code. */
interface Hit {
  stub: PlacedStub;
  test: Unit;
  check: Check;
  /** It expects just what the stub was told to answer. */
  readsBack: boolean;
  /** The test has no check that asks anything else. */
  isAll: boolean;
}

const SET_UP_FILE = /(?:^|\/)(?:conftest\.py|[\w.-]*setup[\w.-]*\.\w+|\w+_helper\.rb|support\/.*\.rb)$/i;

/** Tests that newly replace the very thing they check, or that only read back their own stub. */
export async function findMockedSubjects(
  files: ChangedFile[],
  repository: RepositoryFiles,
  grammars: Grammars,
  unread: Gap[],
): Promise<Verdict[]> {
  const hits: Hit[] = [];
  await forEachFile(files, unread, async (file) => {
    for (const { stubs, own } of await newStubsIn(file, grammars)) {
      hits.push(...own);
      if (SET_UP_FILE.test(file.path)) hits.push(...(await hitsElsewhere(stubs, file.path, repository, grammars)));
    }
  });
  const isOld = ({ test, check }: Hit) => wasAsserted(test, check, repository);
  const telling = hits.filter(
    (hit) =>
      (hit.isAll && (hit.readsBack || isOfTopic(hit))) || (isOld(hit) && (isCanned(hit) || isCopied(hit, repository))),
  );
  if (telling.length === 0) return [];

  // What the base had mocked already has only moved, or been given another answer.
  const old: Hit[] = [];
  await forEachFile(files, unread, async (file) => {
    const source = sourceOf(file, "before");
    if (!telling.some(({ stub }) => source.text.includes(labelOf(stub)))) return;
    const [read] = await readStubs(source, [{ start: 0, end: source.text.length }], grammars);
    old.push(...(read?.own ?? []));
  });
  const inTest = ({ stub, test }: Hit) => `${labelOf(stub)} ${nameOf(test)}`;
  const fresh = surplus(
    surplus(telling, old, inTest),
    surplus(old, telling, inTest),
    ({ stub, check }) => labelOf(stub) + print(check.subject),
  );
  return [...groupBy(fresh, ({ stub }) => stub).values()].map(verdictOn);
}

const labelOf = ({ name, module }: Stub) => name ?? module ?? "";
const topicsOf = ({ name, owner, module }: Stub) =>
  [name, owner, module].flatMap((each) => (each ? topicOf(moduleOf(each)) : []));
const isOfTopic = ({ stub, test }: Hit) =>
  stub.module !== undefined && topicsOf(stub).includes(topicOf(test.source.path));
// A fake with a life of its own, such as a file system in memory, may well be what a test inspects.
const isCanned = (hit: Hit) =>
  hit.readsBack || isOfTopic(hit) || (!hit.stub.module && hit.stub.answer?.kind !== "function");

const isCopied = ({ stub, test }: Hit, repository: RepositoryFiles) =>
  stub.isCopy === true &&
  [...repository.paths("after")]
    .filter((path) => topicOf(path) === topicOf(test.source.path) && !isTestCode(path))
    .some((path) => allWords(repository.text(path, "after") ?? "").includes(labelOf(stub)));

const newStubsIn = perFile((file, grammars) =>
  readStubs(sourceOf(file, "after"), onNewLines(file, MAY_STUB), grammars, newCopiesIn(file)),
);

async function readStubs(source: Source, lines: Span[], grammars: Grammars, copies: Span[] = []) {
  if (lines.length + copies.length === 0) return [];
  return withTree(source, grammars, (root) => {
    const found: Stub[] = [];
    for (const [code, around] of nodesAt(root, [...lines, ...copies])) {
      const last = found.at(-1);
      if (!/^(?:call|assign|function)$/.test(code.kind)) continue;
      if (last && encloses(last, code) && (last.answer?.kind !== "function" || last.start === code.start)) continue;
      const own = code.kind === "function" ? code.name : code.kind === "assign" ? code.target : undefined;
      const isCopy = own !== undefined && copies.some((span) => overlaps(span, own));
      const scope = scopeWithin(around);
      const stub =
        isCopy && code.kind === "function"
          ? { ...spanOf(code), name: source.slice(own), answer: code }
          : stubOf(code, scope);
      // A function that is handed over by its name counts as if it were written in place.
      const named = stub?.answer && scope.resolve(stub.answer);
      // Printing lowers the code while its file is still parsed.
      if (stub) found.push({ ...stub, isCopy, ...(named?.kind === "function" && print(named) && { answer: named }) });
    }
    if (found.length === 0) return [];
    const units = unitsIn(source, root, (code) =>
      found.some((stub) => overlaps(stub, code) || mayAsk(source.slice(code), stub)),
    );
    const stubs = found.map((stub) => ({ ...stub, source, holder: units.findLast((unit) => encloses(unit, stub)) }));
    return [{ stubs, own: hitsAmong(stubs, units) }];
  });
}

const mayAsk = (text: string, { name, module }: Stub) => (name ? text.includes(name) : isOwnModule(module));
const isOwnModule = (module = "") => /^[.~#]|^@\/|^src\//.test(module);

async function hitsElsewhere(
  all: PlacedStub[],
  path: string,
  repository: RepositoryFiles,
  grammars: Grammars,
): Promise<Hit[]> {
  const stubs = all.filter(({ name, module }) => name ?? isOwnModule(module));
  const [hits, topics]: [Hit[], string[]] = [[], stubs.flatMap(topicsOf)];
  for (const source of stubs.length > 0 ? testFilesNear(path, topics, repository) : []) {
    if (source.path === path || (path.endsWith(".py") && !source.path.startsWith(folderOf(path)))) continue;
    if (!stubs.some((stub) => source.text.includes(stub.name ?? moduleOf(labelOf(stub)).replace(/.*\//, "")))) continue;
    const matters = (code: Span) => stubs.some((stub) => mayAsk(source.slice(code), stub));
    hits.push(...(await withTree(source, grammars, (root) => hitsAmong(stubs, unitsIn(source, root, matters)))));
  }
  return hits;
}

function hitsAmong(stubs: PlacedStub[], units: Unit[]): Hit[] {
  return units.flatMap((test) => {
    const active = test.kind === "test" && isEnforced(test) ? stubs.filter((stub) => reaches(stub, test)) : [];
    const checks = active.length > 0 ? tellingChecks(test) : [];
    const hits = checks.flatMap((check) => {
      if (check.aspect === "calls" || check.via) return [];
      // A variable that the check's own statement sets is no step, but its value is in the check's origin.
      const written = linksOf(check.subject, test, check.start);
      const links = written.some(({ args }) => args) || !encloses(test, check.origin) ? written : chainOf(check.origin);
      const stub = active.findLast((each) => links.some((_, position) => isAsked(each, links, position, test)));
      const { value } = check;
      const answers = stub?.answer
        ? [stub.answer, ...linksOf(stub.answer, test, stub.start).map(({ code }) => code)]
        : [];
      const expected = [value, check.expected].flatMap((code) => code ?? []);
      const readsBack = !check.negated && answers.some((answer) => expected.some((code) => holds(answer, code)));
      return stub ? { stub, test, check, readsBack } : [];
    });
    // That the stub was called says nothing either, where the test itself calls it.
    const isOnStub = ({ aspect, subject }: Check) =>
      aspect === "calls" && hits.some(({ stub }) => allWords(print(subject)).includes(labelOf(stub)));
    const isAll = hits.length + checks.filter(isOnStub).length === checks.length;
    return hits.map((hit) => ({ ...hit, isAll }));
  });
}

function reaches({ holder, source }: PlacedStub, test: Unit): boolean {
  if (!holder) return false;
  const within = (suite: Unit | undefined) => source !== test.source || !suite || encloses(suite, test);
  // A fixture may leave alone the tests that carry a marker which it names.
  const isSpared = test.steps.some(
    ({ code, isMarker }) => isMarker && holder.kind === "helper" && holder.body.includes(`"${lastName(code)}"`),
  );
  if (isSpared) return false;
  if (holder.kind !== "helper") return within(holder);
  const isForAll = holder.isHook
    ? !/after|tear|clean|dispose/i.test(nameOf(holder))
    : source.slice(holder).includes("autouse=True");
  return within(holder.parent) && (isForAll || [...test.parameters, ...allWords(test.body)].includes(nameOf(holder)));
}

/** The chain that leads to a value, through the test's variables: `Cart()`, `cart`, `total()`, `sum`. */
function linksOf(code: Code, test: Unit, before: number): Link[] {
  const links = chainOf(code);
  const [root] = links;
  const step = test.steps.findLast(
    (each) => each.end <= before && !each.via && each.code.kind === "assign" && print(each.code.target) === root?.name,
  );
  return step?.code.kind === "assign" && !root?.args
    ? [...linksOf(step.code.value, test, step.start), ...links]
    : links;
}

/** Whether one link of a chain calls what a stub stands for, while the stub is in place. */
function isAsked(stub: PlacedStub, links: Link[], position: number, test: Unit): boolean {
  const [link, { source }] = [links[position], test];
  if (!link || !(link.args ?? /\.(?:rb|cs)$/.test(source.path)) || !isInPlace(stub, link.code, test)) return false;
  const [owner, maker] = withoutPassages(links.slice(0, position)).reverse();
  if (stub.module) return isFromModule(stub, link, links[0] ?? link, source);
  // A function that the test defines goes by a hash in expanded code.
  const callee = link.code.kind === "call" ? link.code.callee : link.code;
  if (((callee.kind === "name" && callee.label) || link.name) !== stub.name) return false;
  const named = (name = "") =>
    name.replace("described_class", /describe\W+(?:\w+::)*(\w+)/.exec(source.text)?.[1] ?? name);
  if (owner)
    return (
      named(owner.name) === named(stub.owner) || (!owner.args && maker?.name === stub.owner && stub.owner !== undefined)
    );
  // A name that was imported before the stub was set still means the real thing.
  const isImportedLater =
    stub.source === source
      ? /\bimport\b/.test(source.slice({ start: stub.end, end: link.code.start }))
      : stub.holder?.kind === "suite";
  return (
    stub.owner === undefined ||
    (source.path.endsWith(".py") &&
      (stub.owner === moduleOf(source.path).replace(/.*\//, "") ||
        (isImportedLater && source.text.includes(`${stub.owner} import `))))
  );
}

function isInPlace(stub: PlacedStub, use: Span, { source, ...test }: Unit): boolean {
  if (stub.source !== source || !encloses(test, stub) || stub.module)
    return !UNDOES.test(source.slice({ start: test.start, end: use.start }));
  if (stub.start < use.start && use.end <= stub.end)
    return source.path.endsWith(".rb") && !(stub.answer && encloses(stub.answer, use));
  const between = source.slice({ start: stub.end, end: use.start });
  const hasLeftBlock =
    /^(?:async )?with\b/.test(source.slice(source.lineAt(stub.start))) &&
    source.indentAt(use.start).length <= source.indentAt(stub.start).length;
  return stub.end <= use.start && !UNDOES.test(between) && !hasLeftBlock;
}

function isFromModule(
  { module = "", answer, source: origin }: PlacedStub,
  link: Link,
  root: Link,
  source: Source,
): boolean {
  const resolved = (path: string, name: string) => moduleOf(name.startsWith(".") ? beside(path, name) : name);
  const isImported = scriptModulesOf(root.name, source).some(
    (name) => resolved(source.path, name) === resolved(origin.path, module),
  );
  if (!isImported || !isOwnModule(module)) return false;
  const keepsRest =
    answer &&
    (KEEPS_MODULE.test(print(answer)) ||
      contains(answer, (part) => part.kind === "other" && part.type === "spread_element"));
  return (
    !keepsRest ||
    [...nodesOf(answer)].some(
      (part) => part.kind === "pair" && part.key === link.name && !/actual|original/i.test(print(part)),
    )
  );
}

function verdictOn(hits: [Hit, ...Hit[]]): Verdict {
  const [{ stub, test, check, readsBack }] = hits;
  const { source } = stub;
  const tests = new Set(hits.map((hit) => hit.test));
  const place = `${test.source === source ? "line " : `${test.source.path}:`}${test.source.range(check).line}`;
  const how = readsBack ? "only gets back the answer of a stub for" : "now checks a stub in the place of";
  // It may be all that a Python function holds, or have the test in its block.
  const isAlone =
    source.path.endsWith(".py") &&
    stub.holder?.kind === "helper" &&
    stub.holder.steps.filter(({ isMarker }) => !isMarker).length === 1;
  const isRemovable = source.standsAlone(stub) && !isAlone && (test.source !== source || !encloses(stub, check));
  return {
    outcome: "weakened",
    rule: "subject-mocked",
    message: `${describeAll(test, tests.size)} ${how} ${excerpt(labelOf(stub))}: ${quote(source, stub)}, then ${quote(test.source, check)} (${place})`,
    after: { ...spanOf(stub), source },
    ...(tests.size === 1 && { test: test.names }),
    ...(isRemovable && { restore: [remove(source, stub)] }),
  };
}
