import { stripVTControlCharacters } from "node:util";
import * as vscode from "vscode";

/** The commands' output as it comes, under a heading whenever another command speaks. */
export class CheckOutput implements vscode.Disposable {
  private created?: vscode.OutputChannel;
  private speaker?: string;

  append(name: string, text: string): void {
    if (name !== this.speaker) this.channel.append(`${this.speaker === undefined ? "" : "\n"}── ${name} ──\n`);
    this.speaker = name;
    this.channel.append(stripVTControlCharacters(text));
  }

  clear(): void {
    this.speaker = undefined;
    this.created?.clear();
  }

  show(): void {
    this.channel.show(true);
  }

  dispose(): void {
    this.created?.dispose();
  }

  private get channel(): vscode.OutputChannel {
    return (this.created ??= vscode.window.createOutputChannel("Premerge Check"));
  }
}
