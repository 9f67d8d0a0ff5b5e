// spume-three.js in three.js: what is drawn, what floats, and what is freed.

import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { PNG } from "pngjs";

import { CASES, POINTS, ROOT, SECONDS, graphFile, requireAgreement, requireLikeness, spume } from "../cases.js";
import { SITE, TOOLS, assertNear, exportAs, ownGraph } from "./browser.js";

const [WIDTH, HEIGHT] = [160, 96];
/** The wave in bare_wave.ron, in rad/m and rad/s. */
const WAVENUMBER = (2 * Math.PI) / 32;
const FREQUENCY = Math.sqrt(9.81 * WAVENUMBER);

/**
 * The height over a fixed X of the trochoid in bare_wave.ron, at an amplitude of 0.5 m.
 * @type {(x: number, seconds: number) => number}
 */
function trochoid(x, seconds) {
  let phase = 0;
  for (let round = 0; round < 20; round++) phase = WAVENUMBER * (x + 0.5 * Math.sin(phase)) - FREQUENCY * seconds;
  return 0.5 * Math.cos(phase);
}

/** @type {(a: number[], b: number[]) => number} */
const gap = (a, b) => Math.max(...a.map((part, index) => Math.abs(part - b[index])));

/**
 * Saves linear light as `spume render` shows it: by the tone curve of shaders/spume/view.wgsl, and then as sRGB.
 * @type {(name: string, light: number[]) => string}
 */
function saveDisplayed(name, light) {
  const picture = new PNG({ width: WIDTH, height: HEIGHT });
  light.forEach((value, index) => {
    const shown = Math.min((1.02 * value ** 1.35) / (value ** 1.35 + 0.42), 1);
    const encoded = shown <= 0.0031308 ? 12.92 * shown : 1.055 * shown ** (1 / 2.4) - 0.055;
    picture.data[index] = index % 4 === 3 ? 255 : Math.round(255 * encoded);
  });
  writeFileSync(join(SITE, name), PNG.sync.write(picture));
  return join(SITE, name);
}

