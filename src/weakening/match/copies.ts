import { lazy } from "../code/lower";
import { groupBy, memoized } from "../collections";
import { squash } from "../gains";
import type { FileModel } from "../model/file";
import { nameOf, type Sides, tellingChecks, type Unit } from "../model/model";
import type { Source } from "../source";

// Each search reads whole files.
const MOST_SEARCHED = 50;
const SHORTEST_COPY = 60;

const withoutComments = (text: string) => text.replace(/^[ \t]*(?:\/\/|# ).*/gm, "");
const codeIn = memoized(({ text }: Source) => squash(withoutComments(text)));

/** The file in which the code of a test that is gone still stands, as another test or within one. */
export function copiesAmong(gone: Unit[], files: FileModel[]): (test: Unit) => Sides | undefined {
  const byFile = lazy(() => groupBy(gone, ({ sides }) => sides));
  return (test) => {
    if ((byFile().get(test.sides)?.length ?? 0) > MOST_SEARCHED || test.tables.length > 0) return undefined;
    const { source, sides, title, end } = test;
    const inside = source.slice({ start: source.lineEnd(title.end), end });
    const code = squash(withoutComments(inside)).replace(/(?:[})]|end)+$/, "");
    // Short code says little by itself, and in another file the same code may be set up otherwise.
    const isNamed = ({ after }: Sides) => after.text.includes(nameOf(test));
    const isTelling = tellingChecks(test).length > 0 && code.length >= SHORTEST_COPY;
    const others = gone.length > MOST_SEARCHED ? [] : files.slice(0, MOST_SEARCHED).map((file) => file.sides);
    return [...(isTelling ? [sides] : []), ...others.filter((each) => each !== sides && isNamed(each))].find(
      ({ after }) => code !== "" && codeIn(after).includes(code),
    );
  };
}
