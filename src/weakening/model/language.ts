import type { Grammar } from "../../syntax/parser";
import type { Lowering } from "../code/lower";
import type { Scope } from "../code/scope";
import type { Code, Of } from "../code/tree";
import type { Span } from "../source";
import type { Claim } from "./claims";
import type { Mark, Unit } from "./model";

/** All that Premerge needs to know of a language and its test frameworks. See docs/adding-a-language.md. */
export interface Language {
  grammar(path: string): Grammar;
  lowering: Lowering;
  /** For a grammar that lags behind its language: a text of the same length that it can parse. Lowering sees the original. */
  respell?(text: string): string;

  /** Whether runners pick up a file at this path by default, and on what grounds. */
  collects(path: string): "by-name" | "by-folder" | undefined;
  /** A quick look at whether the text of a source file holds tests, such as a suite that other packages run. */
  embedsTests?(text: string): boolean;
  /** Tests in source files are usual, so one that cannot be read may hide some. */
  oftenEmbedsTests?: boolean;

  /** Where a name that a file uses and does not define may be defined. `paths` lists the files to look in. */
  locate(name: Reference, file: { path: string; text: string }, paths: () => string[]): string[];

  /** The suite, test or hook that a call, function or class declares. Other named functions and classes are helpers. */
  declaration(code: Of<"call" | "function" | "class">, scope: Scope, within: Unit): Declaration | undefined;
  /** What a call, name, throw or assignment in a body does to the test or suite around it, such as `t.Skip()`. */
  marks(code: Code, scope: Scope, within?: Unit): Mark[];
  /** What a call or member chain asserts; undefined if it is no assertion. */
  assertion(code: Of<"call" | "member">, scope: Scope): Claim[] | undefined;
  /** Whether a statement fails the test outright, such as `fail()`. A `throw` is known already. */
  fails(code: Code): boolean;
  /** The base types of a failed assertion. A handler that names only other types lets that failure through. */
  failureTypes?: RegExp;
  /** Whether a statement says that the rest of the test must throw, such as `expectException(…)`. */
  announcesError?: (code: Code) => boolean;
  /** What equality with `expected` claims if that is no plain value, such as `approx(1)` or `expect.any(String)`. */
  wildcard?(subject: Code, expected: Code): Claim[] | undefined;
  looserForms?: LooserForm[];
}

/** Spellings of one assertion of which the second lets more pass, unless the file holds what makes them the same. */
export type LooserForm = [strict: RegExp, loose: RegExp, unless?: RegExp];

/** `name`, or `owner.name`. */
export interface Reference {
  owner?: string;
  name: string;
}

export interface Declaration {
  /** The marks in a hook's body apply to every test of its suite. */
  kind: "suite" | "test" | "hook" | "helper";
  name: string;
  title: Span;
  body: () => Code[];
  parameters?: string[];
  marks?: Mark[];
  /** Each is a list of rows, or a reference to a constant or function that gives one. */
  tables?: Code[];
  /** Subclasses may bring the rows, so an empty table skips nothing. */
  isAbstract?: boolean;
  /** What the declaration itself asserts, such as `@Test(expected = …)`. Each is placed at its `expected`. */
  claims?: Claim[];
  /** Functions that run for this test without being called in it, such as fixtures and the project's decorators. */
  uses?: Code[];
  /** A later declaration of the same name takes its place. */
  replaceable?: boolean;
  form?: Unit["form"];
}
