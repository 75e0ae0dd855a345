import * as vscode from "vscode";
import * as editor from "./support";

/** Only a page can be made to lose the focus; a desktop window hears of it from the system. */
export const CAN_LOSE_FOCUS = vscode.env.uiKind === vscode.UIKind.Web;

async function setFocus(focused) {
  const event = focused ? "focus" : "blur";
  await editor.page.evaluate(`document.hasFocus = () => ${focused}; window.dispatchEvent(new Event("${event}"))`);
  await editor.waitUntil(() => vscode.window.state.focused === focused);
}

export async function whileUnfocused(act) {
  // The page ignores a blur while it thinks that a webview has the focus.
  await setFocus(true);
  await setFocus(false);
  try {
    await act();
  } finally {
    await setFocus(true);
  }
}
