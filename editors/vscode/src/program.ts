// Which warplint to run, and asking it questions.
import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

export class Program {
  constructor(private readonly bundled: string) {}

  /** VS Code itself withholds an untrusted workspace's value of the setting. */
  get command(): string {
    const chosen = vscode.workspace.getConfiguration("warplint").get<string>("path", "");
    if (chosen === "") {
      return this.bundled;
    }
    if (path.isAbsolute(chosen) || !chosen.includes("/")) {
      return chosen;
    }
    // The user's own relative path would still name a file that the workspace supplies.
    return this.folder === undefined ? this.bundled : path.join(this.folder, chosen);
  }

  /** The workspace's first folder, if there is one and it is trusted. */
  private get folder(): string | undefined {
    return vscode.workspace.isTrusted
      ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath
      : undefined;
  }

  /** Never an untrusted folder, since `PATH` may hold relative entries. */
  get workingFolder(): string {
    return this.folder ?? path.dirname(this.bundled);
  }

  async output(...words: string[]): Promise<string> {
    const result = await promisify(execFile)(this.command, words, { cwd: this.workingFolder });
    return result.stdout;
  }

  /** Fails with the cause of a wrong path or option, which the client would call a crash. */
  tryServer(args: string[]): Promise<void> {
    return new Promise((resolve, reject) => {
      execFile(this.command, args, { cwd: this.workingFolder }, (error, _output, said) => {
        // The protocol has a server end with 1 when its input closes early.
        if (error === null || error.code === 1) {
          resolve();
        } else {
          reject(new Error(said.trim() || error.message));
        }
      }).stdin?.end();
    });
  }

  /** The rows that `warplint rules` or `warplint targets` prints. */
  async list<Row>(kind: "rules" | "targets"): Promise<Row[]> {
    const document = JSON.parse(await this.output(kind, "--format=json")) as Record<string, Row[]>;
    return document[kind] ?? [];
  }
}
