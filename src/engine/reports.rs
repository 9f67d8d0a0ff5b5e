//! What nodes have to say about their own running.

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
    pub fn plots(&mut self) -> Result<Vec<Plot>, Diagnostic> {
        let plan = self.plan.clone();
        let plots = plan.reports.iter().filter(|report| report.is_plot).map(|report| {
            let bytes = self.read(&report.buffer, &report.prerequisites, seconds_at(self.tick))?;
            let floats: Vec<f32> = bytemuck::pod_collect_to_vec(&bytes);
            let points = floats.as_chunks().0.to_vec();
            Ok(Plot { node: report.buffer.node.clone(), caption: report.text.clone(), points })
        });
        plots.collect()
    }

    /// The plan's warnings, and each report that has something to say at the current tick.
    pub fn warnings(&mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let plan = self.plan.clone();
        let mut warnings = plan.warnings.clone();
        for report in plan.reports.iter().filter(|report| !report.is_plot) {
            let bytes = self.read(&report.buffer, &report.prerequisites, seconds_at(self.tick))?;
            let numbers: Vec<f32> = bytemuck::pod_collect_to_vec(&bytes);
            if numbers[0] == 0.0 {
                continue;
            }
            let fill = |text: String, (index, &number): (usize, &f32)| {
                text.replace(&format!("{{{index}}}"), &rounded(number))
            };
            let note = Diagnostic::note(numbers.iter().take(16).enumerate().fold(report.text.clone(), fill));
            let node = &report.buffer.node;
            warnings.push(Diagnostic { severity: report.severity, ..note }.about_node(node));
        }
        warnings.extend(self.raised_alarms()?);
        Ok(warnings)
    }
}
