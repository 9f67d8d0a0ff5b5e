// Tests the Godot addon in the real Godot. The scripts of godot/ play and take notes, and all judging is done here.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { CASES, environment, exportCase, graphFile, POINTS, readPicture, requireAgreement, requireLikeness, ROOT, SECONDS, spume } from "./cases.js";
import { createProject, exportTo, godot, play, playLogged, sets } from "./godot_project.js";

const POND = join(import.meta.dirname, "godot/pond.ron");
const ODD_NAME = 'a "tint" = [1]';
const SEA = graphFile("foam_history");
const GAME_SEA = [
  "game_sea",
  ...sets({ warm_up: 0.2, "sea.resolution": 64, "whitecaps.resolution": 128, "wakes.resolution": 64, "wakes.max_particles": 10000 }),
];

const project = createProject("tests", ...GAME_SEA);
const inProject = (/** @type {string[]} */ ...names) => join(project, ...names);
exportTo(inProject("pond"), POND);
exportTo(inProject("sea"), SEA);

/**
 * @param {number} found
 * @param {number} expected
 * @param {number} tolerance
 * @param {string} what
 */
function near(found, expected, tolerance, what) {
  assert(Math.abs(found - expected) <= tolerance, `${what} is ${found}, not within ${tolerance} of ${expected}`);
}

/**
 * One column of what `spume sample` prints.
 * @param {string} column
 * @param {string[]} words
 */
function sampled(column, ...words) {
  const [names, ...rows] = spume("sample", ...words).trim().split("\n").map((line) => line.split(","));
  return rows.map((row) => Number(row[names.indexOf(column)]));
}

/**
 * Requires exactly one message for each pattern, and no other.
 * @param {string[]} logged
 * @param {RegExp[]} patterns
 */
function requireMessages(logged, patterns) {
  const firstLines = logged.map((message) => message.split("\n")[0]);
  for (const pattern of patterns) {
    assert.equal(firstLines.filter((line) => pattern.test(line)).length, 1, `${pattern} in:\n${firstLines.join("\n")}`);
  }
  assert.equal(logged.length, patterns.length, logged.join("\n"));
}

// This is first, since a new project must play before Godot's editor has ever opened it.
test("the main scene of a new project draws what `spume render` does, also 20 km out", (context) => {
  const far = [16000, 0, -12000];
  play(project, "pictures", { seconds: 0.25, far });
  const render = ["render", ...GAME_SEA, "--time=0.25", "--size=192x108"];
  spume(...render, "-o", inProject("expected.png"));
  spume(...render, ...sets({ camera_position: "(16000,3.2,-11988)", camera_target: "(16000,1,-12000)" }), "-o", inProject("expected_far.png"));
  for (const [found, expected] of [["main", "expected"], ["linear", "expected"], ["far", "expected_far"]]) {
    context.diagnostic(`${found}: ${requireLikeness(inProject(`${found}.png`), inProject(`${expected}.png`))}`);
  }
});

test("queries agree with `spume sample`, from a cold start and from a warm one", (context) => {
  const cases = CASES.map((played) => ({ ...played, folder: played.graph }));
  cases.forEach((played) => exportCase(played, "godot", inProject(played.folder)));
  const warm = { ...cases[0], folder: "warm", parameters: undefined, wind: "--set=wind.value=15" };
  spume("snapshot", SEA, warm.wind, "--time=0.5", "--focus=0,0", "-o", inProject("warm.snapshot"));
  exportTo(inProject("warm"), SEA, warm.wind, "--output=whitecaps.foam", "--snapshot", inProject("warm.snapshot"));
  rmSync(inProject("warm.snapshot"));

  const found = play(project, "cases", { cases: [...cases, warm], seconds: SECONDS, points: POINTS });
  assert.equal(found.warm.start, 0.5);
  for (const played of [...cases, { ...cases[0], folder: "warm" }]) {
    for (const output of played.outputs) {
      const error = requireAgreement(played, output, found[played.folder][output]);
      context.diagnostic(`${played.folder}, ${output}: off by ${error.toExponential(1)}`);
    }
  }
});

