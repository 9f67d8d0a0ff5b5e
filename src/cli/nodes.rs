//! `spume nodes`

use std::path::PathBuf;

use super::arguments::TextOrJson;
use super::{Outcome, print};
use crate::compile::print::columns;
use crate::fault::Error;
use crate::library::{Library, Manifest};

#[derive(clap::Args)]
pub(super) struct Nodes {
    /// Describe this kind alone
    kind: Option<String>,
    /// Look in this folder first (repeatable)
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
}

impl Nodes {
    pub fn run(self) -> Outcome {
        let library = Library::new(&self.libraries, None)?;
        let (mut manifests, mut faults) = (Vec::new(), Vec::new());
        match &self.kind {
            Some(kind) => manifests.push(library.manifest(kind)?),
            None => library.kinds().for_each(|kind| match library.manifest(kind) {
                Ok(manifest) => manifests.push(manifest),
                Err(fault) => faults.push(fault),
            }),
        }
        match (self.format, &self.kind) {
            (TextOrJson::Json, _) => print(serde_json::json!(manifests))?,
            (TextOrJson::Text, Some(_)) => print(describe(&manifests[0]).trim_end())?,
            (TextOrJson::Text, None) => {
                let row = |found: &Manifest| {
                    [found.kind.clone(), found.category.clone(), found.summary().to_owned()]
                };
                print(columns(&manifests.iter().map(|found| row(found)).collect::<Vec<_>>()).trim_end())?;
            }
        }
        Ok(Error::unless_empty(faults)?)
    }
}

fn describe(manifest: &Manifest) -> String {
    let mut inputs = vec![["input", "type", "varies", "default", "meaning"].map(String::from)];
    inputs.extend(manifest.inputs.iter().map(|input| {
        let default =
            input.default_value().map(|value| format!("{value} {}", input.unit)).unwrap_or_default();
        let choices = if input.choices.is_empty() {
            String::new()
        } else {
            format!(" ({})", input.choice_names().join(", "))
        };
        [
            input.name.clone(),
            input.port_type.to_string(),
            input.varies().to_string(),
            default,
            input.doc.clone() + &choices,
        ]
    }));
    let mut outputs = vec![["output", "type", "meaning"].map(String::from)];
    outputs.extend(
        manifest
            .outputs
            .iter()
            .map(|output| [output.name.clone(), output.port_type.to_string(), output.doc.clone()]),
    );
    format!(
        "{} ({})\n{}\n\n{}\n{}",
        manifest.title,
        manifest.kind,
        manifest.doc,
        columns(&inputs),
        columns(&outputs)
    )
}
