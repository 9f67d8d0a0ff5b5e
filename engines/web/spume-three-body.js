// SpumeBody, which makes whatever it is added to leave a wake.

import { Object3D, Quaternion, Vector3 } from "three/webgpu";

/** @import { Body } from "./spume.js" */
/** @import * as Api from "./spume-three.js" */

/** In m/s. A body that seems faster than this was put somewhere else, and is taken to be at rest there. */
const TELEPORT_SPEED = 150;

export class SpumeBody extends Object3D {
  /** @param {Api.BodyOptions} [options] */
  constructor({ radius, size, hull, isDrawn = false, water } = {}) {
    super();
    this.radius = radius;
    this.size = size && new Vector3(...size);
    this.hull = hull;
    this.isDrawn = isDrawn;
    this.water = water;
  }

  /**
   * @param {this} source
   * @param {boolean} [recursive]
   */
  copy(source, recursive) {
    const { radius, size, hull, isDrawn, water } = source;
    return Object.assign(super.copy(source, recursive), { radius, size: size?.clone(), hull, isDrawn, water });
  }
}

const [position, rotation, scale, turned] = [new Vector3(), new Quaternion(), new Vector3(), new Quaternion()];

/** Finds a body's velocities from how it has moved since the last frame. */
export class Track {
  /** @type {Vector3 | undefined} */
  #position;
  #rotation = new Quaternion();
  #velocity = new Vector3();
  #spin = new Vector3();

  /**
   * @param {SpumeBody} body
   * @param {number} step The seconds since the last frame. While paused it is 0, and the velocities are kept.
   * @returns {Body}
   */
  follow(body, step) {
    body.updateWorldMatrix(true, false);
    body.matrixWorld.decompose(position, rotation, scale);
    if (this.#position && step > 0) {
      this.#velocity.subVectors(position, this.#position).divideScalar(step);
      // The quaternion of a turn by θ is (axis sin(θ/2), cos(θ/2)), and its negative is the same turn.
      const { x, y, z, w } = turned.copy(this.#rotation).invert().premultiply(rotation);
      const angle = 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w));
      this.#spin.set(x, y, z).setLength((w < 0 ? -angle : angle) / step);
      if (this.#velocity.length() > TELEPORT_SPEED) this.#spin.copy(this.#velocity.set(0, 0, 0));
    }
    (this.#position ??= new Vector3()).copy(position);
    this.#rotation.copy(rotation);

    const stretch = scale.toArray().map(Math.abs);
    return {
      radius: body.radius === undefined ? undefined : body.radius * Math.max(...stretch),
      size: body.size?.toArray().map((side, axis) => side * stretch[axis]),
      hull: body.hull,
      isDrawn: body.isDrawn,
      position: position.toArray(),
      rotation: rotation.toArray(),
      velocity: this.#velocity.toArray(),
      angularVelocity: this.#spin.toArray(),
    };
  }
}
