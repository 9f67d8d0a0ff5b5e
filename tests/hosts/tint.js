// Tint, the WGSL compiler of Chrome, through Dawn's backend that needs no GPU.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "webgpu";

import { oneByOne, TOOLS } from "./checker.js";

/** Dawn frees its adapters and devices along with this, so it lives as long as the process. */
const gpu = create(["backend=null"]);

/** @type {import("./checker.js").Checker} */
export const tint = {
  name: "tint",
  identity: () => [readFileSync(import.meta.filename), readFileSync(join(TOOLS, "node_modules/webgpu/package.json"))],
  batchSize: 1,
  planted: { file: "tint.wgsl", origin: "planted", entry: "", profile: "" },
  refusal: /must only be called from uniform control flow/,

  async start(folder) {
    const adapter = await gpu.requestAdapter();
    if (adapter === null) {
      throw new Error("Dawn has no null adapter");
    }
    const device = await adapter.requestDevice();
    return {
      compile: oneByOne(async (job) => {
        device.pushErrorScope("validation");
        device.createShaderModule({ code: readFileSync(join(folder, job.file), "utf8") });
        const error = await device.popErrorScope();
        return error === null ? "" : error.message;
      }),
      stop: () => device.destroy(),
    };
  },
};
