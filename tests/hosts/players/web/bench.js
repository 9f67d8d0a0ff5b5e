// Times what a frame costs the page's own thread. scripts/bench-web runs this.
//
// Every command is recorded as usual, but the finished buffer is dropped, so the GPU does none of the work. A submit
// wakes the browser's GPU process, which on a busy machine takes the page's core. So it is timed by itself.

import { cpus } from "node:os";
import process from "node:process";

import { exportAs, startBrowser } from "./browser.js";

/** The first frames make bind groups, and V8 has yet to optimise them. */
const UNTIMED_FRAMES = 600;
const TIMED_FRAMES = 1200;

/** @param {number[]} times */
function summary(times) {
  const at = (/** @type {number} */ share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)].toFixed(3);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
}

const graph = process.argv[2];
exportAs("bench", graph, "--set=warm_up=0");
const browser = await startBrowser();
try {
  await browser.withEmptyPage(async (page) => {
    const play = await page.evaluateHandle(async () => {
      const { device, player } = await (await import("./host.js")).load("/bench", { isAntialiasing: true });
      player.setViewport(1920, 1080);
      let frame = 0;
      return async (/** @type {number} */ count) => {
        const times = [];
        while (times.length < count) {
          const [seconds, begun] = [frame++ / 60, performance.now()];
          const encoder = device.createCommandEncoder();
          const position = [100 * Math.cos(seconds / 9), 17, 100 * Math.sin(seconds / 9)];
          player.setCamera({ position, target: [seconds, 0, 0], fov: 45 });
          player.encode(encoder, seconds);
          player.encodePicture(encoder);
          encoder.finish();
          const recorded = performance.now();
          device.queue.submit([]);
          times.push({ recording: recorded - begun, submit: performance.now() - recorded });
          await device.queue.onSubmittedWorkDone();
        }
        return times;
      };
    });
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const threadSeconds = async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;
    };

    await play.evaluate((play, count) => play(count), UNTIMED_FRAMES);
    const before = await threadSeconds();
    const times = await play.evaluate((play, count) => play(count), TIMED_FRAMES);
    const threadTime = (1000 * ((await threadSeconds()) - before)) / TIMED_FRAMES;
    console.log(`${graph}: one tick and one anti-aliased 1920 × 1080 picture, from a moving camera`);
    console.log(`recording, by the clock: ${summary(times.map((it) => it.recording))}`);
    console.log(`the submit, by the clock: ${summary(times.map((it) => it.submit))}`);
    console.log(`all that the page's thread does, in CPU time: mean ${threadTime.toFixed(3)} ms`);
    console.log(
      `${TIMED_FRAMES} frames in Chromium ${browser.version}, on ${cpus().length} cores of ${cpus()[0].model}`,
    );
  });
} finally {
  await browser.stop();
}
