import { vocabulary } from "../code/chain";
import type { Language } from "../model/language";
import { javascript } from "./javascript/language";
import { python } from "./python/language";

const BY_EXTENSION = vocabulary<Language>({
  "js jsx mjs cjs ts tsx mts cts": javascript,
  py: python,
});

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1));
}
