//! The node canvas. The widget keeps a graph of its own, which is only ever a copy of the document:
//! it is brought in step before each frame, and what it reports is applied to the document after.

mod looks;
mod node;

use std::collections::{BTreeMap, HashMap};

use egui::{Key, Rect, Ui, Vec2};
use egui_node_graph::{GraphEditorState, InputId, InputParamKind, NodeId, NodeResponse, NodeTemplateIter};

pub(super) use looks::node_height;

use super::document::Document;
use crate::fault::Fault;
use crate::graph::{Graph, Node, split_reference};
use crate::library::Library;
use node::{NodeLook, Response, Row, Scratch, Socket, Template, Templates, WidgetGraph};

const NODE_WIDTH: f32 = 200.0;
const ZOOM_A_POINT: f32 = 0.002;

#[derive(Default)]
pub(super) struct Canvas {
    widget: GraphEditorState<NodeLook, Socket, Row, Template, Scratch>,
    /// What the widget's graph was built from.
    looks: Vec<NodeLook>,
    ids: HashMap<String, NodeId>,
    selection: Vec<String>,
    has_been_framed: bool,
}

impl Canvas {
    pub fn selection(&self) -> &[String] {
        &self.selection
    }

    pub fn delete_selection(&mut self, graph: &mut Graph) {
        self.selection.drain(..).for_each(|name| graph.remove_node(&name));
    }

    /// The kinds by category. The chosen one lands in the middle of the view.
    pub fn add_menu(&mut self, ui: &mut Ui, document: &mut Document) {
        let mut categories = BTreeMap::<_, Vec<_>>::new();
        for Template(manifest) in Templates(&document.library).all_kinds() {
            categories.entry(manifest.category.clone()).or_default().push(manifest);
        }
        for (category, manifests) in categories {
            ui.weak(category);
            for manifest in manifests {
                if ui.button(&manifest.title).on_hover_text(&manifest.doc).clicked() {
                    let view = &self.widget.pan_zoom;
                    let middle =
                        (view.clip_rect.size() / 2.0 - view.pan) / view.zoom - Vec2::splat(NODE_WIDTH / 2.0);
                    self.selection = vec![document.graph.add_node(&manifest.kind, middle.into())];
                }
            }
        }
    }

