// SpumeFloat, which makes whatever it is added to float, as a rigid box that is cut into cells.
//
// A cell of volume V, with a share s of it under water of density ρ, is pushed up by ρ g V s (Archimedes). It is
// dragged by ρ V s k u along each of the box's axes, where u is the water's velocity past it and k is `drag`, in 1/s.

import { Matrix4, Object3D, Quaternion, Vector3 } from "three/webgpu";

import { invalid, requireNumbers } from "./spume-error.js";

/** @import { Answer } from "./spume.js" */
/** @import * as Api from "./spume-three.js" */

/** In m/s² and kg/m³. */
const GRAVITY = 9.81;
const WATER_DENSITY = 1000;
/** An answer is carried on by the water's velocity for at most this many seconds, and this many metres aside. */
const MOST_AGE = 0.25;
const MOST_REACH = 2;
/** A surface that leans further than this normal's Y is taken to lean this far. */
const LEAST_NORMAL_Y = 0.3;
/** Steps in a second: at least this many, and this many for each radian of the fastest motion, within the limit. */
const LEAST_STEP_RATE = 120;
const STEPS_A_RADIAN = 4;
const MOST_STEP_RATE = 20_000;
const MOST_CELLS = 4096;

export class SpumeFloat extends Object3D {
  /** In m/s at the centre of mass, and in rad/s, along the world's axes. */
  velocity = new Vector3();
  angularVelocity = new Vector3();
  /** @readonly */
  force = new Vector3();
  /** @readonly */
  torque = new Vector3();
  /** @readonly */
  appliedForce = new Vector3();
  /** @readonly */
  appliedTorque = new Vector3();
  submerged = 0;

  /** @param {Api.FloatOptions} [options] */
  constructor(options = {}) {
    super();
    const { size = [1, 1, 1], density = 500, cells = [4, 2, 4], drag = [1, 3, 1], centerOfMass = [0, 0, 0] } = options;
    this.size = new Vector3(...size);
    this.density = density;
    this.cells = new Vector3(...cells);
    this.drag = new Vector3(...drag);
    this.centerOfMass = new Vector3(...centerOfMass);
    this.movesParent = options.movesParent ?? true;
    this.water = options.water;
  }

  get mass() {
    const { x, y, z } = this.getWorldScale(new Vector3()).multiply(this.size);
    return this.density * Math.abs(x * y * z);
  }

  /**
   * @param {this} source
   * @param {boolean} [recursive]
   */
  copy(source, recursive) {
    super.copy(source, recursive);
    for (const key of /** @type {const} */ (["size", "cells", "drag", "centerOfMass", "velocity", "angularVelocity"])) {
      this[key].copy(source[key]);
    }
    return Object.assign(this, { density: source.density, movesParent: source.movesParent, water: source.water });
  }
}

/** @param {SpumeFloat} float */
function check({
  size,
  density,
  cells,
  drag,
  centerOfMass,
  velocity,
  angularVelocity,
  appliedForce,
  appliedTorque,
  parent,
}) {
  const vectors = { size, cells, drag, centerOfMass, velocity, angularVelocity, appliedForce, appliedTorque };
  for (const [name, vector] of Object.entries(vectors)) requireNumbers(`its \`${name}\``, vector.toArray(), 3);
  if (Math.min(...size) <= 0) throw invalid("its `size`", "it must be above 0");
  if (!(density > 0 && Number.isFinite(density)))
    throw invalid("its `density`", `expected kg/m³ above 0, found ${density}`);
  if (Math.min(...drag) < 0) throw invalid("its `drag`", "it is below 0");
  if (![...cells].every((count) => Number.isInteger(count) && count > 0) || cells.x * cells.y * cells.z > MOST_CELLS) {
    throw invalid("its `cells`", `expected whole numbers above 0, and at most ${MOST_CELLS} cells in all`);
  }
  if (!parent?.parent) throw invalid("its parent", "add it to the object that is to float, and not to the scene");
}

const [arm, at, flow, push, spin, scale] = Array.from({ length: 6 }, () => new Vector3());
const [inverse, turn] = [new Quaternion(), new Quaternion()];
const [pose, shift] = [new Matrix4(), new Matrix4()];

/** One float's motion, and the water that was last found under it. */
export class Buoyancy {
  #float;
  /** The pose of its centre of mass in the world. */
  #center = new Vector3();
  #rotation = new Quaternion();
  /** Its size in the world, and the way from the middle of that to the centre of mass along its own axes. */
  #size = new Vector3();
  #offset = new Vector3();
  /** @type {Vector3[]} From the centre of mass to each cell, along its own axes. */
  #arms = [];
  /** @type {{answer: Answer, firstRow: number, rows: number} | undefined} */
  #water;

  /** @param {SpumeFloat} float */
  constructor(float) {
    this.#float = float;
  }

