//! A value as a file holds it, before any input gives it a type.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::Painting;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
    List(Vec<Value>),
    /// It stands for an image's file until the graph is saved.
    Painting(Arc<Painting>),
}

/// The shortest decimal that reads back as `number`: 0.1, and not 0.10000000149.
pub(crate) fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

impl Value {
    pub fn from_f32s(numbers: &[f32]) -> Self {
        match numbers {
            [number] => Self::Number(decimal(*number)),
            _ => Self::List(numbers.iter().map(|&number| Self::Number(decimal(number))).collect()),
        }
    }

    /// A number alone, or a list of nothing but numbers.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &Self| if let Self::Number(number) = value { Some(*number) } else { None };
        match self {
            Self::List(items) => items.iter().map(number).collect(),
            single => Some(vec![number(single)?]),
        }
    }

    /// Reads a value from the command line, where text needs no quotes and a list no brackets.
    pub fn from_argument(text: &str) -> Self {
        ron::from_str(text)
            .or_else(|_| ron::from_str(&format!("({text})")))
            .ok()
            .filter(|value| *value != Self::List(Vec::new()))
            .unwrap_or_else(|| Self::Text(text.to_owned()))
    }
}

/// The value as RON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Bool(on) => write!(f, "{on}"),
            Self::Text(text) => f.write_str(&super::ron_text::quote(text)),
            Self::Painting(painting) => write!(f, "\"{painting}\""),
            Self::List(items) => {
                let is_vector = (2..=4).contains(&items.len()) && self.numbers().is_some();
                let items = items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
                if is_vector { write!(f, "({items})") } else { write!(f, "[{items}]") }
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false, text in double quotes or a sequence")
    }

    fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
        Ok(Value::Bool(on))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        if (number as f32).is_finite() {
            Ok(Value::Number(number))
        } else {
            Err(E::custom("this number is not finite as a 32-bit float"))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        match Painting::from_url(text) {
            Some(Ok(painting)) => Ok(Value::Painting(Arc::new(painting))),
            Some(Err(cause)) => Err(E::custom(format!("this image cannot be read: {cause}"))),
            None => Ok(Value::Text(text.to_owned())),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element()? {
            items.push(item);
        }
        Ok(Value::List(items))
    }
}
