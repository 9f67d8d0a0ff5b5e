// Plays an ocean that was exported from Spume, on your own WebGPU device. spume.d.ts describes every call.
//
// This file holds the public calls, and checks what they are given. Behind them:
//
//   spume-export.js, spume-plan.js                    fetch an export, and describe its plan
//   spume-parameters.js, -host.js, -values.js,
//     -clock.js, -jitter.js                           what the host sets, and the words that shaders see of it
//   spume-interpreter.js, -schedule.js, -viewport.js  which passes must run, and their commands
//   spume-gpu.js, -resources.js, -pipelines.js,
//     -bindings.js                                    the WebGPU objects behind a plan
//   spume-readback.js, -queries.js, -snapshot.js      what comes back from the GPU

import { CLOCK_SLOTS } from "./spume-bindings.js";
import { requireTime, secondsAt, tickAt } from "./spume-clock.js";
import { SpumeError, invalid, requireNumbers } from "./spume-error.js";
import { fetchExport, folderUrl } from "./spume-export.js";
import { Gpu } from "./spume-gpu.js";
import { bodiesWords, depthMapping, unit } from "./spume-host.js";
import { Interpreter, MAIN_VIEWPORT } from "./spume-interpreter.js";
import { JITTER_OFFSETS } from "./spume-jitter.js";
import { Parameters } from "./spume-parameters.js";
import { programOf } from "./spume-plan.js";
import { listQuestion, pointsQuestion } from "./spume-queries.js";
import { Readback } from "./spume-readback.js";
import { decodeSnapshot, encodeSnapshot, stateQuestion, unusable, uploadState } from "./spume-snapshot.js";

/** @import * as Api from "./spume.js" */
/** @import { Export } from "./spume-export.js" */
/** @import { Snapshot } from "./spume-snapshot.js" */

export { SpumeError };
export { MAX_BODIES } from "./spume-host.js";
export { MAX_QUERY_POINTS } from "./spume-queries.js";

export const MAX_TICKS_A_FRAME = 8;
/** Each tick takes a slot of the clock's buffer, and the rest are left for what else the same submit holds. */
const MAX_WARM_UP_TICKS_A_FRAME = CLOCK_SLOTS / 2;
const FIRST_DEPTH_RANGE = { near: 0.05, far: Infinity, isReversed: true };
/** @type {Api.Picture[]} */
const PICTURES = ["display", "linear", "depth", "motion"];
/** The columns that one texel of a map holds. */
const CHANNELS = 4;
/** A list that has outgrown the pages asked for is asked for again with this much to spare, since it may be growing. */
const LIST_HEADROOM = 1.1;

export class Player {
  #index;
  #gpu;
  #interpreter;
  #readback;
  #parameters;
  /** The parameters whose being 0 or not decides whether a pass changes with the time. */
  #rates;
  /** @type {number[] | null} */
  #focus = null;
  #hasHostCamera = false;
  /** @type {number | undefined} While it is anti-aliasing: which offset comes next. */
  #jitterFrame;
  /** The time at which the state began, after its warm-up. */
  #start = 0;
  /** How much of the warm-up has yet to run. */
  #warmUpTicks = 0;
  /** @type {Map<string, number>} How many rows of each list to ask for. */
  #listRows = new Map();

