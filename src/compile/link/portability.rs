//! Valid WGSL that naga 30 translates wrongly, and what the linker writes in its place.
//!
//! **Aliases.** naga keeps an alias as a type of its own. Its MSL then has two structures for one array, which cannot
//! be assigned to each other, and its HLSL defines one helper twice, which FXC refuses. So a pass's shader has no
//! `alias`: each use is replaced by the type itself.
//!
//! **Empty vectors.** naga counts the `vec3f()` in `vec4f(vec3f(), 1.0)` as one component, and writes invalid SPIR-V.
//! So the zero is spelled out.

use rustc_hash::FxHashMap;

use super::SymbolId;
use super::symbol::Piece;

/// Aliases that each name the last twice would otherwise double in length without end.
const LONGEST_TYPE: usize = 4096;

/// The text of an alias's type, given what stands for each symbol before it.
/// `None` leaves the alias as it is, for naga to judge: it names itself, or is absurdly long.
pub(super) fn spelled_out(aliased: &[Piece], names: &FxHashMap<SymbolId, String>) -> Option<String> {
    let mut text = String::new();
    for piece in aliased {
        text += match piece {
            Piece::Text(text) => text,
            Piece::Verbatim(location) => &location.source.text[location.span.clone()],
            Piece::Name(id, _) => names.get(id)?,
            Piece::NoArguments(id) => zero_argument(names.get(id)?),
            Piece::Slot | Piece::Alarm(_) => return None,
        };
        if text.len() > LONGEST_TYPE {
            return None;
        }
    }
    Some(text)
}

/// What goes between the brackets of `callee()`. Only a vector that could be part of a longer one needs anything.
pub(super) fn zero_argument(callee: &str) -> &'static str {
    let mut words = callee.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let is_short_vector = matches!(
        words.next(),
        Some("vec2" | "vec2f" | "vec2i" | "vec2u" | "vec3" | "vec3f" | "vec3i" | "vec3u")
    );
    // The component's type is named only in a template, and may be an alias of any type.
    match words.find(|word| ["bool", "f32", "i32", "u32", "Any"].contains(word)) {
        _ if !is_short_vector => "",
        Some("bool") => "false",
        None if callee.contains('<') => "",
        _ => "0",
    }
}
