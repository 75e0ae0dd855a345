import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { testFailure } from "./failure";
import type { Failure, Runner, TestFile, TestResult } from "./model";

const STATUSES = { ok: "passed", FAILED: "failed", ignored: "skipped" } as const;
const RESULT = /^test (\S+)(?: - should panic)? \.\.\. (ok|FAILED|ignored)\b/gm;
const ASSERTION = /(?:^|panicked at ')assertion\b|did not panic as expected|panic did not contain|^snapshot assertion/m;

/** The test program that holds a file, and the modules that lead to the file in it, by Cargo's usual layout. */
function placeOf(file: TestFile): { target: string[]; modules: string[] } {
  const [top = "", ...parts] = file.relative.slice(2, -".rs".length).split("/");
  const inside = (modules: string[]) =>
    /^(?:lib|main|mod)$/.test(modules.at(-1) ?? "") ? modules.slice(0, -1) : modules;
  const [first = "", second = "", ...rest] = parts;
  if (top === "src" && first === "bin") return { target: ["--bin", second], modules: inside(rest) };
  if (top !== "tests")
    return { target: [...(file.has("src/lib.rs") ? ["--lib"] : []), "--bins"], modules: inside(parts) };
  if (parts.length === 1 || (second === "main" && rest.length === 0)) return { target: ["--test", first], modules: [] };
  return { target: ["--tests"], modules: inside(parts.slice(second === "mod" ? 0 : 1)) };
}

export const cargo: Runner = {
  groupOf: (file) => placeOf(file).target.join(" "),

  arguments(files) {
    const places = files.map(placeOf);
    const filters = places.map(({ modules }) => modules.map((name) => `${name}::`).join(""));
    const wanted = files.flatMap((file, index) => filters[index] || topNames(file));
    const isWhole = places[0]?.target[0] === "--test";
    return ["--no-fail-fast", ...(places[0]?.target ?? []), "--", "--format=pretty", ...(isWhole ? [] : wanted)];
  },

  read(output, file) {
    const printed = stripVTControlCharacters(output.printed);
    if (/^error: could not compile/m.test(printed)) {
      return { tests: [], failure: { kind: "load", output: printed.slice(printed.search(/^error\b/m)) } };
    }
    if (!/^test result: /m.test(printed)) return undefined;
    const results = [...printed.matchAll(RESULT)];
    const outputs = outputsIn(printed);
    const { modules } = placeOf(file);
    const elsewhere = new Set([...file.text.matchAll(/\bmod (\w+);/g)].map(([, name]) => name));
    const words = new Set(file.text.match(/\w+/g));
    const tests = results.flatMap(([, path = "", result]): TestResult[] => {
      const parts = path.split("::");
      const names = parts.slice(modules.length);
      const isOwn = modules.every((name, index) => name === parts[index]) && !elsewhere.has(names[0]);
      if (!isOwn || !words.has(names[0] ?? "")) return [];
      const status = STATUSES[result as keyof typeof STATUSES];
      return [{ names, status, failure: status === "failed" ? failureOf(outputs.get(path) ?? "", file) : undefined }];
    });
    return { tests, exitExplained: results.some(([, , result]) => result === "FAILED") };
  },

  listings: [
    {
      arguments: () => ["--tests", "--", "--list"],
      read({ printed, exitCode }, folder) {
        if (exitCode !== 0) return undefined;
        // Cargo names each program on one stream, and the programs list their tests on the other.
        const roots = [...stripVTControlCharacters(printed).matchAll(/^ +Running (?:unittests )?(.+?) \(/gm)];
        const lists = printed.split(/^\d+ tests?, \d+ benchmarks?$/m);
        return roots.flatMap(([, root = ""], index) =>
          [...(lists[index] ?? "").matchAll(/^(\S+): test$/gm)].map(([, path = ""]) => ({
            file: resolve(folder, root),
            names: path.split("::"),
          })),
        );
      },
    },
  ],
};

/** Filters for the tests of a crate's root file: its inline modules, or everything if a test stands outside them. */
function topNames({ text }: TestFile): string[] {
  const modules = [...text.matchAll(/^(?:pub\S* )?mod (\w+) *\{/gm)].map(([, name = ""]) => `${name}::`);
  return modules.length === 0 || /^#\[[\w:]*test\b/m.test(text) ? [""] : modules;
}

function outputsIn(printed: string): Map<string, string> {
  const sections = printed.split(/^(?=---- \S+ stdout ----$|failures:$)/m);
  return new Map(sections.map((it) => [/^---- (\S+)/.exec(it)?.[1] ?? "", it.slice(it.indexOf("\n") + 1)]));
}

function failureOf(printed: string, file: TestFile): Failure {
  // The message goes first, and the place of the panic last.
  const [, place = "", message = printed] = /^thread '.*panicked at (.*):\n([^]*)/m.exec(printed) ?? [];
  const said = message.replace(/^note: run with .*|^stack backtrace:[^]*/gm, "").trim();
  const output = place === "" ? said : `${said}\n    at ${place}`;
  return testFailure({ output, isAssertion: ASSERTION.test(output) }, file);
}
