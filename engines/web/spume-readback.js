// Reads from the GPU on the host's behalf, in order with the encoders that the host has yet to submit.
//
// A question takes no encoder, yet the host may ask one between `encode` and its own submit. So while the host may
// hold such an encoder, which is until its present run of code ends, questions wait. They are then submitted alone,
// unless the host moves the time on first, when they go into that encoder ahead of its ticks.

import { SpumeError, messageOf } from "./spume-error.js";

/** @import { Recorder } from "./spume-gpu.js" */
/** @import { Interpreter } from "./spume-interpreter.js" */

/**
 * Gives a buffer to copy so many bytes into.
 * @typedef {(bytes: number) => GPUBuffer} Reserve
 */

/**
 * Records its copies, and returns what makes an answer of them. That is given each reserved buffer's bytes, which it
 * must not keep.
 * @template T
 * @typedef {(recorder: Recorder, reserve: Reserve) => (parts: ArrayBuffer[]) => T} Question
 */

const WORD_BYTES = 4;
/** A buffer that has been read is kept for a later question, unless it is larger than this or there are this many. */
const MAX_SPARE_BYTES = 4 << 20;
const MAX_SPARES = 16;

export class Readback {
  #interpreter;
  #gpu;
  /** @type {GPUBuffer[]} */
  #spares = [];
  /** @type {((recorder: Recorder | undefined) => void)[]} */
  #waiting = [];
  #mayHostHoldEncoder = false;
  /** @type {GPUCommandEncoder | undefined} */
  #lastEncoder;
  /** Each of the host's encoders writes its number to the stamp, so an answer shows whether that one ran before it. */
  #encoderCount = new Uint32Array(1);
  #stamp;

  /** @param {Interpreter} interpreter */
  constructor(interpreter) {
    this.#interpreter = interpreter;
    this.#gpu = interpreter.gpu;
    this.#stamp = this.#gpu.buffer("stamp", WORD_BYTES, GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST);
  }

  /**
   * Records into an encoder that the host will submit.
   * @template T
   * @param {GPUCommandEncoder} encoder
   * @param {(recorder: Recorder) => T} record
   */
  recordForHost(encoder, record) {
    return this.#gpu.record(encoder, (recorder) => {
      if (encoder !== this.#lastEncoder) {
        this.#lastEncoder = encoder;
        this.#encoderCount[0]++;
        recorder.write(this.#stamp, 0, this.#encoderCount);
      }
      if (!this.#mayHostHoldEncoder) {
        this.#mayHostHoldEncoder = true;
        queueMicrotask(() => {
          this.#mayHostHoldEncoder = false;
          this.recordWaiting(undefined);
        });
      }
      return record(recorder);
    });
  }

  /** @param {Recorder | undefined} recorder With none, each question is submitted by itself. */
  recordWaiting(recorder) {
    for (const start of this.#waiting.splice(0)) start(recorder);
  }

  /**
   * @template T
   * @param {Question<T>} question
   * @returns {Promise<T>}
   */
  ask(question) {
    if (!this.#mayHostHoldEncoder) return this.#answer(question, undefined);
    return new Promise((resolve) => this.#waiting.push((recorder) => resolve(this.#answer(question, recorder))));
  }

  /**
   * @template T
   * @param {Question<T>} question
   * @param {Recorder | undefined} hostRecorder
   */
  async #answer(question, hostRecorder) {
    /** @type {GPUBuffer[]} */
    const buffers = [];
    const reserve = (/** @type {number} */ bytes) => buffers[buffers.push(this.#take(bytes)) - 1];
    const expectedStamp = this.#encoderCount[0];
    const record = (/** @type {Recorder} */ recorder) => {
      recorder.encoder().copyBufferToBuffer(this.#stamp, 0, reserve(WORD_BYTES), 0, WORD_BYTES);
      return question(recorder, reserve);
    };
    try {
      const read = hostRecorder ? record(hostRecorder) : this.#gpu.submit(record);
      // A buffer cannot be submitted while it is being mapped, so the host goes first.
      await undefined;
      this.#gpu.requireSound();
      await Promise.all(buffers.map((buffer) => buffer.mapAsync(GPUMapMode.READ))).catch((error) => {
        throw this.#gpu.failure ?? new SpumeError("gpu", `cannot read from the GPU: ${messageOf(error)}`);
      });
      this.#gpu.requireSound();
      const [stamp, ...parts] = buffers.map((buffer) => buffer.getMappedRange());
      if (new Uint32Array(stamp)[0] !== expectedStamp) throw this.#outOfOrder();
      return read(parts);
    } finally {
      for (const buffer of buffers) this.#giveBack(buffer);
    }
  }

  /** The question's passes ran too soon, so nothing that they left can be trusted. */
  #outOfOrder() {
    this.#interpreter.schedule.isStale.fill(1);
    this.#interpreter.values.invalidateAll();
    return new SpumeError(
      "not_submitted",
      "submit the encoder that the player has recorded into before you await an answer",
    );
  }

  /** @param {number} bytes */
  #take(bytes) {
    const size = bytes > MAX_SPARE_BYTES ? bytes : 2 ** Math.ceil(Math.log2(Math.max(bytes, WORD_BYTES)));
    const index = this.#spares.findIndex((spare) => spare.size === size);
    if (index >= 0) return this.#spares.splice(index, 1)[0];
    return this.#gpu.buffer("answers", size, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
  }

  /** @param {GPUBuffer} buffer */
  #giveBack(buffer) {
    buffer.unmap();
    if (buffer.size > MAX_SPARE_BYTES) this.#gpu.retire(buffer);
    else this.#spares.push(buffer);
    if (this.#spares.length > MAX_SPARES) this.#gpu.retire(this.#spares.splice(0, 1)[0]);
  }
}
