//! What each name in a node's shader means.

use std::ops::Range;
use std::sync::Arc;

use spume_runtime::plan::{Count, Slot, Variable};

use super::generate::wgsl_type;
use super::portability::zero_argument;
use super::symbol::Piece;
use super::{Key, Linker, SymbolId};
use crate::compile::lists::ListPart;
use crate::compile::plan::Binding;
use crate::diagnostic::{Diagnostic, Location, Source};
use crate::library::wgsl::{Module, Use};
use crate::library::{PortType, SCENE_SETTINGS, Setting};

/// The first names of paths that lead to the node itself.
pub(super) const NODE_PATHS: [&str; 7] = ["input", "wired", "read", "write", "node", "file", "probe"];
const OTHER_PATHS: [&str; 4] = ["package", "spume", "scene", "engine"];

/// Names that each node has its own meaning for.
pub(super) const NODE_NAMES: [&str; 4] = ["Inputs", "Outputs", "Any", "inputs"];

const ENGINE_NAMES: [&str; 11] = [
    "clock",
    "jitter",
    "viewport",
    "focus",
    "pointer",
    "has_camera",
    "step_index",
    "step_size",
    "is_simulating",
    "repeat_sampler",
    "clamp_sampler",
];

/// Its declarations are known everywhere without an import.
const PRELUDE: &str = "spume/prelude.wgsl";

/// The built-in functions of WGSL that take derivatives across pixels.
fn needs_neighbours(name: &str) -> bool {
    let plain = name.trim_end_matches("Coarse").trim_end_matches("Fine");
    ["dpdx", "dpdy", "fwidth", "textureSample", "textureSampleBias", "textureSampleCompare"].contains(&plain)
}

