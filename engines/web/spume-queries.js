// Questions about an output's values: at some points, or the rows of a list.

import { invalid, requireNumbers } from "./spume-error.js";

/** @import { Answer, Page, Points } from "./spume.js" */
/** @import { Interpreter } from "./spume-interpreter.js" */
/** @import { Output } from "./spume-plan.js" */
/** @import { Question } from "./spume-readback.js" */

export const MAX_QUERY_POINTS = 1 << 20;
const FLOAT_BYTES = 4;
/** A point to sample is its X and Z at rest, and then a displacement that a player leaves at 0. */
const FLOATS_A_SAMPLE = 5;
const FLOATS_A_HEIGHT = 2;

/**
 * @param {Output} output
 * @param {Float32Array[]} batches Whole rows.
 * @returns {Record<string, number[]>}
 */
function columnsOf({ columns: names }, batches) {
  const columnAt = (/** @type {number} */ column) => {
    const values = [];
    for (const batch of batches) {
      for (let at = column; at < batch.length; at += names.length) values.push(batch[at]);
    }
    return values;
  };
  return Object.fromEntries(names.map((name, column) => [name, columnAt(column)]));
}

/** @type {(interpreter: Interpreter, output: Output, points: Points) => Question<Answer>} */
export function pointsQuestion(interpreter, output, points) {
  if (!Array.isArray(points)) throw invalid("a query", "expected an array of points, as [[x, z], …]");
  if (points.length > MAX_QUERY_POINTS) {
    throw invalid("a query", `${points.length} points are over the limit of ${MAX_QUERY_POINTS}`);
  }
  for (const point of points) requireNumbers("a query's point", point, 2);
  const [x, z] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const stride = output.kind === "samples" ? FLOATS_A_SAMPLE : FLOATS_A_HEIGHT;
  const given = new Float32Array(x.length * stride);
  for (let row = 0; row < x.length; row++) {
    given[row * stride] = x[row];
    given[row * stride + 1] = z[row];
  }

  return (recorder, reserve) => {
    const result = interpreter.viewport.stored[output.resource].buffer();
    const width = output.columns.length;
    const capacity = Math.max(Math.floor(result.size / (width * FLOAT_BYTES)), 1);
    /** @type {number[]} */
    const lengths = [];
    for (let first = 0; first < x.length; first += capacity) {
      const rows = Math.min(capacity, x.length - first);
      const bytes = rows * width * FLOAT_BYTES;
      interpreter.deriveWith(recorder, output, given.subarray(first * stride, (first + rows) * stride), [rows, 1, 1]);
      recorder.encoder().copyBufferToBuffer(result, 0, reserve(bytes), 0, bytes);
      lengths.push(rows * width);
    }
    const time = interpreter.seconds;
    return (parts) => {
      const batches = parts.map((part, index) => new Float32Array(part, 0, lengths[index]));
      return { time, columns: { time: x.map(() => time), x, z, ...columnsOf(output, batches) } };
    };
  };
}

/**
 * Asks for the pages of a list that cover at least `wantedRows`, all at one time.
 * @type {(interpreter: Interpreter, output: Output, firstRow: number, wantedRows: number) => Question<Page>}
 */
export function listQuestion(interpreter, output, firstRow, wantedRows) {
  if (firstRow >>> 0 !== firstRow)
    throw invalid("a list's first row", `expected a whole number from 0, found ${firstRow}`);
  return (recorder, reserve) => {
    const result = interpreter.viewport.stored[output.resource].buffer();
    const width = output.columns.length;
    // After a page's rows comes one float for the length of the whole list.
    const lengthAt = result.size / FLOAT_BYTES - 1;
    const pageRows = Math.floor(lengthAt / width);
    for (let row = 0; row < wantedRows; row += pageRows) {
      interpreter.deriveWith(recorder, output, Uint32Array.of(firstRow + row));
      recorder.encoder().copyBufferToBuffer(result, 0, reserve(result.size), 0, result.size);
    }
    const time = interpreter.seconds;
    return (parts) => {
      const totalRows = new Float32Array(parts[0])[lengthAt];
      const rows = Math.min(Math.max(totalRows - firstRow, 0), parts.length * pageRows);
      const rowsOf = (/** @type {number} */ page) => Math.min(Math.max(rows - page * pageRows, 0), pageRows);
      const pages = parts.map((part, page) => new Float32Array(part, 0, rowsOf(page) * width));
      return { time, totalRows, columns: { time: Array(rows).fill(time), ...columnsOf(output, pages) } };
    };
  };
}
