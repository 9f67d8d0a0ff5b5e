//! The graph that plays a baked picture. An engine's shader is a translation of it, and the editor previews it as it is.

use std::path::Path;

use spume_runtime::Parameter;

use super::layout::{Layout, Run};
use super::routes::{Route, Routes};
use super::survey::Survey;
use super::{kinds, numbers};
use crate::bake::Bake;
use crate::bake::functions::{add_hidden, hidden, public_name, usual_uniform};
use crate::compile::translate::Names;
use crate::diagnostic::Diagnostic;
use crate::formats::baked_picture::Sheet;
use crate::graph::{Graph, PortRef, Value};

pub(super) const STAND_IN: &str = "stand_in";
const CONTROLS: &str = "controls";

/// An input of the material that has maps of its own: over the open sea, and over the patch.
pub(super) type Field = (String, [Option<String>; 2]);

fn output(node: &str, name: &str) -> PortRef {
    PortRef::new(hidden(node), name)
}

pub(super) struct PlayedNames<'a>(pub &'a Layout);

impl Names for PlayedNames<'_> {
    fn uniform(&self, parameter: &Parameter) -> Option<String> {
        let control = parameter.name.strip_prefix(&hidden(CONTROLS)).and_then(|rest| rest.strip_prefix('.'));
        control.map(|input| format!("spume_{input}")).or_else(|| usual_uniform(parameter))
    }

    fn texture(&self, node: &str) -> Option<String> {
        let sheet = self.0.maps.iter().find(|planned| hidden(&planned.sheet.name) == node);
        Some(format!("{}_map", public_name(&hidden(&sheet?.sheet.name))?))
    }

    fn function(&self, node: &str, name: &str) -> Option<String> {
        (node == hidden(STAND_IN)).then(|| name.to_owned())
    }
}

pub(super) struct Played<'a> {
    pub bake: &'a Bake,
    pub routes: &'a Routes<'a>,
    pub layout: &'a Layout,
    pub survey: &'a Survey,
    pub fields: &'a [Field],
    /// What the patch moves along with.
    pub followed: Option<&'a PortRef>,
}

