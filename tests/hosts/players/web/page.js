// index.html, as a viewer uses it.

import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PerspectiveCamera, Vector3 } from "three";

import { Resolution } from "../../engines/web/spume-page-resolution.js";
import { readPicture, requireLikeness, spume } from "../cases.js";
import { SITE, assertNear, exportAs, ownGraph } from "./browser.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, state: string) => Promise<void>} */
async function requireState(page, state) {
  await page.waitForFunction(() => document.body.dataset.state !== "loading");
  assert.equal(await page.getAttribute("body", "data-state"), state, await page.innerText("#cover"));
}

/** @type {(page: Page, name: string) => Promise<string>} */
async function saveSea(page, name) {
  const path = join(SITE, name);
  await page.screenshot({ path, style: "body > :not(canvas) { display: none !important }" });
  return path;
}

/**
 * Does something, and returns the numbers in the address once it has changed.
 * @type {(page: Page, act: () => Promise<unknown>) => Promise<Record<string, number[]>>}
 */
async function addressAfter(page, act) {
  await act();
  // Each change puts off the writing of the address, so a later timer comes after the last.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  const pairs = [...new URLSearchParams(await page.evaluate(() => location.search))];
  return Object.fromEntries(pairs.map(([name, text]) => [name, text.split(",").map(Number)]));
}

