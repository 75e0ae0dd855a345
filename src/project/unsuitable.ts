import type { CommandKind } from "./model";

const REWRITES =
  /(?<=\s)(?:--(?:fix|write|apply|updateSnapshot|update-snapshots?)|(?<=\b(?:prettier|gofmt)\b.{0,200})-w)(?![\w=-])/;
const WATCHES = /(?<=\s)--watch(?:All)?(?![\w=-])/;

/** Why a check must not run a script, if that is so. Setting `CI` already stops the runners that watch by default. */
export function whyUnsuitable(script: string, kind: CommandKind): string | undefined {
  const watches = WATCHES.exec(script)?.[0];
  if (watches) return `it never ends (${watches})`;
  const rewrites = kind === "build" ? undefined : REWRITES.exec(script)?.[0];
  return rewrites && `it rewrites files (${rewrites})`;
}
