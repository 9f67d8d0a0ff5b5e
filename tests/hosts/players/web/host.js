// Runs in the page: the least that a host of spume.js needs.

import { Player } from "../../engines/web/spume.js";

export { Player };

const adapter = await navigator.gpu.requestAdapter();
if (!adapter) throw new Error("there is no WebGPU adapter");
/** It has WebGPU's default limits, and no features. */
const device = await adapter.requestDevice();

/**
 * @param {string} url
 * @param {import("../../engines/web/spume.js").LoadOptions} [options]
 */
export async function load(url, options = { pictures: [] }) {
  const player = await Player.load(device, url, options);

  /**
   * @template T
   * @param {(encoder: GPUCommandEncoder) => T} record
   */
  function submit(record) {
    const encoder = device.createCommandEncoder();
    const result = record(encoder);
    device.queue.submit([encoder.finish()]);
    return result;
  }
  return { device, player, submit };
}

/**
 * One layer's bytes, in rows with no padding.
 * @param {GPUDevice} device
 * @param {GPUTexture} texture
 * @param {number} texelBytes
 */
export async function readTexture(device, texture, texelBytes, layer = 0) {
  const rowBytes = texture.width * texelBytes;
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const buffer = device.createBuffer({
    size: bytesPerRow * texture.height,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture, origin: [0, 0, layer] }, { buffer, bytesPerRow }, [
    texture.width,
    texture.height,
  ]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const [padded, bytes] = [buffer.getMappedRange(), new Uint8Array(rowBytes * texture.height)];
  for (let y = 0; y < texture.height; y++) bytes.set(new Uint8Array(padded, y * bytesPerRow, rowBytes), y * rowBytes);
  buffer.destroy();
  return bytes;
}

/**
 * Keeps count of the buffers and textures that a device makes from now on, and of those not yet destroyed.
 * @param {GPUDevice} device
 */
export function watchMemory(device) {
  const memory = { made: 0, /** @type {Set<GPUBuffer | GPUTexture>} */ alive: new Set() };
  /**
   * @template {GPUBuffer | GPUTexture} T
   * @param {T} object
   */
  const watch = (object) => {
    const destroy = object.destroy.bind(object);
    object.destroy = () => void (memory.alive.delete(object), destroy());
    memory.made++;
    memory.alive.add(object);
    return object;
  };
  const [createBuffer, createTexture] = [device.createBuffer.bind(device), device.createTexture.bind(device)];
  device.createBuffer = (descriptor) => watch(createBuffer(descriptor));
  device.createTexture = (descriptor) => watch(createTexture(descriptor));
  return memory;
}

/**
 * The code and the message of what a call throws.
 * @param {() => unknown} call
 */
export async function refusal(call) {
  try {
    await call();
    return "it was accepted";
  } catch (error) {
    const { code, message } = /** @type {import("../../engines/web/spume.js").SpumeError} */ (error);
    return `${code}: ${message}`;
  }
}
