export { print } from "./driver";
export * from "./notifications";
export * from "./page";
export { answerInput, pick, runFromPalette } from "./quick-input";
export * from "./wait";
export * from "./webview";
export * from "./workbench";
