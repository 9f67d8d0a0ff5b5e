// Which derived passes are stale, and which go stale when something changes.

import { distinct, programOf, usesOf } from "./spume-plan.js";

/** @import { Plan } from "./spume-plan.js" */

export class Schedule {
  /** @type {number[][]} For each pass: the derived passes that it is behind. */
  #dependents;
  /** For each stateful pass: the derived passes that read what it writes, and those that they are behind. */
  #readers;
  /** For each program: the derived passes that its values reach. */
  #reachedByProgram;
  /** @type {number[]} The derived passes that go stale when the clock changes. */
  #moving = [];

  /** @param {Plan} plan */
  constructor(plan) {
    const uses = plan.passes.map((pass) => usesOf(plan, pass));
    this.stateful = [...plan.init, ...plan.tick];
    const isStateful = new Set(this.stateful);
    const derived = [...plan.passes.keys()].filter((pass) => !isStateful.has(pass));

    this.#dependents = plan.passes.map(() => []);
    for (const pass of derived) {
      for (const needed of plan.passes[pass].prerequisites) this.#dependents[needed].push(pass);
    }
    /** @type {number[][]} */
    const readersOfResource = plan.resources.map(() => []);
    for (const pass of derived) {
      for (const resource of uses[pass].reads) readersOfResource[resource].push(pass);
    }
    this.#readers = uses.map(({ writes }, pass) =>
      isStateful.has(pass) ? this.reachedBy(writes.flatMap((resource) => readersOfResource[resource])) : [],
    );
    /** @type {number[][]} */
    const passesOfProgram = plan.programs.map(() => []);
    plan.passes.forEach((pass, index) => passesOfProgram[programOf(pass) ?? -1]?.push(index));
    this.#reachedByProgram = passesOfProgram.map((passes) => this.reachedBy(passes));

    /** For each pass: all that it reads or writes. */
    this.resources = uses.map(({ reads, writes }) => distinct([...reads, ...writes]));
    /** For each pass: the state that it writes. */
    this.stateWritten = uses.map(({ writes }, pass) => (isStateful.has(pass) ? writes : []));
    /** The resources that hold state. */
    this.state = distinct(this.stateWritten.flat());
    /** Every pass that setting the state up or moving it on may run. */
    this.simulation = distinct(this.stateful.flatMap((pass) => [pass, ...plan.passes[pass].prerequisites]));
    /** It means nothing for a stateful pass. */
    this.isStale = new Uint8Array(plan.passes.length).fill(1);
  }

  /**
   * The derived passes that any of these is behind.
   * @param {number[]} passes
   */
  reachedBy(passes) {
    return distinct(passes.flatMap((pass) => this.#dependents[pass]));
  }

  /** @param {number[]} passes */
  markStale(passes) {
    for (let index = 0; index < passes.length; index++) this.isStale[passes[index]] = 1;
  }

  /**
   * For when something that a pass reads has changed.
   * @param {number} pass
   */
  invalidate(pass) {
    this.markStale(this.#dependents[pass]);
  }

  /** @param {number} program */
  invalidateProgram(program) {
    this.markStale(this.#reachedByProgram[program]);
  }

  /**
   * For when a stateful pass has run, or what it writes has been replaced.
   * @param {number} pass
   */
  invalidateReadersOf(pass) {
    this.markStale(this.#readers[pass]);
  }

  invalidateMoving() {
    this.markStale(this.#moving);
  }

  /**
   * Says which passes' own results change with the time.
   * @param {number[]} passes
   */
  setMoving(passes) {
    this.#moving = this.reachedBy(passes);
  }
}
