// Prints the script time of a frame of `coast` in Godot: see docs/godot.md.

import console from "node:console";
import { join } from "node:path";

import { createProject, exportTo, play, sets } from "./godot_project.js";

const FRAMES = 60;
/** A software GPU is slow at the graph's own sizes. These keep all its passes but a few that build mip levels. */
const SMALL = sets({ warm_up: 0, "ground.resolution": 256, "wake.max_particles": 20000 });

/** @param {number[]} microseconds */
function summary(microseconds) {
  const sorted = microseconds.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => (sorted[Math.floor(share * sorted.length)] / 1000).toFixed(2);
  return `${at(0.5)} ms (nine frames in ten are under ${at(0.9)} ms)`;
}

const project = createProject("bench", "coast", ...SMALL);
exportTo(join(project, "bench"), "coast", ...SMALL);
/** @type {{simulation: number[], picture: number[], processor: string}} */
const { simulation, picture, processor } = play(project, "bench", { frames: FRAMES });
console.log(`The median of ${FRAMES} frames of coast, on ${processor}:`);
console.log(`simulation  ${summary(simulation)}`);
console.log(`picture     ${summary(picture)}`);
console.log(`whole frame ${summary(simulation.map((time, frame) => time + picture[frame]))}`);
