import { memoized } from "../collections";
import type { Range } from "../finding";
import { Source as Lines } from "../source";
import type { Place } from "../verdict";

export type { Place };

/** One side of a file. */
export type Source = Place["source"];

export function wholeOf(source: Source): Place {
  return { source, start: 0, end: source.text.length };
}

export function textAt({ source, start, end }: Place): string {
  return source.text.slice(start, end);
}

/** Where `text` stands within a place, preferring a match from `skip` characters on; the place itself if nowhere. */
export function narrow(place: Place, text: string, skip = 0): Place {
  const within = textAt(place);
  const later = within.indexOf(text, skip);
  const index = later >= 0 ? later : within.lastIndexOf(text);
  if (text === "" || index < 0) return place;
  return { source: place.source, start: place.start + index, end: place.start + index + text.length };
}

/** From the start of the earliest to the end of the last, of those in the first one's file. */
export function spanOf(first: Place, ...others: Place[]): Place {
  const places = [first, ...others.filter(({ source }) => source.path === first.source.path)];
  return {
    ...first,
    start: Math.min(...places.map(({ start }) => start)),
    end: Math.max(...places.map(({ end }) => end)),
  };
}

export function linesOf(source: Source): Place[] {
  let start = 0;
  return source.text.split("\n").map((line) => {
    const place = { source, start, end: start + line.length };
    start = place.end + 1;
    return place;
  });
}

const indexed = memoized(({ path, text }: Source) => new Lines(path, text));

export const rangeOf = (place: Place): Range => indexed(place.source).range(place);

/** The folder of a file, with no trailing slash; the root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}
