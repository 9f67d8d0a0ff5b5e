// Fetches an export's folder, and checks each file against its hash.

import { SpumeError, damaged, messageOf, newerFormat } from "./spume-error.js";

/** @import { Plan } from "./spume-plan.js" */

/**
 * What spume.json holds.
 * @typedef {object} Index
 * @property {number} version
 * @property {string} graph_key
 * @property {string | null} start
 * @property {Record<string, string>} hashes
 * @property {Plan} plan
 * @property {string} [title]
 * @property {string} [doc]
 * @property {string} [release]
 * @property {string} [folder] Comes before the name of each of the plan's files.
 *
 * @typedef {{index: Index, files: Map<string, Uint8Array<ArrayBuffer>>}} Export
 */

export const INDEX_FILE = "spume.json";
/** The newest format that this player reads. */
const VERSION = 1;
/** A cache of thousands of frames would exhaust the browser if all were asked for at once. */
const MOST_REQUESTS = 24;

/** @type {(resource: number, frame: number) => string} */
export const dataFile = (resource, frame) => `data_${resource}_${String(frame).padStart(4, "0")}.bin`;

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function sha256(bytes) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function hashOf(bytes) {
  return Array.from(await sha256(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * It drops a byte-order mark.
 * @param {Uint8Array} bytes
 */
export function textOf(bytes) {
  return new TextDecoder().decode(bytes);
}

/**
 * Carriage returns are left out, since Git and editors add them on Windows.
 * @param {string} text
 */
function hashOfText(text) {
  return hashOf(new TextEncoder().encode(text.replaceAll("\r", "")));
}

/**
 * A folder's address with the trailing slash that its files' names need.
 * @param {string | URL} url
 */
export function folderUrl(url) {
  const folder = new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href);
  if (!folder.pathname.endsWith("/")) folder.pathname += "/";
  return folder;
}

/**
 * @param {URL} folder
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
async function fetchFile(folder, name, signal) {
  const url = new URL(name.split("/").map(encodeURIComponent).join("/"), folder);
  try {
    // The server is always asked, or a new export would be mixed with the cached files of the last.
    const response = await fetch(url, { cache: "no-cache", signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    signal?.throwIfAborted();
    throw new SpumeError("unreadable", `cannot read ${url}: ${messageOf(error)}`);
  }
}

/**
 * @param {URL} folder
 * @param {AbortSignal} [signal]
 * @returns {Promise<Index>}
 */
export async function fetchIndex(folder, signal) {
  const text = textOf(await fetchFile(folder, INDEX_FILE, signal));
  let index;
  try {
    index = JSON.parse(text);
  } catch (error) {
    throw damaged(INDEX_FILE, messageOf(error));
  }
  if (index?.version > VERSION) throw newerFormat(INDEX_FILE, index.version, VERSION);
  const own = index?.hashes?.[INDEX_FILE];
  if (typeof own !== "string") throw damaged(INDEX_FILE, "it does not describe a Spume export");
  // Its hash is taken without its white space, and without that hash itself.
  if ((await hashOfText(text.replace(own, "").replace(/[ \t\n\f\r]/g, ""))) !== own) {
    throw damaged(INDEX_FILE, "it has been edited since it was exported");
  }
  return index;
}

/** @param {Index} index */
function filesOf({ plan, start }) {
  const data = plan.passes.flatMap(({ command: { load } }) =>
    load ? Array.from({ length: load.frames?.count ?? 1 }, (_, frame) => dataFile(load.resource, frame)) : [],
  );
  return [...new Set([...plan.shaders.map((shader) => shader.file), ...data, ...(start ? [start] : [])])];
}

/**
 * @param {URL} folder
 * @param {(done: number, total: number) => void} onProgress
 * @param {AbortSignal} [signal]
 * @returns {Promise<Export>}
 */
export async function fetchExport(folder, onProgress, signal) {
  const index = await fetchIndex(folder, signal);
  const waiting = filesOf(index).reverse();
  const total = waiting.length;
  const files = new Map();

  const fetchChecked = async (/** @type {string} */ name) => {
    const path = (index.folder ?? "") + name;
    if (!Object.hasOwn(index.hashes, path)) throw damaged(INDEX_FILE, `\`${path}\` is not one of its files`);
    const bytes = await fetchFile(folder, path, signal);
    const hash = await (name.endsWith(".wgsl") ? hashOfText(textOf(bytes)) : hashOf(bytes));
    if (hash !== index.hashes[path]) throw damaged(path, "it has been cut short or changed since it was exported");
    return bytes;
  };
  let hasFailed = false;
  const work = async () => {
    for (let name = waiting.pop(); name !== undefined && !hasFailed; name = waiting.pop()) {
      files.set(name, await fetchChecked(name));
      if (!hasFailed) onProgress(files.size, total);
    }
  };
  await Promise.all(Array.from({ length: MOST_REQUESTS }, work)).catch((error) => {
    hasFailed = true;
    throw error;
  });
  return { index, files };
}
