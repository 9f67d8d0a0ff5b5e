// The one kind of error that the player throws, and the checks that several files share.

/** @import { ErrorCode } from "./spume.js" */

export class SpumeError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "SpumeError";
    /** @readonly */
    this.code = code;
  }
}

/** @type {(subject: string, cause: string) => SpumeError} */
export const invalid = (subject, cause) => new SpumeError("invalid_value", `${subject}: ${cause}`);

/** @type {(file: string, cause: string) => SpumeError} */
export const damaged = (file, cause) => new SpumeError("damaged", `${file} is damaged: ${cause}`);

/** @type {(file: string, found: number, supported: number) => SpumeError} */
export const newerFormat = (file, found, supported) =>
  new SpumeError(
    "newer_format",
    `${file} has format version ${found}, which is newer than this player's ${supported}: use the spume.js that came with it`,
  );

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} number */
export function isFiniteFloat(number) {
  return typeof number === "number" && Number.isFinite(Math.fround(number));
}

/**
 * @param {string} subject
 * @param {ArrayLike<number>} numbers
 * @param {number} count
 */
export function requireNumbers(subject, numbers, count) {
  if (numbers?.length !== count) throw invalid(subject, `expected an array of ${count} numbers`);
  for (let index = 0; index < count; index++) {
    if (!isFiniteFloat(numbers[index])) throw invalid(subject, `${numbers[index]} is not a finite number`);
  }
}
