//! `cargo xtask schema`: writes what is made from the effect format's schema.
//!
//! The README beside the schema's files explains these types.

mod parser;
mod reference;
#[cfg(test)]
mod tests;
mod typescript;

use crate::process::repository;
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

const NOTICE: &str =
    "Written by `cargo xtask schema` from crates/emberloop-particles/schema. Edit that.";

#[derive(Deserialize)]
struct Schema {
    limits: BTreeMap<String, Limit>,
    tables: BTreeMap<String, Table>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Limit {
    range: [f64; 2],
    words: String,
    unit: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    r#type: String,
    about: String,
    short: Vec<String>,
    one_of: Vec<String>,
    word: Option<String>,
    extends: Option<String>,
    fields: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Field {
    key: String,
    kind: String,
    table: String,
    choices: Vec<String>,
    parts: Vec<String>,
    many: bool,
    list: bool,
    limit: Option<String>,
    signed: bool,
    unit: Option<String>,
    default: Option<Value>,
    required: bool,
    with: Option<String>,
    without: Option<String>,
    group: String,
    en: [String; 2],
}

impl Schema {
    fn read() -> Result<Self> {
        Ok(serde_json::from_value(packager::schema::read()?)?)
    }

    /// A table's own fields, and then those that it extends.
    fn fields_of<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a Field> {
        table.fields.iter().chain(table.extends.iter().flat_map(|base| &self.tables[base].fields))
    }

    /// The least and the most that a field's numbers may be.
    fn range_of(&self, field: &Field) -> Option<[f64; 2]> {
        let [least, most] = self.limits[field.limit.as_ref()?].range;
        Some([if field.signed { -most } else { least }, most])
    }

    fn unit_of<'a>(&'a self, field: &'a Field) -> &'a str {
        let of_limit = || field.limit.as_ref().map(|limit| &self.limits[limit].unit);
        field.unit.as_ref().or_else(of_limit).map_or("", |unit| unit)
    }

    /// Such as `0 to 3600 s`, or nothing.
    fn extent_of(&self, field: &Field) -> String {
        let short = |it: f64| if it.abs() >= 1e6 { format!("{it:e}") } else { it.to_string() };
        let range = match self.range_of(field) {
            Some([least, most]) if least < 0.0 => format!("±{}", short(most)),
            Some([least, most]) => format!("{}–{}", short(least), short(most)),
            None => String::new(),
        };
        format!("{range} {}", self.unit_of(field)).trim().replace(" °", "°")
    }
}

/// A value as a file has it.
fn written(value: &Value) -> String {
    let join = |items: Vec<String>| items.join(", ");
    match value {
        Value::Array(items) => format!("[{}]", join(items.iter().map(written).collect())),
        Value::Object(entries) => {
            let pairs = entries.iter().map(|(key, value)| format!("{key} = {}", written(value)));
            format!("{{ {} }}", join(pairs.collect()))
        }
        _ => value.to_string(),
    }
}

/// Each file, and what it should hold.
fn files() -> Result<[(PathBuf, String); 4]> {
    let (schema, path) = (Schema::read()?, |name| repository().join(name));
    let manual = path("docs/effect-format.md");
    let reference = reference::fill(&schema, &fs::read_to_string(&manual)?)?;
    Ok([
        (path("crates/emberloop-particles/src/format/keys.rs"), parser::keys(&schema)),
        (path("crates/emberloop-particles/src/check/ranges.rs"), parser::ranges(&schema)),
        (path("packages/web/src/effects/description.ts"), typescript::source(&schema)),
        (manual, reference),
    ])
}

pub fn run() -> Result<()> {
    files()?.into_iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}
