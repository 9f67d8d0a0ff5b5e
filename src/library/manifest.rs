//! What a node file says.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::passes::{Buffer, Format, Passes, Report, Step, Texture};
use super::{Export, Formula, Group, Handle, Input, Keys, Output, PortType, RootId, Varies};
use crate::diagnostic::{Diagnostic, Location, Source};
use crate::graph::Value;
use crate::graph::ron_text::{self, Pair, Table};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Manifest {
    pub kind: String,
    pub title: String,
    pub category: String,
    pub doc: String,
    /// Further words that the search finds it by.
    pub keywords: Vec<String>,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub presets: Vec<Preset>,
    pub handles: Vec<Handle>,
    pub keys: Option<Keys>,
    /// What it does belongs to one place, so a bake puts it in a patch, and not in the open sea's tiles.
    pub is_place: bool,
    pub export: Option<Export>,
    pub legend: Option<Legend>,
    #[serde(skip)]
    pub role: Role,
    /// The file that supplies the outputs.
    pub shader: String,
    /// Empty for a Function node.
    pub passes: Passes,
    #[serde(skip)]
    pub root: RootId,
    #[serde(skip)]
    pub source: Arc<Source>,
    /// Those that it includes, by name.
    #[serde(skip)]
    pub parts: Vec<(String, Arc<Source>)>,
}

/// What a node is to the graph that holds it.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    Shader,
    /// One of that graph's inputs, when the graph is used as a node.
    Inlet,
    /// One of its outputs.
    Outlet,
    /// Another graph.
    Group(Arc<Group>),
}

/// A view in which a node paints each of some inputs in a colour of its own.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Legend {
    /// The input and the choice that turn the view on.
    pub when: (String, String),
    /// Each input, and its colour as `#rrggbb`.
    pub colors: Vec<(String, String)>,
}

/// Values that belong together, under a name.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preset {
    pub name: String,
    pub values: Table<Value>,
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
    keywords: Vec<String>,
    #[serde(default)]
    include: Vec<String>,
    #[serde(default)]
    inputs: Vec<Input>,
    #[serde(default)]
    outputs: Vec<Output>,
    #[serde(default)]
    presets: Vec<Preset>,
    #[serde(default)]
    handles: Vec<Handle>,
    keys: Option<Keys>,
    #[serde(default)]
    is_place: bool,
    export: Option<Export>,
    legend: Option<Legend>,
    body: Body,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Body {
    Function(String),
    Inlet(String),
    Outlet(String),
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
        #[serde(default)]
        after_tick: Vec<Step>,
        #[serde(default)]
        reports: Vec<Report>,
    },
}

