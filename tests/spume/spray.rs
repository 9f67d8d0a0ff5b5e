//! How spray is drawn and lit, on a ball of it that the tests place, and what the wind does to Whitewater's own.

use crate::commands::exr_channels;
use crate::support::*;

/// A ball of particles of one tier. With a `kind` of 0 or more, only the spray of that kind has any size.
const BALL_MANIFEST: &str = r#"inputs: [
        (name: "count", type: "Int", default: 3000),
        (name: "center", type: "Vec3", varies: Uniform, default: (0, 6, 0)),
        (name: "radius", type: "Float", varies: Uniform, default: 1),
        (name: "size", type: "Float", varies: Uniform, default: 0.02),
        (name: "velocity", type: "Vec3", varies: Uniform, default: (0, 6, 0)),
        (name: "age", type: "Float", varies: Uniform, default: 0.2),
        (name: "fade", type: "Float", varies: Uniform, default: 0),
        (name: "tier", type: "Int", default: 0),
        (name: "kind", type: "Int", default: -1),
        (name: "reversed", type: "Bool", default: false),
    ],
    outputs: [(name: "particles", type: "Particles")],
    body: Passes(shader: "ball.wgsl")"#;

const BALL: &str = "
import spume::math::{TAU, pcg, unit_float};
import spume::particles::{Particle, spray_kind};

fn out_particles_count() -> u32 {
    return u32(input::count());
}

fn out_particles_particle(index: u32) -> Particle {
    let id = select(index, u32(input::count()) - 1u - index, input::reversed());
    let y = 2.0 * unit_float(pcg(3u * id + 100000u)) - 1.0;
    let angle = TAU * unit_float(pcg(3u * id + 100001u));
    let level = sqrt(1.0 - y * y) * vec2f(cos(angle), sin(angle));
    let radius = input::radius() * pow(unit_float(pcg(3u * id + 100002u)), 1.0 / 3.0);
    var particle = Particle();
    particle.position = input::center() + radius * vec3f(level.x, y, level.y);
    particle.velocity = input::velocity();
    particle.tier = u32(input::tier());
    particle.size = input::size() * f32(input::kind() < 0 || i32(spray_kind(id)) == input::kind());
    particle.age = input::age();
    particle.fade = input::fade();
    particle.id = id;
    return particle;
}";

