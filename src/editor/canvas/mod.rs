//! The node canvas. It draws the document afresh each frame, and edits it directly.

mod finder;
mod frames;
mod gestures;
mod looks;
mod node;
mod reroutes;
mod view;
mod widget;
mod wires;

use std::collections::{BTreeSet, HashMap};

use egui::{PointerButton, Pos2, Rect, Response, Sense, TextureHandle, Ui, UiBuilder};

pub(super) use looks::footprint;
pub(super) use view::Scrolling;

use super::commands::{Command, node_menu};
use super::edits::End;
use super::session::Session;
use super::theme;
use crate::diagnostic::{Diagnostic, Severity};
use crate::graph::Graph;
use crate::library::Library;
use finder::Finder;
use gestures::Gesture;

/// With more nodes than this in view, or below this zoom, they are plain boxes.
const MOST_DETAILED: usize = 90;
const LEAST_DETAILED_ZOOM: f32 = 0.3;

#[derive(Default)]
pub(super) struct Canvas {
    pub selection: BTreeSet<String>,
    pub selected_frame: Option<usize>,
    /// The nodes whose thumbnails could be seen when it was last drawn.
    pub in_view: Vec<String>,
    /// Drawing sets it and its reader clears it, so that it does not hold for a hidden canvas.
    pub is_hovered: bool,
    view: view::View,
    looks: looks::Looks,
    widget: widget::Widget,
    /// The nodes that show all of their inputs.
    expanded: BTreeSet<String>,
    gesture: Option<Gesture>,
    /// The end of the wire that the dragged node would go into.
    insertion: Option<End>,
    finder: Option<Finder>,
    is_framed: bool,
}

/// What the preview knows of the nodes.
pub(super) struct CanvasContext {
    pub diagnostics: HashMap<String, Vec<(Severity, String)>>,
    pub shown: Option<String>,
    pub scrolling: Scrolling,
    /// `None` for a node whose simulation is not running.
    pub thumbnails: HashMap<String, Option<TextureHandle>>,
}

impl Canvas {
    pub fn select(&mut self, names: impl IntoIterator<Item = String>) {
        self.selection = names.into_iter().collect();
        self.selected_frame = None;
    }

