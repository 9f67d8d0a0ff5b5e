// The host's device: what the player has made on it, and how it records into an encoder.

import { SpumeError } from "./spume-error.js";

/** Every adapter takes buffer offsets and rows of texels that are multiples of this. */
export const OFFSET_ALIGNMENT = 256;
/** Uploads are carved out of buffers of this size, so that a frame seldom makes a new one. */
const UPLOAD_CHUNK_BYTES = 4 << 20;
/** @type {GPUErrorFilter[]} */
const ERROR_FILTERS = ["validation", "internal", "out-of-memory"];

/** @type {(number: number, step: number) => number} */
export const alignUp = (number, step) => Math.ceil(number / step) * step;

export class Gpu {
  /** @type {Set<GPUBuffer | GPUTexture>} */
  #owned = new Set();
  /** @type {GPUBuffer | undefined} */
  #chunk;
  #chunkUsed = 0;
  /** @type {SpumeError | undefined} Why the player can go no further. */
  failure;

  /** @param {GPUDevice} device */
  constructor(device) {
    this.device = device;
  }

  /** @type {(label: string, size: number, usage: number) => GPUBuffer} */
  buffer(label, size, usage) {
    const buffer = this.device.createBuffer({ label: `spume: ${label}`, size, usage });
    this.#owned.add(buffer);
    return buffer;
  }

  /** @type {(label: string, descriptor: GPUTextureDescriptor) => GPUTexture} */
  texture(label, descriptor) {
    const texture = this.device.createTexture({ label: `spume: ${label}`, ...descriptor });
    this.#owned.add(texture);
    return texture;
  }

  /**
   * Frees something a little later, since an encoder that the host has yet to submit may use it.
   * @param {GPUBuffer | GPUTexture} object
   */
  retire(object) {
    if (!this.#owned.delete(object)) return;
    const destroy = () => object.destroy();
    this.device.queue.onSubmittedWorkDone().then(destroy, destroy);
  }

  /**
   * Runs `make`. WebGPU objects only later, so it is a later call that throws the reason.
   * @template T
   * @param {string} subject
   * @param {() => T} make
   */
  checked(subject, make) {
    for (const filter of ERROR_FILTERS) this.device.pushErrorScope(filter);
    try {
      return make();
    } finally {
      const keep = (/** @type {{message: string} | null} */ error) => {
        if (error) this.failure ??= new SpumeError("gpu", `${subject}: ${error.message}`);
      };
      ERROR_FILTERS.forEach(() => this.device.popErrorScope().then(keep, keep));
    }
  }

  requireSound() {
    if (this.failure) throw this.failure;
  }

  /**
   * Puts bytes where an encoder can copy them from. No byte of a chunk is used twice, so nothing here needs to know
   * when the host submits.
   * @param {ArrayBufferView<ArrayBuffer>} data
   */
  stage(data) {
    if (!this.#chunk || this.#chunkUsed + data.byteLength > this.#chunk.size) {
      if (this.#chunk) this.retire(this.#chunk);
      const size = Math.max(data.byteLength, UPLOAD_CHUNK_BYTES);
      this.#chunk = this.buffer("uploads", size, GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST);
      this.#chunkUsed = 0;
    }
    const staged = { buffer: this.#chunk, offset: this.#chunkUsed };
    this.device.queue.writeBuffer(staged.buffer, staged.offset, data);
    this.#chunkUsed += data.byteLength;
    return staged;
  }

  /**
   * Records into an encoder, and leaves no pass open on it.
   * @template T
   * @param {GPUCommandEncoder} encoder
   * @param {(recorder: Recorder) => T} record
   */
  record(encoder, record) {
    this.requireSound();
    const recorder = new Recorder(this, encoder);
    try {
      return record(recorder);
    } finally {
      recorder.encoder();
    }
  }

  /**
   * Records into an encoder of its own, and submits that.
   * @template T
   * @param {(recorder: Recorder) => T} record
   */
  submit(record) {
    const encoder = this.device.createCommandEncoder({ label: "spume" });
    try {
      return this.record(encoder, record);
    } finally {
      // What was recorded before a refusal already counts as done.
      this.device.queue.submit([encoder.finish()]);
    }
  }

  destroy() {
    this.failure = new SpumeError("destroyed", "the player has been destroyed");
    for (const object of this.#owned) object.destroy();
    this.#owned.clear();
  }
}

/** An encoder, and the compute pass that dispatches share until something else needs the encoder. */
export class Recorder {
  #gpu;
  #encoder;
  /** @type {GPUComputePassEncoder | undefined} */
  #compute;
  /** @type {GPUComputePipeline | undefined} */
  #pipeline;

  /**
   * @param {Gpu} gpu
   * @param {GPUCommandEncoder} encoder
   */
  constructor(gpu, encoder) {
    this.#gpu = gpu;
    this.#encoder = encoder;
  }

  encoder() {
    this.#compute?.end();
    this.#compute = this.#pipeline = undefined;
    return this.#encoder;
  }

  /** @param {GPUComputePipeline} pipeline */
  compute(pipeline) {
    this.#compute ??= this.#encoder.beginComputePass({ label: "spume" });
    if (pipeline !== this.#pipeline) this.#compute.setPipeline(pipeline);
    this.#pipeline = pipeline;
    return this.#compute;
  }

  /**
   * Writes a buffer in order with the encoder's passes. A queue's own writes all land before the first of those.
   * @type {(target: GPUBuffer, offset: number, data: ArrayBufferView<ArrayBuffer>) => void}
   */
  write(target, offset, data) {
    const staged = this.#gpu.stage(data);
    this.encoder().copyBufferToBuffer(staged.buffer, staged.offset, target, offset, data.byteLength);
  }
}
