// What a game tells the water of its own world, checked and packed as the shaders' `spume::host` reads it.

import { clockWords, floatBits, requireTime } from "./spume-clock.js";
import { invalid, requireNumbers } from "./spume-error.js";

/** @import { Body, DepthRange } from "./spume.js" */

export const MAX_BODIES = 64;
/** Rows of four words: position and shape; rotation; velocity and hull; spin and whether it is drawn; half size. */
export const ROWS_A_BODY = 5;
/** The numbers of `spume::bodies` and `spume::host`. */
const [SPHERE, BOX, HULL] = [1, 2, 3];
const ZERO = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];

/**
 * The vector at length 1.
 * @param {string} subject
 * @param {ArrayLike<number>} vector
 * @param {number} count
 */
export function unit(subject, vector, count) {
  requireNumbers(subject, vector, count);
  const parts = Array.from(vector);
  const length = Math.hypot(...parts);
  if (length === 0) throw invalid(subject, "it has no length");
  return parts.map((part) => part / length);
}

/**
 * A perspective projection gives depth = offset + scale / distance. These are the offset, the scale, and the depth of
 * the far plane.
 * @param {DepthRange} range
 */
export function depthMapping({ near, far, isReversed }) {
  if (!(near > 0 && Number.isFinite(near) && far > near)) {
    throw invalid("the depth range", `expected 0 < near < far, found ${near} and ${far}`);
  }
  const scale = near / (1 - near / far);
  const offset = -scale / far;
  return isReversed ? [offset, scale, 0, 0] : [1 - offset, -scale, 1, 0];
}

/**
 * @param {Body} body
 * @param {readonly string[]} hulls
 */
function shapeOf({ radius, size, hull }, hulls) {
  if (radius === undefined ? !size && hull === undefined : size || hull !== undefined) {
    throw invalid("a body", "give it a `radius`, a `size` or a `hull`");
  }
  const sides = radius === undefined ? size : [2 * radius, 2 * radius, 2 * radius];
  if (sides) requireNumbers("a body's size", sides, 3);
  // A hull whose half size is 0 keeps the size that the graph gave it.
  const halfSize = sides ? Array.from(sides, (side) => side / 2) : ZERO;
  if (sides && halfSize.some((side) => side <= 0)) throw invalid("a body's size", "it must be above 0");
  if (hull === undefined) return { shape: radius === undefined ? BOX : SPHERE, hull: 0, halfSize };

  const index = typeof hull === "string" ? hulls.indexOf(hull) : hull;
  if (hulls[index] === undefined) {
    const names = hulls.map((name) => `\`${name}\``).join(", ") || "none";
    throw invalid("a body", `there is no hull \`${hull}\`: the graph names ${names}`);
  }
  return { shape: HULL, hull: index, halfSize };
}

/**
 * The five rows of one body.
 * @param {Body} body
 * @param {readonly string[]} hulls
 */
export function bodyWords(body, hulls) {
  const { position, rotation = UNTURNED, velocity = ZERO, angularVelocity = ZERO, isDrawn = false } = body;
  const { shape, hull, halfSize } = shapeOf(body, hulls);
  /** @type {(name: string, vector: ArrayLike<number>, last: number) => number[]} */
  const row = (name, vector, last) => {
    requireNumbers(name, vector, 3);
    return [floatBits(vector[0]), floatBits(vector[1]), floatBits(vector[2]), last];
  };
  return row("a body's position", position, shape).concat(
    unit("a body's rotation", rotation, 4).map(floatBits),
    row("a body's velocity", velocity, hull),
    row("a body's angular velocity", angularVelocity, Number(isDrawn)),
    row("a body's size", halfSize, 0),
  );
}

/**
 * A row with their count and the time that they hold for, and then each body's rows.
 * @param {number} seconds
 * @param {readonly Body[]} bodies
 * @param {readonly string[]} hulls
 */
export function bodiesWords(seconds, bodies, hulls) {
  requireTime(seconds);
  if (bodies.length > MAX_BODIES) throw invalid("the bodies", `${bodies.length} are over the limit of ${MAX_BODIES}`);
  const [, wholeSeconds, fraction] = clockWords(seconds, 0);
  return [bodies.length, wholeSeconds, fraction, 0].concat(...bodies.map((body) => bodyWords(body, hulls)));
}
