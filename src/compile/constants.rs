//! Decides whether a manifest's constant reaches WGSL as a float or as an integer.
//!
//! One that is worked out from a float is a float even when it happens to be whole, or else `1 / node::K` would be
//! 0.222 at 4.5 and 0 at 4. But a whole one may also size an array or bound a loop, where WGSL takes no float. So each
//! use of it is a float if the node then compiles, and an integer if not.
//!
//! A quotient of integers, such as `resolution / 2`, is meant as a size. It is tried as a float only where it divides a
//! plain number.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::check::Checked;
use super::instance::{Instance, MAX_CONSTANT_DEPTH};
use super::link::Linker;
use super::validate;
use crate::library::{Formula, Library, Setting};

/// Where a whole constant is written as a float: a shader file's name, and an offset in it.
pub(super) type FloatUses = BTreeSet<(String, usize)>;

/// `known` keeps the answers by the node's shape, since each takes naga to find.
pub(super) fn settle(checked: &mut Checked, library: &Library, known: &mut FxHashMap<u64, Arc<FloatUses>>) {
    for node in 0..checked.nodes.len() {
        let names = ambiguous_constants(&checked.nodes[node]);
        if !names.is_empty() {
            let shape = checked.nodes[node].shape();
            let uses = known.entry(shape).or_insert_with(|| float_uses(checked, library, node, &names));
            checked.nodes[node].float_uses = uses.clone();
        }
    }
}

/// The node's constants that are whole but need not have been, each with whether it is a float.
fn ambiguous_constants(instance: &Instance) -> BTreeMap<String, bool> {
    let mut found = BTreeMap::new();
    for (name, formula) in &instance.manifest.passes.constants.0 {
        let is_float = is_float(instance, formula, 0);
        if (is_float || formula.is_quotient()) && instance.evaluate(formula).is_ok_and(|it| it.fract() == 0.0)
        {
            found.insert(name.clone(), is_float);
        }
    }
    found
}

/// Whether text ends as `1 /` does.
fn ends_with_dividend(text: &str) -> bool {
    let Some(before) = text.trim_end().strip_suffix('/') else { return false };
    let word =
        before.trim_end().rsplit(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)).next();
    word.is_some_and(|word| word.parse::<u64>().is_ok())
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

fn float_uses(
    checked: &mut Checked,
    library: &Library,
    node: usize,
    names: &BTreeMap<String, bool>,
) -> Arc<FloatUses> {
    // A file that cannot be read is for validation to report.
    let modules = Linker::new(checked, library).modules_of(node).unwrap_or_default();
    let mut all = FloatUses::new();
    for module in &modules {
        for used in module.declarations.iter().flat_map(|declaration| &declaration.mentions.uses) {
            if let ["node", name] = module.expand(&used.path)[..]
                && let Some(&is_float) = names.get(name)
                && (is_float || ends_with_dividend(&module.source.text[..used.span.start]))
            {
                all.insert((module.source.name.clone(), used.span.start));
            }
        }
    }

    let mut compiles_with = |uses: &FloatUses| {
        checked.nodes[node].float_uses = Arc::new(uses.clone());
        validate::is_sound(checked, library, node)
    };
    if all.is_empty() || compiles_with(&all) {
        return Arc::new(all);
    }
    let mut floats = FloatUses::new();
    for location in all {
        floats.insert(location.clone());
        if !compiles_with(&floats) {
            floats.remove(&location);
        }
    }
    Arc::new(floats)
}
