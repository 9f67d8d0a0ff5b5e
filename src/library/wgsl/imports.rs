//! `import` statements, written as in WESL: `import spume::math::{TAU, hash as scramble};`

use std::ops::Range;
use std::sync::Arc;

use super::lexer::{Token, text_at};
use crate::diagnostic::{Diagnostic, Source};

#[derive(Debug)]
pub(crate) struct Import {
    pub name: String,
    pub path: Vec<String>,
    pub span: Range<usize>,
}

/// Reads the statement whose `import` is at `start`, and returns the index after its `;`.
pub(super) fn read_import(
    source: &Arc<Source>,
    tokens: &[Token],
    start: usize,
    imports: &mut Vec<Import>,
) -> Result<usize, Diagnostic> {
    let expected = |what: &str, index: usize| {
        let found = tokens[index.min(tokens.len() - 1)];
        Diagnostic::new(format!("expected {what} in this import")).at(source.location(found.span()))
    };
    let word = |index: usize| {
        tokens.get(index).filter(|token| token.is_word()).ok_or_else(|| expected("a name", index))
    };
    let mut path: Vec<String> = Vec::new();
    // How much of the path stands before each brace that is open.
    let mut prefixes: Vec<usize> = Vec::new();
    let mut at = start + 1;
    loop {
        if text_at(tokens, at) == "{" {
            prefixes.push(path.len());
            at += 1;
            continue;
        }
        let item = word(at)?;
        path.push(item.text.to_owned());
        at += 1;
        if text_at(tokens, at) == "::" {
            at += 1;
            continue;
        }
        let mut name = item.text;
        if text_at(tokens, at) == "as" {
            name = word(at + 1)?.text;
            at += 2;
        }
        imports.push(Import { name: name.to_owned(), path: path.clone(), span: item.span() });
        loop {
            match (prefixes.last(), text_at(tokens, at), text_at(tokens, at + 1)) {
                (None, ";", _) => return Ok(at + 1),
                (None, ..) => return Err(expected("`;` after this", at - 1)),
                (Some(_), ",", "}") => at += 1,
                (Some(_), "}", _) => {
                    prefixes.pop();
                    at += 1;
                }
                (Some(&prefix), ",", _) => {
                    path.truncate(prefix);
                    at += 1;
                    break;
                }
                _ => return Err(expected("`,` or `}`", at)),
            }
        }
    }
}
