//! `spume::domain` in users' nodes, against closed forms.

use crate::reuse::write_the_manuals_nodes;
use crate::support::*;

/// Shows a domain of 5 by 3 texels over 10 by 12 m, round (7.2, -3). The point asked for also names a texel.
const LAYOUT: &str = "
import spume::domain::{Domain, contains, edge_fade, mip_level, outline, region, texel_point, tile, to_uv, window, wrap_or_clamp};

fn own() -> Domain {
    let center = vec2f(7.2, -3.0);
    let size = vec2f(10.0, 12.0);
    if input::kind == input::kind::region {
        return region(center, size, vec2i(5, 3));
    }
    if input::kind == input::kind::tile {
        return tile(center, size, vec2i(5, 3));
    }
    return window(center, size, vec2i(5, 3));
}

fn out_area(p: Point) -> vec4f {
    return outline(own());
}

fn out_lookup(p: Point) -> vec4f {
    let uv = to_uv(own(), p.rest);
    return vec4f(uv, edge_fade(own(), uv, 0.5, 1.0), mip_level(own(), 16.0));
}

fn out_texel(p: Point) -> vec4f {
    let inside = texel_point(own(), wrap_or_clamp(own(), vec2i(p.rest)));
    return vec4f(inside.rest, inside.footprint, f32(contains(own(), vec2i(p.rest))));
}";

#[track_caller]
fn assert_gives(sea: &mut Sea, output: &str, point: [f32; 2], expected: [f64; 4]) {
    let actual = sea.columns(output, ["value_0", "value_1", "value_2", "value_3"], 0.0, &[point]).concat();
    assert_all_near(&actual, &expected, 1e-4, &format!("{output} at {point:?}"));
}

#[test]
fn each_kind_of_domain_lays_its_texels_where_the_manual_says() {
    let folder = Folder::new();
    let manifest = r#"inputs: [(name: "kind", type: "Choice", choices: ["region", "tile", "window"])],
        outputs: [(name: "area", type: "Color"), (name: "lookup", type: "Color"), (name: "texel", type: "Color")],
        body: Function("layout.wgsl")"#;
    folder.node("layout", manifest, LAYOUT);
    let mut sea = folder.open("", r#""n": (kind: "layout")"#);
    assert_gives(&mut sea, "n.area", [0.0, 0.0], [7.2, -3.0, 10.0, 12.0]);
    assert_gives(&mut sea, "n.lookup", [10.95, -3.0], [0.875, 0.5, 0.5, 2.0]);
    assert_gives(&mut sea, "n.texel", [4.0, 0.0], [11.2, -7.0, 4.0, 1.0]);
    assert_gives(&mut sea, "n.texel", [-11.0, 4.0], [3.2, 1.0, 4.0, 0.0]);

    sea.set("n.kind", "tile");
    assert_gives(&mut sea, "n.lookup", [22.2, -3.0], [2.0, 0.5, 1.0, 2.0]);
    assert_gives(&mut sea, "n.texel", [-11.0, 4.0], [11.2, -3.0, 4.0, 1.0]);

    // Its edges lie on multiples of the texel's size.
    sea.set("n.kind", "window");
    assert_gives(&mut sea, "n.area", [0.0, 0.0], [9.0, -2.0, 10.0, 12.0]);

    sea.set("tile_size", 30);
    assert_gives(&mut sea, "n.area", [0.0, 0.0], [3.0, 5.0, 30.0, 30.0]);
    assert_gives(&mut sea, "n.texel", [-11.0, 4.0], [15.0, 5.0, 10.0, 1.0]);
    assert_gives(sea.set("n.kind", "tile"), "n.area", [0.0, 0.0], [7.2, -3.0, 30.0, 30.0]);
    assert_gives(sea.set("n.kind", "region"), "n.area", [0.0, 0.0], [7.2, -3.0, 10.0, 12.0]);
}

/// The field falls with time, so each place keeps what it had when the window's front edge reached it.
#[test]
fn the_high_water_node_in_the_manual_keeps_its_marks_in_place_as_its_window_moves() {
    let folder = Folder::new();
    write_the_manuals_nodes(&folder);
    let nodes = formula("field", "2.0 + 0.02 * p.world.x - seconds()")
        + r#""travel": (kind: "expression", values: {"code": "vec2f(30.0 * seconds() - 30.0, 0.0)", "result": "vec2"}),
        "marks": (kind: "high_water", wires: {"value": "field.value", "offset": "travel.value"})"#;
    let mut sea = folder.open("", &nodes);
    // The window moves a texel a tick. Its front starts at 2 m, and it is centred on the origin after a second.
    let points = line(-20.25, 4.5, 10);
    let expected = exact(&points, |x, _| 2.0 + 0.02 * x - (x + 0.25 - 2.0).max(0.0) / 30.0);
    assert_all_near(&sea.values("marks.value", 1.0, &points), &expected, 4e-3, "the marks");
    assert_eq!(sea.values("marks.value", 1.0, &[[-40.0, 0.0], [40.0, 0.0]]), [0.0; 2]);
}
