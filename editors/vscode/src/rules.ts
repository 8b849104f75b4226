// The rules' pages. They come from the program in use, so they match it and need no network.
import * as vscode from "vscode";
import type { Program } from "./program";

const scheme = "warplint-rule";

/** What the server reports when it could not check a file. It is not a rule, and has no page. */
const failure = "not-checked";

/** Makes the rule's id a link to its page. */
export function linkToRule(diagnostic: vscode.Diagnostic): void {
  const rule = diagnostic.code;
  if (typeof rule === "string" && rule !== failure) {
    const query = JSON.stringify([rule]);
    const target = vscode.Uri.from({ scheme: "command", path: "warplint.explain", query });
    diagnostic.code = { value: rule, target };
  }
}

async function pickRule(program: Program): Promise<string | undefined> {
  const rules = await program.list<{ id: string; summary: string }>("rules");
  const items = rules.map((rule) => ({ label: rule.id, description: rule.summary }));
  return (await vscode.window.showQuickPick(items, { matchOnDescription: true }))?.label;
}

export function registerRulePages(program: Program): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: (page) => program.output("explain", "--", page.query),
    }),
    vscode.commands.registerCommand("warplint.explain", async (given?: string) => {
      const rule = given ?? (await pickRule(program));
      if (rule !== undefined) {
        const page = vscode.Uri.from({ scheme, path: `/${rule}.md`, query: rule });
        await vscode.commands.executeCommand("markdown.showPreviewToSide", page);
      }
    }),
  );
}
