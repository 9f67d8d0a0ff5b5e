//! Translates shaders as wgpu's other backends would, and writes them out for `scripts/test-hosts`.

mod cases;
mod corpus;
mod hlsl;
mod msl;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use naga::back::hlsl::ShaderModel;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module};

use crate::library::Library;
use cases::Shader;
use corpus::Corpus;

/// A shader as naga has read it.
struct Parsed<'a> {
    shader: &'a Shader,
    /// Its graph, node and pass, for messages.
    origin: &'a str,
    module: Module,
    info: ModuleInfo,
}

impl<'a> Parsed<'a> {
    fn new(shader: &'a Shader) -> Self {
        let origin = &shader.origin;
        let module = shader.source.validate().unwrap_or_else(|diagnostic| panic!("{origin}: {diagnostic}"));
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).expect(origin);
        Self { shader, origin, module, info }
    }

    /// The module that a wgpu backend translates for one stage. It may have lost what only other stages use.
    fn for_entry(&self, entry: &EntryPoint) -> (Cow<'_, Module>, Cow<'_, ModuleInfo>) {
        let entry = Some((entry.stage, entry.name.as_str()));
        naga::back::pipeline_constants::process_overrides(
            &self.module,
            &self.info,
            entry,
            &self.shader.overrides,
        )
        .expect(self.origin)
    }

    /// In the order of their `@binding` numbers, as the engine's bind group layout has them.
    fn bound_globals(&self) -> Vec<(naga::ResourceBinding, &naga::GlobalVariable)> {
        let mut bound = Vec::new();
        for (_, global) in self.module.global_variables.iter() {
            if let Some(binding) = global.binding {
                bound.push((binding, global));
            }
        }
        bound.sort_by_key(|(binding, _)| *binding);
        bound
    }

    fn slot_of(&self, global: &naga::GlobalVariable) -> Slot {
        use naga::{AddressSpace, ImageClass, StorageAccess, TypeInner};
        match (global.space, &self.module.types[global.ty].inner) {
            (AddressSpace::Uniform, _) => Slot::UniformBuffer,
            (AddressSpace::Storage { access }, _) => {
                Slot::StorageBuffer { is_written: access.contains(StorageAccess::STORE) }
            }
            (_, TypeInner::Image { class, .. }) => {
                Slot::Texture { is_written: matches!(class, ImageClass::Storage { .. }) }
            }
            (_, TypeInner::Sampler { .. }) => Slot::Sampler,
            (space, inner) => panic!("{}: the engine binds no {inner:?} in {space:?}", self.origin),
        }
    }
}

/// What kind of thing is bound.
#[derive(Clone, Copy)]
enum Slot {
    UniformBuffer,
    StorageBuffer { is_written: bool },
    Texture { is_written: bool },
    Sampler,
}

/// `compile` also holds each plan to the limits that all three give.
#[test]
fn every_shader_translates_for_vulkan_metal_and_direct_x() {
    let library = Arc::new(Library::built_in());
    let mut cases = cases::graphs(&library);
    cases.extend(cases::unwired_kinds(&library));
    let shaders = cases::distinct_shaders(&library, &cases);
    assert!(shaders.len() > 300, "{}", shaders.len());
    for shader in &shaders {
        let parsed = Parsed::new(shader);
        naga::back::spv::write_vec(&parsed.module, &parsed.info, &Default::default(), None)
            .expect(parsed.origin);
        for entry in &parsed.module.entry_points {
            hlsl::translate(&parsed, entry, ShaderModel::V5_1);
            msl::translate(&parsed, entry);
        }
    }
}

#[test]
#[ignore = "scripts/test-hosts runs it, and compiles what it writes"]
fn write_the_corpus_for_other_compilers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let library = Arc::new(Library::new(&[root.join("tests/hosts/library")], None).unwrap());
    let sources = cases::read_graph(&library, &root.join("tests/hosts/sources.ron"));
    let mut cases = cases::graphs(&library);
    cases.extend(cases::probes(&library, &sources));
    cases.extend(cases::unwired_kinds(&library));
    cases.extend(cases::wired_kinds(&library, &sources));

    let mut corpus = Corpus::new(&root.join("target/hosts/corpus"));
    for shader in &cases::distinct_shaders(&library, &cases) {
        corpus.add(&Parsed::new(shader));
    }
    corpus.add(&Parsed::new(&cases::engine_shader()));
    corpus.write_index();
}
