//! What a drag on the canvas does: select by a box, move nodes, or pull a wire.

use std::collections::BTreeSet;

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::Canvas;
use super::finder::{Choice, Finder};
use super::looks::{TITLE, WIDTH};
use super::reroutes::move_reroutes;
use crate::diagnostic::Diagnostic;
use crate::editor::edits::{self, End};
use crate::editor::theme;
use crate::graph::Graph;
use crate::library::Library;

/// How near a socket a wire must be dropped, in points on screen.
const SOCKET_REACH: f32 = 11.0;

/// Its places are the canvas's own.
pub(super) enum Gesture {
    Boxing {
        from: Pos2,
        kept: BTreeSet<String>,
    },
    /// With where each thing was when it was grabbed.
    Moving {
        nodes: Vec<(String, Pos2)>,
        frame: Option<(usize, Pos2)>,
        grabbed: Pos2,
    },
    Pulling {
        held: End,
        was_detached: bool,
    },
}

impl Canvas {
    pub(super) fn pressed_at(&self, ui: &Ui) -> Pos2 {
        self.view.under(
            ui.input(|input| input.pointer.press_origin().or(input.pointer.latest_pos())).unwrap_or_default(),
        )
    }

    /// Pulling at a wired input takes its wire off.
    pub(super) fn begin_pull(&mut self, end: End, graph: &mut Graph) {
        let wire = match graph.nodes.get(&end.node) {
            Some(node) if end.is_input => node.wires.get(&end.port),
            _ => None,
        };
        let source = wire.and_then(End::output);
        if wire.is_some() {
            graph.disconnect(&end.node, &end.port);
        }
        self.gesture = Some(Gesture::Pulling { was_detached: source.is_some(), held: source.unwrap_or(end) });
    }

    /// Fails if the artist has let go of something that cannot be.
    pub(super) fn continue_gesture(
        &mut self,
        ui: &Ui,
        graph: &mut Graph,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        self.insertion = None;
        let Some((gesture, pointer)) = self.gesture.take().zip(ui.ctx().pointer_latest_pos()) else {
            return Ok(());
        };
        let (here, is_over) = (self.view.under(pointer), !ui.input(|input| input.pointer.primary_down()));
        match &gesture {
            Gesture::Boxing { from, kept } => {
                let rect = Rect::from_two_pos(*from, here);
                let inside = self.looks.nodes.iter().filter(|look| look.rect().intersects(rect));
                self.selection = inside.map(|look| look.name.clone()).chain(kept.iter().cloned()).collect();
                let (fill, stroke) =
                    (theme::SELECTED.gamma_multiply(0.08), Stroke::new(1.0, theme::SELECTED));
                ui.painter().rect(self.view.to_screen() * rect, 0.0, fill, stroke, StrokeKind::Inside);
            }
            Gesture::Moving { nodes, frame, grabbed } => {
                let moved = |from: Pos2| -> [f32; 2] { (from + (here - *grabbed)).round().into() };
                if let Some((name, from)) = nodes.first()
                    && let Some(last) = graph.nodes.get(name).and_then(|node| node.at)
                {
                    let is_moved = |name: &str| nodes.iter().any(|(other, _)| other == name);
                    move_reroutes(graph, is_moved, Pos2::from(moved(*from)) - Pos2::from(last));
                }
                for (name, from) in nodes {
                    graph.nodes.entry(name.clone()).and_modify(|node| node.at = Some(moved(*from)));
                }
                if let Some((frame, from)) =
                    frame.and_then(|(index, from)| Some((graph.frames.get_mut(index)?, from)))
                {
                    frame.at = moved(from);
                } else if let [(name, _)] = nodes.as_slice() {
                    self.insertion = self.wire_for(name, graph);
                    if is_over && let Some(reader) = self.insertion.take() {
                        edits::insert(graph, library, name, &reader)?;
                    }
                }
            }
            Gesture::Pulling { held, was_detached } if is_over => {
                self.drop_wire(pointer, held, *was_detached, graph, library)?
            }
            Gesture::Pulling { held, .. } => self.draw_pull(ui, pointer, held, graph, library),
        }
        self.gesture = (!is_over).then_some(gesture);
        Ok(())
    }

    /// The wire that a node would go into if it were dropped. One that has wires of its own is only moved.
    fn wire_for(&self, name: &str, graph: &Graph) -> Option<End> {
        let index = self.looks.index_of(name)?;
        let is_loose = graph.nodes.get(name)?.wires.is_empty()
            && self.looks.wires.iter().all(|wire| wire.source.0 != index);
        is_loose.then(|| self.wire_under(self.looks.nodes[index].rect())).flatten()
    }

