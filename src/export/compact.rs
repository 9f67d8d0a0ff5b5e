//! WGSL with no comments and no needless spaces, so that a page has less to fetch. Its lines stay, for a browser's messages.

use crate::diagnostic::{Diagnostic, Source};
use crate::library::wgsl::lexer::{Token, tokenize};

/// Whether two tokens that were apart would read as something else together.
fn would_join(before: &Token, after: &Token) -> bool {
    let is_word =
        |token: &Token| token.text.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    let is_separator = |token: &Token| ["(", ")", "[", "]", "{", "}", ",", ";"].contains(&token.text);
    is_word(before) == is_word(after) && !is_separator(before) && !is_separator(after)
}

pub(super) fn compact(wgsl: &str) -> Result<String, Diagnostic> {
    let source = Source::new("a linked shader", wgsl);
    let tokens = tokenize(&source)?;
    let mut text = String::from(tokens.first().map_or("", |token| token.text));
    for [before, after] in tokens.array_windows() {
        let gap = &source.text[before.span().end..after.start];
        if gap.contains('\n') {
            text.push('\n');
        } else if !gap.is_empty() && would_join(before, after) {
            text.push(' ');
        }
        text.push_str(after.text);
    }
    Ok(text + "\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_means_nothing_is_taken_out() {
        let wgsl = "// a\r\nfn f(p: ptr<function, f32>) -> f32 {\n\n    let/* b */x: vec2<f32> = vec2(1e-3 - -2.0 / *p); // c\n}";
        assert_eq!(
            super::compact(wgsl).unwrap(),
            "fn f(p:ptr<function,f32>)->f32{\nlet x:vec2<f32> =vec2(1e-3- -2.0/ *p);\n}\n"
        );
    }
}
