//! What went wrong, where, and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
pub(crate) use spume_runtime::plan::Severity;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A text, and the name that its author knows it by.
#[derive(Debug, PartialEq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.trim_start_matches('\u{feff}').to_owned() })
    }

    /// What the paths in a file are relative to.
    pub fn folder(&self) -> std::path::PathBuf {
        std::path::Path::new(&self.name).parent().map(Into::into).unwrap_or_default()
    }

    pub fn location(self: &Arc<Self>, span: Range<usize>) -> Location {
        Location { source: self.clone(), span }
    }

    /// Where `word` first stands in quotes, or else the top of the file.
    pub fn quoted(self: &Arc<Self>, word: &str) -> Location {
        let quoted = format!("\"{word}\"");
        self.location(self.text.find(&quoted).map_or(0..0, |start| start..start + quoted.len()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Location {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagnostic {
    pub message: String,
    pub location: Option<Location>,
    /// The node that the editor shows it on.
    pub node: Option<String>,
    pub help: Option<String>,
    pub severity: Severity,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), location: None, node: None, help: None, severity: Severity::Error }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(message) }
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::new(message) }
    }

    /// Gives the fault a place, unless it already has a nearer one.
    pub fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        self.location = self.location.or(location.into());
        self
    }

    pub fn on_node(mut self, node: &str) -> Self {
        self.node.get_or_insert_with(|| node.to_owned());
        self
    }

    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    pub fn about_node(self, node: &str) -> Self {
        self.about(format_args!("node `{node}`")).on_node(node)
    }

    pub fn about_input(self, node: &str, input: &str) -> Self {
        self.about(format_args!("node `{node}`, input `{input}`")).on_node(node)
    }

    /// The message, for where its node is plain to see.
    pub fn without_node(&self) -> &str {
        let named = self.node.as_ref().and_then(|node| self.message.strip_prefix(&format!("node `{node}`")));
        named.map_or(&self.message, |rest| rest.trim_start_matches([':', ',', ' ']))
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the nearest of the `known` names, or lists them when none is near.
    pub fn suggest<S: AsRef<str>>(self, given: &str, known: impl IntoIterator<Item = S>) -> Self {
        let given = given.to_lowercase();
        let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        known.sort();
        known.dedup();
        let likeness = |name: &String| strsim::jaro_winkler(&given, &name.to_lowercase());
        match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) if likeness(nearest) > 0.8 => self.help(format!("did you mean `{nearest}`?")),
            Some(_) if known.len() <= 24 => self.help(format!("choose from `{}`", known.join("`, `"))),
            _ => self,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(Location { source, span }) = &self.location {
            let mark = AnnotationKind::Primary.span(span.clone());
            group = group.element(Snippet::source(&source.text).path(&source.name).annotation(mark));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// One or more faults in the user's files or machine. Its `Display` names the place and cause of each.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Fails if there are faults. One that was met by several routes is said once.
    pub(crate) fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        let location = |diagnostic: &Diagnostic| {
            diagnostic.location.as_ref().map(|at| (at.source.name.clone(), at.span.clone()))
        };
        let diagnostics: Vec<_> =
            diagnostics.into_iter().filter(|f| seen.insert((f.message.clone(), location(f)))).collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(Self { diagnostics }) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl From<spume_runtime::Error> for Diagnostic {
    fn from(error: spume_runtime::Error) -> Self {
        match error {
            // The player hands back what the tool's own readers said of a file.
            spume_runtime::Error::Data(cause) => match cause.downcast::<Error>() {
                Ok(mut own) => own.diagnostics.remove(0),
                Err(other) => Self::new(other.to_string()),
            },
            other => Self::new(other.to_string()),
        }
    }
}

impl From<spume_runtime::Error> for Error {
    fn from(error: spume_runtime::Error) -> Self {
        Diagnostic::from(error).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 100;
        let shown: Vec<_> = self.diagnostics.iter().take(MOST_SHOWN).map(Diagnostic::to_string).collect();
        f.write_str(&shown.join("\n\n"))?;
        if self.diagnostics.len() > MOST_SHOWN {
            write!(f, "\n\n... and {} more", self.diagnostics.len() - MOST_SHOWN)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
