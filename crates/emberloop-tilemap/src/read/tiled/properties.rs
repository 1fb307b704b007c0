//! Custom properties, of every type.

use crate::read::Read;
use crate::read::files::Files;
use crate::read::node::{Json, Node};
use crate::{Properties, Property};

/// Those of a map, layer, tileset, tile or object in the file at `path`.
pub(super) fn of(owner: &Node, path: &str, files: &Files) -> Read<Properties> {
    // Before Tiled 1.2, JSON had them in an object.
    if let Some(table) = owner.json("properties").filter(|table| table.raw.starts_with('{')) {
        return in_table(&table.node()?, path, files);
    }
    let holder = if owner.is_xml() { owner.child("properties")? } else { Some(owner.clone()) };
    let Some(holder) = holder else { return Ok(Properties::default()) };
    let entry = |node: Read<Node>| {
        node.and_then(|node| Ok((node.string("name"), typed(&node, path, files)?)))
    };
    holder.list(&["property"], "properties")?.map(entry).collect()
}

fn typed(node: &Node, path: &str, files: &Files) -> Read<Property> {
    let text = || node.word("value").unwrap_or_else(|| node.content("value")).into_owned();
    Ok(match node.text("type").as_deref().unwrap_or_default() {
        "bool" => Property::Bool(node.flag("value", false)?),
        "int" => Property::Int(node.int("value", i64::MIN..=i64::MAX, Some(0))?),
        "float" => match node.word("value").map_or(Ok(0.0), |text| text.trim().parse()) {
            Ok(number) => Property::Float(number),
            Err(_) => return node.mismatch("value", "a number"),
        },
        "color" => node.color("value")?.map_or(Property::Empty, Property::Color),
        "file" | "object" if ["", "0"].contains(&&*text()) => Property::Empty,
        // It may be a note for the designer, and so may lead anywhere: `load` will refuse it.
        "file" => Property::File(files.resolve(path, &text()).unwrap_or_else(|_| text())),
        "object" => Property::Object(text()),
        "class" => Property::Class(match node.json("value") {
            Some(table) => in_table(&table.node()?, path, files)?,
            None => of(node, path, files)?,
        }),
        "list" => Property::List(
            node.list(&["item"], "value")?
                .map(|item| typed(&item?, path, files))
                .collect::<Read<_>>()?,
        ),
        _ => Property::Text(text()),
    })
}

/// Those in a JSON object, by their keys.
pub(super) fn in_table(table: &Node, path: &str, files: &Files) -> Read<Properties> {
    let entry = |(name, value): (&str, Json)| Ok((name.to_owned(), untyped(value, path, files)?));
    table.fields().into_iter().map(entry).collect()
}

/// In JSON, the members of a class do not say their types.
fn untyped(value: Json, path: &str, files: &Files) -> Read<Property> {
    Ok(match value.raw.as_bytes().first() {
        Some(b'{') => Property::Class(in_table(&value.node()?, path, files)?),
        Some(b'[') => {
            let item = |item: Json| {
                if item.raw.starts_with('{') {
                    typed(&item.node()?, path, files)
                } else {
                    untyped(item, path, files)
                }
            };
            Property::List(value.items()?.into_iter().map(item).collect::<Read<_>>()?)
        }
        Some(b'"') => Property::Text(value.parse()?),
        Some(b't' | b'f') => Property::Bool(value.parse()?),
        Some(b'n') => Property::Empty,
        _ => {
            value.raw.parse().map(Property::Int).or_else(|_| value.parse().map(Property::Float))?
        }
    })
}
