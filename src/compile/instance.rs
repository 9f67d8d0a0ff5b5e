//! A node as the compiler sees it: a manifest, with every type, value and wire settled.

use std::path::Path;
use std::sync::Arc;

use spume_runtime::plan::{Count, Slot};

use super::constants::FloatUses;
use super::plan::ResetKey;
use crate::diagnostic::Diagnostic;
use crate::graph::decimal;
use crate::hash::hash_of;
use crate::library::passes::{Format, Texture};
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
    /// Whether it is a probe that answers queries, for which no camera is looking.
    pub is_query: bool,
}

/// What an input is fed.
pub(super) struct ResolvedInput {
    pub port_type: PortType,
    pub setting: Setting,
    pub wire: Option<Wire>,
    pub has_constant_wire: bool,
    /// The parameter that supplies its value while the plan plays.
    pub parameter: Option<usize>,
}

impl ResolvedInput {
    /// Where a shader gets its value from.
    pub fn slot(&self) -> Slot {
        match (self.parameter, &self.setting) {
            (Some(parameter), Setting::Numbers(_)) => Slot::Floats(parameter),
            (Some(parameter), _) => Slot::Integer(parameter),
            (None, setting) => Slot::Words(setting.words()),
        }
    }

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
    pub fn format_of(&self, texture: &Texture) -> Format {
        match (texture.fits_any, texture.format, self.any.width()) {
            (true, Format::Rgba32Float, Some(1)) => Format::R32Float,
            (true, Format::Rgba32Float, Some(2)) => Format::Rg32Float,
            _ => texture.format,
        }
    }

    /// Such a node has no code: wires pass straight through it.
    pub fn relays_interface(&self) -> bool {
        self.manifest.is_relay() && matches!(self.inputs[0].port_type, PortType::Interface(_))
    }

    /// The parameters that hold it still while they are all 0. `None` if nothing can.
    pub fn rates(&self) -> Option<Vec<usize>> {
        let inputs = self.inputs.iter().zip(&self.manifest.inputs);
        let rates: Vec<_> = inputs.filter(|(_, input)| input.is_rate).map(|(resolved, _)| resolved).collect();
        let can_be_zero = |rate: &&ResolvedInput| {
            rate.wire.is_none() && (rate.parameter.is_some() || rate.setting.numbers() == [0.0; 4])
        };
        if rates.is_empty() || !rates.iter().all(can_be_zero) {
            return None;
        }
        Some(rates.iter().filter_map(|rate| rate.parameter).collect())
    }

    pub fn setting(&self, input: &str) -> Option<&Setting> {
        Some(&self.inputs[self.manifest.input(input)?].setting)
    }

    /// The name of what a `Choice` input is set to.
    pub fn choice(&self, input: &str) -> String {
        self.manifest.choice(input, self.setting(input).and_then(Setting::scalar).unwrap_or(0.0))
    }

    /// Whether an input has a wire, or has left its default.
    pub fn is_given(&self, input: &str) -> bool {
        self.manifest
            .input(input)
            .is_some_and(|index| self.inputs[index].is_given(&self.manifest.inputs[index]))
    }

    /// Equal for two nodes whose own WGSL comes out the same.
    pub fn shape(&self) -> u64 {
        let inputs = self.inputs.iter().zip(&self.manifest.inputs).map(|(resolved, input)| {
            let setting = match &resolved.setting {
                Setting::Rows(rows) => Some(rows.len().to_string()),
                Setting::Painting(_) => Some("a painting".into()),
                Setting::Text(text) => (!self.manifest.is_relay()).then(|| text.clone()),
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

    pub fn reset_key(&self, library: &Library) -> ResetKey {
        let (mut fixed, mut values) = (Vec::new(), Vec::new());
        for (resolved, _) in self.inputs.iter().zip(&self.manifest.inputs).filter(|(_, input)| input.resets) {
            let setting = match &resolved.setting {
                Setting::Numbers(_) | Setting::Int(_) | Setting::Bool(_) => {
                    values.push((resolved.slot(), resolved.port_type.width().unwrap_or(1)));
                    0
                }
                Setting::Path(path) if !path.is_empty() => {
                    hash_of((path, library.version_of(Path::new(path))))
                }
                other => hash_of(format!("{other:?}")),
            };
            fixed.push((resolved.wire.is_some(), setting));
        }
        ResetKey { fixed: hash_of((&self.manifest.kind, fixed)), values }
    }

    /// A formula that may go into a shader, which must not change with the window or a file.
    pub fn evaluate(&self, formula: &Formula) -> Result<f64, Diagnostic> {
        let count = self.evaluate_with(formula, &|name| self.static_named(name).map(Count::Number), 0)?;
        Ok(count.fixed().expect("it names nothing but numbers"))
    }

    /// `others` gives the names that are not among the manifest's constants.
    pub fn evaluate_with(
        &self,
        formula: &Formula,
        others: Lookup,
        depth: usize,
    ) -> Result<Count, Diagnostic> {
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
        if is_fixed && let Some(number) = resolved.setting.scalar() {
            known.push((input.name.clone(), number));
            let choices = input.choice_names().into_iter().zip(0..);
            known.extend(
                choices.map(|(choice, index)| (format!("{}::{choice}", input.name), f64::from(index))),
            );
        }
    }
    known
}
