import * as vscode from "vscode";
import * as editor from "./support";

it("checks a package and its dependant with no configuration, says what to install, and goes stale on an edit", async () => {
  await editor.activateExtension();
  await editor.runFromPalette("Premerge: Run Premerge Check");
  const picker = editor.page.locator(".quick-input-widget");
  await picker.getByText("3 Selected").first().waitFor();
  await picker.getByRole("button", { name: "OK" }).locator("visible=true").click();
  await editor.notified("runner was not found. Run npm install.");
  await editor.showsRows(
    /PASS \(incomplete\).*Lint.*left out.*Tests \(core\).*PASS.*Tests \(app\).*NOT VERIFIED/s,
    "Check",
  );
  await editor.screenshot("check-discovered");

  editor.workspaceRepository().write({ "notes.md": "Later work\n" });
  await vscode.commands.executeCommand("git.refresh");
  await editor.treeRow(/Stale.*files have changed since/, "Check").waitFor();
});
