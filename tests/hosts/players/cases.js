// What every player must answer as `spume sample` does, and draw as `spume render` does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

import { PNG } from "pngjs";

/** @typedef {Record<string, ArrayLike<number>>} Columns */

/**
 * A graph to play from time 0 to SECONDS, with its windows on the origin, and then to query at POINTS.
 * @typedef {object} Case
 * @property {string} graph Its name in graphs/.
 * @property {string[]} outputs
 * @property {string} [sampledGraph] What `spume sample` runs, if that is another graph.
 * @property {Record<string, number>} [parameters] What the host sets before it plays.
 * @property {{radius: number, position: number[], velocity: number[]}} [body] A sphere that the host feeds.
 */

/** @type {Case[]} */
export const CASES = [
  { graph: "foam_history", outputs: ["sea.waves", "whitecaps.foam"], parameters: { wind: 15 } },
  { graph: "shallow_water", outputs: ["basin.waves", "basin.depth", "basin.velocity"] },
  { graph: "surf", outputs: ["surf.waves", "surf.velocity"] },
  {
    graph: "fed_wake",
    outputs: ["ripples.height"],
    sampledGraph: "node_wake",
    body: { radius: 0.7, position: [-2, 0, 0], velocity: [3, 0, 0.5] },
  },
  { graph: "vessel", outputs: ["wake.waves"] },
  { graph: "whitewater", outputs: ["spray.particles"] },
  { graph: "own_node", outputs: ["dye.amount", "book.waves"] },
  { graph: "far_fade", outputs: ["waves.waves"] },
];

export const SECONDS = 0.75;
const OFFSETS = [-5.25, -3.75, -2.25, -0.75, 0.75, 2.25, 3.75, 5.25];
/** They are centred on the origin, so `spume sample` puts its windows there. */
export const POINTS = OFFSETS.flatMap((z) => OFFSETS.map((x) => [x, z]));

/** Of a column's root mean square. Two drivers round their sines and their filtering differently. */
const SAMPLE_TOLERANCE = 2e-3;
/** One rounding can decide whether a particle is born. */
const COUNT_TOLERANCE = 0.02;
const FEWEST_PARTICLES = 500;

/** Glitter differs by the pixel between drivers, so pictures are compared by the means of blocks this wide. */
const BLOCK = 6;
/** In levels of 255. */
const MEAN_PICTURE_TOLERANCE = 1.5;
const WORST_PICTURE_TOLERANCE = 12;

/** @param {string} name */
export function environment(name) {
  const value = process.env[name];
  assert(value !== undefined, `${name} is not set: run this through scripts/test-hosts`);
  return value;
}

/** The repository. These scripts run from a copy, beside their packages. */
export const ROOT = environment("SPUME_ROOT");

/** @param {string[]} words */
export function spume(...words) {
  return execFileSync(environment("SPUME"), words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** @param {string} name */
export function graphFile(name) {
  return join(ROOT, "tests/hosts/players/graphs", `${name}.ron`);
}

/**
 * @param {Case} played
 * @param {"godot" | "web"} target
 * @param {string} folder
 */
export function exportCase(played, target, folder) {
  const outputs = played.outputs.flatMap((output) => ["--output", output]);
  spume("export", graphFile(played.graph), "--target", target, "-o", folder, ...outputs);
}

/**
 * @param {Case} played
 * @param {string} output
 * @returns {Record<string, number[]>}
 */
function sample(played, output) {
  const points = POINTS.map((point) => `--at=${point}`);
  const sets = Object.entries(played.parameters ?? {}).map(([name, value]) => `--set=${name}=${value}`);
  const text = spume("sample", graphFile(played.sampledGraph ?? played.graph), output, `--time=${SECONDS}`, ...points, ...sets);
  const [names, ...rows] = text.trim().split("\n").map((line) => line.split(","));
  return Object.fromEntries(names.map((name, column) => [name, rows.map((row) => Number(row[column]))]));
}

/** @param {number[]} values */
function rootMeanSquare(values) {
  return Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);
}

/**
 * Requires a host's answer to be that of `spume sample`, and returns how far off it is.
 * @param {Case} played
 * @param {string} output
 * @param {{time: number, columns: Columns}} answer
 */
export function requireAgreement(played, output, answer) {
  const expected = sample(played, output);
  assert(Math.abs(answer.time - SECONDS) < 1e-9, `${output} holds for ${answer.time} s`);
  assert.deepEqual(Object.keys(answer.columns).sort(), Object.keys(expected).sort());
  if ("id" in expected) {
    const [found, wanted] = [answer.columns.id.length, expected.id.length];
    assert(wanted >= FEWEST_PARTICLES, `${output} has only ${wanted} particles to compare`);
    assert(Math.abs(found / wanted - 1) <= COUNT_TOLERANCE, `${output} has ${found} particles, not ${wanted}`);
    return Math.abs(found / wanted - 1);
  }

  const measured = Object.keys(expected).filter((name) => !["time", "x", "z"].includes(name));
  assert(new Set(expected[measured.includes("dy") ? "dy" : measured[0]]).size > 4, `${output} is too flat to tell anything`);
  // A column that is 0 but for rounding is held to this scale instead.
  const least = 1e-3 * Math.max(...measured.map((name) => rootMeanSquare(expected[name])));
  const errors = Object.entries(expected).map(([name, wanted]) => {
    const differences = wanted.map((value, row) => answer.columns[name][row] - value);
    const error = rootMeanSquare(differences) / Math.max(rootMeanSquare(wanted), least);
    assert(error <= SAMPLE_TOLERANCE, `${output}: ${name} is off by ${error} of its size`);
    return error;
  });
  return Math.max(...errors);
}

/** @param {PNG} picture */
function blockMeans({ width, height, data }) {
  const across = Math.floor(width / BLOCK);
  const means = new Float64Array(3 * across * Math.floor(height / BLOCK));
  for (let y = 0; y < height - (height % BLOCK); y++) {
    for (let x = 0; x < across * BLOCK; x++) {
      const block = Math.floor(y / BLOCK) * across + Math.floor(x / BLOCK);
      for (let channel = 0; channel < 3; channel++) {
        means[3 * block + channel] += data[4 * (y * width + x) + channel] / BLOCK ** 2;
      }
    }
  }
  return means;
}

/** @param {string} file */
export function readPicture(file) {
  return PNG.sync.read(readFileSync(file));
}

/**
 * Requires a host's PNG to look like that of `spume render`, and returns how far off it is.
 * @param {string} foundFile
 * @param {string} expectedFile
 */
export function requireLikeness(foundFile, expectedFile) {
  const [found, expected] = [foundFile, expectedFile].map(readPicture);
  assert.deepEqual([found.width, found.height], [expected.width, expected.height]);
  const wanted = blockMeans(expected);
  const differences = blockMeans(found).map((level, index) => Math.abs(level - wanted[index]));
  const mean = differences.reduce((sum, level) => sum + level) / differences.length;
  const worst = differences.reduce((most, level) => Math.max(most, level));
  const summary = `${mean.toFixed(2)} levels on average, and ${worst.toFixed(1)} at worst`;
  assert(mean <= MEAN_PICTURE_TOLERANCE && worst <= WORST_PICTURE_TOLERANCE, `${foundFile} is off by ${summary}`);
  return summary;
}
