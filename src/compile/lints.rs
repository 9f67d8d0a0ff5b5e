//! Warnings about manifests that compile, but cannot do what their authors meant.

use rustc_hash::FxHashSet;

use super::check::Checked;
use crate::diagnostic::Diagnostic;
use crate::library::passes::{Passes, Step};

/// Each kind is warned of once, on its first node.
pub(super) fn warnings(checked: &Checked) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut warnings = Vec::new();
    for instance in checked.nodes.iter().filter(|it| seen.insert((it.manifest.root, &it.manifest.kind))) {
        for (resource, what) in unmatched_resources(&instance.manifest.passes) {
            let warning = Diagnostic::warning(format!("`{resource}` {what}")).about_node(&instance.name);
            warnings.push(instance.locate(resource, warning));
        }
    }
    warnings
}

/// The resources whose declarations and steps disagree, each with what comes of that.
fn unmatched_resources(passes: &Passes) -> Vec<(&str, &'static str)> {
    let steps = passes.all_steps();
    let is_swapped = |name: &str| steps.iter().any(|step| matches!(step, Step::Swap(it) if it == name));
    let is_filtered = |name: &str| steps.iter().any(|step| matches!(step, Step::Mips(it) if it == name));

    let mut unmatched = Vec::new();
    let textures = passes.textures.0.iter().map(|(name, texture)| (name, texture.paired));
    let buffers = passes.buffers.0.iter().map(|(name, buffer)| (name, buffer.paired));
    for (name, is_paired) in textures.chain(buffers) {
        if is_paired && !is_swapped(name) {
            unmatched.push((
                &**name,
                "is `paired` but has no `Swap` step, so `read::` never sees what is written",
            ));
        }
    }
    for (name, texture) in &passes.textures.0 {
        match (texture.mips, is_filtered(name)) {
            (true, false) => {
                unmatched.push((name, "has `mips` but no `Mips` step, so its smaller levels stay 0"))
            }
            (false, true) => {
                unmatched.push((name, "has a `Mips` step but no `mips: true`, so it has one level"))
            }
            _ => {}
        }
    }
    unmatched
}