test("heights, maps, large queries, long lists, the lengths of arrays, and a clock that is set", () => {
  const spray = [graphFile("whitewater"), ...sets({ "spray.max_particles": 100000, "spray.amount": 40, "spray.particle_radius": 0.03 })];
  exportTo(inProject("particles"), ...spray, "--output=spray.particles");
  const liquid = ["dam_break", ...sets({ warm_up: 0, "whitewater.max_particles": 1000 })];
  exportTo(inProject("liquid"), ...liquid, "--output=whitewater.potentials");
  const [origin, jumps, list_seconds, liquid_seconds] = [[300, 7, -200], [86400, -30], 0.3, 0.02];
  const found = play(project, "answers", { points: POINTS, seconds: SECONDS, origin, jumps, list_seconds, liquid_seconds });

  const at = POINTS.map((point) => `--at=${point}`);
  const heightsAt = (/** @type {number} */ seconds) => sampled("dy", SEA, "sea.waves", `--time=${seconds}`, ...at);
  heightsAt(SECONDS).forEach((height, row) => {
    near(found.last_of_many[row], height, 1e-3, "a point of a second batch");
    near(found.heights.columns.height[row], height + origin[1], 0.02, "a height");
  });
  for (const seconds of jumps) {
    near(found[seconds].time, seconds, 1e-9, "the time after a jump");
    heightsAt(seconds).forEach((height, row) => near(found[seconds].columns.dy[row], height, 1e-3, `a wave at ${seconds} s`));
  }
  for (const [channel, value] of found.map.texel.entries()) {
    near(value, found.samples.columns[found.map.columns[channel]][0], 5e-3, "a map's texel");
  }
  [POINTS[0][0] - 0.005, POINTS[0][1] - 0.005, 0.01, 0.01].forEach((value, index) => near(found.map.placement[index], value, 1e-6, "a map's placement"));

  const count = sampled("id", ...spray, "spray.particles", `--time=${list_seconds}`, "--at=0,0").length;
  assert(count > 70000, `${count} particles do not need a second page`);
  near(new Set(found.ids).size / count, 1, 0.02, "the share of the particles that came");

  // Its spatial hash takes its size from `arrayLength`, of a buffer that Godot rounds up.
  const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value);
  const neighbours = sampled("neighbours", ...liquid, "whitewater.potentials", `--time=${liquid_seconds}`);
  near(sum(found.neighbours) / sum(neighbours), 1, 0.002, "the share of a liquid's neighbours that are found");
});

/**
 * The post is white, the glass red, the background magenta and the water blue-green.
 * @param {Record<string, number[]>} pixels
 * @param {string} name
 */
function requireSorted(pixels, name) {
  const message = `${name}: ${JSON.stringify(pixels)}`;
  const isBlue = (/** @type {number[]} */ [red, green, blue]) => red < green && green < blue;
  const [red, green] = pixels.post_below;
  assert(pixels.post_above.every((light) => light > 0.97), `the post hides the water behind it, ${message}`);
  assert(red < 0.8 * green && green < 0.95 && green > 4 * pixels.open_water[1], `the post is tinted under water, ${message}`);
  assert(pixels.glass_above[0] > 0.75 && pixels.glass_below[0] < 0.1, `the water hides the glass under it alone, ${message}`);
  assert([pixels.open_water, pixels.far_water, pixels.sky].every(isBlue), `water and sky fill the rest, ${message}`);
}

