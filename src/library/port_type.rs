//! What a port takes or gives.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum PortType {
    #[default]
    Float,
    Vec2,
    Vec3,
    Color,
    /// The widest of the four above that reaches the node.
    Any,
    Int,
    Bool,
    Choice,
    Code,
    Text,
    /// The path of an image file. As a field, it takes a `Color` wire in place of the file.
    Image,
    /// The path of a mesh, or of particles.
    File,
    /// Pairs of numbers, in order of the first.
    Curve,
    /// Pairs of a number and a colour, in order of the number.
    Ramp,
    /// Positions in the world, in the order given.
    Points,
    /// Whatever value or wire it is given, unchecked. The ports of a graph are made of these.
    Anything,
    /// A set of functions, declared in a library's `nodes/types/`.
    Interface(String),
}

impl PortType {
    pub const VECTORS: [Self; 4] = [Self::Float, Self::Vec2, Self::Vec3, Self::Color];
    pub const OTHERS: [Self; 12] = [
        Self::Any,
        Self::Int,
        Self::Bool,
        Self::Choice,
        Self::Code,
        Self::Text,
        Self::Image,
        Self::File,
        Self::Curve,
        Self::Ramp,
        Self::Points,
        Self::Anything,
    ];

    /// How many numbers it holds, if it is one of the `VECTORS`.
    pub fn width(&self) -> Option<usize> {
        Self::VECTORS.iter().position(|vector| vector == self).map(|index| index + 1)
    }

    pub fn vector_named(name: &str) -> Option<Self> {
        Self::VECTORS.into_iter().find(|vector| vector.to_string().eq_ignore_ascii_case(name))
    }

    pub fn is_numbers(&self) -> bool {
        self.width().is_some() || *self == Self::Any
    }

    pub fn is_path(&self) -> bool {
        matches!(self, Self::Image | Self::File)
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::Curve | Self::Ramp | Self::Points)
    }

    /// Whether no wire could carry it.
    pub fn is_value_only(&self) -> bool {
        self.is_list() || matches!(self, Self::Choice | Self::Code | Self::Text | Self::File)
    }

    /// Whether a wire of type `source` can end here. An `Any` is given the benefit of the doubt.
    pub fn accepts(&self, source: &Self) -> bool {
        match (self, source) {
            (Self::Anything, _) | (_, Self::Anything) => true,
            _ if self.is_value_only() => false,
            (Self::Image, _) => Self::Color.accepts(source),
            (Self::Interface(_), _) | (_, Self::Interface(_)) => self == source,
            (Self::Any, _) | (_, Self::Any | Self::Float) => true,
            _ => self == source,
        }
    }

    /// For when `what`, of the type `given`, is offered to an input that `takes` another.
    pub fn mismatch(what: &str, given: &Self, takes: &Self) -> Diagnostic {
        let help = (given.is_numbers() && takes.is_numbers())
            .then(|| "only a Float widens by itself: split the vector, or pack one".into());
        Diagnostic { help, ..Diagnostic::new(format!("this input takes {takes}, but {what} is {given}")) }
    }
}

impl From<String> for PortType {
    fn from(name: String) -> Self {
        let mut built_in = Self::VECTORS.into_iter().chain(Self::OTHERS);
        built_in.find(|known| known.to_string().eq_ignore_ascii_case(&name)).unwrap_or(Self::Interface(name))
    }
}

impl From<PortType> for String {
    fn from(port_type: PortType) -> Self {
        port_type.to_string()
    }
}

impl fmt::Display for PortType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Interface(name) = self { f.write_str(name) } else { write!(f, "{self:?}") }
    }
}
