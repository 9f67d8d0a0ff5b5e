// Turns a plan's passes into WebGPU commands, skipping derived passes that are up to date. It knows nothing of water.

import { Bindings, CLOCK_SLOTS } from "./spume-bindings.js";
import { clockWords, secondsAt } from "./spume-clock.js";
import { SpumeError } from "./spume-error.js";
import { OFFSET_ALIGNMENT } from "./spume-gpu.js";
import { pipelinesOf } from "./spume-pipelines.js";
import { bytesOf, followsScreen, isSameShape, programOf } from "./spume-plan.js";
import { Stored } from "./spume-resources.js";
import { Schedule } from "./spume-schedule.js";
import { Values } from "./spume-values.js";
import { extentsOn, shapesOn, workgroups } from "./spume-viewport.js";

/** @import { Scene } from "./spume.js" */
/** @import { Export } from "./spume-export.js" */
/** @import { Gpu, Recorder } from "./spume-gpu.js" */
/** @import { Command, Output, Screen } from "./spume-plan.js" */
/** @import { Viewport } from "./spume-viewport.js" */

/** The picture's size until the host sets one. */
const FIRST_SCREEN = { width: 1280, height: 720, hasScene: false };
export const MAIN_VIEWPORT = "";
/** The nodes behind these outputs remember the last picture and its camera, so each viewport needs its own. */
const REMEMBERING_KINDS = ["steady_display", "steady_linear", "motion"];
const ZERO_BYTES = 4 << 20;

export class Interpreter {
  #files;
  #bindings;
  #pipelines;
  #zeroes;
  /** @type {Command[]} Each has every key, since objects of one layout are read faster. */
  #commands;
  /** For each pass: its program, or -1. */
  #programs;

  /** @type {Map<string, Viewport>} */
  #viewports = new Map();
  /** For each resource: whether every viewport has its own. State is shared, since there is one simulation. */
  #isPerViewport;
  /** Whether any state has the size of the picture, and so starts afresh when that changes. */
  #stateFollowsScreen;
  /** The derived passes that go stale when another viewport is chosen. */
  #reachedByViewport;
  #reachedByScene;
  #reachedByMemory;

  #clockWords = new Uint32Array(4);
  /** The offset of the clock's present slot. */
  #clockOffset = new Uint32Array(1);
  #clockSeconds = NaN;
  #clockLoop = NaN;

  /** @type {Set<string>} The nodes whose state is yet to be set up. */
  uninitialised = new Set();
  /** The tick whose state it holds. */
  tick = 0;
  /** The time that pictures, maps and queries are for. */
  seconds = 0;
  loopSeconds = 0;

