//! What the compiler makes of small graphs, with no GPU.

use super::plan::Rate;
use super::*;
use crate::project::Project;
use crate::test_support::Folder;

fn plan_of(nodes: &str, output: &str) -> Result<Plan> {
    let folder = Folder::new();
    let project = Project::new(&folder.graph("", nodes), Vec::new(), Vec::new());
    let library = project.library()?;
    let graph = project.read(&library)?;
    let target = match output {
        "" => Target::picture(Target::FULL_HD),
        _ => Target::of([Request::Samples(output.into())]),
    };
    Compiler::new(library).compile(&graph, &target)
}

fn diamonds(count: usize) -> String {
    let mut nodes = r#""d0": (kind: "expression", values: {"code": "p.rest.x"}),"#.to_owned();
    for index in 0..count {
        nodes += &format!(
            r#""l{index}": (kind: "add", wires: {{"a": "d{index}.value"}}),
            "r{index}": (kind: "multiply", wires: {{"a": "d{index}.value"}}),
            "d{}": (kind: "maximum", wires: {{"a": "l{index}.value", "b": "r{index}.value"}}),"#,
            index + 1
        );
    }
    nodes
}

/// A compiler that followed every path would never finish: there are 2⁶⁰.
#[test]
fn diamonds_in_a_row_cost_the_same_each() {
    let length = |count: usize| {
        let plan = plan_of(&diamonds(count), &format!("d{count}.value")).unwrap();
        plan.validate().unwrap();
        assert_eq!(plan.passes.len(), 1);
        let text = &plan.passes[0].command.program().unwrap().shader.text;
        assert_eq!(text.matches("= evaluate__").count(), 3 * count + 1, "each node is called once");
        text.len() as f64
    };
    assert!(length(60) < 2.05 * length(30));
}

const SEA: &str =
    r#""sea": (kind: "spectrum"), "foam": (kind: "jacobian_foam", wires: {"waves": "sea.waves"}),"#;

fn rate_of(plan: &Plan, name: &str) -> Option<Rate> {
    plan.passes.iter().find(|pass| pass.name == name).map(|pass| pass.rate)
}

