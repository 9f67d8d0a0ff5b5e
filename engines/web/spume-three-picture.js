// Draws the player's picture into a three.js frame, between its opaque objects and its transparent ones.
//
// three.js records a whole frame before it submits any of it, so the water cannot read that frame's opaque objects.
// They are drawn a second time, into a target of the water's own, as three's Reflector does. The player draws round
// that, and one triangle over the viewport writes the result's colour and depth into the frame.

import { Discard, Fn, If, cameraFar, cameraNear, float, ivec2, texture, uniform, uv, vec2, vec4 } from "three/tsl";
import { viewZToLogarithmicDepth, viewZToPerspectiveDepth, viewZToReversedPerspectiveDepth } from "three/tsl";
import * as THREE from "three/webgpu";

import { SpumeError } from "./spume-error.js";

/** @import { Player } from "./spume.js" */

/** The player's depth is this over the distance ahead, in metres. Unlike three's, it tells far water from the sky. */
const NEAR = 0.05;
/** The camera's target is put this many metres ahead, so that rounding does not shake its aim far from the origin. */
const TARGET_DISTANCE = 1e5;
/** A pixel whose depth is the scene's to within this share shows the scene. */
const SAME_DEPTH = 1e-5;
/** What fills the edge of an object lies at least this share of its distance behind it. */
const EDGE_SETBACK = 0.02;
const NEIGHBOURS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
];
/** A camera's axis may miss the middle by this many pixels, which lets temporal anti-aliasing jitter it. */
const MOST_OFFSET = 1.5;
/** A size that nothing has been drawn at for this many frames gives its textures up. */
const IDLE_FRAMES = 120;
const WORKGROUP_SIDE = 8;

const CONVERT_DEPTH = /* wgsl */ `
override IS_REVERSED: bool;
override IS_LOGARITHMIC: bool;
@group(0) @binding(0) var source: texture_depth_2d;
@group(0) @binding(1) var converted: texture_storage_2d<r32float, write>;
// The camera's near and far planes, in metres.
@group(0) @binding(2) var<uniform> planes: vec2f;

@compute @workgroup_size(${WORKGROUP_SIDE}, ${WORKGROUP_SIDE})
fn convert(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(converted)) {
        return;
    }
    let stored = textureLoad(source, id.xy, 0);
    // From 1 at the near plane to 0 at the far one. These invert three's ViewportDepthNode.
    let nearness = select(1.0 - stored, stored, IS_REVERSED);
    var ahead = planes.x * planes.y / mix(planes.x, planes.y, nearness);
    if IS_LOGARITHMIC {
        ahead = planes.x * pow(planes.y / planes.x, stored);
    }
    textureStore(converted, id.xy, vec4f(select(${NEAR} / ahead, 0.0, nearness == 0.0)));
}`;

/**
 * three.js has no public way to the WebGPU objects behind its own.
 * @param {THREE.WebGPURenderer} renderer
 */
export function backendOf(renderer) {
  /** @typedef {{isWebGPUBackend?: boolean, compatibilityMode: boolean, device: GPUDevice, get(it: THREE.Texture): {texture: GPUTexture}}} Backend */
  return /** @type {Backend} */ (/** @type {unknown} */ (renderer.backend));
}

/**
 * @template {THREE.Texture} T
 * @param {T} image
 */
function asUnfilteredFloats(image) {
  return Object.assign(image, {
    type: THREE.FloatType,
    minFilter: THREE.NearestFilter,
    magFilter: THREE.NearestFilter,
    generateMipmaps: false,
  });
}

/** The textures for pictures of one size. */
class View {
  /** @type {Map<string, THREE.ExternalTexture>} */
  #wrapped = new Map();
  /** @type {{source: GPUTexture, group: GPUBindGroup} | undefined} */
  conversion;
  lastFrame = 0;

