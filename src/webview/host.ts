import { type ComponentChild, render } from "preact";
import "@vscode/codicons/dist/codicon.css";
import "./base.css";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };

const editor = acquireVsCodeApi();

export function postToEditor(message: { type: string }): void {
  editor.postMessage(message);
}

/** Draws the page anew for each model that the extension posts. The editor keeps its `subject` over a reload. */
export function startPage(draw: (model: never) => ComponentChild): void {
  const root = document.body.appendChild(document.createElement("main"));
  window.addEventListener("message", ({ data }: MessageEvent<{ subject: unknown }>) => {
    editor.setState(data.subject);
    render(draw(data as never), root);
  });
  postToEditor({ type: "ready" });
}
