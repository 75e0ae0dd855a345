export { print } from "./driver";
export * from "./notifications";
export * from "./page";
export * from "./wait";
export * from "./webview";
export * from "./workbench";
