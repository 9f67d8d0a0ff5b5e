// Puts an export from Spume into a three.js scene. spume-three.d.ts describes every call.
//
// This file holds SpumeWater, which keeps the clock and finds the scene's sun, bodies and floats. Its siblings
// spume-three-picture.js, -body.js, -float.js and -map.js do what their names say.

import { DirectionalLight, Mesh, Object3D, Vector3 } from "three/webgpu";

import { requireTime } from "./spume-clock.js";
import { SpumeError, invalid, messageOf } from "./spume-error.js";
import { INDEX_FILE, fetchIndex, folderUrl } from "./spume-export.js";
import { bodyWords } from "./spume-host.js";
import { SpumeBody, Track } from "./spume-three-body.js";
import { Buoyancy, SpumeFloat } from "./spume-three-float.js";
import { SpumeMap } from "./spume-three-map.js";
import { Picture, backendOf, lookThrough } from "./spume-three-picture.js";
import { MAX_BODIES, Player } from "./spume.js";

/** @import { Camera, LightShadow, Scene, WebGPURenderer } from "three/webgpu" */
/** @import { Points, Value, WaterMap } from "./spume.js" */
/** @import * as Api from "./spume-three.js" */

export { SpumeBody, SpumeFloat };

/** After every other opaque object. */
const RENDER_ORDER = 1e9;
/** Floats move on by at most this many seconds in a frame, however far the clock has jumped. */
const LONGEST_STEP = 0.25;
const MOST_QUERIES_IN_FLIGHT = 4;
/** Windows centre where the camera looks, but no further ahead than this many metres, or this many of its heights. */
const FOCUS_REACH = 15;
const FOCUS_REACH_BY_HEIGHT = 3;
/** In milliseconds. */
const WATCH_INTERVAL = 1000;
/** @type {import("./spume.js").LoadOptions} */
const PREPARED = { pictures: ["linear", "depth"], hasScene: true };

const [point, other] = [new Vector3(), new Vector3()];

/** @param {Object3D} object */
function isShown(object) {
  let isSo = object.visible;
  object.traverseAncestors((ancestor) => (isSo &&= ancestor.visible));
  return isSo;
}

/** @type {(kind: string, object: Object3D) => string} */
function describe(kind, object) {
  const name = object.name || object.parent?.name;
  return name ? `the ${kind} of \`${name}\`` : `a ${kind}`;
}

export class SpumeWater extends Mesh {
  isPlaying = true;
  timeScale = 1;
  autoUpdate = true;
  showsSky = true;
  resolutionScale = 1;
  /** @type {DirectionalLight | "scene" | "graph"} */
  sun = "scene";
  /** @type {Object3D | Vector3 | null} */
  focus = null;
  /** @type {(error: Error) => void} */
  onError = (error) => console.error(`Spume: ${error.message}`);

  #renderer;
  #device;
  #url;
  #player;
  #picture;
  #disposal = new AbortController();
  /** How many reloads have begun. Only the latest may finish. */
  #reloads = 0;
  /** @type {Map<string, Value>} What has been set, to set again after a reload. */
  #parameters = new Map();
  /** @type {Map<SpumeMap, WaterMap>} */
  #maps = new Map();
  /** @type {Set<unknown>} What has been reported, and has not gone right since. */
  #faults = new Set();

  #time;
  /** The time, the frame and the page's clock in milliseconds at the last update. */
  #updated = { time: NaN, frame: -1, now: NaN };
  /** @type {Camera | undefined} The first that it was drawn through since the last update. */
  #camera;
  #hasDrawn = false;
  /** @type {DirectionalLight | undefined} */
  #sceneSun;
  /** @type {LightShadow[]} */
  #shadows = [];
  /** @type {Map<SpumeBody, Track>} */
  #tracks = new Map();
  /** @type {Map<SpumeFloat, Buoyancy>} */
  #buoyancies = new Map();
  #queriesInFlight = 0;

