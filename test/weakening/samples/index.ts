import { sample as csharp } from "./csharp";
import { sample as go } from "./go";
import { sample as java } from "./java";
import { sample as javascript } from "./javascript";
import { sample as php } from "./php";
import { sample as python } from "./python";
import { sample as ruby } from "./ruby";
import { sample as rust } from "./rust";

/*
 * A sample says how its language spells things:
 *   path(name), file(name, tests), test(name, statements, skipped), equal(call, value), present(call), comment,
 *   local(name, call), and some further `assertions`
 *   helper(name, statements), which takes `amount` and stands among the tests, and callHelper(name, value)
 *   support(helper), which gives it a file of its own, and withSupport(text, name), which lets a file use that
 * `call` is a call such as `price(1, "a")`, and `value` a number.
 */
export const SAMPLES = { csharp, go, java, javascript, php, python, ruby, rust };
