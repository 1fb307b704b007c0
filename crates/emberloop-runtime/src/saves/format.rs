//! A save as JSON. docs/saves.md describes it.

use emberloop_core::StateHash;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::sync::Arc;

const FORMAT: u64 = 2;

/// Each key's value as JSON.
pub(super) type Values = BTreeMap<String, Arc<str>>;

pub(super) struct Save {
    /// The game's own.
    pub version: u32,
    pub values: Values,
}

pub(super) enum Fault {
    Damaged(String),
    /// It has this format, which may mean anything by its other fields.
    Unknown(u64),
}

pub(super) struct Decoded {
    pub save: Result<Save, Fault>,
    /// As it is written. Two copies from one write have the same.
    pub checksum: Option<String>,
}

/// It passes over white space and the order of the keys, which an editor may change.
fn checksum(format: u64, version: u32, values: &Values) -> String {
    let tight = |json: &str| String::from_iter(json.split_ascii_whitespace());
    let header = if format == 1 { 0 } else { (format, version).state_hash() };
    let hashes = values.iter().map(|(key, json)| (&**key, tight(json)).state_hash());
    format!("{:016x}", hashes.fold(header, u64::wrapping_add))
}

/// One member of a JSON object.
pub(super) fn member(key: &str, json: &str) -> String {
    format!("{}: {json}", serde_json::to_string(key).expect("any string is JSON"))
}

pub(super) fn encode(version: u32, values: &Values) -> String {
    let lines = Vec::from_iter(values.iter().map(|(key, json)| member(key, json)));
    format!(
        "{{\n  \"format\": {FORMAT},\n  \"version\": {version},\n  \"checksum\": \"{}\",\n  \"values\": {{\n    {}\n  }}\n}}\n",
        checksum(FORMAT, version, values),
        lines.join(",\n    ")
    )
}

/// The members of a JSON object.
pub(super) fn members(json: &str) -> serde_json::Result<Values> {
    let raw: BTreeMap<String, &RawValue> = serde_json::from_str(json)?;
    Ok(raw.into_iter().map(|(key, raw)| (key, raw.get().into())).collect())
}

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let text = emberloop_core::text::decode(bytes).map_err(|error| error.to_string());
    let fields = text.and_then(|text| match text.trim() {
        "" => Err("it is empty".into()),
        text => members(text).map_err(|error| error.to_string()),
    });
    match fields {
        Ok(fields) => {
            let checksum = fields.get("checksum").map(|sum| sum.trim_matches('"').to_lowercase());
            Decoded { save: interpret(&fields, checksum.as_deref()), checksum }
        }
        Err(cause) => Decoded { save: Err(Fault::Damaged(cause)), checksum: None },
    }
}

fn interpret(fields: &Values, written: Option<&str>) -> Result<Save, Fault> {
    let field =
        |name: &str| fields.get(name).ok_or_else(|| Fault::Damaged(format!("it has no `{name}`")));
    let no_number = |name: &str| Fault::Damaged(format!("its `{name}` is no whole number"));
    let format = field("format")?.parse().map_err(|_| no_number("format"))?;
    if format > FORMAT {
        return Err(Fault::Unknown(format));
    }
    let version = field("version")?.parse().map_err(|_| no_number("version"))?;
    let values = members(field("values")?)
        .map_err(|_| Fault::Damaged("its `values` are no object".into()))?;
    if written.is_some_and(|written| written != checksum(format, version, &values)) {
        return Err(Fault::Damaged("it does not match its `checksum`".into()));
    }
    Ok(Save { version, values })
}