  /**
   * @param {GPUDevice} device
   * @param {number} width
   * @param {number} height
   */
  constructor(device, width, height) {
    const depthTexture = new THREE.DepthTexture(width, height, THREE.FloatType);
    this.target = new THREE.RenderTarget(width, height, { type: THREE.HalfFloatType, depthTexture });
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING;
    this.sceneDepth = device.createTexture({
      label: "spume: scene depth",
      format: "r32float",
      size: [width, height],
      usage,
    });
  }

  /** @type {(role: string, source: GPUTexture) => THREE.ExternalTexture} */
  wrap(role, source) {
    let wrapped = this.#wrapped.get(role);
    if (wrapped?.sourceTexture !== source) {
      wrapped?.dispose();
      wrapped = asUnfilteredFloats(new THREE.ExternalTexture(source));
      this.#wrapped.set(role, wrapped);
    }
    return wrapped;
  }

  dispose() {
    this.target.dispose();
    this.sceneDepth.destroy();
    for (const wrapped of this.#wrapped.values()) wrapped.dispose();
  }
}

/**
 * Looks through a three.js camera.
 * @type {(player: Player, camera: THREE.Camera) => void}
 */
export function lookThrough(player, camera) {
  const world = camera.matrixWorld.elements;
  const position = world.slice(12, 15);
  const reach = 1 / camera.projectionMatrix.elements[5];
  const back = TARGET_DISTANCE / Math.hypot(world[8], world[9], world[10]);
  player.setCamera({
    position,
    target: position.map((part, axis) => part - back * world[8 + axis]),
    // A CubeCamera's field of view is negative, which turns its picture upside down.
    up: world.slice(4, 7).map((part) => part * Math.sign(reach)),
    fov: THREE.MathUtils.radToDeg(2 * Math.atan(Math.abs(reach))),
  });
}

export class Picture {
  #renderer;
  #device;
  /** @type {Map<string, View>} By their sizes, which also name the player's viewports. */
  #views = new Map();
  /** three.js keeps a list of what to draw for each camera, and is in the middle of that of the real one. */
  #camera = new THREE.PerspectiveCamera();
  #viewport = new THREE.Vector4();
  #planes;
  #conversion;

  /** They stand in until there is a picture. Each is another texture, or three.js would bind them as one. */
  #blanks = [0, 1, 2].map(() => asUnfilteredFloats(new THREE.DataTexture(new Float32Array(4), 1, 1)));
  #light = texture(this.#blanks[0]);
  #depth = texture(this.#blanks[1]);
  #sceneDepth = texture(this.#blanks[2]);
  #size = uniform(new THREE.Vector2(1, 1));
  #showsSky = uniform(1);
  /** At 0 the triangle has no area. */
  #isShown = uniform(0);

  geometry = new THREE.BufferGeometry();
  material = new THREE.NodeMaterial();

