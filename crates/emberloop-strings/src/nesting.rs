//! Refuses what Fluent's parser cannot be given: it recurses without a limit, compares every named
//! argument with every other, and can cut a character in two when an escape is wrong.

use crate::table::Mistake;

const MAX_DEPTH: usize = 16;
const MAX_NAMED_ARGUMENTS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Expression,
    Variants,
}

/// Where this reads a file differently from the parser, the parser has met an error, and so skips
/// to the next entry, where both start afresh.
pub fn check(source: &str) -> Result<(), Mistake> {
    let (mut open, mut named, mut start) = (Vec::new(), 0, 0);
    for line in source.split_inclusive('\n').map(str::as_bytes) {
        if begins_entry(line) {
            open.clear();
            named = 0;
        }
        let mut at = if line[0] == b'#' { line.len() } else { 0 };
        while at < line.len() {
            let refuse = |cause: String| Err(Mistake { at: start + at, cause });
            match (&line[at..], open.last() == Some(&Within::Expression)) {
                ([b'{', ..], _) | ([b'(', ..], true) => open.push(Within::Expression),
                ([b'}', ..], _) | ([b')', ..], true) => _ = open.pop(),
                ([b'-', b'>', ..], true) => {
                    open.pop();
                    open.push(Within::Variants);
                }
                ([b':', ..], true) => named += 1,
                ([b'"', rest @ ..], true) => {
                    let Some(length) = literal_length(rest) else {
                        return refuse(
                            r#"the escapes in quoted text are \", \\, \uXXXX and \UXXXXXX"#.into(),
                        );
                    };
                    at += length + 2;
                    continue;
                }
                _ => {}
            }
            if open.len() > MAX_DEPTH {
                return refuse(format!("brackets are nested more than {MAX_DEPTH} deep"));
            } else if named > MAX_NAMED_ARGUMENTS {
                return refuse(format!("a message has more than {MAX_NAMED_ARGUMENTS} options"));
            }
            at += 1;
        }
        start += line.len();
    }
    Ok(())
}

fn begins_entry(line: &[u8]) -> bool {
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let name = line.iter().take_while(is_name).count();
    name > 0 && line[name..].iter().find(|byte| **byte != b' ') == Some(&b'=')
}

/// The bytes before the closing quote or the end of the line, unless an escape is wrong.
fn literal_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        let digits = match &text[at..] {
            [] | [b'"', ..] => return Some(at),
            [b'\\', b'\\' | b'"', ..] => 0,
            [b'\\', b'u', ..] => 4,
            [b'\\', b'U', ..] => 6,
            [b'\\', ..] => return None,
            _ => {
                at += 1;
                continue;
            }
        };
        text.get(at + 2..at + 2 + digits)?.iter().all(u8::is_ascii_hexdigit).then_some(())?;
        at += 2 + digits;
    }
}