#[test]
fn what_nobody_reads_is_culled() {
    let plan = |output| plan_of(SEA, output).unwrap();
    assert!(rate_of(&plan("sea.waves"), "velocity_rows").is_some());
    assert_eq!(rate_of(&plan("sea.waves"), "update_history"), None);
    assert_eq!(rate_of(&plan("foam.foam"), "velocity_rows"), None);
    assert_eq!(rate_of(&plan("foam.fresh"), "update_history"), None);
    assert_eq!(plan("sea.wind").passes.len(), 1);
    assert!(plan("sea.wind").memory_by_node().get("sea").is_none_or(|&bytes| bytes < 100));

    let solver = |output| plan_of(r#""water": (kind: "shallow_water")"#, output).unwrap();
    assert!(rate_of(&solver("water.wetness"), "mips of shore").is_some());
    assert_eq!(rate_of(&solver("water.depth"), "mips of shore"), None);
}

#[test]
fn moving_a_foam_wire_changes_only_the_shaders_that_gather_foam() {
    let [before, after] = ["whitecaps", "custom_foam"].map(|input| {
        let water = format!(
            r#""water": (kind: "material", wires: {{"waves": "sea.waves", "{input}": "foam.foam"}})"#
        );
        plan_of(&format!("{SEA}{water}"), "").unwrap()
    });
    let text = |pass: &plan::Pass| pass.command.program().map(|program| program.shader.text.clone());
    let changed = before.passes.iter().zip(&after.passes).filter(|(old, new)| text(old) != text(new));
    assert_eq!(
        Vec::from_iter(changed.map(|(pass, _)| &*pass.name)),
        ["lift_rings", "gather_foam", "map_ceiling"]
    );
}

#[test]
fn a_pass_runs_as_seldom_as_what_it_reads_allows() {
    let with_wires = |wires: &str| {
        let water = format!(r#""water": (kind: "material", wires: {{"waves": "sea.waves", {wires}}})"#);
        plan_of(&format!("{SEA}{water}"), "").unwrap()
    };
    let foamy = with_wires(r#""whitecaps": "foam.foam""#);
    for (pass, rate) in [
        ("initial_spectrum", Rate::Change),
        ("weave_foam", Rate::Change),
        ("init_history", Rate::Init),
        ("surface_rows", Rate::Tick),
        ("update_history", Rate::Tick),
        ("resolve_history", Rate::Frame),
        ("shade_surface", Rate::Frame),
    ] {
        assert_eq!(rate_of(&foamy, pass), Some(rate), "{pass}");
    }
    assert_eq!(rate_of(&with_wires(""), "surface_rows"), Some(Rate::Frame));
}

#[test]
fn a_wire_that_varies_over_the_water_is_a_warning_only_on_a_uniform_input() {
    let warnings = |code: &str| {
        let nodes = format!(
            r#""gust": (kind: "expression", values: {{"code": "{code}"}}),
            "more": (kind: "add", wires: {{"a": "gust.value"}}),
            "sea": (kind: "spectrum", wires: {{"wind_speed": "more.value"}})"#
        );
        plan_of(&nodes, "sea.waves").unwrap().warnings
    };
    assert_eq!(warnings("10.0 + seconds()"), []);
    assert!(warnings("p.rest.x")[0].message.contains("`wind_speed`"));
}

#[test]
fn a_pass_that_binds_too_much_names_its_nodes() {
    let mut nodes = r#""sum0": (kind: "add"),"#.to_owned();
    for index in 0..9 {
        nodes += &format!(
            r#""sea{index}": (kind: "spectrum"),
            "foam{index}": (kind: "jacobian_foam", wires: {{"waves": "sea{index}.waves"}}),
            "sum{}": (kind: "add", wires: {{"a": "sum{index}.value", "b": "foam{index}.foam"}}),"#,
            index + 1
        );
    }
    let message = plan_of(&nodes, "sum9.value").err().unwrap().to_string();
    assert!(message.contains("over the limit of 16") && message.contains("`sea8`"), "{message}");
}

#[test]
fn a_chain_of_200_function_nodes_adds_no_pass_and_no_texture() {
    let chain = |count: usize| {
        let link = |index: usize| {
            let kind = ["add", "multiply", "maximum", "subtract", "mix"][index % 5];
            format!(r#""n{}": (kind: "{kind}", wires: {{"a": "n{index}.value"}}),"#, index + 1)
        };
        let nodes = r#""n0": (kind: "noise"),"#.to_owned() + &(0..count).map(link).collect::<String>();
        let plan = plan_of(&nodes, &format!("n{count}.value")).unwrap();
        plan.validate().unwrap();
        (plan.passes.len(), plan.resources.len(), plan.memory_bytes())
    };
    assert_eq!(chain(200), chain(0));
}

/// All of a plan but its parameters' values. It has each of the node's outputs that can be read, and all its state.
fn without_values(compiler: &mut Compiler, graph: &Graph, manifest: &Manifest) -> (String, Plan) {
    let of = |output: &crate::library::Output| Values {
        output: crate::graph::PortRef::new("n", &output.name),
        column: None,
        laid: Laid::Alone,
        framing: Framing::Camera,
    };
    let requests = manifest.outputs.iter().map(of).map(Request::Values).chain([Request::State]);
    let plan = compiler.compile(graph, &Target::of(requests)).unwrap();
    let Lowered { plan: mut played, shaders } = plan.lower();
    for parameter in &mut played.parameters {
        parameter.value.clear();
        parameter.follows = None;
    }
    let texts: String = shaders.iter().map(|shader| shader.text.as_str()).collect();
    (serde_json::to_string(&played).unwrap() + &texts, plan)
}

#[test]
fn every_unwired_input_that_is_not_static_is_a_parameter_and_nothing_else_follows_its_value() {
    use crate::graph::Value;
    use crate::library::{PortType, Varies};
    let library = Arc::new(Library::built_in());
    let (mut compiler, mut count) = (Compiler::new(library.clone()), 0);
    for manifest in
        library.kinds().iter().map(|kind| library.manifest(kind).unwrap()).filter(|it| !it.is_relay())
    {
        let mut graph = Graph::default();
        graph
            .nodes
            .insert("n".into(), crate::graph::Node { kind: manifest.kind.clone(), ..Default::default() });
        let (usual, plan) = without_values(&mut compiler, &graph, &manifest);
        let mut changed = graph.clone();
        for input in manifest.inputs.iter().filter(|input| input.varies() != Varies::Static) {
            let limited =
                |number: f64| input.limits.map_or(number, |limits| number.clamp(limits.0, limits.1));
            let value = match (&input.port_type, input.default_setting()) {
                (_, Setting::Bool(on)) => Value::Bool(!on),
                (PortType::Int, Setting::Int(number)) => {
                    input.choices.first().cloned().unwrap_or(Value::Number(limited(f64::from(number) + 1.0)))
                }
                (_, Setting::Numbers(numbers)) => Value::from_f32s(&Vec::from_iter(
                    numbers.iter().map(|&it| limited(0.5 * f64::from(it) + 0.25) as f32),
                )),
                _ => continue,
            };
            let before = changed.clone();
            changed.set_value("n", &input.name, value);
            let edits = plan.edits_between(&before, &changed).unwrap_or_default();
            assert_eq!(
                Vec::from_iter(edits.iter().map(|edit| if let Edit::Parameter(name, _) = edit {
                    *name
                } else {
                    ""
                })),
                [format!("n.{}", input.name)],
                "{}",
                manifest.kind
            );
            count += 1;
        }
        let (edited, _) = without_values(&mut compiler, &changed, &manifest);
        assert!(edited == usual, "a value of `{}` is compiled in", manifest.kind);
        assert!(plan.parameters.iter().all(|it| it.parameter.switches_at.is_empty()), "{}", manifest.kind);
    }
    assert!(count > 300, "{count}");
}
