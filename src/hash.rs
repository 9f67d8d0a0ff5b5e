//! Keys for what is kept from one plan or frame to the next.

use std::hash::{DefaultHasher, Hash, Hasher};

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
