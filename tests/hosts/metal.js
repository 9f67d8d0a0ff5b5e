// Metal's language is C++14 with a library of its own. Clang checks it as that, against the stand-in in metal/.

import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { oneByOne, TOOLS } from "./checker.js";

/** @typedef {import("./checker.js").Job} Job */

const INCLUDES = join(TOOLS, "metal");
const HEADERS = ["metal_stdlib", "simd/simd.h"];
const FLAGS = [
  "-xc++",
  "-std=c++14",
  "-fsyntax-only",
  "-nostdinc",
  `-I${INCLUDES}`,
  // Metal has no doubles, so 1.0 is a float.
  "-cl-single-precision-constant",
  // Its attributes, such as [[buffer(0)]], are unknown to clang, and would each be a warning.
  "-w",
];

/** @type {import("./checker.js").Checker} */
export const clang = {
  name: "clang",
  identity: () => [
    readFileSync(import.meta.filename),
    ...HEADERS.map((header) => readFileSync(join(INCLUDES, header))),
    execFileSync("clang", ["--version"]),
  ],
  // Starting clang takes several times as long as checking a shader.
  batchSize: 40,
  planted: { file: "clang.metal", origin: "planted", entry: "", profile: "" },
  refusal: /no viable overloaded '='/,

  async start(folder) {
    const compileApart = oneByOne((job) => checkTogether(folder, [job]));
    return {
      async compile(jobs) {
        const message = await checkTogether(folder, jobs);
        return message === "" ? jobs.map(() => "") : compileApart(jobs);
      },
      stop() {},
    };
  },
};

/**
 * Checks shaders as one file, each in a namespace of its own. Gives what clang objects to, or "".
 * @param {string} folder
 * @param {Job[]} jobs
 * @returns {Promise<string>}
 */
function checkTogether(folder, jobs) {
  const headers = HEADERS.map((header) => `#include <${header}>\n`);
  const shaders = jobs.map((job, position) => `namespace shader_${position} {\n#include "${job.file}"\n}\n`);
  return new Promise((resolve) => {
    const child = execFile("clang", [...FLAGS, "-"], { cwd: folder }, (error, _, messages) => {
      resolve(error === null ? "" : messages || error.message);
    });
    child.stdin?.end([...headers, ...shaders].join(""));
  });
}
