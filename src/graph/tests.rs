//! Reading, writing and editing graphs.

use super::*;
use crate::diagnostic::Source;

fn parse(text: &str) -> Graph {
    Graph::parse(&Source::new("test.ron", text)).unwrap_or_else(|diagnostic| panic!("{diagnostic}"))
}

#[test]
fn a_tiers_overrides_follow_their_node() {
    let text = r#"(version: 1, tiers: {"low": {"a.size": 1, "b.size": 2, "warm_up": 0}}, nodes: {"a": (kind: "k"), "b": (kind: "k")})"#;
    let mut graph = parse(text);
    graph.rename_node("a", "c.d").unwrap();
    graph.remove_node("b");
    assert_eq!(Vec::from_iter(graph.tiers[&Tier::Low].keys()), ["c.d.size", "warm_up"]);
    assert_eq!(parse(&graph.to_string()), graph);
}

#[test]
fn a_graph_survives_saving_whatever_its_names_and_kinds() {
    let graph = parse(
        r#"(version: 1, title: "T", doc: "One.\nTwo.", output: "v1.2 \"é\" l'eau", scene: {"warm_up": 3}, nodes: {
            "v1.2 \"é\" l'eau": (kind: "not_installed", at: (-1.5, 2), wires: {"x": "gone.y"},
                values: {"a": 0.1, "b": [(0, 1), (2, 3e-9)], "c": "line\n\\two\u{7}", "d": true, "e": [], "f": 0.10000000149011612}),
        })"#,
    );
    let saved = graph.to_string();
    assert_eq!(parse(&saved), graph);
    assert_eq!(parse(&saved).to_string(), saved);
}

#[test]
fn a_file_as_people_type_it_equals_a_clean_one() {
    let clean =
        r#"(version: 1, nodes: {"a": (kind: "k", values: {"n": 12.0, "v": (1.0, 2.0)}, at: (3.0, 4.0))})"#;
    let typed = "\u{feff}// mine\r\n(\r\nnodes: {\"a\": (at: [3, 4], kind: \"k\", /* why */\r\n\
                 values: {\"v\": [1, 2,], \"n\": 12})},\r\nversion: 1.0,)\r\n";
    assert_eq!(parse(typed), parse(clean));
}

#[test]
fn arguments_need_no_quotes_or_brackets() {
    assert_eq!(Value::from_argument("-2"), Value::Number(-2.0));
    assert_eq!(Value::from_argument("0,-6.5").numbers(), Some(vec![0.0, -6.5]));
    for text in ["tma", "#aabbcc", "a * 2.0", "p.rest.x", "nan", ""] {
        assert_eq!(Value::from_argument(text), Value::Text(text.into()));
    }
}

#[test]
fn edits_refuse_cycles_and_leave_no_loose_wires() {
    let mut graph = Graph::default();
    let is_delayed = |_: &Node, input: &str| input == "later";
    let names = [(); 3].map(|()| graph.add_node("add", [0.0; 2]));
    assert_eq!(names, ["add", "add_2", "add_3"]);
    graph.connect(&"add.value".into(), "add_2", "a");
    graph.connect(&"add_2.value".into(), "add_3", "a");
    assert!(graph.check_cycle(&"add_3.value".into(), "add", "a", is_delayed).is_err());
    graph.check_cycle(&"add_2.value".into(), "add", "later", is_delayed).unwrap();
    graph.remove_node("add_2");
    assert!(graph.nodes.values().all(|node| node.wires.is_empty()));
}

#[test]
fn unplaced_nodes_go_right_of_their_sources_and_clear_of_the_rest() {
    let mut graph = parse(
        r#"(version: 1, nodes: {"a": (kind: "k", wires: {"x": "b.y"}), "b": (kind: "k"), "c": (kind: "k", at: (0, 0))})"#,
    );
    graph.place_missing_nodes(|_| Footprint { height: 100.0, ..Footprint::default() });
    let at = |name: &str| graph.nodes[name].at.unwrap();
    assert!(at("a")[0] > at("b")[0]);
    assert!(at("b")[1] >= 100.0);
    assert_eq!(at("c"), [0.0, 0.0]);
}
