import type { Grammar } from "../syntax/parser";

/** A comment or attribute that silences a type checker, a linter or coverage. */
export interface Directive {
  /** The group `rules` holds those that it names. Where that is empty, it silences all; with no such group, one kind. */
  pattern: RegExp;
  /** How far it holds: for a line or a declaration, for the file, or up to a text that ends it. */
  reach: "local" | "file" | RegExp;
}

const raw = String.raw;
const directive =
  (opener: string) =>
  (source: string, reach: Directive["reach"] = "local") => ({
    pattern: new RegExp(`${opener}(?:${source})`, "gm"),
    reach,
  });
const slashes = directive(raw`\/[/*]+[ \t]*`);
const hash = directive(raw`(?<!\x60)#[ \t]*`);
const bare = directive("");
/** Names up to a reason, or to the end of the comment. */
const NAMES = raw`[ \t]*(?<rules>(?:[\w@][\w@/.-]*(?:,[ \t]*)?)*)`;

const JAVASCRIPT = [
  slashes(raw`@ts-nocheck\b|deno-lint-ignore-file\b`, "file"),
  slashes(raw`@ts-ignore\b(?<rules>)`),
  slashes(raw`@ts-expect-error\b`),
  slashes(raw`(?:es|ox)lint-disable-(?:next-)?line${NAMES}`),
  slashes(raw`(?:es|ox)lint-disable(?!-)${NAMES}`, /lint-enable/),
  slashes(raw`eslint[ \t]+(?<rules>[\w@/-]+):[ \t]*["']?(?:off|0)\b`, "file"),
  slashes(raw`biome-ignore[ \t]+lint(?:\/(?<rules>[\w/]+))?`),
  slashes(raw`biome-ignore-(?:all|start)[ \t]+lint(?:\/(?<rules>[\w/]+))?`, /biome-ignore-end/),
  slashes(raw`(?:istanbul|[cv]8) ignore (?:next|if|else)\b`),
  slashes(
    raw`istanbul ignore file|[cv]8 ignore (?:file|start)|node:coverage disable`,
    /8 ignore (?:stop|end)|coverage enable/,
  ),
];

export const DIRECTIVES: Partial<Record<Grammar, Directive[]>> = {
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  tsx: JAVASCRIPT,
  python: [
    hash(raw`(?:type|pyright|ty):[ \t]*ignore(?:\[(?<rules>[^\]\n]*)\])?`),
    hash(raw`(?:noqa|NOQA)\b:?[ \t]*(?<rules>(?:[A-Z]+\d+(?:,[ \t]*)?)*)`),
    hash(raw`(?:ruff|flake8):[ \t]*noqa:?${NAMES}`, "file"),
    hash(
      raw`mypy:[ \t]*(?:ignore-errors|disable-error-code.*)|pylint:[ \t]*skip-file|pyre-ignore-all-errors|pyright:[ \t]*report\w+=(?:false|none)`,
      "file",
    ),
    hash(raw`pylint:[ \t]*disable(?:-next)?[ \t]*=${NAMES}`),
    hash(raw`pragma:?[ \t]*no[ \t]*(?:cover|branch)|nosec\b`),
  ],
  go: [
    slashes(raw`nolint\b(?::${NAMES})?`),
    slashes(raw`lint:ignore${NAMES}`),
    slashes(raw`#nosec\b|coverage-ignore\b`),
    slashes(raw`lint:file-ignore${NAMES}`, "file"),
  ],
  java: [
    bare(raw`@Suppress(?:FB)?Warnings\((?:value[ \t]*=)?(?<rules>[^)]{1,200})\)`),
    slashes(raw`NOPMD\b|NOSONAR\b`),
    slashes(raw`CHECKSTYLE[:.]OFF\b:?${NAMES}`, /CHECKSTYLE[:.]ON/),
  ],
  rust: [
    bare(raw`#\[(?:allow|expect)\((?<rules>[^)]{1,200})\)\]?`),
    bare(raw`#\[(?:coverage\(off\)|cfg\(not\(tarpaulin_include\)\))`),
    bare(raw`^#!\[(?:allow|expect)\((?<rules>[^)]{1,200})\)\]?`, "file"),
  ],
  ruby: [
    bare(raw`(?<=\S[ \t]{1,40})#[ \t]*(?:rubocop|standard):(?:disable|todo)${NAMES}`),
    bare(raw`(?<=^[ \t]{0,40})#[ \t]*(?:rubocop|standard):(?:disable|todo)${NAMES}`, /(?:rubocop|standard):enable/),
    hash(raw`typed:[ \t]*ignore`, "file"),
    hash(":nocov:"),
  ],
  "c-sharp": [
    bare(raw`#pragma[ \t]+warning[ \t]+disable${NAMES}`, /#pragma[ \t]+warning[ \t]+restore/),
    bare(raw`#nullable[ \t]+disable`, /#nullable[ \t]+(?:enable|restore)/),
    bare(raw`(?<=[[.])(?:SuppressMessage\("[^"]*",\s*"\w+|ExcludeFromCodeCoverage\b)`),
    bare(raw`(?<=\[)assembly:[ \t]*(?:[\w.]+\.)?ExcludeFromCodeCoverage\b`, "file"),
  ],
  php: [
    bare(raw`@phpstan-ignore-(?:next-)?line\b(?<rules>)`),
    bare(raw`(?:@phpstan-ignore(?!-)|@psalm-suppress|phpcs:ignore\b)${NAMES}`),
    bare(raw`@codeCoverageIgnore\b`),
    bare(raw`phpcs:(?:disable|ignoreFile)${NAMES}`, /phpcs:enable/),
    bare("@codeCoverageIgnoreStart", /@codeCoverageIgnoreEnd/),
  ],
};
