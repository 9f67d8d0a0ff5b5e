//! The text of an expression. Each is a name, a call or is in brackets, so none needs to know what it stands in.

use naga::proc::TypeResolution;
use naga::{
    Arena, BinaryOperator, Expression, Handle, Literal, MathFunction, RelationalFunction, SampleLevel,
    ScalarKind, TypeInner, UnaryOperator,
};
use rustc_hash::FxHashMap;

use super::types::{COMPONENTS, ITEMS, member_name, shape_of};
use super::values::word;
use super::{Translator, Written};

/// The expressions of one function, or those of the module's constants.
pub(super) struct Scope<'a> {
    pub expressions: &'a Arena<Expression>,
    pub info: Option<&'a naga::valid::FunctionInfo>,
    /// Of those that are held in a variable.
    pub names: FxHashMap<Handle<Expression>, String>,
}

fn symbol(operator: BinaryOperator, kind: Option<ScalarKind>) -> &'static str {
    use BinaryOperator::*;
    match operator {
        And if kind == Some(ScalarKind::Bool) => "&&",
        InclusiveOr if kind == Some(ScalarKind::Bool) => "||",
        Add => "+",
        Subtract => "-",
        Multiply => "*",
        Divide => "/",
        Modulo => "%",
        Equal => "==",
        NotEqual => "!=",
        Less => "<",
        LessEqual => "<=",
        Greater => ">",
        GreaterEqual => ">=",
        And => "&",
        ExclusiveOr => "^",
        InclusiveOr => "|",
        LogicalAnd => "&&",
        LogicalOr => "||",
        ShiftLeft => "<<",
        ShiftRight => ">>",
    }
}