  /** @param {THREE.WebGPURenderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
    this.#device = backendOf(renderer).device;
    this.#planes = this.#device.createBuffer({
      label: "spume: planes",
      size: 8,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    const constants = {
      IS_REVERSED: Number(renderer.reversedDepthBuffer),
      IS_LOGARITHMIC: Number(renderer.logarithmicDepthBuffer),
    };
    const module = this.#device.createShaderModule({ label: "spume: scene depth", code: CONVERT_DEPTH });
    this.#conversion = this.#device.createComputePipeline({
      label: module.label,
      layout: "auto",
      compute: { module, constants },
    });
    for (const blank of this.#blanks) blank.needsUpdate = true;

    // UV runs from 0 to 1 over the viewport, from the top left.
    this.geometry.setAttribute("position", new THREE.Float32BufferAttribute(9, 3));
    this.geometry.setAttribute("uv", new THREE.Float32BufferAttribute([0, 0, 0, 2, 2, 0], 2));
    const shown = this.#shown().toVar();
    const viewZ = float(-NEAR).div(shown.w.max(Number.EPSILON));
    const perspective = renderer.reversedDepthBuffer ? viewZToReversedPerspectiveDepth : viewZToPerspectiveDepth;
    const encode = renderer.logarithmicDepthBuffer ? viewZToLogarithmicDepth : perspective;
    Object.assign(this.material, { name: "spume: water", fog: false, allowOverride: false, side: THREE.DoubleSide });
    this.material.vertexNode = vec4(uv().mul(vec2(2, -2)).add(vec2(-1, 1)).mul(this.#isShown), 0, 1);
    this.material.colorNode = vec4(shown.xyz, 1);
    // The sea goes on past the far plane, at that plane's depth.
    this.material.depthNode = encode(viewZ, cameraNear, cameraFar).saturate();
  }

  /** The light and the player's depth that a fragment is given. */
  #shown() {
    return Fn(() => {
      const pixel = uv().mul(this.#size).floor().toVar();
      const at = (/** @type {number[]} */ [x, y]) => ivec2(pixel.add(vec2(x, y)).clamp(vec2(0), this.#size.sub(1)));
      const isScene = (/** @type {THREE.Node<"ivec2">} */ texel) => {
        const scene = this.#sceneDepth.load(texel).x;
        return this.#depth.load(texel).x.sub(scene).abs().lessThan(scene.mul(SAME_DEPTH));
      };
      const source = at([0, 0]).toVar();
      const depth = this.#depth.load(source).x.toVar();
      // The frame already holds the scene. But under MSAA an object covers only some samples of the pixels on its
      // edge, so a neighbour's water is laid behind it for the others.
      If(isScene(source), () => {
        for (const offset of NEIGHBOURS) If(isScene(at(offset)).not(), () => void source.assign(at(offset)));
        Discard(isScene(source));
        depth.assign(this.#depth.load(source).x.min(depth.div(1 + EDGE_SETBACK)));
      });
      Discard(depth.equal(0).and(this.#showsSky.equal(0)));
      return vec4(this.#light.load(source).xyz, depth);
    })();
  }

  hide() {
    this.#isShown.value = 0;
  }

  /**
   * Makes the picture that the triangle is about to show.
   * @param {Player} player
   * @param {THREE.Scene} scene
   * @param {THREE.Camera} camera
   * @param {{resolutionScale: number, showsSky: boolean}} settings
   * @param {THREE.LightShadow[]} shadows
   */
  draw(player, scene, camera, { resolutionScale, showsSky }, shadows) {
    if (!(camera instanceof THREE.PerspectiveCamera) || camera instanceof THREE.ArrayCamera) {
      throw new SpumeError("unsupported", "the water is drawn only through a PerspectiveCamera");
    }
    const [width, height] = this.#sizeFor(camera, resolutionScale);
    const name = `${width} × ${height}`;
    player.setViewport(width, height, name);
    const view = this.#viewOf(player, name, width, height);
    this.#drawOpaque(scene, camera, view.target, shadows);

    // Drawing the scene may have drawn this water too, in a mirror.
    player.setViewport(width, height, name);
    lookThrough(player, camera);
    player.setDepthRange({ near: NEAR, far: Infinity, isReversed: true });
    player.setScene({ color: backendOf(this.#renderer).get(view.target.texture).texture, depth: view.sceneDepth });
    const encoder = this.#device.createCommandEncoder({ label: "spume: picture" });
    try {
      this.#convertDepth(encoder, view, camera);
      this.#light.value = view.wrap("light", player.encodePicture(encoder, "linear"));
      this.#depth.value = view.wrap("depth", player.encodePicture(encoder, "depth"));
    } finally {
      this.#device.queue.submit([encoder.finish()]);
    }
    this.#sceneDepth.value = view.wrap("scene depth", view.sceneDepth);
    this.#size.value.set(width, height);
    this.#showsSky.value = Number(showsSky);
    this.#isShown.value = 1;
  }

  /** @type {(camera: THREE.PerspectiveCamera, scale: number) => number[]} */
  #sizeFor(camera, scale) {
    const renderer = this.#renderer;
    const viewport =
      renderer.getRenderTarget()?.viewport ??
      renderer.getViewport(this.#viewport).multiplyScalar(renderer.getPixelRatio());
    const projection = camera.projectionMatrix.elements;
    if (
      Math.max(Math.abs(projection[8]) * viewport.width, Math.abs(projection[9]) * viewport.height) / 2 >
      MOST_OFFSET
    ) {
      throw new SpumeError("unsupported", "the water is not drawn through a camera whose view is offset");
    }
    // The player's pixels are square, so its picture takes the camera's aspect and is stretched as the scene is.
    const height = Math.max(Math.floor(viewport.height * scale), 1);
    return [Math.max(Math.round((height * projection[5]) / projection[0]), 1), height];
  }

  /** @type {(player: Player, name: string, width: number, height: number) => View} */
  #viewOf(player, name, width, height) {
    let view = this.#views.get(name);
    // A window that is being resized has a new size in each frame, and the old ones must not pile up.
    this.release(player, view ? IDLE_FRAMES : 1, name);
    view ??= new View(this.#device, width, height);
    view.lastFrame = this.#renderer.info.frame;
    this.#views.set(name, view);
    return view;
  }

  /** @type {(player: Player, idleFrames: number, spared?: string) => void} */
  release(player, idleFrames, spared) {
    for (const [name, view] of this.#views) {
      if (name === spared || this.#renderer.info.frame - view.lastFrame <= idleFrames) continue;
      player.releaseViewport(name);
      view.dispose();
      this.#views.delete(name);
    }
  }

  /** @type {(scene: THREE.Scene, camera: THREE.PerspectiveCamera, target: THREE.RenderTarget, shadows: THREE.LightShadow[]) => void} */
  #drawOpaque(scene, camera, target, shadows) {
    const renderer = this.#renderer;
    this.#camera.copy(camera, false);
    this.#camera.matrixAutoUpdate = this.#camera.matrixWorldAutoUpdate = false;
    // The frame has just brought the matrices and the shadow maps up to date.
    const { matrixWorldAutoUpdate } = scene;
    const updating = shadows.filter((shadow) => shadow.autoUpdate);
    const state = THREE.RendererUtils.resetRendererState(renderer, /** @type {never} */ ({}));
    try {
      for (const shadow of updating) shadow.autoUpdate = false;
      scene.matrixWorldAutoUpdate = this.material.visible = renderer.transparent = false;
      renderer.setRenderTarget(target);
      renderer.render(scene, this.#camera);
    } finally {
      for (const shadow of updating) shadow.autoUpdate = true;
      scene.matrixWorldAutoUpdate = matrixWorldAutoUpdate;
      this.material.visible = true;
      THREE.RendererUtils.restoreRendererState(renderer, state);
    }
  }

  /** @type {(encoder: GPUCommandEncoder, view: View, camera: THREE.PerspectiveCamera) => void} */
  #convertDepth(encoder, view, { near, far }) {
    const source = backendOf(this.#renderer).get(/** @type {THREE.DepthTexture} */ (view.target.depthTexture)).texture;
    if (view.conversion?.source !== source) {
      const resources = [source.createView(), view.sceneDepth.createView(), { buffer: this.#planes }];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      view.conversion = {
        source,
        group: this.#device.createBindGroup({ layout: this.#conversion.getBindGroupLayout(0), entries }),
      };
    }
    this.#device.queue.writeBuffer(this.#planes, 0, Float32Array.of(near, far));
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.#conversion);
    pass.setBindGroup(0, view.conversion.group);
    pass.dispatchWorkgroups(Math.ceil(source.width / WORKGROUP_SIDE), Math.ceil(source.height / WORKGROUP_SIDE));
    pass.end();
  }

  dispose() {
    for (const part of [...this.#views.values(), ...this.#blanks, this.geometry, this.material]) part.dispose();
    this.#views.clear();
    this.#planes.destroy();
  }
}
