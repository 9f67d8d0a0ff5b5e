//! Tiers: values that take the place of the graph's own, for slower machines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Graph, PortRef, Value};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Tier {
    Low,
    Medium,
    /// The graph as it is saved
    #[default]
    High,
}

/// By `NODE.INPUT`, or by the name of a scene setting.
pub(crate) type Overrides = BTreeMap<String, Value>;

impl Tier {
    /// Those that a file may have.
    pub const LOWER: [Self; 2] = [Self::Low, Self::Medium];

    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }
}

impl Graph {
    /// A wire that has since been given to an overridden input is kept, and wins.
    pub fn apply_tier(&mut self, tier: Tier) -> Result<(), Diagnostic> {
        if tier == Tier::High {
            return Ok(());
        }
        let overrides = self.tiers.get(&tier).cloned().ok_or_else(|| {
            Diagnostic::new(format!("the graph has no tier `{}`", tier.name()))
                .help(format!(r#"give it `tiers: {{"{}": {{"picture_scale": 0.5}}}}`"#, tier.name()))
        })?;
        for (name, value) in overrides {
            match PortRef::from(name.as_str()).parts() {
                None => self.set_scene(&name, value),
                Some((node, input)) if self.nodes.contains_key(node) => self.set_value(node, input, value),
                Some((node, _)) => {
                    return Err(self.no_such_node(node).about(format_args!("tier `{}`", tier.name())));
                }
            }
        }
        Ok(())
    }

    /// Has the overrides of a node follow it to a new name, or go with it.
    pub(super) fn move_overrides(&mut self, old: &str, new: Option<&str>) {
        let moved = |(name, value): (String, Value)| match PortRef::from(name.as_str()).parts() {
            Some((node, input)) if node == old => Some((PortRef::new(new?, input).to_string(), value)),
            _ => Some((name, value)),
        };
        for overrides in self.tiers.values_mut() {
            *overrides = std::mem::take(overrides).into_iter().filter_map(moved).collect();
        }
    }
}
