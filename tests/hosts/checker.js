// What every compiler looks like to check.js, and where its files are.

import { join } from "node:path";

/**
 * One file to compile, as the corpus's index.json lists it.
 * @typedef {object} Job
 * @property {string} file Its name in its folder.
 * @property {string} origin The graph, node and pass that it came from.
 * @property {string} entry Only HLSL has this and the profile.
 * @property {string} profile
 * @property {boolean} [skipsOptimisation] check.js adds this.
 */

/**
 * A running compiler, which takes one batch of jobs at a time.
 * @typedef {object} Worker
 * @property {(jobs: Job[]) => Promise<string[]>} compile Gives what the compiler objects to in each, or "".
 * @property {() => void} stop
 */

/**
 * @typedef {object} Checker
 * @property {string} name Its key in index.json.
 * @property {() => (string | Buffer)[]} identity All that decides a verdict, other than the job.
 * @property {(bytes: number) => boolean} [skipsOptimisation] Whether a shader is too large to optimise in good time.
 * @property {boolean} [isSlow] Whether it is given only some forms of each large pass.
 * @property {number} batchSize How many jobs it is given at once.
 * @property {Job} planted A faulty shader in planted/.
 * @property {RegExp} refusal What the compiler must say of that shader.
 * @property {(folder: string) => Promise<Worker>} start Starts it, for the jobs in a folder.
 */

/** scripts/test-hosts copies these scripts there, beside their packages. */
export const TOOLS = import.meta.dirname;
export const CORPUS = join(TOOLS, "..", "corpus");
export const VERDICTS = join(TOOLS, "..", "verdicts");
export const PLANTED = join(TOOLS, "planted");

/**
 * Makes a worker's `compile` out of a function that takes one job.
 * @param {(job: Job) => Promise<string>} compileOne
 * @returns {Worker["compile"]}
 */
export function oneByOne(compileOne) {
  return async (jobs) => {
    const messages = [];
    for (const job of jobs) {
      messages.push(await compileOne(job));
    }
    return messages;
  };
}
