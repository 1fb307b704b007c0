//! Putting one message together.

use crate::argument::{StringArgument, Value};
use crate::language::Plurals;
use crate::number::Number;
use crate::table::{Key, Part};
use emberloop_core::text::brief;

/// Messages can name each other in a ring, or so that each doubles the last.
const MAX_DEPTH: usize = 32;
const MAX_STEPS: usize = 10_000;
const MAX_BYTES: usize = 64 << 10;

/// An entry, with the rules of the language that it is written in.
pub type Found<'a> = (&'a [Part], &'a Plurals);

#[derive(Clone, Copy)]
pub enum Arguments<'a> {
    Game(&'a [(&'a str, &'a dyn StringArgument)]),
    Term(&'a [(String, Part)]),
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    plurals: &'a Plurals,
    arguments: Arguments<'a>,
    depth: usize,
}

/// The message has passed a limit.
struct Endless;

pub struct Writer<'a> {
    find: &'a dyn Fn(&str) -> Option<Found<'a>>,
    steps: usize,
    bytes: usize,
    problem: Option<String>,
}

impl<'a> Writer<'a> {
    /// The text of the message `key`, which has `{name}` for whatever is missing, and the first thing
    /// that was wrong with it.
    pub fn message(
        key: &str,
        (parts, plurals): Found<'a>,
        arguments: Arguments<'a>,
        find: &'a dyn Fn(&str) -> Option<Found<'a>>,
    ) -> (String, Option<String>) {
        let mut writer = Self { find, steps: 0, bytes: 0, problem: None };
        match writer.pattern(parts, Scope { plurals, arguments, depth: 0 }) {
            Ok(text) => (text, writer.problem),
            Err(Endless) => {
                let cause = format!("names itself, or grows past {} KiB", MAX_BYTES >> 10);
                (key.into(), Some(cause))
            }
        }
    }

    fn pattern(&mut self, parts: &'a [Part], scope: Scope<'a>) -> Result<String, Endless> {
        let mut text = String::new();
        for part in parts {
            match self.value(part, scope)? {
                Value::Text(piece) => text += &piece,
                Value::Number(number) => text += &number.text(),
            }
        }
        Ok(text)
    }

    fn value(&mut self, part: &'a Part, scope: Scope<'a>) -> Result<Value<'a>, Endless> {
        let scope = Scope { depth: scope.depth + 1, ..scope };
        self.steps += if let Part::Select(_, variants, _) = part { variants.len() } else { 1 };
        self.bytes += if let Part::Text(text) = part { text.len() } else { 0 };
        if scope.depth > MAX_DEPTH || self.steps > MAX_STEPS || self.bytes > MAX_BYTES {
            return Err(Endless);
        }
        Ok(match part {
            Part::Text(text) => Value::Text(text.into()),
            Part::Number(number) => Value::Number(*number),
            Part::Variable(name) => self.variable(name, scope)?,
            Part::Message(key) => self.reference(key, scope)?,
            Part::Term(key, arguments) => {
                self.reference(key, Scope { arguments: Arguments::Term(arguments), ..scope })?
            }
            Part::Styled(number, style) => match self.value(number, scope)? {
                Value::Number(mut number) => {
                    number.style = *style;
                    Value::Number(number)
                }
                text => text,
            },
            Part::Select(selector, variants, default) => {
                let chosen = match self.value(selector, scope)? {
                    Value::Text(text) => by_name(variants, &text),
                    Value::Number(number) => by_number(variants, &number)
                        .or_else(|| by_name(variants, scope.plurals.form(&number))),
                };
                Value::Text(self.pattern(&variants[chosen.unwrap_or(*default)].1, scope)?.into())
            }
        })
    }

    fn variable(&mut self, name: &str, scope: Scope<'a>) -> Result<Value<'a>, Endless> {
        let given = match scope.arguments {
            Arguments::Game(all) => all.iter().find(|it| it.0 == name).map(|it| it.1.to_value()),
            Arguments::Term(all) => {
                let part = all.iter().find(|it| it.0 == name);
                part.map(|it| self.value(&it.1, scope)).transpose()?
            }
        };
        Ok(given.unwrap_or_else(|| {
            // A term's arguments are optional: without one, it has its default variant.
            if let Arguments::Game(_) = scope.arguments {
                self.problem.get_or_insert_with(|| format!("needs the argument `{}`", brief(name)));
            }
            Value::Text(format!("{{${}}}", brief(name)).into())
        }))
    }

    fn reference(&mut self, key: &str, scope: Scope<'a>) -> Result<Value<'a>, Endless> {
        let Some((parts, plurals)) = (self.find)(key) else {
            let key = brief(key);
            self.problem.get_or_insert_with(|| format!("names `{key}`, which no table has"));
            return Ok(Value::Text(format!("{{{key}}}").into()));
        };
        Ok(Value::Text(self.pattern(parts, Scope { plurals, ..scope })?.into()))
    }
}

fn by_name(variants: &[(Key, Vec<Part>)], wanted: &str) -> Option<usize> {
    variants.iter().position(|(key, _)| matches!(key, Key::Name(name) if name == wanted))
}

fn by_number(variants: &[(Key, Vec<Part>)], wanted: &Number) -> Option<usize> {
    variants.iter().position(|(key, _)| matches!(key, Key::Number(value) if *value == wanted.value))
}