  /**
   * @param {WebGPURenderer} renderer
   * @param {string | URL} url
   * @param {Api.WaterOptions} [options]
   */
  static async load(renderer, url, { parameters = {}, time, watch = false, isAntialiasing, onProgress, signal } = {}) {
    if (renderer?.isWebGPURenderer) await renderer.init();
    if (!renderer?.isWebGPURenderer || !backendOf(renderer).isWebGPUBackend || backendOf(renderer).compatibilityMode) {
      const need =
        "live water needs three's WebGPURenderer on a browser with WebGPU, and this renderer has WebGL or a reduced WebGPU";
      throw new SpumeError("unsupported", `${need}: bake the graph with \`spume bake\`, and draw its maps instead`);
    }
    const folder = folderUrl(url);
    const version = watch ? await versionOf(folder) : undefined;
    const player = await Player.load(backendOf(renderer).device, folder, {
      ...PREPARED,
      isAntialiasing,
      onProgress,
      signal,
    });
    try {
      for (const [name, value] of Object.entries(parameters)) player.set(name, value);
      await warmUp(player, time, { onProgress, signal });
    } catch (error) {
      player.destroy();
      throw error;
    }
    const water = new SpumeWater(renderer, folder, player, new Picture(renderer));
    water.time = time ?? player.seconds;
    for (const [name, value] of Object.entries(parameters)) water.setParameter(name, value);
    if (version !== undefined) water.#watch(version);
    return water;
  }

  /**
   * @private
   * @param {WebGPURenderer} renderer
   * @param {URL} url
   * @param {Player} player
   * @param {Picture} picture
   */
  constructor(renderer, url, player, picture) {
    super(picture.geometry, picture.material);
    this.#renderer = renderer;
    this.#device = backendOf(renderer).device;
    this.#url = url;
    this.#player = player;
    this.#picture = picture;
    this.#time = player.seconds;
    this.name = "SpumeWater";
    this.frustumCulled = false;
    this.renderOrder = RENDER_ORDER;
  }

  get player() {
    return this.#player;
  }

  get isAntialiasing() {
    return this.#player.isAntialiasing;
  }

  set isAntialiasing(isOn) {
    this.#player.setAntialiasing(isOn);
  }

  get time() {
    return this.#time;
  }

