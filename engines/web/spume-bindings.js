// Bind groups, and the few objects besides a plan's resources that they may hold.

import { OFFSET_ALIGNMENT } from "./spume-gpu.js";
import { viewDimension } from "./spume-pipelines.js";
import { accessOf, distinct } from "./spume-plan.js";

/** @import { Gpu } from "./spume-gpu.js" */
/** @import { Pipeline } from "./spume-pipelines.js" */
/** @import { Binding, Plan } from "./spume-plan.js" */
/** @import { Values } from "./spume-values.js" */
/** @import { Viewport } from "./spume-viewport.js" */

/**
 * How many different times the commands of one submit may visit. Each has a slot of its own in the clock's buffer,
 * since all of a queue's writes land before the submit starts.
 */
export const CLOCK_SLOTS = 4096;
const WORD_BYTES = 4;

export class Bindings {
  #gpu;
  #plan;
  #values;
  #samplers;
  /** Shaders set words here on meeting a value that is not finite. Only the editor reads them, so all share one. */
  #alarms;
  /** What is bound while the host supplies no scene. */
  #noScene;
  /** For each program: the paired resources that it binds. */
  #paired;

  /**
   * @param {Gpu} gpu
   * @param {Plan} plan
   * @param {Values} values
   */
  constructor(gpu, plan, values) {
    this.#gpu = gpu;
    this.#plan = plan;
    this.#values = values;
    this.clocks = gpu.buffer("clock", CLOCK_SLOTS * OFFSET_ALIGNMENT, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    const sampler = (/** @type {GPUAddressMode} */ mode) =>
      gpu.device.createSampler({
        addressModeU: mode,
        addressModeV: mode,
        magFilter: "linear",
        minFilter: "linear",
        mipmapFilter: "linear",
      });
    this.#samplers = [sampler("clamp-to-edge"), sampler("repeat")];
    const alarmWords = 1 + plan.programs.reduce((most, it) => Math.max(most, it.guarded_inputs.length), 0);
    this.#alarms = gpu.buffer("alarms", alarmWords * WORD_BYTES, GPUBufferUsage.STORAGE);
    this.#noScene = gpu.texture("no scene", {
      format: "rgba8unorm",
      size: [1, 1],
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });

    /** For each program: the resources that it binds. */
    this.resources = plan.programs.map((it) =>
      distinct(it.bindings.flatMap((binding) => accessOf(binding)?.resource ?? [])),
    );
    this.#paired = this.resources.map((bound) => bound.filter((resource) => plan.resources[resource].is_paired));
    this.readsClock = plan.programs.map((it) => it.bindings.includes("clock"));
    this.readsScene = plan.programs.map(
      (it) => it.bindings.includes("scene_color") || it.bindings.includes("scene_depth"),
    );
  }

  /**
   * The bind group that a program needs now.
   * @type {(viewport: Viewport, program: number, pipeline: Pipeline) => GPUBindGroup}
   */
  group(viewport, program, pipeline) {
    const paired = this.#paired[program];
    let fronts = 0;
    for (let index = 0; index < paired.length; index++) fronts = 2 * fronts + viewport.stored[paired[index]].front;
    let group = viewport.groups[program].get(fronts);
    if (!group) {
      group = this.#create(viewport, program, pipeline);
      viewport.groups[program].set(fronts, group);
    }
    return group;
  }

  /** @type {(viewport: Viewport, program: number, pipeline: Pipeline) => GPUBindGroup} */
  #create(viewport, program, { layout }) {
    const entries = this.#plan.programs[program].bindings.map((binding, number) => ({
      binding: number,
      resource: this.#item(viewport, program, binding),
    }));
    return this.#gpu.checked(layout.label, () =>
      this.#gpu.device.createBindGroup({ label: layout.label, layout, entries }),
    );
  }

  /** @type {(viewport: Viewport, program: number, binding: Binding) => GPUBindingResource} */
  #item({ scene, stored }, program, binding) {
    if (binding === "clock") return { buffer: this.clocks, size: OFFSET_ALIGNMENT };
    if (binding === "values") return { buffer: this.#values.buffer, ...this.#values.ranges[program] };
    if (binding === "alarms") return { buffer: this.#alarms };
    if (binding === "scene_color") return (scene?.color ?? this.#noScene).createView();
    if (binding === "scene_depth") {
      const depth = scene?.depth ?? this.#noScene;
      return depth.createView({ aspect: depth.format.startsWith("depth") ? "depth-only" : "all" });
    }
    if ("sampler" in binding) return this.#samplers[Number(binding.sampler.repeats)];

    const isBack = "write" in binding;
    const resource = "level" in binding ? binding.level.texture : "write" in binding ? binding.write : binding.read;
    const { storage } = this.#plan.resources[resource];
    if ("buffer" in storage) return { buffer: stored[resource].buffer(isBack) };
    const levels =
      "read" in binding ? {} : { baseMipLevel: "level" in binding ? binding.level.level : 0, mipLevelCount: 1 };
    return stored[resource].texture(isBack).createView({ dimension: viewDimension(binding, storage), ...levels });
  }
}
