//! Which names in a declaration refer to something outside it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::lexer::{self, Token, closing, text_at};
use crate::diagnostic::{Diagnostic, Source};

/// A name, or a path such as `input::waves::surface`.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    pub path: Vec<String>,
    pub span: Range<usize>,
    /// Where the closing bracket stands, if it is called with no arguments, as in `vec3<f32>()`.
    pub empty_call_end: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct Mentions {
    /// From the first token to the last, so without the comments round them.
    pub span: Range<usize>,
    pub uses: Vec<Use>,
    /// Every name that follows a dot. An input that is not among them is never read from `Inputs`.
    pub members: BTreeSet<String>,
    /// Whether the first parameter is used, other than to hand it to an input.
    pub reads_first_parameter: bool,
    /// The keyword of its first loop.
    pub first_loop: Option<Range<usize>>,
}

#[derive(Default)]
struct Block<'a> {
    locals: Vec<&'a str>,
    /// The scope of a `for` header, which ends with the body that follows it.
    is_loop_header: bool,
}

impl Mentions {
    /// Reads text that must be one expression, and so can't reach outside the place it is put.
    pub fn of_expression(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let tokens = lexer::tokenize(source)?;
        if tokens.is_empty() {
            return Err(Diagnostic::new("the expression is empty"));
        }
        // Commas also separate the arguments of a template, as in `array<f32, 2>`.
        let (mut depth, mut templates) = (0, 0);
        for (index, token) in tokens.iter().enumerate() {
            depth += lexer::nesting(token);
            match token.text {
                "<" if index > 0 && tokens[index - 1].text == "array" => templates += 1,
                "," if depth == 0 && templates > 0 => templates -= 1,
                ";" | "{" | "@" | "," if token.text != "," || depth == 0 => {
                    let message = format!("only one expression is allowed here, so no `{}`", token.text);
                    return Err(Diagnostic::new(message).at(source.location(token.span())));
                }
                _ => {}
            }
        }
        Ok(Self::scan(&tokens, None))
    }

    /// `name` is the index of the declaration's own name.
    pub(super) fn scan(tokens: &[Token], name: Option<usize>) -> Self {
        let keyword = name.map_or("", |name| tokens[name - 1].text);
        let span = tokens[0].start..tokens[tokens.len() - 1].span().end;
        let first_loop = tokens.iter().find(|token| matches!(token.text, "for" | "while" | "loop"));
        let mut found = Self { span, first_loop: first_loop.map(Token::span), ..Self::default() };
        let mut blocks = vec![Block::default()];
        // A name comes into scope only after the statement or header that declares it.
        let mut declared: Vec<&str> = Vec::new();
        let mut first_parameter = None;
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = if at == 0 { "" } else { tokens[at - 1].text };
            let after = text_at(tokens, at + 1);
            let in_header = blocks.len() == 1;
            match token.text {
                "{" => blocks.push(Block { locals: std::mem::take(&mut declared), is_loop_header: false }),
                "for" => blocks.push(Block { locals: Vec::new(), is_loop_header: true }),
                "}" => {
                    blocks.pop();
                    blocks.pop_if(|block| block.is_loop_header);
                }
                ";" => {
                    if let Some(block) = blocks.last_mut() {
                        block.locals.append(&mut declared);
                    }
                }
                "builtin" | "interpolate" | "diagnostic" if before == "@" && after == "(" => {
                    at = closing(tokens, at + 1);
                }
                "let" | "var" | "const" if !in_header => {
                    at = declared_name(tokens, at);
                    declared.push(text_at(tokens, at));
                }
                _ if !token.is_word() || before == "@" || Some(at) == name => {}
                member if before == "." => {
                    found.members.insert(member.to_owned());
                }
                _ if after == ":" && keyword == "struct" => {}
                parameter if after == ":" && keyword == "fn" && in_header => {
                    first_parameter.get_or_insert(parameter);
                    declared.push(parameter);
                }
                local if after != "::" && blocks.iter().any(|block| block.locals.contains(&local)) => {
                    let is_handed_on =
                        before == "(" && matches!(after, "," | ")") && found.last_is_input(tokens, at);
                    found.reads_first_parameter |= Some(local) == first_parameter && !is_handed_on;
                }
                _ => {
                    let mut path = vec![token.text.to_owned()];
                    while text_at(tokens, at + 1) == "::" && tokens.get(at + 2).is_some_and(Token::is_word) {
                        at += 2;
                        path.push(tokens[at].text.to_owned());
                    }
                    let span = token.start..tokens[at].span().end;
                    found.uses.push(Use { path, span, empty_call_end: empty_call_end(&tokens[at + 1..]) });
                }
            }
            at += 1;
        }
        found
    }

    /// Whether the call whose first argument is at `argument` is a call of `input::…`.
    fn last_is_input(&self, tokens: &[Token], argument: usize) -> bool {
        let callee_end = tokens[argument.saturating_sub(2)].span().end;
        self.uses.last().is_some_and(|callee| callee.span.end == callee_end && callee.path[0] == "input")
    }
}

/// `after` holds the tokens that follow a name.
fn empty_call_end(after: &[Token]) -> Option<usize> {
    let call = match after {
        [Token { text: "<", .. }, _, Token { text: ">", .. }, rest @ ..] => rest,
        _ => after,
    };
    match call {
        [Token { text: "(", .. }, Token { text: ")", start }, ..] => Some(*start),
        _ => None,
    }
}

/// The index of the name that the keyword at `keyword` declares, past any `<address space>`.
pub(super) fn declared_name(tokens: &[Token], keyword: usize) -> usize {
    if text_at(tokens, keyword + 1) != "<" {
        return keyword + 1;
    }
    tokens[keyword..].iter().position(|token| token.text == ">").map_or(tokens.len(), |end| keyword + end + 1)
}
