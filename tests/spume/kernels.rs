//! The shipped prefix sums, jump flood and packing against plain twins on the CPU, at sizes that fit no workgroup.

use glam::{DVec2, dvec2};

use crate::support::*;

/// The points at which a test node gives the first `count` elements of a buffer.
fn indices(count: usize) -> Vec<[f32; 2]> {
    line(0.0, 1.0, count)
}

/// Whitewater's sources, replaced by ones that emit `births_from` particles a tick and mark them with their index.
const COUNTED_SOURCES: &str = "
const SURFACE_SOURCES = 0u;
struct Spawn { position: vec3f, velocity: vec3f, tier: u32 }
fn liquid_rate(index: u32) -> f32 { return 60.0 * f32((index * 7u + 3u) % 11u / 4u); }
fn liquid_spawn(index: u32, bits: u32) -> Spawn { return Spawn(vec3f(f32(index)), vec3f(0.0), 0u); }
fn surface_rate(index: u32) -> f32 { return 0.0; }
fn surface_spawn(index: u32, bits: u32) -> Spawn { return Spawn(); }";

fn births_from(source: usize) -> usize {
    (source * 7 + 3) % 11 / 4
}

/// Kills the particles whose ids are multiples of 3, and lists the pool as (id, source, how many live).
const POOL: &str = "
import package::whitewater::pool::{DEAD, WORKGROUP_SIZE, id_of};

@compute @workgroup_size(WORKGROUP_SIZE)
fn kill(@builtin(global_invocation_id) id: vec3u) {
    if id.x < read::population.living && id_of(write::pool[id.x]) % 3u == 0u {
        write::pool[id.x].tag |= DEAD;
        write::holes[atomicAdd(&write::counters.dead, 1u)] = id.x;
    }
}

fn out_value(p: Point) -> vec3f {
    let particle = read::pool[u32(p.rest.x)];
    return vec3f(f32(id_of(particle)), particle.position.x, f32(read::population.living));
}";

/// The part of a file from `first` up to `next`.
fn text_between<'a>(text: &'a str, first: &str, next: &str) -> &'a str {
    let from_first = &text[text.find(first).unwrap()..];
    &from_first[..from_first.find(next).unwrap()]
}