  /** Takes the float's settings and pose, which the game may have changed. */
  read() {
    const float = this.#float;
    check(float);
    float.updateWorldMatrix(true, false);
    float.matrixWorld.decompose(this.#center, this.#rotation, scale);
    requireNumbers("its pose", [...this.#center, ...this.#rotation], 7);
    this.#size.fromArray(scale.toArray().map(Math.abs)).multiply(float.size);
    if (Math.min(...this.#size) === 0) throw invalid("its scale", "it is 0");
    this.#offset.multiplyVectors(float.centerOfMass, scale);
    this.#center.add(arm.copy(this.#offset).applyQuaternion(this.#rotation));

    const { x: across, y: up, z: along } = float.cells;
    this.#arms.length = across * up * along;
    for (let cell = 0; cell < this.#arms.length; cell++) {
      const place = (this.#arms[cell] ??= new Vector3()).set(
        cell % across,
        Math.floor(cell / across) % up,
        Math.floor(cell / (across * up)),
      );
      place.addScalar(0.5).divide(float.cells).subScalar(0.5).multiply(this.#size).sub(this.#offset);
    }
  }

  /** X and Z of each cell. */
  points() {
    return this.#arms.map((own) => {
      at.copy(own).applyQuaternion(this.#rotation).add(this.#center);
      return [at.x, at.z];
    });
  }

  /** @type {(answer: Answer, firstRow: number, rows: number) => void} */
  receive(answer, firstRow, rows) {
    this.#water = { answer, firstRow, rows };
  }

  /**
   * Moves on by `step` seconds, to the time `seconds`. Until the first answer has come, it holds still.
   * @type {(seconds: number, step: number) => void}
   */
  advance(seconds, step) {
    const float = this.#float;
    const water = this.#water;
    if (water?.rows !== this.#arms.length) return;
    if (!float.movesParent || step === 0) return this.#findForces(water, seconds);

    const lightness = WATER_DENSITY / float.density;
    // In rad/s: it bobs at √(g ρ_water / (ρ h)) on its thinnest side, and drag stops it at k ρ_water / ρ.
    const fastest = Math.max(
      Math.sqrt((GRAVITY * lightness) / Math.min(...this.#size)),
      lightness * Math.max(...float.drag),
    );
    const count = Math.ceil(step * Math.min(Math.max(STEPS_A_RADIAN * fastest, LEAST_STEP_RATE), MOST_STEP_RATE));
    for (let left = count; left > 0; left--) {
      this.#findForces(water, seconds - (step * left) / count);
      this.#integrate(step / count);
    }
    this.#moveParent();
  }

  /** @type {(water: {answer: Answer, firstRow: number}, seconds: number) => void} */
  #findForces({ answer, firstRow }, seconds) {
    const { force, torque, velocity, angularVelocity, drag, cells } = this.#float;
    const { x, z, height, nx, ny, nz, vx, vy, vz } = answer.columns;
    const age = Math.min(Math.max(seconds - answer.time, -MOST_AGE), MOST_AGE);
    const cellMass = (WATER_DENSITY * this.#size.x * this.#size.y * this.#size.z) / this.#arms.length;
    inverse.copy(this.#rotation).invert();
    // How tall a tilted cell stands.
    at.set(0, 1, 0).applyQuaternion(inverse).multiply(this.#size).divide(cells);
    const cellHeight = at.manhattanLength();

    force.set(0, 0, 0);
    torque.set(0, 0, 0);
    let submerged = 0;
    this.#arms.forEach((own, cell) => {
      const row = firstRow + cell;
      arm.copy(own).applyQuaternion(this.#rotation);
      at.addVectors(this.#center, arm);
      // The surface is taken as the plane through the water that was found, which has moved on at its own velocity.
      push.set(at.x - x[row] - vx[row] * age, 0, at.z - z[row] - vz[row] * age).clampLength(0, MOST_REACH);
      const surface =
        height[row] + vy[row] * age - (nx[row] * push.x + nz[row] * push.z) / Math.max(ny[row], LEAST_NORMAL_Y);
      const share = Math.min(Math.max((surface - at.y) / cellHeight + 0.5, 0), 1);
      if (share === 0) return;

      flow.set(vx[row], vy[row], vz[row]).sub(velocity).sub(spin.crossVectors(angularVelocity, arm));
      push.copy(flow).applyQuaternion(inverse).multiply(drag).applyQuaternion(this.#rotation);
      push.y += GRAVITY;
      push.multiplyScalar(cellMass * share);
      force.add(push);
      // It acts at the middle of the part that is under water.
      arm.y -= 0.5 * (1 - share) * cellHeight;
      torque.add(arm.cross(push));
      submerged += share;
    });
    this.#float.submerged = submerged / this.#arms.length;
  }

  /** Semi-implicit Euler, with the inertia of a solid box, m (b² + c²) / 12. @param {number} step */
  #integrate(step) {
    const { force, torque, appliedForce, appliedTorque, velocity, angularVelocity, density } = this.#float;
    const { x, y, z } = this.#size;
    const mass = density * x * y * z;
    velocity.addScaledVector(push.addVectors(force, appliedForce), step / mass);
    velocity.y -= GRAVITY * step;
    this.#center.addScaledVector(velocity, step);

    const inertia = at.set(y * y + z * z, x * x + z * z, x * x + y * y).multiplyScalar(mass / 12);
    inverse.copy(this.#rotation).invert();
    spin.addVectors(torque, appliedTorque).applyQuaternion(inverse).divide(inertia).applyQuaternion(this.#rotation);
    angularVelocity.addScaledVector(spin, step);
    turn.setFromAxisAngle(spin.copy(angularVelocity).normalize(), angularVelocity.length() * step);
    this.#rotation.premultiply(turn).normalize();
  }

  /** Puts the parent where the float, which may be offset within it, now has to be. */
  #moveParent() {
    const float = this.#float;
    const { parent } = float;
    if (!parent?.parent) return;
    at.copy(this.#offset).applyQuaternion(this.#rotation).negate().add(this.#center);
    pose.compose(at, this.#rotation, float.getWorldScale(scale)).multiply(shift.copy(float.matrix).invert());
    pose
      .premultiply(shift.copy(parent.parent.matrixWorld).invert())
      .decompose(parent.position, parent.quaternion, scale);
    parent.updateMatrix();
    parent.updateWorldMatrix(false, true);
  }
}
