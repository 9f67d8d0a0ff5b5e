//! Tiers, the picture's scale, and memory that is shared within a frame.

use serde_json::Value;

use crate::game::Gpu;
use crate::reference_pictures::shipped_names;
use crate::support::*;

const TIERED: &str = r#"(version: 1, tiers: {"low": {"n.value": 3, "sea_level": 2}}, nodes: {
    "n": (kind: "constant", values: {"value": 1}),
    "sum": (kind: "expression", wires: {"a": "n.value"}, values: {"code": "a + 10.0 * scene::sea_level()"}),
})"#;

fn planned(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("plan {arguments} --format json")).succeeds()).unwrap()
}

#[test]
fn a_tier_overrides_the_graph_and_a_set_overrides_the_tier() {
    let folder = Folder::new();
    folder.write("graph.ron", TIERED);
    for (flags, value) in
        [("", "1"), ("--tier high", "1"), ("--tier low", "23"), ("--set n.value=4 --tier low", "24")]
    {
        let printed = folder.run(&format!("sample graph.ron sum.value --at 0,0 {flags}")).succeeds();
        assert_eq!(printed.trim().rsplit(',').next().unwrap().parse::<f32>(), value.parse(), "{flags}");
    }
    folder.run("export graph.ron -o sea --tier low --output sum.value").succeeds();
    assert!(folder.run("sample sea sum.value --at 0,0").succeeds().contains(",23"));
    folder.run("sample sea sum.value --at 0,0 --tier low").fails(1, &["an export has one tier"]);
    folder.run("new graph copy.ron --from graph.ron").succeeds();
    assert!(folder.run("sample copy.ron sum.value --at 0,0 --tier low").succeeds().contains(",23"));
}

