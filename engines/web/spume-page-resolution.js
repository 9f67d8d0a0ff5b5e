// Chooses how much of the window's resolution to draw, from how long frames take.

/** In milliseconds. Frames slower than the first lower the resolution, and those faster than the second raise it. */
const SLOW = 28;
const FAST = 13;
/** What a change aims a frame to take. */
const AIM = 19;
/** It judges by the median of this many frames, or of fewer once they have taken this long together. */
const FRAMES = 30;
const PATIENCE = 1000;
const FEWEST_FRAMES = 3;
/** Of the window's pixels along a side. Below this, it is the simulation that is slow, and a blur would not help. */
const LEAST_SCALE = 0.3;
/** It rises by no more than this at a time, so that it does not overshoot and swing. */
const MOST_RISE = 1.15;

export class Resolution {
  /** @type {number[]} */
  #costs = [];
  scale = 1;

  /** @param {number} milliseconds What one frame took. */
  add(milliseconds) {
    const costs = this.#costs;
    costs.push(milliseconds);
    const hasWaited = costs.length >= FEWEST_FRAMES && costs.reduce((sum, cost) => sum + cost) >= PATIENCE;
    if (costs.length < FRAMES && !hasWaited) return;
    const median = costs.sort((a, b) => a - b)[Math.floor(costs.length / 2)];
    this.#costs = [];
    if (median <= SLOW && median >= FAST) return;
    // A frame's cost goes as its pixels, which is the square of the scale.
    const change = Math.min(Math.sqrt(AIM / median), MOST_RISE);
    this.scale = Math.min(Math.max(this.scale * change, LEAST_SCALE), 1);
  }
}