impl<'a> Translator<'a> {
    pub(super) fn resolution(&self, scope: &Scope<'a>, handle: Handle<Expression>) -> &'a TypeResolution {
        scope.info.map_or_else(|| &self.info[handle], |info| &info[handle].ty)
    }

    pub(super) fn inner(&self, scope: &Scope<'a>, handle: Handle<Expression>) -> &'a TypeInner {
        self.resolution(scope, handle).inner_with(&self.module.types)
    }

    /// What is indexed, whether it is held or pointed to.
    pub(super) fn indexed(&self, scope: &Scope<'a>, base: Handle<Expression>) -> &'a TypeInner {
        match self.inner(scope, base) {
            &TypeInner::Pointer { base, .. } => &self.module.types[base].inner,
            inner => inner,
        }
    }

    pub(super) fn listed(&mut self, scope: &Scope<'a>, handles: &[Handle<Expression>]) -> Written {
        Ok(handles
            .iter()
            .map(|&handle| self.expression(scope, handle))
            .collect::<Written<Vec<_>>>()?
            .join(", "))
    }

    fn for_each_component(
        &mut self,
        scope: &Scope<'a>,
        function: (&str, &str),
        result: Handle<Expression>,
        arguments: &[Handle<Expression>],
    ) -> Written {
        let typed = |&handle: &_| Ok((self.inner(scope, handle), self.expression(scope, handle)?));
        let arguments = arguments.iter().map(typed).collect::<Written<Vec<_>>>()?;
        self.componentwise(function, self.inner(scope, result), &arguments)
    }

    pub(super) fn expression(&mut self, scope: &Scope<'a>, handle: Handle<Expression>) -> Written {
        if let Some(name) = scope.names.get(&handle) {
            return Ok(name.clone());
        }
        let (inner, language) = (self.inner(scope, handle), self.language);
        let is_vector = |inner: &TypeInner| matches!(inner, TypeInner::Vector { .. });
        Ok(match scope.expressions[handle] {
            Expression::Literal(Literal::F32(number)) => word(ScalarKind::Float, number.to_bits()),
            Expression::Literal(Literal::I32(number)) => word(ScalarKind::Sint, number as u32),
            Expression::Literal(Literal::U32(number)) => word(ScalarKind::Uint, number),
            Expression::Literal(Literal::Bool(holds)) => holds.to_string(),
            Expression::Constant(constant) => {
                let constants = Scope {
                    expressions: &self.module.global_expressions,
                    info: None,
                    names: FxHashMap::default(),
                };
                self.expression(&constants, self.module.constants[constant].init)?
            }
            Expression::ZeroValue(ty) => self.zero(ty)?,
            Expression::Compose { ty, ref components } => {
                format!("{}({})", self.constructor(ty)?, self.listed(scope, components)?)
            }
            Expression::Splat { value, .. } => {
                language.convert(&self.plain_type(inner)?, &self.expression(scope, value)?)
            }
            Expression::Swizzle { size, vector, pattern } => {
                let letters =
                    pattern[..size as usize].iter().map(|&component| COMPONENTS[component as usize]);
                format!("{}.{}", self.expression(scope, vector)?, String::from_iter(letters))
            }
            Expression::Access { base, index } => {
                let (whole, index) = (self.expression(scope, base)?, self.expression(scope, index)?);
                match self.indexed(scope, base) {
                    TypeInner::Array { .. } => format!("{whole}.{ITEMS}[int({index})]"),
                    vector if is_vector(self.inner(scope, base)) => {
                        format!("{}({whole}, int({index}))", self.picker(vector)?)
                    }
                    _ => format!("{whole}[int({index})]"),
                }
            }
            Expression::AccessIndex { base, index } => {
                let whole = self.expression(scope, base)?;
                match self.indexed(scope, base) {
                    TypeInner::Struct { members, .. } => {
                        format!("{whole}.{}", member_name(members, index as usize))
                    }
                    TypeInner::Array { .. } => format!("{whole}.{ITEMS}[{index}]"),
                    TypeInner::Matrix { .. } => format!("{whole}[{index}]"),
                    _ => format!("{whole}.{}", COMPONENTS[index as usize]),
                }
            }
            Expression::GlobalVariable(global) => self.global(global)?,
            Expression::Load { pointer } => self.expression(scope, pointer)?,
            Expression::ImageSample {
                image,
                coordinate,
                level: SampleLevel::Exact(level),
                array_index: None,
                ..
            } => {
                let [image, uv, level] = [image, coordinate, level].map(|it| self.expression(scope, it));
                language.sample(&image?, &uv?, &level?)
            }
            Expression::ImageLoad { image, coordinate, level: Some(level), array_index: None, .. } => {
                let [image, texel, level] = [image, coordinate, level].map(|it| self.expression(scope, it));
                language.load(&image?, &texel?, &level?)
            }
            Expression::Unary { op: UnaryOperator::LogicalNot, expr } if is_vector(inner) => {
                self.for_each_component(scope, ("not", "!{0}"), handle, &[expr])?
            }
            Expression::Unary { op, expr } => {
                let symbol = match op {
                    UnaryOperator::Negate => "-",
                    UnaryOperator::LogicalNot => "!",
                    UnaryOperator::BitwiseNot => "~",
                };
                format!("({symbol}{})", self.expression(scope, expr)?)
            }
            Expression::Binary { op, left, right } => self.binary(scope, handle, op, [left, right])?,
            Expression::Select { condition, accept, reject } if is_vector(self.inner(scope, condition)) => {
                self.for_each_component(
                    scope,
                    ("select", "{0} ? {1} : {2}"),
                    handle,
                    &[condition, accept, reject],
                )?
            }
            Expression::Select { condition, accept, reject } => {
                let [condition, accept, reject] =
                    [condition, accept, reject].map(|it| self.expression(scope, it));
                format!("({} ? {} : {})", condition?, accept?, reject?)
            }
            Expression::Relational { argument, .. } if !is_vector(self.inner(scope, argument)) => {
                self.expression(scope, argument)?
            }
            Expression::Relational { fun, argument } => {
                let name = if fun == RelationalFunction::All { "all" } else { "any" };
                format!("{name}({})", self.expression(scope, argument)?)
            }
            Expression::Math { fun, arg, arg1, arg2, arg3 } => self.math(
                scope,
                handle,
                fun,
                &Vec::from_iter([Some(arg), arg1, arg2, arg3].into_iter().flatten()),
            )?,
            Expression::As { expr, kind, convert } => {
                let value = self.expression(scope, expr)?;
                let from = self.inner(scope, expr).scalar_kind().filter(|_| convert.is_none());
                match from.and_then(|from| language.bitcast(from, kind)) {
                    Some(function) => format!("{function}({value})"),
                    None => language.convert(&self.plain_type(inner)?, &value),
                }
            }
            _ => return Err("it has an expression that only a pass may".into()),
        })
    }

    fn binary(
        &mut self,
        scope: &Scope<'a>,
        handle: Handle<Expression>,
        operator: BinaryOperator,
        operands: [Handle<Expression>; 2],
    ) -> Written {
        let [left, right] = operands.map(|it| self.inner(scope, it));
        let (kind, symbol) = (left.scalar_kind(), symbol(operator, left.scalar_kind()));
        // GLSL leaves a negative remainder undefined, and has none for floats. Neither language compares vectors as WGSL does.
        // WGSL divides a whole number by 1 in place of 0, which FXC refuses even in a branch that is not taken.
        let divisor =
            if kind == Some(ScalarKind::Uint) { "({1} == 0u ? 1u : {1})" } else { "({1} == 0 ? 1 : {1})" };
        let formula = match (operator, kind, shape_of(self.inner(scope, handle))) {
            (BinaryOperator::Modulo, Some(ScalarKind::Float), _) => {
                Some("{0} - {1} * trunc({0} / {1})".to_owned())
            }
            (BinaryOperator::Modulo, Some(ScalarKind::Sint), _) => {
                Some(format!("{{0}} - {divisor} * ({{0}} / {divisor})"))
            }
            (
                BinaryOperator::Divide | BinaryOperator::Modulo,
                Some(ScalarKind::Sint | ScalarKind::Uint),
                _,
            ) => Some(format!("{{0}} {symbol} {divisor}")),
            (_, _, Some((ScalarKind::Bool, 2..))) => Some(format!("{{0}} {symbol} {{1}}")),
            _ => None,
        };
        if let Some(formula) = formula {
            return self.for_each_component(scope, (&format!("{operator:?}"), &formula), handle, &operands);
        }
        let (a, b) = (self.expression(scope, operands[0])?, self.expression(scope, operands[1])?);
        let is_matrix = |inner: &TypeInner| matches!(inner, TypeInner::Matrix { .. });
        let is_scalar = |inner: &TypeInner| matches!(inner, TypeInner::Scalar(_));
        Ok(match operator {
            BinaryOperator::Multiply
                if (is_matrix(left) || is_matrix(right)) && !is_scalar(left) && !is_scalar(right) =>
            {
                self.language.matrix_product(&a, &b)
            }
            BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight if kind == Some(ScalarKind::Sint) => {
                format!("({a} {symbol} {})", self.language.convert(&self.plain_type(left)?, &b))
            }
            _ => format!("({a} {symbol} {b})"),
        })
    }

    fn math(
        &mut self,
        scope: &Scope<'a>,
        handle: Handle<Expression>,
        function: MathFunction,
        arguments: &[Handle<Expression>],
    ) -> Written {
        let kind = self.inner(scope, arguments[0]).scalar_kind();
        let name = self
            .language
            .math(function)
            .filter(|_| function != MathFunction::Dot || kind == Some(ScalarKind::Float));
        let listed = self.listed(scope, arguments)?;
        match (function, name) {
            (MathFunction::Saturate, _) => Ok(format!("clamp({listed}, 0.0, 1.0)")),
            (MathFunction::Fma, _) => {
                self.for_each_component(scope, ("fma", "{0} * {1} + {2}"), handle, arguments)
            }
            (MathFunction::Abs, _) if kind == Some(ScalarKind::Uint) => Ok(listed),
            // HLSL's gives integers.
            (MathFunction::Sign, _) => Ok(self
                .language
                .convert(&self.plain_type(self.inner(scope, handle))?, &format!("sign({listed})"))),
            (_, Some(name)) => Ok(format!("{name}({listed})")),
            (_, None) => Err(format!("it calls the built-in function {function:?}")),
        }
    }
}
