//! Checks that a plan which was read from a file refers only to what it has, so that a player need not.

use super::{Binding, Command, Motion, OutputKind, Plan, Slot, Storage};

fn within<'a>(what: &str, count: usize, indices: impl IntoIterator<Item = &'a usize>) -> Result<(), String> {
    match indices.into_iter().find(|&&index| index >= count) {
        Some(index) => Err(format!("it refers to {what} {index}, but has {count}")),
        None => Ok(()),
    }
}

impl Plan {
    pub(crate) fn validate(&self) -> Result<(), String> {
        let passes = |indices: &[usize]| within("pass", self.passes.len(), indices);
        let resources = |indices: &[usize]| within("resource", self.resources.len(), indices);
        let parameters = |indices: &[usize]| within("parameter", self.parameters.len(), indices);

        for parameter in &self.parameters {
            parameters(parameter.follows.as_slice())?;
        }
        for program in &self.programs {
            within("shader", self.shaders.len(), [&program.shader])?;
            let bound = program.bindings.iter().filter_map(Binding::resource);
            within("resource", self.resources.len(), bound.map(|(resource, _)| resource))?;
            for slot in &program.values {
                if let Slot::Floats(parameter) | Slot::Integer(parameter) = slot {
                    parameters(&[*parameter])?;
                }
            }
            if let Motion::WithRates(rates) = &program.motion {
                parameters(rates)?;
            }
        }
        for (index, pass) in self.passes.iter().enumerate() {
            within("program", self.programs.len(), &pass.command.program())?;
            passes(&pass.prerequisites)?;
            resources(&self.reads(index))?;
            resources(&self.writes(index))?;
            let entries = if matches!(pass.command, Command::Draw { .. }) { 2 } else { 1 };
            if self.program_of(index).is_some_and(|it| self.shaders[it.shader].entries.len() != entries) {
                return Err(format!("{} needs {entries} entry points", pass.label()));
            }
        }
        passes(&self.init)?;
        passes(&self.tick)?;
        for report in &self.reports {
            passes(&report.prerequisites)?;
            resources(&[report.buffer])?;
        }
        for output in &self.outputs {
            passes(&output.prerequisites)?;
            resources(&[output.resource])?;
            resources(output.arguments.as_slice())?;
            let is_buffer = |index: usize| matches!(self.resources[index].storage, Storage::Buffer { .. });
            let has_arguments = output.arguments.is_some_and(is_buffer) && !output.columns.is_empty();
            let is_sound = match output.kind {
                OutputKind::Display
                | OutputKind::Linear
                | OutputKind::Depth
                | OutputKind::SteadyDisplay
                | OutputKind::SteadyLinear
                | OutputKind::Motion => !is_buffer(output.resource),
                OutputKind::Map => has_arguments && !is_buffer(output.resource),
                OutputKind::Resource => true,
                _ => has_arguments && is_buffer(output.resource),
            };
            if !is_sound {
                return Err(format!("the output `{}` lacks what its kind needs", output.name));
            }
        }
        Ok(())
    }
}
