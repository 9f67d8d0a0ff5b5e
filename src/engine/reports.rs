//! What nodes have to say about their own running.

use super::{Engine, seconds_at};
use crate::fault::Fault;

impl Engine {
    /// The plan's warnings, and each report that has something to say at the current tick.
    pub fn remarks(&mut self) -> Result<Vec<Fault>, Fault> {
        let plan = self.plan.clone();
        let mut remarks = plan.warnings.clone();
        for report in &plan.reports {
            let bytes = self.read(&report.buffer, &report.needs, seconds_at(self.tick))?;
            let numbers: Vec<f32> = bytemuck::pod_collect_to_vec(&bytes);
            if numbers[0] == 0.0 {
                continue;
            }
            let fill = |text: String, (index, &number): (usize, &f32)| {
                text.replace(&format!("{{{index}}}"), &rounded(number))
            };
            let note = Fault::note(numbers.iter().take(16).enumerate().fold(report.text.clone(), fill));
            let node = &report.buffer.node;
            remarks.push(
                Fault { severity: report.severity, ..note }
                    .about(format_args!("node `{node}`"))
                    .on_node(node),
            );
        }
        Ok(remarks)
    }
}

/// Three significant digits, and all of those before the point.
fn rounded(number: f32) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}").parse().unwrap_or(number).to_string()
}
