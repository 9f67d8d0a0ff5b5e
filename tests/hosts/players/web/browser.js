// What the browser's tests run on: a static server on this machine, Chromium, and a folder of exports.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { ROOT, spume } from "../cases.js";

/** @import { Page } from "playwright-core" */

/** With the first flag alone there is an adapter, but a page with a canvas loses its device. */
const FLAGS = [
  ["--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
  [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
].flat();
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
/** The copy of tests/hosts that this runs from. It is served as /tools/. */
export const TOOLS = fileURLToPath(new URL("../..", import.meta.url));
/** It is served as /. */
export const SITE = join(ROOT, "target/hosts/web");
/** Only a hang takes this long, in milliseconds. */
const PATIENCE = 600_000;

/**
 * Exports a graph into a fresh folder of the site, and returns that folder.
 * @param {string} name
 * @param {string} graph
 * @param {string[]} flags
 */
export function exportAs(name, graph, ...flags) {
  const folder = join(SITE, name);
  rmSync(folder, { recursive: true, force: true });
  spume("export", graph, "--target", "web", "-o", folder, ...flags);
  return folder;
}

/** @param {string} name One of this folder's graphs. */
export function ownGraph(name) {
  return join(ROOT, "tests/hosts/players/web/graphs", `${name}.ron`);
}

async function serve() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const file = path.startsWith("/tools/") ? join(TOOLS, path.slice("/tools/".length)) : join(SITE, path);
    const bytes = await readFile(file).catch(() => undefined);
    // These two make the page's clock fine enough to time a frame with.
    const isolated = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
    response.writeHead(bytes ? 200 : 404, {
      "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
      ...isolated,
    });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export async function startBrowser() {
  mkdirSync(SITE, { recursive: true });
  const server = await serve();
  const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const context = await browser.newContext({ viewport: { width: 320, height: 180 }, hasTouch: true });
  context.setDefaultTimeout(PATIENCE);

  async function openPage() {
    const page = await context.newPage();
    /** @type {string[]} */
    const log = [];
    page.on("console", (message) => ["warning", "error"].includes(message.type()) && log.push(message.text()));
    page.on("pageerror", (error) => log.push(String(error.stack)));
    return { page, log };
  }

  /**
   * Any warning or error that a test leaves in `log` is a failure.
   * @template T
   * @param {{page: Page, log: string[]}} opened
   * @param {(page: Page, log: string[]) => Promise<T>} use
   */
  async function run({ page, log }, use) {
    try {
      const result = await use(page, log);
      assert.deepEqual(log, []);
      return result;
    } catch (error) {
      if (log.length > 0) console.error(log.splice(0).slice(0, 3).join("\n"));
      throw error;
    }
  }

  const empty = await openPage();
  await empty.page.goto(`${origin}/tools/players/web/empty.html`);

  return {
    origin,
    version: browser.version(),
    /**
     * Runs something on a new page.
     * @template T
     * @param {(page: Page, log: string[]) => Promise<T>} use
     */
    async withPage(use) {
      const opened = await openPage();
      return run(opened, use).finally(() => opened.page.close());
    },
    /**
     * Runs something on an empty page in this folder, whose modules it can import. Tests share that page and its
     * devices, since a software GPU takes seconds to compile a graph and remembers that only within a device.
     * @template T
     * @param {(page: Page, log: string[]) => Promise<T>} use
     */
    withEmptyPage(use) {
      return run(empty, use);
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof startBrowser>>} Browser */

/**
 * @param {number} found
 * @param {number} wanted
 * @param {number} tolerance
 * @param {string} what
 */
export function assertNear(found, wanted, tolerance, what) {
  assert(Math.abs(found - wanted) <= tolerance, `${what} is ${found}, not ${wanted} ± ${tolerance}`);
}
