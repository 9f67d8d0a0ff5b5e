//! The dispatches behind a `Mips` step.

use std::sync::Arc;

use super::plan::{Binding, Command, Program, ResourceId, Texture};
use super::shader::Shader;

/// A 16 × 16 workgroup halves a 32 × 32 tile five times.
const LEVELS_A_DISPATCH: u32 = 5;

pub(super) fn dispatches(id: &ResourceId, texture: &Texture) -> Vec<Command> {
    let level = |level, is_written| Binding::Level { texture: id.clone(), level, is_written };
    let is_odd = |level: u32| texture.size_at(level).iter().any(|&side| side > 1 && side % 2 == 1);
    let dispatch = |&(source, count): &(u32, u32)| {
        let mut bindings = vec![level(source, false)];
        bindings.extend((1..=count).map(|step| level(source + step, true)));
        let is_sampled = texture.format.is_filterable() && !is_odd(source);
        bindings.extend(is_sampled.then_some(Binding::Sampler { repeats: false }));
        let shader = Shader {
            text: text(count, is_odd(source), is_sampled, texture),
            entries: vec!["halve".into()],
            ..Shader::default()
        };
        let program = Program {
            shader: Arc::new(shader),
            bindings,
            values: Vec::new(),
            reads_view: false,
            moves: false,
        };
        let [width, height] = texture.size_at(source + 1 + u32::from(count > LEVELS_A_DISPATCH));
        Command::Dispatch {
            program,
            threads: [width, height, texture.layers.unwrap_or(1)],
            groups: None,
            is_in_range: true,
        }
    };
    // Only a dispatch's first step can halve an odd side.
    let mut runs: Vec<(u32, u32)> = Vec::new();
    for source in 0..texture.levels - 1 {
        // Where one level more saves a whole dispatch, the first takes a tile twice as wide.
        let most =
            LEVELS_A_DISPATCH + u32::from(runs.len() == 1 && (texture.levels - 1) % LEVELS_A_DISPATCH == 1);
        match runs.last_mut() {
            Some((_, count)) if *count < most && !is_odd(source) => *count += 1,
            _ => runs.push((source, 1)),
        }
    }
    runs.iter().map(dispatch).collect()
}

fn text(count: u32, is_odd: bool, is_sampled: bool, texture: &Texture) -> String {
    let format = texture.format.name();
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
