// A dinghy and a pier, to stand in for your own models. Nothing here knows of the water.

import * as THREE from "three/webgpu";

/** Half the length, height and beam of the Boat node in game_sea, whose outline the hull follows. The bow is +X. */
const HALF_SIZE = new THREE.Vector3(2.5, 0.65, 0.95);
const STATIONS = 28;

/** @type {(color: THREE.ColorRepresentation, roughness?: number) => THREE.Material} */
const paint = (color, roughness = 0.7) => new THREE.MeshStandardMaterial({ color, roughness });

/** @type {(geometry: THREE.BufferGeometry, material: THREE.Material, position?: number[]) => THREE.Mesh} */
function solid(geometry, material, position = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.fromArray(position);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** @type {(size: number[], material: THREE.Material, position: number[]) => THREE.Mesh} */
const block = (size, material, position) => solid(new THREE.BoxGeometry(...size), material, position);

/**
 * A point of the hull's side, from the transom at 0 to the stem at 1, and from the chine at 0 to the gunwale at 1.
 * `across` is 1 to starboard, -1 to port, and between those inside the boat.
 * @type {(along: number, up: number, across: number) => THREE.Vector3}
 */
function hullPoint(along, up, across) {
  const forward = Math.max(1.9 * along - 0.9, 0);
  const y = THREE.MathUtils.lerp(-0.8 + 0.25 * forward ** 3, 0.55 + 0.45 * forward ** 2, up);
  const stem = 0.72 + 0.28 * Math.sqrt((y + 1) / 2);
  const x = THREE.MathUtils.lerp(-0.9, stem, along);
  const taper = 1 - (Math.max(x + 0.1, 0) / (stem + 0.1)) ** 2.5;
  const beam = taper * (1 - 0.14 * Math.min(x, 0) ** 2) * (0.86 + 0.14 * y);
  return new THREE.Vector3(x, y, across * beam).multiply(HALF_SIZE);
}

/**
 * A sheet through the points of a function of two numbers from 0 to 1.
 * @type {(color: THREE.ColorRepresentation, pointAt: (u: number, v: number) => THREE.Vector3) => THREE.Mesh}
 */
function sheet(color, pointAt) {
  const geometry = new THREE.PlaneGeometry(1, 1, STATIONS, 2);
  const { position, uv } = geometry.attributes;
  for (let index = 0; index < position.count; index++) {
    const { x, y, z } = pointAt(uv.getX(index), uv.getY(index));
    position.setXYZ(index, x, y, z);
  }
  geometry.computeVertexNormals();
  return solid(geometry, Object.assign(paint(color, 0.45), { side: THREE.DoubleSide }));
}

export function makeBoat() {
  const [WHITE, RED, TEAK] = [0xe9e6dc, 0xa8261b, 0x96602f];
  const boat = new THREE.Group();
  boat.name = "boat";
  for (const side of [-1, 1]) {
    const gunwale = Array.from({ length: STATIONS + 1 }, (_, station) => hullPoint(station / STATIONS, 1, side));
    boat.add(
      sheet(WHITE, (u, v) => hullPoint(u, 0.74 * v, side)),
      sheet(RED, (u, v) => hullPoint(u, 0.74 + 0.26 * v, side)),
      solid(new THREE.TubeGeometry(new THREE.CatmullRomCurve3(gunwale), STATIONS, 0.04), paint(TEAK)),
    );
  }
  return boat.add(
    // The transom, the floor and the foredeck.
    sheet(WHITE, (u, v) => hullPoint(0, v, 2 * u - 1)),
    sheet(0x8a8f8c, (u, v) => hullPoint(u, 0.3, 2 * v - 1)),
    sheet(TEAK, (u, v) => hullPoint(0.76 + 0.24 * u, 1, 2 * v - 1)),
    // Two thwarts, and the outboard motor on its leg.
    block([0.32, 0.05, 1.56], paint(TEAK), [-1.3, 0.1, 0]),
    block([0.32, 0.05, 1.62], paint(TEAK), [0.2, 0.1, 0]),
    solid(new THREE.CapsuleGeometry(0.17, 0.22).rotateZ(Math.PI / 2), paint(0x1c2226, 0.3), [-2.35, 0.58, 0]),
    block([0.16, 1.2, 0.08], paint(0x1c2226), [-2.36, -0.1, 0]),
  );
}

export function makePier() {
  const [X, DECK, WIDTH, NEAR_END, BAYS, BAY, PLANK] = [-5.5, 1.4, 2.8, 6, 12, 3.2, 0.32];
  const woods = [0x9a8064, 0x8b7258, 0xa58b6d, 0x82694f].map((color) => paint(color, 0.9));
  const tarred = paint(0x54422f, 0.9);
  const pier = new THREE.Group();
  for (let index = 0; index <= (BAYS * BAY) / PLANK; index++) {
    const wood = woods[(index * index + (index >> 2)) % woods.length];
    pier.add(
      block([WIDTH, 0.07, 0.92 * PLANK], wood, [X + 0.03 * Math.sin(2.4 * index), DECK, NEAR_END - PLANK * index]),
    );
  }
  const post = new THREE.CylinderGeometry(0.17, 0.19, 8, 14);
  for (const x of [X - WIDTH / 2, X + WIDTH / 2]) {
    pier.add(block([0.14, 0.26, BAYS * BAY], tarred, [x, DECK - 0.17, NEAR_END - (BAYS * BAY) / 2]));
    for (let bay = 0; bay <= BAYS; bay++) pier.add(solid(post, tarred, [x, DECK - 3.3, NEAR_END - BAY * bay]));
  }
  return pier;
}
