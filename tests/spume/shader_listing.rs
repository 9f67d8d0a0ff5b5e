//! `spume plan --format wgsl`

use std::collections::HashSet;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::support::*;

const DIVIDER: &str = "// ==== shader ====\n";

/// Each shader's lines of comment, and its code. It must be a module by itself, with the entry points that they name.
fn listing(folder: &Folder, graph: &str) -> Vec<(String, String)> {
    let mut command = folder.command(&format!("plan {graph} --format wgsl"));
    let printed = Run::of(command.env("WGPU_BACKEND", "noop")).succeeds();
    let mut shaders = Vec::new();
    for text in printed.strip_prefix(DIVIDER).unwrap().split(DIVIDER) {
        let module = naga::front::wgsl::parse_str(text).expect(text);
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
        let (comments, code) = text.split_once("\n\n").unwrap();
        let entries: Vec<_> = module.entry_points.iter().map(|entry| entry.name.as_str()).collect();
        for comment in comments.lines() {
            assert!(comment.ends_with(&format!(", entry {}", entries.join(" and "))), "{comment}");
        }
        shaders.push((comments.to_owned(), code.trim_end().to_owned()));
    }
    shaders
}

#[test]
fn each_shader_of_the_picture_and_the_bake_is_printed_once() {
    let shaders = listing(&Folder::new(), "looping_tile");
    let distinct: HashSet<_> = shaders.iter().map(|(_, code)| code).collect();
    assert_eq!(distinct.len(), shaders.len());
    for comment in [
        r#"// picture: node "sea", pass "initial_spectrum""#,
        r#"// picture: node "water", pass "shade_surface""#,
        r#"// bake: node "ocean""#,
        r#"// bake: node "water""#,
    ] {
        assert!(shaders.iter().any(|(comments, _)| comments.contains(comment)), "{comment}");
    }
}

#[test]
fn a_graph_with_no_bake_node_lists_only_its_picture() {
    let folder = Folder::new();
    folder.graph("", r#""water": (kind: "toon_material")"#);
    for (comments, _) in listing(&folder, "graph.ron") {
        assert!(comments.lines().all(|comment| comment.starts_with("// picture: ")), "{comments}");
    }
}

#[test]
fn a_name_stays_in_its_comment_whatever_line_breaks_it_has() {
    let folder = Folder::new();
    let name = r"a\nb\rc\u{b}d\u{c}e\u{85}f\u{2028}g\u{2029}h /* i";
    folder.graph("", &format!(r#""{name}": (kind: "bake_map")"#));
    let shaders = listing(&folder, "graph.ron");
    assert!(shaders[0].0.starts_with(&format!("// bake: node \"{name}\", pass ")), "{}", shaders[0].0);
}
