//! Decides whether a manifest's constant reaches WGSL as a float or as an integer.
//!
//! One that is worked out from a float is a float even when it happens to be whole, or else `1 / node::K` would be
//! 0.222 at 4.5 and 0 at 4. But a whole one may also size an array or bound a loop, where WGSL takes no float. So each
//! use of it is a float if the node then compiles, and an integer if not.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::check::Checked;
use super::instance::{Instance, MAX_CONSTANT_DEPTH};
use super::link::Linker;
use super::{Target, audit};
use crate::library::{Formula, Library, Setting};

/// Where a whole constant is written as a float: a shader file's name, and an offset in it.
pub(super) type FloatUses = BTreeSet<(String, usize)>;

/// `known` keeps the answers by the node's shape, since each takes naga to find.
pub(super) fn settle(checked: &mut Checked, library: &Library, known: &mut FxHashMap<u64, Arc<FloatUses>>) {
    for node in 0..checked.nodes.len() {
        let names = whole_floats(&checked.nodes[node]);
        if !names.is_empty() {
            let shape = checked.nodes[node].shape();
            let uses = known.entry(shape).or_insert_with(|| float_uses(checked, library, node, &names));
            checked.nodes[node].float_uses = uses.clone();
        }
    }
}

/// The names of the node's constants that are floats with no fraction.
fn whole_floats(instance: &Instance) -> Vec<String> {
    let is_whole = |formula| instance.evaluate(formula).is_ok_and(|number| number.fract() == 0.0);
    let constants = instance.manifest.passes.constants.0.iter();
    let found = constants.filter(|(_, formula)| is_float(instance, formula, 0) && is_whole(formula));
    found.map(|(name, _)| name.clone()).collect()
}

fn is_float(instance: &Instance, formula: &Formula, depth: usize) -> bool {
    formula.is_float(&|name| match instance.manifest.passes.constants.0.get(name) {
        Some(constant) => depth < MAX_CONSTANT_DEPTH && is_float(instance, constant, depth + 1),
        None => {
            let input = name.split_once("::").map_or(name, |(input, _component)| input);
            matches!(instance.setting(input), Some(Setting::Numbers(_)))
        }
    })
}

fn float_uses(checked: &mut Checked, library: &Library, node: usize, names: &[String]) -> Arc<FloatUses> {
    // A file that cannot be read is for the audit to report.
    let modules = Linker::new(checked, library, &Target::FULL_HD).modules_of(node).unwrap_or_default();
    let mut all = FloatUses::new();
    for module in &modules {
        for used in module.declarations.iter().flat_map(|declaration| &declaration.mentions.uses) {
            if matches!(module.expand(&used.path)[..], ["node", name] if names.iter().any(|known| known == name))
            {
                all.insert((module.source.name.clone(), used.span.start));
            }
        }
    }

    let mut compiles_with = |uses: &FloatUses| {
        checked.nodes[node].float_uses = Arc::new(uses.clone());
        audit::is_sound(checked, library, node)
    };
    if all.is_empty() || compiles_with(&all) {
        return Arc::new(all);
    }
    let mut floats = FloatUses::new();
    for place in all {
        floats.insert(place.clone());
        if !compiles_with(&floats) {
            floats.remove(&place);
        }
    }
    Arc::new(floats)
}
