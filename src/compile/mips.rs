//! The dispatches behind a `Mips` step.

use std::sync::Arc;

use spume_runtime::plan::{Count, Format, Operator, Storage};

use super::LIMITS;
use super::plan::{Binding, Command, Program, ResourceId};
use super::shader::Shader;

/// WebGPU lets a pass write four textures.
const LEVELS_A_DISPATCH: u32 = 4;

/// Some levels that one dispatch makes from the level before them.
struct Run {
    source: u32,
    count: u32,
    /// Whether a side of the source may be odd. Only a dispatch's first step can halve such a side.
    may_be_odd: bool,
}

/// Each comes with the condition under which its level exists, if that follows the screen.
pub(super) fn dispatches(id: &ResourceId, storage: &Storage) -> Vec<(Command, Option<Count>)> {
    let Storage::Texture { format, size, layers, max_levels } = storage else { return Vec::new() };
    let fixed_side = |side: &Count| side.fixed().map(|side| side as u32);
    let longest = size.iter().map(|side| fixed_side(side).unwrap_or(LIMITS.texture_side)).fold(1, u32::max);
    let levels = fixed_side(max_levels).unwrap_or(u32::BITS).min(longest.ilog2() + 1);
    let may_be_odd = |level: u32| {
        size.iter().any(|side| match fixed_side(side) {
            Some(side) => side >> level > 1 && (side >> level) % 2 == 1,
            None => level >= known_halvings(side),
        })
    };
    let always_exists = |level: u32| {
        let is_long_enough =
            |side: &Count| fixed_side(side).map_or(known_halvings(side), u32::ilog2) >= level;
        max_levels.fixed().is_some() && size.iter().any(is_long_enough)
    };

    let mut runs: Vec<Run> = Vec::new();
    for source in 0..levels - 1 {
        match runs.last_mut() {
            Some(run)
                if run.count < LEVELS_A_DISPATCH && !may_be_odd(source) && always_exists(source + 1) =>
            {
                run.count += 1
            }
            _ => runs.push(Run { source, count: 1, may_be_odd: may_be_odd(source) }),
        }
    }
    let dispatch = |run: &Run| {
        let first = run.source + 1;
        let halved = |side: &Count| {
            Count::apply(
                Operator::Floor,
                vec![Count::apply(Operator::Divide, vec![side.clone(), (1 << first).into()])],
            )
        };
        let [width, height] =
            size.each_ref().map(|side| Count::apply(Operator::Max, vec![halved(side), 1.into()]));
        let exists = Count::apply(
            Operator::And,
            vec![
                Count::apply(Operator::Or, size.iter().map(halved).collect()),
                Count::apply(Operator::Greater, vec![max_levels.clone(), first.into()]),
            ],
        );
        let threads = [width, height, layers.clone().unwrap_or(1.into())];
        (
            Command::Dispatch { program: program(id, run, *format), threads },
            (!always_exists(first)).then_some(exists),
        )
    };
    runs.iter().map(dispatch).collect()
}

/// How many times a side can be halved evenly on any screen. It sees that in a size such as `32 * ceil(x)`.
fn known_halvings(side: &Count) -> u32 {
    let is_whole = |count: &Count| {
        matches!(
            count,
            Count::Variable(_) | Count::Apply(Operator::Ceil | Operator::Floor | Operator::Round, _)
        )
    };
    match side {
        Count::Apply(Operator::Ceil, inner) => known_halvings(&inner[0]),
        Count::Apply(Operator::Multiply, factors) => match &factors[..] {
            [Count::Number(factor), other] | [other, Count::Number(factor)]
                if is_whole(other) && factor.fract() == 0.0 =>
            {
                (*factor as u32).max(1).trailing_zeros()
            }
            _ => 0,
        },
        _ => 0,
    }
}

fn program(id: &ResourceId, run: &Run, format: Format) -> Program {
    let level = |level, is_written| Binding::Level { texture: id.clone(), level, is_written };
    let mut bindings = vec![level(run.source, false)];
    bindings.extend((1..=run.count).map(|step| level(run.source + step, true)));
    let is_sampled = format.is_filterable() && !run.may_be_odd;
    if is_sampled {
        bindings.push(Binding::Sampler { repeats: false });
    }
    let text = text(run.count, run.may_be_odd, is_sampled, format);
    let shader = Arc::new(Shader { text, entries: vec!["halve".into()], ..Shader::default() });
    Program { shader, bindings, ..Program::default() }
}

fn text(count: u32, is_odd: bool, is_sampled: bool, format: Format) -> String {
    let format = format.name();
    let (mut bindings, mut stores) = (String::new(), String::new());
    for step in 1..=count {
        bindings += &format!(
            "@group(0) @binding({step}) var level_{step}: texture_storage_2d_array<{format}, write>;\n"
        );
        stores += &format!(
            "    if step == {step}u && all(at < textureDimensions(level_{step})) {{ textureStore(level_{step}, at, layer, value); }}\n"
        );
    }
    let mean = if is_sampled {
        bindings += &format!("@group(0) @binding({}) var linear: sampler;\n", count + 1);
        "textureSampleLevel(source, linear, vec2f(2u * at + 1u) / vec2f(textureDimensions(source)), layer, 0.0)"
    } else {
        "mean_of_four(at, layer)"
    };
    bindings += &format!("fn halve_even(at: vec2u, layer: u32) -> vec4f {{ return {mean}; }}\n");
    let body = include_str!("mips.wgsl");
    format!(
        "{body}\nconst STEPS = {count}u;\nconst IS_ODD = {is_odd};\n{bindings}\nfn store(step: u32, at: vec2u, layer: u32, value: vec4f) {{\n{stores}}}\n"
    )
}
