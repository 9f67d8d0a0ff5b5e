//! The edits of a graph that a playing plan can take as it is: to parameters, to lists, and to paintings.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Plan;
use super::check::Checked;
use super::images::Image;
use super::parameters::{Declared, numbers_of};
use super::plan::{Command, ResourceId};
use crate::graph::{Graph, Item, Value};
use crate::library::{Manifest, PortType, Setting};

pub(crate) enum Edit<'a> {
    Parameter(&'a str, Vec<f64>),
    /// Takes the place of some of a pass's values, from the `first` on.
    Rows {
        pass: usize,
        first: usize,
        rows: Vec<[u32; 4]>,
    },
    Image(&'a ResourceId, Image),
}

/// The nodes that have a list or an image to paint.
pub(super) fn editable_nodes(checked: &Checked) -> BTreeMap<Arc<str>, Arc<Manifest>> {
    let has_any =
        |manifest: &Manifest| manifest.inputs.iter().any(|it| it.port_type.is_list() || it.is_painted);
    let nodes = checked.nodes.iter().filter(|node| has_any(&node.manifest));
    nodes.map(|node| (node.name.clone(), node.manifest.clone())).collect()
}

type Values = BTreeMap<String, Value>;

/// `None` if a value has gone.
fn changed<'a>(old: &'a Values, new: &'a Values) -> Option<impl Iterator<Item = (&'a String, &'a Value)>> {
    let differing = new.iter().filter(|&(name, value)| old.get(name) != Some(value));
    old.keys().all(|name| new.contains_key(name)).then_some(differing)
}

impl Plan {
    /// What turns the graph that it plays into another. `None` if that takes a new plan.
    pub fn edits_between(&self, old: &Graph, new: &Graph) -> Option<Vec<Edit<'_>>> {
        if (&old.folder, &old.output) != (&new.folder, &new.output) || !old.nodes.keys().eq(new.nodes.keys())
        {
            return None;
        }
        let mut edits = Vec::new();
        for (name, value) in changed(&old.scene, &new.scene)? {
            edits.push(self.parameter_edit(Item::Scene(name.clone()), &old.scene, value)?);
        }
        for ((name, old), new) in old.nodes.iter().zip(new.nodes.values()) {
            if (&old.kind, &old.wires, old.is_bypassed) != (&new.kind, &new.wires, new.is_bypassed) {
                return None;
            }
            for (input, value) in changed(&old.values, &new.values)? {
                match self.parameter_edit(Item::Value(name.clone(), input.clone()), &old.values, value) {
                    Some(edit) => edits.push(edit),
                    None if new.wires.contains_key(input) => return None,
                    None => edits.extend(self.static_edits(name, input, &old.values, value)?),
                }
            }
        }
        Some(edits)
    }

    fn parameter_edit(&self, item: Item, old: &Values, value: &Value) -> Option<Edit<'_>> {
        let Declared { parameter, port, .. } =
            self.parameters.iter().find(|declared| declared.item == item)?;
        let numbers = numbers_of(&port.accept(value).ok()?);
        // An `Any` takes its type from its count of numbers.
        if port.port_type == PortType::Any && numbers.len() != numbers_of(&port.setting_in(old)).len() {
            return None;
        }
        Some(Edit::Parameter(&parameter.name, numbers))
    }

    fn static_edits(&self, node: &str, input: &str, old: &Values, value: &Value) -> Option<Vec<Edit<'_>>> {
        let manifest = self.editable_nodes.get(node)?;
        let port = manifest.input_named(input).filter(|port| !port.resets)?;
        let setting = port.accept(value).ok()?;
        let mut edits = Vec::new();
        match (&setting, port.setting_in(old)) {
            (Setting::Rows(rows), Setting::Rows(before))
                if port.is_resizable || rows.len() == before.len() =>
            {
                let programs = self
                    .passes
                    .iter()
                    .enumerate()
                    .filter_map(|(pass, it)| Some((pass, it.command.program()?)));
                for (pass, program) in programs {
                    for (list, first) in
                        program.lists.iter().filter(|(it, _)| &*it.node == node && it.input == input)
                    {
                        edits.push(Edit::Rows { pass, first: *first, rows: list.part.rows(port, &setting) });
                    }
                }
            }
            (Setting::Painting(painting), _) => {
                for (name, texture) in &manifest.passes.textures.0 {
                    let Some(source) = texture.image.as_ref().filter(|source| source.input == input) else {
                        continue;
                    };
                    // With no blank, a texture that had no file has no step that fills it.
                    source.blank.as_ref()?;
                    for pass in &self.passes {
                        if let Command::Upload(id, image) = &pass.command
                            && (&*id.node, &*id.name) == (node, name)
                        {
                            edits.push(Edit::Image(id, image.repainted(painting)?));
                        }
                    }
                }
            }
            _ => return None,
        }
        Some(edits)
    }
}
