import { vocabulary } from "../code/chain";
import type { Language } from "../model/language";
import { csharp } from "./csharp/language";
import { go } from "./go/language";
import { java } from "./java/language";
import { javascript } from "./javascript/language";
import { php } from "./php/language";
import { python } from "./python/language";
import { ruby } from "./ruby/language";
import { rust } from "./rust/language";

const BY_EXTENSION = vocabulary<Language>({
  "js jsx mjs cjs ts tsx mts cts": javascript,
  py: python,
  rb: ruby,
  php,
  go,
  java,
  rs: rust,
  cs: csharp,
});

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1));
}
