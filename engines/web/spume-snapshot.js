// All of a player's state at one tick, as the bytes that `spume snapshot` also writes.
//
// They are the magic, the header's length as a little-endian u32, the header as JSON, the state as one zlib stream,
// and last the SHA-256 of all that. The stream holds each resource in the header's order: its front copy and then its
// other, each level from the largest, each layer, and rows with no padding.

import { SpumeError, damaged, messageOf, newerFormat } from "./spume-error.js";
import { sha256, textOf } from "./spume-export.js";
import { OFFSET_ALIGNMENT, alignUp } from "./spume-gpu.js";
import { bytesOf, isSameShape, levelsOf } from "./spume-plan.js";
import { writeTexels } from "./spume-resources.js";

/** @import { Interpreter } from "./spume-interpreter.js" */
/** @import { Shape } from "./spume-plan.js" */
/** @import { Question } from "./spume-readback.js" */

/**
 * @typedef {{node: string, name: string, shape: Shape, copies: number}} Saved
 * @typedef {object} Header
 * @property {number} version
 * @property {string} release
 * @property {string} graph_key
 * @property {number} tick
 * @property {number} start
 * @property {{center: number[] | null, has_camera: boolean}} focus
 * @property {(number[] | null)[]} parameters
 * @property {Saved[]} resources
 * @typedef {{header: Header, state: Uint8Array<ArrayBuffer>}} Snapshot
 */

const MAGIC = "SPUMESNAP\n";
const VERSION = 1;
const LENGTH_BYTES = 4;
const HASH_BYTES = 32;
const NAME = "the snapshot";
/** A texture is read in bands of about this size, since each must fit one buffer. */
const BAND_BYTES = 64 << 20;

/** @param {string} cause */
export const unusable = (cause) => new SpumeError("snapshot", `the snapshot cannot be used: ${cause}`);

/** @type {(parts: BlobPart[], transform?: CompressionStream | DecompressionStream) => Promise<Uint8Array<ArrayBuffer>>} */
async function joined(parts, transform) {
  const stream = new Blob(parts).stream();
  return new Uint8Array(await new Response(transform ? stream.pipeThrough(transform) : stream).arrayBuffer());
}

