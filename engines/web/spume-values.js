// Every program's values, as rows of four words in one buffer. Setting something rewrites only the rows that show it.

import { floatBits } from "./spume-clock.js";
import { OFFSET_ALIGNMENT, alignUp } from "./spume-gpu.js";
import { MAX_BODIES, ROWS_A_BODY } from "./spume-host.js";
import { whole } from "./spume-plan.js";

/** @import { Gpu, Recorder } from "./spume-gpu.js" */
/** @import { Count, HostSlot, Plan, Screen, Slot } from "./spume-plan.js" */
/** @import { Schedule } from "./spume-schedule.js" */

/** @typedef {{program: number, word: number}} Place Where one program keeps a value. */

const WORD_BYTES = 4;
const ROW_WORDS = 4;

/** @param {Slot} slot */
function wordsIn(slot) {
  return ROW_WORDS * (slot === "bodies" ? 1 + MAX_BODIES * ROWS_A_BODY : 1);
}

export class Values {
  #schedule;
  #words;
  /** The words that the buffer has yet to be given run from the first of these to the second. */
  #changedFrom = 0;
  #changedTo = 0;
  /** @type {Map<HostSlot, Place[]>} */
  #hostPlaces = new Map();
  /** @type {{floats: Place[], integer: Place[]}[]} */
  #parameterPlaces;
  /** @type {{counts: Count[], places: Place[]}[]} */
  #countPlaces = [];

  /**
   * @param {Gpu} gpu
   * @param {Plan} plan
   * @param {Schedule} schedule
   */
  constructor(gpu, plan, schedule) {
    this.#schedule = schedule;
    let end = 0;
    /** For each program: its bytes of the buffer. */
    this.ranges = plan.programs.map(({ values }) => {
      const range = { offset: end, size: WORD_BYTES * values.reduce((sum, slot) => sum + wordsIn(slot), 0) };
      end += alignUp(range.size, OFFSET_ALIGNMENT);
      return range;
    });
    this.#words = new Uint32Array(end / WORD_BYTES);
    this.buffer = gpu.buffer("values", end, GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
    this.#parameterPlaces = plan.parameters.map(() => ({ floats: [], integer: [] }));
    plan.programs.forEach(({ values }, program) => {
      let word = this.ranges[program].offset / WORD_BYTES;
      for (const slot of values) {
        this.#place(slot, { program, word });
        word += wordsIn(slot);
      }
    });
    this.invalidateAll();
  }

  /**
   * @param {Slot} slot
   * @param {Place} place
   */
  #place(slot, place) {
    if (typeof slot === "string") this.#hostPlaces.set(slot, [...(this.#hostPlaces.get(slot) ?? []), place]);
    else if ("words" in slot) this.#words.set(slot.words, place.word);
    else if ("floats" in slot) this.#parameterPlaces[slot.floats].floats.push(place);
    else if ("integer" in slot) this.#parameterPlaces[slot.integer].integer.push(place);
    else this.#countPlaces.push({ counts: slot.counts, places: [place] });
  }

  /**
   * @param {Place[]} places
   * @param {number[]} words
   */
  #write(places, words) {
    // The places all hold the same, so the first speaks for them.
    if (places.length === 0 || words.every((word, index) => word === this.#words[places[0].word + index])) return;
    for (const { program, word } of places) {
      this.#words.set(words, word);
      this.#changedFrom = Math.min(this.#changedFrom, word);
      this.#changedTo = Math.max(this.#changedTo, word + words.length);
      this.#schedule.invalidateProgram(program);
    }
  }

  /** @param {HostSlot} slot */
  isRead(slot) {
    return this.#hostPlaces.has(slot);
  }

  /** @type {(slot: HostSlot, words: number[]) => void} */
  setWords(slot, words) {
    this.#write(this.#hostPlaces.get(slot) ?? [], words);
  }

  /** @type {(slot: HostSlot, floats: number[]) => void} */
  setFloats(slot, floats) {
    this.setWords(slot, floats.map(floatBits));
  }

  /** @type {(slot: HostSlot, isSo: boolean) => void} */
  setTruth(slot, isSo) {
    this.setWords(slot, Array(ROW_WORDS).fill(Number(isSo)));
  }

  /** @type {(parameter: number, components: number[]) => void} */
  setParameter(parameter, components) {
    const { floats, integer } = this.#parameterPlaces[parameter];
    this.#write(floats, components.map(floatBits));
    if (integer.length > 0) this.#write(integer, Array(ROW_WORDS).fill(components[0] >>> 0));
  }

  /** @param {Screen} screen */
  setScreen(screen) {
    for (const { counts, places } of this.#countPlaces) {
      this.#write(
        places,
        counts.map((count) => whole(count, screen)),
      );
    }
  }

  invalidateAll() {
    this.#changedFrom = 0;
    this.#changedTo = this.#words.length;
  }

  /**
   * Records the upload of the values that have changed.
   * @param {Recorder} recorder
   */
  upload(recorder) {
    if (this.#changedFrom >= this.#changedTo) return;
    recorder.write(
      this.buffer,
      this.#changedFrom * WORD_BYTES,
      this.#words.subarray(this.#changedFrom, this.#changedTo),
    );
    this.#changedFrom = this.#words.length;
    this.#changedTo = 0;
  }
}
