// Puts the corpus through each compiler, or through those that the arguments name. scripts/test-hosts runs it.
//
// A shader that a compiler has accepted leaves an empty file in the folder of verdicts, named by the hash of the
// shader and the compiler, and is not compiled again. A refusal is never remembered.

import console from "node:console";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import process from "node:process";

import { CORPUS, PLANTED, VERDICTS } from "./checker.js";
import { dxc, fxc } from "./direct_x.js";
import { clang } from "./metal.js";
import { tint } from "./tint.js";

/** @typedef {import("./checker.js").Checker} Checker */
/** @typedef {import("./checker.js").Job} Job */
/** @typedef {{job: Job, size: number, verdict: string}} Task A job, its size in bytes and the path of its verdict. */

const CHECKERS = [tint, clang, dxc, fxc];
/** The shipped graphs alone have about this many, so fewer means that the corpus has lost some. */
const FEWEST_SHADERS = 250;
const LARGE_BYTES = 12_000;
const VARIANTS_OF_A_LARGE_PASS = 2;
const LINES_OF_A_MESSAGE = 12;

/** @param {(string | Buffer)[]} parts */
function hashOf(parts) {
  const hash = createHash("sha256");
  for (const part of parts) {
    hash.update(part).update("\0");
  }
  return hash.digest("hex");
}

/**
 * A checker that accepted everything would pass, so each must first refuse its planted fault, for the right reason.
 * @param {Checker} checker
 */
async function requireRefusal(checker) {
  const worker = await checker.start(PLANTED);
  const [message] = await worker.compile([checker.planted]);
  worker.stop();
  if (!checker.refusal.test(message)) {
    throw new Error(`${checker.name} did not refuse planted/${checker.planted.file} as it should. It said: ${message}`);
  }
}

/**
 * Each distinct job once. Shaders that differ as WGSL may be the same in another language.
 * @param {Checker} checker
 * @param {Job[]} jobs
 * @returns {Task[]}
 */
function tasksOf(checker, jobs) {
  const identity = hashOf(checker.identity());
  /** @type {Map<string, Task>} */
  const tasks = new Map();
  for (const job of jobs) {
    const text = readFileSync(join(CORPUS, job.file));
    const skipsOptimisation = checker.skipsOptimisation?.(text.length) ?? false;
    const key = hashOf([identity, job.entry, job.profile, String(skipsOptimisation), text]);
    if (!tasks.has(key)) {
      tasks.set(key, { job: { ...job, skipsOptimisation }, size: text.length, verdict: join(VERDICTS, key) });
    }
  }
  return checker.isSlow && process.env.SPUME_COMPILE_ALL !== "1" ? largestVariants([...tasks.values()]) : [...tasks.values()];
}

/**
 * A large pass is linked into many graphs, and is much the same in each. Its largest forms hold the most of its code.
 * A probe's pass is that of whatever kind it reads.
 * @param {Task[]} tasks
 */
function largestVariants(tasks) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return tasks.toSorted((a, b) => b.size - a.size).filter(({ job, size }) => {
    const subject = job.origin.includes("`(output") ? job.origin.split(/[,:]/)[0] : "";
    const pass = `${subject} ${job.entry.replace(/_+\d+_?$/, "")}`;
    counts.set(pass, (counts.get(pass) ?? 0) + 1);
    return size <= LARGE_BYTES || (counts.get(pass) ?? 0) <= VARIANTS_OF_A_LARGE_PASS;
  });
}

/**
 * @param {Checker} checker
 * @param {Job} job
 * @param {string} message
 */
function report(checker, job, message) {
  // FXC's warnings come first, and would crowd out its error.
  const lines = message.trim().split("\n").filter((line) => !/: warning X\d+:/.test(line)).slice(0, LINES_OF_A_MESSAGE);
  console.error([`${checker.name} refuses ${job.origin}`, join(CORPUS, job.file), ...lines].join("\n    "));
}

/**
 * Takes tasks off the end of a queue that other workers share, and returns how many were refused.
 * @param {Checker} checker
 * @param {Task[]} queue
 */
async function workThrough(checker, queue) {
  const worker = await checker.start(CORPUS);
  let refusals = 0;
  while (queue.length > 0) {
    const batch = queue.splice(-checker.batchSize);
    const messages = await worker.compile(batch.map((task) => task.job));
    for (const [position, task] of batch.entries()) {
      if (messages[position] === "") {
        writeFileSync(task.verdict, "");
      } else {
        refusals += 1;
        report(checker, task.job, messages[position]);
      }
    }
  }
  worker.stop();
  return refusals;
}

/**
 * Returns how many shaders the compiler refuses.
 * @param {Checker} checker
 * @param {Job[]} jobs
 */
async function check(checker, jobs) {
  const started = Date.now();
  const tasks = tasksOf(checker, jobs);
  if (tasks.length < FEWEST_SHADERS) {
    throw new Error(`the corpus has only ${tasks.length} shaders for ${checker.name}`);
  }
  await requireRefusal(checker);

  // The largest go first, so that no core is left with one at the end.
  const queue = tasks.filter((task) => !existsSync(task.verdict)).sort((a, b) => a.size - b.size);
  const compiled = queue.length;
  const workers = Array.from({ length: Math.min(availableParallelism(), compiled) }, () => workThrough(checker, queue));
  const refusals = (await Promise.all(workers)).reduce((sum, count) => sum + count, 0);
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(`${checker.name}: ${tasks.length} shaders, ${refusals} refused (${compiled} compiled now, in ${seconds} s)`);
  return refusals;
}

/** @param {string} name */
function checkerNamed(name) {
  const checker = CHECKERS.find((known) => known.name === name);
  if (checker === undefined) {
    throw new Error(`${name} is none of ${CHECKERS.map((known) => known.name).join(", ")}`);
  }
  return checker;
}

const names = process.argv.slice(2);
const chosen = names.length === 0 ? CHECKERS : names.map(checkerNamed);
/** @type {Record<string, Job[]>} */
const index = JSON.parse(readFileSync(join(CORPUS, "index.json"), "utf8"));
/** @type {Record<string, Job[] | undefined>} The shaders that bakes give to Unity and Unreal. */
const baked = JSON.parse(readFileSync(join(CORPUS, "baked.json"), "utf8"));
mkdirSync(VERDICTS, { recursive: true });
let refusals = 0;
for (const checker of chosen) {
  refusals += await check(checker, [...index[checker.name], ...(baked[checker.name] ?? [])]);
}
// Dawn would keep the process alive.
process.exit(refusals === 0 ? 0 : 1);
