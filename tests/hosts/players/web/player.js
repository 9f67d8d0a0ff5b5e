// spume.js against `spume sample`, `spume render` and exact answers.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { CASES, POINTS, ROOT, SECONDS, exportCase, graphFile, readPicture, requireAgreement, spume } from "../cases.js";
import { SITE, assertNear, exportAs, ownGraph } from "./browser.js";

/**
 * The phase of the one Gerstner wave in the export of version 1, by deep water's ω² = g k.
 * @type {(x: number, seconds: number) => number}
 */
function phase(x, seconds) {
  const wavenumber = (2 * Math.PI) / 32;
  return wavenumber * x - Math.sqrt(9.81 * wavenumber) * seconds;
}

/** @param {import("./browser.js").Browser} browser */
export function testPlayer({ withEmptyPage }) {
  before(() => {
    cpSync(join(ROOT, "tests/export_version_1/sea"), join(SITE, "version_1"), { recursive: true });
    exportAs("counter", ownGraph("counter"), "--output", "total.value");
  });

  for (const played of CASES) {
    test(`${played.graph}, played at 60 frames a second, agrees with spume sample`, async (context) => {
      rmSync(join(SITE, played.graph), { recursive: true, force: true });
      exportCase(played, "web", join(SITE, played.graph));
      const answers = await withEmptyPage((page) =>
        page.evaluate(
          async ({ played: { graph, outputs, parameters, body }, points, seconds }) => {
            const { player, submit } = await (await import("./host.js")).load(`/${graph}`);
            for (const [name, value] of Object.entries(parameters ?? {})) player.set(name, value);
            for (let frame = 0; frame <= 60 * seconds; frame++) {
              const now = frame / 60;
              if (body)
                player.setBodies(now, [
                  { ...body, position: body.position.map((at, axis) => at + now * body.velocity[axis]) },
                ]);
              submit((encoder) => player.encode(encoder, now));
            }
            return Promise.all(outputs.map((output) => player.query(output, points)));
          },
          { played, points: POINTS, seconds: SECONDS },
        ),
      );
      played.outputs.forEach((output, index) => {
        context.diagnostic(`${output} is off by ${requireAgreement(played, output, answers[index]).toExponential(1)}`);
      });
    });
  }

  test("an export of format version 1 plays from its warm start", async () => {
    const points = Array.from({ length: 16 }, (_, index) => [1 + 2 * index, 0]);
    const found = await withEmptyPage((page) =>
      page.evaluate(async (points) => {
        const { player } = await (await import("./host.js")).load("/version_1/");
        const total = async () => (await player.query("total.value", [[0, 0]])).columns.value[0];
        const atStart = [player.seconds, await total(), player.title];
        player.set("rate", 2);
        await player.catchUp(2.5);
        const [later, wave, heights] = [
          await total(),
          await player.query("wave.waves", points),
          await player.heights(points),
        ];
        await player.catchUp(5);
        return { atStart, later, wave, heights, book: await player.query("book.waves", points) };
      }, points),
    );
    assert.deepEqual(found.atStart, [2, 120, ""]);
    assert.equal(found.later, 120 + 1 + 29 * 2);
    points.forEach(([x], row) => {
      assertNear(found.wave.columns.dy[row], 0.5 * Math.cos(phase(x, 2.5)), 2e-4, "the wave");
      assertNear(
        found.book.columns.dy[row],
        0.5 * Math.cos(2 * Math.PI * (x / 32 - 0.25)),
        2e-3,
        "the baked wave, one loop on",
      );
      // The water over x rests where x = rest - a sin(phase).
      let rest = x;
      for (let round = 0; round < 20; round++) rest = x + 0.5 * Math.sin(phase(rest, 2.5));
      assertNear(
        found.heights.columns.height[row],
        0.5 * Math.cos(phase(rest, 2.5)),
        2e-3,
        "the height over a fixed point",
      );
    });
  });

  test("a query of more points than one batch holds comes back in order, and a map holds the same wave", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { load, readTexture } = await import("./host.js");
        const { device, player, submit } = await load("/version_1");
        const many = await player.query(
          "wave.waves",
          Array.from({ length: 70_000 }, (_, row) => [row / 1000, 0]),
        );
        const map = player.createMap("wave.waves", 16, 2);
        submit((encoder) => player.encodeMap(encoder, map, [0.8, 0], [1.6, 0.2]));
        const texels = new Float16Array((await readTexture(device, map.texture, 8)).buffer);
        const none = await player.query("wave.waves", []);
        return { dy: [0, 65_535, 65_536, 69_999].map((row) => [row, many.columns.dy[row]]), texels: [...texels], none };
      }),
    );
    for (const [row, dy] of found.dy) assertNear(dy, 0.5 * Math.cos(phase(row / 1000, 2)), 2e-4, `row ${row}`);
    for (let x = 0; x < 16; x++)
      assertNear(found.texels[4 * x + 1], 0.5 * Math.cos(phase(0.1 * (x + 0.5), 2)), 1e-3, `texel ${x}`);
    assert.deepEqual(found.none.columns.dy, []);
  });

  test("a list longer than a page comes whole", async () => {
    const graph = ownGraph("tank");
    exportAs("tank", graph, "--output", "tank.liquid");
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { player } = await (await import("./host.js")).load("/tank");
        const [{ columns }, last] = [await player.query("tank.liquid"), await player.queryList("tank.liquid", 65_536)];
        const places = new Set(columns.x.map((x, row) => `${x},${columns.y[row]},${columns.z[row]}`));
        return [places.size, last.totalRows, 65_536 + last.columns.x.length];
      }),
    );
    const rows = spume("sample", graph, "tank.liquid").trim().split("\n").length - 1;
    assert(rows > 65_536, `${rows} particles fit one page`);
    assert.deepEqual(found, [rows, rows, rows]);
  });

  test("the warm-up is never skipped, a long frame is, and the clock can be set", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { load, refusal } = await import("./host.js");
        const { player, submit } = await load("/counter");
        const total = async () => (await player.query("total.value", [[0, 0]])).columns.value[0];
        const step = async (/** @type {number} */ seconds) => ({
          ...submit((encoder) => player.encode(encoder, seconds)),
          total: await total(),
        });
        const steps = [await step(0), await step(1), await step(0.5)];
        player.restart(86_400);
        await player.catchUp(86_401);
        return { steps, joined: await total(), back: await refusal(() => player.catchUp(3)) };
      }),
    );
    assert.deepEqual(found.steps, [
      { ticks: 30, droppedSeconds: 0, total: 30 },
      { ticks: 8, droppedSeconds: 52 / 60, total: 38 },
      { ticks: 0, droppedSeconds: -0.5, total: 38 },
    ]);
    assert.equal(found.joined, 90);
    assert.match(found.back, /^invalid_value: the time: 3 s is before the state's 86401 s/);
  });

  test("a query holds for the time at which it was asked, whenever the host submits", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { load, refusal } = await import("./host.js");
        const { device, player } = await load("/counter");
        const ask = () => player.query("total.value", [[0, 0]]).then(({ time, columns }) => [time, columns.value[0]]);
        const encoder = device.createCommandEncoder();
        const asked = [0, 0.1, 0.2].map((seconds) => (player.encode(encoder, seconds), ask()));
        device.queue.submit([encoder.finish()]);
        const answers = await Promise.all(asked);

        const held = device.createCommandEncoder();
        player.encode(held, 0.3);
        const tooSoon = await refusal(ask);
        device.queue.submit([held.finish()]);
        return { answers: [...answers, await ask()], tooSoon };
      }),
    );
    assert.deepEqual(found.answers, [
      [0, 30],
      [0.1, 36],
      [0.2, 42],
      [0.3, 48],
    ]);
    assert.match(found.tooSoon, /^not_submitted: submit the encoder/);
  });

  test("a player that joins from a snapshot goes on bit for bit, and spume reads the same bytes", async () => {
    const folder = exportAs("joined", graphFile("foam_history"), "--output", "whitecaps.foam");
    spume("snapshot", graphFile("foam_history"), "--time", "0.1", "-o", join(folder, "tool.snapshot"));
    const found = await withEmptyPage((page) =>
      page.evaluate(async (points) => {
        const { Player, load, refusal } = await import("./host.js");
        const { device, player: first } = await load("/joined");
        const foamLater = async (/** @type {typeof first} */ player) => {
          await player.catchUp(0.2);
          return (await player.query("whitecaps.foam", points)).columns.value;
        };
        await first.catchUp(0.1);
        const plain = await first.snapshot();
        first.set("wind", 17);
        const bytes = await first.snapshot();
        const second = await Player.load(device, "/joined", { pictures: [] });
        await second.restore(bytes);
        const restored = [second.seconds, ...second.get("wind")];
        const runs = [await foamLater(first), await foamLater(second)];
        await second.restore(await (await fetch("/joined/tool.snapshot")).arrayBuffer());
        const other = await Player.load(device, "/counter", { pictures: [] });
        const refusals = [
          await refusal(() => other.restore(bytes)),
          await refusal(() => second.restore(bytes.slice(0, -9))),
        ];
        return { plain: [...plain], restored, runs, fromTool: await foamLater(second), refusals };
      }, POINTS),
    );
    assert.deepEqual(found.restored, [0.1, 17]);
    assert(new Set(found.runs[0]).size > 8, "there is too little foam to tell anything");
    assert.deepEqual(found.runs[1], found.runs[0]);
    assert.match(found.refusals[0], /^snapshot: .* of another graph/);
    assert.match(found.refusals[1], /^damaged: the snapshot is damaged/);

    writeFileSync(join(folder, "browser.snapshot"), Uint8Array.from(found.plain));
    const flags = [
      "--time=0.2",
      "--snapshot",
      join(folder, "browser.snapshot"),
      ...POINTS.map((point) => `--at=${point}`),
    ];
    const rows = spume("sample", graphFile("foam_history"), "whitecaps.foam", ...flags)
      .trim()
      .split("\n")
      .slice(1);
    rows.forEach((row, index) =>
      assertNear(found.fromTool[index], Number(row.split(",")[3]), 5e-3, "foam after each other's snapshot"),
    );
  });

  test("anti-aliasing comes nearer to a supersampled picture, and each viewport keeps its own history", async () => {
    exportAs("small", ownGraph("small_toon"));
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { load, readTexture } = await import("./host.js");
        const { device, player, submit } = await load("/small");
        const views = [
          { name: "a", position: [0, 6, 25] },
          { name: "b", position: [9, 2, 0] },
        ];
        /** The first view's pixels, after some frames of them all. @type {(shown: typeof views, frames: number) => Promise<number[]>} */
        async function draw(shown, frames) {
          /** @type {GPUTexture[]} */
          let pictures = [];
          for (let frame = 0; frame < frames; frame++) {
            submit((encoder) => {
              player.encode(encoder, 0);
              pictures = shown.map(({ name, position }) => {
                player.setViewport(64, 36, name);
                player.setCamera({ position, target: [0, 0, 0], fov: 45 });
                return player.encodePicture(encoder);
              });
            });
          }
          const pixels = [...(await readTexture(device, pictures[0], 4))];
          for (const { name } of shown) player.releaseViewport(name);
          return pixels;
        }
        const plain = await draw([views[0]], 1);
        player.setAntialiasing(true);
        return { plain, steady: await draw([views[0]], 8), beside: await draw(views, 8) };
      }),
    );
    spume("render", ownGraph("small_toon"), "--samples=16", "--size=64x36", "-o", join(SITE, "supersampled.png"));
    const { data } = readPicture(join(SITE, "supersampled.png"));
    const [plain, steady] = [found.plain, found.steady].map((pixels) =>
      Math.hypot(...pixels.map((level, index) => level - data[index])),
    );
    assert(steady < 0.8 * plain, `it is off by ${steady}, and without anti-aliasing by ${plain}`);
    assert.deepEqual(found.beside, found.steady);
  });

  test("a bad value is refused by name, and the player runs on", async () => {
    const found = await withEmptyPage((page) =>
      page.evaluate(async () => {
        const { load, refusal } = await import("./host.js");
        const { player, submit } = await load("/version_1");
        const calls = [
          () => player.set("rat", 1),
          () => player.set("rate", NaN),
          () => player.set("rate", /** @type {never} */ ("2")),
          () => player.set("rate", [1, 2]),
          () => player.set("wave.count", 1.5),
          () => player.set("wave.amplitude", -1),
          () => player.query("wave.foam", [[0, 0]]),
          () => player.query("wave.waves", [[0, Infinity]]),
          () => player.setViewport(0, 10),
          () => player.setViewport(9000, 10),
          () => player.setCamera({ position: [1, 2, 3], target: [0, 0, 0], fov: 500 }),
          () => player.setBodies(0, [{ hull: "yacht", position: [0, 0, 0] }]),
          () => player.setBodies(0, Array(65).fill({ radius: 1, position: [0, 0, 0] })),
          () => submit((encoder) => player.encode(encoder, NaN)),
        ];
        const refusals = [];
        for (const call of calls) refusals.push(await refusal(call));
        await player.catchUp(3);
        const total = (await player.query("total.value", [[0, 0]])).columns.value[0];
        const pending = player.heights([[0, 0]]);
        player.destroy();
        return { refusals: [...refusals, await refusal(() => pending)], total, eye: player.get("camera_position") };
      }),
    );
    const expected = [
      /^unknown_parameter: there is no parameter `rat`$/,
      /`rate`: NaN is not finite/,
      /`rate`: expected a number, found "2"/,
      /`rate`: expected a number, found 2/,
      /`wave.count`: expected a whole number/,
      /`wave.amplitude`: -1 is outside the limits, 0 to 1000 m$/,
      /^unknown_output: .*`wave.foam`; it has `wave.waves`, `total.value`, `book.waves`$/,
      /a query's point: Infinity is not/,
      /the viewport: .* 0 × 10/,
      /^too_large: .* over the limit of 8192 a side/,
      /`camera_fov`: 500 is outside/,
      /there is no hull `yacht`/,
      /65 are over the limit of 64/,
      /the time: .* found NaN/,
      /^destroyed: /,
    ];
    expected.forEach((pattern, index) => assert.match(found.refusals[index], pattern));
    assert.deepEqual([found.total, found.eye], [180, [0, 6, 25]]);
  });

  test("a missing, damaged or newer file gives one message, and Windows line endings none", async () => {
    const shader = "pass_003_store.wgsl";
    /** @type {[string, (text: string) => string | undefined, RegExp][]} */
    const edits = [
      ["spume.json", () => undefined, /^unreadable: cannot read .*\/spume.json: the server answered 404$/],
      [shader, () => undefined, /^unreadable: cannot read .*\/pass_003_store.wgsl: the server answered 404$/],
      [shader, (text) => text.slice(0, 99), /^damaged: pass_003_store.wgsl is damaged: it has been cut short/],
      ["data_16_0002.bin", () => "", /^damaged: data_16_0002.bin is damaged/],
      ["spume.json", (text) => text.slice(0, 999), /^damaged: spume.json is damaged/],
      ["spume.json", () => "null", /^damaged: spume.json is damaged: it does not describe/],
      [
        "spume.json",
        (text) => text.replace("sea_level", "sea_lever"),
        /^damaged: spume.json is damaged: it has been edited/,
      ],
      [
        "spume.json",
        (text) => text.replace(/"version": ?1/, '"version": 7'),
        /^newer_format: spume.json has format version 7/,
      ],
      ["spume.json", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`, /^it was accepted$/],
      [shader, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`, /^it was accepted$/],
    ];
    await withEmptyPage(async (page, log) => {
      for (const [name, edit, expected] of edits) {
        cpSync(join(SITE, "version_1"), join(SITE, "edited"), { recursive: true });
        const file = join(SITE, "edited", name);
        const edited = edit(readFileSync(file, "utf8"));
        if (edited === undefined) rmSync(file);
        else writeFileSync(file, edited);
        const found = await page.evaluate(async () => {
          const { load, refusal } = await import("./host.js");
          return refusal(() => load("/edited"));
        });
        assert.match(found, expected);
      }
      // Chromium itself notes each of the two missing files.
      assert.deepEqual(
        log.splice(0).map((line) => line.includes("404")),
        [true, true],
      );
    });
  });

  test("an export of open_ocean is under 1 MB", (context) => {
    const folder = exportAs("size", "open_ocean");
    const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
    context.diagnostic(`it is ${bytes} bytes`);
    assert(bytes < 1e6);
  });
}
