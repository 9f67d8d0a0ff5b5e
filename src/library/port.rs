//! A node's inputs and outputs, and the values that an input accepts.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::graph::Value;
use crate::graph::ron_text::Pair;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum PortType {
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
    /// A set of functions, declared in a library's `nodes/types/`.
    Interface(String),
}

impl PortType {
    pub const VECTORS: [Self; 4] = [Self::Float, Self::Vec2, Self::Vec3, Self::Color];
    pub const OTHERS: [Self; 5] = [Self::Any, Self::Int, Self::Bool, Self::Choice, Self::Code];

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

    /// Whether a wire of type `source` can end here. An `Any` is given the benefit of the doubt.
    pub fn accepts(&self, source: &Self) -> bool {
        match (self, source) {
            (Self::Choice | Self::Code, _) => false,
            (Self::Interface(_), _) | (_, Self::Interface(_)) => self == source,
            (Self::Any, _) | (_, Self::Any | Self::Float) => true,
            _ => self == source,
        }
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

/// How finely an input may vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Varies {
    /// Over the water.
    Field,
    /// From tick to tick.
    Uniform,
    /// Only by compiling again.
    Static,
}

impl fmt::Display for Varies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    pub name: String,
    #[serde(rename = "type")]
    pub port_type: PortType,
    pub default: Option<Value>,
    pub(super) varies: Option<Varies>,
    /// Bounds the slider only.
    pub range: Option<Pair>,
    /// A typed value outside these is an error; a wired one is clamped.
    pub limits: Option<Pair>,
    /// The names of a `Choice`, or the only numbers that an `Int` takes.
    #[serde(default)]
    pub choices: Vec<Value>,
    /// Read at other points than the node's own, so it is left out of `Inputs`.
    #[serde(default)]
    pub sampled: bool,
    /// For an `Any`: takes the type that it is given, and neither widens others nor is widened.
    #[serde(default)]
    pub own_type: bool,
    /// A change of its value starts the node's state afresh.
    #[serde(default)]
    pub resets: bool,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub doc: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Output {
    pub name: String,
    #[serde(rename = "type")]
    pub port_type: PortType,
    /// For an `Any`: the `Choice` input whose value names the type.
    pub type_from: Option<String>,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub doc: String,
}

/// A value that an input has accepted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Numbers(Vec<f32>),
    Int(i32),
    Bool(bool),
    Choice(usize),
    Code(String),
    /// An interface has no value, only default functions.
    Absent,
}

impl Setting {
    /// The components of a `Numbers`, widened to four.
    pub fn numbers(&self) -> [f32; 4] {
        self.words().map(f32::from_bits)
    }

    /// Its value in a formula.
    pub fn scalar(&self) -> Option<f64> {
        match self {
            Self::Numbers(numbers) if numbers.len() == 1 => Some(f64::from(numbers[0])),
            Self::Int(number) => Some(f64::from(*number)),
            Self::Bool(on) => Some(f64::from(*on)),
            Self::Choice(index) => Some(*index as f64),
            _ => None,
        }
    }

    /// The four words that a shader reads it from. A single number fills every component.
    pub fn words(&self) -> [u32; 4] {
        match self {
            Self::Numbers(numbers) => std::array::from_fn(|index| numbers[index % numbers.len()].to_bits()),
            other => [other.scalar().unwrap_or(0.0) as i32 as u32; 4],
        }
    }
}

impl Input {
    pub fn varies(&self) -> Varies {
        self.varies.unwrap_or(match self.port_type {
            PortType::Int | PortType::Bool => Varies::Uniform,
            PortType::Choice | PortType::Code => Varies::Static,
            _ => Varies::Field,
        })
    }

    /// Whether it is a scene setting that moves when the preview is orbited.
    pub fn is_camera(&self) -> bool {
        self.name.starts_with("camera_")
    }

    pub fn choice_names(&self) -> Vec<String> {
        let name = |choice: &Value| match choice {
            Value::Text(name) => name.clone(),
            Value::Number(number) => number.to_string(),
            other => other.to_string(),
        };
        self.choices.iter().map(name).collect()
    }