/** @type {(bytes: Uint8Array<ArrayBuffer>) => Promise<Snapshot>} */
export async function decodeSnapshot(bytes) {
  const headerAt = MAGIC.length + LENGTH_BYTES;
  if (bytes.length < headerAt + HASH_BYTES || textOf(bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw damaged(NAME, "it is not a Spume snapshot");
  }
  const stateAt = headerAt + new DataView(bytes.buffer, bytes.byteOffset).getUint32(MAGIC.length, true);
  let header;
  try {
    header = JSON.parse(textOf(bytes.subarray(headerAt, stateAt)));
  } catch (error) {
    throw damaged(NAME, messageOf(error));
  }
  if (header?.version > VERSION) throw newerFormat(NAME, header.version, VERSION);
  const hashAt = bytes.length - HASH_BYTES;
  if ((await sha256(bytes.subarray(0, hashAt))).some((byte, index) => byte !== bytes[hashAt + index])) {
    throw damaged(NAME, "it has been cut short or changed since it was saved");
  }
  return { header, state: await joined([bytes.subarray(stateAt, hashAt)], new DecompressionStream("deflate")) };
}

/** @param {Snapshot} snapshot */
export async function encodeSnapshot({ header, state }) {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const hashed = await joined([
    MAGIC,
    Uint32Array.of(json.length),
    json,
    await joined([state], new CompressionStream("deflate")),
  ]);
  return joined([hashed, await sha256(hashed)]);
}

/**
 * Each resource that holds state, with its description.
 * @param {Interpreter} interpreter
 */
function stateOf({ plan, schedule, viewport }) {
  return schedule.state.map((resource) => {
    const [stored, { node, name }] = [viewport.stored[resource], plan.resources[resource]];
    if ("texture" in stored.shape && stored.shape.texture.format === "depth32float") {
      throw unusable(`\`${stored.label}\` keeps state in a depth texture, which cannot be copied`);
    }
    return { stored, saved: { node, name, shape: stored.shape, copies: stored.copyCount } };
  });
}

/** @type {(copies: number) => boolean[]} Whether each is the back one. */
const sides = (copies) => [false, true].slice(0, copies);

/**
 * @param {Interpreter} interpreter
 * @param {() => Omit<Header, "version" | "tick" | "resources">} describe
 * @returns {Question<Snapshot>}
 */
export function stateQuestion(interpreter, describe) {
  return (recorder, reserve) => {
    interpreter.simulate(recorder, 0);
    const [encoder, state] = [recorder.encoder(), stateOf(interpreter)];
    /** @type {{rows: number, rowBytes: number, stride: number}[]} */
    const layouts = [];
    for (const {
      stored,
      saved: { shape, copies },
    } of state) {
      for (const isBack of sides(copies)) {
        if ("buffer" in shape) {
          const { bytes } = shape.buffer;
          encoder.copyBufferToBuffer(stored.buffer(isBack), 0, reserve(bytes), 0, bytes);
          layouts.push({ rows: 1, rowBytes: bytes, stride: bytes });
          continue;
        }
        for (const { level, width, height, rowBytes } of levelsOf(shape.texture)) {
          const stride = alignUp(rowBytes, OFFSET_ALIGNMENT);
          const band = Math.floor(BAND_BYTES / stride);
          for (let layer = 0; layer < (shape.texture.layers ?? 1); layer++) {
            for (let y = 0; y < height; y += band) {
              const rows = Math.min(band, height - y);
              const source = { texture: stored.texture(isBack), mipLevel: level, origin: [0, y, layer] };
              encoder.copyTextureToBuffer(source, { buffer: reserve(rows * stride), bytesPerRow: stride }, [
                width,
                rows,
              ]);
              layouts.push({ rows, rowBytes, stride });
            }
          }
        }
      }
    }
    const header = { version: VERSION, ...describe(), tick: interpreter.tick, resources: state.map((it) => it.saved) };
    return (parts) => {
      const packed = new Uint8Array(layouts.reduce((sum, it) => sum + it.rows * it.rowBytes, 0));
      let at = 0;
      layouts.forEach(({ rows, rowBytes, stride }, index) => {
        for (let row = 0; row < rows; row++, at += rowBytes)
          packed.set(new Uint8Array(parts[index], row * stride, rowBytes), at);
      });
      return { header, state: packed };
    };
  };
}

/**
 * Gives a snapshot's state to the queue. It may hold more state than the player has, but not less.
 * @param {Interpreter} interpreter
 * @param {Snapshot} snapshot
 */
export function uploadState(interpreter, { header, state }) {
  let end = 0;
  const offered = header.resources.map((saved) => {
    const begin = end;
    end += bytesOf(saved.shape) * saved.copies;
    return { ...saved, begin };
  });
  if (end > state.length) throw damaged(NAME, "it has been cut short");
  const matched = stateOf(interpreter).map(({ stored, saved: { node, name, shape, copies } }) => {
    const found = offered.find(
      (it) => it.node === node && it.name === name && it.copies === copies && isSameShape(it.shape, shape),
    );
    if (!found) throw unusable(`it has no \`${stored.label}\` of this size`);
    return { stored, ...found };
  });

  const { gpu } = interpreter;
  for (const { stored, shape, copies, begin } of matched) {
    let at = begin;
    const next = (/** @type {number} */ bytes) => state.subarray(at, (at += bytes));
    for (const isBack of sides(copies)) {
      if ("buffer" in shape) {
        gpu.device.queue.writeBuffer(stored.buffer(isBack), 0, next(shape.buffer.bytes));
        continue;
      }
      for (const level of levelsOf(shape.texture)) {
        for (let layer = 0; layer < (shape.texture.layers ?? 1); layer++) {
          writeTexels(gpu, stored.texture(isBack), level, layer, next(level.rowBytes * level.height));
        }
      }
    }
  }
}
