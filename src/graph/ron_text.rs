//! The RON dialect that graphs and manifests share.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::{FORMAT_VERSION, Value};
use crate::diagnostic::{Diagnostic, Source};

pub(crate) fn parse<'a, T: Deserialize<'a>>(source: &'a Arc<Source>) -> Result<T, Diagnostic> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(&source.text).map_err(|error| {
        let offset = |at: ron::error::Position| {
            let line: usize = source.text.split_inclusive('\n').take(at.line - 1).map(str::len).sum();
            line + source.text[line..].chars().take(at.col - 1).map(char::len_utf8).sum::<usize>()
        };
        let (start, end) = (offset(error.span.start), offset(error.span.end));
        let diagnostic = Diagnostic::new(error.code.to_string()).at(source.location(start.min(end)..end));
        match error.code {
            _ if let Some(number) = decimal_comma_near(&source.text, start.min(end)) => {
                let message = format!("`{}` has a decimal comma", &source.text[number.clone()]);
                Diagnostic::new(message)
                    .at(source.location(number))
                    .help("write a number with a point, as in `1.5`")
            }
            ron::Error::InvalidEscape(_) => {
                diagnostic.help(r"write a backslash as `\\`, or use `/` in a path")
            }
            ron::Error::NoSuchStructField { expected, found, .. }
            | ron::Error::NoSuchEnumVariant { expected, found, .. } => diagnostic.suggest(&found, expected),
            _ => diagnostic,
        }
    })
}

/// A number such as `1,5` just after a colon, where the reader has stopped at the digits that follow the comma.
fn decimal_comma_near(text: &str, stopped: usize) -> Option<Range<usize>> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let start = text[..stopped].trim_end_matches(|letter| is_digit(letter) || ",-".contains(letter)).len();
    let end =
        text.len() - text[stopped..].trim_start_matches(|letter| is_digit(letter) || letter == ',').len();
    let number = text[start..end].trim_end_matches(',');
    let (whole, fraction) = number.split_once(',')?;
    let is_number = whole.parse::<i64>().is_ok() && fraction.parse::<u64>().is_ok();
    (is_number && text[..start].trim_end().ends_with(':')).then_some(start..start + number.len())
}

/// Reads the version alone first, so that a newer file is not blamed for what it adds.
pub(crate) fn parse_versioned<'a, T: Deserialize<'a>>(source: &'a Arc<Source>) -> Result<T, Diagnostic> {
    #[derive(serde::Deserialize)]
    struct Header<'a> {
        #[serde(borrow)]
        version: &'a ron::value::RawValue,
    }
    let Ok(Header { version }) = parse(source) else { return parse(source) };
    let diagnostic = match version.into_rust::<f64>() {
        Ok(number) if number == f64::from(FORMAT_VERSION) => return parse(source),
        Ok(number) if number > f64::from(FORMAT_VERSION) => Diagnostic::new(format!(
            "this file has version {number}, newer than the {FORMAT_VERSION} that this Spume reads"
        ))
        .help("update Spume"),
        _ => Diagnostic::new(format!("the version must be {FORMAT_VERSION}")),
    };
    Err(diagnostic.at(location_of(source, version)))
}

/// Where a value that was borrowed from `source` stands in it.
pub(super) fn location_of(source: &Arc<Source>, raw: &ron::value::RawValue) -> crate::diagnostic::Location {
    let text = raw.trim().get_ron();
    let start = text.as_ptr() as usize - source.text.as_ptr() as usize;
    source.location(start..start + text.len())
}

pub(crate) fn quote(text: &str) -> String {
    // RON's own writer escapes apostrophes too, which is noise in a name.
    format!("{text:?}")
}

/// A map that refuses a repeated key, where serde's would keep the last in silence.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Table<T>(pub BTreeMap<String, T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Table<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map such as {\"name\": value}")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table<T>, A::Error> {
                let mut table = BTreeMap::new();
                while let Some(key) = map.next_key::<String>()? {
                    if table.contains_key(&key) {
                        return Err(de::Error::custom(format!("`{key}` is given twice")));
                    }
                    table.insert(key, map.next_value()?);
                }
                Ok(Table(table))
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

/// Two numbers, in either kind of bracket.
#[derive(Clone, Copy, Debug, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "Value")]
pub(crate) struct Pair(pub f64, pub f64);

impl TryFrom<Value> for Pair {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.numbers().as_deref() {
            Some(&[first, second]) => Ok(Self(first, second)),
            _ => Err(format!("expected two numbers, found {value}")),
        }
    }
}