/** @param {import("./browser.js").Browser} browser */
export function testPage({ origin, withPage }) {
  before(() => {
    exportAs("pond_page", ownGraph("pond"));
    exportAs("plain_page", ownGraph("bare_wave"));
  });

  test("its picture of open_ocean, with a value from the address, matches spume render", async (context) => {
    const small = ["sea.resolution=64", "whitecaps.resolution=128", "warm_up=0.2"].map((setting) => `--set=${setting}`);
    exportAs("ocean", "open_ocean", ...small);
    const expected = join(SITE, "ocean_expected.png");
    spume("render", "open_ocean", ...small, "--set=sea.wind_speed=14", "--size=320x180", "-o", expected);
    await withPage(async (page) => {
      await page.goto(`${origin}/ocean/?sea.wind_speed=14&paused_at=0`);
      await page.getByText("Building shaders").waitFor();
      assert(Number(await page.getAttribute("#progress", "value")) > 0);
      await requireState(page, "playing");
      context.diagnostic(`it is off by ${requireLikeness(await saveSea(page, "ocean.png"), expected)}`);
    });
  });

  test("a graph's words stay text, bad values are told once, and controls are kept in the address", () =>
    withPage(async (page) => {
      await page.goto(`${origin}/pond_page/?swell=0.25&wnd=3&exposure=high&camera_fov=500&paused_at=0`);
      await requireState(page, "playing");
      assert.equal(await page.title(), `<img src=x onerror="console.error('title')">Pond`);
      assert.equal(await page.textContent("#doc"), "</p><b>Still</b> & clear");
      assert.deepEqual((await page.innerText("#notice")).split("\n").slice(1), [
        "there is no parameter `wnd`",
        "`exposure`: expected a number, found `high`",
        "parameter `camera_fov`: 500 is outside the limits, 1 to 170 °",
      ]);
      await page.click("#notice");
      await page.click("#adjust");
      assert.equal(await page.locator("img, b, i, u, s, em").count(), 0);
      assert.deepEqual(await page.locator("#panel h2, #panel label").allTextContents(), [
        "<em>tint & co",
        "<u>Sea</u>",
        "swell",
      ]);
      assert.equal(await page.inputValue("[type=range]"), "0.25");

      const changed = await addressAfter(page, async () => {
        await page.fill("[type=range]", "0.5");
        await page.fill("[type=color]", "#ff8000");
      });
      assert.deepEqual(changed, { swell: [0.5], "<em>tint & co": [1, 0.2159, 0, 1], paused_at: [0] });
      await page.reload();
      await requireState(page, "playing");
      assert.deepEqual(
        [await page.inputValue("[type=number]"), await page.inputValue("[type=color]")],
        ["0.5", "#ff8000"],
      );
      assert.deepEqual(await addressAfter(page, () => page.click("#reset")), { paused_at: [0] });
      assert.equal(await page.inputValue("[type=number]"), "0");
    }));

  test("the mouse and two fingers orbit and zoom, and the clock plays and pauses", () =>
    withPage(async (page) => {
      await page.goto(`${origin}/plain_page/?paused_at=2`);
      await requireState(page, "playing");
      const start = Math.hypot(6, 25);
      const orbited = await addressAfter(page, async () => {
        await page.mouse.move(200, 60);
        await page.mouse.down();
        await page.mouse.move(100, 60);
        await page.mouse.up();
      });
      assert(orbited.camera_position[0] > 5, "dragging left did not take the eye to the right");
      assertNear(Math.hypot(...orbited.camera_position), start, 0.01, "the distance after orbiting");

      const touch = await page.context().newCDPSession(page);
      const pinched = await addressAfter(page, async () => {
        for (const [type, half] of /** @type {const} */ ([
          ["touchStart", 30],
          ["touchMove", 60],
        ])) {
          await touch.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: [-1, 1].map((side, id) => ({ id, x: 160 + side * half, y: 60 })),
          });
        }
        await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      });
      const distance = (/** @type {typeof pinched} */ view) =>
        Math.hypot(...view.camera_position.map((part, axis) => part - (view.camera_target?.[axis] ?? 0)));
      assertNear(distance(pinched), start / 2, 0.01, "the distance after the fingers have spread to twice their gap");
      await page.evaluate(() =>
        document.querySelector("canvas")?.dispatchEvent(new WheelEvent("wheel", { deltaY: 200 })),
      );
      assert(
        distance(await addressAfter(page, async () => {})) > 1.2 * distance(pinched),
        "the wheel did not zoom out",
      );

      assert.equal((await addressAfter(page, () => page.click("#play"))).paused_at, undefined);
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      assert((await addressAfter(page, () => page.click("#play"))).paused_at[0] > 2, "the clock did not run");
    }));

  test("stirring dents the water under the pointer", () =>
    withPage(async (page) => {
      // The page's own player is reached through the class that it shares with this script.
      await page.goto(`${origin}/pond_page/?camera_position=4,5,6&paused_at=0`);
      await requireState(page, "playing");
      const seen = await page.evaluateHandle(async (url) => {
        /** @type {typeof import("../../engines/web/spume.js")} */
        const { Player } = await import(url);
        const [seen, { setPointer }] = [
          /** @type {{player: import("../../engines/web/spume.js").Player}} */ ({}),
          Player.prototype,
        ];
        /** @type {typeof setPointer} */
        Player.prototype.setPointer = function (at, radius) {
          seen.player = this;
          setPointer.call(this, at, radius);
        };
        return seen;
      }, "/pond_page/spume.js");
      const camera = new PerspectiveCamera(45, 320 / 180).translateX(4).translateY(5).translateZ(6);
      camera.lookAt(0, 0, 0);
      camera.updateMatrixWorld();
      const { x, y } = new Vector3(-3, 0, 1).project(camera);
      await page.click("#stir");
      await page.mouse.move(160 * (1 + x), 90 * (1 - y));
      await page.mouse.down();
      const [under, ...around] = await seen.evaluate(async ({ player }) => {
        await player.catchUp(0.2);
        return (
          await player.heights([
            [-3, 1],
            [-3.5, 1],
            [-2.5, 1],
            [-3, 0.5],
            [-3, 1.5],
          ])
        ).columns.height;
      });
      assert(
        under < -0.01 && around.every((height) => height > under / 2),
        `the water is at ${under} there, and ${around} round it`,
      );
    }));

  test("it says plainly that it is a file, that there is no WebGPU, that the device is lost or a file is missing", async () => {
    const broken = exportAs("broken_page", ownGraph("bare_wave"));
    const missing = readdirSync(broken).filter((name) => name.endsWith(".wgsl"))[0];
    rmSync(join(broken, missing));
    const loseDevice = () => {
      const { submit } = GPUQueue.prototype;
      const { requestDevice } = GPUAdapter.prototype;
      GPUAdapter.prototype.requestDevice = async function () {
        const device = await requestDevice.call(this);
        let submits = 0;
        device.queue.submit = (commands) => (++submits === 5 ? device.destroy() : submit.call(device.queue, commands));
        return device;
      };
    };
    /** @type {[string, () => unknown, RegExp][]} */
    const troubles = [
      [
        pathToFileURL(join(broken, "index.html")).href,
        () => {},
        /^This page was opened as a file\s+It needs a web server/,
      ],
      [
        `${origin}/plain_page/`,
        () => Reflect.deleteProperty(Navigator.prototype, "gpu"),
        /^This browser has no WebGPU/,
      ],
      [`${origin}/plain_page/`, () => (GPU.prototype.requestAdapter = async () => null), /^This browser has no WebGPU/],
      [`${origin}/plain_page/`, loseDevice, /^The graphics device was lost[^]*Try again/],
      [`${origin}/broken_page/`, () => {}, new RegExp(`^This sea cannot be played\\s+cannot read .*${missing}`)],
    ];
    for (const [url, prepare, expected] of troubles) {
      await withPage(async (page, log) => {
        await page.addInitScript(prepare);
        await page.goto(url);
        await page.waitForFunction(() => document.body.dataset.state === "stopped");
        assert.match(await page.innerText("#cover"), expected);
        // Chromium itself notes a missing file.
        if (url.endsWith("broken_page/")) assert.match(log.pop() ?? "", /404/);
      });
    }
  });

  test("the resolution settles where a GPU keeps up, and comes back when it can", () => {
    const resolution = new Resolution();
    /** A GPU that takes 4 ms to simulate, and `whole` ms to draw at full resolution. @param {number} whole */
    const settle = (whole) => {
      const costs = Array.from({ length: 1200 }, (_, frame) => {
        const cost = 4 + whole * resolution.scale ** 2;
        resolution.add(frame % 50 === 0 ? cost + 200 : cost);
        return cost;
      });
      assert.equal(new Set(costs.slice(600)).size, 1, "it is still changing");
      return costs[costs.length - 1];
    };
    assert.equal(settle(12), 16);
    assertNear(settle(100), 21, 8, "a frame on a slow GPU");
    assert.equal(settle(5), 9);
  });

  test("on a slow GPU the page draws fewer pixels, and all of them once paused", () =>
    withPage(async (page) => {
      await page.addInitScript(() => {
        const { onSubmittedWorkDone } = GPUQueue.prototype;
        GPUQueue.prototype.onSubmittedWorkDone = function () {
          return onSubmittedWorkDone.call(this).then(() => new Promise((resolve) => setTimeout(resolve, 200)));
        };
      });
      await page.goto(`${origin}/plain_page/`);
      await page.waitForFunction(
        () => document.body.dataset.state === "playing" && (document.querySelector("canvas")?.width ?? 0) < 200,
      );
      await page.click("#play");
      await page.waitForFunction(() => document.querySelector("canvas")?.width === 320);
      assert(new Set(readPicture(await saveSea(page, "paused.png")).data).size > 2, "the picture is blank");
    }));
}
