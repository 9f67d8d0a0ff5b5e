//! `spume nodes`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Outcome, print};
use crate::diagnostic::Error;
use crate::graph::Value;
use crate::library::{Input, Library, Manifest, Output, PortType, Preset};
use crate::text::columns;

#[derive(clap::Args)]
pub(super) struct Nodes {
    /// Describe this kind alone
    kind: Option<String>,
    /// Look in this folder first (repeatable)
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

impl Nodes {
    pub fn run(self) -> Outcome {
        // The kinds that a graph in the current folder could use.
        let library = Library::new(&self.libraries, Some(Path::new("graph.ron")))?;
        let (mut manifests, mut diagnostics) = (Vec::new(), Vec::new());
        match &self.kind {
            Some(kind) => manifests.push(library.manifest(kind)?),
            None => library.kinds().iter().for_each(|kind| match library.manifest(kind) {
                Ok(manifest) => manifests.push(manifest),
                Err(diagnostic) => diagnostics.push(diagnostic),
            }),
        }
        match (self.format, &self.kind) {
            (Format::Json, _) => print(serde_json::json!(manifests))?,
            (Format::Markdown, _) => print(reference(manifests).trim_end())?,
            (Format::Text, Some(_)) => print(describe(&manifests[0]).trim_end())?,
            (Format::Text, None) => {
                let row = |found: &Manifest| {
                    [found.kind.clone(), found.category.clone(), found.summary().to_owned()]
                };
                print(columns(&manifests.iter().map(|found| row(found)).collect::<Vec<_>>()).trim_end())?;
            }
        }
        Ok(Error::unless_empty(diagnostics)?)
    }
}

fn input_rows(manifest: &Manifest) -> Vec<[String; 5]> {
    let row = |input: &Input| {
        let default = input.default_value().filter(|value| *value != Value::Text(String::new()));
        let in_type = |value: Value| match value {
            Value::Number(number) if input.port_type == PortType::Int => number.to_string(),
            other => other.to_string(),
        };
        let default = input.follows.clone().or(default.map(in_type)).unwrap_or_default();
        let default = format!("{default} {}", input.unit);
        let mut meaning = input.doc.clone();
        if !input.choices.is_empty() {
            meaning += &format!(" One of: {}.", input.choice_names().join(", "));
        }
        [
            input.name.clone(),
            input.port_type.to_string(),
            input.varies().to_string(),
            default.trim().to_owned(),
            meaning,
        ]
    };
    [["Input", "Type", "Varies", "Default", "Meaning"].map(String::from)]
        .into_iter()
        .chain(manifest.inputs.iter().map(row))
        .collect()
}

fn output_rows(manifest: &Manifest) -> Vec<[String; 4]> {
    let row = |output: &Output| {
        [output.name.clone(), output.port_type.to_string(), output.unit.clone(), output.doc.clone()]
    };
    [["Output", "Type", "Unit", "Meaning"].map(String::from)]
        .into_iter()
        .chain(manifest.outputs.iter().map(row))
        .collect()
}

fn presets(manifest: &Manifest) -> String {
    let line = |preset: &Preset| {
        let values: Vec<_> = preset.values.0.iter().map(|(name, value)| format!("{name} {value}")).collect();
        format!("- Preset {}: {}\n", preset.name, values.join(", "))
    };
    manifest.presets.iter().map(line).collect()
}

fn describe(manifest: &Manifest) -> String {
    let Manifest { title, kind, doc, .. } = manifest;
    let (inputs, outputs) = (columns(&input_rows(manifest)), columns(&output_rows(manifest)));
    format!("{title} ({kind})\n{doc}\n\n{inputs}\n{outputs}\n{}", presets(manifest))
}

fn markdown_table<const N: usize>(rows: &[[String; N]]) -> String {
    let line = |row: &[String; N]| {
        format!("| {} |\n", row.each_ref().map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    match rows {
        [_] => String::new(),
        _ => format!(
            "{}{}|\n{}\n",
            line(&rows[0]),
            "|---".repeat(N),
            rows[1..].iter().map(line).collect::<String>()
        ),
    }
}

/// The text of `docs/nodes.md`.
fn reference(mut manifests: Vec<Arc<Manifest>>) -> String {
    manifests.sort_by_key(|manifest| manifest.category.clone());
    let mut contents = String::from(
        "# Node reference\n\nWritten by `spume nodes --format markdown`, from the manifests. A grey picture is a map of an example's values, from black at 0 to white at 1.\n\n",
    );
    let mut body = String::new();
    for category in manifests.chunk_by(|a, b| a.category == b.category) {
        let links: Vec<_> = category.iter().map(|it| format!("[{}](#{})", it.title, it.kind)).collect();
        contents += &format!("- **{}**: {}\n", category[0].category, links.join(", "));
        body += &format!("## {}\n\n", category[0].category);
        for manifest in category {
            body += &format!("### {}\n\n**{}.** {}\n\n", manifest.kind, manifest.title, manifest.doc);
            body += &format!("![An example of {}](images/nodes/{}.jpg)\n\n", manifest.title, manifest.kind);
            body += &(markdown_table(&input_rows(manifest)) + &markdown_table(&output_rows(manifest)));
            if !manifest.presets.is_empty() {
                body += &(presets(manifest) + "\n");
            }
        }
    }
    format!("{contents}\n{body}")
}
