//! Shallow Water against the exact solutions that SWASHES collects (Delestre et al. 2013), worked out here.

use crate::shallow_water::{WALLS, solver};
use crate::support::*;

/// A strip from X = 0, one cell wide, with the centres of its cells.
fn strip(length: f64, cells: usize, bed: &str, level: &str, values: &str) -> (Sea, Vec<[f32; 2]>) {
    let cell = length / cells as f64;
    let grid = format!(
        r#""center": ({}, 0), "size": ({length}, {cell}), "resolution": {cells}, {values}"#,
        length / 2.0
    );
    (solver(bed, level, &grid), line(cell as f32 / 2.0, cell as f32, cells))
}

/// Σ|h − exact| / Σ exact, in percent.
fn error(depths: &[f64], expected: &[f64]) -> f64 {
    100.0 * mean(&combine(depths, expected, |a, b| (a - b).abs())) / mean(expected)
}

#[track_caller]
fn agrees_with_table(name: &str, depths: &[f64]) {
    let table = std::fs::read_to_string(reference_file(&format!("swashes/{name}.csv"))).unwrap();
    let column = table.lines().next().unwrap().split(',').position(|name| name == "h").unwrap();
    let published: Vec<f64> =
        table.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().parse().unwrap()).collect();
    // The table of the bump repeats a neighbour's depth in the cell that holds the jump.
    let differing = combine(depths, &published, |a, b| f64::from((a - b).abs() > 1e-4 * greatest(depths)));
    assert!(
        differing.iter().sum::<f64>() <= f64::from(name == "bump_shock"),
        "{name}: {}%",
        error(depths, &published)
    );
}

#[test]
#[ignore = "needs ../shared/reference"]
fn reference_data_the_solutions_here_are_those_of_the_published_tables() {
    let along = |length: f32, depth: &dyn Fn(f64) -> f64| {
        exact(&line(length / 512.0, length / 256.0, 256), |x, _| depth(x))
    };
    // The tables' dams hold 225 times less water.
    agrees_with_table("ritter", &along(10.0, &|x| dam_depth(x, 0.0) / 225.0));
    agrees_with_table("stoker", &along(10.0, &|x| dam_depth(x, 0.225) / 225.0));
    agrees_with_table("lake_emerged", &along(25.0, &lake_depth));
    agrees_with_table("bump_shock", &along(25.0, &bump_shock_depth));
    agrees_with_table("macdonald", &along(100.0, &macdonald_depth));
    agrees_with_table("thacker1d", &along(4.0, &|x| slosh_depth(x, 1.5)));
    agrees_with_table("thacker2d", &bowl_depths(0.125, 0.15625));
}

