// One of a plan's textures or buffers on the GPU. It is made when a pass first needs it.

import { ROUNDING_MARGIN } from "./spume-clock.js";
import { damaged } from "./spume-error.js";
import { dataFile } from "./spume-export.js";
import { OFFSET_ALIGNMENT, alignUp } from "./spume-gpu.js";
import { bytesOf, levelsOf } from "./spume-plan.js";

/** @import { Export } from "./spume-export.js" */
/** @import { Gpu, Recorder } from "./spume-gpu.js" */
/** @import { Frames, Resource, Shape } from "./spume-plan.js" */

/** A large image is written in bands of this size, since one write must fit one buffer. */
const IMAGE_BAND_BYTES = 16 << 20;

/**
 * @param {Gpu} gpu
 * @param {string} label
 * @param {Shape} shape
 * @param {boolean} isDrawn
 */
export function create(gpu, label, shape, isDrawn) {
  if ("buffer" in shape) {
    const { STORAGE, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return gpu.buffer(label, shape.buffer.bytes, STORAGE | INDIRECT | COPY_SRC | COPY_DST);
  }
  const { TEXTURE_BINDING, RENDER_ATTACHMENT, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const { format, size, layers, levels } = shape.texture;
  const written = STORAGE_BINDING | COPY_SRC | COPY_DST | (isDrawn ? RENDER_ATTACHMENT : 0);
  const usage = TEXTURE_BINDING | (format === "depth32float" ? RENDER_ATTACHMENT : written);
  return gpu.texture(label, { format, size: [...size, layers ?? 1], mipLevelCount: levels, usage });
}

/**
 * Writes one layer of one mip level from rows with no padding.
 * @param {Gpu} gpu
 * @param {GPUTexture} texture
 * @param {ReturnType<typeof levelsOf>[number]} level
 * @param {number} layer
 * @param {Uint8Array<ArrayBuffer>} texels
 */
export function writeTexels(gpu, texture, { level, width, rowBytes }, layer, texels) {
  const band = Math.max(Math.floor(IMAGE_BAND_BYTES / rowBytes), 1);
  for (let y = 0; y * rowBytes < texels.length; y += band) {
    const rows = texels.subarray(y * rowBytes, (y + band) * rowBytes);
    const target = { texture, mipLevel: level, origin: [0, y, layer] };
    gpu.device.queue.writeTexture(target, rows, { bytesPerRow: rowBytes }, [width, rows.length / rowBytes]);
  }
}

/**
 * Frames that repeat are counted on through every repeat.
 * @type {(frames: Frames, seconds: number) => number}
 */
function frameAt({ count, rate, repeats_with_time_at }, seconds) {
  const frame = Math.floor(seconds * rate + ROUNDING_MARGIN);
  return repeats_with_time_at ? frame : Math.max(Math.min(frame, count - 1), 0);
}

/**
 * A copy of a frame with its time in two of its words. A float holds a late time too coarsely, so the second has what
 * the first loses.
 * @type {(bytes: Uint8Array<ArrayBuffer>, words: number[], seconds: number) => Uint8Array<ArrayBuffer>}
 */
function stamped(bytes, [coarse, fine], seconds) {
  const copy = bytes.slice();
  const floats = new Float32Array(copy.buffer);
  floats[coarse] = seconds;
  floats[fine] = seconds - Math.fround(seconds);
  return copy;
}

export class Stored {
  #gpu;
  #resource;
  #isDrawn;
  /** @type {number | undefined} Which frame of its data it holds. */
  #loadedFrame;
  /** @type {GPUTextureView[]} */
  #attachments = [];
  /** @type {(GPUBuffer | GPUTexture)[]} It is empty until it is needed. */
  copies = [];
  /** The copy that shaders read. The other, if there is one, is written. */
  front = 0;

  /**
   * @param {Gpu} gpu
   * @param {Resource} resource
   * @param {Shape} shape
   * @param {boolean} isDrawn
   */
  constructor(gpu, resource, shape, isDrawn) {
    this.#gpu = gpu;
    this.#resource = resource;
    this.#isDrawn = isDrawn;
    this.shape = shape;
    this.label = `${resource.node}.${resource.name}`;
    this.copyCount = resource.is_paired ? 2 : 1;
  }

  #allocate() {
    const make = () => create(this.#gpu, this.label, this.shape, this.#isDrawn);
    const subject = `the GPU cannot hold \`${this.label}\``;
    this.copies = this.#gpu.checked(subject, () => Array.from({ length: this.copyCount }, make));
  }

  /** @param {boolean} isWritten */
  #copyIndex(isWritten) {
    if (this.copies.length === 0) this.#allocate();
    return (this.front + Number(isWritten)) % this.copyCount;
  }

  buffer(isWritten = false) {
    const index = this.#copyIndex(isWritten);
    return /** @type {GPUBuffer} */ (this.copies[index]);
  }

  texture(isWritten = false) {
    const index = this.#copyIndex(isWritten);
    return /** @type {GPUTexture} */ (this.copies[index]);
  }

  /** A draw writes the top level of the first layer. */
  attachment(isWritten = true) {
    const index = this.#copyIndex(isWritten);
    this.#attachments[index] ??= this.texture(isWritten).createView({
      dimension: "2d",
      mipLevelCount: 1,
      arrayLayerCount: 1,
    });
    return this.#attachments[index];
  }

  swap() {
    this.front = (this.front + 1) % this.copyCount;
  }

  release() {
    for (const copy of this.copies) this.#gpu.retire(copy);
    this.copies = [];
    this.#attachments = [];
    this.front = 0;
    this.#loadedFrame = undefined;
  }

  /**
   * @param {Recorder} recorder
   * @param {GPUBuffer} zeroes WebGPU clears a texture by copying from a buffer that is never written.
   */
  clear(recorder, zeroes) {
    const [encoder, shape] = [recorder.encoder(), this.shape];
    for (const isBack of [false, true].slice(0, this.copyCount)) {
      if ("buffer" in shape) {
        encoder.clearBuffer(this.buffer(isBack));
      } else if (shape.texture.format === "depth32float") {
        encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment: this.clearedDepth(isBack) }).end();
      } else {
        for (const { level, width, height, rowBytes } of levelsOf(shape.texture)) {
          const source = { buffer: zeroes, bytesPerRow: alignUp(rowBytes, OFFSET_ALIGNMENT) };
          const band = Math.floor(zeroes.size / source.bytesPerRow);
          for (let layer = 0; layer < (shape.texture.layers ?? 1); layer++) {
            for (let y = 0; y < height; y += band) {
              const target = { texture: this.texture(isBack), mipLevel: level, origin: [0, y, layer] };
              encoder.copyBufferToTexture(source, target, [width, Math.min(band, height - y)]);
            }
          }
        }
      }
    }
  }

  /** @returns {GPURenderPassDepthStencilAttachment} */
  clearedDepth(isWritten = true) {
    return { view: this.attachment(isWritten), depthClearValue: 0, depthLoadOp: "clear", depthStoreOp: "store" };
  }

  /**
   * Fills it with the frame of its data that the time calls for, unless it holds that already.
   * @param {Recorder} recorder
   * @param {Export["files"]} files
   * @param {{resource: number, frames: Frames | null}} load
   * @param {number} seconds
   */
  load(recorder, files, { resource, frames }, seconds) {
    const frame = frames ? frameAt(frames, seconds) : 0;
    if (frame === this.#loadedFrame) return;
    const count = frames?.count ?? 1;
    const name = dataFile(resource, ((frame % count) + count) % count);
    let bytes = files.get(name);
    if (!bytes || bytes.length > bytesOf(this.shape)) throw damaged(name, `it does not fit \`${this.label}\``);
    if (frames?.repeats_with_time_at) bytes = stamped(bytes, frames.repeats_with_time_at, frame / frames.rate);
    if ("buffer" in this.shape) recorder.write(this.buffer(), 0, bytes);
    else writeTexels(this.#gpu, this.texture(), levelsOf(this.shape.texture)[0], 0, bytes);
    this.#loadedFrame = frame;
  }

  get node() {
    return this.#resource.node;
  }
}
