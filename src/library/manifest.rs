//! What a node file and a type file say.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::passes::{Buffer, Passes, Step, Texture};
use super::{Formula, Input, Output, PortType, RootId, Varies};
use crate::fault::{Fault, Source};
use crate::graph::ron_text::{self, Pair, Table};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Manifest {
    pub kind: String,
    pub title: String,
    pub category: String,
    pub doc: String,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// The file that supplies the outputs.
    pub shader: String,
    /// Empty for a Function node.
    pub passes: Passes,
    #[serde(skip)]
    pub root: RootId,
    #[serde(skip)]
    pub source: Arc<Source>,
}

#[derive(Deserialize)]
#[serde(rename = "Manifest", deny_unknown_fields)]
struct ManifestFile {
    #[serde(rename = "version")]
    _version: f64,
    title: Option<String>,
    category: Option<String>,
    #[serde(default)]
    doc: String,
    #[serde(default)]
    inputs: Vec<Input>,
    #[serde(default)]
    outputs: Vec<Output>,
    body: Body,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Body {
    Function(String),
    Passes {
        shader: String,
        #[serde(default)]
        constants: Table<Formula>,
        #[serde(default)]
        textures: Table<Texture>,
        #[serde(default)]
        buffers: Table<Buffer>,
        #[serde(default)]
        derive: Vec<Step>,
        #[serde(default)]
        init: Vec<Step>,
        #[serde(default)]
        tick: Vec<Step>,
    },
}

impl Manifest {
    pub(super) fn parse(kind: &str, root: RootId, source: Arc<Source>) -> Result<Self, Fault> {
        let file: ManifestFile = ron_text::parse_versioned(&source)?;
        let (shader, passes) = match file.body {
            Body::Function(shader) => (shader, Passes::default()),
            Body::Passes { shader, constants, textures, buffers, derive, init, tick } => {
                (shader, Passes { constants, textures, buffers, derive, init, tick })
            }
        };
        let mut manifest = Self {
            kind: kind.to_owned(),
            title: file.title.unwrap_or_else(|| kind.to_owned()),
            category: file.category.unwrap_or_else(|| "Custom".to_owned()),
            doc: file.doc,
            inputs: file.inputs,
            outputs: file.outputs,
            shader,
            passes,
            root,
            source,
        };
        for input in &mut manifest.inputs {
            input.varies = Some(input.varies());
        }
        manifest.check()?;
        Ok(manifest)
    }

    /// The first sentence of its description.
    pub fn summary(&self) -> &str {
        self.doc.find(". ").map_or(&self.doc, |end| &self.doc[..=end])
    }

    pub fn input(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input.name == name)
    }

    pub fn output(&self, name: &str) -> Option<usize> {
        self.outputs.iter().position(|output| output.name == name)
    }

    /// Points a fault at the first place where this file quotes `word`.
    pub fn blame(&self, word: &str, fault: Fault) -> Fault {
        fault.at(self.source.quoted(word))
    }

    fn check(&self) -> Result<(), Fault> {
        self.check_names("input", self.inputs.iter().map(|input| &input.name))?;
        self.check_names("output", self.outputs.iter().map(|output| &output.name))?;
        self.check_names("resource", self.passes.resource_names())?;
        self.check_names("constant", self.passes.constants.0.keys())?;
        for input in &self.inputs {
            let about = format!("input `{}`", input.name);
            check_input(input).map_err(|fault| self.blame(&input.name, fault.about(about)))?;
        }
        for output in &self.outputs {
            let about = format!("output `{}`", output.name);
            self.check_output(output).map_err(|fault| self.blame(&output.name, fault.about(about)))?;
        }
        Ok(())
    }

    /// These names all reach WGSL.
    fn check_names<'a>(&self, what: &str, names: impl Iterator<Item = &'a String>) -> Result<(), Fault> {
        let mut seen = HashSet::new();
        for name in names {
            let fault = if !is_identifier(name) {
                Fault::new(format!("the {what} name `{name}` must be a letter, then letters, digits or `_`"))
            } else if naga::keywords::wgsl::RESERVED.contains(&name.as_str()) {
                Fault::new(format!("the {what} name `{name}` is a word that WGSL reserves"))
                    .help(format!("try `{name}_value`"))
            } else if !seen.insert(name) {
                Fault::new(format!("the {what} `{name}` is declared twice"))
            } else {
                continue;
            };
            return Err(self.blame(name, fault));
        }
        Ok(())
    }

    fn check_output(&self, output: &Output) -> Result<(), Fault> {
        if !output.port_type.is_numbers() && !matches!(output.port_type, PortType::Interface(_)) {
            return Err(Fault::new(format!("a wire cannot carry {}", output.port_type)).help("use `Float`"));
        }
        let Some(name) = &output.type_from else { return Ok(()) };
        let names_types = |input: &Input| {
            input.port_type == PortType::Choice
                && input.choice_names().iter().all(|choice| PortType::vector_named(choice).is_some())
        };
        if output.port_type == PortType::Any
            && self.input(name).is_some_and(|at| names_types(&self.inputs[at]))
        {
            return Ok(());
        }
        Err(Fault::new("`type_from` goes on an `Any`, and names a `Choice` of float, vec2, vec3 and color"))
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn check_input(input: &Input) -> Result<(), Fault> {
    let may_vary = match input.port_type {
        PortType::Choice | PortType::Code => input.varies() == Varies::Static,
        PortType::Int | PortType::Bool => input.varies() != Varies::Field,
        PortType::Interface(_) => input.varies() == Varies::Field,
        _ => true,
    };
    if !may_vary {
        return Err(Fault::new(format!("the type {} cannot be {:?}", input.port_type, input.varies())));
    }
    if [input.range, input.limits].iter().flatten().any(|Pair(low, high)| low > high) {
        return Err(Fault::new("a range or limit must give its lower end first"));
    }
    let choices = input.choice_names();
    if input.port_type == PortType::Choice
        && (choices.is_empty() || !choices.iter().all(|name| is_identifier(name)))
    {
        return Err(Fault::new("a Choice needs `choices`, each a letter and then letters, digits or `_`"));
    }
    let default = input.default_value().map(|value| input.accept(&value)).transpose();
    default.map(drop).map_err(|fault| fault.about("its default"))
}

/// A type of wire that carries a set of functions.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Interface {
    #[serde(rename = "version")]
    _version: f64,
    #[serde(default)]
    pub doc: String,
    /// The colour of its wires, as `#rrggbb`.
    pub color: Option<String>,
    /// The file that defines `functions`, as they are when nothing is wired.
    pub shader: String,
    pub functions: Vec<String>,
    /// The file with `color`, which draws the type, and `row`, which samples it.
    pub probe: Option<String>,
    /// The names of what `row` returns.
    #[serde(default)]
    pub columns: Vec<String>,
    /// A node that outputs this type is the graph's output, unless the graph names another.
    #[serde(default)]
    pub is_picture: bool,
    #[serde(skip)]
    pub root: RootId,
}