test("the water is drawn round the scene, by its sun and exposure, and with its effects", () => {
  const { found, logged } = playLogged(project, "scene");
  requireMessages(logged, [/orthogonal.*only through a perspective camera/]);
  for (const name of ["plain", "msaa", "subsurface", "taa", "scaled", "WorldEnvironment", "Camera3D", "one_left"]) {
    requireSorted(found[name], name);
  }
  const MAGENTA = [1, 0, 1];
  assert.deepEqual(found.own_sky.sky, MAGENTA);
  assert.deepEqual(found.own_sky.far_water, found.plain.far_water);
  assert.deepEqual(found.hidden.open_water, MAGENTA);
  assert(found.two_waters.post_above[0] < 0.9 && found.two_waters_swapped.post_above[0] < 0.9, "the higher of two waters is drawn");
  found.plain.open_water.forEach((/** @type {number} */ light, /** @type {number} */ channel) => {
    near(found.through_lens[channel], light, 0.005, "the water in a shader that reads the screen");
  });
  assert(found.contact[0] > 2 * found.no_contact[0], `foam meets the post: ${found.contact} and ${found.no_contact}`);
  assert(found.mirrored[0] > 2 * found.unmirrored[0], `a red wall is reflected: ${found.mirrored} and ${found.unmirrored}`);
  assert(found.sun.glitter[0] > 0.9 && found.sun.glitter[1] < 0.3, `a red sun glitters: ${found.sun.glitter}`);
  assert(found.dark_sun.glitter[0] < 0.3, `a dark sun does not: ${found.dark_sun.glitter}`);
  near(found.half_exposure.sky[1] / found.plain.sky[1], 0.5, 0.02, "the light at half the exposure");
  const [centred, jittered] = ["centred", "jittered"].map((name) => readPicture(inProject(`${name}.png`)));
  const shift = 4 * (centred.width - 1);
  const moved = centred.data.subarray(0, -shift).filter((level, at) => Math.abs(level - jittered.data[at + shift]) > 2).length;
  const still = centred.data.filter((level, at) => Math.abs(level - jittered.data[at]) > 2).length;
  assert(moved < 0.2 * still, `the water does not follow the camera's jitter: ${moved} and ${still} bytes differ`);
  for (const owner of ["WorldEnvironment", "Camera3D"]) {
    assert.deepEqual([found[owner].calls, found[owner].effects, found[`${owner}_alone`].calls], [1, 1, 2]);
    assert.deepEqual(found[`${owner}_alone`].open_water, MAGENTA);
  }
});

test("the Mobile renderer draws it too", () => {
  const found = play(project, "scene", { is_brief: true }, "--rendering-method", "mobile");
  for (const name of ["plain", "msaa", "scaled"]) {
    requireSorted(found[name], name);
  }
});

test("pausing, keys, saving, two viewports, resizing, and 50 changes of scene that leak nothing", () => {
  const found = play(project, "life", { odd_name: ODD_NAME });
  assert.deepEqual(readPicture(inProject("shared.png")).data, readPicture(inProject("alone.png")).data);
  assert(found.objects_made <= found.objects_made_when_hidden, `two viewports made ${found.objects_made} objects`);
  assert(found.bytes_resized <= found.bytes_resizing, "old sizes are kept");
  const other = readPicture(inProject("other.png"));
  assert.deepEqual([other.width, other.height], [96, 72]);
  assert(new Set(other.data).size > 30, "the second viewport is blank");

  near(found.played, 0.1, 1e-6, "the time that six frames take");
  near(found.slowed, 0.025, 1e-6, "that time at a quarter of the speed");
  assert.equal(found.paused, 0);
  near(found.keyed_crest, 0.75, 0.01, "the amplitude that an AnimationPlayer set");
  assert.deepEqual(found.saved, [0.75, 12, "ff0000ff"]);

  assert.equal(found.resumed, 51, "each query that was under way came back");
  assert.equal(found.bytes_after, found.bytes_before);
  assert.equal(found.objects_after, found.objects_before);
});

for (const [engine, swell] of [["GodotPhysics3D", 0.5], ["Jolt Physics", undefined]]) {
  test(`bodies float as Archimedes has it, in ${engine}`, () => {
    const level = 2;
    writeFileSync(inProject("override.cfg"), `[physics]\n3d/physics_engine="${engine}"\n`);
    const found = play(project, "floats", { level, swell }, "--resolution", "64x64");
    rmSync(inProject("override.cfg"));
    // A cap a quarter of a ball's width deep is 5/32 of it. A V-shaped hull's volume goes by its draught squared.
    const heights = { cube: 0, slab: 0, light: 0.499, ball: 0, buoy: 0.25, hull: -0.5 };
    for (const [name, height] of Object.entries(heights)) {
      near(found[name].height, height, 0.02, `the height of the ${name}`);
      near(found[name].speed, 0, 0.02, `the speed of the ${name}`);
    }
    near(found.slab.tilt, 0, 0.01, "the slab's tilt");
    near(found.hull.tilt, 0, 0.01, "the hull's tilt");
    assert(found.stone.height < -5, "a stone sinks");

    // 1500 N on 2000 kg, against a drag of 1.5 /s.
    near(found.towed.speed, 0.5, 0.02, "the speed of the towed slab");
    near(found.towed.height, 0, 0.005, "the height of the towed slab, which has a wake");
    assert(found.with_wakes.some((/** @type {number} */ height) => Math.abs(height - level) > 0.01), "it has no wake");
    assert(found.without_wakes.every((/** @type {number} */ height) => height === level));

    if (swell) {
      /** @type {number[][]} */
      const ride = found.ride;
      assert(Math.max(...ride.map(([, water]) => Math.abs(water - level))) > 0.9 * Number(swell), "there is no swell");
      ride.forEach(([body, water]) => near(body, water, 0.08, "the slab's height on a swell"));
    }
  });
}

