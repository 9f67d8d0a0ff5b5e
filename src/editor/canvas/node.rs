//! How a node and its ports look, in the terms that the node-graph widget asks for.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use egui::{Align2, Color32, Sense, TextStyle, Ui};
use egui_node_graph::{
    DataTypeTrait, NodeDataTrait, NodeId, NodeResponse, NodeTemplateIter, NodeTemplateTrait,
    UserResponseTrait, WidgetValueTrait,
};

use crate::editor::theme;
use crate::fault::Severity;
use crate::library::{Manifest, PortType};

/// At a zoom of 1, without the widget's margins.
pub(super) const ROW_SIZE: egui::Vec2 = egui::vec2(170.0, 15.0);

pub(super) type WidgetGraph = egui_node_graph::Graph<NodeLook, Socket, Row>;
pub(super) type Response = NodeResponse<Nothing, NodeLook>;

/// What changes from frame to frame without changing the ports.
#[derive(Default)]
pub(super) struct Scratch {
    pub zoom: f32,
    /// What there is to say of each node.
    pub faults: HashMap<String, Vec<(Severity, String)>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct NodeLook {
    pub name: String,
    pub kind: String,
    pub title: String,
    pub color: Color32,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Port {
    pub name: String,
    /// `None` for one that the node's kind lacks, kept for the sake of its wire.
    pub port_type: Option<PortType>,
    pub color: Color32,
    /// Its unit or how it varies, shown faintly.
    pub note: String,
    pub tooltip: String,
}

pub(super) struct Socket {
    pub port: Port,
    pub is_input: bool,
}

/// The widget joins ports whose types compare equal, so widening is expressed here.
impl PartialEq for Socket {
    fn eq(&self, other: &Self) -> bool {
        let (input, output) = if self.is_input { (self, other) } else { (other, self) };
        input
            .port
            .port_type
            .as_ref()
            .zip(output.port.port_type.as_ref())
            .is_some_and(|(takes, given)| takes.accepts(given))
    }
}

impl Eq for Socket {}

impl DataTypeTrait<Scratch> for Socket {
    fn data_type_color(&self, _: &mut Scratch) -> Color32 {
        self.port.color
    }

    fn name(&self) -> Cow<'_, str> {
        Cow::Borrowed(&self.port.name)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Nothing {}

impl UserResponseTrait for Nothing {}

impl NodeLook {
    fn row(&self, ui: &mut Ui, name: &str, is_input: bool, zoom: f32) {
        let ports = if is_input { &self.inputs } else { &self.outputs };
        let Some(port) = ports.iter().find(|port| port.name == name) else { return };
        let (rect, response) = ui.allocate_exact_size(ROW_SIZE * zoom, Sense::hover());
        let painter = ui.painter_at(rect.expand2([0.0, 2.0].into()));
        let color = if port.port_type.is_some() { theme::TEXT } else { theme::ERROR };
        let font = TextStyle::Body.resolve(ui.style());
        if is_input {
            painter.text(rect.left_center(), Align2::LEFT_CENTER, name, font, color);
            painter.text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                &port.note,
                TextStyle::Small.resolve(ui.style()),
                theme::FAINT_TEXT,
            );
        } else {
            painter.text(rect.right_center(), Align2::RIGHT_CENTER, name, font, color);
        }
        let label = || format!("{} {}.{name}", if is_input { "input" } else { "output" }, self.name);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, label()));
        response.on_hover_text(&port.tooltip);
    }
}

/// An input's row. Its value lives in the document and is edited in the inspector.
#[derive(Default)]
pub(super) struct Row;

impl WidgetValueTrait for Row {
    type Response = Nothing;
    type UserState = Scratch;
    type NodeData = NodeLook;

    fn value_widget(
        &mut self,
        name: &str,
        _: NodeId,
        ui: &mut Ui,
        scratch: &mut Scratch,
        node: &NodeLook,
    ) -> Vec<Nothing> {
        node.row(ui, name, true, scratch.zoom);
        Vec::new()
    }

    fn value_widget_connected(
        &mut self,
        name: &str,
        id: NodeId,
        ui: &mut Ui,
        scratch: &mut Scratch,
        node: &NodeLook,
    ) -> Vec<Nothing> {
        self.value_widget(name, id, ui, scratch, node)
    }
}

impl NodeDataTrait for NodeLook {
    type Response = Nothing;
    type UserState = Scratch;
    type DataType = Socket;
    type ValueType = Row;

    fn top_bar_ui(&self, ui: &mut Ui, _: NodeId, _: &WidgetGraph, _: &mut Scratch) -> Vec<Response> {
        ui.add(egui::Label::new(egui::RichText::new(&self.title).small().color(theme::TEXT)).truncate());
        Vec::new()
    }

    fn output_ui(
        &self,
        ui: &mut Ui,
        _: NodeId,
        _: &WidgetGraph,
        scratch: &mut Scratch,
        name: &str,
    ) -> Vec<Response> {
        self.row(ui, name, false, scratch.zoom);
        Vec::new()
    }

    fn bottom_ui(&self, ui: &mut Ui, _: NodeId, _: &WidgetGraph, scratch: &mut Scratch) -> Vec<Response> {
        ui.set_min_width(ROW_SIZE.x * scratch.zoom);
        for (severity, message) in scratch.faults.get(&self.name).into_iter().flatten().take(3) {
            ui.add(
                egui::Label::new(
                    egui::RichText::new(message).small().color(theme::severity_color(*severity)),
                )
                .wrap(),
            );
        }
        Vec::new()
    }

    fn titlebar_color(&self, _: &Ui, _: NodeId, _: &WidgetGraph, scratch: &mut Scratch) -> Option<Color32> {
        let mut faults = scratch.faults.get(&self.name).into_iter().flatten();
        Some(if faults.any(|(severity, _)| *severity == Severity::Error) {
            theme::FAULTY_NODE
        } else {
            self.color
        })
    }
}

/// A kind, as the right-click menu offers it.
#[derive(Clone)]
pub(super) struct Template(pub Arc<Manifest>);

impl NodeTemplateTrait for Template {
    type NodeData = NodeLook;
    type DataType = Socket;
    type ValueType = Row;
    type UserState = Scratch;
    type CategoryType = String;

    fn node_finder_label(&self, _: &mut Scratch) -> Cow<'_, str> {
        Cow::Borrowed(&self.0.title)
    }

    fn node_graph_label(&self, _: &mut Scratch) -> String {
        String::new()
    }

    /// Only the kind matters: the node is added to the document, and the canvas is rebuilt from that.
    fn user_data(&self, _: &mut Scratch) -> NodeLook {
        let (name, title) = Default::default();
        NodeLook {
            name,
            kind: self.0.kind.clone(),
            title,
            color: Color32::BLACK,
            inputs: Vec::new(),
            outputs: Vec::new(),
        }
    }

    fn build_node(&self, _: &mut WidgetGraph, _: &mut Scratch, _: NodeId) {}
}

pub(super) struct Templates<'a>(pub &'a crate::library::Library);

impl NodeTemplateIter for Templates<'_> {
    type Item = Template;

    fn all_kinds(&self) -> Vec<Template> {
        self.0.kinds().iter().filter_map(|kind| self.0.manifest(kind).ok()).map(Template).collect()
    }
}
