// What index.html does: loads the export beside it, wires its buttons, and draws each frame.

import { messageOf } from "./spume-error.js";
import { Link, opensPaused } from "./spume-page-link.js";
import { Orbit } from "./spume-page-orbit.js";
import { fillPanel } from "./spume-page-panel.js";
import { Resolution } from "./spume-page-resolution.js";
import { Player } from "./spume.js";

/** @import { Progress } from "./spume.js" */
/** @typedef {(headline: string, detail: string) => void} Stop Covers the page with a message. */

/** Each stage's words, and the part of the progress bar that it fills. */
const STAGES = {
  files: { words: "Fetching the sea", from: 0, to: 0.15 },
  shaders: { words: "Building shaders", from: 0.15, to: 0.6 },
  ticks: { words: "Raising the waves", from: 0.6, to: 1 },
};
/** A slow GPU plays in slow motion. More ticks in a frame would only make the next frame slower still. */
const LONGEST_STEP = 4 / 60;
/** The frames that anti-aliasing takes to settle on a still picture. */
const SETTLING_FRAMES = 16;
const MOST_FRAMES_IN_FLIGHT = 2;
/** Finer screens than this gain little for their cost: device pixels to a CSS pixel, and pixels in all. */
const MOST_PIXEL_RATIO = 2;
const MOST_PIXELS = 2560 * 1440;
/** From this width in CSS pixels, there is room for the panel to start open. */
const WIDE_WINDOW = 900;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Progress} progress */
function showProgress({ stage, done, total }) {
  if (document.body.dataset.state !== "loading") return;
  const { words, from, to } = STAGES[stage];
  if (byId("headline").textContent !== words) byId("headline").textContent = words;
  byId("progress").setAttribute("value", String(from + ((to - from) * done) / total));
}

/** @param {string} text It is hidden if this is empty. */
function showNotice(text) {
  Object.assign(byId("notice"), { textContent: text, hidden: text === "", onclick: () => showNotice("") });
}

/**
 * Makes a button stay down.
 * @type {(id: string, isDown: boolean, onChange: (isDown: boolean) => void) => void}
 */
function addToggle(id, isDown, onChange) {
  const button = byId(id);
  const show = (/** @type {boolean} */ isSo) => {
    button.ariaPressed = String(isSo);
    onChange(isSo);
  };
  button.hidden = false;
  button.onclick = () => show(button.ariaPressed !== "true");
  show(isDown);
}

class Viewer {
  #device;
  #player;
  #link;
  #canvas = /** @type {HTMLCanvasElement} */ (byId("sea"));
  #context = /** @type {GPUCanvasContext} */ (this.#canvas.getContext("webgpu"));
  #resolution = new Resolution();
  #seconds;
  /** A paused sea is drawn only when something has changed, and then for this many frames more. */
  #framesOwed = 1;
  #framesInFlight = 0;
  /** In milliseconds: when the last frame was begun, and when the GPU last finished one. */
  #begunAt = NaN;
  #finishedAt = 0;

  /**
   * @param {GPUDevice} device
   * @param {Player} player
   * @param {Link} link
   */
  constructor(device, player, link) {
    this.#device = device;
    this.#player = player;
    this.#link = link;
    this.#seconds = link.pausedAt ?? player.seconds;
    // The picture is already sRGB in this format, so showing it is a copy.
    this.#context.configure({ device, format: "rgba8unorm", usage: GPUTextureUsage.COPY_DST });
    this.#addControls();
  }