impl Linker<'_> {
    /// A stretch of `source` with a hole for each of the `uses` that names a symbol in `scope`.
    pub(super) fn splice<'u>(
        &mut self,
        source: &Arc<Source>,
        span: Range<usize>,
        uses: impl Iterator<Item = &'u Use>,
        scope: &Arc<Module>,
        node: Option<usize>,
    ) -> Vec<Piece> {
        let mut edits = Vec::new();
        for used in uses {
            let location = source.location(used.span.clone());
            let symbol = match self.resolve(&scope.expand(&used.path), &location, scope, node) {
                Ok(symbol) => symbol,
                Err(diagnostic) => {
                    self.report(node, diagnostic.at(location));
                    continue;
                }
            };
            if let Some(id) = symbol {
                edits.push((used.span.clone(), Piece::Name(id, Some(location))));
            }
            if let Some(end) = used.empty_call_end {
                let arguments = match symbol {
                    Some(id) => Piece::NoArguments(id),
                    None => Piece::Text(zero_argument(&source.text[used.span.start..end]).into()),
                };
                edits.push((end..end, arguments));
            }
        }
        edits.sort_by_key(|(replaced, _)| replaced.start);

        let mut pieces = Vec::new();
        let mut from = span.start;
        for (replaced, piece) in edits {
            pieces.extend([Piece::Verbatim(source.location(from..replaced.start)), piece]);
            from = replaced.end;
        }
        pieces.push(Piece::Verbatim(source.location(from..span.end)));
        pieces
    }

    pub(super) fn prelude(&mut self, name: &str) -> Result<SymbolId, Diagnostic> {
        let prelude = self.prelude_module()?;
        self.require(&prelude, name, None)
    }

    pub(super) fn is_prelude(&self, module: &Arc<Module>) -> bool {
        self.library.module(0, PRELUDE).is_ok_and(|prelude| prelude == *module)
    }

    fn prelude_module(&mut self) -> Result<Arc<Module>, Diagnostic> {
        match &self.prelude {
            Some(known) => Ok(known.clone()),
            None => Ok(self.prelude.insert(self.library.module(0, PRELUDE)?).clone()),
        }
    }

    /// `None` leaves the name to WGSL itself.
    fn resolve(
        &mut self,
        path: &[&str],
        location: &Location,
        scope: &Arc<Module>,
        node: Option<usize>,
    ) -> Result<Option<SymbolId>, Diagnostic> {
        match (path, node) {
            ([name], _) => return self.resolve_name(name, scope, node),
            (["package" | "spume", .., name], _) => {
                let module = self.module_at(scope.root, &path[..path.len() - 1])?;
                self.require(&module, name, node)
            }
            (["scene", name], _) => self.scene_setting(name),
            (["engine", name], _) => self.engine_name(name),
            (["input", name, member @ ..], Some(node)) => self.input_named(node, name, member),
            (["wired", name], Some(node)) => {
                let is_wired =
                    self.node(node).inputs[self.node(node).manifest.find_input(name)?].wire.is_some();
                Ok(self.constant(&format!("wired_{name}"), is_wired))
            }
            ([access @ ("read" | "write"), name], Some(node)) => {
                self.resource_id(node, name)?;
                Ok(self.symbol(Key::Resource {
                    node,
                    name: name.to_string(),
                    is_written: *access == "write",
                }))
            }
            (["file", texture, part @ ("scale" | "offset")], Some(node)) => {
                let texel = crate::compile::images::texel_scale(self, node, texture)?;
                let number = if *part == "scale" { texel.scale } else { texel.offset };
                let name = format!("{texture}_{part}");
                Ok(self.symbol(Key::Setting(name, "f32", Slot::Words([number.to_bits(); 4]), false)))
            }
            (["node", name], Some(node)) => self.node_constant(node, name, location),
            (["probe", name], Some(node)) => match &self.node(node).probe_shader {
                Some((root, shader)) => self.require(&self.library.module(*root, shader)?, name, Some(node)),
                None => Err(Diagnostic::new("only Spume's own probes have a `probe::`")),
            },
            ([head, ..], None) if NODE_PATHS.contains(head) => Err(Diagnostic::new(format!(
                "a type's default functions belong to no node, so they have no `{head}::`"
            ))),
            _ => Err(Diagnostic::new(format!("`{}` leads nowhere", path.join("::")))
                .suggest(path[0], NODE_PATHS.iter().chain(&OTHER_PATHS))),
        }
        .map(Some)
    }

    fn resolve_name(
        &mut self,
        name: &str,
        scope: &Arc<Module>,
        node: Option<usize>,
    ) -> Result<Option<SymbolId>, Diagnostic> {
        if !scope.named(name).is_empty() {
            return self.require(scope, name, node).map(Some);
        }
        let key = match (name, node) {
            (_, Some(node)) if needs_neighbours(name) && !self.node(node).manifest.passes.draws() => {
                let diagnostic = Diagnostic::new(format!(
                    "`{name}` works only in a fragment shader, and nodes run in compute"
                ));
                return Err(
                    diagnostic.help("use `p.footprint` for the size of a pixel, and `textureSampleLevel`")
                );
            }
            ("Inputs", Some(node)) => Key::InputsType(node),
            ("Outputs", Some(node)) => Key::OutputsType(node),
            ("inputs", Some(node)) => Key::AllInputs(node),
            ("Any", Some(node)) => Key::Any(wgsl_type(&self.node(node).any)),
            _ => return self.prelude_module().and_then(|prelude| self.find(&prelude, name, None)),
        };
        Ok(Some(self.symbol(key)))
    }

    fn constant(&mut self, name: &str, value: impl ToString) -> SymbolId {
        self.symbol(Key::Literal(name.to_owned(), value.to_string()))
    }

    fn node_constant(
        &mut self,
        node: usize,
        name: &str,
        location: &Location,
    ) -> Result<SymbolId, Diagnostic> {
        let instance = self.node(node);
        let constants = &instance.manifest.passes.constants.0;
        let missing = || {
            Diagnostic::new(format!("the manifest has no constant `{name}`")).suggest(name, constants.keys())
        };
        let is_float = instance.float_uses.contains(&(location.source.name.clone(), location.span.start));
        match instance.constant(constants.get(name).ok_or_else(missing)?)? {
            number if is_float => Ok(self.constant(name, format!("{number:?}"))),
            number if number.is_finite() => Ok(self.constant(name, number)),
            number => Err(Diagnostic::new(format!("the constant `{name}` is {number}"))),
        }
    }

    fn scene_setting(&mut self, name: &str) -> Result<SymbolId, Diagnostic> {
        let Some(input) = SCENE_SETTINGS.iter().find(|input| input.name == name) else {
            return Err(Diagnostic::new(format!("the scene has no `{name}`"))
                .suggest(name, self.checked.scene.keys()));
        };
        let Some(parameter) = self.checked.scene_parameter(name) else {
            return Err(Diagnostic::new(format!(
                "a shader cannot read `{name}`, which is {}",
                input.port_type
            )));
        };
        let is_view = input.is_camera;
        let setting = self.symbol(Key::Setting(
            name.into(),
            wgsl_type(&input.port_type),
            Slot::Floats(parameter),
            is_view,
        ));
        if let Some(output) = name.strip_prefix("camera_")
            && let Some(own) =
                self.camera_output(output, setting, Slot::IsCameraAbsolute, wgsl_type(&input.port_type), "")
        {
            return Ok(own);
        }
        Ok(if is_view && input.port_type == PortType::Vec3 {
            self.following(setting, Slot::IsCameraAbsolute, "vec3f", "vec3f(at.x, 0.0, at.z)")
        } else {
            setting
        })
    }

    /// What the scene's camera node gives, unless a host has said otherwise. `None` if there is no such node.
    fn camera_output(
        &mut self,
        output: &str,
        host: SymbolId,
        is_hosts: Slot,
        wgsl_type: &'static str,
        part: &'static str,
    ) -> Option<SymbolId> {
        let wire = *self.checked.camera.get(output).filter(|_| !self.is_isolated)?;
        let is_hosts = self.symbol(Key::Setting("is_absolute".into(), "bool", is_hosts, true));
        Some(self.symbol(Key::OfCamera { wire, host, is_hosts, wgsl_type, part }))
    }

    /// A point that is measured from whatever the camera follows. `shift` is the part of that, `at`, to add.
    fn following(
        &mut self,
        point: SymbolId,
        is_absolute: Slot,
        wgsl_type: &'static str,
        shift: &'static str,
    ) -> SymbolId {
        if self.checked.followed.is_none() || self.is_isolated {
            return point;
        }
        let is_absolute = self.symbol(Key::Setting("is_absolute".into(), "bool", is_absolute, true));
        self.symbol(Key::Following { point, is_absolute, wgsl_type, shift })
    }

    fn engine_name(&mut self, name: &str) -> Result<SymbolId, Diagnostic> {
        let view = |wgsl_type, slot| Key::Setting(name.into(), wgsl_type, slot, true);
        let counts = |x, y| Slot::Counts([Count::Variable(x), Count::Variable(y), 0.into()]);
        let key = match name {
            "clock" => Key::Clock,
            "viewport" => {
                let [width, height] =
                    [Variable::ViewportWidth, Variable::ViewportHeight].map(|it| self.viewport_side(it));
                view("vec2u", Slot::Counts([width, height, 0.into()]))
            }
            "focus" if self.has_camera => {
                let focus = self.symbol(view("vec2f", Slot::Focus));
                let own = self.camera_output("target", focus, Slot::IsFocusAbsolute, "vec2f", ".xz");
                return Ok(
                    own.unwrap_or_else(|| self.following(focus, Slot::IsFocusAbsolute, "vec2f", "at.xz"))
                );
            }
            "focus" => view("vec2f", Slot::Focus),
            "pointer" => {
                let pointer = self.symbol(Key::Setting(name.into(), "vec3f", Slot::Pointer, false));
                return Ok(self.following(pointer, Slot::IsCameraAbsolute, "vec3f", "vec3f(at.xz, 0.0)"));
            }
            "jitter" => view("vec2f", Slot::Jitter),
            "has_camera" => Key::HasCamera,
            "is_simulating" => Key::IsStateful,
            "step_index" => Key::StepIndex,
            "step_size" => Key::StepSize,
            "repeat_sampler" | "clamp_sampler" => Key::Sampler { repeats: name == "repeat_sampler" },
            // These are for `spume::host` to wrap.
            "host_camera_up" => {
                let up = self.symbol(view("vec3f", Slot::CameraUp));
                return Ok(self.camera_output("up", up, Slot::IsCameraAbsolute, "vec3f", "").unwrap_or(up));
            }
            "host_sun_direction" => Key::Setting(name.into(), "vec3f", Slot::SunDirection, false),
            "host_sun_irradiance" => Key::Setting(name.into(), "vec4f", Slot::SunIrradiance, false),
            "host_depth_mapping" => view("vec3f", Slot::DepthMapping),
            "host_has_scene" => view("bool", counts(Variable::HasScene, Variable::HasScene)),
            "host_scene_color" => Key::SceneTexture(Binding::SceneColor),
            "host_scene_depth" => Key::SceneTexture(Binding::SceneDepth),
            "host_bodies" => Key::HostBodies,
            _ => {
                return Err(
                    Diagnostic::new(format!("the engine has no `{name}`")).suggest(name, ENGINE_NAMES)
                );
            }
        };
        Ok(self.symbol(key))
    }

    fn input_named(&mut self, node: usize, name: &str, member: &[&str]) -> Result<SymbolId, Diagnostic> {
        let index = self.node(node).manifest.find_input(name)?;
        let input = &self.node(node).manifest.inputs[index];
        let wanted = member.join("::");
        let missing = |known: &[String]| {
            let known = known.iter().map(|member| format!("input::{name}::{member}"));
            Diagnostic::new(format!("the input `{name}` has no member `{wanted}`"))
                .suggest(&format!("input::{name}::{wanted}"), known)
        };
        match &input.port_type {
            PortType::Interface(type_name) => {
                let functions = &self.library.interface(type_name)?.functions;
                if !functions.contains(&wanted) {
                    return Err(missing(functions));
                }
                let supplied = match self.wire_into(node, index) {
                    Some(wire) => self.supplier(wire.node, Some(wire.output), Some(&wanted))?,
                    None => None,
                };
                match supplied {
                    Some(supplier) => Ok(self.guarded_function(node, index, &wanted, supplier)),
                    None => self.default_function(type_name, &wanted),
                }
            }
            list if let Setting::Rows(rows) = &self.node(node).inputs[index].setting => match wanted.as_str()
            {
                "count" if !input.is_resizable => Ok(self.constant("count", format!("{}u", rows.len()))),
                "length" => Ok(self.symbol(Key::List { node, input: index, part: ListPart::Length })),
                "at" => Ok(self.symbol(Key::List { node, input: index, part: ListPart::Numbers })),
                "color" if *list == PortType::Ramp => {
                    Ok(self.symbol(Key::List { node, input: index, part: ListPart::Colors }))
                }
                _ if input.is_resizable => Err(missing(&["length".into(), "at".into()])),
                _ => Err(missing(&["count".into(), "at".into()])),
            },
            _ if member.is_empty() => Ok(self.input_symbol(node, index)),
            _ => {
                let choices = input.choice_names();
                let position =
                    choices.iter().position(|choice| *choice == wanted).ok_or_else(|| missing(&choices))?;
                Ok(self.constant(&wanted, format!("{position}u")))
            }
        }
    }

    pub fn default_function(&mut self, type_name: &str, function: &str) -> Result<SymbolId, Diagnostic> {
        let interface = self.library.interface(type_name)?;
        self.require(&self.library.module(interface.root, &interface.shader)?, function, None)
    }

    /// The name of a node's `evaluate`, `out_OUTPUT` or `out_OUTPUT_FUNCTION`.
    pub fn supplier_name(&self, node: usize, output: Option<usize>, function: Option<&str>) -> String {
        let Some(output) = output else { return "evaluate".to_owned() };
        let name = format!("out_{}", self.node(node).manifest.outputs[output].name);
        function.map_or(name.clone(), |function| format!("{name}_{function}"))
    }

    /// That function, if the node defines it. Each node has its own, so that its evaluations can be counted.
    pub fn supplier(
        &mut self,
        node: usize,
        output: Option<usize>,
        function: Option<&str>,
    ) -> Result<Option<SymbolId>, Diagnostic> {
        let module = self.module_of(node, None)?;
        let index = self.declaration_of(&module, &self.supplier_name(node, output, function), Some(node))?;
        Ok(index.map(|index| self.symbol(Key::Declared { module, index, node: Some(node) })))
    }
}
