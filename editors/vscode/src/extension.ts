// A thin client of `warplint lsp`, which it starts again whenever its command line may change.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Program } from "./program";
import { linkToRule, registerRulePages } from "./rules";
import { registerTargetPicker, targetOptions } from "./target";

/** VS Code counts most CUDA headers as C or C++. The server decides which files to check. */
const languages = ["cuda-cpp", "cpp", "c"];

let client: LanguageClient | undefined;
let lastRestart = Promise.resolve();

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose();
}

async function start(program: Program, outputChannel: vscode.LogOutputChannel): Promise<void> {
  const more = vscode.workspace.getConfiguration("warplint").get<string[]>("arguments", []);
  const args = ["lsp", ...targetOptions(), ...more];
  await program.tryServer(args);
  const starting = new LanguageClient(
    "warplint",
    { command: program.command, args, options: { cwd: program.workingFolder } },
    {
      documentSelector: languages.map((language) => ({ scheme: "file", language })),
      outputChannel,
      middleware: {
        handleDiagnostics(uri, diagnostics, next) {
          diagnostics.forEach(linkToRule);
          next(uri, diagnostics);
        },
      },
    },
  );
  await starting.start();
  client = starting;
}

function showFailure(error: unknown): void {
  const cause = error instanceof Error ? error.message : String(error);
  void vscode.window.showErrorMessage(`warplint could not start: ${cause}`);
}

export function activate(context: vscode.ExtensionContext): void {
  const program = new Program(context.asAbsolutePath("bundle/bin/warplint"));
  const log = vscode.window.createOutputChannel("warplint", { log: true });
  // Restarts take turns, so that there is never a second server.
  const restart = (): void => {
    lastRestart = lastRestart
      .then(stop)
      .catch((error: unknown) => {
        log.warn("The server did not stop in time.", error);
      })
      .then(() => start(program, log))
      .catch(showFailure);
  };
  context.subscriptions.push(
    log,
    registerRulePages(program),
    registerTargetPicker(program, languages),
    vscode.commands.registerCommand("warplint.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("warplint")) {
        restart();
      }
    }),
  );
  restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}
