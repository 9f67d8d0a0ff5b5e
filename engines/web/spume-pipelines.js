// From a plan's programs to WebGPU pipelines. Programs that differ only in what they bind share one.

import { SpumeError, messageOf } from "./spume-error.js";
import { textOf } from "./spume-export.js";
import { accessOf, labelOf, programOf } from "./spume-plan.js";

/** @import { Export } from "./spume-export.js" */
/** @import { Gpu } from "./spume-gpu.js" */
/** @import { Binding, Draw, Pass, Plan, Storage } from "./spume-plan.js" */

/** More values than this are bound as a storage buffer. */
const MAX_UNIFORM_BYTES = 65536;

/**
 * Whether a binding sees its texture as an array.
 * @type {(binding: Binding, storage: Storage) => GPUTextureViewDimension}
 */
export function viewDimension(binding, storage) {
  const isLevel = typeof binding === "object" && "level" in binding;
  return isLevel || ("texture" in storage && storage.texture.layers !== null) ? "2d-array" : "2d";
}

/** @type {(plan: Plan, binding: Binding, valueBytes: number) => Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">} */
function bindingType(plan, binding, valueBytes) {
  if (binding === "clock") return { buffer: { type: "uniform", hasDynamicOffset: true } };
  if (binding === "values")
    return { buffer: { type: valueBytes <= MAX_UNIFORM_BYTES ? "uniform" : "read-only-storage" } };
  if (binding === "alarms") return { buffer: { type: "storage" } };
  // Depth formats can be bound as this too.
  if (binding === "scene_color" || binding === "scene_depth") return { texture: { sampleType: "unfilterable-float" } };
  const access = accessOf(binding);
  if (!access) return { sampler: { type: "filtering" } };

  const { storage } = plan.resources[access.resource];
  if ("buffer" in storage) return { buffer: { type: access.isWritten ? "storage" : "read-only-storage" } };
  const [format, dimension] = [storage.texture.format, viewDimension(binding, storage)];
  const writing = format === "r32uint" ? "read-write" : "write-only";
  if (access.isWritten) return { storageTexture: { access: writing, format, viewDimension: dimension } };
  const floatType = format === "rgba8unorm" || format === "rgba16float" ? "float" : "unfilterable-float";
  return { texture: { sampleType: format === "r32uint" ? "uint" : floatType, viewDimension: dimension } };
}

/** @type {(plan: Plan, draw: Draw) => {targets: GPUTextureFormat[], depth?: GPUTextureFormat}} */
function attachmentFormats(plan, { targets, depth }) {
  const formatOf = (/** @type {number} */ resource) => {
    const { storage } = plan.resources[resource];
    return "texture" in storage ? [storage.texture.format] : [];
  };
  return { targets: targets.flatMap(formatOf), depth: depth === null ? undefined : formatOf(depth)[0] };
}

export class Pipeline {
  #gpu;
  #recipe;
  /** @type {GPUBindGroupLayout | undefined} */
  #layout;
  /** @type {GPUComputePipeline | GPURenderPipeline | undefined} */
  #built;

  /**
   * @param {Gpu} gpu
   * @param {{label: string, code: string, entryPoints: string[], entries: GPUBindGroupLayoutEntry[],
   *   formats?: ReturnType<typeof attachmentFormats>}} recipe
   */
  constructor(gpu, recipe) {
    this.#gpu = gpu;
    this.#recipe = recipe;
  }

  get layout() {
    const { label, entries } = this.#recipe;
    return (this.#layout ??= this.#gpu.device.createBindGroupLayout({ label, entries }));
  }

  /** @returns {GPUComputePipelineDescriptor | GPURenderPipelineDescriptor} */
  #descriptor() {
    const { device } = this.#gpu;
    const { label, code, entryPoints, formats } = this.#recipe;
    const module = device.createShaderModule({ label, code });
    const layout = device.createPipelineLayout({ label, bindGroupLayouts: [this.layout] });
    if (!formats) return { label, layout, compute: { module, entryPoint: entryPoints[0] } };
    return {
      label,
      layout,
      vertex: { module, entryPoint: entryPoints[0] },
      primitive: { topology: "triangle-strip" },
      depthStencil: formats.depth && { format: formats.depth, depthWriteEnabled: true, depthCompare: "greater" },
      fragment: { module, entryPoint: entryPoints[1], targets: formats.targets.map((format) => ({ format })) },
    };
  }

  /** Builds it on the browser's own threads, so that no frame waits for it. */
  async prepare() {
    const { device } = this.#gpu;
    const descriptor = this.#gpu.checked(this.#recipe.label, () => this.#descriptor());
    try {
      this.#built = await ("compute" in descriptor
        ? device.createComputePipelineAsync(descriptor)
        : device.createRenderPipelineAsync(descriptor));
    } catch (error) {
      // What was wrong with the module or the layout says more than that the pipeline had an invalid part.
      throw this.#gpu.failure ?? new SpumeError("gpu", `${this.#recipe.label}: ${messageOf(error)}`);
    }
  }

  /** One that was not prepared is built now, and the GPU waits for it. */
  get built() {
    return this.#built ?? this.#buildNow();
  }

  #buildNow() {
    const { device } = this.#gpu;
    return (this.#built = this.#gpu.checked(this.#recipe.label, () => {
      const descriptor = this.#descriptor();
      return "compute" in descriptor
        ? device.createComputePipeline(descriptor)
        : device.createRenderPipeline(descriptor);
    }));
  }
}

/**
 * A pipeline for each program, none of them built yet.
 * @param {Gpu} gpu
 * @param {Export} exported
 * @param {{size: number}[]} valueRanges
 */
export function pipelinesOf(gpu, { index: { plan }, files }, valueRanges) {
  /** @type {Pipeline[]} */
  const pipelines = [];
  /** @type {Map<string, Pipeline>} */
  const known = new Map();
  for (const pass of plan.passes) {
    const program = programOf(pass);
    if (program === undefined || pipelines[program]) continue;
    const { shader, bindings } = plan.programs[program];
    const entries = bindings.map((binding, number) => ({
      binding: number,
      visibility: visibilityOf(pass, binding),
      ...bindingType(plan, binding, valueRanges[program].size),
    }));
    const formats = pass.command.draw && attachmentFormats(plan, pass.command.draw);
    const key = JSON.stringify([shader, entries, formats]);
    const { file, entries: entryPoints } = plan.shaders[shader];
    pipelines[program] =
      known.get(key) ??
      new Pipeline(gpu, {
        label: labelOf(pass),
        code: textOf(files.get(file) ?? new Uint8Array()),
        entryPoints,
        entries,
        formats,
      });
    known.set(key, pipelines[program]);
  }
  return pipelines;
}

/** @type {(pass: Pass, binding: Binding) => number} */
function visibilityOf(pass, binding) {
  const { COMPUTE, VERTEX, FRAGMENT } = GPUShaderStage;
  if (!pass.command.draw) return COMPUTE;
  // A vertex shader may write nothing.
  return binding === "alarms" || accessOf(binding)?.isWritten ? FRAGMENT : VERTEX | FRAGMENT;
}
