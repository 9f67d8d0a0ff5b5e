// Times what a frame costs the page's own thread. scripts/bench-web runs this.
//
// Every command is recorded as usual, but the finished buffer is dropped, so the GPU does none of the work.

import { cpus } from "node:os";
import process from "node:process";

import { exportAs, startBrowser } from "./browser.js";

/** The first frames make bind groups, and V8 has yet to optimise them. */
const UNTIMED_FRAMES = 600;
const TIMED_FRAMES = 1200;

const graph = process.argv[2];
exportAs("bench", graph, "--set=warm_up=0");
const browser = await startBrowser();
try {
  const times = await browser.withEmptyPage((page) =>
    page.evaluate(async (frames) => {
      const { device, player } = await (await import("./host.js")).load("/bench", { isAntialiasing: true });
      player.setViewport(1920, 1080);
      const times = [];
      for (let frame = 0; frame < frames; frame++) {
        const [seconds, begun] = [frame / 60, performance.now()];
        const encoder = device.createCommandEncoder();
        player.setCamera({
          position: [100 * Math.cos(seconds / 9), 17, 100 * Math.sin(seconds / 9)],
          target: [seconds, 0, 0],
          fov: 45,
        });
        player.encode(encoder, seconds);
        player.encodePicture(encoder);
        encoder.finish();
        device.queue.submit([]);
        times.push(performance.now() - begun);
        await device.queue.onSubmittedWorkDone();
      }
      return times;
    }, UNTIMED_FRAMES + TIMED_FRAMES),
  );
  const sorted = times.slice(UNTIMED_FRAMES).sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.floor(share * sorted.length)].toFixed(3);
  console.log(`${graph}: one tick and one anti-aliased 1920 × 1080 picture, from a moving camera`);
  console.log(`script time: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, over ${TIMED_FRAMES} frames`);
  console.log(`Chromium ${browser.version} on ${cpus()[0].model}`);
} finally {
  await browser.stop();
}
