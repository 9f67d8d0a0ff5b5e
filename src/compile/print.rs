//! A plan as text, JSON or Graphviz, and the shaders of plans as WGSL.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::plan::{Command, Pass, Plan, Rate, Resource, ResourceId, Shape, Stage};
use super::shader::Shader;
use crate::text::{columns, megabytes};

/// The line that begins each shader, since together they are not one WGSL module.
const SHADER_DIVIDER: &str = "// ==== shader ====";

impl Plan {
    /// Each pass once, where it first runs: what never moves, then init, one tick and one picture.
    pub fn in_running_order(&self) -> Vec<&Pass> {
        let fixed = (0..self.passes.len()).filter(|&index| self.passes[index].rate == Rate::Change);
        let stateful = self
            .passes_of(Stage::Init)
            .chain(self.passes_of(Stage::Tick))
            .chain(self.passes_of(Stage::AfterTick));
        let stateful = stateful.flat_map(|(index, pass)| pass.prerequisites.iter().copied().chain([index]));
        let mut seen = FxHashSet::default();
        let read = self.outputs.iter().map(|output| &output.prerequisites);
        let read = read.chain(self.reports.iter().map(|report| &report.prerequisites));
        let runs = |&index: &usize| {
            self.passes[index].condition.as_ref().is_none_or(|it| it.whole(self.screen()) != 0)
        };
        let order = fixed
            .chain(stateful)
            .chain(read.flatten().copied())
            .filter(runs)
            .filter(|&index| seen.insert(index));
        order.map(|index| &self.passes[index]).collect()
    }

    pub fn to_text(&self) -> String {
        let mut passes = vec![["rate", "node", "pass", "size", "writes"].map(String::from)];
        passes.extend(self.in_running_order().into_iter().map(|pass| {
            let rate = format!("{:?}", pass.rate).to_lowercase();
            [
                rate,
                pass.node.to_string(),
                pass.name.clone(),
                self.extent_of(&pass.command),
                names(pass.command.writes()).join(", "),
            ]
        }));
        let mut resources = vec![["resource", "shape", "memory"].map(String::from)];
        let row = |(id, resource): (&ResourceId, &Resource)| {
            [id.to_string(), shape_of(resource), megabytes(resource.bytes())]
        };
        resources.extend(self.resources.iter().map(row));
        resources.push(["total".into(), String::new(), megabytes(self.memory_bytes())]);
        let culled: String = self.culled.iter().map(|step| format!("culled  {step}\n")).collect();
        format!("{}\n{}\n{culled}", columns(&passes), columns(&resources)).trim_end().to_owned()
    }

    pub fn to_json(&self) -> Value {
        let pass = |pass: &Pass| {
            let (reads, writes) = (names(pass.command.reads()), names(pass.command.writes()));
            json!({"node": pass.node, "name": pass.name, "rate": pass.rate, "reads": reads, "writes": writes})
        };
        let resource = |(id, resource): (&ResourceId, &Resource)| {
            let (shape, bytes) = (shape_of(resource), resource.bytes());
            json!({"node": id.node, "name": id.name, "shape": shape, "bytes": bytes})
        };
        json!({
            "passes": self.in_running_order().into_iter().map(pass).collect::<Vec<_>>(),
            "resources": self.resources.iter().map(resource).collect::<Vec<_>>(),
            "culled": self.culled,
            "memory_bytes": self.memory_bytes(),
        })
    }

    pub fn to_dot(&self) -> String {
        let quote = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        let mut dot = String::from("digraph plan {\n    rankdir=LR;\n");
        for (index, pass) in self.in_running_order().into_iter().enumerate() {
            let label = quote(&format!("{}: {} ({:?})", pass.node, pass.name, pass.rate));
            dot += &format!("    pass_{index} [shape=box, label={label}];\n");
            dot.extend(
                names(pass.command.reads()).iter().map(|id| format!("    {} -> pass_{index};\n", quote(id))),
            );
            dot.extend(
                names(pass.command.writes()).iter().map(|id| format!("    pass_{index} -> {};\n", quote(id))),
            );
        }
        dot.extend(
            self.culled
                .iter()
                .map(|step| format!("    {} [shape=box, color=gray, fontcolor=gray];\n", quote(step))),
        );
        dot + "}"
    }
}

/// Each distinct shader once, under a line of comment for each pass that runs it. A plan comes with what it is for.
pub(crate) fn to_wgsl(plans: &[(&str, Plan)]) -> String {
    let mut listings: Vec<(Vec<String>, &Shader)> = Vec::new();
    let mut positions = FxHashMap::default();
    for (purpose, plan) in plans {
        for pass in plan.in_running_order() {
            let Some(program) = pass.command.program() else { continue };
            let shader = &*program.shader;
            let position = *positions.entry((&shader.text, &shader.entries)).or_insert(listings.len());
            if position == listings.len() {
                listings.push((Vec::new(), shader));
            }
            // Debug quoting escapes every character that WGSL takes for the end of a line.
            let entries = shader.entries.join(" and ");
            let comment =
                format!("// {purpose}: node {:?}, pass {:?}, entry {entries}", pass.node, pass.name);
            let (comments, _) = &mut listings[position];
            if !comments.contains(&comment) {
                comments.push(comment);
            }
        }
    }
    let listing = |(comments, shader): &(Vec<String>, &Shader)| {
        format!("{SHADER_DIVIDER}\n{}\n\n{}", comments.join("\n"), shader.text.trim_end())
    };
    listings.iter().map(listing).collect::<Vec<_>>().join("\n\n")
}

fn names<'a>(ids: impl Iterator<Item = &'a ResourceId>) -> Vec<String> {
    ids.map(ToString::to_string).collect::<BTreeSet<_>>().into_iter().collect()
}

impl Plan {
    pub fn extent_of(&self, command: &Command) -> String {
        let whole = |count: &spume_runtime::plan::Count| count.whole(self.screen());
        match command {
            Command::DispatchIndirect { groups, .. } => format!("as {groups} says"),
            Command::Dispatch { threads: [x, y, z], .. } => {
                format!("{} x {} x {} threads", whole(x), whole(y), whole(z))
            }
            Command::Draw { vertices, instances, .. } => {
                format!("{} strips of {}", whole(instances), whole(vertices))
            }
            Command::Clear(_) | Command::Swap(_) | Command::Upload(..) | Command::Fill(..) => String::new(),
        }
    }
}

fn shape_of(resource: &Resource) -> String {
    let shape = match resource.shape {
        Shape::Buffer { .. } => "buffer".to_owned(),
        Shape::Texture(texture) => {
            let layers = texture.layers.map(|layers| format!(" x {layers}")).unwrap_or_default();
            let mips = if texture.levels > 1 { ", mips" } else { "" };
            format!("{} {} x {}{layers}{mips}", texture.format.name(), texture.size[0], texture.size[1])
        }
    };
    let others = String::from_iter(resource.also_holds.iter().map(|id| format!(", then {}", id.name)));
    shape + if resource.paired { ", paired" } else { "" } + &others
}
