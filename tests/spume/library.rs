//! Walks the whole built-in library.

use serde_json::Value;

use crate::support::*;

pub fn manifests(folder: &Folder) -> Vec<Value> {
    serde_json::from_str(&folder.run("nodes --format json").succeeds()).unwrap()
}

fn ports<'a>(manifest: &'a Value, side: &str) -> impl Iterator<Item = (&'a str, &'a Value)> {
    manifest[side].as_array().unwrap().iter().map(|port| (port["name"].as_str().unwrap(), port))
}

#[test]
fn the_node_reference_is_current() {
    let written = Folder::new().run("nodes --format markdown").succeeds();
    assert!(
        written == include_str!("../../docs/nodes.md"),
        "run `scripts/run nodes --format markdown > docs/nodes.md`"
    );
}

#[test]
fn every_shipped_graph_checks_without_a_warning() {
    let paths = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/graphs"))
        .unwrap()
        .map(|it| it.unwrap().path());
    for path in paths.filter(|path| path.is_file()) {
        let run = Folder::new().run(&format!("check {}", path.file_stem().unwrap().display()));
        assert_eq!((run.status, run.errors.as_str()), (Some(0), ""));
    }
}

#[test]
fn every_node_and_port_has_its_tooltip_and_every_measure_its_unit() {
    const MEASURES: &str = "amplitude bed center depth direction distance half_life height level lifetime offset period \
        position radius rotation seconds size speed velocity wavelength";
    for manifest in manifests(&Folder::new()) {
        let kind = manifest["kind"].as_str().unwrap();
        assert!(
            manifest["doc"].as_str().unwrap().ends_with('.') && manifest["category"] != "Custom",
            "{kind}"
        );
        for (name, port) in ports(&manifest, "inputs").chain(ports(&manifest, "outputs")) {
            let doc = port["doc"].as_str().unwrap();
            assert!(!doc.is_empty(), "{kind}.{name} has no tooltip");
            let is_number = ["Float", "Vec2", "Vec3"].contains(&port["type"].as_str().unwrap());
            let is_measure =
                MEASURES.split(' ').any(|word| name == word || name.ends_with(&format!("_{word}")));
            assert!(
                !is_number || !is_measure || port["unit"] != "" || doc.contains(", in "),
                "{kind}.{name} has no unit"
            );
        }
    }
}

/// The ends and middle of a slider, or each choice. Grids stay at their smallest.
fn settings_of(input: &Value) -> Vec<Value> {
    let choices = input["choices"].as_array().unwrap();
    match (input["type"].as_str().unwrap(), input["range"].as_array()) {
        ("Choice", _) => choices.clone(),
        ("Bool", _) => vec![true.into(), false.into()],
        (port_type, Some(ends)) if input["varies"] != "Static" => {
            let [low, high] = [0, 1].map(|end| ends[end].as_f64().unwrap());
            let middle = f64::midpoint(low, high);
            [low, if port_type == "Int" { middle.round() } else { middle }, high].map(Value::from).into()
        }
        _ => Vec::new(),
    }
}

/// A picture holds black in place of what is not finite, and is exposed so that nothing else is.
fn is_finite(sea: &mut Sea, output: &str, is_picture: bool) -> bool {
    const SECONDS: f64 = 0.05;
    if is_picture {
        return sea.ocean.render(SECONDS, 8, 8).unwrap().chunks(4).all(|pixel| pixel[..3] != [0; 3]);
    }
    let samples = sea.ocean.sample(output, SECONDS, &[[0.0; 2], [3.0, -4.0], [-30.0, 17.0]]).unwrap();
    samples.columns().iter().flat_map(|column| samples.column(column).unwrap()).all(f32::is_finite)
}

fn walk(manifest: &Value, folder: &Folder) {
    let kind = manifest["kind"].as_str().unwrap();
    let smallest = |(name, input): (&str, &Value)| {
        let least = input["choices"].get(0).or(input["range"].get(0))?;
        (input["type"] == "Int" && input["varies"] == "Static").then(|| format!(r#""{name}": {least},"#))
    };
    let mut values: String = ports(manifest, "inputs").filter_map(smallest).collect();
    if ports(manifest, "inputs").any(|(name, _)| name == "particle_radius") {
        values += r#""particle_radius": 0.2"#;
    }
    let waves = ports(manifest, "inputs").filter(|(_, input)| input["type"] == "Waves");
    let wires: String = waves.map(|(name, _)| format!(r#""{name}": "sea.waves","#)).collect();
    let nodes = format!(
        r#""sea": (kind: "gerstner", values: {{"count": 2}}), "n": (kind: "{kind}", values: {{{values}}}, wires: {{{wires}}})"#
    );
    let graph = format!(r#"(version: 1, output: "n", scene: {{"exposure": 10000}}, nodes: {{{nodes}}})"#);
    let mut sea = Sea::of(Ocean::open(folder.write("graph.ron", graph), &[]).unwrap());
    for (output, port) in ports(manifest, "outputs") {
        let (output, is_picture) = (format!("n.{output}"), port["type"] == "View" || port["type"] == "Sky");
        assert!(is_finite(&mut sea, &output, is_picture), "{kind}: {output} at its defaults");
        // The diagnostic views may well be black.
        let is_walked = |(name, input): &(&str, &Value)| !settings_of(input).is_empty() && *name != "show";
        for (name, input) in ports(manifest, "inputs").filter(is_walked) {
            for value in settings_of(input) {
                sea.set(&format!("n.{name}"), &value).ocean.restart(0.0);
                assert!(is_finite(&mut sea, &output, is_picture), "{kind}: {output} with {name} at {value}");
            }
            let default = Some(&input["default"]).filter(|default| !default.is_null());
            sea.set(&format!("n.{name}"), default.unwrap_or(&settings_of(input)[0]));
        }
    }
}

#[test]
fn every_node_gives_finite_output_at_its_defaults_and_along_each_slider() {
    let folder = Folder::new();
    manifests(&folder).iter().for_each(|manifest| walk(manifest, &folder));
}