#[test]
fn a_faulty_tier_is_named() {
    let folder = Folder::new();
    folder.write("graph.ron", TIERED);
    folder.run("plan graph.ron --tier medium").fails(1, &["no tier `medium`"]);
    for (right, wrong, phrases) in [
        (r#""low""#, r#""ultra""#, ["`ultra`", "`low` and `medium`"]),
        (r#""n.value": 3"#, r#""m.value": 3"#, ["tier `low`", "no node `m`"]),
        (r#""n.value": 3"#, r#""n.valeu": 3"#, ["tier `low`", "valeu"]),
    ] {
        folder.write("graph.ron", TIERED.replace(right, wrong));
        folder.run("check graph.ron").fails(1, &phrases);
    }
}

#[test]
fn every_shipped_graphs_low_tier_takes_a_third_of_its_memory() {
    let folder = Folder::new();
    for name in shipped_names() {
        let [low, medium, high] = ["low", "medium", "high"]
            .map(|tier| planned(&folder, &format!("{name} --tier {tier}"))["memory_bytes"].as_f64().unwrap());
        assert!(3.0 * low <= high && low < medium && medium < high, "{name}: {low}, {medium} and {high}");
    }
}

#[test]
fn the_tiers_keep_the_same_large_waves() {
    let folder = Folder::new();
    let heights = |output: &str, flags: &str| {
        let region = "--set warm_up=0 --time 3 --region -90,-90,90,90 --size 24x24 -o h.exr";
        folder.run(&format!("sample {output} {region} {flags}")).succeeds();
        folder.exr("h.exr").channels["G"].clone()
    };
    let [low, high] = ["--tier low", ""].map(|tier| heights("storm sea.waves", tier));
    assert!(rms(&high) > 1.0 && relative_error(&low, &high) < 0.05, "{}", relative_error(&low, &high));

    // The cartoon's chop keeps its four longest waves of seven. Their heights go as their lengths, which fall evenly to 0.35.
    let energies = Vec::from_iter((0..7).map(|wave| 0.35_f64.powf(f64::from(wave) / 3.0)));
    let dropped = (energies[4..].iter().sum::<f64>() / energies.iter().sum::<f64>()).sqrt();
    let [low, high] = ["--tier low", ""].map(|tier| heights("toon_ocean chop.waves", tier));
    assert!((relative_error(&low, &high) - dropped).abs() < 0.03, "{}", relative_error(&low, &high));
}

const SWELL: &str = r#""sea": (kind: "gerstner", values: {"count": 3, "amplitude": 0.8, "wavelength": 11, "choppiness": 1.2}),
    "water": (kind: "toon_material", wires: {"waves": "sea.waves"}, values: {"foam_scale": 12}),"#;

#[test]
fn a_scaled_picture_is_the_small_one_enlarged() {
    let folder = Folder::new();
    folder.graph("", SWELL);
    folder.run("render graph.ron -o small.exr --size 48x27 --samples 1").succeeds();
    folder
        .run("render graph.ron -o large.exr --size 144x81 --samples 1 --set picture_scale=0.3333")
        .succeeds();
    let [small, large] = ["small.exr", "large.exr"].map(|name| folder.exr(name).channels["G"].clone());
    let middles = Vec::from_iter((0..48 * 27).map(|at| large[(at / 48 * 3 + 1) * 144 + at % 48 * 3 + 1]));
    assert!(deviation(&small) > 0.1);
    assert_all_near(&middles, &small, 2e-3, "the pixels at the small picture's centres");

    let mut game = Gpu::new().play(&folder.export("--set picture_scale=0.5"));
    game.player.set_viewport(30, 20).unwrap();
    game.player.set_antialiasing(true);
    use spume_runtime::Picture;
    for (picture, bytes) in
        [(Picture::Display, 4), (Picture::Linear, 16), (Picture::Depth, 4), (Picture::Motion, 8)]
    {
        assert_eq!(game.catch_up(0.0).picture(picture).len(), 30 * 20 * bytes);
    }
}

/// The GPU's own rasteriser is the reference.
#[test]
fn the_mesh_is_drawn_alike_in_compute_and_by_the_hardware() {
    let folder = Folder::new();
    folder.graph("", SWELL);
    // From above, along the water, with crests that cross the lens, and from below.
    for eye in ["0,40,0.1", "0,6,25", "1,0.3,5", "0,-3,9"] {
        let [ours, theirs] = ["compute", "hardware"].map(|rasterizer| {
            let flags = format!("--set camera_position={eye} --set water.rasterizer={rasterizer}");
            folder
                .run(&format!("render graph.ron -o a.exr --size 320x180 --samples 1 --layers {flags}"))
                .succeeds();
            folder.exr("a.exr").channels
        });
        for (channel, tolerance) in [("Z", 0.01), ("G", 0.05)] {
            let is_off = combine(&ours[channel], &theirs[channel], |a, b| {
                f64::from((a - b).abs() > tolerance * b.abs())
            });
            assert!(mean(&is_off) < 0.003, "from {eye}, {} of {channel} differs", mean(&is_off));
        }
    }
}

/// A chain of three textures, each of which adds to the last. The first also has an output of its own.
fn write_chain(folder: &Folder, transient: bool) {
    let textures = ["a", "b", "c"]
        .map(|name| format!(r#""{name}": (format: r32float, size: 64, transient: {transient})"#));
    let manifest = format!(
        r#"inputs: [(name: "first", type: "Float", varies: Uniform, default: 1.0), (name: "last", type: "Float", varies: Uniform, default: 100.0)],
        outputs: [(name: "end", type: "Float"), (name: "start", type: "Float")],
        body: Passes(shader: "chain.wgsl", textures: {{{}}},
            derive: [Dispatch(entry: "fill_a", threads: 1), Dispatch(entry: "fill_b", threads: 1), Dispatch(entry: "fill_c", threads: 1)])"#,
        textures.join(", ")
    );
    let shader = "
        @compute @workgroup_size(1) fn fill_a() { textureStore(write::a, vec2u(), vec4f(input::first())); }
        @compute @workgroup_size(1) fn fill_b() { textureStore(write::b, vec2u(), textureLoad(read::a, vec2u(), 0) + 10.0); }
        @compute @workgroup_size(1) fn fill_c() { textureStore(write::c, vec2u(), textureLoad(read::b, vec2u(), 0) + input::last()); }
        fn out_end(p: Point) -> f32 { return textureLoad(read::c, vec2u(), 0).x; }
        fn out_start(p: Point) -> f32 { return textureLoad(read::a, vec2u(), 0).x; }";
    folder.node("chain", &manifest, shader);
}

#[test]
fn transient_textures_share_memory_and_give_the_same_results() {
    let folder = Folder::new();
    folder.write("graph.ron", r#"(version: 1, output: "n", nodes: {"n": (kind: "chain")})"#);
    let [apart, shared] = [false, true].map(|transient| {
        write_chain(&folder, transient);
        planned(&folder, "graph.ron")["memory_bytes"].as_u64().unwrap()
    });
    assert_eq!(apart - shared, 64 * 64 * 4);

    let mut sea = Sea::of(Ocean::open(folder.path("graph.ron"), &[]).unwrap());
    assert_eq!(sea.values("n.end", 0.0, ORIGIN), [111.0]);
    assert_eq!(sea.set("n.last", 200).values("n.end", 0.0, ORIGIN), [211.0]);
    assert_eq!(sea.set("n.first", 2).values("n.end", 0.0, ORIGIN), [212.0]);
    // With a reader of the first texture, that one must be kept.
    assert_eq!(sea.values("n.start", 0.0, ORIGIN), [2.0]);
    assert_eq!(sea.set("n.last", 300).values("n.end", 0.0, ORIGIN), [312.0]);
    assert_eq!(sea.values("n.start", 0.0, ORIGIN), [2.0]);
}

#[test]
fn a_texture_of_words_is_changed_in_place_and_made_afresh_after_an_edit() {
    let folder = Folder::new();
    let manifest = r#"inputs: [(name: "gain", type: "Float", varies: Uniform, default: 2.0)], outputs: [(name: "value", type: "Float")],
        body: Passes(shader: "twice.wgsl", textures: {"words": (format: r32uint, size: 1)},
            derive: [Dispatch(entry: "fill", threads: 1), Dispatch(entry: "scale", threads: 1)])"#;
    let shader = "
        @compute @workgroup_size(1) fn fill() { textureStore(write::words, vec2u(), vec4u(7u)); }
        @compute @workgroup_size(1) fn scale() { textureStore(write::words, vec2u(), u32(input::gain()) * textureLoad(write::words, vec2u())); }
        fn out_value(p: Point) -> f32 { return f32(textureLoad(read::words, vec2u(), 0).x); }";
    folder.node("twice", manifest, shader);
    let mut sea = folder.open("", r#""n": (kind: "twice")"#);
    assert_eq!(sea.values("n.value", 0.0, ORIGIN), [14.0]);
    assert_eq!(sea.set("n.gain", 3).values("n.value", 0.0, ORIGIN), [21.0]);
}
