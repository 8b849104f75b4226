import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { Session, variable } from "./session";

const example = fs.readFileSync(path.join(variable("WL_SOURCE_ROOT"), "examples/blur.cu"), "utf8");

/** Its launch, with the header's macro, is wrong on every GPU. */
const header = `#define THREADS 2048
static __global__ void fill(int *out) { out[blockIdx.x] = threadIdx.x; }
inline void run(int *out) { fill<<<64, THREADS>>>(out); }
`;

void describe("in a trusted workspace", () => {
  const session = new Session();
  before(async () => {
    session.write("blur.cu", example);
    session.write("fill.h", header);
    session.write("fill.cu", '#include "fill.h"\nvoid start(int *out) { run(out); }\n');
    await session.start(true);
    await session.open("blur.cu");
    await session.command("View: Focus Problems");
  });
  afterEach(() => session.page.keyboard.press("Escape"));
  after(() => session.end());

  void it("shows diagnostics", async () => {
    await session.problem("block has 64 x 64 = 4096 threads").waitFor();
    await session.problem("grid-truncated").waitFor();
  });

  void it("shows hints, and figures on hover", async () => {
    await session.problem("grid-truncated").dblclick();
    await session.code("brighten<<<").filter({ hasText: /occupancy/ }).waitFor();
    await session.command("Show or Focus Hover");
    await session.page.locator(".monaco-hover", { hasText: /occupancy/i }).waitFor();
  });

  void it("checks for the GPU that is picked", async () => {
    await session.page.locator(".statusbar-item", { hasText: "warplint: automatic" }).click();
    await session.pick("a100");
    await session.problem("4096 threads; a100").waitFor();
    await session.page.locator(".statusbar-item", { hasText: "warplint: a100" }).waitFor();
  });

  void it("applies a quick fix, after which the diagnostic goes", async () => {
    await session.problem("shared-opt-in").dblclick();
    await session.page.locator(".lightBulbWidget").click();
    await session.page.locator(".action-widget", { hasText: "Fix: " }).waitFor();
    await session.page.screenshot({ path: variable("WL_SCREENSHOT") });
    await session.page.keyboard.press("Enter");
    await session.code("cudaFuncSetAttribute(histogram").waitFor();
    await session.problem("shared-opt-in").waitFor({ state: "detached" });
    assert.equal(await session.problem("block-limit").count(), 1);
  });

  void it("links a rule to its page", async () => {
    await session.problem("block-limit").getByRole("button", { name: "block-limit" }).click();
    const preview = session.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await preview.getByRole("heading", { name: "block-limit" }).waitFor();
    await session.command("View: Close All Editors");
  });

  void it("checks a header that VS Code takes for C++, as it is edited", async () => {
    await session.open("fill.cu");
    await session.problem("block has 2048 threads").waitFor();
    await session.open("fill.h");
    await session.code("#define").getByText("2048").dblclick();
    await session.page.keyboard.insertText("1536");
    await session.problem("block has 1536 threads").waitFor();
  });

  void it("says why it cannot start", async () => {
    session.write(".vscode/settings.json", JSON.stringify({ "warplint.target": "z9999" }));
    await session.page.locator(".notification-toast", { hasText: "unknown GPU 'z9999'" }).waitFor();
  });
});

void describe("in Restricted Mode", () => {
  const session = new Session();
  const ran = (): boolean => fs.existsSync(path.join(session.project, "ran"));
  before(async () => {
    const script = `#!/bin/sh\ntouch ${session.project}/ran\nexec ${variable("WL_PROGRAM")} "$@"\n`;
    const settings = {
      "warplint.path": `${session.project}/tools/warplint`,
      "warplint.arguments": ["--disable=block-limit"],
    };
    session.write("blur.cu", example);
    session.write("tools/warplint", script, 0o755);
    session.write(".vscode/settings.json", JSON.stringify(settings));
    await session.start(false);
    await session.open("blur.cu");
    await session.command("View: Focus Problems");
  });
  after(() => session.end());

  void it("takes no program or option from the workspace's settings", async () => {
    await session.problem("block-limit").waitFor();
    assert.equal(ran(), false);
  });

  void it("does not follow the user's relative path into the workspace", async () => {
    session.setUserSettings({ "warplint.path": "tools/warplint", "warplint.target": "t4" });
    await session.problem("4096 threads; t4").waitFor();
    assert.equal(ran(), false);
  });

  void it("takes both once the workspace is trusted", async () => {
    await session.command("Workspaces: Manage Workspace Trust");
    await session.page.getByRole("button", { name: "Trust", exact: true }).click();
    await session.problem("block-limit").waitFor({ state: "detached" });
    await session.problem("grid-truncated").waitFor();
    assert.equal(await session.problem("block-limit").count(), 0);
    assert.equal(ran(), true);
  });
});
