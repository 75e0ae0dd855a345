// A CommonJS package keeps its named exports in the build only when it is imported statically.
export { parse } from "yaml";
