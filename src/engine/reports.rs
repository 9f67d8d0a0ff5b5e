//! What nodes have to say about their own running: their reports, and the alarms that a pass raises on the GPU when
//! it has had to do something else than it was asked.

use std::collections::HashSet;

use spume_runtime::plan::{Command, MAX_WORKGROUPS, Pass, Plan, Report};

use super::{Engine, seconds_at};
use crate::diagnostic::Diagnostic;
use crate::text::rounded;

#[derive(Clone, PartialEq)]
pub(crate) struct Plot {
    pub node: std::sync::Arc<str>,
    pub caption: String,
    pub points: Vec<[f32; 2]>,
}

impl Engine {
    fn report(&mut self, report: &Report) -> Result<Vec<f32>, Diagnostic> {
        let seconds = seconds_at(self.tick());
        let bytes = self.loaded.read(&self.gpu, report.buffer, &report.prerequisites, seconds)?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    pub fn plots(&mut self) -> Result<Vec<Plot>, Diagnostic> {
        let plan = self.player().plan().clone();
        let plots = plan.reports.iter().filter(|report| report.is_plot).map(|report| {
            let points = self.report(report)?.as_chunks().0.to_vec();
            Ok(Plot {
                node: plan.resources[report.buffer].node.clone(),
                caption: report.text.clone(),
                points,
            })
        });
        plots.collect()
    }

    /// The plan's warnings, each report that has something to say at the current tick, and each alarm that is raised.
    pub fn warnings(&mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let plan = self.player().plan().clone();
        let mut warnings = self.plan().warnings.clone();
        for report in plan.reports.iter().filter(|report| !report.is_plot) {
            let numbers = self.report(report)?;
            if numbers[0] == 0.0 {
                continue;
            }
            let fill = |text: String, (index, &number): (usize, &f32)| {
                text.replace(&format!("{{{index}}}"), &rounded(number))
            };
            let note = Diagnostic::note(numbers.iter().take(16).enumerate().fold(report.text.clone(), fill));
            warnings.push(
                Diagnostic { severity: report.severity, ..note }
                    .about_node(&plan.resources[report.buffer].node),
            );
        }
        warnings.extend(self.raised_alarms()?);
        Ok(warnings)
    }

    /// The warnings whose alarms have been raised, each once.
    fn raised_alarms(&self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (player, mut seen) = (&self.loaded.player, HashSet::new());
        let alarmed = player.plan().passes.iter().filter_map(|pass| {
            let program = pass.command.program()?;
            let is_checked = matches!(pass.command, Command::DispatchIndirect { is_checked: true, .. });
            seen.insert((program, is_checked)).then_some((pass, player.alarms(program)?))
        });
        let alarmed: Vec<_> = alarmed.collect();
        if alarmed.is_empty() {
            return Ok(Vec::new());
        }
        let copy = |encoder: &mut wgpu::CommandEncoder, staging: &_| {
            let mut offset = 0;
            for (_, buffer) in &alarmed {
                encoder.copy_buffer_to_buffer(buffer, 0, staging, offset, None);
                offset += buffer.size();
            }
        };
        let size = alarmed.iter().map(|(_, buffer)| buffer.size()).sum();
        let mut words: Vec<u32> = Vec::new();
        self.gpu.download(size, copy, |bytes| words = bytemuck::pod_collect_to_vec(bytes))?;

        let (mut raised, mut rest) = (Vec::new(), words.as_slice());
        for (pass, buffer) in alarmed {
            let own;
            (own, rest) = rest.split_at(buffer.size() as usize / size_of::<u32>());
            for (warning, &word) in alarm_warnings(player.plan(), pass).into_iter().zip(own) {
                if word != 0 && !raised.contains(&warning) {
                    raised.push(warning);
                }
            }
        }
        Ok(raised)
    }
}

/// What each of a pass's alarms means: those of its guarded inputs, and last that of its counts of workgroups.
fn alarm_warnings(plan: &Plan, pass: &Pass) -> Vec<Diagnostic> {
    let inputs =
        pass.command.program().into_iter().flat_map(|program| &plan.programs[program].guarded_inputs);
    let not_finite = |input: &String| {
        Diagnostic::warning("it was given a value that is not finite (NaN or infinity), which has been kept out of the node's state")
            .help("look behind it for a division by 0, or the root or logarithm of a negative number")
            .about_input(&pass.node, input)
    };
    let mut warnings: Vec<_> = inputs.map(not_finite).collect();
    if let Command::DispatchIndirect { groups, is_checked: true, .. } = pass.command {
        let message = format!(
            "it was skipped, since `{}` asked for over the limit of {MAX_WORKGROUPS} workgroups along an axis",
            plan.resources[groups].name
        );
        warnings.push(Diagnostic::warning(message).about(pass.label()).on_node(&pass.node));
    }
    warnings
}
