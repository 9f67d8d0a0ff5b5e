//! Turns linked WGSL into functions that an engine's own shader can call, in HLSL or in Godot's shading language.
//!
//! naga's backends write whole shaders, with bindings and an entry point, and none writes Godot's language. This writes only
//! uniforms, structures and functions. So the text can be included anywhere, and its uniforms and functions can even be pasted
//! inside a structure, which is how an Unreal material has to take them.

mod expressions;
mod language;
mod statements;
mod types;
mod values;

use std::fmt::Write;
use std::sync::Arc;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Handle, Module, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use spume_runtime::Parameter;

pub(crate) use language::Language;

use super::plan::{Binding, Program, ResourceId};
use super::shader::NAME_SEPARATOR;
use super::{Compiler, Request, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::graph::Graph;
use crate::library::scene_numbers;
use crate::threads::with_deep_stack;

/// The buffer of a node whose pass reaches all that is to be translated.
const EXPORTED: &str = "exported";
/// Only a function whose name starts so may be for the outside. The rest are numbered.
pub(super) const PUBLIC_PREFIX: &str = "spume_";

/// What the outside calls the things in a translation.
pub(crate) trait Names: Sync {
    /// `None` if it is to be a constant.
    fn uniform(&self, parameter: &Parameter) -> Option<String>;
    /// `None` if the engine will not have it.
    fn texture(&self, node: &str) -> Option<String>;
    /// `None` if a node's function is not for the outside, whatever its name.
    fn function(&self, node: &str, name: &str) -> Option<String>;
}

pub(crate) struct Translation {
    pub text: String,
    /// Those that it declares, beside `spume_time`, each with its name there.
    pub uniforms: Vec<(String, Parameter)>,
    pub textures: Vec<String>,
}

/// What went wrong. The function that it is in gives it its place.
type Written<T = String> = std::result::Result<T, String>;

struct Translator<'a> {
    module: &'a Module,
    info: &'a ModuleInfo,
    program: &'a Program,
    parameters: Vec<&'a Parameter>,
    loop_seconds: f32,
    language: Language,
    names: &'a dyn Names,
    function_names: FxHashMap<Handle<naga::Function>, String>,
    /// Structures and helpers are written when they are first needed, ahead of the function that needs them.
    declared: FxHashSet<String>,
    result: Translation,
}

/// ASCII letters and digits, with single underscores between them. It may be empty, or start with a digit.
pub(crate) fn plain_word(text: &str) -> String {
    const MOST_LETTERS: usize = 48;
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = Vec::from_iter(words).join("_");
    joined[..joined.len().min(MOST_LETTERS)].trim_end_matches('_').to_owned()
}

/// Without the linker's number.
fn own_name(name: Option<&String>) -> &str {
    name.map_or("", |name| name.rsplit_once(NAME_SEPARATOR).map_or(name, |(own, _)| own))
}

/// No language reserves a word that ends in an underscore and a number.
fn numbered(name: Option<&String>, number: usize) -> String {
    let word = plain_word(own_name(name));
    let start = if word.starts_with(|letter: char| letter.is_ascii_alphabetic()) { "" } else { "v" };
    format!("{start}{word}_{number}")
}

impl Compiler {
    /// All that the pass behind a node's buffer `exported` reaches.
    pub fn translate(
        &mut self,
        graph: &Graph,
        node: &str,
        language: Language,
        names: &dyn Names,
    ) -> Result<Translation> {
        let id = ResourceId { node: node.into(), name: EXPORTED.into() };
        let plan = self.compile(graph, &Target::of([Request::Resource(id.clone())]))?;
        let pass = plan.passes.iter().find(|pass| pass.command.writes().any(|written| *written == id));
        let program = pass.and_then(|pass| pass.command.program());
        let program = program
            .ok_or_else(|| Diagnostic::new(format!("no step writes `{EXPORTED}`")).about_node(node))?;
        let unavailable = program.bindings.iter().find_map(|binding| match binding {
            Binding::Read(read) if names.texture(&read.node).is_none() => Some(read.node.clone()),
            Binding::Write(written) if *written != id => Some(written.node.clone()),
            _ => None,
        });
        if let Some(owner) = unavailable {
            return Err(Diagnostic::new("it needs passes of its own, so it cannot become code")
                .about_node(&owner)
                .into());
        }

        let module = program.shader.validate()?;
        let translate = || {
            let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module);
            let info = info.map_err(|error| Diagnostic::new(error.to_string()))?;
            Translator {
                module: &module,
                info: &info,
                program,
                parameters: plan.parameters.iter().map(|declared| &declared.parameter).collect(),
                loop_seconds: scene_numbers(graph, "loop_seconds")[0],
                language,
                names,
                function_names: FxHashMap::default(),
                declared: FxHashSet::default(),
                result: Translation { text: String::new(), uniforms: Vec::new(), textures: Vec::new() },
            }
            .run()
        };
        Ok(with_deep_stack(&program.shader.text, translate)??)
    }
}

impl Translator<'_> {
    fn run(mut self) -> Result<Translation, Diagnostic> {
        for (handle, function) in self.module.functions.iter() {
            let span = self.module.functions.get_span(handle);
            let own = own_name(function.name.as_ref());
            let node = self.node_at(span).filter(|_| own.starts_with(PUBLIC_PREFIX));
            let public = node.and_then(|node| self.names.function(&node, own));
            let name = public.unwrap_or_else(|| numbered(function.name.as_ref(), handle.index()));
            self.function_names.insert(handle, name);
            let text = self.function(handle).map_err(|cause| {
                let message = format!("{cause}, which an engine's shader cannot have");
                let diagnostic = self.program.shader.diagnostic(&message, "", span.to_range()).0;
                match diagnostic.node.clone() {
                    Some(node) => diagnostic.about_node(&node),
                    None => diagnostic,
                }
            })?;
            self.result.text += &text;
        }
        let mut head = self.language.uniform("spume_time", None);
        for (name, parameter) in &self.result.uniforms {
            head += &self.language.uniform(name, Some(parameter));
        }
        head += &self.language.textures(&self.result.textures);
        write!(head, "\n{}", self.result.text).unwrap_or_default();
        Ok(Translation { text: head, ..self.result })
    }

    fn node_at(&self, span: Span) -> Option<Arc<str>> {
        self.program.shader.segment_at(span.to_range()?.start)?.node.clone()
    }

    /// Writes something the first time that its name is seen.
    fn declare(&mut self, name: &str, text: impl FnOnce(&mut Self) -> Written) -> Written<()> {
        if self.declared.insert(name.to_owned()) {
            let text = text(self)?;
            self.result.text += &text;
        }
        Ok(())
    }
}