test("bad input gives one message each", () => {
  /** @type {Record<string, [(folder: string, shader: string) => void, RegExp]>} */
  const damages = {
    no_index: [(folder) => rmSync(join(folder, "spume.json")), /no_index\/spume\.json: it cannot be read/],
    no_shader: [(_, shader) => rmSync(shader), /no_shader\/spume_data\/.*\.spv: it cannot be read/],
    cut_shader: [(_, shader) => writeFileSync(shader, ""), /cut_shader\/spume_data\/.*\.spv: it has been cut short/],
    edited: [(folder) => edit(folder, "[12.0]", "[13.0]"), /edited\/spume\.json: it has been cut short or changed/],
    newer: [(folder) => edit(folder, /"version": ?1/, '"version":2'), /newer\/spume\.json: it has format 2, and this addon reads up to 1/],
    generic: [(folder) => spume("export", SEA, "-o", folder, "--force"), /generic\/spume\.json: its target is `generic`/],
  };
  /** @type {(folder: string, from: string | RegExp, to: string) => void} */
  const edit = (folder, from, to) => writeFileSync(join(folder, "spume.json"), readFileSync(join(folder, "spume.json"), "utf8").replace(from, to));
  for (const [name, [damage]] of Object.entries(damages)) {
    cpSync(inProject("sea"), inProject(name), { recursive: true });
    const shader = readdirSync(inProject(name, "spume_data")).find((file) => file.endsWith(".spv"));
    damage(inProject(name), inProject(name, "spume_data", String(shader)));
  }
  // Git on Windows does this, and it is no damage.
  edit(inProject("sea"), /\n/g, "\r\n");
  const { found, logged } = playLogged(project, "bad_input", { damaged: Object.keys(damages) });
  edit(inProject("sea"), /\r/g, "");
  Object.keys(damages).forEach((name) => rmSync(inProject(name), { recursive: true }));

  requireMessages(logged, [
    ...Object.values(damages).map(([, message]) => message),
    /SpumeWater `Sea`: parameter `wnid`: .* has no parameter of that name/,
    /parameter `wind`: nan is not finite/,
    /parameter `warm_up`: -1.0 is outside the limits, 0.0 to 3600.0 s/,
    /parameter `sea_level`: expected a number, found Vector2/,
    /time: inf is outside the limit/,
    /output `sea.wave`: .* This export has: sea.waves/,
    /a query of `sea.waves`: the point \(inf, inf\) is not finite/,
    /SpumeBody `\/root\/Sea\/Boat`: there is no hull/,
  ]);
  assert.deepEqual(found, { accepted: Array(4).fill(false), answers: [{}, {}, {}], loaded: Array(6).fill(false), wind: 12, rows: 1 });
});

test("with no RenderingDevice it points to the bake, and bodies float on a level sea", () => {
  for (const [frames, ...words] of [["300", "--headless"], ["3", "--rendering-method", "gl_compatibility"]]) {
    const { found, logged } = playLogged(project, "no_device", { frames: Number(frames) }, "--disable-vsync", ...words);
    // A software OpenGL cannot set the vertical sync, and Godot says so.
    requireMessages(logged.filter((message) => !message.includes("V-Sync")), [/Forward\+ or Mobile.*spume bake/]);
    assert.deepEqual(found.answer, {});
    if (words[0] === "--headless") {
      near(found.height, 0.25, 0.02, "the height of a cube a quarter as dense as water");
    }
  }
});