  set time(seconds) {
    requireTime(seconds);
    this.#time = seconds;
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  setParameter(name, value) {
    this.#player.set(name, value);
    this.#parameters.set(name, this.#player.get(name));
  }

  /** @param {string} name */
  getParameter(name) {
    return this.#player.get(name);
  }

  /**
   * @param {string} output
   * @param {Points} [points]
   */
  query(output, points) {
    return this.#player.query(output, points);
  }

  /** @param {Points} points */
  heights(points) {
    return this.#player.heights(points);
  }

  /**
   * @param {string} output
   * @param {Api.MapOptions} [options]
   * @returns {Api.SpumeMap}
   */
  createMap(output, { resolution = 256, center = [0, 0], size = [100, 100] } = {}) {
    const filled = this.#player.createMap(output, resolution, resolution);
    const map = new SpumeMap(filled, center, size, () => this.#maps.delete(map));
    this.#maps.set(map, filled);
    return map;
  }

  /**
   * Runs part of a frame. A fault is reported once, and not again until that part has gone right in between.
   * @template T
   * @param {unknown} part
   * @param {() => T} run
   * @param {() => string} [subject]
   */
  #guard(part, run, subject) {
    try {
      const result = run();
      this.#faults.delete(part);
      return result;
    } catch (error) {
      if (!this.#faults.has(part)) this.#report(error, subject?.());
      this.#faults.add(part);
      return undefined;
    }
  }

  /** @type {(error: unknown, subject?: string) => void} */
  #report(error, subject) {
    if (!(error instanceof SpumeError)) return this.onError(error instanceof Error ? error : new Error(String(error)));
    // The GPU's failure stops every part of the frame, and is told only once.
    if (this.#faults.has(error)) return;
    if (error.code === "gpu") this.#faults.add(error);
    this.onError(subject ? new SpumeError(error.code, `${subject}: ${error.message}`) : error);
  }

  /**
   * three.js calls this at the start of a frame, which is the last moment at which floats can move and be seen to.
   * @param {boolean} [force]
   */
  updateMatrixWorld(force) {
    super.updateMatrixWorld(force);
    if (this.autoUpdate && this.#updated.frame !== this.#renderer.info.frame) this.update();
  }

  /** @param {number} [seconds] */
  update(seconds) {
    if (this.#disposal.signal.aborted) return;
    // The timeline has the time at which the frame began, which does not jitter as the script's own start does.
    const now = Number(globalThis.document?.timeline.currentTime ?? performance.now());
    const last = this.#updated;
    const passed = seconds ?? ((now - last.now) / 1000 || 0);
    this.#guard("clock", () => this.isPlaying && (this.time += passed * this.timeScale));
    this.#updated = { time: this.#time, frame: this.#renderer.info.frame, now };
    const step = Math.max(this.#time - last.time || 0, 0);

    const { bodies, floats } = this.#search();
    const afloat = this.#moveFloats(floats, Math.min(step, LONGEST_STEP));
    this.#feed(bodies, step);
    this.#guard("sun", () => this.#light());
    this.#guard("focus", () => this.#aim());
    this.#guard("simulation", () => this.#simulate());
    this.#ask(afloat);
    this.#hasDrawn = false;
  }

  /** Finds all that concerns the water in its scene. */
  #search() {
    const found = { bodies: /** @type {SpumeBody[]} */ ([]), floats: /** @type {SpumeFloat[]} */ ([]) };
    /** @type {Object3D} */
    let root = this;
    this.traverseAncestors((ancestor) => (root = ancestor));
    this.#sceneSun = undefined;
    this.#shadows = [];
    const isOurs = (/** @type {{water?: Object3D}} */ it) => (it.water ?? this) === this;
    root.traverse((object) => {
      if (object instanceof SpumeBody && isOurs(object) && isShown(object)) found.bodies.push(object);
      if (object instanceof SpumeFloat && isOurs(object)) found.floats.push(object);
      if (object instanceof DirectionalLight && isShown(object)) this.#sceneSun ??= object;
      if (object.castShadow && "shadow" in object) this.#shadows.push(/** @type {LightShadow} */ (object.shadow));
    });
    // What has left the scene is forgotten, so that it can be collected.
    for (const part of this.#faults) {
      if (part instanceof Object3D && ![...found.bodies, ...found.floats].some((it) => it === part))
        this.#faults.delete(part);
    }
    return found;
  }

  /** @type {(floats: SpumeFloat[], step: number) => Buoyancy[]} */
  #moveFloats(floats, step) {
    this.#buoyancies = new Map(floats.map((float) => [float, this.#buoyancies.get(float) ?? new Buoyancy(float)]));
    return [...this.#buoyancies].flatMap(([float, buoyancy]) => {
      const move = () => {
        buoyancy.read();
        buoyancy.advance(this.#time, step);
        return buoyancy;
      };
      return this.#guard(float, move, () => describe("SpumeFloat", float)) ?? [];
    });
  }

  /** @type {(bodies: SpumeBody[], step: number) => void} */
  #feed(bodies, step) {
    this.#guard("body count", () => {
      if (bodies.length > MAX_BODIES)
        throw invalid("the scene's SpumeBodies", `only ${MAX_BODIES} of ${bodies.length} leave wakes`);
    });
    this.#tracks = new Map(bodies.slice(0, MAX_BODIES).map((body) => [body, this.#tracks.get(body) ?? new Track()]));
    const fed = [...this.#tracks].flatMap(([body, track]) => {
      // Each is checked by itself, so that one bad body does not take the others' wakes away.
      const follow = () => {
        const followed = track.follow(body, step);
        bodyWords(followed, this.#player.hulls);
        return followed;
      };
      return this.#guard(body, follow, () => describe("SpumeBody", body)) ?? [];
    });
    this.#player.setBodies(this.#time, fed);
  }