impl Manifest {
    /// `read` is given the path of each part within `nodes/`.
    pub(super) fn parse(
        kind: &str,
        root: RootId,
        source: Arc<Source>,
        read: impl Fn(&str) -> Result<Arc<Source>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let file: ManifestFile = ron_text::parse_versioned(&source)?;
        let (role, shader, passes) = match file.body {
            Body::Function(shader) => (Role::Shader, shader, Passes::default()),
            Body::Inlet(shader) => (Role::Inlet, shader, Passes::default()),
            Body::Outlet(shader) => (Role::Outlet, shader, Passes::default()),
            Body::Passes {
                shader,
                constants,
                textures,
                buffers,
                derive,
                init,
                tick,
                after_tick,
                reports,
            } => (
                Role::Shader,
                shader,
                Passes { constants, textures, buffers, derive, init, tick, after_tick, reports },
            ),
        };
        let mut manifest = Self {
            kind: kind.to_owned(),
            title: file.title.unwrap_or_else(|| kind.to_owned()),
            category: file.category.unwrap_or_else(|| "Custom".to_owned()),
            doc: file.doc,
            keywords: file.keywords,
            inputs: file.inputs,
            outputs: file.outputs,
            presets: file.presets,
            handles: file.handles,
            keys: file.keys,
            is_place: file.is_place,
            export: file.export,
            legend: file.legend,
            role,
            shader,
            passes,
            root,
            source,
            parts: Vec::new(),
        };
        for name in file.include.into_iter().rev() {
            let part = if is_identifier(&name) {
                read(&format!("parts/{name}.ron"))
            } else {
                Err(Diagnostic::new(format!(
                    "the part `{name}` must be a letter, then letters, digits or `_`"
                )))
            };
            let part = part.map_err(|diagnostic| manifest.locate(&name, diagnostic))?;
            manifest.include(name, part)?;
        }
        for input in &mut manifest.inputs {
            input.varies = Some(input.varies());
            input.sampled |= input.delayed || input.port_type == PortType::Image;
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

    pub fn input_named(&self, name: &str) -> Option<&Input> {
        self.inputs.iter().find(|input| input.name == name)
    }

    /// The name of an input's choice, by its number.
    pub fn choice(&self, input: &str, number: f64) -> String {
        self.input_named(input)
            .and_then(|it| it.choice_names().into_iter().nth(number as usize))
            .unwrap_or_default()
    }

    pub fn output(&self, name: &str) -> Option<usize> {
        self.outputs.iter().position(|output| output.name == name)
    }

    pub fn is_delayed(&self, input: &str) -> bool {
        self.input_named(input).is_some_and(|input| input.delayed)
    }

    /// Whether a graph delays an input is only known once it is flattened, so it gets the benefit of the doubt.
    pub fn may_close_loop(&self, input: &str) -> bool {
        self.is_delayed(input) || matches!(self.role, Role::Group(_))
    }

    /// The input that an output hands on while the node is bypassed: its namesake, or else the first of its type.
    pub fn passed_through(&self, output: &str, is_wired: impl Fn(&str) -> bool) -> Option<&str> {
        let gives = &self.outputs[self.output(output)?].port_type;
        let fitting = || self.inputs.iter().filter(|input| is_wired(&input.name) && !input.delayed);
        let is_alike = |input: &&Input| {
            input.port_type == *gives || (*gives == PortType::Any && input.port_type.is_numbers())
        };
        // A solver's `foam` is not its `bed`, so only a node's first output takes an input of another name.
        let other = if self.outputs[0].name == output { fitting().find(is_alike) } else { None };
        Some(&fitting().find(|input| input.name == output).or(other)?.name)
    }

    pub fn is_relay(&self) -> bool {
        matches!(self.role, Role::Inlet | Role::Outlet)
    }

    /// Its own file, and then its parts.
    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        [&self.source].into_iter().chain(self.parts.iter().map(|(_, source)| source))
    }

    /// The first place where one of its files quotes `word`, or else the top of its own.
    pub fn quoted(&self, word: &str) -> Location {
        let found = self.sources().map(|source| source.quoted(word)).find(|found| !found.span.is_empty());
        found.unwrap_or_else(|| self.source.location(0..0))
    }

    pub fn locate(&self, word: &str, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(self.quoted(word))
    }

    fn check(&self) -> Result<(), Diagnostic> {
        // A choice may be for the bake alone, so it may have a name that no shader could use.
        let is_for_bake = |input: &&Input| {
            self.export.is_some() && input.port_type == PortType::Choice && input.has_reserved_name()
        };
        // A camera's `target` is reached only as `input::target()` and `out_target`, where no word is reserved.
        let is_cameras = |name: &&String| {
            self.handles
                .iter()
                .any(|handle| matches!(handle, Handle::Camera { target, .. } if target == *name))
        };
        let inputs = self.inputs.iter().filter(|input| !is_for_bake(input)).map(|input| &input.name);
        self.check_names("input", inputs.filter(|name| !is_cameras(name)))?;
        self.check_names(
            "output",
            self.outputs.iter().map(|output| &output.name).filter(|name| !is_cameras(name)),
        )?;
        self.check_names("resource", self.passes.resource_names())?;
        self.check_names("constant", self.passes.constants.0.keys())?;
        for input in &self.inputs {
            let about = format!("input `{}`", input.name);
            check_input(input).map_err(|diagnostic| self.locate(&input.name, diagnostic.about(about)))?;
        }
        for output in &self.outputs {
            let about = format!("output `{}`", output.name);
            self.check_output(output)
                .map_err(|diagnostic| self.locate(&output.name, diagnostic.about(about)))?;
        }
        for preset in &self.presets {
            preset.check(self).map_err(|(_, diagnostic)| self.locate(&preset.name, diagnostic))?;
        }
        self.check_handles()?;
        for (input, _) in self.legend.iter().flat_map(|legend| legend.colors.iter().chain([&legend.when])) {
            self.find_input(input)
                .map_err(|diagnostic| self.locate(input, diagnostic.about("its legend")))?;
        }
        self.check_passes()
    }

    pub fn find_input(&self, name: &str) -> Result<usize, Diagnostic> {
        self.input(name).ok_or_else(|| {
            Diagnostic::new(format!("`{}` has no input `{name}`", self.kind))
                .suggest(name, self.inputs.iter().map(|input| &input.name))
        })
    }

    fn check_passes(&self) -> Result<(), Diagnostic> {
        let refuse =
            |word: &str, what: &str| Err(self.locate(word, Diagnostic::new(format!("`{word}` {what}"))));
        if let Some(report) =
            self.passes.reports.iter().find(|it| !self.passes.buffers.0.contains_key(&it.buffer))
        {
            return refuse(&report.buffer, "is reported, but is not one of the node's buffers");
        }
        for (name, texture) in &self.passes.textures.0 {
            if texture.size.is_empty() == texture.image.is_none() {
                return refuse(name, "needs either a `size` or an `image`");
            }
            let Some(image) = &texture.image else { continue };
            let find =
                |input: &str| self.find_input(input).map_err(|diagnostic| self.locate(input, diagnostic));
            if self.inputs[find(&image.input)?].port_type != PortType::Image {
                return refuse(&image.input, "must have the type Image");
            }
            for input in image.raw.iter().flat_map(|(width, number, order)| [width, number, order]) {
                find(input)?;
            }
            if let Some(layer) = &image.layer
                && self.inputs[find(layer)?].port_type != PortType::Text
            {
                return refuse(layer, "must have the type Text");
            }
            if let Some(heights) = &image.heights {
                for input in [&heights.low, &heights.high, &heights.flip] {
                    find(input)?;
                }
                for (input, known) in heights.choices() {
                    let choices = self.inputs[find(input)?].choice_names();
                    if choices.is_empty() || !choices.iter().all(|choice| known.contains(&choice.as_str())) {
                        return refuse(input, &format!("must be a Choice among {}", known.join(", ")));
                    }
                }
            }
            if image.heights.is_some() && texture.format != Format::R32Float {
                return refuse(name, "holds heights, so it must be r32float");
            }
            if image.scaled && texture.format != Format::Rgba16Float {
                return refuse(name, "is scaled to fit half floats, so it must be rgba16float");
            }
            if !matches!(texture.format, Format::Rgba16Float | Format::R32Float)
                || texture.layers.is_some()
                || texture.paired
            {
                return refuse(
                    name,
                    "is an image, so it must be one plain texture of rgba16float or r32float",
                );
            }
        }
        if self.is_relay() && (self.input("value"), self.output("value")) != (Some(0), Some(0)) {
            return Err(self
                .locate(&self.shader, Diagnostic::new("a port's first input and output are named `value`")));
        }
        Ok(())
    }

    /// These names all reach WGSL.
    fn check_names<'a>(&self, what: &str, names: impl Iterator<Item = &'a String>) -> Result<(), Diagnostic> {
        let mut seen = HashSet::new();
        for name in names {
            let diagnostic = if !is_identifier(name) {
                Diagnostic::new(format!(
                    "the {what} name `{name}` must be a letter, then letters, digits or `_`"
                ))
            } else if naga::keywords::wgsl::RESERVED.contains(&name.as_str()) {
                Diagnostic::new(format!("the {what} name `{name}` is a word that WGSL reserves"))
                    .help(format!("try `{name}_value`"))
            } else if !seen.insert(name) {
                Diagnostic::new(format!("the {what} `{name}` is declared twice"))
            } else {
                continue;
            };
            return Err(self.locate(name, diagnostic));
        }
        Ok(())
    }

