export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** "a, b, c and 4 more". */
export function listSome(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** Never cuts a character in two. */
export function truncate(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}

export function sameIgnoringCase(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const UNITS = [
  ["y", 365 * 24 * 60],
  ["mo", 30 * 24 * 60],
  ["d", 24 * 60],
  ["h", 60],
] as const;

/** Such as "5m" or "3d". */
export function ageOf(time: string): string {
  const minutes = Math.max(1, (Date.now() - Date.parse(time)) / 60_000);
  const [unit, size] = UNITS.find(([, length]) => minutes >= length) ?? ["m", 1];
  return `${Math.floor(minutes / size)}${unit}`;
}