  #addControls() {
    const player = this.#player;
    /** @type {(name: string, numbers: number[]) => void} */
    const set = (name, numbers) => {
      this.#redraw();
      try {
        this.#link.set(name, numbers);
      } catch (error) {
        showNotice(messageOf(error));
      }
    };
    const explore = () => document.body.classList.add("is-exploring");
    const orbit = new Orbit(this.#canvas, player, (name, numbers) => {
      explore();
      set(name, numbers);
    });
    const refreshPanel = fillPanel(byId("panel"), player, set);
    if (byId("panel").hasChildNodes())
      addToggle("adjust", innerWidth >= WIDE_WINDOW, (isDown) => (byId("panel").hidden = !isDown));
    if (player.readsPointer) addToggle("stir", false, (isDown) => (orbit.isStirring = isDown));

    const showPlaying = () => (byId("play").title = byId("play").ariaLabel = this.#isPlaying ? "Pause" : "Play");
    showPlaying();
    byId("play").onclick = () => {
      this.#link.pausedAt = this.#isPlaying ? this.#seconds : undefined;
      this.#redraw();
      showPlaying();
    };
    this.#canvas.addEventListener("keydown", (event) => event.key === " " && !event.repeat && byId("play").click());
    byId("reset").onclick = () => {
      this.#link.reset();
      this.#redraw();
      refreshPanel();
      document.body.classList.remove("is-exploring");
    };
    byId("fill").hidden = !document.fullscreenEnabled;
    byId("fill").onclick = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

    const isTouched = matchMedia("(hover: none)").matches;
    const hints = ["Drag to orbit", isTouched ? "Pinch to zoom" : "Scroll to zoom"];
    if (player.readsPointer && !isTouched) hints.push("Right-drag to stir");
    byId("hint").textContent = hints.join(" · ");
    this.#canvas.focus();
  }

  #redraw() {
    this.#framesOwed = this.#player.isAntialiasing ? SETTLING_FRAMES : 1;
  }

  get #isPlaying() {
    return this.#link.pausedAt === undefined;
  }

  /** A paused picture has no frame rate to keep, and so gets the whole resolution. */
  #size() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, Math.sqrt(MOST_PIXELS / (width * height)));
    const isSharp = !this.#isPlaying && !this.#canvas.matches(":active");
    return [width, height].map((side) =>
      Math.max(Math.round(side * ratio * (isSharp ? 1 : this.#resolution.scale)), 1),
    );
  }

  /** @param {number} now In milliseconds. */
  frame(now) {
    if (this.#framesInFlight >= MOST_FRAMES_IN_FLIGHT) return;
    const interval = now - this.#begunAt || 0;
    this.#begunAt = now;
    const [canvas, player, [width, height]] = [this.#canvas, this.#player, this.#size()];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#redraw();
    }
    if (this.#isPlaying) {
      player.setAntialiasing(true);
      this.#seconds += Math.min(interval / 1000, LONGEST_STEP);
    } else if (this.#framesOwed > 0) {
      this.#framesOwed--;
    } else {
      return;
    }

    const encoder = this.#device.createCommandEncoder();
    player.setViewport(width, height);
    player.encode(encoder, this.#seconds);
    encoder.copyTextureToTexture(
      { texture: player.encodePicture(encoder) },
      { texture: this.#context.getCurrentTexture() },
      [width, height],
    );
    this.#device.queue.submit([encoder.finish()]);
    this.#time(performance.now());
  }

  /**
   * Times the GPU's own work, since the gap between frames is also long on a screen that is held to 30 Hz.
   * @param {number} submittedAt
   */
  async #time(submittedAt) {
    this.#framesInFlight++;
    await this.#device.queue.onSubmittedWorkDone();
    this.#framesInFlight--;
    const now = performance.now();
    if (this.#isPlaying) this.#resolution.add(now - Math.max(submittedAt, this.#finishedAt));
    this.#finishedAt = now;
    if (document.body.dataset.state === "loading") document.body.dataset.state = "playing";
  }
}

/** @param {Stop} stop */
async function openDevice(stop) {
  if (!isSecureContext) {
    return stop("WebGPU needs a secure address", "Open this page by https://, or from localhost.");
  }
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) {
    return stop(
      "This browser has no WebGPU",
      "The sea is simulated on your graphics card. Try a recent Chrome, Edge, Safari or Firefox, with hardware acceleration on.",
    );
  }
  return adapter.requestDevice();
}

/** @param {Stop} showStop */
export async function play(showStop) {
  const stopped = new AbortController();
  /** @type {Stop} Only the first cause is told, since all later ones follow from it. */
  const stop = (headline, detail) => {
    if (stopped.signal.aborted) return;
    stopped.abort();
    showStop(headline, detail);
    Object.assign(byId("retry"), { hidden: false, onclick: () => location.reload() });
  };

  try {
    const device = await openDevice(stop);
    if (!device) return;
    device.lost.then(({ message }) => stop("The graphics device was lost", message));
    device.onuncapturederror = (event) => {
      event.preventDefault();
      stop("The graphics card refused this sea", event.error.message);
    };
    const loading = { onProgress: showProgress, signal: stopped.signal };
    // A link to a paused sea opens on the very picture that `spume render` draws.
    const player = await Player.load(device, new URL(".", import.meta.url), {
      ...loading,
      isAntialiasing: !opensPaused(),
    });
    document.title = player.title || document.title;
    byId("title").textContent = player.title;
    byId("doc").textContent = player.doc;

    const link = new Link(player);
    const faults = link.read();
    showNotice(faults.length > 0 ? ["Part of this link was left out:", ...faults].join("\n") : "");
    await player.catchUp(player.seconds, loading);

    const viewer = new Viewer(device, player, link);
    while (!stopped.signal.aborted) viewer.frame(await new Promise(requestAnimationFrame));
  } catch (error) {
    stop("This sea cannot be played", messageOf(error));
  }
}
