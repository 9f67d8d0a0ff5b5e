//! Linked WGSL, and the way back from it to what its authors wrote.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::diagnostic::{Diagnostic, Location};
use crate::hash::hash_of;
use crate::threads::with_deep_stack;

/// Stands between a name and the number that keeps it apart from its namesakes.
pub(super) const NAME_SEPARATOR: &str = "__";

#[derive(Default)]
pub(crate) struct Shader {
    pub text: String,
    /// A compute entry point, or a vertex and a fragment one.
    pub entries: Vec<String>,
    /// In order, and covering all of `text`.
    pub(super) segments: Vec<Segment>,
    pub(super) fingerprint: OnceLock<u64>,
    /// The textures that no sampler may read, by binding, each with what to say if one does.
    pub(super) unfilterable: Vec<(u32, Diagnostic)>,
    /// For each word of `Binding::Alarms`, the input of the pass's node that it tells of.
    pub guarded_inputs: Vec<String>,
    /// The first loop of each function that is not built in, with its node if it is one node's alone.
    pub user_loops: Vec<(Option<Arc<str>>, Location)>,
}

pub(super) struct Segment {
    pub start: usize,
    pub location: Option<Location>,
    /// Whether the text is `location`'s own, byte for byte.
    pub is_verbatim: bool,
    pub node: Option<Arc<str>>,
}

impl Hash for Shader {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.get_or_init(|| hash_of((&self.text, &self.entries))).hash(state);
    }
}

impl Shader {
    pub fn validate(&self) -> Result<naga::Module, Diagnostic> {
        self.validate_located().map_err(|(diagnostic, _)| diagnostic)
    }

    /// A fault comes with its offset in the linked text.
    pub(super) fn validate_located(&self) -> Result<naga::Module, (Diagnostic, Option<usize>)> {
        with_deep_stack(&self.text, || self.parse_and_validate()).map_err(|diagnostic| (diagnostic, None))?
    }

    fn parse_and_validate(&self) -> Result<naga::Module, (Diagnostic, Option<usize>)> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let labels =
                error.labels().map(|(_, label)| label).filter(|label| !error.message().contains(label));
            let notes: Vec<_> = labels.chain(error.notes()).collect();
            let span = error.labels().find_map(|(span, _)| span.to_range());
            let (diagnostic, offset) = self.diagnostic(error.message(), &notes.join("; "), span);
            match error.message().strip_prefix("invalid field accessor ") {
                Some(given) => (diagnostic.suggest(given.trim_matches('`'), members(&self.text)), offset),
                None => (diagnostic, offset),
            }
        })?;
        let capabilities = Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32;
        match Validator::new(ValidationFlags::all(), capabilities).validate(&module) {
            Ok(_) if let Some(span) = constant_with_empty_vector(&module) => Err(self.diagnostic(
                "naga cannot compile a constant vector that holds part of an empty structure, array or matrix",
                "write that part's zero out, as in `vec3f(0.0)`",
                span.to_range(),
            )),
            Ok(info) => {
                let functions = module.functions.iter().map(|(handle, _)| &info[handle]);
                let entries = (0..module.entry_points.len()).map(|index| info.get_entry_point(index));
                let sampled = functions.chain(entries).flat_map(|function| &function.sampling_set);
                let sampled: Vec<_> = sampled
                    .filter_map(|key| Some(module.global_variables[key.image].binding?.binding))
                    .collect();
                match self.unfilterable.iter().find(|(binding, _)| sampled.contains(binding)) {
                    Some((_, diagnostic)) => Err((diagnostic.clone(), None)),
                    None => Ok(module),
                }
            }
            Err(error) => {
                // The first link only says that a function is invalid; the cause is at the end of the chain.
                let first: &dyn std::error::Error = error.as_inner();
                let chain = std::iter::successors(Some(first), |link| link.source());
                let mut links: Vec<_> = chain.map(ToString::to_string).collect();
                let cause = links.pop().unwrap_or_default();
                let span = error.spans().filter_map(|(span, _)| span.to_range()).last();
                Err(self.diagnostic(&cause, &links[links.len().min(1)..].join(": "), span))
            }
        }
    }

    pub(super) fn diagnostic(
        &self,
        message: &str,
        notes: &str,
        span: Option<Range<usize>>,
    ) -> (Diagnostic, Option<usize>) {
        let mut diagnostic = Diagnostic::new(plain_names(message));
        diagnostic.help = Some(plain_names(notes)).filter(|notes| !notes.is_empty());
        if let Some(span) = &span {
            diagnostic.location = self.location_of(span);
            diagnostic.node =
                self.segment_at(span.start).and_then(|segment| segment.node.as_deref()).map(str::to_owned);
        }
        (diagnostic, span.map(|span| span.start))
    }

    pub(super) fn segment_at(&self, offset: usize) -> Option<&Segment> {
        self.segments[..self.segments.partition_point(|segment| segment.start <= offset)].last()
    }

    fn location_of(&self, span: &Range<usize>) -> Option<Location> {
        let trace = |offset: usize| {
            let segment = self.segment_at(offset)?;
            let mut location = segment.location.clone()?;
            if segment.is_verbatim {
                let at = location.span.start + offset - segment.start;
                let text = &location.source.text;
                location.span = text.floor_char_boundary(at)..text.ceil_char_boundary(at + 1);
            }
            Some(location)
        };
        let mut location = trace(span.start)?;
        if let Some(last) =
            trace(span.end.saturating_sub(1)).filter(|last| Arc::ptr_eq(&last.source, &location.source))
        {
            location.span.end = location.span.end.max(last.span.end);
        }
        Some(location)
    }
}

/// Finds what `link::portability` cannot mend in the text, such as `vec4f(Surface().displacement, 1.0)`.
fn constant_with_empty_vector(module: &naga::Module) -> Option<naga::Span> {
    use naga::Expression::{Compose, ZeroValue};
    let is_vector = |ty| matches!(module.types[ty].inner, naga::TypeInner::Vector { .. });
    let functions = module.functions.iter().map(|(_, function)| function);
    let functions = functions.chain(module.entry_points.iter().map(|entry| &entry.function));
    let mut arenas = functions.map(|function| &function.expressions).chain([&module.global_expressions]);
    arenas.find_map(|arena| {
        let is_empty_vector = |part: &_| matches!(arena[*part], ZeroValue(ty) if is_vector(ty));
        let (handle, _) = arena.iter().find(|(handle, expression)| {
            matches!(expression, Compose { ty, components } if is_vector(*ty) && components.iter().any(is_empty_vector))
                && naga::proc::ExpressionKindTracker::from_arena(arena).is_const(*handle)
        })?;
        Some(arena.get_span(handle))
    })
}

/// The names of the members of all of a shader's structures, since naga does not say which one lacks a member.
fn members(text: &str) -> impl Iterator<Item = &str> {
    let bodies = text.split("struct ").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let before_colons = bodies.flat_map(|body| body.rsplit(':').skip(1));
    before_colons.filter_map(|part| part.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next())
}

/// Takes the linker's numbers off the names in a message.
fn plain_names(message: &str) -> String {
    let mut parts = message.split(NAME_SEPARATOR);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| match part.trim_start_matches(|c: char| c.is_ascii_digit()) {
        rest if rest.len() < part.len() => plain + rest,
        _ => plain + NAME_SEPARATOR + part,
    })
}
