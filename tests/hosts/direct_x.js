// Microsoft's two HLSL compilers under Wine. Their DLLs come with the Windows build of Dawn.

import assert from "node:assert";
import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { clearTimeout, setTimeout } from "node:timers";

import { oneByOne, TOOLS } from "./checker.js";

/** @typedef {import("./checker.js").Checker} Checker */

const DLL_FOLDER = join(TOOLS, "node_modules/webgpu/dist/win32-x64");
/** Only ends a compiler that would otherwise hang. */
const DEADLINE_MS = 20 * 60 * 1000;
/** FXC's optimiser takes minutes over the few shaders that are larger than this, so it is skipped unless asked for. */
const LARGEST_OPTIMISED_BYTES = process.env.SPUME_FXC_OPTIMISE_ALL === "1" ? Infinity : 30_000;

/** @type {Checker} */
export const dxc = {
  name: "dxc",
  identity: () => identityOf("dxcompiler.dll"),
  isSlow: true,
  batchSize: 1,
  planted: { file: "dxc.hlsl", origin: "planted", entry: "main", profile: "cs_6_0" },
  refusal: /Thread Group Shared Memory/,
  start: async (folder) => startUnderWine("dxc", "dxcompiler.dll", folder),
};

/** @type {Checker} */
export const fxc = {
  name: "fxc",
  identity: () => identityOf("d3dcompiler_47.dll"),
  isSlow: true,
  batchSize: 1,
  planted: { file: "fxc.hlsl", origin: "planted", entry: "main", profile: "cs_5_1" },
  // Wine has a compiler of its own by the same name, whose errors have other numbers.
  refusal: /X3003: redefinition of 'ZeroValuefloat'/,
  skipsOptimisation: (bytes) => bytes > LARGEST_OPTIMISED_BYTES,
  start: async (folder) => startUnderWine("fxc", "d3dcompiler_47.dll", folder),
};

/** @param {string} dll */
function identityOf(dll) {
  const files = [join(TOOLS, "compile_hlsl.c"), join(DLL_FOLDER, dll)];
  return files.map((file) => readFileSync(file));
}

/**
 * @param {string} compiler
 * @param {string} dll
 * @param {string} folder
 * @returns {import("./checker.js").Worker}
 */
function startUnderWine(compiler, dll, folder) {
  // Wine shows the root of the file system as the drive Z.
  const command = [join(TOOLS, "compile_hlsl.exe"), compiler, `Z:${join(DLL_FOLDER, dll)}`];
  const env = { ...process.env, WINEDLLOVERRIDES: "d3dcompiler_47=n" };
  const logPath = join(TOOLS, `${compiler}.log`);
  const log = openSync(logPath, "a");
  const child = spawn("wine", command, { cwd: folder, env, stdio: ["pipe", "pipe", log] });
  closeSync(log);
  const { stdin, stdout } = child;
  assert(stdin !== null && stdout !== null);
  const answers = createInterface({ input: stdout })[Symbol.asyncIterator]();
  return {
    compile: oneByOne(async (job) => {
      stdin.write(`${job.file} ${job.entry} ${job.profile} ${job.skipsOptimisation ? 0 : 1}\n`);
      const deadline = setTimeout(() => child.kill("SIGKILL"), DEADLINE_MS);
      const answer = await answers.next();
      clearTimeout(deadline);
      if (answer.done) {
        throw new Error(`${compiler} crashed or hung on ${job.file}, from ${job.origin}: see ${logPath}`);
      }
      return answer.value.replaceAll("\t", "\n");
    }),
    stop: () => stdin.end(),
  };
}
