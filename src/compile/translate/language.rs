//! Where HLSL and Godot's shading language spell things differently.

use naga::{MathFunction, ScalarKind};
use spume_runtime::{Parameter, ParameterKind};

/// Unity makes a sampler from the words in its name.
const HLSL_SAMPLER: &str = "sampler_trilinear_repeat";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Language {
    Hlsl,
    Godot,
}

/// A negative number is in brackets, so that it can follow any operator.
pub(super) fn float(number: f32) -> String {
    // Godot passes a literal on with 14 decimals, which would make 0 of a guard against dividing by 0.
    const SMALLEST_LITERAL: f32 = 1e-10;
    if number != 0.0 && number.abs() < SMALLEST_LITERAL {
        return format!("({} / 1e20)", float(number * 1e20));
    }
    if number.is_sign_negative() { format!("({number:?})") } else { format!("{number:?}") }
}

impl Language {
    /// Of a file that holds a translation.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Hlsl => "hlsl",
            Self::Godot => "gdshaderinc",
        }
    }

    /// A scalar's `width` is 1.
    pub(super) fn numbers(self, kind: ScalarKind, width: usize) -> String {
        let (scalar, letter) = match kind {
            ScalarKind::Sint | ScalarKind::AbstractInt => ("int", "i"),
            ScalarKind::Uint => ("uint", "u"),
            ScalarKind::Bool => ("bool", "b"),
            ScalarKind::Float | ScalarKind::AbstractFloat => ("float", ""),
        };
        match self {
            _ if width == 1 => scalar.to_owned(),
            Self::Hlsl => format!("{scalar}{width}"),
            Self::Godot => format!("{letter}vec{width}"),
        }
    }

    /// HLSL's rows stand for WGSL's columns, so that both are made and indexed alike.
    pub(super) fn matrix(self, side: usize) -> String {
        match self {
            Self::Hlsl => format!("float{side}x{side}"),
            Self::Godot => format!("mat{side}"),
        }
    }

    pub(super) fn matrix_product(self, left: &str, right: &str) -> String {
        match self {
            Self::Hlsl => format!("mul({right}, {left})"),
            Self::Godot => format!("({left} * {right})"),
        }
    }

    /// It also makes a vector of one number.
    pub(super) fn convert(self, type_name: &str, value: &str) -> String {
        match self {
            Self::Hlsl => format!("(({type_name}){value})"),
            Self::Godot => format!("{type_name}({value})"),
        }
    }

    /// The function that gives the same bits as another kind. `None` between integers, where converting does that.
    pub(super) fn bitcast(self, from: ScalarKind, to: ScalarKind) -> Option<&'static str> {
        let names = match (from, to) {
            (ScalarKind::Float, ScalarKind::Uint) => ["asuint", "floatBitsToUint"],
            (ScalarKind::Float, ScalarKind::Sint) => ["asint", "floatBitsToInt"],
            (ScalarKind::Uint, ScalarKind::Float) => ["asfloat", "uintBitsToFloat"],
            (ScalarKind::Sint, ScalarKind::Float) => ["asfloat", "intBitsToFloat"],
            _ => return None,
        };
        Some(names[self as usize])
    }

    /// `None` for one that either language lacks, so that a graph exports to all engines or to none.
    pub(super) fn math(self, function: MathFunction) -> Option<String> {
        use MathFunction::*;
        let names = match function {
            Abs | Min | Max | Clamp | Cos | Cosh | Sin | Sinh | Tan | Tanh | Acos | Asin | Atan | Radians
            | Degrees | Ceil | Floor | Trunc | Exp | Exp2 | Log | Log2 | Pow | Dot | Cross | Distance
            | Length | Normalize | FaceForward | Reflect | Refract | Sign | Step | SmoothStep | Sqrt
            | Transpose | Determinant => {
                return Some(format!("{function:?}").to_lowercase());
            }
            Atan2 => ["atan2", "atan"],
            Round => ["round", "roundEven"],
            Fract => ["frac", "fract"],
            Mix => ["lerp", "mix"],
            InverseSqrt => ["rsqrt", "inversesqrt"],
            _ => return None,
        };
        Some(names[self as usize].to_owned())
    }

    pub(super) fn endless_loop(self) -> &'static str {
        match self {
            Self::Hlsl => "[loop] while (true)",
            Self::Godot => "while (true)",
        }
    }

    pub(super) fn sample(self, texture: &str, uv: &str, level: &str) -> String {
        match self {
            Self::Hlsl => format!("{texture}.SampleLevel({HLSL_SAMPLER}, {uv}, {level})"),
            Self::Godot => format!("textureLod({texture}, {uv}, {level})"),
        }
    }

    pub(super) fn load(self, texture: &str, texel: &str, level: &str) -> String {
        match self {
            Self::Hlsl => format!("{texture}.Load(int3({texel}, {level}))"),
            Self::Godot => format!("texelFetch({texture}, ivec2({texel}), int({level}))"),
        }
    }

    /// Every parameter is floats. HLSL has no default that an engine would heed, so there it is a comment.
    pub(super) fn uniform(self, name: &str, parameter: Option<&Parameter>) -> String {
        let numbers = parameter.map_or(&[0.0][..], |it| &it.value);
        let type_name = self.numbers(ScalarKind::Float, numbers.len());
        let listed = Vec::from_iter(numbers.iter().map(|&number| format!("{:?}", number as f32))).join(", ");
        let value = if numbers.len() == 1 { listed } else { format!("{type_name}({listed})") };
        let hint = match parameter.map(|it| (it.kind, it.range)) {
            Some((ParameterKind::Float, Some([low, high]))) => {
                format!(" : hint_range({:?}, {:?})", low as f32, high as f32)
            }
            _ => String::new(),
        };
        match self {
            Self::Hlsl => format!("{type_name} {name}; // {value}\n"),
            Self::Godot => format!("uniform {type_name} {name}{hint} = {value};\n"),
        }
    }

    pub(super) fn textures(self, names: &[String]) -> String {
        let declared = names.iter().map(|name| match self {
            Self::Hlsl => format!("Texture2D {name};\n"),
            Self::Godot => format!("uniform sampler2D {name} : filter_linear_mipmap, repeat_enable;\n"),
        });
        let sampler =
            (self == Self::Hlsl && !names.is_empty()).then(|| format!("SamplerState {HLSL_SAMPLER};\n"));
        declared.chain(sampler).collect()
    }
}
