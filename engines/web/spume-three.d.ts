// The types of spume-three.js, which puts an export from Spume into a three.js scene.

import type { DirectionalLight, ExternalTexture, Node, Vector2, Vector3, WebGPURenderer } from "three/webgpu";
import { Mesh, Object3D } from "three/webgpu";

import type { Answer, LoadOptions, Player, Points, Value } from "./spume.js";

export interface WaterOptions extends Pick<LoadOptions, "isAntialiasing" | "onProgress" | "signal"> {
  /** They are set before the warm-up runs. */
  parameters?: Record<string, Value>;
  /** The time to begin at. */
  time?: number;
  /** Whether to look for a new export once a second, and reload it. This is for development. */
  watch?: boolean;
}

export interface MapOptions {
  /** Texels along each side: 256 by default. */
  resolution?: number;
  /** X and Z in metres: by default, 100 m square round the origin. */
  center?: Iterable<number>;
  size?: Iterable<number>;
}

/** An output over a region of the water. It is filled at each update, and its region may be moved. */
export interface SpumeMap {
  /** An array of half floats, whose layers hold the columns four at a time. U runs along +X and V along +Z. */
  readonly texture: ExternalTexture;
  readonly columns: readonly string[];
  readonly center: Vector2;
  readonly size: Vector2;
  /** A TSL node for one column, at a world X and Z. It works in vertex and fragment shaders. */
  sample(column: string, at: Node<"vec2">): Node<"float">;
  dispose(): void;
}

/** The sea. Add it to a scene, and render as usual. It lies where its graph says, whatever its own transform. */
export class SpumeWater extends Mesh {
  /** Loads an export's folder and runs its warm-up. It is refused on a renderer that has fallen back to WebGL. */
  static load(renderer: WebGPURenderer, url: string | URL, options?: WaterOptions): Promise<SpumeWater>;
  private constructor();

  /** The water's clock, in seconds. Set it to show players on a network the same waves. */
  time: number;
  /** While this is false, the clock and the floats move only when `time` is set. */
  isPlaying: boolean;
  timeScale: number;
  /** Whether rendering calls `update`, in a frame in which you have not. */
  autoUpdate: boolean;
  /** Whether the graph's sky covers the scene's background. The water reflects the graph's sky either way. */
  showsSky: boolean;
  /** Whether the water is filtered over frames, so that it does not shimmer. Two views then need two sizes. */
  isAntialiasing: boolean;
  /** The water's pixels along a side, as a share of the viewport's. */
  resolutionScale: number;
  /** `"scene"` is the scene's first visible DirectionalLight, or the graph's own sun if there is none. */
  sun: DirectionalLight | "scene" | "graph";
  /** What the windows of foam and ripples centre on. With null, that is the water ahead of the camera. */
  focus: Object3D | Vector3 | null;
  /** It is told once of each fault that arises during a frame. By default it logs an error. */
  onError: (error: Error) => void;
  /** What plays the export. A reload replaces it. */
  readonly player: Player;

  /** Sets a parameter, and keeps it through reloads. */
  setParameter(name: string, value: Value): void;
  getParameter(name: string): number[];
  /** As `Player.query`. */
  query(output: string, points?: Points): Promise<Answer>;
  /** As `Player.heights`. */
  heights(points: Points): Promise<Answer>;
  createMap(output: string, options?: MapOptions): SpumeMap;
  /** Moves the clock, the floats and the simulation on by some seconds: by default, those since the last update. */
  update(seconds?: number): void;
  /** Loads the export again, or another. The old water plays until the new is ready, and plays on if that fails. */
  reload(url?: string | URL): Promise<void>;
  /** Takes it out of its scene, and frees its GPU memory and its maps. */
  dispose(): void;
}

/** Give a sphere a `radius`, and a box a `size`. A `hull` is one of the graph's, which a `size` stretches. */
export interface BodyOptions {
  radius?: number;
  size?: Iterable<number>;
  hull?: string | number;
  isDrawn?: boolean;
  water?: Object3D;
}

/** Add it to any object, and that leaves a wake while it is visible. The graph needs a Host Bodies node. */
export class SpumeBody extends Object3D {
  constructor(options?: BodyOptions);
  /** In metres. It and `size` grow with the object's scale. */
  radius: number | undefined;
  size: Vector3 | undefined;
  /** Its name, or its place in `Player.hulls`. Its bow is +X. It also keeps the water out of an open boat. */
  hull: string | number | undefined;
  /** Whether the water's own picture shows it, for an object that has no mesh. */
  isDrawn: boolean;
  /** The only SpumeWater that it stirs, in a scene that has several. */
  water: Object3D | undefined;
}

export interface FloatOptions {
  size?: Iterable<number>;
  density?: number;
  cells?: Iterable<number>;
  drag?: Iterable<number>;
  centerOfMass?: Iterable<number>;
  movesParent?: boolean;
  water?: Object3D;
}

/** Add it to an object, and that floats as a rigid box which is centred on this. Nothing collides. */
export class SpumeFloat extends Object3D {
  constructor(options?: FloatOptions);
  /** In metres: 1 a side by default. It grows with the object's scale. */
  size: Vector3;
  /** Its mass over its whole volume, in kg/m³. Water's is 1000, so at the default of 500 it floats half under. */
  density: number;
  /** How many cells it is cut into along each axis: 4, 2 and 4 by default. The water is found under each. */
  cells: Vector3;
  /** The water's drag along each of its own axes, in 1/s: 1, 3 and 1 by default. A boat has little along its length. */
  drag: Vector3;
  /** From the middle of the box. A lower one rights the float more firmly. */
  centerOfMass: Vector3;
  /** Turn this off if a physics engine moves the object: give the float its velocities, and apply `force` and `torque`. */
  movesParent: boolean;
  /** The SpumeWater that it floats on. In a scene that has several, this must be set. */
  water: Object3D | undefined;

  /** In kg. */
  readonly mass: number;
  /** Of the centre of mass, in m/s. This and all the vectors below lie along the world's axes. */
  velocity: Vector3;
  /** In rad/s. */
  angularVelocity: Vector3;
  /** Your own push, such as a motor's, in N and N m. They act until you change them. */
  readonly appliedForce: Vector3;
  readonly appliedTorque: Vector3;
  /** The water's buoyancy and drag at the last update, in N, and in N m about the centre of mass. Weight is not in it. */
  readonly force: Vector3;
  readonly torque: Vector3;
  /** The share of its volume that was under water at the last update. */
  submerged: number;
}
