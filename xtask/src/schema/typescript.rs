//! The types of an effect that is written as an object.

use super::{Field, NOTICE, Schema, Table, written};

pub(super) fn source(schema: &Schema) -> String {
    let mut text = format!(
        "// An effect as an object. Its keys are those of the file format in camel case.\n\
         // {NOTICE}\n\n\
         import type {{ Curve, NumberRange, OneOrMany, ParticleColor, Point }} from \"./values\";\n"
    );
    for table in schema.tables.values() {
        text += &format!("\n/** {} */\n{}\n", table.about, declaration(schema, table));
    }
    text
}

fn declaration(schema: &Schema, table: &Table) -> String {
    let name = &table.r#type;
    let is_choice = |field: &&Field| table.one_of.contains(&field.key);
    // An object is always of the present format.
    let rest = table.fields.iter().filter(|field| !is_choice(field) && field.key != "format");
    let rest = String::from_iter(rest.map(|field| member(schema, field, field.required)));
    if table.one_of.is_empty() {
        let base =
            table.extends.as_ref().map(|it| format!(" extends {}", schema.tables[it].r#type));
        return format!("export interface {name}{} {{\n{rest}}}", base.unwrap_or_default());
    }
    let choices = table.fields.iter().filter(is_choice);
    let choices = Vec::from_iter(choices.map(|it| format!("{{\n{}}}", member(schema, it, true))));
    let word = table.word.as_ref().map(|word| format!("{word:?} | ")).unwrap_or_default();
    let rest = if rest.is_empty() { rest } else { format!(" & {{\n{rest}}}") };
    format!("export type {name} = {word}({}){rest};", choices.join(" | "))
}

fn member(schema: &Schema, field: &Field, is_required: bool) -> String {
    let default = field.default.as_ref().map(|it| format!("Default: {}", written(it)));
    let sentences = [Some(field.en[1].clone()), Some(schema.extent_of(field)), default];
    let sentences = Vec::from_iter(sentences.into_iter().flatten().filter(|it| !it.is_empty()));
    let (help, mark) = (camel_case(&sentences.join(". ")), if is_required { "" } else { "?" });
    format!("  /** {help}. */\n  {}{mark}: {};\n", camel_case(&field.key), type_of(schema, field))
}

fn type_of(schema: &Schema, field: &Field) -> String {
    let one = match &*field.kind {
        "number" | "whole" => "number".into(),
        "range" | "count" => "NumberRange".into(),
        "truth" => "boolean".into(),
        "choice" => Vec::from_iter(field.choices.iter().map(|it| format!("{it:?}"))).join(" | "),
        "point" => "Point".into(),
        "points" => "Point[]".into(),
        "lines" => "Point[][]".into(),
        "numbers" => format!("[{}: number]", field.parts.join(": number, ")),
        "color" => "ParticleColor".into(),
        "curve" => "Curve".into(),
        "gradient" => "Curve<ParticleColor>".into(),
        "table" => return type_of_table(schema, field),
        _ => "string".into(),
    };
    if field.many { format!("OneOrMany<{one}>") } else { one }
}

fn type_of_table(schema: &Schema, field: &Field) -> String {
    let table = &schema.tables[&field.table];
    let short = table.fields.iter().filter(|it| table.short.contains(&it.key));
    let short = String::from_iter(short.map(|it| type_of(schema, it) + " | "));
    match (&table.r#type, field.many) {
        (name, _) if field.list => format!("({short}{name})[]"),
        (name, false) => format!("{short}{name}"),
        // A list of bare numbers would be taken for one range or point.
        (name, true) if !short.starts_with("string") => format!("{short}OneOrMany<{name}>"),
        (name, true) => format!("OneOrMany<{short}{name}>"),
    }
}

fn camel_case(text: &str) -> String {
    let mut words = text.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |all, word| all + &word[..1].to_uppercase() + &word[1..])
}
