//! The text of a function.

use std::fmt::Write;

use naga::proc::TypeResolution;
use naga::{
    ArraySize, Block, Expression, Function, Handle, ScalarKind, Statement, SwitchCase, SwitchValue, TypeInner,
};
use rustc_hash::FxHashMap;

use super::expressions::Scope;
use super::types::ITEMS;
use super::values::word;
use super::{Translator, Written, numbered};

pub(super) fn argument_name(function: &Function, index: usize) -> String {
    format!("{}a", numbered(function.arguments[index].name.as_ref(), index))
}

/// Whether a block has such a statement outside its own loops.
fn jumps(block: &Block, is_jump: fn(&Statement) -> bool) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Block(inner) => jumps(inner, is_jump),
        Statement::If { accept, reject, .. } => jumps(accept, is_jump) || jumps(reject, is_jump),
        Statement::Switch { cases, .. } => cases.iter().any(|case| jumps(&case.body, is_jump)),
        other => is_jump(other),
    })
}

/// On the way from a variable to a pointer: the first step by a variable index that has no name yet, its base and that index.
fn first_variable_access(scope: &Scope, pointer: Handle<Expression>) -> Option<[Handle<Expression>; 3]> {
    match scope.expressions[pointer] {
        _ if scope.names.contains_key(&pointer) => None,
        Expression::Access { base, index } => {
            first_variable_access(scope, base).or(Some([pointer, base, index]))
        }
        Expression::AccessIndex { base, .. } => first_variable_access(scope, base),
        _ => None,
    }
}

/// A function as it is being written.
struct Body<'a> {
    function: &'a Function,
    scope: Scope<'a>,
    text: String,
    depth: usize,
}

impl Body<'_> {
    fn line(&mut self, line: &str) {
        self.depth -= usize::from(line.starts_with('}'));
        writeln!(self.text, "{:1$}{line}", "", 4 * self.depth).unwrap_or_default();
        self.depth += usize::from(line.ends_with('{'));
    }
}

impl<'a> Translator<'a> {
    pub(super) fn function(&mut self, handle: Handle<Function>) -> Written {
        let function = &self.module.functions[handle];
        let mut arguments = Vec::new();
        for (index, argument) in function.arguments.iter().enumerate() {
            let declared = match self.module.types[argument.ty].inner {
                TypeInner::Pointer { base, .. } => format!("inout {}", self.type_name(base)?),
                _ => self.type_name(argument.ty)?,
            };
            arguments.push(format!("{declared} {}", argument_name(function, index)));
        }
        let result = function.result.as_ref().map_or(Ok("void".to_owned()), |it| self.type_name(it.ty))?;
        let body = match self.value_reader(function)? {
            Some(body) => body,
            None => self.body(handle)?,
        };
        Ok(format!("{result} {}({}) {{\n{body}}}\n\n", self.function_names[&handle], arguments.join(", ")))
    }

    fn body(&mut self, handle: Handle<Function>) -> Written {
        let function = &self.module.functions[handle];
        let local_name = |local: Handle<_>| {
            format!("{}v", numbered(function.local_variables[local].name.as_ref(), local.index()))
        };
        let names = function.expressions.iter().filter_map(|(handle, expression)| match *expression {
            Expression::FunctionArgument(index) => Some((handle, argument_name(function, index as usize))),
            Expression::LocalVariable(local) => Some((handle, local_name(local))),
            _ => None,
        });
        let scope = Scope {
            expressions: &function.expressions,
            info: Some(&self.info[handle]),
            names: FxHashMap::from_iter(names),
        };
        let mut body = Body { function, scope, text: String::new(), depth: 1 };
        for (local, variable) in function.local_variables.iter() {
            let value = match variable.init {
                Some(init) => self.expression(&body.scope, init)?,
                None => self.zero(variable.ty)?,
            };
            body.line(&format!("{} {} = {value};", self.type_name(variable.ty)?, local_name(local)));
        }
        self.block(&mut body, &function.body)?;
        // FXC does not see that every branch or loop has returned.
        if let (Some(result), false) =
            (&function.result, matches!(function.body.last(), Some(Statement::Return { .. })))
        {
            body.line(&format!("return {};", self.zero(result.ty)?));
        }
        Ok(body.text)
    }

    /// Puts an expression's value in a variable.
    fn hold(&mut self, body: &mut Body<'a>, handle: Handle<Expression>, value: &str) -> Written<()> {
        let type_name = match self.resolution(&body.scope, handle) {
            TypeResolution::Handle(ty) => self.type_name(*ty)?,
            TypeResolution::Value(inner) => self.plain_type(inner)?,
        };
        let name = format!("{}e", numbered(body.function.named_expressions.get(&handle), handle.index()));
        body.line(&format!("{type_name} {name} = {value};"));
        body.scope.names.insert(handle, name);
        Ok(())
    }

    /// What is used twice is held, and so is what is loaded, since its variable may change before it is used.
    fn emit(&mut self, body: &mut Body<'a>, handle: Handle<Expression>) -> Written<()> {
        let uses = body.scope.info.map_or(0, |info| info[handle].ref_count);
        let is_pointer = self.inner(&body.scope, handle).pointer_space().is_some();
        let is_load = matches!(body.function.expressions[handle], Expression::Load { .. });
        if !is_pointer
            && uses > usize::from(!is_load && !body.function.named_expressions.contains_key(&handle))
        {
            let value = self.expression(&body.scope, handle)?;
            self.hold(body, handle, &value)?;
        }
        Ok(())
    }

    fn block(&mut self, body: &mut Body<'a>, block: &'a Block) -> Written<()> {
        block.iter().try_for_each(|statement| self.statement(body, statement))
    }

