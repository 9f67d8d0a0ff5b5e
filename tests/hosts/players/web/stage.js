// Runs in the page: a three.js scene with water in it, stepped by the test and read back as linear light.

import * as THREE from "three/webgpu";

import { backendOf } from "../../engines/web/spume-three-picture.js";
import { SpumeBody, SpumeFloat, SpumeWater } from "../../engines/web/spume-three.js";

export { SpumeBody, SpumeFloat, SpumeWater, THREE };
export * as TSL from "three/tsl";

export const [WIDTH, HEIGHT] = [160, 96];

/** @type {GPUDevice | undefined} The first renderer makes its own, as a user's would, and the others share that. */
let device;
/** @type {SpumeWater[]} They keep the device's compiled shaders alive for the tests that follow. */
const kept = [];

/**
 * @param {ConstructorParameters<typeof THREE.WebGPURenderer>[0]} [settings]
 */
export async function newRenderer(settings) {
  const renderer = await new THREE.WebGPURenderer({ device, ...settings }).init();
  renderer.setSize(WIDTH, HEIGHT);
  device ??= backendOf(renderer).device;
  return { renderer, device };
}

/**
 * @param {string} url
 * @param {import("../../engines/web/spume-three.js").WaterOptions} [options]
 * @param {Parameters<typeof newRenderer>[0]} [settings]
 */
export async function newStage(url, options, settings) {
  const { renderer, device } = await newRenderer(settings);
  const water = await SpumeWater.load(renderer, url, options);
  water.autoUpdate = false;
  kept.push(water);
  const scene = new THREE.Scene().add(water);
  const camera = new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, 0.1, 200);
  camera.position.set(0, 3, 8);
  camera.lookAt(0, 0, 0);
  const target = new THREE.RenderTarget(WIDTH, HEIGHT, { type: THREE.HalfFloatType, samples: renderer.samples });

  /** A frame's linear light, and its colour where a point of the world is seen. */
  async function shoot(shown = scene) {
    water.update(0);
    renderer.setRenderTarget(target);
    renderer.render(shown, camera);
    renderer.setRenderTarget(null);
    const light = [
      ...new Float16Array((await renderer.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT)).buffer),
    ];
    const view = camera.clone();
    const at = (/** @type {number[]} */ ...point) => {
      const { x, y } = new THREE.Vector3(...point).project(view);
      const first = 4 * (Math.floor(((1 - y) / 2) * HEIGHT) * WIDTH + Math.floor(((1 + x) / 2) * WIDTH));
      return light.slice(first, first + 3);
    };
    return { light, at };
  }

  /**
   * Plays frames of 1/30 s without drawing them. Each waits for the GPU, so that no result depends on its speed.
   * @param {number} seconds
   * @param {() => void} [eachFrame]
   */
  async function play(seconds, eachFrame) {
    for (let frame = 0; frame < Math.round(30 * seconds); frame++) {
      eachFrame?.();
      water.update(1 / 30);
      await water.heights([]);
    }
  }

  /** @type {(size: number[], position: number[], look?: THREE.MeshBasicMaterialParameters) => THREE.Mesh} */
  function addBox(size, position, look = { color: 0xffffff }) {
    const box = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial(look));
    box.position.fromArray(position);
    scene.add(box);
    return box;
  }
  return { renderer, device, water, scene, camera, shoot, play, addBox };
}

export function nextFrame() {
  return new Promise(requestAnimationFrame);
}