/// A node with Whitewater's own buffers and steps for births and deaths.
fn particle_pool(folder: &Folder) -> Sea {
    let compaction = include_str!("../../shaders/whitewater/compaction.wgsl");
    folder.write("shaders/whitewater/compaction.wgsl", compaction);
    folder.write("shaders/whitewater/pool.wgsl", include_str!("../../shaders/whitewater/pool.wgsl"));
    folder.write("shaders/whitewater/sources.wgsl", COUNTED_SOURCES);
    folder.write("shaders/whitewater/scan.wgsl", include_str!("../../shaders/whitewater/scan.wgsl"));
    let whitewater = include_str!("../../nodes/whitewater.ron");
    let buffers = text_between(whitewater, r#""births":"#, r#""cover":"#);
    let steps = text_between(whitewater, r#"Dispatch(shader: "whitewater/compaction.wgsl""#, "],");
    let manifest = format!(
        r#"inputs: [(name: "seed", type: "Int", default: 1),
            (name: "sources", type: "Int", varies: Static, default: 1),
            (name: "max_particles", type: "Int", varies: Static, default: 1), (name: "liquid", type: "Liquid")],
        outputs: [(name: "value", type: "Vec3")],
        body: Passes(shader: "counted_pool.wgsl", constants: {{"SOURCES": "sources", "BINS": 1}},
            buffers: {{{buffers} "living": (element: "f32"), "full": (element: "vec2f")}},
            tick: [DispatchIndirect(entry: "kill", groups: "population"), {steps}])"#
    );
    folder.node("counted_pool", &manifest, POOL);
    folder.open("", r#""pool": (kind: "counted_pool")"#)
}

/// The id and source of each particle that lives after some ticks, in the order of their ids.
fn pool_twin(sources: usize, capacity: usize, ticks: u32) -> Vec<(usize, usize)> {
    let mut pool = Vec::new();
    let mut next_id = 0;
    for _ in 0..ticks {
        pool.retain(|(id, _)| id % 3 != 0);
        let births = (0..sources).flat_map(|source| std::iter::repeat_n(source, births_from(source)));
        for source in births.take(capacity - pool.len()) {
            pool.push((next_id, source));
            next_id += 1;
        }
    }
    pool
}

#[test]
fn whitewaters_prefix_sum_and_compaction_match_their_twin() {
    const TICKS: u32 = 3;
    let folder = Folder::new();
    let mut sea = particle_pool(&folder);
    // Under a block of 64, just over one, just over a block for each of 256 invocations, and a pool that fills.
    for (sources, capacity) in [(2, 7), (65, 999), (16_385, 50_001), (40_001, 41_003)] {
        sea.set("pool.sources", sources).set("pool.max_particles", capacity).ocean.restart(0.0);
        let expected = pool_twin(sources, capacity, TICKS);
        let names = ["value_0", "value_1", "value_2"];
        let [ids, origins, living] = sea.columns("pool.value", names, tick(TICKS), &indices(expected.len()));
        assert_eq!(living[0] as usize, expected.len(), "{sources} sources");
        let mut actual: Vec<_> =
            ids.iter().zip(origins).map(|(&id, at)| (id as usize, at as usize)).collect();
        actual.sort_unstable();
        assert!(actual == expected, "{sources} sources");
    }
}

const LACE_RANKS: &str = "
fn out_value(p: Point) -> vec2f {
    let index = u32(p.rest.x);
    let side = u32(input::side);
    return vec2f(read::lace_values[index], package::patterns::ranking::ranked(vec2u(index % side, index / side)));
}";

#[test]
fn the_laces_histogram_and_prefix_sum_match_their_twin() {
    let folder = Folder::new();
    folder.write("shaders/patterns/lace_weave.wgsl", include_str!("../../shaders/patterns/lace_weave.wgsl"));
    folder.write("shaders/patterns/ranking.wgsl", include_str!("../../shaders/patterns/ranking.wgsl"));
    folder.write("shaders/patterns/cells.wgsl", include_str!("../../shaders/patterns/cells.wgsl"));
    folder.write("shaders/patterns/gradients.wgsl", include_str!("../../shaders/patterns/gradients.wgsl"));
    folder.write("shaders/patterns/lattice.wgsl", include_str!("../../shaders/patterns/lattice.wgsl"));
    let manifest = r#"inputs: [(name: "side", type: "Int", varies: Static, default: 8),
            (name: "bins", type: "Int", varies: Static, default: 8)],
        outputs: [(name: "value", type: "Vec2")],
        body: Passes(shader: "ranks.wgsl", constants: {"LACE_SIZE": "side", "LACE_BINS": "bins"},
            textures: {"lace": (format: rgba16float, size: "side")},
            buffers: {"lace_values": (element: "f32", count: "side * side"),
                "lace_counts": (element: "atomic<u32>", count: "bins"), "lace_ranks": (element: "vec2f", count: "bins")},
            derive: [Clear("lace_counts"),
                Dispatch(shader: "patterns/lace_weave.wgsl", entry: "weave_lace", threads: ("side", "side")),
                Dispatch(shader: "patterns/ranking.wgsl", entry: "rank_lace", threads: 1)])"#;
    folder.node("ranks", manifest, LACE_RANKS);
    let mut sea = folder.open("", r#""lace": (kind: "ranks")"#);
    for (side, bins) in [(32, 1024), (13, 7), (37, 301)] {
        sea.set("lace.side", side).set("lace.bins", bins);
        let [values, ranks] = sea.columns("lace.value", ["value_0", "value_1"], 0.0, &indices(side * side));
        let rank_of = |value: &f64| {
            let below = values.iter().filter(|other| other.floor() < value.floor()).count();
            let alike = values.iter().filter(|other| other.floor() == value.floor()).count();
            (below as f64 + alike as f64 * value.fract()) / values.len() as f64
        };
        let expected: Vec<_> = values.iter().map(rank_of).collect();
        assert!(deviation(&expected) > 0.2, "the ranks are spread from 0 to 1");
        assert_all_near(&ranks, &expected, 1e-5, &format!("{side}² in {bins} bins"));
    }
}

/// A round island, placed as a share of the capture's size, with a radius as a share of its shorter side.
struct Island {
    center: DVec2,
    radius: f64,
}

const ISLANDS: [Island; 3] = [
    Island { center: dvec2(-0.41, -0.23), radius: 0.17 },
    Island { center: dvec2(0.07, 0.19), radius: 0.21 },
    Island { center: dvec2(0.43, -0.29), radius: 0.13 },
];

/// The bed as an expression. Its depth is the distance to the nearest island.
fn islands_code(size: DVec2) -> String {
    ISLANDS.iter().fold("-1e4".to_owned(), |others, island| {
        let [x, z] = (island.center * size).to_array();
        let radius = island.radius * size.min_element();
        format!("max({others}, {radius:?} - distance(p.world.xz, vec2f({x:?}, {z:?})))")
    })
}

fn depth_among_islands(place: DVec2, size: DVec2) -> f64 {
    let to_island =
        |island: &Island| place.distance(island.center * size) - island.radius * size.min_element();
    ISLANDS.iter().map(to_island).fold(f64::MAX, f64::min)
}

/// What the flood should come to: each texel's signed distance to the nearest of all the places where the
/// waterline crosses between two texels.
fn shore_distance_twin(centers: &[DVec2], side: usize, size: DVec2) -> Vec<f64> {
    let depths: Vec<_> = centers.iter().map(|&center| depth_among_islands(center, size)).collect();
    let along_x = (0..side * side).filter(|texel| texel % side + 1 < side).map(|texel| (texel, texel + 1));
    let along_z = (0..side * (side - 1)).map(|texel| (texel, texel + side));
    let crossings: Vec<_> = (along_x.chain(along_z))
        .filter(|&(a, b)| (depths[a] > 0.0) != (depths[b] > 0.0))
        .map(|(a, b)| centers[a].lerp(centers[b], depths[a] / (depths[a] - depths[b])))
        .collect();
    let nearest = |center: DVec2| crossings.iter().map(|at| at.distance(center)).fold(f64::MAX, f64::min);
    centers.iter().zip(&depths).map(|(&center, depth)| nearest(center).copysign(*depth)).collect()
}

#[test]
fn the_jump_flood_matches_a_search_of_every_site() {
    let square_size = dvec2(200.0, 200.0);
    let captures = [
        (19, square_size),
        (65, square_size),
        (127, square_size),
        (77, dvec2(300.0, 90.0)),
        (129, dvec2(50.0, 400.0)),
    ];
    for (side, size) in captures {
        let surf = format!(
            r#""surf": (kind: "breaker_profile", wires: {{"bed": "bed.value"}},
                values: {{"resolution": {side}, "size": ({}, {})}})"#,
            size.x, size.y
        );
        let mut sea = Sea::new("", &(formula("bed", &islands_code(size)) + &surf));
        let texel = size / side as f64;
        let center_of =
            |index: usize| (dvec2((index % side) as f64, (index / side) as f64) + 0.5) * texel - 0.5 * size;
        let centers: Vec<_> = (0..side * side).map(center_of).collect();
        let points: Vec<_> = centers.iter().map(|center| center.as_vec2().to_array()).collect();
        let actual = sea.values("surf.shore_distance", 0.0, &points);

        // The shader joins the crossings up, so it may be nearer by some of their spacing.
        let expected = shore_distance_twin(&centers, side, size);
        assert_all_near(&actual, &expected, 0.4 * texel.max_element(), &format!("{side}² over {size}"));
    }
}

/// A point's X goes into the field that its Z names, and the other three are full.
const PACKED_SHARES: &str = "
import package::packing::{pack_shares, unpack_shares};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let bits = vec4u(11u, 10u, 10u, 1u);
    let shares = select(vec4f(1.0), vec4f(p.rest.x), vec4f(0.0, 1.0, 2.0, 3.0) == vec4f(p.rest.y));
    return Outputs(unpack_shares(pack_shares(shares, bits), bits));
}";

#[test]
fn a_packed_share_is_clamped_and_rounded_to_its_own_bits_and_leaves_the_others_alone() {
    let folder = Folder::new();
    folder.write("shaders/packing.wgsl", include_str!("../../shaders/packing.wgsl"));
    let manifest = r#"outputs: [(name: "value", type: "Color")], body: Function("packed.wgsl")"#;
    folder.node("packed", manifest, PACKED_SHARES);
    let mut sea = folder.open("", r#""n": (kind: "packed")"#);
    for (field, greatest) in [2047.0, 1023.0, 1023.0, 1.0].into_iter().enumerate() {
        let points = [-0.5, 0.0, 0.0004, 0.27, 0.61, 0.9997, 1.0, 3.0].map(|share| [share, field as f32]);
        let columns = sea.columns("n.value", ["value_0", "value_1", "value_2", "value_3"], 0.0, &points);
        for (other, column) in columns.iter().enumerate() {
            let rounded = |share: f64| (share.clamp(0.0, 1.0) * greatest).round() / greatest;
            let expected = exact(&points, |share, _| if other == field { rounded(share) } else { 1.0 });
            assert_all_near(column, &expected, 1e-6, &format!("field {other}, with a share in {field}"));
        }
    }
}
