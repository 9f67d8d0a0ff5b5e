//! Parts: inputs, resources and steps that several manifests share, by naming a file of `nodes/parts/` in `include`.

use std::sync::Arc;

use serde::Deserialize;

use super::passes::{Buffer, Passes, Report, Step, Texture};
use super::{Formula, Input, Manifest, Output};
use crate::diagnostic::{Diagnostic, Source};
use crate::graph::ron_text::{self, Table};

#[derive(Default, Deserialize)]
#[serde(rename = "Part", default, deny_unknown_fields)]
struct PartFile {
    #[serde(rename = "version")]
    _version: f64,
    inputs: Vec<Input>,
    outputs: Vec<Output>,
    constants: Table<Formula>,
    textures: Table<Texture>,
    buffers: Table<Buffer>,
    derive: Vec<Step>,
    init: Vec<Step>,
    tick: Vec<Step>,
    after_tick: Vec<Step>,
    reports: Vec<Report>,
}

impl Manifest {
    /// Puts a part before what the manifest has so far, which wins wherever both have a name.
    pub(super) fn include(&mut self, name: String, source: Arc<Source>) -> Result<(), Diagnostic> {
        let part: PartFile = ron_text::parse_versioned(&source)?;
        self.inputs = merged(part.inputs, std::mem::take(&mut self.inputs), |it| (&it.name, &it.group));
        self.outputs = merged(part.outputs, std::mem::take(&mut self.outputs), |it| (&it.name, ""));
        let Passes { constants, textures, buffers, derive, init, tick, after_tick, reports } =
            &mut self.passes;
        fill(constants, part.constants);
        fill(textures, part.textures);
        fill(buffers, part.buffers);
        for (own, shared) in
            [(derive, part.derive), (init, part.init), (tick, part.tick), (after_tick, part.after_tick)]
        {
            own.splice(..0, shared);
        }
        reports.splice(..0, part.reports);
        self.parts.insert(0, (name, source));
        Ok(())
    }
}

fn fill<T>(own: &mut Table<T>, shared: Table<T>) {
    for (name, entry) in shared.0 {
        own.0.entry(name).or_insert(entry);
    }
}

/// A port of the manifest's own takes the place of its namesake, or else goes after the last of its group.
fn merged<T>(mut ports: Vec<T>, own: Vec<T>, name_and_group: impl Fn(&T) -> (&str, &str)) -> Vec<T> {
    // A name that the manifest itself repeats is kept twice, for its check to find.
    let mut replaceable: Vec<_> = ports.iter().map(|port| name_and_group(port).0.to_owned()).collect();
    for port in own {
        let (name, group) = name_and_group(&port);
        let namesake = ports.iter().position(|other| name_and_group(other).0 == name);
        if let (Some(index), Some(unused)) = (namesake, replaceable.iter().position(|other| other == name)) {
            replaceable.swap_remove(unused);
            ports[index] = port;
        } else {
            let last_of_group = ports.iter().rposition(|other| name_and_group(other).1 == group);
            ports.insert(last_of_group.map_or(ports.len(), |index| index + 1), port);
        }
    }
    ports
}
