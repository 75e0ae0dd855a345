import { setFlagsFromString } from "node:v8";

const FLAGS = ["wasm-dynamic-tiering", "wasm-tier-up", "wasm-lazy-compilation"];

let loading = 0;

/**
 * Has V8 compile the WebAssembly that `load` loads at once and for good, with its quick compiler. The flags are then
 * put back, since V8 refuses cached JavaScript, Node's own included, under any others.
 */
export async function withBaselineCompiler<T>(load: () => Promise<T>): Promise<T> {
  if (loading++ === 0) for (const flag of FLAGS) setFlagsFromString(`--no-${flag}`);
  try {
    return await load();
  } finally {
    if (--loading === 0) for (const flag of FLAGS) setFlagsFromString(`--${flag}`);
  }
}
