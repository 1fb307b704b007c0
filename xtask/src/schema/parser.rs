//! The keys that the parser takes, and the limits that it checks.

use super::{Limit, NOTICE, Schema};

pub(super) fn keys(schema: &Schema) -> String {
    let mut text = format!("//! The keys of each table of the format.\n//!\n//! {NOTICE}\n\n");
    let is_base = |name| schema.tables.values().any(|it| it.extends.as_ref() == Some(name));
    for (name, table) in schema.tables.iter().filter(|(name, _)| !is_base(*name)) {
        let name = name.to_uppercase();
        text += &list(&name, &Vec::from_iter(schema.fields_of(table).map(|it| it.key.clone())));
        if !table.one_of.is_empty() {
            text += &list(&format!("{name}_ONE_OF"), &table.one_of);
        }
    }
    text
}

fn list(name: &str, words: &[String]) -> String {
    let quoted = Vec::from_iter(words.iter().map(|word| format!("{word:?}")));
    let lines = Vec::from_iter(quoted.chunks(6).map(|line| line.join(", ")));
    let items = match &lines[..] {
        [only] => only.clone(),
        _ => format!("\n    {},\n", lines.join(",\n    ")),
    };
    format!("pub const {name}: &[&str] = &[{items}];\n")
}

pub(super) fn ranges(schema: &Schema) -> String {
    let mut text = format!(
        "//! The limit of each kind of setting.\n//!\n//! {NOTICE}\n\nuse super::Limit;\n\n"
    );
    for (name, Limit { range: [least, most], words, .. }) in &schema.limits {
        let (name, words) = (name.to_uppercase(), format!(" {words}"));
        let words = words.trim_end();
        text += &format!("pub const {name}: Limit = Limit::new({least:?}, {most:?}, {words:?});\n");
    }
    text
}
