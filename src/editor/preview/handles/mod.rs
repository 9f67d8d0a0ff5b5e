//! What a manifest's `handles` put over the picture: grips to drag, and a brush.

mod aim;
mod brush;
mod line;
mod place;

use egui::{
    Align2, Area, Color32, CursorIcon, Frame, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke,
    Ui, WidgetInfo, WidgetType, vec2,
};
use glam::Vec3;

pub(super) use brush::Brush;
pub(super) use place::Located;

use super::lens::Lens;
use crate::diagnostic::Diagnostic;
use crate::editor::keys::Inputs;
use crate::editor::theme;
use crate::graph::ron_text::Pair;
use crate::library::{Handle, Manifest};

/// In points on screen.
const GRIP_RADIUS: f32 = 6.0;
const GRIP_REACH: f32 = 9.0;
const CIRCLE_SEGMENTS: usize = 48;
/// Behind lines, so that they show on foam too.
const SHADOW: Color32 = Color32::from_black_alpha(110);

/// How things stood when a grip was taken. A drag is measured from these, so a camera that it moves cannot feed back.
pub(super) struct Grab {
    label: String,
    lens: Lens,
    anchor: Vec3,
    pressed: Pos2,
    numbers: Vec<f32>,
}

/// A grip that is being dragged.
struct Drag {
    lens: Lens,
    anchor: Vec3,
    pressed: Pos2,
    pointer: Pos2,
    /// What its input held at first.
    numbers: Vec<f32>,
}

impl Drag {
    /// Where the pointer began and where it is, from the anchor, on a plane through that.
    fn offsets(&self, normal: Vec3) -> Option<[Vec3; 2]> {
        let offset = |at| Some(self.lens.on_plane(at, self.anchor, normal)? - self.anchor);
        Some([offset(self.pressed)?, offset(self.pointer)?])
    }

    /// The degrees that the pointer has gone round the anchor, from +X towards +Z.
    fn turn(&self) -> Option<f32> {
        let [from, to] = self.offsets(Vec3::Y)?.map(|offset| glam::Vec2::new(offset.x, offset.z));
        Some(from.perp_dot(to).atan2(from.dot(to)).to_degrees())
    }

    /// The metres that it has gone up.
    fn rise(&self) -> Option<f32> {
        let [from, to] = self.offsets((self.lens.camera.eye - self.anchor).with_y(0.0).try_normalize()?)?;
        Some(to.y - from.y)
    }
}

/// The handles of one node, for one frame of the interface.
pub(super) struct Handles<'a> {
    pub ui: &'a Ui,
    /// That of the picture behind them.
    pub picture: &'a Response,
    /// Whether that has been clicked, where no body was.
    pub is_clicked: bool,
    pub lens: Lens,
    pub inputs: Inputs<'a>,
    pub grab: Option<Grab>,
}

