//! From Fluent's syntax tree to a table's entries.

use crate::number::{MAX_DIGITS, Number, Style};
use crate::table::{Key, Mistake, Part};
use emberloop_core::text::brief;
use fluent_syntax::ast::{
    CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
    VariantKey,
};
use fluent_syntax::parser::{ErrorKind, ParserError, parse_runtime};
use fluent_syntax::unicode::unescape_unicode_to_string;
use std::collections::BTreeMap;

const MAX_WARNINGS: usize = 20;

type Entries = BTreeMap<String, Vec<Part>>;

/// The entries by key, and the options that were ignored.
pub fn entries(source: &str) -> Result<(Entries, Vec<Mistake>), Mistake> {
    crate::nesting::check(source)?;
    let resource = parse_runtime(source).map_err(|(_, errors)| explain(&errors[0], source))?;
    let (mut reader, mut entries) = (Reader { source, ignored: Vec::new() }, Entries::new());
    for entry in &resource.body {
        let (prefix, id, value, attributes) = match entry {
            Entry::Message(it) => ("", &it.id, it.value.as_ref(), &it.attributes),
            Entry::Term(it) => ("-", &it.id, Some(&it.value), &it.attributes),
            _ => continue,
        };
        let attributes = attributes.iter().map(|it| (Some(&it.id), &it.value));
        for (attribute, pattern) in value.map(|value| (None, value)).into_iter().chain(attributes) {
            let key = key(prefix, id, attribute);
            if entries.contains_key(&key) {
                let cause = format!("`{}` is defined twice", brief(&key));
                return Err(reader.mistake(attribute.unwrap_or(id), cause));
            } else if id.name.len() > 256 {
                return Err(reader.mistake(id, "a key may have at most 256 characters".into()));
            }
            entries.insert(key, reader.pattern(pattern)?);
        }
    }
    Ok((entries, reader.ignored))
}

/// The parser's words, or plainer ones for the mistakes that people make most.
fn explain(error: &ParserError, source: &str) -> Mistake {
    let start = error.slice.as_ref().map_or(0, |entry| entry.start);
    let cause = match &error.kind {
        ErrorKind::ExpectedToken('=') => {
            "expected `=` after a key of ASCII letters, digits, - and _".into()
        }
        ErrorKind::ExpectedToken('}') => "a `{` before this is not closed".into(),
        ErrorKind::ExpectedCharRange { .. } if error.pos.start == start => {
            "expected a key; indent a message's further lines with spaces".into()
        }
        ErrorKind::ExpectedCharRange { range } if range.starts_with('\n') => {
            "expected a new line after `->`".into()
        }
        ErrorKind::MissingDefaultVariant => {
            "one variant must be the default, as in `*[other]`".into()
        }
        ErrorKind::UnbalancedClosingBrace => {
            r#"this `}` closes nothing; write {"}"} to show one"#.into()
        }
        kind => {
            let words = brief(&kind.to_string());
            words[..1].to_lowercase() + &words[1..]
        }
    };
    Mistake { at: error.pos.start.min(source.len()), cause }
}

fn key(prefix: &str, id: &Identifier<&str>, attribute: Option<&Identifier<&str>>) -> String {
    match attribute {
        Some(attribute) => format!("{prefix}{}.{}", id.name, attribute.name),
        None => format!("{prefix}{}", id.name),
    }
}

struct Reader<'a> {
    source: &'a str,
    ignored: Vec<Mistake>,
}

impl Reader<'_> {
    /// The tree has no positions, but its names are slices of the source.
    fn mistake(&self, id: &Identifier<&str>, cause: String) -> Mistake {
        Mistake { at: id.name.as_ptr().addr() - self.source.as_ptr().addr(), cause }
    }

    fn pattern(&mut self, pattern: &Pattern<&str>) -> Result<Vec<Part>, Mistake> {
        let parts = pattern.elements.iter().map(|element| match element {
            PatternElement::TextElement { value } => Ok(Part::Text((*value).into())),
            PatternElement::Placeable { expression } => self.expression(expression),
        });
        parts.collect()
    }

    fn expression(&mut self, expression: &Expression<&str>) -> Result<Part, Mistake> {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline),
            Expression::Select { selector, variants } => (self.inline(selector)?, variants),
        };
        let default = variants.iter().position(|variant| variant.default).unwrap_or(0);
        let variants = variants.iter().map(|variant| {
            let key = match variant.key {
                VariantKey::Identifier { name } => Key::Name(name.into()),
                VariantKey::NumberLiteral { value } => Key::Number(Number::literal(value).value),
            };
            Ok((key, self.pattern(&variant.value)?))
        });
        Ok(Part::Select(selector.into(), variants.collect::<Result<_, _>>()?, default))
    }

    fn inline(&mut self, inline: &InlineExpression<&str>) -> Result<Part, Mistake> {
        use InlineExpression::*;
        Ok(match inline {
            StringLiteral { value } => Part::Text(unescape_unicode_to_string(value).into()),
            NumberLiteral { value } => Part::Number(Number::literal(value)),
            VariableReference { id } => Part::Variable(id.name.into()),
            MessageReference { id, attribute } => Part::Message(key("", id, attribute.as_ref())),
            TermReference { id, attribute, arguments } => {
                let named = arguments.iter().flat_map(|arguments| &arguments.named);
                let named = named.map(|it| Ok((it.name.name.into(), self.inline(&it.value)?)));
                Part::Term(key("-", id, attribute.as_ref()), named.collect::<Result<_, _>>()?)
            }
            FunctionReference { id, arguments } => self.call(id, arguments)?,
            Placeable { expression } => self.expression(expression)?,
        })
    }

    fn call(
        &mut self,
        id: &Identifier<&str>,
        arguments: &CallArguments<&str>,
    ) -> Result<Part, Mistake> {
        let ("NUMBER", [number]) = (id.name, &arguments.positional[..]) else {
            return Err(self.mistake(id, "the only function is NUMBER, of one value".into()));
        };
        let mut style = Style::default();
        for option in &arguments.named {
            let value = match option.value {
                InlineExpression::StringLiteral { value } => value,
                InlineExpression::NumberLiteral { value } => value,
                _ => "",
            };
            let name = option.name.name;
            let digits = || {
                value.parse().ok().filter(|digits| *digits <= MAX_DIGITS).ok_or_else(|| {
                    self.mistake(&option.name, format!("{name} must be from 0 to {MAX_DIGITS}"))
                })
            };
            match (name, value) {
                ("minimumFractionDigits", _) => style.least_digits = Some(digits()?),
                ("maximumFractionDigits", _) => style.most_digits = Some(digits()?),
                ("type", "ordinal" | "cardinal") => style.is_ordinal = value == "ordinal",
                _ if self.ignored.len() < MAX_WARNINGS => {
                    let cause = format!("NUMBER's option `{}` is ignored", brief(name));
                    self.ignored.push(self.mistake(&option.name, cause));
                }
                _ => {}
            }
        }
        Ok(Part::Styled(self.inline(number)?.into(), style))
    }
}
