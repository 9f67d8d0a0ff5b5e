//! The list that is searched for a node to add, or for the port that a dropped wire should go to.

use std::sync::Arc;

use egui::{Area, Button, Frame, Key, Modifiers, Order, Pos2, RichText, ScrollArea, TextEdit};

use crate::editor::edits::{End, fitting_ports};
use crate::editor::theme;
use crate::library::{Library, Manifest, PortType};

pub(super) enum Choice {
    /// With the port that takes the held wire.
    Kind(Arc<Manifest>, Option<String>),
    Port(End),
}

struct Entry {
    name: String,
    note: String,
    doc: String,
    choice: Choice,
}

pub(super) struct Finder {
    /// On screen.
    pub at: Pos2,
    pub held: Option<End>,
    entries: Vec<Entry>,
    query: String,
    marked: usize,
    is_new: bool,
}

impl Finder {
    fn new(at: Pos2, held: Option<End>, entries: Vec<Entry>) -> Self {
        Self { at, held, entries, query: String::new(), marked: 0, is_new: true }
    }

    /// With a wire held, only the kinds that it fits.
    pub fn of_kinds(at: Pos2, library: &Library, held: Option<(End, PortType)>) -> Self {
        let entry = |manifest: Arc<Manifest>| {
            let port = match &held {
                Some((end, port_type)) => {
                    Some((*fitting_ports(&manifest, end, port_type).first()?).to_owned())
                }
                None => None,
            };
            let (name, note, doc) = (manifest.title.clone(), manifest.category.clone(), manifest.doc.clone());
            Some(Entry { name, note, doc, choice: Choice::Kind(manifest, port) })
        };
        let mut entries: Vec<_> =
            library.manifests().filter(|it| !library.is_entered(it)).filter_map(entry).collect();
        entries.sort_by(|a, b| (&a.note, &a.name).cmp(&(&b.note, &b.name)));
        Self::new(at, held.map(|(end, _)| end), entries)
    }

    pub fn of_ports(at: Pos2, held: End, manifest: &Manifest, ports: Vec<End>) -> Self {
        let entry = |end: End| {
            let input = if end.is_input { manifest.input_named(&end.port) } else { None };
            let (note, doc) = input.map(|input| (input.group.clone(), input.doc.clone())).unwrap_or_default();
            Entry { name: end.port.clone(), note, doc, choice: Choice::Port(end) }
        };
        Self::new(at, Some(held), ports.into_iter().map(entry).collect())
    }

    /// The numbers of the entries that have every word. Those whose names begin so come first, after any that goes by
    /// just that name, here or in another program.
    fn matches(&self) -> Vec<usize> {
        let plain = |text: &str| text.trim().to_lowercase().replace('_', " ");
        let query = plain(&self.query);
        let rank = |entry: &Entry| {
            let name = plain(&entry.name);
            let (kind, keywords) = match &entry.choice {
                Choice::Kind(manifest, _) => {
                    (plain(&manifest.kind), manifest.keywords.iter().map(|it| plain(it)).collect())
                }
                Choice::Port(_) => (String::new(), Vec::new()),
            };
            let has = |text: &str| query.split_whitespace().all(|word| text.contains(word));
            let all = plain(&format!("{name} {} {}", entry.note, entry.doc));
            let tests = [
                name == query || kind == query,
                keywords.contains(&query),
                name.starts_with(&query),
                has(&name) || has(&kind),
                keywords.iter().any(|keyword| has(keyword)),
                has(&all),
            ];
            tests.iter().position(|is| *is)
        };
        let mut ranked: Vec<_> = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((rank(entry)?, index)))
            .collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    /// `None` while it stays open.
    pub fn show(&mut self, context: &egui::Context) -> Option<Option<Choice>> {
        let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [is_up, is_down, is_entered, is_escaped] =
            [Key::ArrowUp, Key::ArrowDown, Key::Enter, Key::Escape].map(pressed);
        let mut chosen = None;
        let area =
            Area::new("finder".into()).order(Order::Foreground).fixed_pos(self.at).show(context, |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(280.0);
                    let field = ui.add(
                        TextEdit::singleline(&mut self.query)
                            .hint_text("Search")
                            .desired_width(f32::INFINITY),
                    );
                    field.request_focus();
                    let matches = self.matches();
                    let marked = if field.changed() { 0 } else { self.marked + usize::from(is_down) };
                    self.marked =
                        marked.saturating_sub(usize::from(is_up)).min(matches.len().saturating_sub(1));
                    if is_entered {
                        chosen = matches.get(self.marked).copied();
                    }
                    ScrollArea::vertical()
                        .max_height(250.0)
                        .min_scrolled_height(250.0)
                        .auto_shrink(false)
                        .show(ui, |ui| {
                            for (row, &index) in matches.iter().enumerate() {
                                let entry = &self.entries[index];
                                let note = RichText::new(&entry.note).small().color(theme::FAINT_TEXT);
                                let button =
                                    Button::selectable(row == self.marked, &entry.name).right_text(note);
                                let response = ui.add(button.min_size([ui.available_width(), 0.0].into()));
                                if row == self.marked && (is_up || is_down || field.changed()) {
                                    response.scroll_to_me(None);
                                }
                                if response.on_hover_text(&entry.doc).clicked() {
                                    chosen = Some(index);
                                }
                            }
                        });
                });
            });
        let is_dismissed =
            is_escaped || (!std::mem::take(&mut self.is_new) && area.response.clicked_elsewhere());
        (chosen.is_some() || is_dismissed).then(|| chosen.map(|index| self.entries.swap_remove(index).choice))
    }
}
