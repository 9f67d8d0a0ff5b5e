// The types of spume.js, which plays an ocean that was exported from Spume on your own WebGPU device.
//
// Lengths are in metres, times in seconds and angles in degrees. Y is up, and the water lies in the plane XZ.
// WebGPU's own types come from the package `@webgpu/types`.

/** The most ticks, of 1/60 s each, that one call of `encode` runs once the warm-up is done. */
export const MAX_TICKS_A_FRAME: 8;
/** The most bodies that a host may feed at once. */
export const MAX_BODIES: 64;
/** The most points in one query. */
export const MAX_QUERY_POINTS: number;

export type ErrorCode =
  | "unreadable"
  | "damaged"
  | "newer_format"
  | "unknown_parameter"
  | "unknown_output"
  | "invalid_value"
  | "needs_export"
  | "snapshot"
  | "too_large"
  | "not_submitted"
  | "unsupported"
  | "gpu"
  | "destroyed";

/** Why a call was refused. Unless the code is `gpu` or `destroyed`, the player runs on as it was. */
export class SpumeError extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
}

/** A value that can be set while the graph plays, with no shader built again. */
export interface Parameter {
  name: string;
  /** A `color` is linear red, green, blue and alpha. */
  kind: "float" | "vec2" | "vec3" | "color" | "int" | "bool";
  /** What it was exported with: as many numbers as its kind has. */
  value: number[];
  /** Whether the artist chose it for an inspector to show. */
  isChosen: boolean;
  /** The ends of its slider. Values beyond them are allowed. */
  range?: [number, number];
  /** Values beyond these are refused. */
  limits?: [number, number];
  /** The only numbers that it takes, unless this is empty. */
  choices: number[];
  unit: string;
  group: string;
  doc: string;
  /** The nodes whose simulations start afresh when it changes. */
  restarts: string[];
}

/** One number fills every component of a vector, and three make an opaque colour. */
export type Value = number | boolean | ArrayLike<number> | Iterable<number>;

/** Points of the water plane, as `[[x, z], …]`. */
export type Points = readonly ArrayLike<number>[];

export interface Answer {
  /** The time that it holds for. To make up for its age, add the velocity times the time since. */
  time: number;
  /** The columns that `spume sample` prints, with a row for each point in the order asked. */
  columns: Record<string, number[]>;
}

export interface Page extends Answer {
  /** The length of the whole list. */
  totalRows: number;
}

export interface Advance {
  /** How many ticks were run. */
  ticks: number;
  /** The time that the simulations skipped, because the frame was too long. It is negative if the clock went back. */
  droppedSeconds: number;
}

/**
 * - `display` is `rgba8unorm`: exposed, tone-mapped and encoded as sRGB, as `spume render` writes a PNG.
 * - `linear` is `rgba32float`: light, for your own exposure and tone mapping.
 * - `depth` is `r32float`: the depth of what each pixel shows, in your `DepthRange`.
 * - `motion` is `rgba16float`: in red and green, the pixels that what each shows has moved, right and down, since this
 *   was last asked for.
 */
export type Picture = "display" | "linear" | "depth" | "motion";

export interface Progress {
  stage: "files" | "shaders" | "ticks";
  done: number;
  total: number;
}

export interface LoadOptions {
  onProgress?: (progress: Progress) => void;
  /** The pictures whose shaders are built while loading: by default `display`. Any other is built at its first use. */
  pictures?: readonly Picture[];
  /** Whether to build the shaders that `setScene` needs, too. */
  hasScene?: boolean;
  /** Whether to begin with `setAntialiasing` on, and build its shaders. */
  isAntialiasing?: boolean;
  signal?: AbortSignal;
}

/** A perspective camera whose axis goes through the middle of the viewport. */
export interface Camera {
  position: ArrayLike<number>;
  /** A point that it looks at. Windows of foam and ripples centre on it, unless a focus is set. */
  target: ArrayLike<number>;
  /** The way that the top of the picture lies: by default +Y. */
  up?: ArrayLike<number>;
  /** The vertical field of view. */
  fov: number;
}

/** How your depth buffer holds distances. At first it is reversed and infinite, from 5 cm. */
export interface DepthRange {
  near: number;
  /** It may be `Infinity`. */
  far: number;
  /** Whether the near plane is at depth 1, and not at 0. */
  isReversed: boolean;
}

export interface Sun {
  /** The way towards it. */
  direction: ArrayLike<number>;
  /** The linear light on a surface that faces it. Without this, the graph's sky works that out from its height. */
  irradiance?: ArrayLike<number>;
}

/** Your opaque scene, as your camera sees it. Both textures need `TEXTURE_BINDING` and one sample a pixel. */
export interface Scene {
  /** Linear light, before exposure. */
  color: GPUTexture;
  /** Depth as the `DepthRange` says, and at the far plane where nothing was drawn. */
  depth: GPUTexture;
}

/** A sphere has a `radius`, and a box a `size`. A `hull` is one of `Player.hulls`, which a `size` stretches. */
export interface BodyShape {
  radius?: number;
  /** Its length, height and width. */
  size?: ArrayLike<number>;
  /** Its name or its place. Its bow is +X. */
  hull?: string | number;
  /** Whether the water's picture shows it. Leave this off for a body that is in your own scene. */
  isDrawn?: boolean;
}

/** Something of yours that moves through the water. The graph's Host Bodies node hands it on. */
export interface Body extends BodyShape {
  position: ArrayLike<number>;
  /** A quaternion, as X, Y, Z and W. */
  rotation?: ArrayLike<number>;
  /** In m/s. */
  velocity?: ArrayLike<number>;
  /** In radians a second, about the world's axes. */
  angularVelocity?: ArrayLike<number>;
}