  /**
   * @param {GPUDevice} device
   * @param {string | URL} url
   * @param {Api.LoadOptions} [options]
   */
  static async load(device, url, options = {}) {
    const { onProgress = () => {}, pictures = ["display"], hasScene = false, isAntialiasing = false, signal } = options;
    if (typeof device?.createBuffer !== "function")
      throw invalid("Player.load", "expected a GPUDevice, and then the folder's URL");
    const exported = await fetchExport(
      folderUrl(url),
      (done, total) => onProgress({ stage: "files", done, total }),
      signal,
    );
    const gpu = new Gpu(device);
    try {
      const player = new Player(gpu, exported);
      player.setAntialiasing(isAntialiasing);
      const outputs = player.pictures.filter((it) => pictures.includes(it)).map((it) => player.#pictureOutput(it));
      const pipelines = player.#interpreter.pipelinesFor(outputs, hasScene);
      let done = 0;
      const report = () => gpu.failure || onProgress({ stage: "shaders", done: ++done, total: pipelines.length });
      await Promise.all(pipelines.map((pipeline) => pipeline.prepare().then(report)));
      const start = exported.files.get(exported.index.start ?? "");
      if (start) player.#restoreState(await decodeSnapshot(start));
      signal?.throwIfAborted();
      return player;
    } catch (error) {
      gpu.destroy();
      throw error;
    }
  }

  /**
   * @private
   * @param {Gpu} gpu
   * @param {Export} exported
   */
  constructor(gpu, exported) {
    const { plan } = exported.index;
    this.#index = exported.index;
    this.#gpu = gpu;
    this.#interpreter = new Interpreter(gpu, exported);
    this.#readback = new Readback(this.#interpreter);
    this.#parameters = new Parameters(plan.parameters);
    this.#rates = new Set(plan.programs.flatMap(({ motion }) => (typeof motion === "object" ? motion.with_rates : [])));
    for (const index of plan.parameters.keys()) this.#publish(index);
    this.#interpreter.values.setTruth("has_camera", true);
    this.setDepthRange(FIRST_DEPTH_RANGE);
    this.#findMovingPasses();
    this.restart(0);
  }

  get title() {
    return this.#index.title ?? "";
  }

  get doc() {
    return this.#index.doc ?? "";
  }

  /** @returns {readonly Api.Parameter[]} */
  get parameters() {
    return this.#parameters.described;
  }

  /** @returns {readonly string[]} */
  get outputs() {
    return this.#interpreter.outputNames;
  }

  /** @returns {readonly string[]} */
  get hulls() {
    return this.#index.plan.hulls;
  }

  /** @returns {readonly Api.Picture[]} */
  get pictures() {
    return PICTURES.filter((picture) => this.#index.plan.outputs.some(({ kind }) => kind === picture));
  }

  get startsWarm() {
    return Boolean(this.#index.start);
  }

  get readsPointer() {
    return this.#interpreter.values.isRead("pointer");
  }

  get seconds() {
    return this.#interpreter.seconds;
  }

  get isAntialiasing() {
    return this.#jitterFrame !== undefined;
  }

  get memoryBytes() {
    return this.#interpreter.memoryBytes;
  }

  /** @param {string} name */
  get(name) {
    return this.#parameters.numbers(this.#parameters.find(name));
  }

  /**
   * @param {string} name
   * @param {Api.Value} value
   */
  set(name, value) {
    const index = this.#parameters.find(name);
    this.#store(index, this.#parameters.accept(index, value));
  }

  /**
   * @param {number} index
   * @param {number[] | null} components
   */
  #store(index, components) {
    for (const changed of this.#parameters.store(index, components)) {
      this.#publish(changed);
      for (const node of this.parameters[changed].restarts) this.#interpreter.uninitialised.add(node);
      if (this.#rates.has(changed)) this.#findMovingPasses();
    }
  }

  /**
   * Hands a parameter's value to all that reads it.
   * @param {number} index
   */
  #publish(index) {
    const { name } = this.parameters[index];
    this.#interpreter.values.setParameter(index, this.#parameters.components(index));
    if (name === "camera_target") this.#publishFocus();
    if (name === "loop_seconds") this.#interpreter.loopSeconds = this.get(name)[0];
  }

  #publishFocus() {
    const [x, , z] = this.#parameters.components(this.#parameters.find("camera_target"));
    this.#interpreter.values.setFloats("focus", this.#focus ?? [x, z]);
    this.#interpreter.values.setTruth("is_focus_absolute", this.#focus !== null || this.#hasHostCamera);
  }

  #findMovingPasses() {
    const { passes, programs } = this.#index.plan;
    const isRunning = (/** @type {number} */ rate) => this.#parameters.numbers(rate).some((part) => part !== 0);
    const moving = [...passes.keys()].filter((pass) => {
      const program = programOf(passes[pass]);
      if (program === undefined) return Boolean(passes[pass].command.load?.frames);
      const { motion } = programs[program];
      return typeof motion === "object" ? motion.with_rates.some(isRunning) : motion === "always";
    });
    this.#interpreter.schedule.setMoving(moving);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {string} [name]
   */
  setViewport(width, height, name = MAIN_VIEWPORT) {
    if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
      throw invalid("the viewport", `expected whole numbers of pixels above 0, found ${width} × ${height}`);
    }
    this.#interpreter.setViewport(name, width, height);
  }

