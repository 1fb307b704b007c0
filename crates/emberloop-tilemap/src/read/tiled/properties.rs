//! Custom properties, of every type.

use crate::read::Read;
use crate::read::files::Files;
use crate::read::node::{Json, Node};
use crate::{Properties, Property};

/// Those of a map, layer, tileset, tile or object in the file at `path`.
pub(super) fn of(owner: &Node, path: &str, files: &Files) -> Read<Properties> {
    // Before Tiled 1.2, JSON had them in an object.
    if let Some(table) = owner.json("properties").filter(|table| table.raw.starts_with('{')) {
        return with_types(&table.node()?, owner.child("propertytypes")?.as_ref(), path, files);
    }
    let holder = if owner.is_xml() { owner.child("properties")? } else { Some(owner.clone()) };
    let Some(holder) = holder else { return Ok(Properties::default()) };
    let entry = |node: Read<Node>| {
        node.and_then(|node| Ok((node.string("name"), typed(&node, path, files)?)))
    };
    holder.list(&["property"], "properties")?.map(entry).collect()
}

fn typed(node: &Node, path: &str, files: &Files) -> Read<Property> {
    of_type(&node.text("type").unwrap_or_default(), node, "value", path, files)
}

/// The value that `node` has under `key`.
fn of_type(kind: &str, node: &Node, key: &str, path: &str, files: &Files) -> Read<Property> {
    let text = || node.word(key).unwrap_or_else(|| node.content(key)).into_owned();
    Ok(match kind {
        "bool" => Property::Bool(node.flag(key, false)?),
        "int" => Property::Int(node.int(key, i64::MIN..=i64::MAX, Some(0))?),
        "float" => match node.word(key).map_or(Ok(0.0), |text| text.trim().parse()) {
            Ok(number) => Property::Float(number),
            Err(_) => return node.mismatch(key, "a number"),
        },
        "color" => node.color(key)?.map_or(Property::Empty, Property::Color),
        "file" | "object" if ["", "0"].contains(&&*text()) => Property::Empty,
        // It may be a note for the designer, and so may lead anywhere: `load` will refuse it.
        "file" => Property::File(files.resolve(path, &text()).unwrap_or_else(|_| text())),
        "object" => Property::Object(text()),
        "class" => Property::Class(match node.json(key) {
            Some(table) => in_table(&table.node()?, path, files)?,
            None => of(node, path, files)?,
        }),
        "list" => Property::List(
            node.list(&["item"], key)?
                .map(|item| typed(&item?, path, files))
                .collect::<Read<_>>()?,
        ),
        _ => Property::Text(text()),
    })
}

/// Those in a JSON object, whose types may be in another with the same keys.
pub(super) fn with_types(
    table: &Node,
    types: Option<&Node>,
    path: &str,
    files: &Files,
) -> Read<Properties> {
    let entry = |(name, value): (&str, Json)| {
        // In this form, the items of a list have no types.
        let kind = types.and_then(|types| types.word(name)).filter(|kind| kind != "list");
        let value = match kind {
            Some(kind) => of_type(&kind, table, name, path, files),
            None => untyped(value, path, files),
        };
        Ok((name.to_owned(), value?))
    };
    table.fields().into_iter().map(entry).collect()
}

fn in_table(table: &Node, path: &str, files: &Files) -> Read<Properties> {
    with_types(table, None, path, files)
}

/// In JSON, the members of a class do not say their types.
fn untyped(value: Json, path: &str, files: &Files) -> Read<Property> {
    Ok(match value.raw.as_bytes().first() {
        Some(b'{') => Property::Class(in_table(&value.node()?, path, files)?),
        Some(b'[') => {
            let item = |item: Json| {
                let node = item.raw.starts_with('{').then(|| item.node()).transpose()?;
                match node.filter(|node| node.has("type") && node.has("value")) {
                    Some(node) => typed(&node, path, files),
                    None => untyped(item, path, files),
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