/** An output over a region, for your own shaders. The texture is yours to destroy. */
export interface WaterMap {
  output: string;
  columns: string[];
  /** An array of `rgba16float`. Its layers hold the columns in order, four to a layer. U runs along +X and V along +Z. */
  texture: GPUTexture;
}

/**
 * An export, playing on a device with WebGPU's default limits.
 *
 * Submit every encoder that it has recorded into, in the order of recording, before you `await` anything.
 */
export class Player {
  /** Fetches an export's folder, checks its files and builds its shaders. */
  static load(device: GPUDevice, url: string | URL, options?: LoadOptions): Promise<Player>;
  private constructor();

  /** The graph's own title and description. They are plain text. */
  readonly title: string;
  readonly doc: string;
  readonly parameters: readonly Parameter[];
  /** The `NODE.OUTPUT`s that can be queried: the waves that the picture draws, and each that `--output` named. */
  readonly outputs: readonly string[];
  /** The names of the bodies that are wired into the `hulls` of the graph's Host Bodies node. */
  readonly hulls: readonly string[];
  /** The forms that its picture has. Only a material has `depth`. */
  readonly pictures: readonly Picture[];
  /** Whether it was exported with a snapshot, and so begins at that one's time. */
  readonly startsWarm: boolean;
  /** Whether `setPointer` does anything. */
  readonly readsPointer: boolean;
  readonly isAntialiasing: boolean;
  /** The time that pictures, maps and queries are now for. */
  readonly seconds: number;
  /** The GPU memory that its textures and buffers take now. Each is made when it is first needed. */
  readonly memoryBytes: number;

  /** A parameter's present value: as many numbers as its kind has. */
  get(name: string): number[];
  /** Sets a parameter, from the next pass that is recorded. */
  set(name: string, value: Value): void;

  /**
   * Sets the size of the picture in pixels, which is 1280 × 720 at first. Each `name` keeps textures and a scene of its
   * own, so two pictures of one simulation can take turns with nothing made again.
   */
  setViewport(width: number, height: number, name?: string): void;
  /** Frees a viewport's textures. */
  releaseViewport(name?: string): void;
  /** Looks through your camera, in place of the one that the graph was saved with. */
  setCamera(camera: Camera): void;
  /**
   * Turns temporal anti-aliasing on or off. While it is on, each `encode` moves the camera by under a pixel, and each
   * picture is blended with those before it. If your renderer has such a filter already, give it the `motion` instead.
   */
  setAntialiasing(isOn: boolean): void;
  /** Says how your scene's depth is read, and how the picture's is written. */
  setDepthRange(range: DepthRange): void;
  /** Centres the windows of foam and ripples on an X and Z. With null, they centre on the camera's target. */
  setFocus(focus: ArrayLike<number> | null): void;
  /** Stirs the water within a radius of an X and Z, as a finger would. A radius of 0 stops that. */
  setPointer(at: ArrayLike<number>, radius: number): void;
  /** Lights the water with your sun. With null, it has the graph's own. */
  setSun(sun: Sun | null): void;
  /** Supplies the present viewport's opaque scene. Call it in each frame, once the passes that draw that are recorded. */
  setScene(scene: Scene | null): void;
  /** Replaces your bodies with these, as they are at `seconds`. Each tick moves them on to its own time. */
  setBodies(seconds: number, bodies: readonly Body[]): void;

  /**
   * Moves the water to a time on your clock. Call it once in each frame. If more than eight ticks are due, the earlier
   * ones are skipped. The first call also runs what `catchUp` has left of the graph's warm-up.
   */
  encode(encoder: GPUCommandEncoder, seconds: number): Advance;
  /** Moves the water to a later time and skips nothing. With no time, it runs the warm-up. It submits its own work. */
  catchUp(seconds?: number, options?: Pick<LoadOptions, "onProgress" | "signal">): Promise<void>;
  /** Throws all state away. It begins again at `seconds`, less the graph's warm-up. */
  restart(seconds: number): void;

  /** Draws the picture, by default as `display`. The texture is the player's, and lasts until its viewport changes. */
  encodePicture(encoder: GPUCommandEncoder, picture?: Picture): GPUTexture;
  /** Makes a map of an exported output, of a size in texels. */
  createMap(output: string, width: number, height: number): WaterMap;
  /** Fills a map over a region, which is given by its centre and its size in X and Z. */
  encodeMap(encoder: GPUCommandEncoder, map: WaterMap, center: ArrayLike<number>, size: ArrayLike<number>): void;

  /** An output at points of the water at rest, as `spume sample` gives it. A list takes no points, and comes whole. */
  query(output: string, points?: Points): Promise<Answer>;
  /** A page of up to 65,536 rows of a list. Their order may differ from tick to tick. */
  queryList(output: string, firstRow?: number): Promise<Page>;
  /** The drawn surface over fixed points: `height`, the normal `nx`, `ny`, `nz`, and the velocity `vx`, `vy`, `vz`. */
  heights(points: Points): Promise<Answer>;
  /** The same, without the ripples that your bodies make. Float things on these, or they will porpoise. */
  heightsWithoutWakes(points: Points): Promise<Answer>;

  /** All state and parameters as they stand, for a saved game or for a player who joins late. */
  snapshot(): Promise<Uint8Array<ArrayBuffer>>;
  /** Takes a snapshot's state, time and parameters. */
  restore(bytes: Uint8Array<ArrayBuffer> | ArrayBuffer): Promise<void>;

  /** Frees its GPU memory. Answers that have yet to come are refused. */
  destroy(): void;
}
