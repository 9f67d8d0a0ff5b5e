//! A shader file, cut into its declarations.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::imports::{Import, read_import};
use super::lexer::{self, Token, closing, text_at};
use super::scope::{Mentions, declared_name};
use crate::diagnostic::{Diagnostic, Source};
use crate::library::{Formula, RootId};

const KEYWORDS: [&str; 6] = ["fn", "struct", "const", "var", "alias", "const_assert"];

#[derive(Debug)]
pub(crate) struct Module {
    /// The library that its `package::` paths lead into.
    pub root: RootId,
    /// Whether it is one of the `spume::` files.
    pub is_standard: bool,
    pub source: Arc<Source>,
    pub imports: Vec<Import>,
    pub declarations: Vec<Declaration>,
    by_name: FxHashMap<String, Vec<usize>>,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    /// Empty for a `const_assert`.
    pub name: String,
    pub name_span: Range<usize>,
    pub span: Range<usize>,
    pub is_function: bool,
    /// A function's parameters and result: all between its name and its body.
    pub signature: Range<usize>,
    /// The type that an `alias` stands for.
    pub aliased: Option<Range<usize>>,
    /// From `@if(…)`: the declaration exists only for nodes where this holds.
    pub condition: Option<Formula>,
    pub mentions: Mentions,
}

impl Module {
    pub fn parse(root: RootId, is_standard: bool, source: Arc<Source>) -> Result<Self, Diagnostic> {
        let tokens = lexer::tokenize(&source)?;
        let (mut imports, mut declarations) = (Vec::new(), Vec::new());
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            at = match token.text {
                ";" => at + 1,
                "import" => read_import(&source, &tokens, at, &mut imports)?,
                _ => {
                    let (declaration, length) = read_declaration(&source, &tokens[at..])?;
                    declarations.push(declaration);
                    at + length
                }
            };
        }
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, Declaration { name, name_span, condition, .. }) in declarations.iter().enumerate() {
            let namesakes = by_name.entry(name.clone()).or_default();
            let clashes =
                namesakes.iter().any(|&other| condition.is_none() || declarations[other].condition.is_none());
            if !name.is_empty() && (clashes || imports.iter().any(|import| import.name == *name)) {
                return Err(Diagnostic::new(format!("`{name}` is declared twice"))
                    .at(source.location(name_span.clone())));
            }
            namesakes.push(index);
        }
        Ok(Self { root, is_standard, source, imports, declarations, by_name })
    }

    /// The declarations of a name: several only when each has an `@if`.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// A path with its first name replaced by what was imported under that name.
    pub fn expand<'a>(&'a self, path: &'a [String]) -> Vec<&'a str> {
        let imported = self.imports.iter().find(|import| import.name == path[0]);
        imported
            .map_or(&path[..1], |import| &import.path)
            .iter()
            .chain(&path[1..])
            .map(String::as_str)
            .collect()
    }
}

/// A library parses each file once, so a module's address is its identity.
impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Module {}

impl Hash for Module {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

/// Reads the declaration that `all` starts with, and says how many tokens it took.
fn read_declaration(source: &Arc<Source>, all: &[Token]) -> Result<(Declaration, usize), Diagnostic> {
    let (condition, skipped) = read_condition(source, all)?;
    let tokens = &all[skipped..];
    let diagnostic = |message: &str, index: usize| {
        Diagnostic::new(message).at(source.location(all[(skipped + index).min(all.len() - 1)].span()))
    };

    let mut keyword = 0;
    while text_at(tokens, keyword) == "@" {
        if matches!(text_at(tokens, keyword + 1), "group" | "binding") {
            return Err(diagnostic("Spume makes the bindings", keyword + 1).help(
                "declare the texture or buffer in the manifest, and use `read::NAME` or `write::NAME`",
            ));
        }
        keyword =
            if text_at(tokens, keyword + 2) == "(" { closing(tokens, keyword + 2) + 1 } else { keyword + 2 };
    }
    let word = text_at(tokens, keyword);
    if !KEYWORDS.contains(&word) {
        return Err(
            diagnostic(&format!("expected a declaration, found `{word}`"), keyword).suggest(word, KEYWORDS)
        );
    }
    let name = (word != "const_assert").then(|| declared_name(tokens, keyword));
    if let Some(name) = name.filter(|&name| !tokens.get(name).is_some_and(Token::is_word)) {
        return Err(diagnostic("expected a name", name));
    }
    if let Some(name) = name.filter(|&name| naga::keywords::wgsl::RESERVED.contains(&tokens[name].text)) {
        return Err(diagnostic(&format!("WGSL reserves the word `{}`", tokens[name].text), name));
    }

    let ending = if matches!(word, "fn" | "struct") { "{" } else { ";" };
    let mut last = keyword + 1;
    while text_at(tokens, last) != ending {
        if last >= tokens.len() || KEYWORDS.contains(&tokens[last].text) {
            return Err(diagnostic(&format!("expected `{ending}` after this"), last - 1));
        }
        last += 1;
    }
    let name_span = tokens[name.unwrap_or(keyword)].span();
    let signature = name_span.end..tokens[last].start;
    let last = closing(tokens, last);

    let type_start = keyword + 3;
    let is_alias = word == "alias" && text_at(tokens, keyword + 2) == "=" && type_start < last;
    let declaration = Declaration {
        name: name.map_or("", |name| tokens[name].text).to_owned(),
        name_span,
        signature,
        span: tokens[0].start..tokens[last].span().end,
        is_function: word == "fn",
        aliased: is_alias.then(|| tokens[type_start].start..tokens[last - 1].span().end),
        condition,
        mentions: Mentions::scan(&tokens[..=last], name),
    };
    Ok((declaration, skipped + last + 1))
}

fn read_condition(source: &Arc<Source>, tokens: &[Token]) -> Result<(Option<Formula>, usize), Diagnostic> {
    if [0, 1, 2].map(|index| text_at(tokens, index)) != ["@", "if", "("] {
        return Ok((None, 0));
    }
    let close = closing(tokens, 2);
    let span = tokens[2].span().end..tokens[close].start;
    match source.text[span.clone()].parse() {
        Ok(formula) => Ok((Some(formula), close + 1)),
        Err(message) => Err(Diagnostic::new(message).at(source.location(span))),
    }
}
