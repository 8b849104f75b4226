// The target GPU: its setting, its picker and its place in the status bar.
import * as vscode from "vscode";
import type { Program } from "./program";

interface Target {
  name: string;
  capability: string;
  /** Null for a capability, as opposed to a GPU. */
  sms: number | null;
}

function chosenTarget(): string {
  return vscode.workspace.getConfiguration("warplint").get("target", "");
}

/** The value is joined to its option, so an untrusted workspace cannot add another through it. */
export function targetOptions(): string[] {
  const target = chosenTarget();
  return target === "" ? [] : [`${/^sm_/.test(target) ? "--arch" : "--gpu"}=${target}`];
}

async function selectTarget(program: Program): Promise<void> {
  const newestFirst = (await program.list<Target>("targets")).reverse();
  const items = [
    { label: "Automatic", description: "from .warplint.yaml or the build files", value: "" },
    ...newestFirst.map(({ name, capability, sms }) => ({
      label: name,
      description:
        sms === null ? `any GPU of capability ${capability}` : `capability ${capability}`,
      value: name,
    })),
  ];
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: "The GPU to check for",
    matchOnDescription: true,
  });
  if (picked !== undefined) {
    const place = vscode.workspace.workspaceFolders?.length
      ? vscode.ConfigurationTarget.Workspace
      : vscode.ConfigurationTarget.Global;
    await vscode.workspace.getConfiguration("warplint").update("target", picked.value, place);
  }
}

export function registerTargetPicker(program: Program, languages: string[]): vscode.Disposable {
  const item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);
  item.name = "warplint target";
  item.tooltip = "Select the GPU that warplint checks for";
  item.command = "warplint.selectTarget";
  const refresh = (): void => {
    item.text = `warplint: ${chosenTarget() || "automatic"}`;
    if (languages.includes(vscode.window.activeTextEditor?.document.languageId ?? "")) {
      item.show();
    } else {
      item.hide();
    }
  };
  refresh();
  return vscode.Disposable.from(
    item,
    vscode.commands.registerCommand("warplint.selectTarget", () => selectTarget(program)),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.workspace.onDidChangeConfiguration(refresh),
  );
}