impl Played<'_> {
    /// `folder` has the maps' files. With none, the graph can be translated, but shows nothing.
    pub fn graph(&self, folder: Option<&Path>) -> Result<Graph, Diagnostic> {
        let (mut graph, survey) = (self.bake.graph.clone(), self.survey);
        let controls = add_hidden(&mut graph, CONTROLS, kinds::CONTROLS);
        controls.values.insert("sun_direction".into(), numbers(&survey.sun_direction.to_array()));
        controls.values.insert("sun_light".into(), numbers(&survey.sun_light.to_array()));
        controls
            .wires
            .extend(self.followed.filter(|_| folder.is_some()).map(|it| ("patch_shift".into(), it.clone())));
        for planned in &self.layout.maps {
            add_sheet(
                &mut graph,
                &planned.sheet,
                folder,
                planned.run == Run::Patch && self.followed.is_some(),
            );
        }

        let sky = self.add_reader(&mut graph, "sky_light", kinds::SKY)?;
        sky.values.insert("air".into(), numbers(&survey.air.to_array()));
        sky.wires.extend(["sun_direction", "sun_light"].map(|name| (name.into(), output(CONTROLS, name))));
        let size_of = |name: &str| self.layout.sheet(name).map_or(1.0, |sheet| sheet.size[0]);
        let finest = ["ripple_surface", "chop_surface", "swell_surface"]
            .into_iter()
            .find_map(|it| self.layout.sheet(it));
        let unseen = survey.slopes.iter().map(|&[power, _, unseen]| numbers(&[power, unseen]));
        self.add_reader(&mut graph, "sea", kinds::SEA)?.values.extend([
            ("tiles".into(), numbers(&[size_of("swell_motion"), size_of("chop_motion")])),
            ("finest".into(), numbers(&[finest.map_or(1.0, Sheet::footprint)])),
            ("has_ripples".into(), Value::Bool(self.layout.sheet("ripple_surface").is_some())),
            ("deviation".into(), numbers(&[survey.deviation])),
            ("unseen_slopes".into(), Value::List(unseen.collect())),
        ]);
        let mut suppliers = vec![CONTROLS, "sky_light", "sea"];
        if self.layout.sheet("ground").is_some() {
            self.add_reader(&mut graph, "shore", kinds::SHORE)?;
            suppliers.push("shore");
        }
        self.add_stand_in(&mut graph, &suppliers);
        graph.output = Some(hidden(STAND_IN));
        Ok(graph)
    }

    /// Each input of it that is named `MAP_OUTPUT` is wired to that map, if there is one.
    fn add_reader<'g>(
        &self,
        graph: &'g mut Graph,
        name: &str,
        kind: &str,
    ) -> Result<&'g mut crate::graph::Node, Diagnostic> {
        let node = add_hidden(graph, name, kind);
        for input in &self.bake.library.manifest(kind)?.inputs {
            let read = input.name.rsplit_once('_').filter(|(map, _)| self.layout.sheet(map).is_some());
            node.wires.extend(read.map(|(map, port)| (input.name.clone(), output(map, port))));
        }
        Ok(node)
    }

    /// An input that is not kept takes its own maps, a pattern, or the output of its name on one of the `suppliers`.
    fn add_stand_in(&self, graph: &mut Graph, suppliers: &[&str]) {
        let Routes { stand_in, declared, .. } = self.routes;
        let mut node = crate::graph::Node { kind: declared.kind.clone(), ..Default::default() };
        for input in &stand_in.inputs {
            let name = &input.name;
            if self.routes.route_of(name) == Some(Route::Kept) {
                self.routes.feed(&mut node, name);
                continue;
            }
            let has_it = |supplier: &&&str| {
                self.bake
                    .library
                    .manifest_of(graph, &hidden(supplier))
                    .is_some_and(|it| it.output(name).is_some())
            };
            let supplied = suppliers.iter().find(has_it).map(|supplier| output(supplier, name));
            let pattern =
                declared.patterns.iter().find(|it| it.input == *name).map(|_| output(name, "filtered"));
            let field = self.fields.iter().find(|(input, _)| input == name).map(|(_, maps)| {
                add_field(graph, name, maps);
                output(
                    &format!("field {name}"),
                    ["x", "xy", "xyz", "color"][input.port_type.width().unwrap_or(1) - 1],
                )
            });
            node.wires.extend(field.or(pattern).or(supplied).map(|wire| (name.clone(), wire)));
        }
        graph.nodes.insert(hidden(STAND_IN), node);
    }
}

fn add_sheet(graph: &mut Graph, sheet: &Sheet, folder: Option<&Path>, is_shifted: bool) {
    let node = add_hidden(graph, &sheet.name, kinds::SHEET);
    let pair = |pair: [u32; 2]| numbers(&pair.map(|count| count as f32));
    let values = [
        (
            "file",
            Value::Text(
                folder.map(|folder| folder.join(&sheet.file).display().to_string()).unwrap_or_default(),
            ),
        ),
        ("cell", pair(sheet.cell)),
        ("gutter", numbers(&[sheet.gutter as f32])),
        ("grid", pair(sheet.grid)),
        ("seconds", numbers(&[sheet.seconds])),
        ("center", numbers(&sheet.center)),
        ("size", numbers(&sheet.size)),
        ("repeats", Value::Bool(sheet.repeats)),
        ("drifts", Value::Bool(sheet.drifts)),
        ("is_fixed", Value::Bool(sheet.is_fixed)),
        // The engine that it is for turns it the right way up as it imports it.
        ("is_bottom_up", Value::Bool(sheet.is_bottom_up && folder.is_some())),
        ("low", numbers(&sheet.low)),
        ("high", numbers(&sheet.high)),
        ("mean", numbers(&sheet.mean)),
    ];
    node.values.extend(values.map(|(name, value)| (name.to_owned(), value)));
    node.wires.extend(is_shifted.then(|| ("shift".into(), output(CONTROLS, "shift"))));
}

fn add_field(graph: &mut Graph, input: &str, [open, placed]: &[Option<String>; 2]) {
    let node = add_hidden(graph, &format!("field {input}"), kinds::FIELD);
    // A still of the ground runs on past its edge, as the ground does.
    node.wires.extend(open.as_ref().or(placed.as_ref()).map(|map| ("open".into(), output(map, "filtered"))));
    if let (Some(_), Some(map)) = (open, placed) {
        node.wires
            .extend([("placed".into(), output(map, "filtered")), ("weight".into(), output(map, "weight"))]);
    }
}