    fn check_output(&self, output: &Output) -> Result<(), Diagnostic> {
        if !self.is_relay()
            && !output.port_type.is_numbers()
            && !matches!(output.port_type, PortType::Interface(_))
        {
            return Err(
                Diagnostic::new(format!("a wire cannot carry {}", output.port_type)).help("use `Float`")
            );
        }
        let Some(name) = &output.type_from else { return Ok(()) };
        let names_types = |input: &Input| {
            input.port_type == PortType::Choice
                && input.choice_names().iter().all(|choice| PortType::vector_named(choice).is_some())
        };
        if output.port_type == PortType::Any && self.input_named(name).is_some_and(names_types) {
            return Ok(());
        }
        Err(Diagnostic::new(
            "`type_from` goes on an `Any`, and names a `Choice` of float, vec2, vec3 and color",
        ))
    }
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn check_input(input: &Input) -> Result<(), Diagnostic> {
    let may_vary = match input.port_type {
        _ if input.delayed => input.port_type.is_numbers() && input.varies() == Varies::Field,
        _ if input.port_type.is_value_only() => input.varies() == Varies::Static,
        PortType::Image => input.varies() != Varies::Uniform,
        PortType::Int | PortType::Bool => input.varies() != Varies::Field,
        PortType::Interface(_) => input.varies() == Varies::Field,
        _ => true,
    };
    if !may_vary {
        let delayed = if input.delayed { " and delayed" } else { "" };
        return Err(Diagnostic::new(format!(
            "the type {} cannot be {:?}{delayed}",
            input.port_type,
            input.varies()
        )));
    }
    if [input.range, input.limits].iter().flatten().any(|Pair(low, high)| low > high) {
        return Err(Diagnostic::new("a range or limit must give its lower end first"));
    }
    let like_it = super::SCENE_SETTINGS.iter().filter(|setting| setting.port_type == input.port_type);
    let like_it: Vec<_> = like_it.map(|setting| &setting.name).collect();
    if let Some(name) = input.follows.as_ref().filter(|name| !like_it.contains(name)) {
        return Err(Diagnostic::new(format!("the scene has no {} `{name}` to follow", input.port_type))
            .suggest(name, like_it));
    }
    let choices = input.choice_names();
    if input.port_type == PortType::Choice
        && (choices.is_empty() || !choices.iter().all(|name| is_identifier(name)))
    {
        return Err(Diagnostic::new(
            "a Choice needs `choices`, each a letter and then letters, digits or `_`",
        ));
    }
    let default = input.default_value().map(|value| input.accept(&value)).transpose();
    default.map(drop).map_err(|diagnostic| diagnostic.about("its default"))
}
