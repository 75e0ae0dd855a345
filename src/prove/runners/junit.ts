import { XMLParser } from "fast-xml-parser";
import { stemOf } from "../tree";
import { testFailure, TIMED_OUT } from "./failure";
import type { Failure, Runner, TestFile, TestResult } from "./model";

type Problem = string | { type?: string; message?: string; text?: string };

interface Case {
  name?: string;
  classname?: string;
  file?: string;
  status?: string;
  failure?: Problem[];
  error?: Problem[];
  skipped?: unknown;
}

interface Suite {
  name?: string;
  file?: string;
  testsuites?: Suite[];
  testsuite?: Suite[];
  testcase?: Case[];
}

const ELEMENTS = /^(?:testsuites?|testcase|failure|error)$/;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const decode = (text: string) =>
  text.replace(/&(#?)(\w+);/g, (all, numeric, name: string) =>
    numeric ? String.fromCodePoint(Number(name.replace("x", "0x"))) : (ENTITIES[name] ?? all),
  );

const parser = new XMLParser({
  // Node writes an attribute with the name of the element.
  ignoreAttributes: ["failure"],
  attributeNamePrefix: "",
  textNodeName: "text",
  parseTagValue: false,
  // The parser's own decoding leaves numeric references, which stand for the line breaks in a message.
  processEntities: false,
  tagValueProcessor: (_name, text) => decode(text),
  attributeValueProcessor: (_name, text) => decode(text),
  isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && ELEMENTS.test(name),
});

// The format does not tell these from other errors, whatever the language.
const MISSING_NAME =
  /is not a (?:function|constructor)|is not defined|has no attribute|undefined (?:method|function|local)|uninitialized constant|NoSuch(?:Method|Field)|NoClassDefFound|ClassNotFound|collection failure|test failed$/i;

/** Any command that writes JUnit XML. It runs once for each file, which it may be given as `{files}`. */
export const junit: Runner = {
  groupOf: (file) => file.relative,
  arguments: () => [],

  read({ report }, file) {
    if (report === undefined) return undefined;
    const cases = casesIn(parser.parse(report) as Suite, []);
    const tests = ownCases(cases, file).map((it) => resultOf(it, file));
    return { tests, exitExplained: cases.some((it) => it.failure ?? it.error) };
  },
};

type Placed = Case & { names: string[] };

function casesIn({ name, file, testsuites = [], testsuite = [], testcase = [] }: Suite, outer: string[]): Placed[] {
  const suites = name ? [...outer, name] : outer;
  return [
    ...testcase.map((it) => {
      const around = new Set([...suites, it.classname].flatMap((part) => (part && part !== it.name ? part : [])));
      return { file, ...it, names: [...around, it.name ?? ""] };
    }),
    ...testsuites.flatMap((it) => casesIn({ ...it, name: undefined }, suites)),
    ...testsuite.flatMap((it) => casesIn(it, suites)),
  ];
}

/** The cases that name the file or its class. Failing that, those whose own name is written in it. */
function ownCases(cases: readonly Placed[], { relative, text }: TestFile): Placed[] {
  const [path, stem] = [relative.slice(2), stemOf(relative)];
  const namesFile = (name = "") => `/${name.replaceAll("\\", "/")}`.endsWith(`/${path}`);
  const named = cases.filter(
    ({ file, classname = "", names }) => [file, ...names].some(namesFile) || classname.split(/[.$\\]/).includes(stem),
  );
  if (named.length > 0) return named;
  const unplaced = cases.filter(({ file }) => file === undefined);
  // Tables and templates give names that are written nowhere, so one match claims them all.
  return unplaced.some(({ name = "" }) =>
    text.includes(
      name
        .replace(/[[(].*/s, "")
        .split(" ")
        .at(-1) ?? "",
    ),
  )
    ? unplaced
    : [];
}

function resultOf({ names, status, failure, error, skipped }: Placed, file: TestFile): TestResult {
  const [problem] = failure ?? error ?? [];
  if (skipped !== undefined || /^(?:notrun|disabled|skipped)$/.test(status ?? "")) return { names, status: "skipped" };
  if (problem === undefined) return { names, status: "passed" };
  return { names, status: "failed", failure: failureOf(problem, failure !== undefined, file) };
}

function failureOf(problem: Problem, isAssertion: boolean, file: TestFile): Failure {
  const { type = "", message = "", text = "" } = typeof problem === "string" ? { text: problem } : problem;
  const output = (text.split("\n", 1)[0]?.includes(message) ? text : `${message}\n\n${text}`).trim();
  const headline = `${type} ${output.split("\n", 1)[0] ?? ""}`;
  if (/timeout|timed out/i.test(type) || /\btimed out\b/.test(headline))
    return { kind: "other", why: TIMED_OUT, output };
  return MISSING_NAME.test(headline) ? { kind: "load", output } : testFailure({ output, isAssertion }, file);
}
