//! Sizes and conditions that may follow the viewport, so that a player can resize with no compiler.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// All that a size may follow while a plan plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Screen {
    pub size: [u32; 2],
    pub has_scene: bool,
}

/// In JSON: `64`, `"viewport_width"` or `["divide", ["viewport_width", 2]]`. Truth is 1 or 0.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Count {
    Number(f64),
    Variable(Variable),
    Apply(Operator, Vec<Count>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Variable {
    ViewportWidth,
    ViewportHeight,
    HasScene,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Or,
    And,
    Not,
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Min,
    Max,
    Clamp,
    Floor,
    Ceil,
    /// Halves go away from 0.
    Round,
    Log2,
    Pow,
    /// As in WGSL: the second if the third is true, and else the first.
    Select,
}

impl Operator {
    fn apply(self, [a, b, c]: [f64; 3]) -> f64 {
        match self {
            Self::Or => f64::from(a != 0.0 || b != 0.0),
            Self::And => f64::from(a != 0.0 && b != 0.0),
            Self::Not => f64::from(a == 0.0),
            Self::Equal => f64::from(a == b),
            Self::NotEqual => f64::from(a != b),
            Self::AtMost => f64::from(a <= b),
            Self::AtLeast => f64::from(a >= b),
            Self::Less => f64::from(a < b),
            Self::Greater => f64::from(a > b),
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
            Self::Negate => -a,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Clamp => a.max(b).min(c),
            Self::Floor => a.floor(),
            Self::Ceil => a.ceil(),
            Self::Round => a.round(),
            Self::Log2 => a.log2(),
            Self::Pow => a.powf(b),
            Self::Select if c != 0.0 => b,
            Self::Select => a,
        }
    }
}

impl Count {
    /// It is worked out at once if all its arguments are numbers.
    pub fn apply(operator: Operator, mut arguments: Vec<Self>) -> Self {
        // So that two sizes which are always equal also look it.
        if operator == Operator::Multiply && arguments.get(1).and_then(Self::fixed) == Some(1.0) {
            return arguments.swap_remove(0);
        }
        let is_fixed = arguments.iter().all(|argument| argument.fixed().is_some());
        let count = Self::Apply(operator, arguments);
        if is_fixed { Self::Number(count.evaluate(Screen { size: [0; 2], has_scene: false })) } else { count }
    }

    /// Its value, if that follows nothing.
    pub fn fixed(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn evaluate(&self, screen: Screen) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(Variable::ViewportWidth) => screen.size[0].into(),
            Self::Variable(Variable::ViewportHeight) => screen.size[1].into(),
            Self::Variable(Variable::HasScene) => screen.has_scene.into(),
            Self::Apply(operator, arguments) => operator.apply(std::array::from_fn(|index| {
                arguments.get(index).map_or(f64::NAN, |argument| argument.evaluate(screen))
            })),
        }
    }

    /// Its value rounded up, and kept within a `u32`.
    pub fn whole(&self, screen: Screen) -> u32 {
        self.evaluate(screen).ceil() as u32
    }
}

impl From<u32> for Count {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

/// The compiler refuses a count that is NaN.
impl Eq for Count {}

impl Hash for Count {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.to_bits().hash(state),
            Self::Variable(variable) => variable.hash(state),
            Self::Apply(operator, arguments) => (operator, arguments).hash(state),
        }
    }
}