test("exporting again reloads the water, and half an export leaves it running", () => {
  const [folder, shorter] = [inProject("reloaded"), "--set=wave.wavelength=9"];
  exportTo(folder, POND);
  const words = ["export", POND, shorter, "--target=godot", "--force", "-o", folder];
  const { found, logged } = playLogged(project, "reload", { seconds: 0.5, spume: environment("SPUME"), words });
  requireMessages(logged, [/reloaded\/spume\.json: it has been cut short/]);
  const sample = [POND, "wakes.waves", "--time=0.5", "--at=0,0", "--set=swell.value=0.5"];
  const [[before], [after]] = [sampled("dy", ...sample), sampled("dy", ...sample, shorter)];
  assert(Math.abs(before - after) > 0.05);
  near(found.before.columns.dy[0], before, 1e-3, "the height at first");
  near(found.meanwhile.columns.dy[0], before, 1e-3, "the height while the export is damaged");
  near(found.after.columns.dy[0], after, 1e-3, "the height after the reload");
  near(found.mapped_after, after, 2e-3, "a map after the reload");
});

test("it shows in Godot's editor, with its parameters in the inspector", () => {
  const notes = inProject("notes.txt");
  assert.deepEqual(godot("--path", project, "--editor", "--single-window", "--fixed-fps", "60", "res://scenarios/editor.tscn", "--", notes), []);
  const found = JSON.parse(readFileSync(notes, "utf8"));
  assert(found.time > 0, "its clock runs");
  assert(found.shown[2] > 1.5 * found.shown[0] && found.hidden[2] <= found.hidden[0], `${found.shown}, and hidden ${found.hidden}`);
  assert(found.rows.includes(`parameters/${ODD_NAME}`) && found.groups.includes('Sea "state"'), JSON.stringify(found));
  assert(found.tooltip.includes('How [b]high[/b] | "it" is.'), `its tooltip is: ${found.tooltip}`);
  assert.equal(found.hint, "0.0,2.0,0.001,or_greater,suffix:m or_less");
  assert.equal(found.revert, 0);
  assert.deepEqual(["SpumeWater", "SpumeFloat", "SpumeBody"].map((name) => found.bases[name]), ["Node3D", "Node3D", "Node3D"]);
  const saved = readFileSync(inProject("scenarios/editor.tscn"), "utf8");
  assert.match(saved, /^parameters\/swell = 0.25$/m);
  assert.doesNotMatch(saved, /compositor|sub_resource|tint|^time/im);
});

test("a packed game has the export's files, though the editor has never opened its project", () => {
  const game = createProject("game", graphFile("own_node"), "--output=book.waves");
  const played = CASES.find(({ graph }) => graph === "own_node");
  assert(played);
  cpSync(join(game, "scenarios/export_presets.cfg"), join(game, "export_presets.cfg"));
  const pack = join(game, "packed/game.pck");
  mkdirSync(join(game, "packed"));
  assert.deepEqual(godot("--headless", "--path", game, "--export-pack", "Game", pack), []);
  // Godot starts the addon's hook at another point once it knows the project.
  assert.deepEqual(godot("--headless", "--path", game, "--export-pack", "Game", join(game, "packed/again.pck")), []);
  assert(readFileSync(join(game, "packed/again.pck")).includes(".comp.spv"));

  const cases = [{ folder: "", outputs: ["book.waves"] }];
  const found = play(join(game, "packed"), "cases", { cases, seconds: SECONDS, points: POINTS }, "--main-pack", pack);
  requireAgreement(played, "book.waves", found[""]["book.waves"]);
});

test("every script is typed, and Godot has no warning for it", () => {
  const typed = createProject("typed", SEA);
  cpSync(join(ROOT, "examples/godot"), join(typed, "example"), { recursive: true });
  cpSync(join(ROOT, "engines/godot/spume_ocean.gd"), join(typed, "spume_ocean.gd"));
  const warnings = ["untyped_declaration", "unused_variable", "unused_parameter", "unused_private_class_variable", "unused_signal", "unreachable_code", "shadowed_variable", "shadowed_variable_base_class", "shadowed_global_identifier", "missing_tool"];
  const lines = warnings.map((name) => `gdscript/warnings/${name}=2\n`).join("");
  appendFileSync(join(typed, "project.godot"), `\n[debug]\ngdscript/warnings/directory_rules={}\n${lines}`);
  assert.deepEqual(godot("--headless", "--path", typed, "--import"), []);
  const folders = ["", "addons/spume", "scenarios", "example"];
  const scripts = folders.flatMap((folder) => readdirSync(join(typed, folder))).filter((file) => file.endsWith(".gd"));
  const found = play(typed, "compile", { folders: folders.map((folder) => `res://${folder}`) }, "--headless");
  assert.equal(found.compiled, scripts.length);
});
