//! The schema says what the parser does.

use super::{Field, Schema, files, written};
use emberloop::particles::Effect;
use serde_json::{Value, json};

/// One field of one table, and the keys that lead to that from the top of a file.
struct Place<'a> {
    schema: &'a Schema,
    way: Vec<&'a Field>,
    table: &'a str,
    field: &'a Field,
}

fn places(schema: &Schema) -> Vec<Place<'_>> {
    let (mut places, mut tables) = (Vec::new(), vec![("effect", Vec::new())]);
    while let Some((table, way)) = tables.pop() {
        for field in schema.fields_of(&schema.tables[table]) {
            if field.kind == "table" {
                tables.push((&field.table, [&way[..], &[field]].concat()));
            }
            places.push(Place { schema, way: way.clone(), table, field });
        }
    }
    places
}

/// What the editor first gives a field.
fn start(schema: &Schema, table: &str, key: &str) -> Value {
    static ALL: std::sync::LazyLock<Value> =
        std::sync::LazyLock::new(|| packager::schema::read().unwrap());
    let names = [Some(table), schema.tables[table].extends.as_deref()].into_iter().flatten();
    let mut fields = names.flat_map(|name| ALL["tables"][name]["fields"].as_array().unwrap());
    let field = fields.find(|field| field["key"] == key).unwrap();
    match (field.get("start"), field["table"].as_str()) {
        (Some(start), _) => start.clone(),
        (None, Some(inner)) if field["list"] == true => json!([least(schema, inner, "")]),
        (None, Some(inner)) => least(schema, inner, ""),
        (None, None) if field["kind"] == "truth" => json!(true),
        (None, None) => field.get("default").cloned().unwrap_or(json!("some name")),
    }
}

/// A table with only what it must have to take `key`.
fn least(schema: &Schema, name: &str, key: &str) -> Value {
    let table = &schema.tables[name];
    let needed = |key: &str| table.fields.iter().find(|it| it.key == key)?.with.clone();
    let mut keys = Vec::from_iter(std::iter::successors(needed(key), |key| needed(key)));
    keys.extend(table.fields.iter().filter(|it| it.required).map(|it| it.key.clone()));
    keys.extend(table.short.first().cloned());
    if !table.one_of.iter().any(|it| it == key || keys.contains(it)) {
        keys.extend(table.one_of.first().cloned());
    }
    Value::Object(keys.into_iter().map(|key| (key.clone(), start(schema, name, &key))).collect())
}

impl Place<'_> {
    /// Every setting of an effect in which the field has that value, or else the error.
    fn parse(&self, value: Option<Value>) -> Result<String, String> {
        let mut inner = least(self.schema, self.table, &self.field.key);
        if let Some(value) = value {
            if matches!(value.as_str(), Some("loop" | "loop-from-random" | "once")) {
                inner["fps"] = json!(12);
            }
            inner[&self.field.key] = value;
        }
        for (index, field) in self.way.iter().enumerate().rev() {
            let outer = index.checked_sub(1).map_or("effect", |index| &self.way[index].table);
            let mut table = least(self.schema, outer, &field.key);
            table[&field.key] = if field.list { json!([inner]) } else { inner };
            inner = table;
        }
        if self.field.key != "camera" && inner.get("camera").is_none() {
            inner["camera"] = json!({});
        }
        inner["emitter"] = json!([inner["emitter"], { "name": "child" }]);
        let pairs = inner.as_object().unwrap().iter();
        let text = String::from_iter(pairs.map(|(key, it)| format!("{key} = {}\n", written(it))));
        let effect = text.parse::<Effect>().map_err(|error| format!("{error}\n{text}"))?;
        // Each image has an id of its own.
        let all = format!("{:#?}", effect.to_builder());
        Ok(all.lines().filter(|line| !line.trim_start().starts_with("id: ")).collect())
    }

    fn start(&self) -> Value {
        start(self.schema, self.table, &self.field.key)
    }
}

#[test]
fn what_is_made_from_it_is_current() {
    for (path, text) in files().unwrap() {
        let found = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        assert!(found == text, "{} is stale: run `cargo xtask schema`", path.display());
    }
}

#[test]
fn each_field_takes_its_starting_value_and_has_its_default() {
    let schema = Schema::read().unwrap();
    for place in places(&schema) {
        place.parse(Some(place.start())).unwrap();
        if let Some(default) = &place.field.default {
            let given = place.parse(Some(default.clone())).unwrap();
            assert!(given == place.parse(None).unwrap(), "{}.{}", place.table, place.field.key);
        }
    }
}

#[test]
fn each_field_has_its_limit() {
    fn filled(value: Value, number: f64) -> Value {
        match value {
            Value::Array(items) => items.into_iter().map(|item| filled(item, number)).collect(),
            _ => json!(number),
        }
    }
    let schema = Schema::read().unwrap();
    for place in places(&schema) {
        let Some([least, most]) = schema.range_of(place.field) else { continue };
        let error = place.parse(Some(filled(place.start(), most * 2.0))).map(drop).unwrap_err();
        assert!(error.contains(&format!("must be from {least} to {most}")), "{error}");
    }
}

#[test]
fn each_field_has_its_choices() {
    let schema = Schema::read().unwrap();
    for place in places(&schema).iter().filter(|place| !place.field.choices.is_empty()) {
        let Field { choices, kind, .. } = place.field;
        choices.iter().for_each(|choice| _ = place.parse(Some(json!(choice))).unwrap());
        let (stray, listed) = match &**kind {
            "texture" => {
                (json!("builtin:xxxxxxxxxxxxxxxxxx"), format!("are {}\n", choices.join(", ")))
            }
            _ => (json!(1), format!("one of \"{}\", not", choices.join("\", \""))),
        };
        let error = place.parse(Some(stray)).map(drop).unwrap_err();
        assert!(error.contains(&listed), "{error}");
    }
}
