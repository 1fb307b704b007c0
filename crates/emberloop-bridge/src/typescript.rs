//! Writes `packages/canvas/src/commands.ts` from the [definitions](crate::commands).

use crate::commands::{DEFINITIONS, Definition, Kind};
use crate::styles::FILTERS;
use emberloop_canvas::Composite;

/// The source of the script's side. A test holds the checked-in file to it.
pub fn source() -> String {
    let quoted =
        |names: Vec<&str>| String::from_iter(names.iter().map(|it| format!("  {it:?},\n")));
    let operators = quoted(Composite::all().map(Composite::name).collect());
    let filters = quoted(FILTERS.map(|filter| filter.0).into());
    format!(
        "// Made from crates/emberloop-bridge/src/commands.rs, whose tests say how to make it again.\n\n\
         import {{ Words }} from \"./words\";\n\n\
         /** The values of `globalCompositeOperation`, each at its number. */\n\
         export const OPERATORS: string[] = [\n{operators}];\n\n\
         /** The filters, each at its number. */\n\
         export const FILTERS: string[] = [\n{filters}];\n\n{}",
        writer(DEFINITIONS, "", "Words")
    )
}

/// An `Opcode` and a class `Commands` that extends `base`, with `prefix` before both names.
pub fn writer(definitions: &[Definition], prefix: &str, base: &str) -> String {
    let numbers = definitions.iter().map(|it| format!("  {} = {},\n", it.name, it.number));
    let numbers = String::from_iter(numbers);
    let methods = Vec::from_iter(definitions.iter().map(method)).join("\n");
    format!(
        "/** The number that each command starts with. */\n\
         export enum {prefix}Opcode {{\n{numbers}}}\n\n\
         /** Writes commands. One that ends in a list takes its length in words, and gives where to write it. */\n\
         export class {prefix}Commands extends {base} {{\n{methods}}}\n"
    )
}

fn method(Definition { number, name, about, fields }: &Definition) -> String {
    let (mut parameters, mut lines, mut list) = (Vec::new(), String::new(), None);
    for (place, &(field, kind)) in (1..).zip(*fields) {
        let field = camel_case(field);
        let (r#type, array, value) = match kind {
            Kind::Float => ("number", "floats", field.clone()),
            Kind::Whole | Kind::List => ("number", "ints", field.clone()),
            Kind::Flag => ("boolean", "ints", format!("{field} ? 1 : 0")),
        };
        parameters.push(format!("{field}: {type}"));
        lines += &format!("    this.{array}[at + {place}] = {value};\n");
        list = (kind == Kind::List).then_some(field);
    }
    let size = 1 + fields.len();
    let (result, room, end) = match list {
        Some(list) => ("number", format!("{size} + {list}"), format!("    return at + {size};\n")),
        None => ("void", size.to_string(), String::new()),
    };
    format!(
        "  /**{} */\n  {}{}({}): {result} {{\n    const at = this.reserve({room});\n    \
         this.ints[at] = {number};\n{lines}{end}  }}\n",
        about.join("\n   *"),
        name[..1].to_lowercase(),
        &name[1..],
        parameters.join(", "),
    )
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |all, word| all + &word[..1].to_uppercase() + &word[1..])
}
