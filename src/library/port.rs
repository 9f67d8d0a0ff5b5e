//! A node's inputs and outputs.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{PortType, Setting};
use crate::graph::Value;
use crate::graph::ron_text::Pair;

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

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    pub name: String,
    #[serde(rename = "type")]
    pub port_type: PortType,
    pub default: Option<Value>,
    /// The scene setting that it equals until it is given a value or a wire.
    pub follows: Option<String>,
    pub varies: Option<Varies>,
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
    /// Read only by `after_tick` steps, so its wire may close a cycle. It is `sampled` too.
    #[serde(default)]
    pub delayed: bool,
    /// For an `Any`: takes the type that it is given, and neither widens others nor is widened.
    #[serde(default)]
    pub own_type: bool,
    /// Time reaches the node only through such inputs, so while they are all 0 it stands still.
    #[serde(default)]
    pub is_rate: bool,
    /// A change of its value starts the node's state afresh.
    #[serde(default)]
    pub resets: bool,
    /// The nodes chained into it are the hulls whose shapes a host may use, and its node hands on the host's bodies.
    #[serde(default)]
    pub names_hulls: bool,
    /// A length, which a bake multiplies by as much as it widens the window that this other input sizes.
    #[serde(default)]
    pub grows_with: Option<String>,
    /// A scene setting that moves when the preview is orbited.
    #[serde(default)]
    pub is_camera: bool,
    /// The extensions of the files that make this node when they are dropped on the canvas.
    #[serde(default)]
    pub opens: Vec<String>,
    /// For an `Image`: the editor paints it, and saves it beside the graph.
    #[serde(default)]
    pub is_painted: bool,
    /// For a list: shaders read its `length()` and not its `count`, so a row is added with no new pipeline.
    #[serde(default)]
    pub is_resizable: bool,
    /// What to do instead, when its wire closes a cycle.
    pub cycle_help: Option<String>,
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
    /// It is the centre and size of an area, which the preview outlines. The canvas gives it no port.
    #[serde(default)]
    pub is_outline: bool,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub doc: String,
}

impl Input {
    /// It can be no member of `Inputs`.
    pub fn has_reserved_name(&self) -> bool {
        naga::keywords::wgsl::RESERVED.contains(&self.name.as_str())
    }

    pub fn varies(&self) -> Varies {
        self.varies.unwrap_or(match self.port_type {
            PortType::Int | PortType::Bool => Varies::Uniform,
            PortType::Image => Varies::Static,
            ref other if other.is_value_only() => Varies::Static,
            _ => Varies::Field,
        })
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
            PortType::Text | PortType::Image | PortType::File => Some(Value::Text(String::new())),
            PortType::Curve | PortType::Ramp | PortType::Points => Some(Value::List(Vec::new())),
            _ => Some(Value::Number(0.0)),
        })
    }

    /// The default is known to be accepted once a manifest has loaded.
    pub fn default_setting(&self) -> Setting {
        self.default_value().and_then(|value| self.accept(&value).ok()).unwrap_or(Setting::Absent)
    }

    /// A lone number for a vector port becomes that vector, so that an `Any` behind it takes the port's type.
    pub fn widened(&self, value: Value) -> Value {
        match (self.port_type.width(), self.accept(&value)) {
            (Some(width @ 2..), Ok(setting)) => Value::from_f32s(&setting.numbers()[..width]),
            _ => value,
        }
    }

    /// The nearest number within its hard limits.
    pub fn limited(&self, number: f64) -> f64 {
        let Pair(low, high) = self.limits.unwrap_or(Pair(f32::MIN.into(), f32::MAX.into()));
        number.max(low).min(high)
    }

    /// What `values` holds for this input; the default, if that is missing or faulty.
    pub fn setting_in(&self, values: &BTreeMap<String, Value>) -> Setting {
        values
            .get(&self.name)
            .and_then(|value| self.accept(value).ok())
            .unwrap_or_else(|| self.default_setting())
    }
}
