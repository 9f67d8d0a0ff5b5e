//! The manual's first tutorial, in a panel beside the work. Its pictures are left out, since the preview shows the same.

use egui::{Panel, RichText, ScrollArea, Ui};

const PAGE: &str = include_str!("../../docs/first-foam.md");
const WIDTH: f32 = 340.0;

#[derive(Default)]
pub(super) struct Tutorial {
    pub is_open: bool,
}

impl Tutorial {
    pub fn show(&mut self, ui: &mut Ui) {
        if !self.is_open {
            return;
        }
        Panel::left("tutorial").default_size(WIDTH).show(ui, |ui| {
            self.is_open = !ui.button("Close the tutorial").clicked();
            ScrollArea::vertical()
                .show(ui, |ui| PAGE.split("\n\n").for_each(|block| show_block(ui, block.trim())));
        });
    }
}

/// It reads only as much Markdown as that page has.
fn show_block(ui: &mut Ui, block: &str) {
    if block.starts_with('#') {
        ui.heading(block.trim_start_matches(['#', ' ']));
    } else if let Some(code) = block.strip_prefix("```sh") {
        ui.monospace(code.trim_matches(['`', '\n']));
    } else if !block.starts_with('!') {
        let text = block.replace("\n   ", " ");
        let text = if text.starts_with(|first: char| first.is_ascii_digit()) {
            text.replace('\n', "\n\n")
        } else {
            text.replace('\n', " ")
        };
        let without_links = text
            .split("](")
            .enumerate()
            .map(|(at, part)| part.split_once(')').filter(|_| at > 0).map_or(part, |it| it.1));
        let mut job = egui::text::LayoutJob::default();
        for (at, span) in
            String::from_iter(without_links).replace('[', "").replace("**", "`").split('`').enumerate()
        {
            let span = if at % 2 == 1 { RichText::new(span).strong() } else { RichText::new(span) };
            span.append_to(&mut job, ui.style(), Default::default(), egui::Align::Center);
        }
        ui.label(job);
    }
    ui.add_space(6.0);
}
