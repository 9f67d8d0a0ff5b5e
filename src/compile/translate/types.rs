//! Types, and the small functions that stand in for what a language lacks.
//!
//! An array is wrapped in a structure, since only those can be made in an expression and returned in both languages.

use naga::{ArraySize, Handle, ScalarKind, Type, TypeInner};

use super::{Translator, Written, numbered, plain_word};

/// The one member of a structure that wraps an array.
pub(super) const ITEMS: &str = "items";
pub(super) const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

/// The kind and the width of a scalar or a vector.
pub(super) fn shape_of(inner: &TypeInner) -> Option<(ScalarKind, usize)> {
    match *inner {
        TypeInner::Scalar(scalar) if scalar.width == 4 || scalar.kind == ScalarKind::Bool => {
            Some((scalar.kind, 1))
        }
        TypeInner::Vector { size, scalar } => Some((shape_of(&TypeInner::Scalar(scalar))?.0, size as usize)),
        _ => None,
    }
}

pub(super) fn member_name(members: &[naga::StructMember], index: usize) -> String {
    numbered(members[index].name.as_ref(), index)
}

impl Translator<'_> {
    /// For any type but a structure or an array.
    pub(super) fn plain_type(&self, inner: &TypeInner) -> Written {
        match (inner, shape_of(inner)) {
            (_, Some((kind, width))) => Ok(self.language.numbers(kind, width)),
            (&TypeInner::Matrix { columns, rows, .. }, _) if columns == rows => {
                Ok(self.language.matrix(rows as usize))
            }
            (TypeInner::Matrix { .. }, _) => Err("it has a matrix that is not square".into()),
            _ => Err("it passes a texture or a pointer about, or has numbers that are not of 32 bits".into()),
        }
    }

    /// The type of each member or item, and where it goes in the whole.
    fn parts_of(&self, ty: Handle<Type>) -> Option<Vec<(Handle<Type>, String)>> {
        match &self.module.types[ty].inner {
            TypeInner::Struct { members, .. } => Some(
                (0..members.len()).map(|index| (members[index].ty, member_name(members, index))).collect(),
            ),
            &TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
                Some((0..count.get()).map(|index| (base, format!("{ITEMS}[{index}]"))).collect())
            }
            _ => None,
        }
    }

    pub(super) fn type_name(&mut self, ty: Handle<Type>) -> Written {
        let Type { name, inner } = &self.module.types[ty];
        let Some(parts) = self.parts_of(ty) else { return self.plain_type(inner) };
        let name = format!("S{}", numbered(name.as_ref(), ty.index()));
        self.declare(&name, |this| {
            let members = match inner {
                &TypeInner::Array { base, .. } => {
                    format!("    {} {ITEMS}[{}];\n", this.type_name(base)?, parts.len())
                }
                _ => {
                    let member =
                        |(ty, name): &(_, String)| Ok(format!("    {} {name};\n", this.type_name(*ty)?));
                    parts.iter().map(member).collect::<Written>()?
                }
            };
            Ok(format!("struct {name} {{\n{members}}};\n\n"))
        })?;
        Ok(name)
    }

    /// What is called with a value's parts to make it.
    pub(super) fn constructor(&mut self, ty: Handle<Type>) -> Written {
        let type_name = self.type_name(ty)?;
        let Some(parts) = self.parts_of(ty) else { return Ok(type_name) };
        let name = format!("make_{type_name}");
        self.declare(&name, |this| {
            let (mut arguments, mut body) = (Vec::new(), String::new());
            for (index, (ty, place)) in parts.iter().enumerate() {
                arguments.push(format!("{} a{index}", this.type_name(*ty)?));
                body += &format!("    made.{place} = a{index};\n");
            }
            let arguments = arguments.join(", ");
            Ok(format!(
                "{type_name} {name}({arguments}) {{\n    {type_name} made;\n{body}    return made;\n}}\n\n"
            ))
        })?;
        Ok(name)
    }

    pub(super) fn zero(&mut self, ty: Handle<Type>) -> Written {
        let parts = match (self.parts_of(ty), &self.module.types[ty].inner) {
            (Some(parts), _) => {
                parts.into_iter().map(|(ty, _)| self.zero(ty)).collect::<Written<Vec<_>>>()?
            }
            (_, &TypeInner::Matrix { columns, rows, .. }) => {
                vec![
                    self.language.convert(&self.language.numbers(ScalarKind::Float, rows as usize), "0.0");
                    columns as usize
                ]
            }
            (_, inner) => {
                let zero = shape_of(inner).map(|(kind, _)| super::values::word(kind, 0)).unwrap_or_default();
                return Ok(self.language.convert(&self.plain_type(inner)?, &zero));
            }
        };
        Ok(format!("{}({})", self.constructor(ty)?, parts.join(", ")))
    }

    /// A function that gives one component of a vector. Godot's optimiser gives up on a shader that indexes one.
    pub(super) fn picker(&mut self, vector: &TypeInner) -> Written {
        let (type_name, (kind, width)) =
            (self.plain_type(vector)?, shape_of(vector).ok_or("it indexes no vector")?);
        let name = format!("component_of_{type_name}");
        self.declare(&name, |this| {
            let picked = (1..width).fold("a.x".to_owned(), |rest, at| {
                format!("index == {at} ? a.{} : ({rest})", COMPONENTS[at])
            });
            Ok(format!(
                "{} {name}({type_name} a, int index) {{\n    return {picked};\n}}\n\n",
                this.language.numbers(kind, 1)
            ))
        })?;
        Ok(name)
    }

    /// Calls a function that applies `formula` to each component of its arguments. `{0}` there is the first one's.
    pub(super) fn componentwise(
        &mut self,
        (verb, formula): (&str, &str),
        result: &TypeInner,
        arguments: &[(&TypeInner, String)],
    ) -> Written {
        let types = arguments.iter().map(|(inner, _)| self.plain_type(inner)).collect::<Written<Vec<_>>>()?;
        let name = plain_word(&format!("{verb} {}", types.join(" ")));
        self.declare(&name, |this| {
            let width = |inner| shape_of(inner).map_or(1, |(_, width)| width);
            let component = |component: &&str| {
                arguments.iter().enumerate().fold(formula.to_owned(), |text, (index, (inner, _))| {
                    let part =
                        if width(inner) > 1 { format!("a{index}.{component}") } else { format!("a{index}") };
                    text.replace(&format!("{{{index}}}"), &part)
                })
            };
            let parts = Vec::from_iter(COMPONENTS[..width(result)].iter().map(component)).join(", ");
            let declared =
                Vec::from_iter(types.iter().enumerate().map(|(index, it)| format!("{it} a{index}")))
                    .join(", ");
            let result = this.plain_type(result)?;
            Ok(format!("{result} {name}({declared}) {{\n    return {result}({parts});\n}}\n\n"))
        })?;
        Ok(format!("{name}({})", Vec::from_iter(arguments.iter().map(|(_, text)| text.as_str())).join(", ")))
    }
}
