// The plan in spume.json, and what follows from it alone. Spume's crates/runtime/src/plan describes each field.
//
// A plan lists resources, and passes that read and write them. The passes in `init` and `tick` are stateful, and what
// they write is the state. Every other pass is derived, and runs only when it is needed and stale.

/** @import { Parameter } from "./spume.js" */

/**
 * @typedef {number | string | [string, Counts]} Count
 * @typedef {{length: number, [index: number]: Count}} Counts
 * @typedef {{width: number, height: number, hasScene: boolean}} Screen
 *
 * @typedef {"rgba8unorm" | "rgba16float" | "r32float" | "rg32float" | "rgba32float" | "r32uint" | "depth32float"} Format
 * @typedef {{format: Format, size: Count[], layers: Count | null, max_levels: Count}} TextureStorage
 * @typedef {{buffer: {stride: number, count: Count, least_bytes: number}} | {texture: TextureStorage}} Storage
 * @typedef {{node: string, name: string, storage: Storage, is_paired: boolean}} Resource
 * @typedef {{format: Format, size: number[], layers: number | null, levels: number}} TextureShape
 * @typedef {{buffer: {bytes: number}} | {texture: TextureShape}} Shape
 *
 * @typedef {{read: number} | {write: number} | {level: {texture: number, level: number, is_written: boolean}}} Access
 * @typedef {"clock" | "values" | "alarms" | "scene_color" | "scene_depth" | {sampler: {repeats: boolean}} | Access} Binding
 * @typedef {"focus" | "is_focus_absolute" | "is_camera_absolute" | "has_camera" | "pointer" | "camera_up"
 *   | "sun_direction" | "sun_irradiance" | "depth_mapping" | "jitter" | "bodies"} HostSlot
 * @typedef {HostSlot | {words: number[]} | {floats: number} | {integer: number} | {counts: Count[]}} Slot
 * @typedef {"never" | "always" | {with_rates: number[]}} Motion
 * @typedef {{shader: number, bindings: Binding[], values: Slot[], motion: Motion, guarded_inputs: string[]}} Program
 * @typedef {{file: string, entries: string[], workgroup_size: number[]}} Shader
 *
 * @typedef {{count: number, rate: number, repeats_with_time_at: number[] | null}} Frames
 * @typedef {{program: number, vertices: Count, instances: Count, targets: number[], depth: number | null}} Draw
 * @typedef {object} Command It has exactly one of these.
 * @property {{program: number, threads: Count[]}} [dispatch]
 * @property {{program: number, groups: number}} [dispatch_indirect]
 * @property {Draw} [draw]
 * @property {number} [clear]
 * @property {number} [swap]
 * @property {{resource: number, frames: Frames | null}} [load]
 * @typedef {{node: string, name: string, command: Command, prerequisites: number[], condition?: Count}} Pass
 *
 * @typedef {object} Output
 * @property {string} kind
 * @property {string} name
 * @property {number} resource
 * @property {number[]} prerequisites
 * @property {number | null} arguments
 * @property {string[]} columns
 *
 * @typedef {object} PlannedParameter
 * @property {string} name
 * @property {Parameter["kind"]} kind
 * @property {number[]} value
 * @property {boolean} [is_chosen]
 * @property {[number, number]} [range]
 * @property {[number, number]} [limits]
 * @property {number[]} [choices]
 * @property {string} [unit]
 * @property {string} [group]
 * @property {string} [doc]
 * @property {string[]} [restarts]
 * @property {string} [alias]
 * @property {number} [follows]
 * @property {number[][]} [switches_at]
 *
 * @typedef {object} Plan
 * @property {PlannedParameter[]} parameters
 * @property {Output[]} outputs
 * @property {string[]} hulls
 * @property {Resource[]} resources
 * @property {Shader[]} shaders
 * @property {Program[]} programs
 * @property {Pass[]} passes
 * @property {number[]} init
 * @property {number[]} tick
 * @property {{condition: Count, otherwise: string}[]} assumptions
 */

/** @type {Record<Format, number>} */
export const TEXEL_BYTES = {
  rgba8unorm: 4,
  r32float: 4,
  r32uint: 4,
  depth32float: 4,
  rgba16float: 8,
  rg32float: 8,
  rgba32float: 16,
};

/** @type {Record<string, (a: number, b: number, c: number) => number | boolean>} */
const OPERATORS = {
  or: (a, b) => a !== 0 || b !== 0,
  and: (a, b) => a !== 0 && b !== 0,
  not: (a) => a === 0,
  equal: (a, b) => a === b,
  not_equal: (a, b) => a !== b,
  at_most: (a, b) => a <= b,
  at_least: (a, b) => a >= b,
  less: (a, b) => a < b,
  greater: (a, b) => a > b,
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  remainder: (a, b) => a % b,
  negate: (a) => -a,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  clamp: (a, b, c) => Math.min(Math.max(a, b), c),
  floor: (a) => Math.floor(a),
  ceil: (a) => Math.ceil(a),
  // Halves go away from 0, which Math.round does only above it.
  round: (a) => Math.sign(a) * Math.round(Math.abs(a)),
  log2: (a) => Math.log2(a),
  pow: (a, b) => a ** b,
  select: (a, b, c) => (c !== 0 ? b : a),
};

