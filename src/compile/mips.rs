//! The dispatches behind a `Mips` step.

use std::sync::Arc;

use super::plan::{Binding, Program, ResourceId, Texture, Work};
use super::shader::Shader;

/// A 16 × 16 workgroup halves a 32 × 32 tile five times.
const LEVELS_A_DISPATCH: u32 = 5;

pub(super) fn dispatches(id: &ResourceId, texture: &Texture) -> Vec<Work> {
    let level = |level, is_written| Binding::Level { texture: id.clone(), level, is_written };
    let dispatch = |source: u32| {
        let count = LEVELS_A_DISPATCH.min(texture.levels - 1 - source);
        let mut bindings = vec![level(source, false)];
        bindings.extend((1..=count).map(|step| level(source + step, true)));
        let shader =
            Shader { text: text(count, texture), entries: vec!["halve".into()], ..Shader::default() };
        let program = Program { shader: Arc::new(shader), bindings, values: Vec::new(), reads_view: false };
        let [width, height] = texture.size_at(source + 1);
        Work::Dispatch { program, threads: [width, height, texture.layers.unwrap_or(1)] }
    };
    (0..texture.levels - 1).step_by(LEVELS_A_DISPATCH as usize).map(dispatch).collect()
}

fn text(count: u32, texture: &Texture) -> String {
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
    let body = include_str!("mips.wgsl");
    format!(
        "{body}\nconst STEPS = {count}u;\n{bindings}\nfn store(step: u32, at: vec2u, layer: u32, value: vec4f) {{\n{stores}}}\n"
    )
}
