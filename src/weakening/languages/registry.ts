import { vocabulary } from "../code/chain";
import type { Language } from "../model/language";
import { javascript } from "./javascript/language";
import { php } from "./php/language";
import { python } from "./python/language";
import { ruby } from "./ruby/language";

const BY_EXTENSION = vocabulary<Language>({
  "js jsx mjs cjs ts tsx mts cts": javascript,
  py: python,
  rb: ruby,
  php,
});

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1));
}
