//! The panels that show what the graph was compiled to: its passes, and their WGSL.

use egui::{Align, ComboBox, Label, Layout, RichText, ScrollArea, TextStyle, Ui};

use super::commands::Command;
use super::session::Session;
use super::theme;
use crate::compile::Plan;
use crate::compile::plan::Pass;
use crate::engine::Timings;
use crate::text::megabytes;

fn label_of(pass: &Pass) -> String {
    format!("{}: {}", pass.node, pass.name)
}

/// Returns a pass whose code is asked for.
pub(super) fn show_list(
    ui: &mut Ui,
    plan: &Plan,
    timings: Option<&Timings>,
    session: &Session,
    commands: &mut Vec<Command>,
) -> Option<String> {
    let time = |microseconds: Option<&f64>| {
        microseconds.map(|it| format!("{:.3} ms", it / 1000.0)).unwrap_or_default()
    };
    let (passes, memory, mut asked) = (plan.in_running_order(), plan.memory_by_node(), None);
    let row = |ui: &mut Ui, [name, time, memory]: [String; 3]| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.monospace(format!("{time:>12}{memory:>12}"))
        });
    };
    ui.horizontal(|ui| row(ui, [format!("{} passes", passes.len()), time(timings.map(|it| &it.frame)), megabytes(plan.memory_bytes())]))
        .response
        .on_hover_text("GPU time of one tick and one picture, measured while playing. A card that is mostly idle runs slower than in `spume bench`");
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (&node, &bytes) in &memory {
            let header = egui::collapsing_header::CollapsingState::load_with_default_open(
                ui.ctx(),
                ui.id().with(node),
                false,
            );
            let cells = [node.to_owned(), time(timings.and_then(|it| it.nodes.get(node))), megabytes(bytes)];
            let (toggle, ..) = header.show_header(ui, |ui| row(ui, cells)).body(|ui| {
                for steps in passes
                    .iter()
                    .filter(|pass| &*pass.node == node)
                    .collect::<Vec<_>>()
                    .chunk_by(|a, b| a.name == b.name)
                {
                    let pass = steps[0];
                    ui.horizontal(|ui| {
                        if ui
                            .add_enabled(pass.command.program().is_some(), egui::Link::new(&pass.name))
                            .clicked()
                        {
                            asked = Some(label_of(pass));
                        }
                        let about =
                            format!("each {:?}, {}", pass.rate, plan.extent_of(&pass.command)).to_lowercase();
                        ui.colored_label(theme::FAINT_TEXT, about.trim_end_matches([',', ' ']));
                    });
                }
            });
            if toggle.clicked()
                && let Some(name) = session.owner_of(node)
            {
                commands.push(Command::Select(name.to_owned()));
            }
        }
        ui.collapsing(format!("{} culled", plan.culled.len()), |ui| {
            plan.culled.iter().for_each(|step| drop(ui.weak(step)))
        });
    });
    asked
}

pub(super) fn show_code(ui: &mut Ui, plan: &Plan, chosen: &mut String) {
    let programs =
        plan.passes.iter().filter_map(|pass| Some((label_of(pass), &pass.command.program()?.shader.text)));
    let programs: std::collections::BTreeMap<_, _> = programs.collect();
    let Some((label, text)) =
        programs.get_key_value(chosen).or_else(|| programs.iter().max_by_key(|(_, text)| text.len()))
    else {
        return;
    };
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("pass").selected_text(label).width(260.0).show_ui(ui, |ui| {
            programs.keys().for_each(|label| drop(ui.selectable_value(chosen, label.clone(), label)));
        });
        if ui.button("Copy the code").clicked() {
            ui.ctx().copy_text((*text).clone());
        }
    });
    let lines: Vec<_> = text.lines().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        ui.text_style_height(&TextStyle::Monospace),
        lines.len(),
        |ui, rows| {
            lines[rows].iter().for_each(|line| {
                drop(ui.add(Label::new(RichText::new(*line).monospace()).selectable(true).extend()))
            });
        },
    );
}
