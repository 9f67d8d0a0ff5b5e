//! The parts of a manifest that say how its node is directed by hand: handles in the preview, and keys on the timeline.

use serde::{Deserialize, Serialize};

use super::{Input, Manifest, PortType};
use crate::diagnostic::Diagnostic;

/// Each member names an input.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Handle {
    /// Something that stands in the world.
    Place(Place),
    /// An arrow on the water, for a heading in degrees.
    Heading(String),
    /// A point in the sky, for a heading and an elevation in degrees.
    Sun { heading: String, elevation: String },
    /// A list of `Points` on the water, and the `Bool` that joins its ends.
    Line { points: String, closed: Option<String> },
    /// An image that `is_painted`. It lies as the node's first `Place` says, and starts with so many pixels a side.
    Brush { image: String, resolution: String },
    /// Where a view of the preview is kept in a camera node. The first two are measured from its `origin`.
    Camera { position: String, target: String, fov: String, origin: Option<String> },
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Place {
    /// A `Vec2` of X and Z, or a `Vec3`.
    pub position: Option<String>,
    /// A `Float` in degrees, or a `Vec3` of heading, pitch and roll.
    pub rotation: Option<String>,
    /// Its whole width along each of its own axes, or along all of them.
    pub size: Option<String>,
    /// A number or a vector that it grows in step with, such as a radius.
    pub scale: Option<String>,
    /// A `Choice` input, and the choice without which the node has no such place.
    pub when: Option<(String, String)>,
    /// The node adds one body to the end of a chain, and this is that body's place.
    pub is_body: bool,
}

/// Marks the node that the editor makes when an input is keyed.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keys {
    /// A `Curve` over seconds for each component of a value.
    pub curves: [String; 4],
    /// The outputs that give one to four of them.
    pub outputs: [String; 4],
    /// A `Curve` of keys' times and of how much each eases, from 0 to 1.
    pub eases: String,
    /// A `Choice` input, and the choice with which the curves are smooth.
    pub smooth: (String, String),
    /// The `Bool` with which they start again after the last key.
    pub repeat: String,
}

impl Handle {
    /// The inputs that it names, each with the types that it may have.
    fn inputs(&mut self) -> Vec<(&mut String, &'static [PortType])> {
        use PortType::{Bool, Choice, Float, Image, Int, Points, Vec2, Vec3};
        let named: Vec<(Option<&mut String>, &'static [PortType])> = match self {
            Self::Place(Place { position, rotation, size, scale, when, .. }) => vec![
                (position.as_mut(), &[Vec2, Vec3]),
                (rotation.as_mut(), &[Float, Vec3]),
                (size.as_mut(), &[Float, Vec2, Vec3]),
                (scale.as_mut(), &[Float, Vec2, Vec3]),
                (when.as_mut().map(|(input, _)| input), &[Choice]),
            ],
            Self::Heading(heading) => vec![(Some(heading), &[Float])],
            Self::Sun { heading, elevation } => vec![(Some(heading), &[Float]), (Some(elevation), &[Float])],
            Self::Line { points, closed } => vec![(Some(points), &[Points]), (closed.as_mut(), &[Bool])],
            Self::Brush { image, resolution } => vec![(Some(image), &[Image]), (Some(resolution), &[Int])],
            Self::Camera { position, target, fov, origin } => {
                vec![
                    (Some(position), &[Vec3]),
                    (Some(target), &[Vec3]),
                    (Some(fov), &[Float]),
                    (origin.as_mut(), &[Vec3]),
                ]
            }
        };
        named.into_iter().filter_map(|(name, types)| Some((name?, types))).collect()
    }

    /// The same handle for a group round its node. `port_of` gives the group's input that feeds one of the node's.
    pub(super) fn through(&self, port_of: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let optional = |input: &Option<String>| port_of(input.as_ref()?);
        Some(match self {
            Self::Place(place) => Self::Place(Place {
                position: Some(optional(&place.position)?),
                rotation: optional(&place.rotation),
                size: optional(&place.size),
                scale: optional(&place.scale),
                when: None,
                is_body: false,
            }),
            Self::Line { points, closed } => {
                Self::Line { points: port_of(points)?, closed: optional(closed) }
            }
            whole => {
                let mut handle = whole.clone();
                for (input, _) in handle.inputs() {
                    *input = port_of(input)?;
                }
                handle
            }
        })
    }

    /// `refuse` is given the name at fault, and what is wrong with it.
    pub(super) fn check(
        &self,
        inputs: &[Input],
        refuse: &impl Fn(&str, Diagnostic) -> Diagnostic,
    ) -> Result<(), Diagnostic> {
        let check = |(name, types): (&mut String, _)| {
            require_type(inputs, name, types).map_err(|it| refuse(name, it))
        };
        self.clone().inputs().into_iter().try_for_each(check)
    }
}

fn require_type(inputs: &[Input], name: &str, types: &[PortType]) -> Result<(), Diagnostic> {
    match inputs.iter().find(|input| input.name == name) {
        Some(input) if types.contains(&input.port_type) => Ok(()),
        Some(input) => {
            let wanted = Vec::from_iter(types.iter().map(PortType::to_string)).join(" or ");
            Err(Diagnostic::new(format!("`{name}` is {}, and must be {wanted}", input.port_type)))
        }
        None => Err(Diagnostic::new(format!("there is no input `{name}`"))
            .suggest(name, inputs.iter().map(|input| &input.name))),
    }
}

impl Manifest {
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.handles
            .iter()
            .filter_map(|handle| if let Handle::Place(place) = handle { Some(place) } else { None })
    }

    pub(super) fn check_handles(&self) -> Result<(), Diagnostic> {
        let refuse = |name: &str, diagnostic: Diagnostic| self.locate(name, diagnostic.about("its handles"));
        self.handles.iter().try_for_each(|handle| handle.check(&self.inputs, &refuse))?;

        let Some(keys) = &self.keys else { return Ok(()) };
        let refuse = |name: &str, diagnostic: Diagnostic| self.locate(name, diagnostic.about("its keys"));
        let curves = keys.curves.iter().chain([&keys.eases]).map(|name| (name, PortType::Curve));
        for (name, port_type) in
            curves.chain([(&keys.smooth.0, PortType::Choice), (&keys.repeat, PortType::Bool)])
        {
            require_type(&self.inputs, name, &[port_type]).map_err(|diagnostic| refuse(name, diagnostic))?;
        }
        match keys.outputs.iter().find(|name| self.output(name).is_none()) {
            Some(name) => Err(refuse(name, Diagnostic::new(format!("there is no output `{name}`")))),
            None => Ok(()),
        }
    }
}
