//! Describes a string table.

use super::Report;
use crate::file::GivenFile;
use emberloop::Result;
use emberloop_strings::Table;
use serde_json::json;

pub fn report(file: &GivenFile) -> Result<Report> {
    file.with(|table: &Table, warnings| Ok(describe(table, warnings)))
}

fn describe(table: &Table, warnings: &[String]) -> Report {
    let characters = table.characters();
    let messages = Vec::from_iter(
        table.messages().map(|(key, variables)| json!({ "key": key, "variables": variables })),
    );
    let mut lines = vec![format!(
        "A string table, with {} messages and {} different characters",
        messages.len(),
        characters.len()
    )];
    lines.extend(table.messages().map(|(key, variables)| {
        format!("   {key}{}", String::from_iter(variables.iter().map(|name| format!(" ${name}"))))
    }));
    let facts = json!({
        "kind": "strings", "messages": messages, "characters": String::from_iter(characters),
        "warnings": warnings,
    });
    (facts, lines)
}