  /**
   * @param {Gpu} gpu
   * @param {Export} exported
   */
  constructor(gpu, exported) {
    const { plan } = exported.index;
    this.gpu = gpu;
    this.plan = plan;
    this.schedule = new Schedule(plan);
    this.values = new Values(gpu, plan, this.schedule);
    this.#files = exported.files;
    this.#bindings = new Bindings(gpu, plan, this.values);
    this.#pipelines = pipelinesOf(gpu, exported, this.values.ranges);
    this.#zeroes = gpu.buffer("zeroes", ZERO_BYTES, GPUBufferUsage.COPY_SRC);
    this.#programs = plan.passes.map((pass) => programOf(pass) ?? -1);
    this.#commands = plan.passes.map(({ command: { dispatch, dispatch_indirect, draw, clear, swap, load } }) => {
      return { dispatch, dispatch_indirect, draw, clear, swap, load };
    });

    const { state, resources } = this.schedule;
    const follows = plan.resources.map((resource) => followsScreen(resource.storage));
    const remembering = plan.outputs
      .filter(({ kind }) => REMEMBERING_KINDS.includes(kind))
      .map((it) => plan.resources[it.resource].node);
    this.#isPerViewport = plan.resources.map(
      ({ node }, index) => (follows[index] || remembering.includes(node)) && !state.includes(index),
    );
    this.#stateFollowsScreen = state.some((resource) => follows[resource]);
    const reachedBy = (/** @type {(pass: number) => boolean} */ test) =>
      this.schedule.reachedBy([...plan.passes.keys()].filter(test));
    const readsScene = (/** @type {number} */ pass) => this.#bindings.readsScene[this.#programs[pass]];
    this.#reachedByScene = reachedBy(readsScene);
    this.#reachedByMemory = reachedBy((pass) => remembering.includes(plan.passes[pass].node));
    this.#reachedByViewport = reachedBy(
      (pass) => readsScene(pass) || resources[pass].some((it) => this.#isPerViewport[it]),
    );

    /** The one that passes are recorded for. */
    this.viewport = this.#createViewport(FIRST_SCREEN, undefined);
    this.#viewports.set(MAIN_VIEWPORT, this.viewport);
    this.values.setScreen(FIRST_SCREEN);
  }

  /** @type {(screen: Screen, other: Viewport | undefined) => Viewport} */
  #createViewport(screen, other) {
    const { gpu, plan } = this;
    const drawn = new Set(plan.passes.flatMap((pass) => pass.command.draw?.targets ?? []));
    const stored = shapesOn(plan, screen, gpu.device.limits).map((shape, index) =>
      other && !this.#isPerViewport[index]
        ? other.stored[index]
        : new Stored(gpu, plan.resources[index], shape, drawn.has(index)),
    );
    const groups = this.#bindings.resources.map((bound, program) => {
      const isOwn = this.#bindings.readsScene[program] || bound.some((resource) => this.#isPerViewport[resource]);
      return other && !isOwn ? other.groups[program] : new Map();
    });
    return { screen, scene: null, stored, extents: extentsOn(plan, screen), groups };
  }

  /** @type {(name: string, width: number, height: number) => void} */
  setViewport(name, width, height) {
    const viewport =
      this.#viewports.get(name) ?? this.#createViewport({ width, height, hasScene: false }, this.viewport);
    this.#viewports.set(name, viewport);
    this.#use(viewport, { ...viewport.screen, width, height });
  }

  /** @param {string} name */
  releaseViewport(name) {
    const [viewport, main] = [this.#viewports.get(name), this.#viewports.get(MAIN_VIEWPORT)];
    if (!viewport || !main) return;
    if (viewport === this.viewport) this.#use(main, main.screen);
    viewport.stored.forEach((stored, resource) => {
      if (!this.#isPerViewport[resource]) return;
      stored.release();
      if (viewport === main) this.#forgetResource(main, resource);
    });
    if (viewport !== main) this.#viewports.delete(name);
  }

  /** @param {Scene | null} scene */
  setScene(scene) {
    const { viewport } = this;
    this.#use(viewport, { ...viewport.screen, hasScene: scene !== null });
    if (scene?.color !== viewport.scene?.color || scene?.depth !== viewport.scene?.depth) {
      viewport.scene = scene && { ...scene };
      this.#bindings.readsScene.forEach((isSo, program) => isSo && viewport.groups[program].clear());
    }
    this.schedule.markStale(this.#reachedByScene);
  }

  /**
   * Records for a viewport from now on, at a size. Only what that changes is made again.
   * @type {(viewport: Viewport, screen: Screen) => void}
   */
  #use(viewport, screen) {
    const old = viewport.screen;
    const isResized = old.width !== screen.width || old.height !== screen.height || old.hasScene !== screen.hasScene;
    if (viewport === this.viewport && !isResized) return;
    const oldExtents = this.viewport.extents;
    if (isResized || this.#stateFollowsScreen) {
      const shapes = shapesOn(this.plan, screen, this.gpu.device.limits);
      viewport.extents = extentsOn(this.plan, screen);
      viewport.screen = screen;
      viewport.stored.forEach((stored, resource) => {
        if (isSameShape(stored.shape, shapes[resource])) return;
        stored.release();
        stored.shape = shapes[resource];
        this.#forgetResource(viewport, resource);
      });
    }
    if (viewport !== this.viewport) this.schedule.markStale(this.#reachedByViewport);
    viewport.extents.forEach((extent, pass) => {
      const before = oldExtents[pass];
      const isSame = extent && before ? extent.every((count, axis) => count === before[axis]) : extent === before;
      if (!isSame) this.schedule.invalidate(pass);
    });
    this.viewport = viewport;
    this.values.setScreen(screen);
  }

  /**
   * For when a resource has been replaced: all that was bound to it, or made from it, is made again.
   * @type {(viewport: Viewport, resource: number) => void}
   */
  #forgetResource(viewport, resource) {
    const affected = this.#isPerViewport[resource] ? [viewport] : [...this.#viewports.values()];
    this.schedule.resources.forEach((used, pass) => {
      if (!used.includes(resource)) return;
      this.schedule.invalidate(pass);
      for (const { groups } of affected) groups[this.#programs[pass]]?.clear();
      if (this.schedule.stateWritten[pass].includes(resource)) this.uninitialised.add(this.plan.passes[pass].node);
    });
  }

  /**
   * Makes an output's passes write a texture of the host's.
   * @type {(output: Output, texture: GPUTexture) => void}
   */
  redirect({ resource }, texture) {
    const stored = this.viewport.stored[resource];
    if (stored.copies[0] === texture) return;
    stored.copies = [texture];
    this.#forgetResource(this.viewport, resource);
  }

  get memoryBytes() {
    const all = new Set([...this.#viewports.values()].flatMap((viewport) => viewport.stored));
    return [...all].reduce((sum, stored) => sum + bytesOf(stored.shape) * stored.copies.length, 0);
  }

  /**
   * The pipelines that the simulation and some outputs run.
   * @param {Output[]} outputs
   * @param {boolean} hasScene
   */
  pipelinesFor(outputs, hasScene) {
    const extents = extentsOn(this.plan, { ...this.viewport.screen, hasScene });
    const passes = [...this.schedule.simulation, ...outputs.flatMap((output) => output.prerequisites)];
    return [...new Set(passes.flatMap((pass) => (extents[pass] && this.#pipelines[this.#programs[pass]]) ?? []))];
  }

  /** The outputs that can be queried. */
  get outputNames() {
    return this.plan.outputs.filter(({ kind }) => kind === "samples" || kind === "list").map(({ name }) => name);
  }

  /**
   * The first output of the first of these kinds that there is.
   * @param {string[]} kinds
   * @param {string} [name]
   */
  findOutput(kinds, name) {
    for (const kind of kinds) {
      const output = this.plan.outputs.find((it) => it.kind === kind && (name === undefined || it.name === name));
      if (output) return output;
    }
    const names = this.outputNames;
    const wanted =
      name !== undefined && names.includes(name)
        ? `\`${name}\` of the kind \`${kinds[0]}\``
        : `\`${name ?? kinds.at(-1)}\``;
    const exported = names.map((it) => `\`${it}\``).join(", ") || "none";
    throw new SpumeError("unknown_output", `the export has no output ${wanted}; it has ${exported}`);
  }

  /** What remembers the last picture must run again even if nothing has moved, or it would go on seeing the last move. */
  beginFrame() {
    this.schedule.markStale(this.#reachedByMemory);
  }

  /**
   * Sets up the state that must start afresh, and then runs ticks.
   * @type {(recorder: Recorder, ticks: number) => void}
   */
  simulate(recorder, ticks) {
    if (ticks === 0 && this.uninitialised.size === 0) return;
    this.values.upload(recorder);
    if (this.uninitialised.size > 0) this.#initialise(recorder);
    for (let done = 0; done < ticks; done++) {
      this.#setClock(secondsAt(++this.tick));
      for (const pass of this.plan.tick) this.#recordStateful(recorder, pass);
    }
  }

  /** @param {Recorder} recorder */
  #initialise(recorder) {
    const { plan, schedule, uninitialised: nodes } = this;
    this.uninitialised = new Set();
    for (const stored of schedule.state.map((resource) => this.viewport.stored[resource])) {
      if (nodes.has(stored.node)) stored.clear(recorder, this.#zeroes);
    }
    const isWanted = (/** @type {number} */ pass) => nodes.has(plan.passes[pass].node);
    for (const pass of schedule.stateful.filter(isWanted)) schedule.invalidateReadersOf(pass);
    this.#setClock(secondsAt(this.tick));
    for (const pass of plan.init.filter(isWanted)) this.#recordStateful(recorder, pass);
  }

  /**
   * Brings the derived passes behind an output up to date for the player's time.
   * @type {(recorder: Recorder, output: Output) => void}
   */
  derive(recorder, { prerequisites }) {
    const isNew = (/** @type {number} */ resource) => this.uninitialised.has(this.plan.resources[resource].node);
    if (this.uninitialised.size > 0 && prerequisites.some((pass) => this.schedule.resources[pass].some(isNew))) {
      this.simulate(recorder, 0);
    }
    this.values.upload(recorder);
    this.#setClock(this.seconds);
    this.#recordStale(recorder, prerequisites);
  }

  /**
   * Writes an output's arguments and runs its own pass, over `threads` if they are given.
   * @type {(recorder: Recorder, output: Output, given: ArrayBufferView<ArrayBuffer>, threads?: number[]) => void}
   */
  deriveWith(recorder, output, given, threads) {
    const own = output.prerequisites[output.prerequisites.length - 1];
    if (output.arguments !== null) recorder.write(this.viewport.stored[output.arguments].buffer(), 0, given);
    this.schedule.invalidate(own);
    if (threads) this.viewport.extents[own] = workgroups(this.plan, this.#programs[own], threads);
    this.derive(recorder, output);
  }

  /** @param {number} seconds */
  #setClock(seconds) {
    if (seconds === this.#clockSeconds && this.loopSeconds === this.#clockLoop) return;
    this.#clockSeconds = seconds;
    this.#clockLoop = this.loopSeconds;
    this.#clockWords.set(clockWords(seconds, this.loopSeconds));
    this.#clockOffset[0] = (this.#clockOffset[0] + OFFSET_ALIGNMENT) % (CLOCK_SLOTS * OFFSET_ALIGNMENT);
    this.gpu.device.queue.writeBuffer(this.#bindings.clocks, this.#clockOffset[0], this.#clockWords);
    this.schedule.invalidateMoving();
  }

  /** @type {(recorder: Recorder, pass: number) => void} */
  #recordStateful(recorder, pass) {
    this.#recordStale(recorder, this.plan.passes[pass].prerequisites);
    this.#record(recorder, pass);
    this.schedule.invalidateReadersOf(pass);
  }

  /** @type {(recorder: Recorder, passes: number[]) => void} */
  #recordStale(recorder, passes) {
    const { isStale } = this.schedule;
    for (let index = 0; index < passes.length; index++) {
      if (isStale[passes[index]] === 0) continue;
      this.#record(recorder, passes[index]);
      isStale[passes[index]] = 0;
    }
  }

  /** @type {(recorder: Recorder, pass: number) => void} */
  #record(recorder, pass) {
    const { extents, stored } = this.viewport;
    const extent = extents[pass];
    if (extent === null) return;
    const { dispatch, dispatch_indirect, draw, clear, swap, load } = this.#commands[pass];
    if (dispatch) {
      this.#beginDispatch(recorder, dispatch.program).dispatchWorkgroups(extent[0], extent[1], extent[2]);
    } else if (dispatch_indirect) {
      // WebGPU itself skips a dispatch whose counts are over the limit.
      this.#beginDispatch(recorder, dispatch_indirect.program).dispatchWorkgroupsIndirect(
        stored[dispatch_indirect.groups].buffer(),
        0,
      );
    } else if (draw) {
      const render = recorder.encoder().beginRenderPass({
        label: this.plan.passes[pass].name,
        colorAttachments: draw.targets.map(
          (it) => /** @type {const} */ ({ view: stored[it].attachment(), loadOp: "clear", storeOp: "store" }),
        ),
        depthStencilAttachment: draw.depth === null ? undefined : stored[draw.depth].clearedDepth(),
      });
      render.setPipeline(/** @type {GPURenderPipeline} */ (this.#pipelines[draw.program].built));
      this.#bind(render, draw.program);
      render.draw(extent[0], extent[1]);
      render.end();
    } else if (swap !== undefined) {
      stored[swap].swap();
    } else if (clear !== undefined) {
      stored[clear].clear(recorder, this.#zeroes);
    } else if (load) {
      stored[load.resource].load(recorder, this.#files, load, this.#clockSeconds);
    }
  }

  /** @type {(recorder: Recorder, program: number) => GPUComputePassEncoder} */
  #beginDispatch(recorder, program) {
    const compute = recorder.compute(/** @type {GPUComputePipeline} */ (this.#pipelines[program].built));
    this.#bind(compute, program);
    return compute;
  }

  /** @type {(pass: GPUComputePassEncoder | GPURenderPassEncoder, program: number) => void} */
  #bind(pass, program) {
    const group = this.#bindings.group(this.viewport, program, this.#pipelines[program]);
    if (this.#bindings.readsClock[program]) pass.setBindGroup(0, group, this.#clockOffset, 0, 1);
    else pass.setBindGroup(0, group);
  }
}
