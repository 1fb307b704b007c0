//! Reads the effect format's schema.

use crate::tools::repository;
use anyhow::{Context, Result};
use serde_json::{Value, json};

/// Its files as one object, with `limits` and `tables`.
pub fn read() -> Result<Value> {
    let mut schema = json!({ "limits": {}, "tables": {} });
    for name in ["limits", "effect", "emitter", "modules", "forces"] {
        let path = repository().join(format!("crates/emberloop-particles/schema/{name}.toml"));
        let part: Value = toml::from_str(&std::fs::read_to_string(&path)?)
            .with_context(|| path.display().to_string())?;
        for (section, entries) in part.as_object().into_iter().flatten() {
            for (key, entry) in entries.as_object().into_iter().flatten() {
                schema[section][key] = entry.clone();
            }
        }
    }
    Ok(schema)
}
