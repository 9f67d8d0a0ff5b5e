//! One WGSL declaration, with holes where it names others.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use spume_runtime::plan::Slot;

use crate::compile::instance::Wire;
use crate::compile::lists::{List, ListPart};
use crate::compile::plan::Binding;
use crate::diagnostic::Location;
use crate::library::wgsl::Module;

/// Brackets a symbol's number in generated text. Users' text never passes through such text.
const MARK: char = '\u{1}';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::compile) struct SymbolId(pub(super) usize);

/// A hole for the symbol's name, for use in `format!`.
impl fmt::Display for SymbolId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{MARK}{}{MARK}", self.0)
    }
}

/// What a symbol is. Unnamed numbers are a node's index, then that of its input or output.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::compile) enum Key {
    /// A declaration in a file. A file that refers to its node is linked once for each node.
    Declared {
        module: Arc<Module>,
        index: usize,
        node: Option<usize>,
    },
    /// An input as its node's shader reads it: a constant, or a function that follows the wire.
    Input(usize, usize),
    /// A function that keeps what is not finite out of a node's state: of an input's numbers, or else in place of
    /// one of its type's functions.
    Guard {
        node: usize,
        input: usize,
        function: Option<(String, SymbolId)>,
    },
    /// An input's own value.
    Value(usize, usize),
    /// A function that gives a list input's length, or one of its rows by an index.
    List {
        node: usize,
        input: usize,
        part: ListPart,
    },
    /// `inputs(p)`: all of a node's inputs in one evaluation.
    AllInputs(usize),
    InputsType(usize),
    OutputsType(usize),
    /// The type of a buffer's elements.
    Element(usize, String),
    Resource {
        node: usize,
        name: String,
        is_written: bool,
    },
    /// A function of a point with the signature that an output, or else `evaluate`, must have.
    Model(usize, Option<usize>),
    /// A constant whose meaning is all in its text: a name and a value.
    Literal(String, String),
    /// What `Any` stands for in some node.
    Any(&'static str),
    /// A value that comes from outside any node: a name, a WGSL type, its slot, and whether it moves with the view.
    Setting(String, &'static str, Slot, bool),
    /// A setting that is a point, moved along with what the camera follows unless `is_absolute()`.
    Following {
        point: SymbolId,
        is_absolute: SymbolId,
        wgsl_type: &'static str,
        shift: &'static str,
    },
    /// The `part` of an output of the scene's camera node, or else `host()` while `is_hosts()`.
    OfCamera {
        wire: Wire,
        host: SymbolId,
        is_hosts: SymbolId,
        wgsl_type: &'static str,
        part: &'static str,
    },
    HasCamera,
    /// A function from an index to a row of what the host says of its bodies.
    HostBodies,
    SceneTexture(Binding),
    StepIndex,
    StepSize,
    IsStateful,
    Clock,
    Sampler {
        repeats: bool,
    },
}

impl Key {
    pub(super) fn node(&self) -> Option<usize> {
        match *self {
            Self::Declared { node, .. } => node,
            Self::Input(node, _)
            | Self::Value(node, _)
            | Self::AllInputs(node)
            | Self::InputsType(node)
            | Self::OutputsType(node)
            | Self::Element(node, _)
            | Self::Resource { node, .. }
            | Self::List { node, .. }
            | Self::Guard { node, .. }
            | Self::Model(node, _) => Some(node),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Symbol {
    pub name: String,
    pub pieces: Vec<Piece>,
    pub role: Role,
    pub node: Option<usize>,
    /// Where to send a fault in its generated text.
    pub location: Option<Location>,
    /// Its first loop, unless it is built in. Those of built-in nodes are known to end.
    pub user_loop: Option<Location>,
    /// Whether its text may ask if a camera is looking.
    pub asks_if_seen: bool,
}

pub(super) enum Piece {
    Text(String),
    Verbatim(Location),
    /// A symbol's name, and the words that it replaces.
    Name(SymbolId, Option<Location>),
    /// The first entry of the pass's values that is kept for this symbol, short of its closing bracket.
    Slot,
    /// The inside of `NAME()`, for a name that may turn out to be an alias of a vector.
    NoArguments(SymbolId),
    /// A statement that tells the engine that this input of the symbol's node was not finite.
    Alarm(usize),
}

#[derive(Default)]
pub(super) enum Role {
    #[default]
    Plain,
    /// A function that supplies a node's output.
    Supplier {
        reads_point: bool,
    },
    /// Reads its wire at the origin, so what lies behind it does not vary with the point.
    AtOrigin,
    /// An `alias`, and which of its pieces are the type that it stands for.
    Alias(Range<usize>),
    /// A `Key::Guard`. In other nodes' passes it gives way to the function that it guards, or else to nothing.
    Guard(Option<SymbolId>),
    /// It has no text of its own: the other symbol's name is written for it.
    StandsFor(SymbolId),
    Bound(Binding),
    Value(ValueSource),
}

/// What goes into a pass's values for a symbol.
pub(super) enum ValueSource {
    Slot { slot: Slot, is_view: bool },
    Rows(List, Vec<[u32; 4]>),
    IsStateful,
    HasCamera,
    StepIndex,
}

impl Symbol {
    pub fn generated(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), pieces: pieces_of(text), ..Self::default() }
    }

    pub fn alias(this: SymbolId, name: &str, aliased: Vec<Piece>) -> Self {
        let mut pieces = pieces_of(&format!("alias {this} = "));
        let start = pieces.len();
        pieces.extend(aliased);
        let role = Role::Alias(start..pieces.len());
        pieces.push(Piece::Text(";".into()));
        Self { name: name.to_owned(), pieces, role, ..Self::default() }
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// The symbols that it names, once for each mention, other than itself.
    pub fn references(&self, own: SymbolId) -> impl DoubleEndedIterator<Item = SymbolId> {
        self.pieces.iter().filter_map(move |piece| match piece {
            Piece::Name(id, _) if *id != own => Some(*id),
            _ => None,
        })
    }
}

/// Cuts generated text at the holes that `SymbolId` leaves in it.
pub(super) fn pieces_of(text: &str) -> Vec<Piece> {
    let piece = |(index, part): (usize, &str)| match index % 2 {
        1 if let Ok(id) = part.parse() => Piece::Name(SymbolId(id), None),
        _ => Piece::Text(part.to_owned()),
    };
    text.split(MARK).enumerate().map(piece).collect()
}
