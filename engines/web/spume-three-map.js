// An output over a region of the water, as a three.js texture for a team's own material.

import { float, int, texture, uniform } from "three/tsl";
import { ExternalTexture, HalfFloatType, LinearFilter, Vector2 } from "three/webgpu";

import { invalid } from "./spume-error.js";

/** @import { Node } from "three/webgpu" */
/** @import { WaterMap } from "./spume.js" */

/** The columns that one texel holds. */
const CHANNELS = /** @type {const} */ (["x", "y", "z", "w"]);

export class SpumeMap {
  #map;
  #onDispose;
  #center;
  #size;

  /**
   * @param {WaterMap} map
   * @param {Iterable<number>} center
   * @param {Iterable<number>} size
   * @param {() => void} onDispose
   */
  constructor(map, center, size, onDispose) {
    this.#map = map;
    this.#onDispose = onDispose;
    /** @readonly */
    this.center = new Vector2(...center);
    /** @readonly */
    this.size = new Vector2(...size);
    this.#center = uniform(this.center);
    this.#size = uniform(this.size);
    const { width, height, depthOrArrayLayers: depth } = map.texture;
    const settings = { type: HalfFloatType, minFilter: LinearFilter, generateMipmaps: false, isArrayTexture: true };
    /** @readonly @type {ExternalTexture} */
    this.texture = Object.assign(new ExternalTexture(map.texture), settings, { image: { width, height, depth } });
  }

  /** @returns {readonly string[]} */
  get columns() {
    return this.#map.columns;
  }

  /**
   * @param {string} column
   * @param {Node<"vec2">} at
   * @returns {Node<"float">}
   */
  sample(column, at) {
    const index = this.columns.indexOf(column);
    if (index < 0)
      throw invalid(
        `the map of \`${this.#map.output}\``,
        `it has no column \`${column}\`, only ${this.columns.join(", ")}`,
      );
    const layer = texture(this.texture, at.sub(this.#center).div(this.#size).add(0.5)).depth(
      int(Math.floor(index / CHANNELS.length)),
    );
    // A vertex shader must name its level.
    return layer.level(float(0))[CHANNELS[index % CHANNELS.length]];
  }

  dispose() {
    this.#onDispose();
    this.texture.dispose();
    this.#map.texture.destroy();
  }
}
