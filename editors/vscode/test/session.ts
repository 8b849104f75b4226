// A real VS Code with the packaged extension: code-server, shown in a headless Chromium.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Browser, type Page } from "playwright-core";

export function variable(name: string): string {
  const value = process.env[name];
  if (value === undefined) {
    throw new Error(`${name} is not set; scripts/test-dist runs these tests`);
  }
  return value;
}

/** How long a step may take, in milliseconds. */
const patience = 90_000;

const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  // The Problems panel draws only the rows that fit, and a table has one for each problem.
  "problems.defaultViewMode": "table",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "security.workspace.trust.startupPrompt": "never",
};

async function addressOf(server: ChildProcess): Promise<string> {
  for await (const line of server.stdout ? createInterface(server.stdout) : []) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address !== undefined) {
      server.stdout?.resume();
      return address;
    }
  }
  throw new Error("code-server did not start");
}

export class Session {
  private readonly home = fs.mkdtempSync(path.join(os.tmpdir(), "warplint-vscode-"));
  readonly project = path.join(this.home, "project");
  private server?: ChildProcess;
  private browser?: Browser;
  page!: Page;

  /** `name` starts at the project. */
  write(name: string, text: string, mode = 0o644): void {
    const file = path.join(this.project, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode });
  }

  setUserSettings(settings: object): void {
    this.write("../data/User/settings.json", JSON.stringify({ ...quietSettings, ...settings }));
  }

  async start(trusted: boolean): Promise<void> {
    this.setUserSettings({});
    // With no gallery, VS Code has no reason to use the network.
    const env = { PATH: process.env.PATH, HOME: this.home, EXTENSIONS_GALLERY: "{}" };
    const data = `--user-data-dir=${this.home}/data`;
    execFileSync("code-server", [data, "--install-extension", variable("WL_VSIX")], { env });
    const options = [data, "--auth=none", "--bind-addr=127.0.0.1:0", "--disable-proxy"];
    options.push("--disable-telemetry", "--disable-update-check");
    options.push(...(trusted ? ["--disable-workspace-trust"] : []));
    this.server = spawn("code-server", options, {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const address = await addressOf(this.server);

    this.browser = await chromium.launch({ executablePath: variable("WL_CHROMIUM") });
    this.page = await this.browser.newPage({ viewport: { width: 1200, height: 760 } });
    this.page.setDefaultTimeout(patience);
    await this.page.route(
      (url) => url.protocol.startsWith("http") && url.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.project)}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  async end(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid !== undefined && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  async open(name: string): Promise<void> {
    await this.page.locator(".explorer-item", { hasText: name }).dblclick();
    await this.page.locator(`.monaco-editor[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  /** Types into the open picker, and takes the row that has `label`. */
  async pick(typed: string, label = typed, timeout = patience): Promise<void> {
    await this.page.locator(".quick-input-box input").fill(typed, { timeout });
    await this.page.locator(".quick-input-list-row", { hasText: label }).first().click({ timeout });
  }

  /** The palette lists only the commands that exist as it opens, and some are added late. */
  async command(title: string, tries = 6): Promise<void> {
    await this.page.keyboard.press("F1");
    try {
      await this.pick(`>${title}`, title, patience / 6);
    } catch (error) {
      if (tries === 1) {
        throw error;
      }
      await this.page.keyboard.press("Escape");
      await this.command(title, tries - 1);
    }
  }

  /** A row of the Problems panel. */
  problem(text: string) {
    return this.page.locator(".markers-panel .monaco-list-row", { hasText: text });
  }

  /** Text in the editor. */
  code(text: string) {
    return this.page.locator(".editor-instance .view-line", { hasText: text });
  }
}