  /** @param {string} [name] */
  releaseViewport(name = MAIN_VIEWPORT) {
    this.#interpreter.releaseViewport(name);
  }

  /** @param {Api.Camera} camera */
  setCamera({ position, target, up = [0, 1, 0], fov }) {
    const top = unit("the camera's up", up, 3);
    const settings = Object.entries({ camera_position: position, camera_target: target, camera_fov: fov });
    // All are checked before any is kept.
    const accepted = settings.map(([name, value]) => {
      const index = this.#parameters.find(name);
      return { index, components: this.#parameters.accept(index, value) };
    });
    for (const { index, components } of accepted) this.#store(index, components);
    this.#interpreter.values.setFloats("camera_up", top);
    if (this.#hasHostCamera) return;
    this.#hasHostCamera = true;
    this.#interpreter.values.setTruth("is_camera_absolute", true);
    this.#publishFocus();
  }

  /** @param {boolean} isOn */
  setAntialiasing(isOn) {
    if (Boolean(isOn) === this.isAntialiasing) return;
    this.#jitterFrame = isOn ? 0 : undefined;
    this.#interpreter.values.setFloats("jitter", [0, 0]);
  }

  #advanceJitter() {
    if (this.#jitterFrame === undefined) return;
    this.#interpreter.values.setFloats("jitter", JITTER_OFFSETS[this.#jitterFrame]);
    this.#jitterFrame = (this.#jitterFrame + 1) % JITTER_OFFSETS.length;
  }

  /** @param {Api.DepthRange} range */
  setDepthRange(range) {
    this.#interpreter.values.setFloats("depth_mapping", depthMapping(range));
  }

  /** @param {ArrayLike<number> | null} focus */
  setFocus(focus) {
    if (focus !== null) requireNumbers("the focus", focus, 2);
    this.#focus = focus && Array.from(focus);
    this.#publishFocus();
  }

  /**
   * @param {ArrayLike<number>} at
   * @param {number} radius
   */
  setPointer(at, radius) {
    requireNumbers("the pointer", at, 2);
    requireNumbers("the pointer's radius", [radius], 1);
    if (radius < 0) throw invalid("the pointer", "its radius is below 0");
    this.#interpreter.values.setFloats("pointer", [at[0], at[1], radius]);
  }

  /** @param {Api.Sun | null} sun */
  setSun(sun) {
    const direction = sun ? unit("the sun's direction", sun.direction, 3) : [0, 0, 0];
    const light = sun?.irradiance && Array.from(sun.irradiance);
    if (light) requireNumbers("the sun's irradiance", light, 3);
    if (light?.some((part) => part < 0)) throw invalid("the sun's irradiance", "it is below 0");
    this.#interpreter.values.setFloats("sun_direction", direction);
    this.#interpreter.values.setFloats("sun_irradiance", light ? [...light, 1] : [0, 0, 0, 0]);
  }

  /** @param {Api.Scene | null} scene */
  setScene(scene) {
    for (const [part, texture] of scene ? Object.entries({ colour: scene.color, depth: scene.depth }) : []) {
      if (!(texture?.usage & GPUTextureUsage.TEXTURE_BINDING) || texture.sampleCount !== 1) {
        throw invalid(`the scene's ${part}`, "expected a GPUTexture with TEXTURE_BINDING and one sample a pixel");
      }
    }
    this.#interpreter.setScene(scene);
  }

  /**
   * @param {number} seconds
   * @param {readonly Api.Body[]} bodies
   */
  setBodies(seconds, bodies) {
    this.#interpreter.values.setWords("bodies", bodiesWords(seconds, bodies, this.hulls));
  }

  /** @param {number} seconds */
  restart(seconds) {
    requireTime(seconds);
    const interpreter = this.#interpreter;
    this.#start = interpreter.seconds = seconds;
    interpreter.tick = tickAt(seconds - this.get("warm_up")[0]);
    interpreter.uninitialised = new Set(
      interpreter.schedule.stateful.map((pass) => interpreter.plan.passes[pass].node),
    );
    this.#warmUpTicks = tickAt(seconds) - interpreter.tick;
  }

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {number} seconds
   * @returns {Api.Advance}
   */
  encode(encoder, seconds) {
    requireTime(seconds);
    return this.#readback.recordForHost(encoder, (recorder) => {
      this.#readback.recordWaiting(recorder);
      this.#advanceJitter();
      const interpreter = this.#interpreter;
      interpreter.beginFrame();
      const due = tickAt(seconds) - interpreter.tick;
      const ticks = Math.max(
        Math.min(due, MAX_TICKS_A_FRAME + Math.min(this.#warmUpTicks, MAX_WARM_UP_TICKS_A_FRAME)),
        0,
      );
      this.#warmUpTicks = 0;
      interpreter.tick += due - ticks;
      interpreter.seconds = seconds;
      interpreter.simulate(recorder, ticks);
      return { ticks, droppedSeconds: interpreter.plan.tick.length === 0 ? 0 : secondsAt(due - ticks) };
    });
  }

  /**
   * @param {number} [seconds]
   * @param {Pick<Api.LoadOptions, "onProgress" | "signal">} [options]
   */
  async catchUp(seconds = this.seconds, { onProgress, signal } = {}) {
    requireTime(seconds);
    // The host may have an encoder to submit first.
    await undefined;
    const [interpreter, last] = [this.#interpreter, tickAt(seconds)];
    if (interpreter.plan.tick.length === 0) interpreter.tick = last;
    const total = last - interpreter.tick;
    if (total < 0) {
      const cause = `${seconds} s is before the state's ${secondsAt(interpreter.tick)} s: restart, or restore a snapshot`;
      throw invalid("the time", cause);
    }
    interpreter.seconds = seconds;
    // One batch is recorded while the last runs, which keeps the GPU busy and the page alive.
    let running = Promise.resolve(undefined);
    do {
      signal?.throwIfAborted();
      const ticks = Math.max(Math.min(last - interpreter.tick, MAX_TICKS_A_FRAME), 0);
      this.#gpu.submit((recorder) => interpreter.simulate(recorder, ticks));
      this.#warmUpTicks = Math.max(this.#warmUpTicks - ticks, 0);
      const earlier = running;
      running = this.#gpu.device.queue.onSubmittedWorkDone();
      await earlier;
      if (total > 0) onProgress?.({ stage: "ticks", done: total - (last - interpreter.tick), total });
    } while (interpreter.tick < last);
    await running;
    this.#gpu.requireSound();
  }

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {Api.Picture} [picture]
   */
  encodePicture(encoder, picture = "display") {
    if (!PICTURES.includes(picture))
      throw invalid("the picture", `expected one of ${PICTURES.join(", ")}, found ${picture}`);
    const output = this.#pictureOutput(picture);
    this.#readback.recordForHost(encoder, (recorder) => this.#interpreter.derive(recorder, output));
    return this.#interpreter.viewport.stored[output.resource].texture();
  }

  /** Not every picture has a steady form. @param {Api.Picture} picture */
  #pictureOutput(picture) {
    return this.#interpreter.findOutput(this.isAntialiasing ? [`steady_${picture}`, picture] : [picture]);
  }

  /**
   * @param {string} output
   * @param {number} width
   * @param {number} height
   * @returns {Api.WaterMap}
   */
  createMap(output, width, height) {
    const { device } = this.#gpu;
    const { columns } = this.#interpreter.findOutput(["map"], output);
    const most = device.limits.maxTextureDimension2D;
    if (![width, height].every((side) => Number.isInteger(side) && side > 0 && side <= most)) {
      throw invalid("a map's size", `expected 1 to ${most} texels a side, found ${width} × ${height}`);
    }
    const texture = device.createTexture({
      label: `spume: map of ${output}`,
      format: "rgba16float",
      size: [width, height, Math.ceil(columns.length / CHANNELS)],
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC,
    });
    return { output, columns: [...columns], texture };
  }

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {Api.WaterMap} map
   * @param {ArrayLike<number>} center
   * @param {ArrayLike<number>} size
   */
  encodeMap(encoder, { output: name, texture }, center, size) {
    requireNumbers("a map's centre", center, 2);
    requireNumbers("a map's size", size, 2);
    if (size[0] <= 0 || size[1] <= 0) throw invalid("a map's size", "it must be above 0");
    const output = this.#interpreter.findOutput(["map"], name);
    const region = Float32Array.of(center[0], center[1], size[0], size[1]);
    this.#readback.recordForHost(encoder, (recorder) => {
      this.#interpreter.redirect(output, texture);
      this.#interpreter.deriveWith(recorder, output, region, [texture.width, texture.height, 1]);
    });
  }

