//! The values that can change while a graph plays, and what each accepts.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A value that can be set while the graph plays, with no shader built again.
///
/// Every unwired input that is not static is one, named `NODE.INPUT`. So are the scene's settings, such as
/// `sea_level`, and the graph's own Graph Input nodes, which are the artist's chosen few.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Parameter {
    /// What [`Player::set`](crate::Player::set) knows it by.
    pub name: String,
    /// What it holds.
    pub kind: ParameterKind,
    /// What it was exported with: as many numbers as its kind has.
    pub value: Vec<f64>,
    /// Whether the artist chose it for an engine's inspector to show.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_chosen: bool,
    /// The ends of its slider. Values beyond them are allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
    /// Values beyond these are refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<[f64; 2]>,
    /// The only numbers that it takes, unless this is empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<f64>,
    /// Such as "m/s".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub unit: String,
    /// The heading that a chosen one is listed under.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// A chosen one's tooltip.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub doc: String,
    /// The nodes whose simulations start afresh when it changes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restarts: Vec<Arc<str>>,
    /// The name of a Graph Input's node, where that is not the name of its input.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// The parameter that it equals until it is set.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<usize>,
    /// Shaders were built for whether it equals each of these, so it can neither reach nor leave one.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub switches_at: Vec<[f32; 4]>,
}

/// What a parameter holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ParameterKind {
    /// One number.
    #[default]
    Float,
    /// Two numbers, most often X and Z.
    Vec2,
    /// Three numbers.
    Vec3,
    /// Linear red, green, blue and alpha.
    Color,
    /// A whole number.
    Int,
    /// 0 or 1.
    Bool,
}

/// What a parameter is set to. It is made from a number, a `bool`, or an array or slice of numbers.
///
/// One number fills every component of a vector, and three make an opaque colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    numbers: [f64; 4],
    /// How many numbers were given, which may be more than are kept.
    count: usize,
}

impl<T: Copy + Into<f64>> From<&[T]> for Value {
    fn from(given: &[T]) -> Self {
        let numbers = std::array::from_fn(|index| given.get(index).map_or(0.0, |&number| number.into()));
        Self { numbers, count: given.len() }
    }
}

impl<T: Copy + Into<f64>, const N: usize> From<[T; N]> for Value {
    fn from(given: [T; N]) -> Self {
        given.as_slice().into()
    }
}

macro_rules! value_from_scalar {
    ($($scalar:ty),*) => {$(
        impl From<$scalar> for Value {
            fn from(number: $scalar) -> Self {
                [number].into()
            }
        }
    )*};
}
value_from_scalar!(f32, f64, i32, bool);

impl ParameterKind {
    /// How many numbers it holds.
    pub fn width(self) -> usize {
        match self {
            Self::Float | Self::Int | Self::Bool => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Color => 4,
        }
    }
}

impl Parameter {
    pub(crate) fn initial(&self) -> Result<[f64; 4], Error> {
        self.accept(self.value.as_slice().into())
    }

    /// The value as four components, rounded to what a shader will see.
    pub(crate) fn accept(&self, Value { numbers, count }: Value) -> Result<[f64; 4], Error> {
        let refuse = |cause: String| Error::invalid(format_args!("parameter `{}`", self.name), cause);
        let width = self.kind.width();
        if count != 1 && count != width && (count, width) != (3, 4) {
            let expected = if width == 1 { "a number".to_owned() } else { format!("{width} numbers") };
            return Err(refuse(format!("expected {expected}, found {count}")));
        }
        for &number in &numbers[..count] {
            self.check(number).map_err(refuse)?;
        }
        let [x, y, z, _] = numbers;
        let components = match count {
            1 => [x; 4],
            2 => [x, y, x, y],
            3 => [x, y, z, 1.0],
            _ => numbers,
        };
        Ok(components.map(|number| self.rounded(number)))
    }

    fn rounded(&self, number: f64) -> f64 {
        if self.kind == ParameterKind::Int { number } else { f64::from(number as f32) }
    }

    fn check(&self, number: f64) -> Result<(), String> {
        if !(number as f32).is_finite() {
            return Err(format!("{number} is not finite as a 32-bit float"));
        }
        if self.kind == ParameterKind::Int && f64::from(number as i32) != number {
            return Err(format!("expected a whole number that fits 32 bits, found {number}"));
        }
        if self.kind == ParameterKind::Bool && number != 0.0 && number != 1.0 {
            return Err(format!("expected true or false, found {number}"));
        }
        if let Some([low, high]) = self.limits
            && !(self.rounded(low)..=self.rounded(high)).contains(&self.rounded(number))
        {
            return Err(format!("{number} is outside the limits, {low} to {high} {}", self.unit)
                .trim_end()
                .into());
        }
        if !self.choices.is_empty() && !self.choices.contains(&number) {
            return Err(format!("{number} is not one of {:?}", self.choices));
        }
        Ok(())
    }

    /// Whether the exported shaders hold for `new` as they do for `old`.
    pub(crate) fn check_switches(&self, old: [f64; 4], new: [f64; 4]) -> Result<(), Error> {
        let width = self.kind.width();
        let is_at =
            |value: [f64; 4], switch: &[f32; 4]| value.map(|it| it as f32)[..width] == switch[..width];
        match self.switches_at.iter().find(|switch| is_at(old, switch) != is_at(new, switch)) {
            Some(switch) => Err(Error::NeedsExport(format!(
                "parameter `{}`: its node runs other shaders at its default, {:?}, than at any other value: \
                 set it in the graph, and export again",
                self.name,
                &switch[..width]
            ))),
            None => Ok(()),
        }
    }
}
