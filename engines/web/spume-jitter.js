// Where within its pixel each frame is sampled, for temporal anti-aliasing.

/** The offsets repeat after this many frames. */
const FRAMES = 8;

/**
 * The digits of `index` in a base, mirrored about the point.
 * @type {(index: number, base: number) => number}
 */
function radicalInverse(index, base) {
  return index === 0 ? 0 : ((index % base) + radicalInverse(Math.floor(index / base), base)) / base;
}

const [across, down] = [2, 3].map((base) => {
  const series = Array.from({ length: FRAMES }, (_, frame) => radicalInverse(frame + 1, base));
  const mean = series.reduce((sum, part) => sum + part) / FRAMES;
  return series.map((part) => part - mean);
});

/** From a pixel's centre, in pixels: the Halton sequence in bases 2 and 3, moved so that its mean is 0. */
export const JITTER_OFFSETS = across.map((x, frame) => [x, down[frame]]);
