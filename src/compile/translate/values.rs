//! What a pass would be given by a player: its values become literals or uniforms, and its clock follows `spume_time`.

use naga::{AddressSpace, Expression, Function, GlobalVariable, Handle, Literal, ScalarKind, TypeInner};
use spume_runtime::plan::Slot;

use super::language::float;
use super::types::{COMPONENTS, shape_of};
use super::{Translator, Written};
use crate::compile::plan::Binding;

/// The greatest float that is under 2³².
const WHOLE_TURN: f32 = 4_294_967_040.0;

/// One component, from its bits.
pub(super) fn word(kind: ScalarKind, bits: u32) -> String {
    match kind {
        ScalarKind::Bool => (bits != 0).to_string(),
        ScalarKind::Uint => format!("{bits}u"),
        ScalarKind::Sint | ScalarKind::AbstractInt => match bits as i32 {
            i32::MIN => format!("(-{} - 1)", i32::MAX),
            negative @ ..0 => format!("({negative})"),
            whole => whole.to_string(),
        },
        ScalarKind::Float | ScalarKind::AbstractFloat => float(f32::from_bits(bits)),
    }
}

impl Translator<'_> {
    fn binding_of(&self, global: Handle<GlobalVariable>) -> Option<&Binding> {
        self.program.bindings.get(self.module.global_variables[global].binding?.binding as usize)
    }

    pub(super) fn global(&mut self, handle: Handle<GlobalVariable>) -> Written {
        let global = &self.module.global_variables[handle];
        match self.binding_of(handle) {
            Some(Binding::Clock) => self.clock(global.ty),
            Some(Binding::Read(id)) if global.space == AddressSpace::Handle => {
                let name = self.names.texture(&id.node).ok_or("it reads a texture")?;
                if !self.result.textures.contains(&name) {
                    self.result.textures.push(name.clone());
                }
                Ok(name)
            }
            Some(_) => Err("it reads what a host or a pass supplies".into()),
            None => Err("it has a variable outside its functions".into()),
        }
    }

    /// Its members are in the order of `Clock` in `spume/prelude.wgsl`.
    fn clock(&mut self, ty: Handle<naga::Type>) -> Written {
        const NAME: &str = "clock_now";
        self.declare(NAME, |this| {
            let loops = format!("spume_time / {}", float(this.loop_seconds.max(1e-6)));
            let phase = format!("uint(({loops} - floor({loops})) * {})", float(WHOLE_TURN));
            let members =
                format!("spume_time, int(floor(spume_time)), spume_time - floor(spume_time), {phase}");
            Ok(format!(
                "{} {NAME}() {{\n    return {}({members});\n}}\n\n",
                this.type_name(ty)?,
                this.constructor(ty)?
            ))
        })?;
        Ok(format!("{NAME}()"))
    }

    /// The body of a function that the linker has written to read the pass's values, if this is one.
    pub(super) fn value_reader(&mut self, function: &Function) -> Written<Option<String>> {
        let expressions = || function.expressions.iter().map(|(_, expression)| expression);
        let is_values = |it: &Expression| matches!(*it, Expression::GlobalVariable(global) if self.binding_of(global) == Some(&Binding::Values));
        let Some(result) = function.result.as_ref().filter(|_| expressions().any(is_values)) else {
            return Ok(None);
        };
        let result = &self.module.types[result.ty].inner;
        // One with no argument reads one row. A list's reader adds its index, kept under a limit, to its first row.
        let mut numbers = expressions().filter_map(|expression| match *expression {
            Expression::AccessIndex { index, .. } if function.arguments.is_empty() => Some(index as usize),
            Expression::Literal(Literal::U32(number)) if !function.arguments.is_empty() => {
                Some(number as usize)
            }
            _ => None,
        });
        let first = numbers.next().unwrap_or_default();
        if function.arguments.is_empty() {
            return Ok(Some(format!("    return {};\n", self.row(first, result)?)));
        }
        let last = numbers.next().unwrap_or_default();
        let rows = (first..=first + last).map(|row| self.row(row, result)).collect::<Written<Vec<_>>>()?;
        let (type_name, index) = (self.plain_type(result)?, super::statements::argument_name(function, 0));
        Ok(Some(format!(
            "    const {type_name} rows[{}] = {{{}}};\n    return rows[int(min({index}, {last}u))];\n",
            rows.len(),
            rows.join(", ")
        )))
    }

    fn row(&mut self, row: usize, result: &TypeInner) -> Written {
        let slots = self.program.values.iter().flat_map(|slot| std::iter::repeat_n(slot, slot.rows()));
        let slot = { slots }.nth(row).ok_or("it reads a value that is not there")?;
        let (kind, width) = shape_of(result).ok_or("it reads a value that is not a number")?;
        let type_name = self.plain_type(result)?;
        let words = match *slot {
            Slot::Floats(index) | Slot::Integer(index) if let Some(name) = self.uniform(index) => {
                let given = self.parameters[index].value.len();
                return Ok(match kind {
                    ScalarKind::Bool => format!("({name} > 0.5)"),
                    ScalarKind::Sint | ScalarKind::Uint => format!("{type_name}(floor({name} + 0.5))"),
                    _ if given == 1 => self.language.convert(&type_name, &name),
                    _ => format!("{name}.{}", COMPONENTS[..width.min(given)].concat()),
                });
            }
            Slot::Words(words) => words,
            Slot::Floats(index) => {
                let value = &self.parameters[index].value;
                std::array::from_fn(|at| (value[at.min(value.len() - 1)] as f32).to_bits())
            }
            Slot::Integer(index) => [self.parameters[index].value[0] as i32 as u32; 4],
            Slot::HasCamera => [1; 4],
            Slot::Counts(_) | Slot::Focus | Slot::Bodies => {
                return Err("it reads the picture's size, where windows centre, or a game's bodies".into());
            }
            // As for a host that supplies nothing.
            _ => [0; 4],
        };
        let parts = Vec::from_iter(words[..width].iter().map(|&bits| word(kind, bits))).join(", ");
        Ok(if width == 1 { parts } else { format!("{type_name}({parts})") })
    }

    /// Names that differ only in what a shader cannot spell are told apart by a number.
    fn uniform(&mut self, index: usize) -> Option<String> {
        let (parameter, uniforms) = (self.parameters[index], &mut self.result.uniforms);
        if let Some((name, _)) = uniforms.iter().find(|(_, known)| known.name == parameter.name) {
            return Some(name.clone());
        }
        let is_taken = |name: &str| uniforms.iter().any(|(known, _)| known == name);
        let name = crate::graph::free_name(&self.names.uniform(parameter)?, is_taken);
        uniforms.push((name.clone(), parameter.clone()));
        Some(name)
    }
}
