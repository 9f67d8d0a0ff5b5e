//! A node as the compiler sees it: a manifest, with every type, value and wire settled.

use std::path::Path;
use std::sync::Arc;

use super::constants::FloatUses;
use crate::diagnostic::Diagnostic;
use crate::graph::decimal;
use crate::hash::hash_of;
use crate::library::{Formula, Input, Library, Lookup, Manifest, PortType, Setting, Varies};

/// Also ends constants that chase each other in a circle.
pub(super) const MAX_CONSTANT_DEPTH: usize = 4;

pub(super) struct Instance {
    pub name: Arc<str>,
    pub manifest: Arc<Manifest>,
    pub inputs: Vec<ResolvedInput>,
    pub outputs: Vec<PortType>,
    /// What `Any` stands for in this node.
    pub any: PortType,
    pub float_uses: Arc<FloatUses>,
    /// For a probe: the library and file of the code that reads its input's type.
    pub probe_shader: Option<(crate::library::RootId, String)>,
}

/// What an input is fed.
pub(super) struct ResolvedInput {
    pub port_type: PortType,
    pub setting: Setting,
    pub wire: Option<Wire>,
    pub has_constant_wire: bool,
}

impl ResolvedInput {
    pub fn is_given(&self, input: &Input) -> bool {
        self.wire.is_some() || self.setting != input.default_setting()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wire {
    pub node: usize,
    pub output: usize,
}

impl Instance {
    /// Such a node has no code: wires pass straight through it.
    pub fn relays_interface(&self) -> bool {
        self.manifest.is_relay() && matches!(self.inputs[0].port_type, PortType::Interface(_))
    }

    pub fn stands_still(&self) -> bool {
        let mut rates =
            self.inputs.iter().zip(&self.manifest.inputs).filter(|(_, input)| input.is_rate).peekable();
        rates.peek().is_some()
            && rates.all(|(resolved, _)| resolved.wire.is_none() && resolved.setting.numbers() == [0.0; 4])
    }

    pub fn setting(&self, input: &str) -> Option<&Setting> {
        Some(&self.inputs[self.manifest.input(input)?].setting)
    }

    /// Equal for two nodes whose own WGSL comes out the same.
    pub fn shape(&self) -> u64 {
        let inputs = self.inputs.iter().zip(&self.manifest.inputs).map(|(resolved, input)| {
            let setting = match &resolved.setting {
                Setting::Rows(rows) => Some(rows.len().to_string()),
                Setting::Text(text) => Some(text.clone()).filter(|_| !self.manifest.is_relay()),
                other => (input.varies() == Varies::Static || matches!(other, Setting::Path(_)))
                    .then(|| format!("{other:?}")),
            };
            (
                &resolved.port_type,
                resolved.wire.is_some(),
                resolved.has_constant_wire,
                resolved.is_given(input),
                setting,
            )
        });
        hash_of((&self.manifest.kind, self.manifest.root, inputs.collect::<Vec<_>>()))
    }

    /// Changes when the node's state must start afresh.
    pub fn reset_key(&self, library: &Library) -> u64 {
        let resetting = self.inputs.iter().zip(&self.manifest.inputs).filter(|(_, input)| input.resets);
        let value = |resolved: &ResolvedInput| {
            let file_version = match &resolved.setting {
                Setting::Path(path) if !path.is_empty() => Some(library.version_of(Path::new(path))),
                _ => None,
            };
            (resolved.wire.is_some(), format!("{:?}", resolved.setting), file_version)
        };
        hash_of((&self.manifest.kind, Vec::from_iter(resetting.map(|(resolved, _)| value(resolved)))))
    }

    /// A formula that may go into a shader, which must not change with the window or a file.
    pub fn evaluate(&self, formula: &Formula) -> Result<f64, Diagnostic> {
        self.evaluate_with(formula, &|name| self.static_named(name), 0)
    }

    /// `others` gives the names that are not among the manifest's constants.
    pub fn evaluate_with(&self, formula: &Formula, others: Lookup, depth: usize) -> Result<f64, Diagnostic> {
        formula.evaluate(&|name| match self.manifest.passes.constants.0.get(name) {
            Some(_) if depth == MAX_CONSTANT_DEPTH => Err(Diagnostic::new(format!(
                "constants name each other over {MAX_CONSTANT_DEPTH} deep, at `{name}`"
            ))),
            Some(constant) => self.evaluate_with(constant, others, depth + 1),
            None => others(name),
        })
    }

    pub fn constant(&self, formula: &Formula) -> Result<f64, Diagnostic> {
        self.evaluate(formula).map_err(|diagnostic| self.locate(&formula.text, diagnostic))
    }

    /// Puts a fault on this node, at the place where its manifest quotes `word`.
    pub fn locate(&self, word: &str, diagnostic: Diagnostic) -> Diagnostic {
        self.manifest.locate(word, diagnostic).on_node(&self.name)
    }

    pub fn static_named(&self, name: &str) -> Result<f64, Diagnostic> {
        let mentions =
            |(_, input): &(&ResolvedInput, &Input)| name.split("::").any(|part| part == input.name);
        let inputs = || self.inputs.iter().zip(&self.manifest.inputs);
        let found = formula_names(inputs().filter(mentions)).into_iter().find(|(known, _)| known == name);
        found.map(|(_, number)| number).ok_or_else(|| {
            Diagnostic::new(format!("`{name}` is not a static input of `{}`", self.manifest.kind))
                .suggest(name, formula_names(inputs()).into_iter().map(|(name, _)| name))
        })
    }
}

/// What formulas can know of some inputs.
fn formula_names<'a>(inputs: impl Iterator<Item = (&'a ResolvedInput, &'a Input)>) -> Vec<(String, f64)> {
    let mut known = Vec::new();
    for (resolved, input) in inputs {
        if input.varies() != Varies::Static {
            known.push((format!("wired::{}", input.name), f64::from(resolved.wire.is_some())));
            let is_animated = resolved.wire.is_some() && !resolved.has_constant_wire;
            known.push((format!("animated::{}", input.name), f64::from(is_animated)));
            known.push((format!("given::{}", input.name), f64::from(resolved.is_given(input))));
            known.extend(
                resolved.port_type.width().map(|width| (format!("width::{}", input.name), width as f64)),
            );
        }
        let is_fixed = input.varies() == Varies::Static || input.port_type == PortType::Image;
        if let (true, Setting::Numbers(_)) = (is_fixed, &resolved.setting) {
            let parts = ["x", "y", "z", "w"].iter().zip(resolved.setting.numbers());
            known.extend(parts.map(|(part, number)| (format!("{}::{part}", input.name), decimal(number))));
        }
        if let Some(number) = resolved.setting.scalar().filter(|_| is_fixed) {
            known.push((input.name.clone(), number));
            let choices = input.choice_names().into_iter().zip(0..);
            known.extend(
                choices.map(|(choice, index)| (format!("{}::{choice}", input.name), f64::from(index))),
            );
        }
    }
    known
}
