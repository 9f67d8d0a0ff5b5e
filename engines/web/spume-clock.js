// Time, in a form that 32-bit shaders can keep exact for days.

import { invalid } from "./spume-error.js";

const TICKS_PER_SECOND = 60;
/** Keeps a time such as 0.1 s from falling just short of its tick or frame. */
export const ROUNDING_MARGIN = 1e-6;
/** Whole seconds must fit an i32. */
const MAX_SECONDS = 2e9;

/** @param {number} seconds */
export function tickAt(seconds) {
  return Math.floor(seconds * TICKS_PER_SECOND + ROUNDING_MARGIN);
}

/** @param {number} tick */
export function secondsAt(tick) {
  return tick / TICKS_PER_SECOND;
}

/** @param {number} seconds */
export function requireTime(seconds) {
  if (typeof seconds !== "number" || !(Math.abs(seconds) <= MAX_SECONDS)) {
    throw invalid("the time", `expected a number of seconds within ±${MAX_SECONDS}, found ${seconds}`);
  }
}

const oneFloat = new Float32Array(1);
const oneWord = new Uint32Array(oneFloat.buffer);

/**
 * The word that holds a number as a 32-bit float.
 * @param {number} number
 */
export function floatBits(number) {
  oneFloat[0] = number;
  return oneWord[0];
}

/**
 * The words of `Clock` in the shaders: the time, its whole seconds, their fraction, and the loop's turn in 2⁻³².
 * @param {number} seconds
 * @param {number} loopSeconds
 */
export function clockWords(seconds, loopSeconds) {
  const whole = Math.floor(seconds);
  const turns = loopSeconds > 0 ? seconds / loopSeconds : 0;
  const turn = Math.round((turns - Math.floor(turns)) * 2 ** 32);
  return [floatBits(seconds), whole >>> 0, floatBits(seconds - whole), turn >>> 0];
}
