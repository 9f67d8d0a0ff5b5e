// All that follows the size of the picture: the shapes of resources, and how much each pass does.

import { SpumeError } from "./spume-error.js";
import { evaluate, labelOf, shapeOf, whole } from "./spume-plan.js";

/** @import { Scene } from "./spume.js" */
/** @import { Pass, Plan, Screen } from "./spume-plan.js" */
/** @import { Stored } from "./spume-resources.js" */

/**
 * A picture's own part of a player. What does not follow the screen is the same object in every viewport.
 * @typedef {object} Viewport
 * @property {Screen} screen
 * @property {Scene | null} scene
 * @property {Stored[]} stored For each resource.
 * @property {Extent[]} extents For each pass.
 * @property {Map<number, GPUBindGroup>[]} groups For each program: one for each way that its paired resources have stood.
 *
 * @typedef {number[] | null} Extent A dispatch's workgroups, or a draw's vertices and instances. Null skips the pass.
 */

/** Along each axis of a dispatch. */
const MAX_WORKGROUPS = 65535;
const MEBIBYTE = 2 ** 20;

/**
 * How many workgroups of a program cover some threads.
 * @type {(plan: Plan, program: number, threads: number[]) => number[]}
 */
export function workgroups(plan, program, threads) {
  const size = plan.shaders[plan.programs[program].shader].workgroup_size;
  return threads.map((count, axis) => Math.ceil(count / Math.max(size[axis], 1)));
}

/** @type {(plan: Plan, pass: Pass, screen: Screen) => Extent} */
function extentOf(plan, pass, screen) {
  if (evaluate(pass.condition ?? 1, screen) === 0) return null;
  const { dispatch, draw } = pass.command;
  if (draw) return [whole(draw.vertices, screen), whole(draw.instances, screen)];
  if (!dispatch) return [];
  const threads = dispatch.threads.map((count) => whole(count, screen));
  const groups = workgroups(plan, dispatch.program, threads);
  if (Math.max(...groups) > MAX_WORKGROUPS) {
    const cause = `it needs ${groups.join(" × ")} workgroups, over the limit of ${MAX_WORKGROUPS} along an axis`;
    throw new SpumeError("too_large", `${labelOf(pass)}: ${cause}`);
  }
  return groups;
}

/** @type {(plan: Plan, screen: Screen) => Extent[]} */
export function extentsOn(plan, screen) {
  const broken = plan.assumptions.find((it) => evaluate(it.condition, screen) === 0);
  if (broken) throw new SpumeError("needs_export", `at ${screen.width} × ${screen.height}, ${broken.otherwise}`);
  return plan.passes.map((pass) => extentOf(plan, pass, screen));
}

/**
 * @param {Plan} plan
 * @param {Screen} screen
 * @param {GPUSupportedLimits} limits
 */
export function shapesOn(plan, screen, { maxTextureDimension2D: side, maxStorageBufferBindingSize: bytes }) {
  return plan.resources.map(({ node, name, storage }) => {
    const shape = shapeOf(storage, screen);
    const refuse = (/** @type {string} */ cause) =>
      new SpumeError("too_large", `the GPU cannot hold \`${node}.${name}\`: ${cause}`);
    if ("texture" in shape && Math.max(...shape.texture.size) > side) {
      throw refuse(`it is ${shape.texture.size.join(" × ")}, over the limit of ${side} a side`);
    }
    if ("buffer" in shape && shape.buffer.bytes > bytes) {
      const [own, most] = [Math.ceil(shape.buffer.bytes / MEBIBYTE), Math.floor(bytes / MEBIBYTE)];
      throw refuse(`it is ${own} MiB, over the limit of ${most} MiB a buffer`);
    }
    return shape;
  });
}