  /**
   * @param {string} name
   * @param {Api.Points} [points]
   * @returns {Promise<Api.Answer>}
   */
  async query(name, points = []) {
    const output = this.#interpreter.findOutput(["samples", "list"], String(name));
    if (output.kind === "samples") return this.#readback.ask(pointsQuestion(this.#interpreter, output, points));
    // The order of rows differs from tick to tick, so all pages must come from one question.
    for (;;) {
      const question = listQuestion(this.#interpreter, output, 0, this.#listRows.get(name) ?? 1);
      const { time, columns, totalRows } = await this.#readback.ask(question);
      this.#listRows.set(name, Math.max(totalRows * LIST_HEADROOM, 1));
      if (columns.time.length === totalRows) return { time, columns };
    }
  }

  /**
   * @param {string} name
   * @param {number} [firstRow]
   * @returns {Promise<Api.Page>}
   */
  async queryList(name, firstRow = 0) {
    const output = this.#interpreter.findOutput(["list"], String(name));
    return this.#readback.ask(listQuestion(this.#interpreter, output, firstRow, 1));
  }

  /** @param {Api.Points} points */
  async heights(points) {
    return this.#readback.ask(pointsQuestion(this.#interpreter, this.#interpreter.findOutput(["heights"]), points));
  }

  /** @param {Api.Points} points */
  async heightsWithoutWakes(points) {
    const output = this.#interpreter.findOutput(["heights_without_wakes", "heights"]);
    return this.#readback.ask(pointsQuestion(this.#interpreter, output, points));
  }

  async snapshot() {
    const describe = () => ({
      release: this.#index.release ?? "",
      graph_key: this.#index.graph_key,
      start: this.#start,
      focus: { center: this.#focus, has_camera: true },
      parameters: [...this.#parameters.values],
    });
    return encodeSnapshot(await this.#readback.ask(stateQuestion(this.#interpreter, describe)));
  }

  /** @param {Uint8Array<ArrayBuffer> | ArrayBuffer} bytes */
  async restore(bytes) {
    const snapshot = await decodeSnapshot(new Uint8Array(bytes));
    const [{ header }, { release, graph_key }] = [snapshot, this.#index];
    if (release !== undefined && header.release !== release)
      throw unusable(`Spume ${header.release} took it, and this is ${release}`);
    if (header.graph_key !== graph_key) throw unusable("it is of another graph, or of this one before a change");
    if (header.parameters.length !== this.parameters.length) throw unusable("its parameters are not this graph's");
    this.#restoreState(snapshot);
    header.parameters.forEach((components, index) => this.#store(index, components));
    this.#interpreter.uninitialised.clear();
  }

  /**
   * Takes a snapshot's state and time alone.
   * @param {Snapshot} snapshot
   */
  #restoreState(snapshot) {
    const interpreter = this.#interpreter;
    this.#gpu.requireSound();
    uploadState(interpreter, snapshot);
    for (const pass of interpreter.schedule.stateful) interpreter.schedule.invalidateReadersOf(pass);
    interpreter.uninitialised.clear();
    interpreter.tick = snapshot.header.tick;
    interpreter.seconds = secondsAt(interpreter.tick);
    this.#start = snapshot.header.start;
    this.#warmUpTicks = 0;
  }

  destroy() {
    this.#gpu.destroy();
  }
}