    /// A socket near the pointer, or else a row under it that faces the held wire.
    fn port_at(&self, pointer: Pos2, held: &End) -> Option<End> {
        let here = self.view.under(pointer);
        let reach = SOCKET_REACH / self.view.zoom;
        let near = self
            .looks
            .nodes
            .iter()
            .filter(|look| !look.is_collapsed && look.rect().expand(reach).contains(here));
        let ports = near.flat_map(|look| {
            [true, false].into_iter().flat_map(move |is_input| {
                (0..look.ports(is_input).len()).map(move |index| (look, is_input, index))
            })
        });
        let reached = ports.filter_map(|(look, is_input, index)| {
            let away = look.socket(is_input, index) - here;
            let is_on_row = is_input != held.is_input
                && away.y.abs() < 0.5 * super::looks::ROW
                && look.rect().contains(here);
            (away.length() < reach || is_on_row).then(|| (away.length(), look.end(is_input, index)))
        });
        reached.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end)
    }

    pub(super) fn draw_pull(&self, ui: &Ui, pointer: Pos2, held: &End, graph: &Graph, library: &Library) {
        let Some((start, mut color)) = self.looks.socket_of(held) else { return };
        let mut tip = self.view.under(pointer);
        match self
            .port_at(pointer, held)
            .filter(|end| end != held)
            .map(|end| (edits::check_wire(graph, library, held, &end), end))
        {
            Some((Ok(()), end)) => tip = self.looks.socket_of(&end).map_or(tip, |(socket, _)| socket),
            Some((Err(diagnostic), _)) => {
                color = theme::ERROR;
                let text =
                    ui.painter().layout_no_wrap(diagnostic.message, egui::FontId::proportional(13.0), color);
                let rect = Align2::CENTER_BOTTOM.anchor_size(pointer - vec2(0.0, 16.0), text.size());
                ui.painter().rect_filled(rect.expand(5.0), 4.0, theme::PANEL);
                ui.painter().galley(rect.min, text, color);
            }
            None => {}
        }
        self.draw_wire(ui.painter(), &if held.is_input { [tip, start] } else { [start, tip] }, color, 3.0);
    }

    fn drop_wire(
        &mut self,
        pointer: Pos2,
        held: &End,
        was_detached: bool,
        graph: &mut Graph,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        if let Some(end) = self.port_at(pointer, held) {
            return if end == *held { Ok(()) } else { edits::join(graph, library, held, &end) };
        }
        let under = self.looks.nodes.iter().rfind(|look| look.rect().contains(self.view.under(pointer)));
        match under.and_then(|look| Some((&look.name, look.manifest.as_ref()?))) {
            Some((name, _)) if *name == held.node => {}
            Some((name, manifest)) => {
                let port_type = held.port_type(graph, library)?;
                let ports: Vec<_> = edits::fitting_ports(manifest, held, &port_type)
                    .into_iter()
                    .map(|port| held.facing(name, port))
                    .collect();
                match ports.as_slice() {
                    [] => {
                        return Err(Diagnostic::new(format!(
                            "`{name}` has no port for a wire of type {port_type}"
                        )));
                    }
                    [only] => edits::join(graph, library, held, only)?,
                    _ => self.finder = Some(Finder::of_ports(pointer, held.clone(), manifest, ports)),
                }
            }
            None if was_detached || !self.view.rect.contains(pointer) => {}
            None => {
                self.finder = Some(Finder::of_kinds(
                    pointer,
                    library,
                    Some((held.clone(), held.port_type(graph, library)?)),
                ))
            }
        }
        Ok(())
    }

    pub(super) fn show_finder(
        &mut self,
        context: &egui::Context,
        graph: &mut Graph,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        let Some(choice) = self.finder.as_mut().and_then(|finder| finder.show(context)) else {
            return Ok(());
        };
        let Some((Finder { at, held, .. }, choice)) = self.finder.take().zip(choice) else { return Ok(()) };
        let end = match choice {
            Choice::Port(end) => Some(end),
            Choice::Kind(manifest, port) => {
                let feeds = held.as_ref().is_some_and(|held| held.is_input);
                let at = self.view.under(at)
                    - vec2(if feeds { WIDTH } else { 0.0 }, if held.is_some() { TITLE } else { 0.0 });
                let name = graph.add_node(&manifest.kind, at.round().into());
                self.select([name.clone()]);
                held.as_ref().zip(port).map(|(held, port)| held.facing(&name, &port))
            }
        };
        held.zip(end).map_or(Ok(()), |(held, end)| edits::join(graph, library, &held, &end))
    }
}