    /// Whether an edit is under way that belongs to the same undo step as the last.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some() || self.finder.is_some()
    }

    pub fn frame_selection(&mut self) {
        self.is_framed = false;
    }

    /// On screen: under the pointer if that is over the canvas, and otherwise in its middle.
    fn spot(&self, context: &egui::Context) -> Pos2 {
        context
            .pointer_latest_pos()
            .filter(|at| self.view.rect.contains(*at))
            .unwrap_or(self.view.rect.center())
    }

    pub fn place_for_new(&self, context: &egui::Context) -> [f32; 2] {
        self.view.under(self.spot(context)).round().into()
    }

    pub fn open_finder(&mut self, context: &egui::Context, library: &Library) {
        self.finder = Some(Finder::of_kinds(self.spot(context), library, None));
    }

    pub fn add_frame(&mut self, graph: &mut Graph) {
        if let Some(bounds) = self.looks.bounds(|name| self.selection.contains(name)) {
            graph.frames.push(frames::frame_round("Frame".into(), bounds));
            self.selection = BTreeSet::new();
            self.selected_frame = Some(graph.frames.len() - 1);
        }
    }

    /// Lays out the selection, or else everything. Frames keep their nodes.
    pub fn arrange(&mut self, graph: &mut Graph, library: &Library) {
        let members = |frame| {
            let inside =
                self.looks.nodes.iter().filter(|look| frames::rect_of(frame).contains(look.rect().center()));
            inside.map(|look| look.name.clone()).collect::<BTreeSet<_>>()
        };
        let members: Vec<_> = graph.frames.iter().map(members).collect();
        let names = if self.selection.len() > 1 {
            self.selection.clone()
        } else {
            graph.nodes.keys().cloned().collect()
        };
        let footprint = footprint(graph, library);
        graph.arrange(&names, graph.fragment(&names).top_left(), &footprint);
        graph
            .nodes
            .iter_mut()
            .filter(|(name, _)| names.contains(*name))
            .for_each(|(_, node)| node.via.clear());
        for (frame, members) in graph.frames.iter_mut().zip(members) {
            let rect = |name: &String| {
                Some(Rect::from_min_size(
                    graph.nodes.get(name)?.at?.into(),
                    [looks::WIDTH, footprint(name).height].into(),
                ))
            };
            if let Some(bounds) = members.iter().filter_map(rect).reduce(Rect::union) {
                *frame = frames::frame_round(frame.label.clone(), bounds);
            }
        }
        if self.selection.len() <= 1 {
            self.select([]);
            self.is_framed = false;
        }
    }

    /// Fails if the artist has tried an edit that cannot be.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        around: &CanvasContext,
        commands: &mut Vec<Command>,
    ) -> Result<(), Diagnostic> {
        let library = &session.library.clone();
        let graph = &mut session.document_mut().graph;
        if self.looks.follow(graph, library, &self.expanded) {
            self.widget.rebuild(&self.looks.nodes);
        }
        self.selection.retain(|name| graph.nodes.contains_key(name));
        self.selected_frame.take_if(|index| *index >= graph.frames.len());
        let (rect, background) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        background.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Canvas"));
        self.view.scrolling = around.scrolling;
        self.move_view(ui, rect, graph);
        // In a child, so that nodes beyond the edge do not stretch the panel.
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        ui.set_clip_rect(rect);
        ui.painter().rect_filled(rect, 0.0, theme::CANVAS);
        if graph.nodes.is_empty() {
            let advice = "Press Tab or right-click to add a node. A sea needs a Spectrum and a Material.";
            ui.painter().text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                advice,
                egui::FontId::proportional(15.0),
                theme::FAINT_TEXT,
            );
        }
        self.answer_background(ui, &background, library);
        self.show_frames(ui, graph);
        self.draw_wires(ui.painter(), self.insertion.as_ref());
        self.show_reroutes(ui, graph);
        self.add_reroute(&background, graph);

        let visible = self.view.to_screen().inverse() * rect.expand(20.0);
        let mut shown: Vec<_> = (0..self.looks.nodes.len())
            .filter(|&index| self.looks.nodes[index].rect().intersects(visible))
            .collect();
        shown.sort_by_key(|&index| self.selection.contains(&self.looks.nodes[index].name));
        let is_detailed = shown.len() <= MOST_DETAILED && self.view.zoom >= LEAST_DETAILED_ZOOM;
        let pictured = shown
            .iter()
            .map(|&index| &self.looks.nodes[index])
            .filter(|look| is_detailed && look.has_thumbnail);
        self.in_view = pictured.map(|look| look.name.clone()).collect();
        widget::Widget::set_style(ui, self.view.zoom);
        for index in shown {
            let (response, pulled) = self.show_node(ui, index, is_detailed, around, library);
            if is_plain_drag(ui)
                && let Some(end) = pulled
            {
                self.begin_pull(end, graph);
            }
            if let Some(response) = response {
                self.answer_node(ui, index, &response, commands);
            }
        }
        let is_pulling = matches!(self.gesture, Some(Gesture::Pulling { .. }));
        let is_escaped =
            ui.input(|input| input.key_pressed(egui::Key::Escape)) && self.gesture.take().is_some();
        let outcome = self.continue_gesture(ui, graph, library);
        // A wire that was taken off and then refused goes back.
        if is_escaped || (is_pulling && outcome.is_err()) {
            session.document_mut().abandon();
            return outcome;
        }
        outcome?;
        if let Some(Finder { at, held: Some(held), .. }) = &self.finder {
            self.draw_pull(ui, *at, held, graph, library);
        }
        self.show_finder(ui.ctx(), graph, library)
    }

    fn move_view(&mut self, ui: &Ui, rect: Rect, graph: &Graph) {
        self.view.rect = rect;
        self.is_hovered = ui.rect_contains_pointer(rect);
        if !std::mem::replace(&mut self.is_framed, true) {
            let nodes = self.looks.bounds(|name| self.selection.is_empty() || self.selection.contains(name));
            let frames =
                if self.selection.is_empty() { &graph.frames[..] } else { &[] }.iter().map(frames::rect_of);
            self.view.frame(frames.chain(nodes).reduce(Rect::union).unwrap_or(Rect::ZERO));
        }
        self.view.scroll(ui);
        let began_here = ui
            .input(|input| input.pointer.press_origin())
            .is_some_and(|at| rect.contains(at) && ui.ctx().layer_id_at(at) == Some(ui.layer_id()));
        if began_here && self.gesture.is_none() && !is_plain_drag(ui) {
            self.view.pan += ui.input(|input| input.pointer.delta());
        }
    }

    fn answer_background(&mut self, ui: &Ui, background: &Response, library: &Library) {
        if background.clicked() || (background.drag_started() && is_plain_drag(ui)) {
            let kept = if adds_to_selection(ui) { self.selection.clone() } else { BTreeSet::new() };
            self.select(kept.clone());
            self.gesture =
                background.drag_started().then(|| Gesture::Boxing { from: self.pressed_at(ui), kept });
        } else if background.secondary_clicked() {
            self.open_finder(ui.ctx(), library);
        }
    }

    fn answer_node(&mut self, ui: &Ui, index: usize, response: &Response, commands: &mut Vec<Command>) {
        let name = self.looks.nodes[index].name.clone();
        let is_grabbed = response.drag_started() && is_plain_drag(ui);
        if response.clicked() && adds_to_selection(ui) {
            if !self.selection.remove(&name) {
                self.selection.insert(name);
            }
        } else if response.clicked()
            || ((is_grabbed || response.secondary_clicked()) && !self.selection.contains(&name))
        {
            self.select([name]);
        }
        if is_grabbed {
            let selected = self.looks.nodes.iter().filter(|look| self.selection.contains(&look.name));
            let nodes = selected.map(|look| (look.name.clone(), look.at)).collect();
            self.gesture = Some(Gesture::Moving { nodes, frame: None, grabbed: self.pressed_at(ui) });
        }
        if response.double_clicked() {
            let manifest = self.looks.nodes[index].manifest.as_ref();
            let is_group = manifest.is_some_and(|it| matches!(it.role, crate::library::Role::Group(_)));
            commands.push(if is_group { Command::Enter } else { Command::ViewSelected });
        }
        response.context_menu(|ui| node_menu(ui, commands));
    }
}

/// Any other drag pans.
fn is_plain_drag(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.button_down(PointerButton::Primary) && !input.modifiers.alt)
}

fn adds_to_selection(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}
