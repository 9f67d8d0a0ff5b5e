//! The values that an input accepts.

use std::sync::Arc;

use super::{Input, PortType};
use crate::diagnostic::Diagnostic;
use crate::graph::ron_text::Pair;
use crate::graph::{Painting, Value};

/// The most points in a curve, a ramp or a path.
pub(crate) const MAX_ROWS: usize = 256;

/// A value that an input has accepted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Numbers(Vec<f32>),
    Int(i32),
    Bool(bool),
    Choice(usize),
    Code(String),
    Text(String),
    /// Empty for no file.
    Path(String),
    Painting(Arc<Painting>),
    /// The rows of a curve, a ramp or a list of points.
    Rows(Vec<Vec<f32>>),
    Unchecked(Value),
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
            Self::Numbers(numbers) if numbers.len() == 1 => Some(crate::graph::decimal(numbers[0])),
            Self::Int(number) => Some(f64::from(*number)),
            Self::Bool(on) => Some(f64::from(*on)),
            Self::Choice(index) => Some(*index as f64),
            Self::Path(path) => Some(f64::from(!path.is_empty())),
            Self::Painting(_) => Some(1.0),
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
    pub fn accept(&self, value: &Value) -> Result<Setting, Diagnostic> {
        let expected = |what: &str| Diagnostic::new(format!("expected {what}, found {value}"));
        match (&self.port_type, value) {
            (PortType::Interface(name), _) => Err(expected(&format!("a wire of type {name}"))),
            (PortType::Anything, _) => Ok(Setting::Unchecked(value.clone())),
            (PortType::Image, Value::Painting(painting)) => Ok(Setting::Painting(painting.clone())),
            (_, Value::Painting(_)) => Err(Diagnostic::new("only an Image takes a painting")),
            (PortType::Bool, Value::Bool(on)) => Ok(Setting::Bool(*on)),
            (PortType::Bool, _) => Err(expected("true or false")),
            (PortType::Code, Value::Text(code)) => Ok(Setting::Code(code.clone())),
            (PortType::Code, Value::Number(_)) => Ok(Setting::Code(value.to_string())),
            (PortType::Code, _) => Err(expected("a WGSL expression in double quotes")),
            (PortType::Text, Value::Text(text)) => Ok(Setting::Text(text.clone())),
            (PortType::Text, Value::Number(number)) => Ok(Setting::Text(number.to_string())),
            (PortType::Text, _) => Err(expected("text in double quotes")),
            (PortType::Image | PortType::File, Value::Text(path)) if path.contains(char::is_control) => {
                Err(expected("a path").help(r"write a backslash as `\\`, or use `/` in a path"))
            }
            (PortType::Image | PortType::File, Value::Text(path)) => {
                Ok(Setting::Path(path.trim().replace('\\', "/")))
            }
            (PortType::Image | PortType::File, _) => Err(expected("a file's path in double quotes")),
            (list, _) if list.is_list() => rows(list, value).map(Setting::Rows),
            (PortType::Choice, _) => {
                let names = self.choice_names();
                let given = if let Value::Text(given) = value { given.trim() } else { "" };
                let index = names.iter().position(|name| name.eq_ignore_ascii_case(given));
                index.map(Setting::Choice).ok_or_else(|| expected("one of its choices").suggest(given, names))
            }
            (PortType::Int, Value::Number(number)) if f64::from(*number as i32) == *number => {
                if !self.choices.is_empty() && !self.choices.contains(value) {
                    return Err(Diagnostic::new(format!(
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
                    (Some(1), 2) => {
                        return Err(expected("a number").help("write a fraction with a point, as in `1.5`"));
                    }
                    (Some(1), _) => return Err(expected("a number")),
                    (Some(width), _) => return Err(expected(&format!("{width} numbers"))),
                    (None, _) => return Err(expected("1 to 4 numbers")),
                }
                Ok(Setting::Numbers(numbers.into_iter().map(|number| number as f32).collect()))
            }
        }
    }

    fn check_limits(&self, number: f64) -> Result<(), Diagnostic> {
        match self.limits {
            Some(Pair(low, high)) if !(low..=high).contains(&number) => {
                let message = format!("{number} is outside the limits, {low} to {high} {}", self.unit);
                Err(Diagnostic::new(message.trim_end()))
            }
            _ => Ok(()),
        }
    }
}

fn rows(list: &PortType, value: &Value) -> Result<Vec<Vec<f32>>, Diagnostic> {
    let shape = match list {
        PortType::Curve => "(x, y)",
        PortType::Ramp => "(x, colour)",
        _ => "(x, z) or (x, y, z)",
    };
    let Value::List(items) = value else {
        return Err(Diagnostic::new(format!("expected a list of {shape}, found {value}")));
    };
    if items.len() > MAX_ROWS {
        return Err(Diagnostic::new(format!("{} points are over the limit of {MAX_ROWS}", items.len())));
    }
    let row = |item: &Value| match (list, item.numbers().as_deref(), item) {
        (PortType::Curve, Some(&[x, y]), _) => Some(vec![x as f32, y as f32]),
        (PortType::Points, Some(&[x, z]), _) => Some(vec![x as f32, 0.0, z as f32]),
        (PortType::Points, Some(&[x, y, z]), _) => Some(vec![x as f32, y as f32, z as f32]),
        (PortType::Ramp, _, Value::List(pair)) if let [Value::Number(x), color] = pair.as_slice() => {
            let color = Input { port_type: PortType::Color, ..Input::default() }.accept(color).ok()?;
            Some([*x as f32].into_iter().chain(color.numbers()).collect())
        }
        _ => None,
    };
    let row = |item| row(item).ok_or_else(|| Diagnostic::new(format!("expected {shape}, found {item}")));
    let mut rows = items.iter().map(row).collect::<Result<Vec<_>, _>>()?;
    if *list != PortType::Points {
        rows.sort_by(|a, b| a[0].total_cmp(&b[0]));
    }
    Ok(rows)
}

/// Linear RGBA from sRGB `#rrggbb` or `#rrggbbaa`.
pub(crate) fn linear_from_hex(text: &str) -> Option<Vec<f32>> {
    let digits =
        text.trim().strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let rgba = match digits.len() {
        6 => u32::from_str_radix(digits, 16).ok()? << 8 | 0xff,
        8 => u32::from_str_radix(digits, 16).ok()?,
        _ => return None,
    };
    let [r, g, b, a] = rgba.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    Some(vec![linear_from_srgb(r), linear_from_srgb(g), linear_from_srgb(b), a])
}

/// IEC 61966-2-1.
pub(crate) fn linear_from_srgb(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
