//! The small expressions that size a node's resources and switch its steps.

use std::str::FromStr;

use spume_runtime::plan::{Count, Operator};

use super::wgsl::lexer::{self, Token, text_at};
use crate::diagnostic::{Diagnostic, Source};
use crate::graph::Value;

/// Bounds the depth of recursion too.
const MAX_TOKENS: usize = 256;

/// Mark, precedence, meaning. Longer marks come before their prefixes.
const OPERATORS: [(&str, u8, Operator); 13] = [
    ("||", 1, Operator::Or),
    ("&&", 2, Operator::And),
    ("==", 3, Operator::Equal),
    ("!=", 3, Operator::NotEqual),
    ("<=", 3, Operator::AtMost),
    (">=", 3, Operator::AtLeast),
    ("<", 3, Operator::Less),
    (">", 3, Operator::Greater),
    ("+", 4, Operator::Add),
    ("-", 4, Operator::Subtract),
    ("*", 5, Operator::Multiply),
    ("/", 5, Operator::Divide),
    ("%", 5, Operator::Remainder),
];
const UNARY_PRECEDENCE: u8 = 6;

/// Name, number of arguments, meaning.
const FUNCTIONS: [(&str, usize, Operator); 9] = [
    ("min", 2, Operator::Min),
    ("max", 2, Operator::Max),
    ("clamp", 3, Operator::Clamp),
    ("floor", 1, Operator::Floor),
    ("ceil", 1, Operator::Ceil),
    ("round", 1, Operator::Round),
    ("log2", 1, Operator::Log2),
    ("pow", 2, Operator::Pow),
    ("select", 3, Operator::Select),
];

fn gives_whole_numbers(operator: Operator) -> bool {
    use Operator::*;
    matches!(
        operator,
        Floor | Ceil | Round | Not | Or | And | Equal | NotEqual | AtMost | AtLeast | Less | Greater
    )
}

#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "Value", into = "String")]
pub(crate) struct Formula {
    pub text: String,
    term: Term,
}

#[derive(Clone, Debug)]
enum Term {
    Number(f64),
    /// A number that was written with a point or an exponent.
    Float(f64),
    Name(String),
    Apply(Operator, Vec<Term>),
}

pub(crate) type Lookup<'a> = &'a dyn Fn(&str) -> Result<Count, Diagnostic>;

impl Formula {
    /// A number, unless one of its names follows the screen.
    pub fn evaluate(&self, lookup: Lookup) -> Result<Count, Diagnostic> {
        self.term.evaluate(lookup)
    }

    /// Whether a float reaches its result without being rounded or compared.
    pub fn is_float(&self, is_float_name: &dyn Fn(&str) -> bool) -> bool {
        self.term.is_float(is_float_name)
    }

    pub fn is_quotient(&self) -> bool {
        matches!(self.term, Term::Apply(Operator::Divide, _))
    }
}

impl Term {
    fn is_float(&self, is_float_name: &dyn Fn(&str) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Float(_) => true,
            Self::Name(name) => is_float_name(name),
            Self::Apply(Operator::Select, arguments) => {
                arguments[..2].iter().any(|term| term.is_float(is_float_name))
            }
            Self::Apply(operator, arguments) => {
                !gives_whole_numbers(*operator) && arguments.iter().any(|term| term.is_float(is_float_name))
            }
        }
    }

    fn evaluate(&self, lookup: Lookup) -> Result<Count, Diagnostic> {
        match self {
            Self::Number(number) | Self::Float(number) => Ok(Count::Number(*number)),
            Self::Name(name) => lookup(name),
            Self::Apply(operator, arguments) => {
                let arguments: Result<Vec<_>, _> =
                    arguments.iter().map(|term| term.evaluate(lookup)).collect();
                Ok(Count::apply(*operator, arguments?))
            }
        }
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let source = Source::new("", text);
        let tokens = lexer::tokenize(&source).map_err(|diagnostic| diagnostic.message)?;
        if tokens.len() > MAX_TOKENS {
            return Err(format!("this formula is over the limit of {MAX_TOKENS} tokens"));
        }
        let mut parser = Parser { text: &source.text, tokens: &tokens, at: 0 };
        let term = parser.binary(0)?;
        parser.expect("")?;
        Ok(Self { text: text.to_owned(), term })
    }
}

