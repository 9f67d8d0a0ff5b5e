//! The node-graph widget, which draws a node's body and sockets and senses the pointer on them.
//!
//! It is given one node at a time, so that those out of view cost nothing, and no wires, so that ours can be picked.

use std::borrow::Cow;

use egui::{Color32, Id, Pos2, TextStyle, Ui, Vec2, vec2};
use egui_node_graph::{
    AnyParameterId, DataTypeTrait, GraphNodeWidget, InputParamKind, NodeDataTrait, NodeId, NodeResponse,
    PanZoom, UserResponseTrait, WidgetValueTrait,
};

use super::looks::{NodeLook, ROW, TITLE, WIDTH};

/// The widget's own, at a zoom of 1.
const MARGIN: Vec2 = vec2(15.0, 5.0);

type WidgetGraph = egui_node_graph::Graph<Body, Socket, Row>;
type Responses = Vec<NodeResponse<Nothing, Body>>;

#[derive(Default)]
pub(super) struct Widget {
    graph: WidgetGraph,
    ids: Vec<NodeId>,
    view: PanZoom,
}

impl Widget {
    pub fn rebuild(&mut self, looks: &[NodeLook]) {
        self.graph = WidgetGraph::new();
        let add = |look: &NodeLook| {
            self.graph.add_node(String::new(), Body { lower_height: look.lower_height() }, |graph, id| {
                for port in &look.inputs {
                    graph.add_input_param(
                        id,
                        String::new(),
                        Socket(port.color),
                        Row,
                        InputParamKind::ConnectionOnly,
                        true,
                    );
                }
                for port in &look.outputs {
                    graph.add_output_param(id, String::new(), Socket(port.color));
                }
            })
        };
        self.ids = looks.iter().map(add).collect();
    }

    /// That under which the widget senses clicks and drags on a node.
    pub fn id_of(&self, node: usize) -> Id {
        Id::new((self.ids[node], "window"))
    }

    /// Returns the socket at which a drag has begun: whether it is an input, and its number.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        node: usize,
        mut position: Pos2,
        zoom: f32,
        color: Color32,
    ) -> Option<(bool, usize)> {
        self.view.zoom = zoom;
        let node_id = self.ids[node];
        let widget = GraphNodeWidget {
            position: &mut position,
            graph: &mut self.graph,
            port_locations: &mut Default::default(),
            node_rects: &mut Default::default(),
            node_id,
            ongoing_drag: None,
            selected: false,
            pan: Vec2::ZERO,
        };
        widget.show(&self.view, ui, &mut Style { zoom, color }).into_iter().find_map(|response| {
            let NodeResponse::ConnectEventStarted(_, port) = response else { return None };
            Some(match port {
                AnyParameterId::Input(id) => (true, self.graph[node_id].input_ids().position(|it| it == id)?),
                AnyParameterId::Output(id) => {
                    (false, self.graph[node_id].output_ids().position(|it| it == id)?)
                }
            })
        })
    }

    /// Makes the widget's rows fall where `NodeLook` says that they do.
    pub fn set_style(ui: &mut Ui, zoom: f32) {
        let style = ui.style_mut();
        style.spacing.item_spacing = Vec2::ZERO;
        style.spacing.interact_size.y = (TITLE - 2.0 * MARGIN.y) * zoom;
        style.text_styles.insert(TextStyle::Button, egui::FontId::proportional(2.0));
    }
}

struct Style {
    zoom: f32,
    color: Color32,
}

impl Style {
    fn leave(&self, ui: &mut Ui, height: f32) {
        ui.allocate_space(vec2(WIDTH - 2.0 * MARGIN.x, height) * self.zoom);
    }
}

#[derive(PartialEq, Eq)]
struct Socket(Color32);

impl DataTypeTrait<Style> for Socket {
    fn data_type_color(&self, _: &mut Style) -> Color32 {
        self.0
    }

    fn name(&self) -> Cow<'_, str> {
        Cow::Borrowed("")
    }
}

#[derive(Clone, Debug)]
enum Nothing {}

impl UserResponseTrait for Nothing {}

#[derive(Default)]
struct Row;

impl WidgetValueTrait for Row {
    type Response = Nothing;
    type UserState = Style;
    type NodeData = Body;

    fn value_widget(&mut self, _: &str, _: NodeId, ui: &mut Ui, style: &mut Style, _: &Body) -> Vec<Nothing> {
        style.leave(ui, ROW);
        Vec::new()
    }
}

struct Body {
    lower_height: f32,
}

impl NodeDataTrait for Body {
    type Response = Nothing;
    type UserState = Style;
    type DataType = Socket;
    type ValueType = Row;

    fn output_ui(&self, ui: &mut Ui, _: NodeId, _: &WidgetGraph, style: &mut Style, _: &str) -> Responses {
        style.leave(ui, ROW);
        Vec::new()
    }

    fn bottom_ui(&self, ui: &mut Ui, _: NodeId, _: &WidgetGraph, style: &mut Style) -> Responses {
        style.leave(ui, self.lower_height);
        Vec::new()
    }

    fn titlebar_color(&self, _: &Ui, _: NodeId, _: &WidgetGraph, style: &mut Style) -> Option<Color32> {
        Some(style.color)
    }

    fn can_delete(&self, _: NodeId, _: &WidgetGraph, _: &mut Style) -> bool {
        false
    }
}
