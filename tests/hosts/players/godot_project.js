// A Godot project to export into, and the real Godot to run the scripts of godot/ in it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { environment, ROOT, spume } from "./cases.js";

/** Only a hang takes this long. */
const TIMEOUT_MILLISECONDS = 600_000;
/** Godot's SPIR-V optimiser prints this for a shader that it leaves as it is. */
const OPTIMISER_NOTE = /^Op\w+ is not supported yet\.$/;

/**
 * A new project under target/, which holds the scripts of godot/ in scenarios/.
 * @param {string} name
 * @param {string[]} words The graph that its main scene plays, and more of `spume export`'s arguments.
 */
export function createProject(name, ...words) {
  const project = join(ROOT, "target/hosts/godot_projects", name);
  rmSync(project, { recursive: true, force: true });
  mkdirSync(project, { recursive: true });
  exportTo(project, ...words);
  cpSync(join(import.meta.dirname, "godot"), join(project, "scenarios"), { recursive: true });
  return project;
}

/**
 * @param {string} folder
 * @param {string[]} words
 */
export function exportTo(folder, ...words) {
  spume("export", ...words, "--target", "godot", "-o", folder);
}

/** @param {Record<string, string | number>} values */
export function sets(values) {
  return Object.entries(values).map(([name, value]) => `--set=${name}=${value}`);
}

/**
 * Runs Godot, and returns each error and warning that it logged.
 * @param {string[]} words
 */
export function godot(...words) {
  const options = { encoding: /** @type {const} */ ("utf8"), timeout: TIMEOUT_MILLISECONDS, maxBuffer: 1 << 28 };
  const run = spawnSync(environment("GODOT"), ["--audio-driver", "Dummy", "--no-header", ...words], options);
  const lines = run.stderr.split("\n").filter((line) => line !== "" && !OPTIMISER_NOTE.test(line));
  assert.equal(run.status, 0, `Godot failed (${run.error ?? run.signal}):\n${lines.join("\n")}`);
  // The lines under a message say where it came from.
  return lines.join("\n").split(/\n(?=\S)/).filter((message) => message !== "");
}

/**
 * Runs a script of godot/ with frames of exactly 1/60 s, and returns what it noted and what Godot logged.
 * @param {string} project
 * @param {string} scenario
 * @param {object} settings
 * @param {string[]} words More of Godot's arguments.
 * @returns {{found: any, logged: string[]}}
 */
export function playLogged(project, scenario, settings = {}, ...words) {
  const file = join(project, "settings.txt");
  writeFileSync(file, JSON.stringify(settings));
  const script = `res://scenarios/${scenario}.gd`;
  const logged = godot("--path", project, "--resolution", "192x108", "--fixed-fps", "60", ...words, "-s", script, "--", file);
  return { found: JSON.parse(readFileSync(file, "utf8")), logged };
}

/**
 * The same, where Godot must log nothing.
 * @param {Parameters<typeof playLogged>} all
 */
export function play(...all) {
  const { found, logged } = playLogged(...all);
  assert.deepEqual(logged, []);
  return found;
}