  /** A DirectionalLight's colour times its intensity is the light on a surface that faces it, as the player's sun is. */
  #light() {
    const sun = this.sun === "scene" ? this.#sceneSun : this.sun;
    if (sun === undefined || sun === "graph") return this.#player.setSun(null);
    const direction = sun.getWorldPosition(point).sub(sun.target.getWorldPosition(other)).toArray();
    this.#player.setSun({ direction, irradiance: sun.color.toArray().map((part) => part * sun.intensity) });
  }

  /** The simulation goes by one camera, however many draw it. */
  #aim() {
    const [camera, focus] = [this.#camera, this.focus];
    if (camera) lookThrough(this.#player, camera);
    if (focus instanceof Object3D) {
      focus.getWorldPosition(point);
    } else if (focus) {
      point.copy(focus);
    } else if (camera) {
      const height = Math.abs(camera.getWorldPosition(point).y - this.#player.get("sea_level")[0]);
      const ahead = camera.getWorldDirection(other);
      const reach = Math.max(FOCUS_REACH, FOCUS_REACH_BY_HEIGHT * height);
      point.addScaledVector(ahead, ahead.y < 0 ? Math.min(height / -ahead.y, reach) : reach);
    } else {
      return;
    }
    this.#player.setFocus([point.x, point.z]);
  }

  #simulate() {
    const encoder = this.#device.createCommandEncoder({ label: "spume: simulation" });
    try {
      this.#player.encode(encoder, this.#time);
      for (const [map, filled] of this.#maps) {
        this.#guard(map, () => this.#player.encodeMap(encoder, filled, map.center.toArray(), map.size.toArray()));
      }
    } finally {
      this.#device.queue.submit([encoder.finish()]);
    }
  }

  /** One query serves all floats. @param {Buoyancy[]} afloat */
  async #ask(afloat) {
    if (afloat.length === 0 || this.#queriesInFlight >= MOST_QUERIES_IN_FLIGHT) return;
    const [player, points] = [this.#player, afloat.map((buoyancy) => buoyancy.points())];
    this.#queriesInFlight++;
    try {
      const answer = await player.heightsWithoutWakes(points.flat());
      let row = 0;
      afloat.forEach((buoyancy, index) => {
        buoyancy.receive(answer, row, points[index].length);
        row += points[index].length;
      });
      this.#faults.delete("floats");
    } catch (error) {
      if (player !== this.#player || this.#disposal.signal.aborted) return;
      if (!this.#faults.has("floats")) this.#report(error, "nothing can float");
      this.#faults.add("floats");
    } finally {
      this.#queriesInFlight--;
    }
  }

  /** @type {(renderer: unknown, scene: Scene, camera: Camera) => void} */
  onBeforeRender(renderer, scene, camera) {
    this.#picture.hide();
    this.#guard(camera.id, () => {
      if (renderer !== this.#renderer)
        throw new SpumeError("unsupported", "the water is drawn only by the renderer that loaded it");
      if (!this.#player.pictures.includes("depth")) {
        throw new SpumeError(
          "unsupported",
          "the graph's output is not a material, so there is nothing to draw: set `visible` to false",
        );
      }
      if (!(this.resolutionScale > 0))
        throw invalid("`resolutionScale`", `it must be above 0, found ${this.resolutionScale}`);
      // The linear picture is not exposed, but its glare begins where the exposed light turns white.
      this.#player.set("exposure", this.#renderer.toneMappingExposure);
      this.#picture.draw(this.#player, scene, camera, this, this.#shadows);
      if (!this.#hasDrawn) this.#camera = camera;
      this.#hasDrawn = true;
    });
  }

  /** Its triangle is nowhere in the world. Ask `heights` where the water is. */
  raycast() {}

  /** @param {string | URL} [url] */
  async reload(url = this.#url) {
    const [folder, number, loading] = [folderUrl(url), ++this.#reloads, { signal: this.#disposal.signal }];
    const next = await Player.load(this.#device, folder, {
      ...PREPARED,
      ...loading,
      isAntialiasing: this.isAntialiasing,
    });
    const setAll = () => {
      for (const [name, value] of this.#parameters) {
        try {
          next.set(name, value);
        } catch (error) {
          this.#parameters.delete(name);
          this.#report(error, "in the new export");
        }
      }
    };
    try {
      setAll();
      await warmUp(next, this.#time, loading);
      loading.signal.throwIfAborted();
    } catch (error) {
      next.destroy();
      throw error;
    }
    if (number !== this.#reloads) return next.destroy();
    // The game has played on meanwhile.
    setAll();
    this.#player.destroy();
    this.#player = next;
    this.#url = folder;
    this.#faults.clear();
    this.#guard("sun", () => this.#light());
  }

  /** Reloads whenever the export changes. The old water plays on until a whole new one has loaded. @param {string} version */
  async #watch(version) {
    let lastFault = "";
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, WATCH_INTERVAL));
      if (this.#disposal.signal.aborted) return;
      try {
        const latest = await versionOf(this.#url);
        if (latest !== version) await this.reload();
        version = latest;
        lastFault = "";
      } catch (error) {
        if (!this.#disposal.signal.aborted && messageOf(error) !== lastFault)
          this.#report(error, "the new export was not loaded");
        lastFault = messageOf(error);
      }
    }
  }

  dispose() {
    this.#disposal.abort();
    this.removeFromParent();
    for (const map of this.#maps.keys()) map.dispose();
    this.#picture.dispose();
    this.#player.destroy();
    super.dispose();
  }
}

/** The hash of spume.json covers every other file's. @param {URL} folder */
async function versionOf(folder) {
  return (await fetchIndex(folder)).hashes[INDEX_FILE];
}

/**
 * Readies a player to be shown at a time. One that starts warm keeps its state, and `encode` moves its clock.
 * @param {Player} player
 * @param {number | undefined} time
 * @param {Parameters<Player["catchUp"]>[1]} options
 */
function warmUp(player, time, options) {
  if (time !== undefined && !player.startsWarm) player.restart(time);
  return player.catchUp(player.seconds, options);
}