/// Where an increasing function is 0.
fn root(mut low: f64, mut high: f64, function: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        *(if function(middle) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The depth 0.4 s after a dam at 5 m, with 1.125 m behind it, has gone (Ritter 1892; Stoker 1957).
fn dam_depth(x: f64, ahead: f64) -> f64 {
    let (speed, behind) = ((x - 5.0) / 0.4, (GRAVITY * 1.125).sqrt());
    let fan = ((2.0 * behind - speed) / 3.0).clamp(0.0, behind).powi(2) / GRAVITY;
    if ahead == 0.0 {
        return fan;
    }
    let flow = |h: f64| 2.0 * (behind - (GRAVITY * h).sqrt());
    let middle =
        root(ahead, 1.125, |h| (h - ahead) * (GRAVITY * (h + ahead) / (2.0 * h * ahead)).sqrt() - flow(h));
    if speed > middle * flow(middle) / (middle - ahead) { ahead } else { fan.max(middle) }
}

#[test]
fn dam_breaks_along_both_axes_with_errors_that_fall_as_cells_shrink() {
    for (name, ahead, limits) in [("ritter", 0.0, [2.2, 0.7]), ("stoker", 0.225, [1.5, 0.55])] {
        let level = format!("select({ahead:?}, 1.125, p.world.x + p.world.z < 5.0)");
        for (order, limit) in [1, 2].into_iter().zip(limits) {
            let errors = [64, 128, 256].map(|cells| {
                let (mut sea, points) =
                    strip(10.0, cells, "0.0", &level, &format!(r#"{WALLS} "order": {order}"#));
                let (depths, expected) =
                    (sea.values("water.depth", 0.4, &points), exact(&points, |x, _| dam_depth(x, ahead)));
                if cells == 256 {
                    sea.set("water.center", "0,5").set("water.size", "0.0390625,10");
                    let turned: Vec<_> = points.iter().map(|&[x, z]| [z, x]).collect();
                    assert_all_near(&sea.values("water.depth", 0.4, &turned), &depths, 1e-4, "along Z");
                }
                error(&depths, &expected)
            });
            eprintln!("{name}, order {order}: {errors:.2?}%");
            assert!(errors[2] < limit && errors[2] < 0.8 * errors[1] && errors[1] < 0.8 * errors[0]);
        }
    }
}

const BUMP: &str = "max(0.0, 0.2 - 0.05 * (p.world.x - 10.0) * (p.world.x - 10.0))";

fn bump(x: f64) -> f64 {
    (0.2 - 0.05 * (x - 10.0).powi(2)).max(0.0)
}

fn lake_depth(x: f64) -> f64 {
    (0.1 - bump(x)).max(0.0)
}

#[test]
fn a_lake_with_an_emerged_bump_stays_at_rest() {
    for order in [1, 2] {
        let (mut sea, points) =
            strip(25.0, 256, BUMP, "0.1", &format!(r#"{WALLS} "order": {order}, "max_substeps": 1"#));
        let (depths, expected) =
            (sea.values("water.depth", 10.0, &points), exact(&points, |x, _| lake_depth(x)));
        assert_all_near(&depths, &expected, 1e-5, "depth");
        let [flow] = sea.columns("water.velocity", ["value_0"], 10.0, &points);
        assert!(greatest(&combine(&depths, &flow, |h, u| (h * u).abs())) < 1e-5);
    }
}

/// 0.18 m²/s goes critical on the bump, and jumps back to the outlet's energy where the momentum fluxes match.
fn bump_shock_depth(x: f64) -> f64 {
    let head = |h: f64| h + 0.18f64.powi(2) / (2.0 * GRAVITY * h * h);
    let critical = (0.18f64.powi(2) / GRAVITY).cbrt();
    let slow = |energy: f64| root(critical, 1.0, |h| head(h) + bump(x) - energy);
    let fast = root(1e-3, critical, |h| head(critical) + 0.2 - head(h) - bump(x));
    let momentum = |h: f64| 0.18f64.powi(2) / h + GRAVITY * h * h / 2.0;
    match x {
        ..10.0 => slow(head(critical) + 0.2),
        ..12.0 if momentum(fast) >= momentum(slow(head(0.33))) => fast,
        _ => slow(head(0.33)),
    }
}

#[test]
fn flow_over_a_bump_settles_to_its_jump() {
    for (order, limit) in [(1, 1.6), (2, 0.4)] {
        let edges =
            r#""edge_x_min": "inflow", "edge_x_max": "level", "edge_z_min": "wall", "edge_z_max": "wall""#;
        let values = format!(
            r#"{edges}, "inflow": 0.18, "edge_level": 0.33, "manning": 0, "order": {order}, "max_substeps": 2"#
        );
        let (mut sea, points) = strip(25.0, 256, BUMP, "0.33", &values);
        let expected = exact(&points, |x, _| bump_shock_depth(x));
        let error = error(&sea.values("water.depth", 200.0, &points), &expected);
        eprintln!("bump_shock, order {order}: {error:.2}%");
        assert!(error < limit);
    }
}

fn macdonald_depth(x: f64) -> f64 {
    (4.0 / GRAVITY).cbrt() * (1.0 + 0.5 * (-16.0 * (x / 100.0 - 0.5).powi(2)).exp())
}

/// MacDonald's channel at a tenth of its length, and so with √10 times its friction.
#[test]
fn a_dry_channel_with_friction_fills_to_macdonalds_profile() {
    let depth = macdonald_depth;
    let (manning, head) = (0.033 * 10f64.sqrt(), |h: f64| h + 2.0 / (GRAVITY * h * h));
    let bed = |x: f64| {
        let step = (100.0 - x) / 1000.0;
        let loss = |part: i32| {
            step * 4.0 * manning.powi(2) / depth(x + step * (f64::from(part) + 0.5)).powf(10.0 / 3.0)
        };
        head(depth(100.0)) - head(depth(x)) + (0..1000).map(loss).sum::<f64>()
    };
    let points = line(100.0 / 512.0, 100.0 / 256.0, 256);
    let curve: Vec<_> = points.iter().map(|&[x, _]| format!("({x}, {})", bed(x.into()))).collect();
    let expected = exact(&points, |x, _| depth(x));
    for (order, limit) in [(1, 1.5), (2, 0.3)] {
        let nodes = format!(
            r#""at": (kind: "position"), "bed": (kind: "curve", wires: {{"x": "at.x"}}, values: {{"points": [{}]}}),
            "water": (kind: "shallow_water", wires: {{"bed": "bed.value"}}, values: {{"center": (50, 0), "size": (100, 0.4),
                "edge_x_min": "inflow", "edge_x_max": "level", "edge_z_min": "wall", "edge_z_max": "wall", "inflow": 2,
                "initial_level": -1, "edge_level": 0.748324, "manning": {manning}, "order": {order}, "max_substeps": 2}})"#,
            curve.join(", ")
        );
        let error = error(&Sea::new("", &nodes).values("water.depth", 200.0, &points), &expected);
        eprintln!("macdonald, order {order}: {error:.2}%");
        assert!(error < limit);
    }
}

fn slosh_depth(x: f64, middle: f64) -> f64 {
    (0.5 * (1.0 - (x - middle).powi(2))).max(0.0)
}

fn bowl_depths(middle: f64, fall: f64) -> Vec<f64> {
    exact(&square([0.0; 2], 4.0, 64), |x, z| (middle - fall * (x * x + z * z)).max(0.0))
}

/// Thacker 1981. After whole periods the water is as it began, so half a period is checked too.
#[test]
fn water_sloshes_in_a_parabola_and_breathes_in_a_bowl() {
    let bed = "0.5 * ((p.world.x - 2.0) * (p.world.x - 2.0) - 1.0)";
    let (mut sea, points) =
        strip(4.0, 256, bed, "0.875 - 0.5 * p.world.x", &format!(r#"{WALLS} "max_substeps": 16"#));
    let slosh = |middle: f64| exact(&points, |x, _| slosh_depth(x, middle));
    let errors = [(1.00303, 2.5), (10.0334, 1.5)]
        .map(|(seconds, middle)| error(&sea.values("water.depth", seconds, &points), &slosh(middle)));
    eprintln!("thacker1d: {errors:.2?}%");
    assert!(errors.iter().all(|&error| error < 1.0));

    let grid = format!(r#"{WALLS} "size": 4, "resolution": 64, "max_substeps": 2"#);
    let mut sea = solver("0.1 * (dot(p.rest, p.rest) - 1.0)", "0.025 - 0.05625 * dot(p.rest, p.rest)", &grid);
    let points = square([0.0; 2], 4.0, 64);
    let errors = [(1.12143, bowl_depths(0.08, 0.064)), (6.7334, bowl_depths(0.125, 0.15625))]
        .map(|(seconds, expected)| error(&sea.values("water.depth", seconds, &points), &expected));
    eprintln!("thacker2d: {errors:.2?}%");
    assert!(errors.iter().all(|&error| error < 8.0));
}