/** @type {(count: Count, screen: Screen) => number} */
export function evaluate(count, screen) {
  if (typeof count === "number") return count;
  if (count === "viewport_width") return screen.width;
  if (count === "viewport_height") return screen.height;
  if (typeof count === "string") return Number(screen.hasScene);
  const [a, b, c] = Array.from(count[1], (argument) => evaluate(argument, screen));
  return Number(OPERATORS[count[0]](a, b, c));
}

/**
 * A count rounded up, and kept within a u32.
 * @type {(count: Count, screen: Screen) => number}
 */
export function whole(count, screen) {
  return Math.min(Math.max(Math.ceil(evaluate(count, screen)) || 0, 0), 2 ** 32 - 1);
}

/** @param {Storage} storage */
export function followsScreen(storage) {
  const counts =
    "buffer" in storage
      ? [storage.buffer.count]
      : [...storage.texture.size, storage.texture.layers ?? 1, storage.texture.max_levels];
  return counts.some((count) => typeof count !== "number");
}

/** @type {(storage: Storage, screen: Screen) => Shape} */
export function shapeOf(storage, screen) {
  const atLeastOne = (/** @type {Count} */ count) => Math.max(whole(count, screen), 1);
  if ("buffer" in storage) {
    const { stride, count, least_bytes } = storage.buffer;
    return { buffer: { bytes: Math.max(atLeastOne(count) * stride, least_bytes) } };
  }
  const { format, layers, max_levels } = storage.texture;
  const size = storage.texture.size.map(atLeastOne);
  const levels = Math.min(atLeastOne(max_levels), 32 - Math.clz32(Math.max(...size)));
  return { texture: { format, size, layers: layers === null ? null : atLeastOne(layers), levels } };
}

/** @type {(a: Shape, b: Shape) => boolean} */
export function isSameShape(a, b) {
  const describe = (/** @type {Shape} */ it) =>
    "buffer" in it
      ? it.buffer.bytes
      : [it.texture.format, it.texture.size, it.texture.layers, it.texture.levels].join();
  return describe(a) === describe(b);
}

/**
 * The width, height and bytes in a row of each mip level, from the largest.
 * @param {TextureShape} texture
 */
export function levelsOf({ format, size, levels }) {
  return Array.from({ length: levels }, (_, level) => {
    const [width, height] = size.map((side) => Math.max(side >> level, 1));
    return { level, width, height, rowBytes: width * TEXEL_BYTES[format] };
  });
}

/** @param {Shape} shape */
export function bytesOf(shape) {
  if ("buffer" in shape) return shape.buffer.bytes;
  const layerBytes = levelsOf(shape.texture).reduce((sum, level) => sum + level.rowBytes * level.height, 0);
  return layerBytes * (shape.texture.layers ?? 1);
}

/** @param {Pass} pass */
export function programOf({ command }) {
  return (command.dispatch ?? command.dispatch_indirect ?? command.draw)?.program;
}

/** @param {Pass} pass */
export function labelOf(pass) {
  return `node \`${pass.node}\`, pass \`${pass.name}\``;
}

/**
 * The resource that a binding shows, if it shows one.
 * @param {Binding} binding
 */
export function accessOf(binding) {
  if (typeof binding === "string" || "sampler" in binding) return undefined;
  if ("read" in binding) return { resource: binding.read, isWritten: false };
  if ("write" in binding) return { resource: binding.write, isWritten: true };
  return { resource: binding.level.texture, isWritten: binding.level.is_written };
}

/**
 * The resources that a pass reads and those that it writes.
 * @param {Plan} plan
 * @param {Pass} pass
 */
export function usesOf(plan, pass) {
  const program = programOf(pass);
  const bound = program === undefined ? [] : plan.programs[program].bindings.flatMap((it) => accessOf(it) ?? []);
  const { dispatch_indirect, draw, clear, swap, load } = pass.command;
  const reads = [...bound.filter((it) => !it.isWritten).map((it) => it.resource), dispatch_indirect?.groups];
  const attached = [...(draw?.targets ?? []), draw?.depth];
  const writes = [
    ...bound.filter((it) => it.isWritten).map((it) => it.resource),
    ...attached,
    clear,
    swap,
    load?.resource,
  ];
  return { reads: reads.filter((it) => typeof it === "number"), writes: writes.filter((it) => typeof it === "number") };
}

/**
 * Each number once, in rising order.
 * @param {number[]} numbers
 */
export function distinct(numbers) {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
