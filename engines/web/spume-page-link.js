// Keeps what the viewer has changed in the page's address, as in `?wind_speed=12&camera_position=0,4,20`.

import { requireTime } from "./spume-clock.js";
import { invalid, messageOf } from "./spume-error.js";

/** @import { Player } from "./spume.js" */

/** The one key that is not a parameter: the page opens paused at this time. */
const PAUSED_AT = "paused_at";
/** In milliseconds. Safari refuses more than 100 changes of address in 30 s. */
const WRITE_DELAY = 400;

/** @type {(name: string, text: string) => number[]} */
function numbersIn(name, text) {
  return text.split(",").map((part) => {
    const word = part.trim();
    const number = word === "true" || word === "false" ? Number(word === "true") : Number(word);
    if (word === "" || Number.isNaN(number)) throw invalid(`\`${name}\``, `expected a number, found \`${part}\``);
    return number;
  });
}

export function opensPaused() {
  return new URLSearchParams(location.search).has(PAUSED_AT);
}

export class Link {
  #player;
  /** @type {Map<string, number[]>} What each changed parameter was exported with. */
  #originals = new Map();
  /** @type {number | undefined} */
  #pausedAt;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** Applies the address. Each value that cannot be used gives one fault, and the others still apply. */
  read() {
    const faults = [];
    for (const [name, text] of new URLSearchParams(location.search)) {
      try {
        if (name === PAUSED_AT) {
          const [seconds] = numbersIn(name, text);
          requireTime(seconds);
          // A warm start is worth more than foam that matches the time.
          if (!this.#player.startsWarm) this.#player.restart(seconds);
          this.#pausedAt = seconds;
        } else {
          // That there is no such parameter says more than that its value is no number.
          this.#player.get(name);
          this.#store(name, numbersIn(name, text));
        }
      } catch (error) {
        faults.push(messageOf(error));
      }
    }
    return faults;
  }

  get pausedAt() {
    return this.#pausedAt;
  }

  set pausedAt(seconds) {
    this.#pausedAt = seconds;
    this.#writeSoon();
  }

  /** @type {(name: string, numbers: number[]) => void} */
  #store(name, numbers) {
    const original = this.#originals.get(name) ?? this.#player.get(name);
    this.#player.set(name, numbers);
    this.#originals.set(name, original);
  }

  /** @type {(name: string, numbers: number[]) => void} */
  set(name, numbers) {
    this.#store(name, numbers);
    this.#writeSoon();
  }

  reset() {
    for (const [name, original] of this.#originals) this.set(name, original);
  }

  #writeSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const changed = [...this.#originals].filter(
        ([name, original]) => this.#player.get(name).join() !== original.join(),
      );
      const pairs = changed.map(
        ([name]) => `${encodeURIComponent(name)}=${this.#player.get(name).map(encodeURIComponent).join()}`,
      );
      if (this.#pausedAt !== undefined) pairs.push(`${PAUSED_AT}=${Number(this.#pausedAt.toFixed(3))}`);
      const url = new URL(location.href);
      url.search = pairs.join("&");
      history.replaceState(null, "", url);
    }, WRITE_DELAY);
  }
}
