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

/// The entries by key, and warnings of what may not be read as it was meant.
pub fn entries(source: &str) -> Result<(Entries, Vec<Mistake>), Mistake> {
    crate::nesting::check(source)?;
    let resource = parse_runtime(source).map_err(|(_, errors)| explain(&errors[0], source))?;
    let (mut reader, mut entries) = (Reader { source, warnings: Vec::new() }, Entries::new());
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
    Ok((entries, reader.warnings))
}

/// The parser's words, or plainer ones for the mistakes that people make most.
fn explain(error: &ParserError, source: &str) -> Mistake {
    let start = error.slice.as_ref().map_or(0, |entry| entry.start);
    let entry = error.slice.clone().and_then(|entry| source.get(entry)).unwrap_or_default();
    if let Some(mistake) = entry.lines().find_map(|line| wrong_indent(line, source)) {
        return mistake;
    }
    let cause = match &error.kind {
        ErrorKind::ExpectedToken('=') => {
            "expected `=` after a key of ASCII letters, digits, - and _".into()
        }
        ErrorKind::ExpectedToken('}') => "a `{` before this is not closed".into(),
        ErrorKind::ExpectedCharRange { .. } if error.pos.start == start => wrong_start(entry),
        ErrorKind::ExpectedMessageField { entry_id }
        | ErrorKind::ExpectedTermField { entry_id } => {
            match entry.lines().skip(1).find(|line| !line.trim().is_empty()) {
                Some(line) => {
                    return Mistake { at: offset(line, source), cause: wrong_start(line) };
                }
                None => format!(
                    r#"`{}` has no text; remove it, or write {{""}} to show none"#,
                    brief(entry_id)
                ),
            }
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

/// Why a line is neither an entry nor a part of the one above.
fn wrong_start(line: &str) -> String {
    match line.strip_prefix(' ').and_then(|rest| rest.trim_start().chars().next()) {
        Some('.') => {
            r#"this attribute has a mistake; to start text with a dot, write {"."}"#.into()
        }
        Some(first @ ('[' | '*' | '}')) => {
            format!(r#"to start a line of text with `{first}`, write {{"{first}"}}"#)
        }
        Some(_) => "a key or a comment must have no spaces before it".into(),
        None => "expected a key; indent a message's further lines with spaces".into(),
    }
}

/// Fluent indents only with plain spaces. After one of those, any other kind is text, which is
/// meant unless a variant follows.
fn wrong_indent(line: &str, source: &str) -> Option<Mistake> {
    let rest = line.trim_start_matches(' ');
    let space = rest.chars().next().filter(|first| first.is_whitespace())?;
    let variant = rest.trim_start().trim_start_matches('*').strip_prefix('[');
    let is_variant =
        variant.and_then(|it| it.split_once(']')).is_some_and(|(key, _)| is_key(key.trim()));
    (rest.len() == line.len() || is_variant).then(|| {
        let name = match space {
            '\t' => "a tab".into(),
            _ => format!("U+{:04X}", u32::from(space)),
        };
        Mistake { at: offset(rest, source), cause: format!("indent with plain spaces, not {name}") }
    })
}

fn is_key(word: &str) -> bool {
    !word.is_empty()
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// The tree has no positions, but its names and text are slices of the source.
fn offset(part: &str, source: &str) -> usize {
    part.as_ptr().addr() - source.as_ptr().addr()
}

fn key(prefix: &str, id: &Identifier<&str>, attribute: Option<&Identifier<&str>>) -> String {
    match attribute {
        Some(attribute) => format!("{prefix}{}.{}", id.name, attribute.name),
        None => format!("{prefix}{}", id.name),
    }
}

struct Reader<'a> {
    source: &'a str,
    warnings: Vec<Mistake>,
}

impl Reader<'_> {
    fn mistake(&self, id: &Identifier<&str>, cause: String) -> Mistake {
        Mistake { at: offset(id.name, self.source), cause }
    }

    fn pattern(&mut self, pattern: &Pattern<&str>) -> Result<Vec<Part>, Mistake> {
        let parts = pattern.elements.iter().map(|element| match element {
            PatternElement::TextElement { value } => {
                if self.warnings.len() < MAX_WARNINGS {
                    self.warnings.extend(self.swallowed(value));
                }
                Ok(Part::Text((*value).into()))
            }
            PatternElement::Placeable { expression } => self.expression(expression),
        });
        parts.collect()
    }

    /// A line that was likely meant for a message or a variant, and that its indent has made text.
    fn swallowed(&self, text: &str) -> Option<Mistake> {
        let start = offset(text, self.source);
        let before = self.source[..start].trim_end_matches(' ').strip_suffix('\n')?;
        let line = self.source[before.len() + 1..].lines().next()?;
        wrong_indent(line, self.source).or_else(|| {
            let key = line.split_once('=')?.0.trim_matches(' ');
            (is_key(key) && key.starts_with(|first: char| first.is_ascii_lowercase())).then(|| {
                Mistake {
                    at: offset(key, self.source),
                    cause: format!(
                        "`{}` is indented, so it is text of the message above and no key",
                        brief(key)
                    ),
                }
            })
        })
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
                _ if self.warnings.len() < MAX_WARNINGS => {
                    let cause = format!("NUMBER's option `{}` is ignored", brief(name));
                    self.warnings.push(self.mistake(&option.name, cause));
                }
                _ => {}
            }
        }
        Ok(Part::Styled(self.inline(number)?.into(), style))
    }
}