/// The eye is 8 m from the ball, level with it, and looks along -Z at a black wall. The sun is in the direction of +X.
/// `roof` is out of the way until a test moves it.
fn ball_graph(folder: &Folder, material: &str) {
    folder.node("ball", BALL_MANIFEST, BALL);
    let nodes = format!(
        r#""ball": (kind: "ball"),
        "sky": (kind: "sky", values: {{"sun_direction": 0, "sun_elevation": 40, "clouds": 0, "visibility_km": 1000}}),
        "wall": (kind: "box", values: {{"position": (0, 6, -3), "size": (8, 8, 0.1), "color": (0, 0, 0, 1)}}),
        "roof": (kind: "box", wires: {{"bodies": "wall.bodies"}}, values: {{"position": (0, 6, 500), "size": (6, 0.1, 4)}}),
        "water": (kind: "{material}", wires: {{"particles": "ball.particles", "sky": "sky.sky", "bodies": "roof.bodies"}},
            values: {{"glare": 0, "support_foam": false}})"#
    );
    folder.graph(r#""camera_position": (0, 6, 8), "camera_target": (0, 6, 0), "camera_fov": 30"#, &nodes);
}

/// The green channel of a linear picture.
struct Picture {
    width: usize,
    light: Vec<f64>,
}

impl Picture {
    /// `sets` are separated by spaces.
    fn of(folder: &Folder, [width, height]: [usize; 2], sets: &str) -> Self {
        let sets: String = sets.split_whitespace().map(|set| format!(" --set {set}")).collect();
        folder.run(&format!("render graph.ron -o out.exr --size {width}x{height} {sets}")).succeeds();
        let green = exr_channels(folder.path("out.exr")).into_iter().find(|channel| channel.0 == "G");
        Self { width, light: green.unwrap().1 }
    }

    /// The mean over a rectangle, whose edges are shares of the picture from the top left.
    fn mean(&self, across: [f64; 2], down: [f64; 2]) -> f64 {
        let height = self.light.len() / self.width;
        let pixels = |[from, to]: [f64; 2], size: usize| {
            (from * size as f64).round() as usize..(to * size as f64).round() as usize
        };
        let rows =
            pixels(down, height).map(|row| &self.light[row * self.width..][pixels(across, self.width)]);
        mean(&rows.flatten().copied().collect::<Vec<_>>())
    }

    fn middle(&self) -> f64 {
        self.mean(MIDDLE, MIDDLE)
    }
}

const SIZE: [usize; 2] = [48, 48];
const MIDDLE: [f64; 2] = [0.42, 0.58];
const WHOLE: [f64; 2] = [0.0, 1.0];

fn ball() -> impl Fn(&str) -> Picture {
    let folder = Folder::new();
    ball_graph(&folder, "material");
    move |sets| Picture::of(&folder, SIZE, sets)
}

#[test]
fn spray_is_darker_in_a_bodys_shadow_and_glows_against_the_sun() {
    let picture = ball();
    let wall = picture("ball.count=0").middle();
    let sunlit = picture("").middle() - wall;
    // Out of view, between the ball and the sun.
    let shaded = picture("roof.position=4,9.4,0").middle() - wall;
    assert!(shaded > 0.1 * sunlit && shaded < 0.7 * sunlit, "{shaded} in shadow, {sunlit} in the sun");

    // Thin mist, under a low sun that a low wall does not hide.
    let mist = |sets: &str| {
        let thin = "ball.kind=3 ball.count=300 sky.sun_elevation=25 wall.size=8,2,0.1 wall.position=0,6,-6";
        picture(&format!("{thin} {sets}")).middle()
    };
    let [against, with] = [270, 90].map(|degrees| {
        let sun = format!("sky.sun_direction={degrees}");
        mist(&sun) - mist(&format!("{sun} water.spray_color=0,0,0,1"))
    });
    assert!(with > 0.0 && against > 1.7 * with, "{against} against the sun, {with} with it");
}

#[test]
fn spray_is_darker_in_a_trough_that_a_low_sun_does_not_reach() {
    let folder = Folder::new();
    folder.node("ball", BALL_MANIFEST, BALL);
    // The crests are at X = 0 and 16. The eye is over the second, and looks past the first into the sun.
    let nodes = r#""ball": (kind: "ball", values: {"center": (6, 0, 0), "radius": 0.5, "kind": 0, "size": 0.03, "count": 9000}),
        "sea": (kind: "gerstner", values: {"count": 1, "wavelength": 16, "amplitude": 2, "choppiness": 0}),
        "sky": (kind: "sky", values: {"sun_direction": 180, "sun_elevation": 8, "clouds": 0}),
        "water": (kind: "material", wires: {"waves": "sea.waves", "particles": "ball.particles", "sky": "sky.sky"},
            values: {"glare": 0, "support_foam": false, "spray_shadow": 0})"#;
    folder.graph(r#""camera_position": (14, 2.5, 0), "camera_target": (6, 0, 0), "camera_fov": 30"#, nodes);
    let [shaded, sunlit] = ["", "sea.amplitude=0 sea_level=-2"]
        .map(|sets| Picture::of(&folder, SIZE, sets).mean([0.46, 0.54], [0.46, 0.54]));
    assert!(shaded < 0.75 * sunlit, "{shaded} behind a wave, {sunlit} over a calm");
}

#[test]
fn spray_shadows_itself_and_the_ground() {
    let picture = ball();
    let sides = |sets: &str| {
        let dense = picture(&format!("ball.count=12000 sky.sun_elevation=15 {sets}"));
        dense.mean([0.3, 0.4], MIDDLE) / dense.mean([0.6, 0.7], MIDDLE)
    };
    assert_within(sides("water.spray_shadow=0"), 1.0, 0.12, "the far side over the near, with no shadows");
    let shaded = sides("");
    assert!(shaded < 0.7, "the far side over the near is {shaded}");

    // Flecks of foam have a known cross-section, so the optical depth through the ball's middle is known too.
    let (count, size, fleck_depth, share_taken) = (10_000.0, 0.01_f64, 1.5, 0.5);
    let depth = count * fleck_depth * size.powi(2) * 2.0 / (4.0 / 3.0);
    let ground = |sets: &str| {
        // The ball is 2 m up and 2 m towards a sun at 45°, so its shadow is centred on the origin.
        let scene = "sea_level=-5 water.bed=0 sky.sun_elevation=45 camera_position=0,3,2 camera_target=0,0,0 camera_fov=10";
        picture(&format!("{scene} ball.center=2,2,0 ball.tier=1 ball.size={size} {sets}")).middle()
    };
    let [open, dark] = ["", "roof.position=4,4,0"].map(|roof| ground(&format!("ball.count=0 {roof}")));
    let transmitted = (ground(&format!("ball.count={count}")) - dark) / (open - dark);
    assert_within(-transmitted.ln(), share_taken * depth, 0.15, "the optical depth of the shadow");
}

#[test]
fn every_kind_is_drawn_until_it_fades_or_is_hidden() {
    let folder = Folder::new();
    ball_graph(&folder, "material");
    let mut sea = Sea::of(Ocean::open(folder.path("graph.ron"), &[]).unwrap());
    let picture = |sea: &mut Sea| sea.ocean.render(0.0, 32, 32).unwrap();
    let brightness = |pixels: &[u8]| pixels.iter().map(|&byte| u32::from(byte)).sum::<u32>();
    let wall = picture(sea.set("water.spray_shadow", 0).set("ball.count", 0));
    sea.set("ball.count", 3000);
    for kind in 0..4 {
        assert!(brightness(&picture(sea.set("ball.kind", kind))) > brightness(&wall) + 1000, "kind {kind}");
    }
    assert!(picture(sea.set("ball.age", 3)) == wall, "old mist");
    assert!(picture(sea.set("ball.age", 0.2).set("ball.kind", -1).set("ball.fade", 1)) == wall, "faded");
    assert!(picture(sea.set("ball.fade", 0).set("ball.center", "0,6,-6")) == wall, "behind the wall");
    assert!(picture(sea.set("ball.center", "0,6,8").set("ball.radius", 0)) == wall, "all at the eye");
}

/// The taller picture has its mist on another level of the pyramid, under a finest level of half its size.
#[test]
fn mist_is_the_same_at_any_resolution_and_ends_at_an_outline() {
    let folder = Folder::new();
    ball_graph(&folder, "material");
    let mist = "ball.kind=3 ball.count=1000";
    let [coarse, fine] =
        [[4, 120], [40, 1200]].map(|size| Picture::of(&folder, size, mist).mean(WHOLE, [0.3, 0.7]));
    assert_within(fine, coarse, 0.08, "the mean light");

    // A black board before the lower half of the ball.
    let board = "roof.position=0,5,4 roof.size=8,2,0.01 roof.color=0,0,0,1";
    let [clear, misty] =
        ["ball.count=0", mist].map(|sets| Picture::of(&folder, [40, 1200], &format!("{board} {sets}")));
    let [above, below] =
        [[0.49, 0.497], [0.503, 0.51]].map(|rows| misty.mean(WHOLE, rows) - clear.mean(WHOLE, rows));
    assert!(above > 0.02 && below < 0.08 * above, "{above} above the edge, {below} below it");
}

#[test]
fn mist_is_torn_into_veils_that_lie_along_the_wind() {
    const SIDE: usize = 96;
    let folder = Folder::new();
    folder.node("ball", BALL_MANIFEST, BALL);
    // Seen from above, against a black board.
    let nodes = r#""ball": (kind: "ball", values: {"center": (0, 6, 0), "radius": 3, "kind": 3, "count": 6000}),
        "sea": (kind: "spectrum", values: {"resolution": 64, "cascades": 1, "wind_speed": 20, "fetch_km": 1}),
        "board": (kind: "box", values: {"position": (0, 2, 0), "size": (20, 0.1, 20), "color": (0, 0, 0, 1)}),
        "water": (kind: "material", wires: {"waves": "sea.waves", "particles": "ball.particles", "bodies": "board.bodies"},
            values: {"glare": 0, "support_foam": false, "spray_shadow": 0})"#;
    folder.graph(r#""camera_position": (0, 22, 0), "camera_target": (0, 0, 0), "camera_fov": 12"#, nodes);
    let [along_x, along_z] = [0, 90].map(|degrees| {
        let light = Picture::of(&folder, [SIDE, SIDE], &format!("sea.wind_direction={degrees}")).light;
        let [across, down] = [1, SIDE].map(|apart| {
            let pixels = (0..light.len() - SIDE).filter(|at| at % SIDE < SIDE - 1);
            rms(&Vec::from_iter(pixels.map(|at| light[at + apart] - light[at])))
        });
        down / across
    });
    assert!(
        along_x > 1.5 && along_z < 1.0 / 1.5,
        "the change along Z over that along X: {along_x}, {along_z}"
    );
}

#[test]
fn lit_spray_looks_the_same_when_summed_in_bands_and_in_another_order() {
    let folder = Folder::new();
    ball_graph(&folder, "material");
    let whole = Picture::of(&folder, SIZE, "");
    folder.run("new node banded --from material").succeeds();
    let manifest = std::fs::read_to_string(folder.path("nodes/banded.ron")).unwrap();
    let banded = manifest.replace(
        r#""MAX_BAND_PIXELS": 2300000"#,
        &format!(r#""MAX_BAND_PIXELS": {}"#, SIZE[0] * SIZE[1] * 10 / 42),
    );
    assert_ne!(banded, manifest);
    folder.write("nodes/banded.ron", banded.replace(r#""ceil(viewport_height / BAND_ROWS)""#, "5"));
    ball_graph(&folder, "banded");
    assert!(Picture::of(&folder, SIZE, "ball.reversed=true").light == whole.light);
}

/// Several passes empty the sums that they read, so each must run with those that fill them.
#[test]
fn a_paused_picture_comes_back_when_a_change_is_undone() {
    let folder = Folder::new();
    ball_graph(&folder, "material");
    let mut sea = Sea::of(Ocean::open(folder.path("graph.ron"), &[]).unwrap());
    let first = sea.ocean.render(0.0, 32, 32).unwrap();
    for (name, changed, before) in [
        ("water.spray_shadow", "4", "1"),
        ("water.spray_color", "1,0,0,1", "0.84,0.89,0.91,1"),
        ("sky.sun_direction", "90", "0"),
    ] {
        assert!(sea.set(name, changed).ocean.render(0.0, 32, 32).unwrap() != first, "{name}");
        assert!(sea.set(name, before).ocean.render(0.0, 32, 32).unwrap() == first, "{name}");
    }
}

/// Whitewater over 16 m of one steep wave, whose crest is at X = 0 at the start.
fn steep_wave(values: &str) -> Sea {
    let nodes = format!(
        r#""sea": (kind: "gerstner", values: {{"count": 1, "wavelength": 12, "amplitude": 1.2, "choppiness": 1.5}}),
        "white": (kind: "whitewater", wires: {{"waves": "sea.waves"}},
            values: {{"size": 16, "resolution": 32, "amount": 0.05, "max_particles": 50000, {values}}})"#
    );
    Sea::new("", &nodes)
}

#[test]
fn only_a_gale_tears_spindrift_and_it_leaves_the_crests_downwind() {
    let mut sea = steep_wave(r#""trapped_air": 0, "wave_crests": 0, "crest_threshold": 1, "wind": (0, 25)"#);
    let mut born = |name: &str, value: &str| {
        sea.set(name, value).ocean.restart(0.0);
        sea.items("white.particles", tick(1))
    };
    assert!(born("white.spindrift", "0").is_empty());
    let torn = born("white.spindrift", "60");
    assert!(torn.len() > 100, "{}", torn.len());
    assert!(
        mean(&torn.iter().map(|it| it.at.y).collect::<Vec<_>>()) > 0.6,
        "from the upper half of the crests"
    );
    assert!(
        torn.iter().all(|it| it.tier == 0 && it.velocity.y > 0.0 && (6.0..15.0).contains(&it.velocity.z))
    );
    // Half way from the wind at which it starts to that at which it is full.
    assert_within(born("white.wind", "0,18").len() as f64, 0.5 * torn.len() as f64, 0.15, "in a lesser gale");
    assert!(born("white.wind", "0,13").is_empty());
}

#[test]
fn floating_mist_takes_up_the_wind_while_drops_fall_and_eddies_scatter_it() {
    let mut sea = steep_wave(r#""floating_mist": true, "wind": (0, 4), "launch": 3, "spray_drag": 0"#);
    let (seconds, drag, terminal) = (tick(6), 2.0, dvec3(0.0, -0.25, 4.0));
    // How many particles of spray keep to the closed form of mist, and how many to that of a drop.
    let tally = |sea: &mut Sea| {
        let [before, after] = [10, 16].map(|number| sea.items("white.particles", tick(number)));
        let is_high = |it: &&Item| it.tier == 0 && it.at.y > 1.5 && it.velocity.y > 0.0;
        let mut counts = [0.0; 3];
        for start in before.iter().filter(is_high) {
            let Some(end) = after.iter().find(|it| it.id == start.id) else { continue };
            let mist = terminal + (start.velocity - terminal) * (-drag * seconds).exp();
            let drop = start.velocity - dvec3(0.0, GRAVITY * seconds, 0.0);
            counts[[mist, drop].iter().position(|it| it.distance(end.velocity) < 1e-3).unwrap_or(2)] += 1.0;
        }
        counts
    };
    sea.set("white.amount", 0.3);
    let [mist, drops, neither] = tally(&mut sea);
    assert!(neither == 0.0 && (0.02..0.09).contains(&(mist / drops)), "{mist} of mist, {drops} drops");
    sea.set("white.turbulence", 0.2).ocean.restart(0.0);
    let [steady, _, stirred] = tally(&mut sea);
    assert!(steady == 0.0 && stirred > 0.5 * mist, "{steady} steady, {stirred} stirred");
}

#[test]
fn particles_fade_out_on_a_circle_inside_the_window() {
    let folder = Folder::new();
    let manifest = r#"inputs: [(name: "particles", type: "Particles")], outputs: [(name: "value", type: "Vec3")],
        body: Function("fades.wgsl")"#;
    let shader = "fn out_value(p: Point) -> vec3f {
        let particle = input::particles::particle(u32(p.rest.x) * input::particles::count() / 400u);
        return vec3f(particle.position.xz, particle.fade);
    }";
    folder.node("fades", manifest, shader);
    let nodes = r#""sea": (kind: "gerstner", values: {"count": 1, "wavelength": 4, "amplitude": 0.45, "choppiness": 1.5}),
        "white": (kind: "whitewater", wires: {"waves": "sea.waves"},
            values: {"size": 16, "resolution": 64, "amount": 0.1, "max_particles": 50000}),
        "fades": (kind: "fades", wires: {"particles": "white.particles"})"#;
    // Sampling centres the window on the points, so they lie evenly about the origin, and only half name a particle.
    let points = line(-399.0, 1.0, 799);
    let columns =
        folder.open("", nodes).columns("fades.value", ["value_0", "value_1", "value_2"], 0.2, &points);
    let fades = |radii: std::ops::Range<f64>| -> Vec<f64> {
        (399..799)
            .filter(|&row| radii.contains(&columns[0][row].hypot(columns[1][row])))
            .map(|row| columns[2][row])
            .collect()
    };
    assert_eq!(mean(&fades(0.0..5.0)), 0.0);
    assert!((0.3..0.7).contains(&mean(&fades(6.3..6.9))));
    assert_eq!(mean(&fades(8.0..12.0)), 1.0);
}

#[test]
fn foam_ages_by_the_clock_and_thins_and_costs_nothing_unless_it_is_read() {
    let nodes = r#""bow": (kind: "sphere", values: {"velocity": (5, 0, 0)}),
        "flat": (kind: "gerstner", values: {"count": 1, "amplitude": 0}),
        "clock": (kind: "expression", values: {"code": "f32(seconds() < 0.1)"}),
        "white": (kind: "whitewater", wires: {"waves": "flat.waves", "bodies": "bow.bodies", "emission_mask": "clock.value"},
            values: {"size": 16, "resolution": 32, "max_particles": 50000, "launch": 0.1, "collide": false, "foam_lifetime": 3})"#;
    let mut sea = Sea::new("", nodes);
    let points = square([0.0, 0.0], 8.0, 16);
    let mut foam_at = |seconds| {
        ["foam", "foam_age", "foam_thickness"]
            .map(|name| sea.values(&format!("white.{name}"), seconds, &points))
    };
    let ([cover, young, thick], [_, old, thin]) = (foam_at(1.0), foam_at(2.0));
    let (mut covered, mut clear) = (0, 0);
    for row in 0..points.len() {
        if cover[row] == 0.0 {
            clear += 1;
            assert!(young[row] < 0.05 && thick[row] < 0.05);
        } else if (0.2..0.95).contains(&cover[row]) {
            covered += 1;
            assert!((0.6..1.0).contains(&young[row]), "{}", young[row]);
            assert_within(old[row] - young[row], 1.0, 0.03, "a second's ageing");
            let rafts = -(1.0 - cover[row]).ln();
            assert_within(thick[row], rafts / (1.0 + rafts), 0.02, "the depth of overlapping rafts");
            assert!(thin[row] < thick[row]);
        }
    }
    assert!(covered > 2 && clear > 100, "{covered} covered, {clear} clear");

    let folder = Folder::new();
    let runs = |wires: &str, pass: &str| {
        folder.graph("", &format!(r#"{nodes}, "water": (kind: "material", wires: {{{wires}}})"#));
        folder
            .run("plan graph.ron")
            .succeeds()
            .lines()
            .any(|line| line.starts_with("frame") && line.contains(pass))
    };
    assert!(runs(r#""custom_foam": "white.foam_age""#, "foam_life"));
    assert!(!runs(r#""custom_foam": "white.foam", "particles": "white.particles""#, "foam_life"));
    for pass in ["spray", "puff", "splat", "resolve_lit"] {
        assert!(runs(r#""particles": "white.particles""#, pass) && !runs("", pass), "{pass}");
    }
}
