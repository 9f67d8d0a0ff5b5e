//! A node as the compiler sees it: a manifest, with every type, value and wire settled.

use std::path::Path;
use std::sync::Arc;

use super::constants::FloatUses;
use crate::fault::Fault;
use crate::graph::decimal;
use crate::hash::hash_of;
use crate::library::{Formula, Input, Library, Lookup, Manifest, PortType, Setting, Varies};

/// Also ends constants that chase each other in a circle.
pub(super) const MAX_CONSTANT_DEPTH: usize = 4;

pub(super) struct Instance {
    pub name: Arc<str>,
    pub manifest: Arc<Manifest>,
    pub inputs: Vec<Fed>,
    pub outputs: Vec<PortType>,
    /// What `Any` stands for in this node.
    pub any: PortType,
    pub float_uses: Arc<FloatUses>,
    /// For a probe: the library and file of the code that reads its input's type.
    pub probe_shader: Option<(crate::library::RootId, String)>,
}

/// What an input is fed.
pub(super) struct Fed {
    pub port_type: PortType,
    pub setting: Setting,
    pub wire: Option<Wire>,
    pub has_constant_wire: bool,
}

impl Fed {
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
            && rates.all(|(fed, _)| fed.wire.is_none() && fed.setting.numbers() == [0.0; 4])
    }

    pub fn setting(&self, input: &str) -> Option<&Setting> {
        Some(&self.inputs[self.manifest.input(input)?].setting)
    }

    /// Equal for two nodes whose own WGSL comes out the same.
    pub fn shape(&self) -> u64 {
        let inputs = self.inputs.iter().zip(&self.manifest.inputs).map(|(fed, input)| {
            let setting = match &fed.setting {
                Setting::Rows(rows) => Some(rows.len().to_string()),
                Setting::Text(text) => Some(text.clone()).filter(|_| !self.manifest.is_relay()),
                other => (input.varies() == Varies::Static || matches!(other, Setting::Path(_)))
                    .then(|| format!("{other:?}")),
            };
            (&fed.port_type, fed.wire.is_some(), fed.has_constant_wire, fed.is_given(input), setting)
        });
        hash_of((&self.manifest.kind, self.manifest.root, inputs.collect::<Vec<_>>()))
    }

    /// Changes when the node's state must start afresh.
    pub fn reset_key(&self, library: &Library) -> u64 {
        let resetting = self.inputs.iter().zip(&self.manifest.inputs).filter(|(_, input)| input.resets);
        let value = |fed: &Fed| {
            let file_version = match &fed.setting {
                Setting::Path(path) if !path.is_empty() => Some(library.version_of(Path::new(path))),
                _ => None,
            };
            (fed.wire.is_some(), format!("{:?}", fed.setting), file_version)
        };
        hash_of((&self.manifest.kind, Vec::from_iter(resetting.map(|(fed, _)| value(fed)))))
    }

    /// A formula that may go into a shader, which must not change with the window or a file.
    pub fn evaluate(&self, formula: &Formula) -> Result<f64, Fault> {
        self.evaluate_with(formula, &|name| self.static_named(name), 0)
    }

    /// `others` gives the names that are not among the manifest's constants.
    pub fn evaluate_with(&self, formula: &Formula, others: Lookup, depth: usize) -> Result<f64, Fault> {
        formula.evaluate(&|name| match self.manifest.passes.constants.0.get(name) {
            Some(_) if depth == MAX_CONSTANT_DEPTH => Err(Fault::new(format!(
                "constants name each other over {MAX_CONSTANT_DEPTH} deep, at `{name}`"
            ))),
            Some(constant) => self.evaluate_with(constant, others, depth + 1),
            None => others(name),
        })
    }

    pub fn constant(&self, formula: &Formula) -> Result<f64, Fault> {
        self.evaluate(formula).map_err(|fault| self.blame(&formula.text, fault))
    }

    /// Puts a fault on this node, at the place where its manifest quotes `word`.
    pub fn blame(&self, word: &str, fault: Fault) -> Fault {
        self.manifest.blame(word, fault).on_node(&self.name)
    }

    pub fn static_named(&self, name: &str) -> Result<f64, Fault> {
        let mentions = |(_, input): &(&Fed, &Input)| name.split("::").any(|part| part == input.name);
        let inputs = || self.inputs.iter().zip(&self.manifest.inputs);
        let found = formula_names(inputs().filter(mentions)).into_iter().find(|(known, _)| known == name);
        found.map(|(_, number)| number).ok_or_else(|| {
            Fault::new(format!("`{name}` is not a static input of `{}`", self.manifest.kind))
                .suggest(name, formula_names(inputs()).into_iter().map(|(name, _)| name))
        })
    }
}

/// What formulas can know of some inputs.
fn formula_names<'a>(inputs: impl Iterator<Item = (&'a Fed, &'a Input)>) -> Vec<(String, f64)> {
    let mut known = Vec::new();
    for (fed, input) in inputs {
        if input.varies() != Varies::Static {
            known.push((format!("wired::{}", input.name), f64::from(fed.wire.is_some())));
            let is_animated = fed.wire.is_some() && !fed.has_constant_wire;
            known.push((format!("animated::{}", input.name), f64::from(is_animated)));
            known.push((format!("given::{}", input.name), f64::from(fed.is_given(input))));
            known.extend(fed.port_type.width().map(|width| (format!("width::{}", input.name), width as f64)));
        }
        let is_fixed = input.varies() == Varies::Static || input.port_type == PortType::Image;
        if let (true, Setting::Numbers(_)) = (is_fixed, &fed.setting) {
            let parts = ["x", "y", "z", "w"].iter().zip(fed.setting.numbers());
            known.extend(parts.map(|(part, number)| (format!("{}::{part}", input.name), decimal(number))));
        }
        if let Some(number) = fed.setting.scalar().filter(|_| is_fixed) {
            known.push((input.name.clone(), number));
            let choices = input.choice_names().into_iter().zip(0..);
            known.extend(
                choices.map(|(choice, index)| (format!("{}::{choice}", input.name), f64::from(index))),
            );
        }
    }
    known
}