/** @param {import("./browser.js").Browser} browser */
export function testThree({ origin, withEmptyPage, withPage }) {
  before(() => {
    exportAs("pond", ownGraph("pond"));
    exportAs("bare_wave", ownGraph("bare_wave"));
  });

  test("its picture matches spume render, here and 20 km out, and is lit by the scene's sun", async (context) => {
    // A whole number of wavelengths.
    const FAR = 20_000;
    const found = await withEmptyPage((page) =>
      page.evaluate(async (far) => {
        const { THREE, newStage } = await import("./stage.js");
        const { scene, camera, water, shoot } = await newStage("/pond", { parameters: { swell: 0.6 }, time: 1 });
        const near = await shoot();
        // Looking along +X at 45°, level water mirrors a sun that is 45° up.
        water.setParameter("swell", 0);
        camera.position.set(-5, 5, 0);
        camera.lookAt(0, 0, 0);
        const sun = new THREE.DirectionalLight(0xff0000, 1);
        sun.position.set(1, 1, 0);
        scene.add(sun);
        const glints = [];
        for (const intensity of [0, 1, 2]) {
          sun.intensity = intensity;
          glints.push((await shoot()).at(0, 0, 0));
        }
        scene.remove(sun);
        water.setParameter("swell", 0.6);
        camera.position.set(far, 3, 8);
        camera.lookAt(far, 0, 0);
        const distant = await shoot();
        camera.rotateY(0.3);
        await shoot();
        const [eye, target] = ["camera_position", "camera_target"].map(
          (name) => new THREE.Vector3(...water.getParameter(name)),
        );
        const aimError = target.sub(eye).normalize().distanceTo(camera.getWorldDirection(eye));
        return { near: near.light, far: distant.light, glints, aimError };
      }, FAR),
    );
    for (const [name, x] of /** @type {const} */ ([
      ["near", 0],
      ["far", FAR],
    ])) {
      const expected = join(SITE, `three_${name}_expected.png`);
      const view = [`--set=camera_position=(${x},3,8)`, `--set=camera_target=(${x},0,0)`];
      spume(
        "render",
        ownGraph("pond"),
        "--set=swell=0.6",
        ...view,
        "--start=1",
        "--time=1",
        `--size=${WIDTH}x${HEIGHT}`,
        "-o",
        expected,
      );
      context.diagnostic(`${name}: ${requireLikeness(saveDisplayed(`three_${name}.png`, found[name]), expected)}`);
    }
    // The wave repeats, so the far picture must also be the near one.
    requireLikeness(join(SITE, "three_far.png"), join(SITE, "three_near.png"));
    assert(found.aimError < 1e-6, `out there, rounding turns the camera by ${found.aimError} rad`);
    const [dark, once, twice] = found.glints;
    assert(once[0] > 10 * dark[0] && once[1] < 1.1 * dark[1], `a red sun glints as ${once}, and none as ${dark}`);
    assertNear((twice[0] - dark[0]) / (once[0] - dark[0]), 2, 0.02, "the glint of a sun twice as bright");
  });

  for (const settings of [{ antialias: true }, { reversedDepthBuffer: true }, { logarithmicDepthBuffer: true }]) {
    test(`a post hides the water and is tinted below it, and glass sorts with it, with ${Object.keys(settings)}`, async () => {
      const found = await withEmptyPage((page) =>
        page.evaluate(async (settings) => {
          const { THREE, newStage } = await import("./stage.js");
          const { scene, camera, water, shoot, addBox } = await newStage("/pond", {}, settings);
          camera.lookAt(0, 1, 0);
          scene.background = new THREE.Color(0, 9, 0);
          const bare = await shoot();
          addBox([0.9, 8, 1], [0, -2, 0]).rotation.z = 0.05;
          addBox([1.5, 4, 0.01], [3, 0, 0], { color: 0xff0000, transparent: true, opacity: 0.5 });
          const { at, light } = await shoot();
          water.showsSky = false;
          const plain = await shoot();
          return {
            post: [1, -0.6, -1.8].map((y) => at(0, y, 0.5)),
            glass: [1, -1].map((y) => [at(3, y, 0), bare.at(3, y, 0)]),
            greenest: Math.max(...light.filter((_, index) => index % 4 === 1)),
            // The second is water beyond the camera's far plane.
            kept: [plain.at(-20, 15, -100), plain.at(-20, 2, -100)],
          };
        }, settings),
      );
      const [dry, shallow, deep] = found.post;
      assert.deepEqual(dry, [1, 1, 1]);
      assert(shallow[0] < 0.6 * shallow[1] && shallow[1] > 0.3, `just under the surface the post is ${shallow}`);
      assert(deep[1] < 0.8 * shallow[1], `lower down it is ${deep}, and higher up ${shallow}`);
      const [[over, behind], [under, before]] = found.glass;
      assert(
        gap(
          over,
          behind.map((part, channel) => 0.5 * part + (channel === 0 ? 0.5 : 0)),
        ) < 0.01,
        `the glass is ${over}`,
      );
      assert(gap(under, before) < 0.01, `glass shows through the water, as ${under}`);
      assert(found.greenest < 1.5, "the background shows at an edge");
      assert.deepEqual(found.kept[0], [0, 9, 0]);
      assert(found.kept[1][1] < 1.5, "the sea ends at the far plane");
    });
  }

  test("the scene is reflected and gets foam, a hull stays dry, and the water can move to another scene", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { SpumeBody, THREE, newStage } = await import("./stage.js");
        const { water, shoot, addBox } = await newStage("/pond");
        const bare = await shoot();
        const wall = addBox([4, 2, 0.5], [0, 1, -1], { color: new THREE.Color(20, 0, 0) });
        const mirrored = (await shoot()).at(0, -1, -0.75);
        wall.removeFromParent();
        const post = addBox([2, 4, 2], [0, 0, 0], { color: 0x000000 });
        const beside = async () => (await shoot()).at(0, 0, 1.15)[0];
        const clean = await beside();
        water.setParameter("water.contact_foam", 1);
        const foamy = await beside();
        water.setParameter("water.contact_foam", 0);
        post.removeFromParent();

        const floor = addBox([2, 0.02, 1.2], [0, -0.15, 0]);
        const floors = [(await shoot()).at(0, -0.14, 0)];
        floor.add(new SpumeBody({ hull: "dinghy" }).translateY(0.3));
        floors.push((await shoot()).at(0, -0.14, 0));
        const moved = await shoot(new THREE.Scene().add(water));
        return {
          mirrored,
          unmirrored: bare.at(0, -1, -0.75),
          clean,
          foamy,
          floors,
          moved: [moved.at(0, 0, 0), bare.at(0, 0, 0)],
        };
      }),
    );
    assert(found.mirrored[0] > found.unmirrored[0] + 0.5, `the wall's reflection is ${found.mirrored}`);
    assert(found.foamy > found.clean + 0.1, `foam takes the water from ${found.clean} to ${found.foamy}`);
    assert(found.floors[0][0] < 0.9, "the floor is not under water without a hull");
    assert.deepEqual(found.floors[1], [1, 1, 1]);
    assert(gap(found.moved[0], found.moved[1]) < 0.01, "the old scene still shows");
  });

  test("a SpumeBody leaves the wake that a Sphere node does", async (context) => {
    const played = CASES.find(({ body }) => body);
    assert(played?.body);
    exportAs("three_wake", graphFile(played.graph), "--output", played.outputs[0]);
    const answer = await withEmptyPage((page) =>
      page.evaluate(
        async ({ body, output, points, seconds }) => {
          const { SpumeBody, THREE, newStage } = await import("./stage.js");
          const { water, scene, play } = await newStage("/three_wake");
          // The radius comes from a scale, and the velocity from one frame's move, before the state begins.
          const ball = new THREE.Group().add(new SpumeBody({ radius: 1 }));
          ball.scale.setScalar(body.radius);
          scene.add(ball);
          const place = (/** @type {number} */ time) =>
            ball.position.fromArray(body.position).addScaledVector(new THREE.Vector3(...body.velocity), time);
          water.time = -1 / 60;
          place(water.time);
          water.update(0);
          water.player.restart(0);
          place(0);
          water.update(1 / 60);
          place(1 / 60);
          water.update(1 / 60);
          await play(seconds - 1 / 60, () => place(water.time + 1 / 30));
          return water.query(output, points);
        },
        {
          body: /** @type {NonNullable<typeof played.body>} */ (played.body),
          output: played.outputs[0],
          points: POINTS,
          seconds: SECONDS,
        },
      ),
    );
    context.diagnostic(`it is off by ${requireAgreement(played, played.outputs[0], answer).toExponential(1)}`);
  });

  test("a box settles as deep as its density says, whatever it is part of, and rights itself", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { SpumeFloat, THREE, newStage } = await import("./stage.js");
        const { scene, play, addBox } = await newStage("/bare_wave");
        const half = addBox([2, 1, 2], [0, 1.5, 0]).add(new SpumeFloat({ size: [2, 1, 2], density: 500 }));
        half.rotation.z = 0.5;
        // Its float is offset, scaled to 4 by 2 by 4 m, and inside a turned group 20 km away.
        const light = new THREE.Group().add(new SpumeFloat({ size: [2, 1, 2], density: 250 }).translateY(-0.5));
        light.scale.setScalar(2);
        scene.add(new THREE.Group().translateX(20_000).translateY(3).rotateY(1).add(light));
        const cork = addBox([1, 0.1, 1], [9, 0.2, 0]).add(new SpumeFloat({ size: [1, 0.1, 1], density: 20 }));
        const stone = addBox([1, 1, 1], [-9, 0, 0]).add(new SpumeFloat({ density: 2500 }));
        const held = new SpumeFloat({ size: [2, 1, 3], movesParent: false });
        const holder = addBox([2, 1, 3], [0, 0.25, 9]).add(held);
        held.velocity.set(2, 0, 0);
        await play(8);
        const heights = [half, light, cork, stone, holder].map((it) => it.getWorldPosition(new THREE.Vector3()).y);
        return {
          heights,
          upright: new THREE.Vector3(0, 1, 0).applyQuaternion(half.quaternion).y,
          force: held.force.toArray(),
        };
      }),
    );
    const [half, light, cork, stone, holder] = found.heights;
    assertNear(half, 0, 0.005, "the middle of a box of half water's density");
    assertNear(found.upright, 1, 1e-3, "how upright it is");
    assertNear(light, 1.5, 0.01, "the top of a box 2 m tall of a quarter of water's density");
    assertNear(cork, 0.048, 0.001, "the middle of a board 10 cm thick of a fiftieth of water's density");
    assert(stone < -20, `the stone is at ${stone}`);
    // It displaces 1.5 m³.
    assert.equal(holder, 0.25);
    assert(gap(found.force, [-1500 * 2, 1500 * 9.81, 0]) < 1, `the force for a physics engine is ${found.force}`);
  });

  test("a float rides a wave, is dragged by its water, and does not feel its own wake", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { SpumeBody, SpumeFloat, newStage } = await import("./stage.js");
        const wave = await newStage("/bare_wave", { parameters: { "wave.amplitude": 0.5 } });
        const float = new SpumeFloat({ size: [0.6, 0.2, 0.6], drag: [30, 30, 30] });
        const buoy = wave.addBox([1, 1, 1], [0, 0.5, 0]).add(float);
        await wave.play(2);
        /** @type {number[][]} */
        const path = [];
        await wave.play(4, () => path.push([wave.water.time, buoy.position.x, buoy.position.y, float.velocity.x]));

        const pond = await newStage("/pond");
        const crate = pond
          .addBox([2, 1, 2], [0, 0, 0])
          .add(new SpumeFloat({ size: [2, 1, 2] }), new SpumeBody({ size: [2, 1, 2] }));
        await pond.play(0.6);
        return { path, crate: crate.position.y, dent: (await pond.water.heights([[0, 0]])).columns.height[0] };
      }),
    );
    for (const [time, x, y, speed] of found.path) {
      const height = trochoid(x, time);
      assertNear(y, height, 0.03, `the buoy's height at ${time} s`);
      assertNear(speed, FREQUENCY * height, 0.08, `its speed at ${time} s`);
    }
    assert(found.dent < -0.1, `the crate's wake is only ${found.dent} m deep`);
    assertNear(found.crate, 0, 1e-3, "the crate's height");
  });

  test("the clock pauses, scales and can be set, and a map follows it in a material of one's own", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { TSL, THREE, newStage, nextFrame } = await import("./stage.js");
        const { renderer, scene, camera, water, shoot, play } = await newStage("/bare_wave", {
          parameters: { "wave.amplitude": 0.5 },
        });
        water.visible = false;
        const times = [];
        for (const settings of [{ timeScale: 0.5 }, { isPlaying: false }, { time: 5000 }]) {
          Object.assign(water, settings);
          await play(0.2);
          times.push((await water.heights([[0, 0]])).time);
        }
        const map = water.createMap("wave.waves", { resolution: 64, size: [16, 16] });
        map.center.set(2, 0);
        const material = new THREE.MeshBasicNodeMaterial();
        const rest = TSL.positionGeometry.xz;
        material.positionNode = TSL.positionGeometry.add(TSL.vec3(0, map.sample("dy", rest).mul(0.01), 0));
        material.colorNode = TSL.vec3(map.sample("dy", rest), map.sample("vy", rest), 0).add(1);
        scene.add(new THREE.Mesh(new THREE.PlaneGeometry(10, 10).rotateX(-Math.PI / 2), material));
        const { at } = await shoot();

        Object.assign(water, { autoUpdate: true, isPlaying: true });
        await nextFrame();
        await nextFrame();
        const renders = [0, 1].map(() => (renderer.render(scene, camera), water.time));
        return { times, colors: [-3, 0, 3].map((x) => [x, ...at(x, 0, 0)]), renders };
      }),
    );
    assert(gap(found.times, [0.1, 0.1, 5000]) < 1e-9, `the times are ${found.times}`);
    for (const [x, red, green] of found.colors) {
      const phase = WAVENUMBER * x - FREQUENCY * 5000;
      assertNear(red - 1, 0.5 * Math.cos(phase), 0.02, `the map's height at ${x}`);
      assertNear(green - 1, 0.5 * FREQUENCY * Math.sin(phase), 0.02, `the map's rise at ${x}`);
    }
    assert(
      found.renders[0] > 5000 && found.renders[1] === found.renders[0],
      `one frame's two renders were at ${found.renders}`,
    );
  });

  test("two viewports show what each would alone and make nothing again, and resizing piles nothing up", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const [{ THREE, newStage, nextFrame }, { watchMemory }] = [
          await import("./stage.js"),
          await import("./host.js"),
        ];
        const { renderer, device, scene, camera, water, addBox } = await newStage("/pond", {
          parameters: { swell: 0.5 },
        });
        addBox([1, 4, 1], [1, 0, 0], { color: 0xff8000 });
        const above = new THREE.PerspectiveCamera(60, 1, 0.1, 100).translateY(9).rotateX(-1.2);
        const views = [
          { camera, area: [0, 0, 80, 48] },
          { camera: above, area: [90, 10, 40, 40] },
        ];
        const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
          new OffscreenCanvas(160, 96).getContext("2d", { willReadFrequently: true })
        );
        renderer.setScissorTest(true);
        async function frame(/** @type {typeof views} */ shown) {
          await nextFrame();
          water.update(0);
          for (const {
            camera,
            area: [x, y, width, height],
          } of shown) {
            renderer.setViewport(x, y, width, height);
            renderer.setScissor(x, y, width, height);
            renderer.render(scene, camera);
          }
          copy.drawImage(renderer.domElement, 0, 0);
          return shown.map(({ area: [x, y, width, height] }) => [...copy.getImageData(x, y, width, height).data]);
        }
        const alone = [...(await frame([views[0]])), ...(await frame([views[1]]))];
        await frame(views);
        const memory = watchMemory(device);
        await frame(views);
        const together = await frame(views);
        const [made, bytes] = [memory.made, [water.player.memoryBytes]];
        for (let width = 79; width > 70; width--) await frame([{ camera, area: [0, 0, width, width - 32] }]);
        return { alone, together, made, bytes: [...bytes, water.player.memoryBytes] };
      }),
    );
    assert(
      found.alone.every((pixels) => new Set(pixels).size > 50),
      "a viewport is blank",
    );
    assert.deepEqual(found.together, found.alone);
    assert.equal(found.made, 0);
    assert(
      found.bytes[1] < 1.1 * found.bytes[0],
      `resizing took the memory from ${found.bytes[0]} to ${found.bytes[1]}`,
    );
  });

  test("making and freeing the water 50 times leaks nothing", async () => {
    exportAs("small", ownGraph("small_toon"));
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const [{ SpumeFloat, SpumeWater, THREE, newRenderer }, { watchMemory }] = [
          await import("./stage.js"),
          await import("./host.js"),
        ];
        const { renderer, device } = await newRenderer();
        renderer.setSize(16, 16);
        const [scene, camera] = [
          new THREE.Scene().add(new THREE.Group().add(new SpumeFloat())),
          new THREE.PerspectiveCamera().translateY(3),
        ];
        // This one keeps the shaders compiled.
        const resident = await SpumeWater.load(renderer, "/small");
        const memory = watchMemory(device);
        const counts = [];
        for (let round = 0; round <= 50; round++) {
          const water = await SpumeWater.load(renderer, "/small");
          water.createMap("wave.waves", { resolution: 4 });
          renderer.render(scene.add(water), camera);
          const inUse = memory.alive.size;
          water.dispose();
          await device.queue.onSubmittedWorkDone();
          counts.push({
            inUse,
            left: memory.alive.size,
            textures: renderer.info.memory.textures,
            children: scene.children.length,
          });
        }
        resident.dispose();
        return counts;
      }),
    );
    assert(found[0].inUse > found[0].left + 15, "the water's memory was not counted");
    assert.deepEqual(found[50], found[0]);
  });

  test("a new export is loaded while it plays, and a damaged one is not", async () => {
    const folder = exportAs("watched", ownGraph("bare_wave"));
    await withEmptyPage(async (page) => {
      const stage = await page.evaluateHandle(async () => {
        const { water } = await (await import("./stage.js")).newStage("/watched", { watch: true, time: 3 });
        water.setParameter("wave.amplitude", 0.5);
        /** @type {string[]} */
        const faults = [];
        water.onError = (error) => faults.push(error.message);
        return { water, faults };
      });
      const heightNow = () => stage.evaluate(async ({ water }) => (await water.heights([[0, 0]])).columns.height[0]);
      const index = readFileSync(join(folder, "spume.json"), "utf8");
      writeFileSync(join(folder, "spume.json"), index.slice(0, 99));
      await page.waitForFunction(({ faults }) => faults.length > 0, stage);
      // The third request shows that the second has been dealt with.
      for (let request = 0; request < 2; request++) await page.waitForRequest("**/spume.json");
      assertNear(await heightNow(), trochoid(0, 3), 1e-3, "the old water");
      const faults = await stage.evaluate(({ faults }) => faults);
      assert.equal(faults.length, 1);
      assert.match(faults[0], /^the new export was not loaded: spume.json is damaged/);

      spume("export", ownGraph("bare_wave"), "--target", "web", "-o", folder, "--force", "--set", "sea_level=2");
      await page.waitForFunction(({ water }) => water.getParameter("sea_level")[0] === 2, stage);
      assertNear(await heightNow(), 2 + trochoid(0, 3), 1e-3, "the new water, with the old time and parameter");
      await stage.evaluate(({ water }) => water.dispose());
    });
  });

  test("each mistake is logged once, however many frames it lasts, and WebGL is pointed to the bake", async () => {
    await withEmptyPage(async (page, log) => {
      const refusals = await page.evaluate(async () => {
        const [{ SpumeBody, SpumeFloat, SpumeWater, THREE, newStage, newRenderer }, { refusal }] = [
          await import("./stage.js"),
          await import("./host.js"),
        ];
        const { renderer, scene, camera, water, addBox } = await newStage("/bare_wave");
        addBox([1, 1, 1], [0, 0, 0]).add(new SpumeFloat({ density: 0 }), new SpumeBody({ hull: "yacht" })).name =
          "raft";
        for (let frame = 0; frame < 5; frame++) {
          water.update(1 / 60);
          renderer.render(scene, camera);
        }
        const fallback = await newRenderer({ forceWebGL: true });
        return [
          await refusal(() => SpumeWater.load(fallback.renderer, "/pond")),
          await refusal(() => SpumeWater.load(renderer, "/bare_wave", { parameters: { wnd: 1 } })),
          await refusal(() => water.createMap("wave.waves").sample("foam", new THREE.ConstNode(new THREE.Vector2()))),
        ];
      });
      assert.match(refusals[0], /^unsupported: live water needs .*WebGPU.*`spume bake`/);
      assert.match(refusals[1], /^unknown_parameter: there is no parameter `wnd`$/);
      assert.match(refusals[2], /it has no column `foam`/);
      assert.deepEqual(log.splice(0), [
        "Spume: the SpumeFloat of `raft`: its `density`: expected kg/m³ above 0, found 0",
        "Spume: the SpumeBody of `raft`: a body: there is no hull `yacht`: the graph names none",
        "Spume: the graph's output is not a material, so there is nothing to draw: set `visible` to false",
      ]);
    });
  });

  test("the example's boat gets under way and stays afloat", async () => {
    const [source, folder] = [join(ROOT, "examples/three"), join(SITE, "example")];
    rmSync(folder, { recursive: true, force: true });
    for (const name of ["index.html", "main.js", "models.js"]) cpSync(join(source, name), join(folder, name));
    symlinkSync(join(TOOLS, "node_modules"), join(folder, "node_modules"));
    const small = [
      "sea.resolution=64",
      "whitecaps.resolution=64",
      "wakes.resolution=32",
      "wakes.max_particles=2000",
      "warm_up=0",
    ];
    exportAs("example/sea", "game_sea", ...small.map((setting) => `--set=${setting}`));
    const [x, y, z] = await withPage(async (page) => {
      await page.setViewportSize({ width: 64, height: 48 });
      await page.goto(`${origin}/example/`);
      return page.evaluate(async (url) => {
        /** @type {typeof import("../../examples/three/main.js")} */
        const { water, boat } = await import(url);
        const start = boat.position.clone();
        water.autoUpdate = false;
        await new Promise(requestAnimationFrame);
        // One picture is enough on a software GPU.
        water.visible = false;
        for (let frame = 0; frame < 8; frame++) {
          water.update(1 / 8);
          await water.heights([]);
        }
        return boat.position.clone().sub(start).toArray();
      }, "/example/main.js");
    });
    assert(Math.hypot(x, z) > 1 && Math.abs(y) < 0.5, `in a second it moved by ${[x, y, z]}`);
  });

  test("the manual's steps add up to the example's main.js", () => {
    const manual = readFileSync(join(ROOT, "docs/web.md"), "utf8");
    const steps = manual.split("\n## ").find((section) => section.startsWith("A boat")) ?? "";
    const listed = [...steps.matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code).join("\n");
    const bare = (/** @type {string} */ code) =>
      code
        .replace(/^\/\/.*/gm, "")
        .replace(/\n+/g, "\n")
        .trim();
    assert.equal(bare(listed), bare(readFileSync(join(ROOT, "examples/three/main.js"), "utf8")));
  });
}
