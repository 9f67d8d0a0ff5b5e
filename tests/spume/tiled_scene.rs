//! With the scene's `tile_size` set, every window is that tile.

use crate::support::*;

const TILED: &str = r#""tile_size": 32"#;

const SPRAY: &str = r#""sea": (kind: "gerstner", values: {"wavelength": 12, "amplitude": 0.6, "choppiness": 1.6}),
    "spray": (kind: "whitewater", wires: {"waves": "sea.waves"},
        values: {"resolution": 32, "max_particles": 100000, "crest_threshold": 1, "foam_size": 2}),"#;

#[test]
fn every_window_takes_the_tile() {
    let windows = r#""foam": (kind: "jacobian_foam", wires: {"waves": "sea.waves"}, values: {"resolution": 32}),
        "wake": (kind: "interaction", values: {"resolution": 32}),
        "cache": (kind: "cache", values: {"resolution": 32, "domain": "window"}),
        "feedback": (kind: "feedback", values: {"resolution": 32, "domain": "window"})"#;
    let mut sea = Sea::new(TILED, &format!("{SPRAY} {windows}"));
    for node in ["spray", "foam", "wake", "cache", "feedback"] {
        let size = sea.columns(&format!("{node}.area"), ["value_2", "value_3"], 0.0, ORIGIN);
        assert_eq!(size.concat(), [32.0; 2], "{node}");
    }
}

#[test]
fn whitewaters_foam_repeats_with_the_tile_and_has_no_seam() {
    const SIDE: usize = 32;
    let mut sea = Sea::new(TILED, SPRAY);
    let tile = square([0.0; 2], 32.0, SIDE);
    let far_tile = moved(&tile, [96.0, -64.0]);
    let both = sea.values("spray.foam", 1.5, &[tile.clone(), far_tile].concat());
    let (foam, repeated) = both.split_at(tile.len());
    assert!(mean(foam) > 0.01, "{}", mean(foam));
    assert_all_near(repeated, foam, 1e-3, "three tiles away");
    // The window has moved with the points. Rounding then gives other particles, from the same crests.
    assert!(correlation(&sea.values("spray.foam", 1.5, &tile), foam) > 0.95);

    let is_on_edge =
        |index: usize| [index % SIDE, index / SIDE].iter().any(|along| [0, SIDE - 1].contains(along));
    let edge: Vec<_> = (0..foam.len()).filter(|&index| is_on_edge(index)).map(|index| foam[index]).collect();
    assert_within(mean(&edge), mean(foam), 0.4, "the foam along the tile's edges");
}