/// Along the bottom of the picture, and over it, so that selecting a node does not resize that.
fn toolbar(ui: &Ui, picture: Rect, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new("tools".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(picture.center_bottom() - vec2(0.0, 8.0));
    area.constrain_to(picture).show(ui.ctx(), |ui| {
        let frame = Frame::NONE.fill(theme::CANVAS.gamma_multiply(0.88)).corner_radius(4).inner_margin(6);
        frame.show(ui, |ui| ui.horizontal(contents));
    });
}

fn heading_vector(degrees: f32) -> Vec3 {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    Vec3::new(cosine, 0.0, sine)
}

impl Handles<'_> {
    /// `located` has where each of the manifest's places is.
    pub fn show(
        &mut self,
        manifest: &Manifest,
        located: &[Located],
        brush: &mut Brush,
    ) -> Result<(), Diagnostic> {
        let is_painting = brush.is_in_hand(manifest);
        for place in located {
            self.outline(place);
            if !is_painting {
                self.place(place);
            }
        }
        for handle in &manifest.handles {
            match (handle, located.first()) {
                (Handle::Heading(input), _) => self.heading(input),
                (Handle::Sun { heading, elevation }, _) => self.sun(heading, elevation),
                (Handle::Line { points, closed }, _) => self.line(points, closed.as_deref()),
                (Handle::Brush { image, resolution }, Some(canvas)) => {
                    self.paint(brush, canvas, image, resolution)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn painter(&self) -> Painter {
        self.ui.painter_at(self.lens.picture)
    }

    fn draw_line(&self, points: impl IntoIterator<Item = Vec3>, color: Color32) {
        let (points, painter) = (Vec::from_iter(points), self.painter());
        for stroke in [Stroke::new(3.5, SHADOW), Stroke::new(1.5, color)] {
            for segment in points.windows(2).filter_map(|ends| self.lens.segment([ends[0], ends[1]])) {
                painter.line_segment(segment, stroke);
            }
        }
    }

    /// It lies level.
    fn draw_circle(&self, center: Vec3, radius: f32, color: Color32) {
        let angles = (0..=CIRCLE_SEGMENTS).map(|step| 360.0 * step as f32 / CIRCLE_SEGMENTS as f32);
        self.draw_line(angles.map(|degrees| center + radius * heading_vector(degrees)), color);
    }

    /// `None` if it is out of the picture, and not in hand.
    fn grip(&mut self, label: &str, at: Option<Pos2>, color: Color32) -> Option<Response> {
        let is_held = self.grab.as_ref().is_some_and(|grab| grab.label == label);
        let at = at.filter(|at| self.lens.picture.contains(*at));
        let reach = at.map(|at| Rect::from_center_size(at, [2.0 * GRIP_REACH; 2].into()));
        let reach = reach.or(is_held.then(|| Rect::from_pos(self.lens.picture.min)))?;
        let response = self.ui.interact(reach, self.picture.id.with(label), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, label));
        if let Some(at) = at {
            let fill = if response.hovered() || is_held { Color32::WHITE } else { color };
            self.painter().circle(at, GRIP_RADIUS, fill, Stroke::new(1.5, theme::CANVAS));
        }
        Some(response.on_hover_cursor(CursorIcon::Grab).on_hover_text(label))
    }

    /// `numbers` is what the grip's input holds now.
    fn drag_of(&mut self, label: &str, response: &Response, anchor: Vec3, numbers: &[f32]) -> Option<Drag> {
        if response.drag_started_by(PointerButton::Primary) {
            let pressed = self.ui.input(|input| input.pointer.press_origin())?;
            self.grab = Some(Grab {
                label: label.to_owned(),
                lens: self.lens,
                anchor,
                pressed,
                numbers: numbers.to_vec(),
            });
        }
        let is_dragged =
            response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary);
        let Grab { lens, anchor, pressed, numbers, .. } =
            self.grab.as_ref().filter(|it| is_dragged && it.label == label)?;
        let pointer = response.interact_pointer_pos()?;
        Some(Drag { lens: *lens, anchor: *anchor, pressed: *pressed, pointer, numbers: numbers.clone() })
    }

    /// Shows a grip for an input, unless a wire sets that. `change` gives the input's numbers for a drag.
    fn drag_input(
        &mut self,
        (verb, input): (&str, &str),
        [anchor, at]: [Vec3; 2],
        color: Color32,
        change: impl FnOnce(Drag) -> Option<Vec<f32>>,
    ) -> Option<()> {
        let (label, numbers) = (format!("{verb} {}.{input}", self.inputs.node), self.inputs.numbers(input)?);
        let response = self.grip(&label, self.lens.project(at), color)?;
        let changed = change(self.drag_of(&label, &response, anchor, &numbers)?)?;
        self.inputs.set_numbers(input, &Vec::from_iter(changed.into_iter().map(super::camera::tidy)));
        Some(())
    }

    /// Keeps an angle on its slider. A keyed one runs on, or it would swing back the long way between its keys.
    fn wrapping(&self, input: &str) -> impl Fn(f32) -> f32 + use<> {
        let range = self
            .inputs
            .port(input)
            .and_then(|port| port.range)
            .filter(|_| self.inputs.track(input).is_none());
        let start = range.filter(|Pair(low, high)| high - low >= 360.0).map(|Pair(low, _)| low as f32);
        move |degrees| start.map_or(degrees, |start| start + (degrees - start).rem_euclid(360.0))
    }
}
