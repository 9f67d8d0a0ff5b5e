//! `bake.json` as the list of what a bake wrote, so that the next one knows what it may replace.

use std::collections::BTreeMap;
use std::path::Path;

use spume_runtime::tool::hash_of;

use crate::folder::IndexFormat;
use crate::formats::bake_json::{BakeJson, FILE_NAME};

pub(super) const INDEX: IndexFormat = IndexFormat {
    file_name: FILE_NAME,
    noun: "bake",
    participle: "baked",
    read_hashes,
    own_hash: |text| hash_of_json(text).ok(),
};

fn read_hashes(path: &Path) -> BTreeMap<String, Option<String>> {
    match BakeJson::read(path) {
        Ok(BakeJson { hashes: Some(hashes), .. }) => {
            hashes.into_iter().map(|(name, hash)| (name, Some(hash))).collect()
        }
        Ok(json) => json.files.into_iter().chain([FILE_NAME.to_owned()]).map(|name| (name, None)).collect(),
        Err(_) => BTreeMap::new(),
    }
}

/// The hash of what a `bake.json` says, whatever its spacing, and leaving that hash itself out.
fn hash_of_json(text: &str) -> serde_json::Result<String> {
    let mut json: serde_json::Value = serde_json::from_str(text)?;
    if let Some(hashes) = json["hashes"].as_object_mut() {
        hashes.remove(FILE_NAME);
    }
    json.sort_all_objects();
    Ok(hash_of(json.to_string().as_bytes(), false))
}

/// The text of a `bake.json`, with its own hash among the others.
pub(super) fn sealed(mut json: BakeJson) -> serde_json::Result<String> {
    let own = hash_of_json(&serde_json::to_string(&json)?)?;
    json.hashes.get_or_insert_default().insert(FILE_NAME.to_owned(), own);
    serde_json::to_string_pretty(&json)
}
