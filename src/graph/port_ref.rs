//! How one port of one node is named: `NODE.PORT`.

use std::fmt;

/// It keeps the text as it was written, so that a wire which names no port is reported, and is saved back unchanged.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PortRef(String);

impl PortRef {
    pub fn new(node: impl fmt::Display, port: &str) -> Self {
        Self(format!("{node}.{port}"))
    }

    /// The node and the port, split at the last dot, since a node's name may hold dots of its own.
    pub fn parts(&self) -> Option<(&str, &str)> {
        self.0.rsplit_once('.')
    }

    pub fn node(&self) -> Option<&str> {
        self.parts().map(|(node, _)| node)
    }

    /// The same port, once its graph has been flattened into another under a prefix.
    pub fn under(&self, prefix: &str) -> Self {
        Self([prefix, &self.0].concat())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for PortRef {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Display for PortRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
