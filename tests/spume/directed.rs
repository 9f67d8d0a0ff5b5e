//! The nodes that are directed by hand, against closed forms: Spline, Paint and eased Keyframes.

use std::f64::consts::TAU;

use crate::support::*;

#[test]
fn a_spline_through_points_of_a_circle_is_that_circle() {
    let points = (0..24)
        .map(|step| (TAU * f64::from(step) / 24.0).sin_cos())
        .map(|(sine, cosine)| format!("({}, {})", 30.0 * cosine, 30.0 * sine));
    let values = format!(
        r#""points": [{}], "closed": true, "width": 8, "softness": 0"#,
        Vec::from_iter(points).join(", ")
    );
    let mut sea = Sea::new("", &format!(r#""ring": (kind: "spline", values: {{{values}}})"#));
    let mut points = square([0.4, 0.7], 90.0, 12);
    points.retain(|[x, z]| x.hypot(*z) > 20.0);
    let angle = |x: f64, z: f64| z.atan2(x).rem_euclid(TAU);
    let [distance, along, side, mask] =
        ["distance", "along", "side", "mask"].map(|name| sea.values(&format!("ring.{name}"), 0.0, &points));
    assert_all_near(&distance, &exact(&points, |x, z| (x.hypot(z) - 30.0).abs()), 0.01, "the distance");
    // The nearest place is on a straight segment, of a quarter of a metre.
    assert_all_near(&along, &exact(&points, |x, z| 30.0 * angle(x, z)), 0.15, "the distance along");
    // It turns from +X towards +Z, so its middle is on its right.
    assert_eq!(side, exact(&points, |x, z| (30.0 - x.hypot(z)).signum()));
    assert_eq!(mask, exact(&points, |x, z| f64::from((x.hypot(z) - 30.0).abs() < 4.0)));
    let [along_x, along_z] = sea.columns("ring.direction", ["value_0", "value_1"], 0.0, &points);
    assert_all_near(&along_x, &exact(&points, |x, z| -angle(x, z).sin()), 0.01, "the direction's X");
    assert_all_near(&along_z, &exact(&points, |x, z| angle(x, z).cos()), 0.01, "the direction's Z");
}

#[test]
fn a_spline_may_be_straight_one_point_or_none_and_takes_new_points_as_it_runs() {
    let mut sea = Sea::new(
        "",
        r#""line": (kind: "spline", values: {"points": [(0, 0), (10, 0), (10, 10)], "rounded": false})"#,
    );
    let points = [[-3.0, -4.0], [4.0, 1.0], [12.0, 7.0]];
    assert_all_near(&sea.values("line.distance", 0.0, &points), &[5.0, 1.0, 2.0], 1e-5, "the distance");
    assert_all_near(&sea.values("line.along", 0.0, &points), &[0.0, 4.0, 17.0], 1e-5, "the distance along");
    sea.set("line.rounded", true).set("line.points", "[(0, 0), (0, 0), (0, 0)]");
    assert_all_near(&sea.values("line.distance", 0.0, &points[..1]), &[5.0], 1e-5, "from one place");
    assert_eq!(sea.set("line.points", "[(0, -8)]").values("line.distance", 0.0, &points[..1]), [5.0]);
    let mut none = Sea::new("", r#""line": (kind: "spline", values: {"points": []})"#);
    assert_eq!(none.values("line.mask", 0.0, ORIGIN), [0.0]);
}

#[test]
fn a_painting_lies_where_it_is_placed_and_goes_into_an_export() {
    let folder = Folder::new();
    // Its first rows are masked, and flow along its rows.
    let pixel = |_, y| image::Rgb(if y < 4 { [65535u16, 32768, 65535] } else { [32768, 32768, 0] });
    image::ImageBuffer::from_fn(8, 8, pixel).save(folder.path("strokes.png")).unwrap();
    let values = r#""file": "strokes.png", "center": (100, 0), "size": (20, 20), "rotation": 90, "speed": 3"#;
    let mut sea = folder
        .open("", &format!(r#""mine": (kind: "paint", values: {{{values}}}), "blank": (kind: "paint")"#));
    let points = [[105.0, 0.0], [95.0, 0.0], [115.0, 0.0]];
    assert_eq!(sea.values("mine.mask", 0.0, &points), [1.0, 0.0, 0.0]);
    let flow = sea.columns("mine.flow", ["value_0", "value_1"], 0.0, &points).concat();
    assert_all_near(&flow, &[0.0, 0.0, 0.0, 3.0, 0.0, 0.0], 1e-5, "the flow");
    assert_eq!(sea.columns("blank.flow", ["value_0", "value_1"], 0.0, ORIGIN), [[0.0]; 2]);

    folder.run("export graph.ron -o out --output mine.mask").succeeds();
    std::fs::remove_file(folder.path("strokes.png")).unwrap();
    assert!(folder.run("sample out mine.mask --at 105,0").succeeds().ends_with(",1\n"));
}

#[test]
fn keys_ease_and_give_vectors() {
    let values = r#""points": [(0, 0), (2, 8)], "y_points": [(0, 5), (4, 1)], "eases": [(0, 1)]"#;
    let mut sea = Sea::new("", &format!(r#""keys": (kind: "keyframes", values: {{{values}}})"#));
    // From rest, to the slope of the straight line: 2t² - t³.
    let eased = |t: f64| 2.0 * t * t - t.powi(3);
    for seconds in [0.3, 1.0, 1.7] {
        let value = sea.columns("keys.xyz", ["value_0", "value_1", "value_2"], seconds, ORIGIN).concat();
        assert_all_near(
            &value,
            &[8.0 * eased(seconds / 2.0), 5.0 - 4.0 * eased(seconds / 4.0), 0.0],
            1e-5,
            "the keys",
        );
    }
}

#[test]
fn a_handle_that_names_the_wrong_input_is_refused_at_its_place() {
    let folder = Folder::new();
    folder.graph("", r#""n": (kind: "buoy")"#);
    for (handle, phrase) in
        [(r#"Place((position: "spot"))"#, "must be Vec2 or Vec3"), (r#"Heading("spott")"#, "`spot`")]
    {
        let manifest = format!(
            r#"inputs: [(name: "spot", type: "Float")], handles: [{handle}], body: Function("buoy.wgsl")"#
        );
        folder.node("buoy", &manifest, "");
        folder.run("check graph.ron").fails(1, &["buoy.ron", "its handles", phrase]);
    }
}
