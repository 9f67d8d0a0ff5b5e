// A boat that floats and leaves a wake beside a pier. The arrow keys take the helm.

import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import * as THREE from "three/webgpu";

import { makeBoat, makePier } from "./models.js";
import { SpumeBody, SpumeFloat, SpumeWater } from "./sea/spume-three.js";

const renderer = new THREE.WebGPURenderer({ antialias: true });
renderer.toneMapping = THREE.ACESFilmicToneMapping;
renderer.toneMappingExposure = 0.8;
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(42, 1, 0.1, 1000);
camera.position.set(13, 5, 13);
const controls = new OrbitControls(camera, renderer.domElement);
controls.maxPolarAngle = 1.45;
function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const sun = new THREE.DirectionalLight(0xffeedd, 5);
sun.position.set(20, 16, -8);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
Object.assign(sun.shadow, { normalBias: 0.05, mapSize: new THREE.Vector2(2048, 2048) });
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xbcd8ff, 0x305560, 1.6), makePier());

// The sea.
export const water = await SpumeWater.load(renderer, "sea", { parameters: { wind_speed: 6, fetch_km: 5 } });
scene.add(water);

// The body makes the wake and keeps the inside dry. The float holds the boat up.
export const boat = makeBoat();
const float = new SpumeFloat({ size: [4.4, 1.3, 1.7], density: 250, drag: [1.5, 8, 8], centerOfMass: [0, -0.4, 0] });
boat.add(new SpumeBody({ hull: "dinghy" }), float);
boat.position.set(-1, 0.3, -7);
boat.rotation.y = -Math.PI / 2;
scene.add(boat);
water.focus = boat;

// Left alone, it circles. The motor's push is in newtons, and its turn in newton metres.
const [THRUST, TURN] = [12_000, 15_000];
const helm = { throttle: 1, rudder: 0.8 };
addEventListener("keydown", ({ key }) => {
  if (key === "ArrowUp" || key === "ArrowDown") helm.throttle = Number(key === "ArrowUp");
  if (key === "ArrowLeft" || key === "ArrowRight") helm.rudder = key === "ArrowLeft" ? 1 : -1;
});
addEventListener("keyup", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") helm.rudder = 0;
});

renderer.setAnimationLoop(() => {
  float.appliedForce.set(THRUST * helm.throttle, 0, 0).applyQuaternion(boat.quaternion);
  float.appliedTorque.set(0, TURN * helm.throttle * helm.rudder, 0);
  renderer.render(scene, camera);
});