impl TryFrom<Value> for Formula {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::Text(text) => text.parse(),
            Value::Number(number) => number.to_string().parse(),
            other => other.to_string().parse(),
        }
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.text
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    at: usize,
}

impl Parser<'_> {
    fn unexpected(&self) -> String {
        match text_at(self.tokens, self.at) {
            "" => format!("the formula `{}` ends too soon", self.text),
            found => format!("unexpected `{found}` in the formula `{}`", self.text),
        }
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = text_at(self.tokens, self.at) == text;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<(), String> {
        if self.accept(text) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn binary(&mut self, above: u8) -> Result<Term, String> {
        let mut left = self.operand()?;
        while let Some(token) = self.tokens.get(self.at) {
            let operator = OPERATORS.iter().find(|(mark, ..)| self.text[token.start..].starts_with(mark));
            let Some(&(mark, precedence, operation)) = operator.filter(|operator| operator.1 > above) else {
                break;
            };
            self.at += mark.len();
            left = Term::Apply(operation, vec![left, self.binary(precedence)?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Term, String> {
        if self.accept("(") {
            let inner = self.binary(0)?;
            return self.expect(")").map(|()| inner);
        }
        let signs = [("-", Operator::Negate), ("!", Operator::Not)];
        if let Some((_, operation)) = signs.into_iter().find(|(sign, _)| self.accept(sign)) {
            return Ok(Term::Apply(operation, vec![self.binary(UNARY_PRECEDENCE)?]));
        }
        let token = *self.tokens.get(self.at).ok_or_else(|| self.unexpected())?;
        if !token.is_word() {
            let number = token.text.parse().map_err(|_| self.unexpected())?;
            self.at += 1;
            let is_float = token.text.contains(['.', 'e', 'E']);
            return Ok(if is_float { Term::Float(number) } else { Term::Number(number) });
        }
        self.at += 1;
        if self.accept("(") {
            return self.call(token.text);
        }
        let mut name = token.text.to_owned();
        while self.accept("::") {
            name = format!("{name}::{}", text_at(self.tokens, self.at));
            self.at += 1;
        }
        Ok(name.parse::<bool>().map_or(Term::Name(name), |truth| Term::Number(f64::from(truth))))
    }

    fn call(&mut self, name: &str) -> Result<Term, String> {
        let Some(&(_, count, operation)) = FUNCTIONS.iter().find(|function| function.0 == name) else {
            return Err(format!("formulas have no `{name}`, only {}", FUNCTIONS.map(|f| f.0).join(", ")));
        };
        let mut arguments = Vec::new();
        for left in (0..count).rev() {
            arguments.push(self.binary(0)?);
            self.expect(if left == 0 { ")" } else { "," })?;
        }
        Ok(Term::Apply(operation, arguments))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_follow_the_usual_precedence() {
        let lookup = |name: &str| Ok(Count::from(if name == "mode::b" { 1 } else { 256 }));
        for (text, expected) in [
            ("2 + 3 * 4 - 1 - 1", 12.0),
            ("-n / 4 / 2", -32.0),
            ("max(1, ceil(log2(n + 1))) % 5", 4.0),
            ("n >= 256 && !(mode::b == 0) || false", 1.0),
            ("select(1.5, 2, n != 256)", 1.5),
        ] {
            assert_eq!(
                text.parse::<Formula>().unwrap().evaluate(&lookup).unwrap(),
                Count::Number(expected),
                "{text}"
            );
        }
        for text in ["", "1 +", "2 3", "max(1)", "sin(1)", "a = b"] {
            assert!(text.parse::<Formula>().is_err(), "{text}");
        }
    }
}