    /// Fails if the artist tried a wire that cannot be.
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document, faults: &[Fault]) -> Result<(), Fault> {
        let Document { graph, library, .. } = document;
        let is_pressed =
            |key| !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(key));
        let (deletes, frames) = (is_pressed(Key::Delete) || is_pressed(Key::Backspace), is_pressed(Key::F));
        if deletes {
            self.delete_selection(graph);
        }
        let looks = looks::looks(graph, library);
        if looks != self.looks || self.widget.graph.nodes.len() != looks.len() {
            self.rebuild(looks);
        }
        if frames || !std::mem::replace(&mut self.has_been_framed, true) {
            self.frame_all(ui, graph);
        }
        self.zoom_at_cursor(ui);
        self.copy_from(graph);

        let mut by_node = HashMap::<_, Vec<_>>::new();
        for fault in faults {
            if let Some(node) = fault.node.as_ref().and_then(|node| graph.owner_of(node)) {
                let message = fault
                    .message
                    .trim_start_matches(&format!("node `{node}`"))
                    .trim_start_matches([':', ',', ' ']);
                by_node.entry(node.to_owned()).or_default().push((fault.severity, message.to_owned()));
            }
        }
        let mut scratch = Scratch { zoom: self.widget.pan_zoom.zoom, faults: by_node };
        let rect = ui.max_rect();
        // In a child, so that nodes beyond the edge do not stretch the panel.
        let mut child = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let response =
            self.widget.draw_graph_editor(&mut child, Templates(library), &mut scratch, Vec::new());
        ui.advance_cursor_after_rect(rect);

        // The widget drops its selection at a click anywhere else, such as in the inspector.
        if response.cursor_in_editor {
            self.selection = self.widget.selected_nodes.iter().filter_map(|&id| self.name_of(id)).collect();
        }
        response.node_responses.into_iter().try_for_each(|response| self.apply(response, graph, library))
    }

    fn name_of(&self, id: NodeId) -> Option<String> {
        Some(self.widget.graph.nodes.get(id)?.user_data.name.clone())
    }

    fn rebuild(&mut self, looks: Vec<NodeLook>) {
        let mut graph = WidgetGraph::new();
        self.ids.clear();
        for look in &looks {
            let id = graph.add_node(look.name.clone(), look.clone(), |graph, id| {
                for port in look.inputs.iter().cloned() {
                    let kind = InputParamKind::ConnectionOrConstant;
                    graph.add_input_param(
                        id,
                        port.name.clone(),
                        Socket { port, is_input: true },
                        Row,
                        kind,
                        true,
                    );
                }
                for port in look.outputs.iter().cloned() {
                    graph.add_output_param(id, port.name.clone(), Socket { port, is_input: false });
                }
            });
            self.ids.insert(look.name.clone(), id);
        }
        self.widget.node_order = graph.iter_nodes().collect();
        self.widget.node_positions = Default::default();
        self.widget.connection_in_progress = None;
        (self.widget.graph, self.looks) = (graph, looks);
    }

    /// Positions, wires and the selection. The document's positions are never zoomed.
    fn copy_from(&mut self, graph: &Graph) {
        let widget = &mut self.widget;
        widget.graph.connections.clear();
        for (name, node) in &graph.nodes {
            let id = self.ids[name];
            widget
                .node_positions
                .insert(id, egui::Pos2::from(node.at.unwrap_or_default()) * widget.pan_zoom.zoom);
            for (input, source) in &node.wires {
                let output = split_reference(source)
                    .and_then(|(from, port)| widget.graph[*self.ids.get(from)?].get_output(port).ok());
                if let Some((output, input)) = output.zip(widget.graph[id].get_input(input).ok()) {
                    widget.graph.add_connection(output, input);
                }
            }
        }
        self.selection.retain(|name| self.ids.contains_key(name));
        widget.selected_nodes = self.selection.iter().map(|name| self.ids[name]).collect();
    }

    fn frame_all(&mut self, ui: &Ui, graph: &Graph) {
        let rects = self.looks.iter().map(|look| {
            Rect::from_min_size(
                graph.nodes[&look.name].at.unwrap_or_default().into(),
                [NODE_WIDTH, look.height()].into(),
            )
        });
        let Some(bounds) = rects.reduce(Rect::union).map(|bounds| bounds.expand(14.0)) else { return };
        let (view, size) = (&mut self.widget.pan_zoom, ui.max_rect().size());
        view.zoom(ui.max_rect(), ui.style(), (size / bounds.size()).min_elem().min(1.0) / view.zoom);
        view.pan = size / 2.0 - bounds.center().to_vec2() * view.zoom;
    }

    /// Takes the wheel from the widget, which would zoom about the middle.
    fn zoom_at_cursor(&mut self, ui: &Ui) {
        let (rect, view) = (ui.max_rect(), &mut self.widget.pan_zoom);
        view.clip_rect = rect;
        let Some(cursor) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(rect)) else {
            return;
        };
        let (scroll, pinch) =
            ui.input_mut(|input| (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta()));
        let factor = (scroll.y * ZOOM_A_POINT).exp() * pinch;
        if factor != 1.0 {
            let (before, cursor) = (view.zoom, cursor - rect.min);
            view.zoom(rect, ui.style(), factor);
            view.pan = cursor - (cursor - view.pan) * view.zoom / before;
        }
        view.pan.x += scroll.x;
    }

    fn input_of(&self, id: InputId) -> Option<(String, &str)> {
        let input = self.widget.graph.inputs.get(id)?;
        Some((self.name_of(input.node)?, &input.typ.port.name))
    }

    fn apply(&mut self, response: Response, graph: &mut Graph, library: &Library) -> Result<(), Fault> {
        let zoom = self.widget.pan_zoom.zoom;
        match response {
            NodeResponse::ConnectEventEnded { output, input } => {
                let output = &self.widget.graph[output];
                if let Some((source, (node, input))) = self.name_of(output.node).zip(self.input_of(input)) {
                    let is_delayed = |node: &Node, input: &str| {
                        library.manifest(&node.kind).is_ok_and(|it| it.may_close_loop(input))
                    };
                    let connected = graph.connect(
                        &format!("{source}.{}", output.typ.port.name),
                        &node,
                        input,
                        is_delayed,
                    );
                    let manifest = library.manifest(&graph.nodes[&node].kind).ok();
                    let advice = manifest.and_then(|it| it.inputs[it.input(input)?].cycle_help.clone());
                    connected.map_err(|fault| Fault { help: advice.or(fault.help.clone()), ..fault })?;
                }
            }
            NodeResponse::DisconnectEvent { input, .. } => {
                if let Some((node, input)) = self.input_of(input) {
                    graph.disconnect(&node, input);
                }
            }
            NodeResponse::CreatedNode(id) => {
                let at = self.widget.node_positions[id] / zoom;
                self.selection = vec![graph.add_node(&self.widget.graph[id].user_data.kind, at.into())];
            }
            NodeResponse::DeleteNodeFull { node, .. } => graph.remove_node(&node.user_data.name),
            NodeResponse::MoveNode { node, drag_delta } => {
                let dragged = self.name_of(node).unwrap_or_default();
                if !self.selection.contains(&dragged) {
                    self.selection = vec![dragged];
                }
                for (_, node) in graph.nodes.iter_mut().filter(|(name, _)| self.selection.contains(name)) {
                    node.at = Some((Vec2::from(node.at.unwrap_or_default()) + drag_delta / zoom).into());
                }
            }
            _ => {}
        }
        Ok(())
    }
}
