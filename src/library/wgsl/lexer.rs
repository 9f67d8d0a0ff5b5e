//! WGSL text as tokens.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }
}

/// The text of the token at `index`, or nothing past the end.
pub(crate) fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// Words, numbers, `::` and single marks, without comments. Brackets are known to balance.
pub(crate) fn tokenize(source: &Arc<Source>) -> Result<Vec<Token<'_>>, Diagnostic> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = source.text[start..].chars().next() {
        let rest = &source.text[start..];
        let run = |belongs: &dyn Fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (length, is_token) = if first.is_whitespace() {
            (first.len_utf8(), false)
        } else if rest.starts_with("//") {
            (run(&|c| !ends_line(c)), false)
        } else if rest.starts_with("/*") {
            let unclosed =
                || Diagnostic::new("this comment is never closed").at(source.location(start..start + 2));
            (block_comment_length(rest).ok_or_else(unclosed)?, false)
        } else if first.is_ascii_digit() {
            (number_length(rest), true)
        } else if in_word(first) {
            (run(&in_word), true)
        } else {
            (if rest.starts_with("::") { 2 } else { first.len_utf8() }, true)
        };
        if is_token {
            tokens.push(Token { text: &rest[..length], start });
        }
        start += length;
    }
    check_brackets(source, &tokens)?;
    super::depth::check(source, &tokens)?;
    Ok(tokens)
}

/// A sign belongs to a decimal number if it follows the `e` of its exponent.
fn number_length(text: &str) -> usize {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let ends = |&(at, c): &(usize, char)| {
        let is_sign = matches!(c, '+' | '-') && text[..at].ends_with(['e', 'E']) && !is_hex;
        !(c.is_alphanumeric() || matches!(c, '_' | '.') || is_sign)
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The line breaks of the WGSL specification, section "Blankspace and Line Breaks".
fn ends_line(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Block comments nest in WGSL.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

fn check_brackets(source: &Arc<Source>, tokens: &[Token]) -> Result<(), Diagnostic> {
    let diagnostic = |token: &Token, what: &str| {
        Err(Diagnostic::new(format!("this `{}` {what}", token.text)).at(source.location(token.span())))
    };
    let mut open: Vec<&Token> = Vec::new();
    for token in tokens {
        match token.text {
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => match (open.pop(), token.text) {
                (Some(Token { text: "(", .. }), ")")
                | (Some(Token { text: "[", .. }), "]")
                | (Some(Token { text: "{", .. }), "}") => {}
                (Some(opener), "}") => return diagnostic(opener, "is never closed"),
                _ => return diagnostic(token, "has nothing to close"),
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |opener| diagnostic(opener, "is never closed"))
}

/// How a token changes the depth of brackets.
pub(crate) fn nesting(token: &Token) -> i32 {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The index of the bracket that closes the one at `open`.
pub(crate) fn closing(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let length = tokens[open..].iter().position(|token| {
        depth += nesting(token);
        depth == 0
    });
    length.map_or(tokens.len() - 1, |length| open + length)
}
