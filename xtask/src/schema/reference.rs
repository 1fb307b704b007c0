//! The tables of the format's reference.

use super::{Field, Schema, written};
use anyhow::{Context, Result};

const MARK: &str = "<!-- schema: ";

/// Writes the table after each mark, which names a table of the schema and perhaps a group in it.
pub(super) fn fill(schema: &Schema, page: &str) -> Result<String> {
    let (mut text, mut lines) = (String::new(), page.lines().peekable());
    while let Some(line) = lines.next() {
        text += &format!("{line}\n");
        let Some(name) = line.strip_prefix(MARK).and_then(|it| it.strip_suffix(" -->")) else {
            continue;
        };
        while lines.next_if(|line| line.starts_with('|')).is_some() {}
        let (name, group) = name.split_once(' ').unwrap_or((name, ""));
        let table = schema.tables.get(name).with_context(|| format!("no table is {name}"))?;
        text += "| key | value | default | meaning |\n|---|---|---|---|\n";
        for field in table.fields.iter().filter(|field| field.group == group) {
            if name != "forces" {
                text += &row(schema, "", field);
                continue;
            }
            text += &format!("| **`{}`** | | | {} |\n", field.key, field.en[1]);
            let own = &schema.tables[&field.table].fields;
            text.extend(own.iter().map(|field| row(schema, ".", field)));
        }
    }
    Ok(text)
}

fn row(schema: &Schema, prefix: &str, field: &Field) -> String {
    let kind = match &*field.kind {
        "choice" => Vec::from_iter(field.choices.iter().map(|it| format!("`{it}`"))).join(", "),
        "numbers" => format!("`[{}]`", field.parts.join(", ")),
        "table" if field.many || field.list => "tables".into(),
        "color" => "colours".into(),
        "count" => "whole range".into(),
        "emitter" | "texture" => "text".into(),
        "number" | "truth" => String::new(),
        other => other.into(),
    };
    let value = format!("{kind} {}", schema.extent_of(field));
    let default = match &field.default {
        Some(value) => format!("`{}`", written(value)),
        None => if field.required { "required" } else { "" }.into(),
    };
    let needs = field.with.as_ref().map(|key| format!(". Needs `{key}`"));
    let bars = field.without.as_ref().map(|key| format!(". Not with `{key}`"));
    let meaning = field.en[1].clone() + &needs.or(bars).unwrap_or_default();
    format!("| `{prefix}{}` | {} | {default} | {meaning} |\n", field.key, value.trim())
        .replace("|  |", "| |")
}
