// The values that can change while a graph plays, and what each accepts.

import { SpumeError, invalid, isFiniteFloat } from "./spume-error.js";

/** @import { Parameter, Value } from "./spume.js" */
/** @import { PlannedParameter } from "./spume-plan.js" */

/** How many numbers each kind holds. */
const WIDTHS = { float: 1, int: 1, bool: 1, vec2: 2, vec3: 3, color: 4 };
/** Nine decimal digits tell every 32-bit float from its neighbours. */
const FLOAT_DIGITS = 9;

/**
 * The shortest decimal that a 32-bit float stands for, so that 0.1 comes back as 0.1.
 * @param {number} float
 */
function shortestDecimal(float) {
  for (let digits = 1; digits <= FLOAT_DIGITS && !Number.isInteger(float); digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}

/** @type {(parameter: PlannedParameter, number: number) => number} */
const rounded = (parameter, number) => (parameter.kind === "int" ? number : Math.fround(number));

/**
 * Why a parameter cannot hold a number, if it cannot.
 * @param {PlannedParameter} parameter
 * @param {number} number
 */
function faultOf(parameter, number) {
  const { kind, limits, choices, unit = "" } = parameter;
  if (typeof number !== "number") return `expected a number, found ${JSON.stringify(number)}`;
  if (!isFiniteFloat(number)) return `${number} is not finite as a 32-bit float`;
  if (kind === "int" && (number | 0) !== number) return `expected a whole number that fits 32 bits, found ${number}`;
  if (kind === "bool" && number !== 0 && number !== 1) return `expected true or false, found ${number}`;
  const held = rounded(parameter, number);
  if (limits && (held < rounded(parameter, limits[0]) || held > rounded(parameter, limits[1]))) {
    return `${number} is outside the limits, ${limits[0]} to ${limits[1]} ${unit}`.trimEnd();
  }
  if (choices?.length && !choices.includes(number)) return `${number} is not one of ${choices.join(", ")}`;
  return undefined;
}

/**
 * A value as four components, rounded to what a shader will see.
 * @param {PlannedParameter} parameter
 * @param {Value} value
 */
function componentsOf(parameter, value) {
  const refuse = (/** @type {string} */ cause) => invalid(`parameter \`${parameter.name}\``, cause);
  const isList = typeof value === "object" && value !== null;
  const numbers = isList ? Array.from(value) : [typeof value === "boolean" ? Number(value) : value];
  const [count, width] = [numbers.length, WIDTHS[parameter.kind]];
  if (count !== 1 && count !== width && !(count === 3 && width === 4)) {
    throw refuse(`expected ${width === 1 ? "a number" : `${width} numbers`}, found ${count}`);
  }
  for (const number of numbers) {
    const fault = faultOf(parameter, number);
    if (fault) throw refuse(fault);
  }
  const [x, y, z, w = 1] = numbers.map((number) => rounded(parameter, number));
  if (count === 1) return [x, x, x, x];
  return count === 2 ? [x, y, x, y] : [x, y, z, w];
}

/** @type {(parameter: PlannedParameter) => Parameter} */
function describe({ name, kind, value, is_chosen, range, limits, choices, unit, group, doc, restarts }) {
  return {
    name,
    kind,
    value: value.map(shortestDecimal),
    isChosen: is_chosen ?? false,
    range,
    limits,
    choices: choices ?? [],
    unit: unit ?? "",
    group: group ?? "",
    doc: doc ?? "",
    restarts: restarts ?? [],
  };
}

export class Parameters {
  #planned;
  /** @type {Map<string, number>} */
  #byName = new Map();
  /** @type {number[][]} For each: those that equal it until they are set. */
  #followers;

  /** @param {PlannedParameter[]} planned */
  constructor(planned) {
    this.#planned = planned;
    this.#followers = planned.map(() => []);
    planned.forEach(({ alias, follows }, index) => {
      if (alias !== undefined) this.#byName.set(alias, index);
      if (follows !== undefined) this.#followers[follows].push(index);
    });
    // A name comes later, and so wins over an alias.
    planned.forEach(({ name }, index) => this.#byName.set(name, index));
    /** Four components, or null for one that still follows another. */
    this.values = planned.map((it) => (it.follows === undefined ? componentsOf(it, it.value) : null));
    this.described = planned.map(describe);
  }

  /** @param {string} name */
  find(name) {
    const index = this.#byName.get(name);
    if (index === undefined) throw new SpumeError("unknown_parameter", `there is no parameter \`${name}\``);
    return index;
  }

  /** @param {number} index */
  components(index) {
    return this.values[index] ?? this.values[this.#planned[index].follows ?? index] ?? [0, 0, 0, 0];
  }

  /**
   * As many numbers as its kind has.
   * @param {number} index
   */
  numbers(index) {
    return this.components(index).slice(0, WIDTHS[this.#planned[index].kind]).map(shortestDecimal);
  }

  /**
   * Checks a value, and returns its components.
   * @param {number} index
   * @param {Value} value
   */
  accept(index, value) {
    const parameter = this.#planned[index];
    const components = componentsOf(parameter, value);
    for (const all of parameter.switches_at ?? []) {
      const point = all.slice(0, WIDTHS[parameter.kind]);
      const isAt = (/** @type {number[]} */ it) =>
        point.every((part, axis) => Math.fround(part) === Math.fround(it[axis]));
      if (isAt(components) !== isAt(this.components(index))) {
        throw new SpumeError(
          "needs_export",
          `parameter \`${parameter.name}\`: its node runs other shaders at its default, ${point.join(", ")}, ` +
            "than at any other value: set it in the graph, and export again",
        );
      }
    }
    return components;
  }

  /**
   * Returns the parameters that this changes.
   * @param {number} index
   * @param {number[] | null} components
   */
  store(index, components) {
    const old = this.components(index);
    this.values[index] = components;
    if (this.components(index).every((part, axis) => Object.is(part, old[axis]))) return [];
    return [index, ...this.#followers[index].filter((other) => this.values[other] === null)];
  }
}
