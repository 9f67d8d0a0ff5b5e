//! Refuses code that is too deep for a compiler's stack.
//!
//! naga recurses once for each operator in a chain such as `a + b + c`, and for each `else if`, with no limit of its
//! own. A stack of `shader_stack_bytes` has room for all that passes here.

use std::sync::Arc;

use super::lexer::Token;
use crate::diagnostic::{Diagnostic, Source};

/// naga's parser gives up here, without saying where.
const MAX_BRACKETS: usize = 200;
const MAX_OPERATORS: usize = 10_000;
/// A branch takes about as much of the stack as this many operators.
const OPERATORS_A_BRANCH: usize = 10;

/// The expression or statement that is being read inside one pair of brackets.
#[derive(Default)]
struct Level {
    operators: usize,
    /// The depth of the deepest brackets in it.
    inner_depth: usize,
    /// That of the deepest one before it in the same brackets.
    earlier_depth: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.earlier_depth.max(self.operators + self.inner_depth)
    }
}

/// The brackets must balance.
pub(super) fn check(source: &Arc<Source>, tokens: &[Token]) -> Result<(), Diagnostic> {
    let mut level = Level::default();
    let mut outer_levels = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "if" if index > 0 && tokens[index - 1].text == "else" => {}
            "(" | "[" | "{" => {
                level.operators += usize::from(token.text == "[");
                outer_levels.push(std::mem::take(&mut level));
            }
            ")" | "]" | "}" => {
                let inner_depth = level.depth();
                level = outer_levels.pop().unwrap_or_default();
                level.inner_depth = level.inner_depth.max(inner_depth);
            }
            "," | ";" | "fn" | "case" | "if" => {
                level = Level { earlier_depth: level.depth(), ..Level::default() }
            }
            "else" => level.operators += OPERATORS_A_BRANCH,
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" | "." => {
                level.operators += 1
            }
            _ => {}
        }
        let diagnostic = if outer_levels.len() > MAX_BRACKETS {
            Diagnostic::new(format!("brackets are nested over the limit of {MAX_BRACKETS} deep"))
        } else if level.depth() > MAX_OPERATORS {
            let branches = MAX_OPERATORS / OPERATORS_A_BRANCH;
            Diagnostic::new(format!(
                "this statement is over the limit of {MAX_OPERATORS} operators or {branches} branches"
            ))
        } else {
            continue;
        };
        return Err(diagnostic.help("split it into several").at(source.location(token.span())));
    }
    Ok(())
}