    fn statement(&mut self, body: &mut Body<'a>, statement: &'a Statement) -> Written<()> {
        match statement {
            Statement::Emit(range) => range.clone().try_for_each(|handle| self.emit(body, handle))?,
            // Every variable has a name of its own, so it needs no scope.
            Statement::Block(block) => self.block(body, block)?,
            Statement::If { condition, accept, reject } => {
                body.line(&format!("if ({}) {{", self.expression(&body.scope, *condition)?));
                self.block(body, accept)?;
                if !reject.is_empty() {
                    body.line("} else {");
                    self.block(body, reject)?;
                }
                body.line("}");
            }
            Statement::Switch { selector, cases } => self.switch(body, *selector, cases)?,
            Statement::Loop { body: each, continuing, break_if } => {
                self.repeat(body, [each, continuing], *break_if)?
            }
            Statement::Break => body.line("break;"),
            Statement::Continue => body.line("continue;"),
            Statement::Return { value } => {
                body.line(&format!("return {};", self.listed(&body.scope, value.as_slice())?))
            }
            Statement::Store { pointer, value } => {
                let value = self.expression(&body.scope, *value)?;
                self.store(body, *pointer, &value)?;
            }
            Statement::Call { function, arguments, result } => {
                let listed = self.listed(&body.scope, arguments)?;
                let call = format!("{}({listed})", self.function_names[function]);
                match result {
                    Some(result) => self.hold(body, *result, &call)?,
                    None => body.line(&format!("{call};")),
                }
            }
            _ => return Err("it has a statement that only a pass may".into()),
        }
        Ok(())
    }

    /// FXC can't assign to a part of a vector or of a structure's array by a variable index, so each part gets a branch.
    fn store(&mut self, body: &mut Body<'a>, pointer: Handle<Expression>, value: &str) -> Written<()> {
        let Some([access, base, index]) = first_variable_access(&body.scope, pointer) else {
            body.line(&format!("{} = {value};", self.expression(&body.scope, pointer)?));
            return Ok(());
        };
        let (whole, index) = (self.expression(&body.scope, base)?, self.expression(&body.scope, index)?);
        let (parts, count) = match *self.indexed(&body.scope, base) {
            TypeInner::Array { size: ArraySize::Constant(count), .. } => {
                (format!("{whole}.{ITEMS}"), count.get())
            }
            TypeInner::Vector { size, .. }
            | TypeInner::ValuePointer { size: Some(size), .. }
            | TypeInner::Matrix { columns: size, .. } => (whole, size as u32),
            _ => return Err("it writes to an array that only a pass may".into()),
        };
        for part in 0..count {
            body.line(&format!("if (int({index}) == {part}) {{"));
            body.scope.names.insert(access, format!("{parts}[{part}]"));
            self.store(body, pointer, value)?;
            body.line("}");
        }
        body.scope.names.remove(&access);
        Ok(())
    }

    /// It becomes a chain of `if`s, since Godot and FXC each refuse some forms of `switch`.
    fn switch(
        &mut self,
        body: &mut Body<'a>,
        selector: Handle<Expression>,
        cases: &'a [SwitchCase],
    ) -> Written<()> {
        let has = |jump: fn(&Statement) -> bool| cases.iter().any(|case| jumps(&case.body, jump));
        let breaks = has(|it| matches!(it, Statement::Break));
        if breaks && has(|it| matches!(it, Statement::Continue)) {
            return Err("it has a `switch` with both `break` and `continue`".into());
        }
        let selector = self.expression(&body.scope, selector)?;
        let test = |case: &SwitchCase| match case.value {
            SwitchValue::I32(number) => {
                Some(format!("{selector} == {}", word(ScalarKind::Sint, number as u32)))
            }
            SwitchValue::U32(number) => Some(format!("{selector} == {number}u")),
            SwitchValue::Default => None,
        };
        // A case that falls through is only a further label for the next. Those with the default among them have no test.
        let branch = |labels: &'a [SwitchCase]| {
            (labels.iter().map(test).collect::<Option<Vec<_>>>(), &labels[labels.len() - 1].body)
        };
        let mut branches = Vec::from_iter(cases.split_inclusive(|case| !case.fall_through).map(branch));
        branches.sort_by_key(|(tests, _)| tests.is_none());
        if breaks {
            body.line("do {");
        }
        for (index, (tests, block)) in branches.into_iter().enumerate() {
            let test = tests.map_or("true".into(), |tests| tests.join(" || "));
            body.line(&format!("{}if ({test}) {{", if index == 0 { "" } else { "} else " }));
            self.block(body, block)?;
        }
        body.line("}");
        if breaks {
            body.line("} while (false);");
        }
        Ok(())
    }

    /// What ends each round is run at the start of the next, so that `continue` reaches it.
    fn repeat(
        &mut self,
        body: &mut Body<'a>,
        [each, continuing]: [&'a Block; 2],
        break_if: Option<Handle<Expression>>,
    ) -> Written<()> {
        let has_begun = format!("has_begun_{}", body.text.len());
        body.line(&format!("bool {has_begun} = false;"));
        body.line(&format!("{} {{", self.language.endless_loop()));
        body.line(&format!("if ({has_begun}) {{"));
        self.block(body, continuing)?;
        if let Some(condition) = break_if {
            body.line(&format!("if ({}) {{ break; }}", self.expression(&body.scope, condition)?));
        }
        body.line("}");
        body.line(&format!("{has_begun} = true;"));
        self.block(body, each)?;
        body.line("}");
        Ok(())
    }
}
