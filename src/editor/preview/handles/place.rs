//! The handles that move, turn and scale whatever stands in the world.

use egui::Color32;
use glam::Vec3;

use super::{Drag, Handles, heading_vector};
use crate::editor::keys::Inputs;
use crate::editor::theme;
use crate::engine::BodyPose;
use crate::library::{Manifest, Place, Setting};

/// In points on screen: the radius of the ring that turns it, and the height of the grip that lifts it.
const RING: f32 = 64.0;
const LIFT: f32 = 52.0;
/// The grip that scales it stands on that ring, this many degrees round from the one that turns it.
const SCALE_GRIP_HEADING: f32 = 135.0;
/// A drag never makes it smaller than this share of what it was, so it cannot be lost or turned inside out.
const LEAST_SHARE: f32 = 0.02;
const AXIS_COLORS: [Color32; 3] =
    [Color32::from_rgb(240, 110, 100), Color32::from_rgb(130, 215, 120), Color32::from_rgb(110, 160, 250)];

/// A `Place`, and where it is now.
pub(in crate::editor::preview) struct Located {
    place: Place,
    pub center: Vec3,
    /// In degrees.
    pub heading: f32,
    /// Along its own axes. It is 0 where it has none.
    pub size: Vec3,
}

/// A pair is X and Z.
fn in_space(numbers: &[f32], y: f32) -> Vec3 {
    match *numbers {
        [x, y, z, ..] => Vec3::new(x, y, z),
        [x, z] => Vec3::new(x, y, z),
        _ => Vec3::new(numbers[0], y, numbers[0]),
    }
}

impl Located {
    /// `body` is the node's own, if it is drawn. `figure` gives the present value of one of its outputs.
    pub fn all(
        inputs: &Inputs,
        manifest: &Manifest,
        sea_level: f32,
        body: Option<&BodyPose>,
        figure: impl Fn(&str) -> Option<[f32; 4]>,
    ) -> Vec<Self> {
        let numbers = |input: &Option<String>| inputs.numbers(input.as_ref()?);
        let locate = |place: &Place| {
            if let Some((input, choice)) = &place.when {
                let chosen =
                    manifest.choice(input, inputs.setting(input).as_ref().and_then(Setting::scalar)?);
                (chosen == *choice).then_some(())?;
            }
            if let Some(body) = body.filter(|_| place.is_body) {
                let bow = body.to_world.matrix3.x_axis;
                let (center, heading) = (body.to_world.translation.into(), bow.z.atan2(bow.x).to_degrees());
                return Some(Self { place: place.clone(), center, heading, size: 2.0 * body.half_size });
            }
            let now = figure(place.position.as_ref()?).map(|figure| Vec3::from_slice(&figure));
            Some(Self {
                place: place.clone(),
                center: now.or_else(|| Some(in_space(&numbers(&place.position)?, sea_level)))?,
                heading: numbers(&place.rotation).map_or(0.0, |rotation| rotation[0]),
                size: numbers(&place.size).map_or(Vec3::ZERO, |size| in_space(&size, 0.0)),
            })
        };
        manifest.places().filter_map(locate).collect()
    }

    pub fn axes(&self) -> [Vec3; 3] {
        [heading_vector(self.heading), Vec3::Y, heading_vector(self.heading + 90.0)]
    }

    /// Of its footprint, in order round it.
    pub fn corners(&self) -> [Vec3; 4] {
        let [x, _, z] = self.axes();
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
            .map(|[a, b]| self.center + a * self.size.x * x + b * self.size.z * z)
    }
}

impl Handles<'_> {
    pub(super) fn outline(&self, located: &Located) {
        if located.size.x > 0.0 {
            let corners = located.corners();
            self.draw_line(corners.into_iter().chain([corners[0]]), theme::SELECTED);
        }
    }

    pub(super) fn place(&mut self, located: &Located) {
        if self.lens.project(located.center).is_none() && self.grab.is_none() {
            return;
        }
        let Located { place, center, heading, .. } = located;
        let (center, metres_a_point) = (*center, self.lens.scale_at(*center));
        if let Some(input) = &place.size {
            self.stretch(located, input);
        }
        if let Some(input) =
            place.size.as_ref().or(place.scale.as_ref()).filter(|it| self.inputs.numbers(it).is_some())
        {
            let grip = center + RING * metres_a_point * heading_vector(heading + SCALE_GRIP_HEADING);
            self.draw_line([center, grip], theme::TEXT);
            self.drag_input(("Scale", input), [center, grip], theme::TEXT, |drag| {
                let [from, to] = drag.offsets(Vec3::Y)?;
                let share = (to.dot(from) / from.length_squared()).max(LEAST_SHARE);
                Some(drag.numbers.iter().map(|number| number * share).collect())
            });
        }
        if let Some(input) = place.rotation.as_ref().filter(|input| self.inputs.numbers(input).is_some()) {
            let (radius, wrapped) = (RING * metres_a_point, self.wrapping(input));
            self.draw_circle(center, radius, theme::KEY);
            self.drag_input(
                ("Turn", input),
                [center, center + radius * heading_vector(*heading)],
                theme::KEY,
                |mut drag| {
                    drag.numbers[0] = wrapped(drag.numbers[0] + drag.turn()?);
                    Some(drag.numbers)
                },
            );
        }
        let Some((input, numbers)) =
            place.position.as_ref().and_then(|it| Some((it, self.inputs.numbers(it)?)))
        else {
            return;
        };
        if numbers.len() == 3 && !self.lens.is_map {
            let grip = center + LIFT * metres_a_point * Vec3::Y;
            self.draw_line([center, grip], AXIS_COLORS[1]);
            self.drag_input(("Lift", input), [center, grip], AXIS_COLORS[1], |mut drag| {
                drag.numbers[1] += drag.rise()?;
                Some(drag.numbers)
            });
        }
        self.drag_input(("Move", input), [center; 2], theme::SELECTED, |mut drag| {
            let ([from, to], last) = (drag.offsets(Vec3::Y)?, drag.numbers.len() - 1);
            drag.numbers[0] += to.x - from.x;
            drag.numbers[last] += to.z - from.z;
            Some(drag.numbers)
        });
    }

    /// A grip in the middle of each side, which stretches it about its centre.
    fn stretch(&mut self, located: &Located, input: &str) {
        let sides: &[(&str, usize, f32)] = match self.inputs.numbers(input).map_or(0, |numbers| numbers.len())
        {
            2 => &[("+X", 0, 1.0), ("-X", 0, -1.0), ("+Z", 2, 1.0), ("-Z", 2, -1.0)],
            3 => &[("+X", 0, 1.0), ("-X", 0, -1.0), ("+Z", 2, 1.0), ("-Z", 2, -1.0), ("+Y", 1, 1.0)],
            _ => &[],
        };
        for &(name, axis, sign) in sides.iter().filter(|(_, axis, _)| located.size[*axis] > 0.0) {
            let outwards = sign * located.axes()[axis];
            let grip = located.center + outwards * located.size[axis] / 2.0;
            let stretched = |mut drag: Drag| {
                let along = if axis == 1 {
                    drag.rise()?
                } else {
                    drag.offsets(Vec3::Y).map(|[from, to]| (to - from).dot(outwards))?
                };
                let component = axis.min(drag.numbers.len() - 1);
                let side = &mut drag.numbers[component];
                *side = (*side + 2.0 * along).max(LEAST_SHARE * *side);
                Some(drag.numbers)
            };
            self.drag_input(
                (&format!("Stretch {name} of"), input),
                [located.center, grip],
                AXIS_COLORS[axis],
                stretched,
            );
        }
    }
}