    /// The declared default, or else the type's own. An interface has none.
    pub fn default_value(&self) -> Option<Value> {
        self.default.clone().or_else(|| self.choices.first().cloned()).or(match self.port_type {
            PortType::Interface(_) => None,
            PortType::Bool => Some(Value::Bool(false)),
            PortType::Code => Some(Value::Text("0.0".into())),
            _ => Some(Value::Number(0.0)),
        })
    }

    /// The default is known to be accepted once a manifest has loaded.
    pub fn default_setting(&self) -> Setting {
        self.default_value().and_then(|value| self.accept(&value).ok()).unwrap_or(Setting::Absent)
    }

    /// What `values` holds for this input; the default, if that is missing or faulty.
    pub fn setting_in(&self, values: &BTreeMap<String, Value>) -> Setting {
        values
            .get(&self.name)
            .and_then(|value| self.accept(value).ok())
            .unwrap_or_else(|| self.default_setting())
    }

    pub fn accept(&self, value: &Value) -> Result<Setting, Fault> {
        let expected = |what: &str| Fault::new(format!("expected {what}, found {value}"));
        match (&self.port_type, value) {
            (PortType::Interface(name), _) => Err(expected(&format!("a wire of type {name}"))),
            (PortType::Bool, Value::Bool(on)) => Ok(Setting::Bool(*on)),
            (PortType::Bool, _) => Err(expected("true or false")),
            (PortType::Code, Value::Text(code)) => Ok(Setting::Code(code.clone())),
            (PortType::Code, Value::Number(_)) => Ok(Setting::Code(value.to_string())),
            (PortType::Code, _) => Err(expected("a WGSL expression in double quotes")),
            (PortType::Choice, _) => {
                let names = self.choice_names();
                let given = if let Value::Text(given) = value { given.trim() } else { "" };
                let index = names.iter().position(|name| name.eq_ignore_ascii_case(given));
                index.map(Setting::Choice).ok_or_else(|| expected("one of its choices").suggest(given, names))
            }
            (PortType::Int, Value::Number(number)) if f64::from(*number as i32) == *number => {
                if !self.choices.is_empty() && !self.choices.contains(value) {
                    return Err(Fault::new(format!(
                        "{number} is not one of {}",
                        self.choice_names().join(", ")
                    )));
                }
                self.check_limits(*number).map(|()| Setting::Int(*number as i32))
            }
            (PortType::Int, _) => Err(expected("a whole number that fits 32 bits")),
            (PortType::Color | PortType::Any, Value::Text(text)) => {
                linear_from_hex(text).map(Setting::Numbers).ok_or_else(|| expected("numbers or \"#rrggbb\""))
            }
            (vector, _) => {
                let mut numbers = value.numbers().unwrap_or_default();
                numbers.iter().try_for_each(|&number| self.check_limits(number))?;
                match (vector.width(), numbers.len()) {
                    (Some(4), 3) => numbers.push(1.0),
                    (_, 1) | (None, 2..=4) => {}
                    (Some(width), count) if count == width => {}
                    (Some(1), _) => return Err(expected("a number")),
                    (Some(width), _) => return Err(expected(&format!("{width} numbers"))),
                    (None, _) => return Err(expected("1 to 4 numbers")),
                }
                Ok(Setting::Numbers(numbers.into_iter().map(|number| number as f32).collect()))
            }
        }
    }

    fn check_limits(&self, number: f64) -> Result<(), Fault> {
        match self.limits {
            Some(Pair(low, high)) if !(low..=high).contains(&number) => {
                let message = format!("{number} is outside the limits, {low} to {high} {}", self.unit);
                Err(Fault::new(message.trim_end()))
            }
            _ => Ok(()),
        }
    }
}

/// Linear RGBA from sRGB `#rrggbb` or `#rrggbbaa` (IEC 61966-2-1).
pub(crate) fn linear_from_hex(text: &str) -> Option<Vec<f32>> {
    let digits =
        text.trim().strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let rgba = match digits.len() {
        6 => u32::from_str_radix(digits, 16).ok()? << 8 | 0xff,
        8 => u32::from_str_radix(digits, 16).ok()?,
        _ => return None,
    };
    let [r, g, b, a] = rgba.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    let linear = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    Some(vec![linear(r), linear(g), linear(b), a])
}
