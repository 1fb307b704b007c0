//! Text files as people save them.

/// Why bytes are not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {}", place.0, place.1, Self::CAUSE)]
pub struct NotText {
    /// The line and column, each from 1.
    pub place: (u32, u32),
}

impl NotText {
    /// The message without its place.
    pub const CAUSE: &str = "this is not UTF-8 text; save the file in that encoding";
}

/// The text of a file, [normalised](normalize). It is UTF-16 if a byte order mark says so, and
/// otherwise UTF-8.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    // The standard library's decoders, since `encoding_rs` would add its tables of legacy encodings
    // to every game: 128 kB of a web download.
    let (text, is_whole) = match bytes {
        [0xff, 0xfe, ..] => valid_utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => valid_utf16(bytes, u16::from_be_bytes),
        _ => {
            let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            (normalize(valid), valid.len() == bytes.len())
        }
    };
    if is_whole { Ok(text) } else { Err(NotText { place: place(&text, text.len()) }) }
}

/// The text as far as it is valid, and whether that is all of it.
fn valid_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let valid = String::from_iter(char::decode_utf16(units).map_while(Result::ok));
    (normalize(&valid), 2 * valid.encode_utf16().count() == bytes.len())
}

/// `text` with `\n` for every line ending, and without a byte order mark or padding at its end.
pub fn normalize(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The line and column, each from 1, of the byte `at`.
pub fn place(text: &str, at: usize) -> (u32, u32) {
    let (mut line, mut column) = (1, 1);
    for (_, character) in text.char_indices().take_while(|(start, _)| *start < at) {
        (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
    }
    (line, column)
}

/// At most 60 characters of a file's own text, for a message.
pub fn brief(text: &str) -> String {
    let cut: String = text.chars().take(60).collect();
    if cut.len() < text.len() { cut + "…" } else { cut }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn the_byte_order_mark_alone_chooses_the_encoding() {
        let saved = "\u{feff}a\r\n烟🎆\rb";
        for bytes in [saved.into(), utf16(saved, u16::to_le_bytes), utf16(saved, u16::to_be_bytes)]
        {
            assert_eq!(decode(&bytes).unwrap(), "a\n烟🎆\nb");
        }
        assert_eq!(decode(b"a\0b\0c").unwrap(), "a\0b\0c");
        assert_eq!(decode(b"").unwrap(), "");
    }

    #[test]
    fn bad_bytes_are_placed_as_an_editor_would_show_them() {
        let good = utf16("\u{feff}a\r\n烟", u16::to_le_bytes);
        let latin_1 = ["\u{feff}a\r烟".as_bytes(), b"\xe9b"].concat();
        let lone_surrogate = [&good[..], &[0, 0xd8, b'b', 0]].concat();
        let half_a_unit = [&good[..], b"b"].concat();
        for bytes in [latin_1, lone_surrogate, half_a_unit] {
            assert_eq!(decode(&bytes), Err(NotText { place: (2, 2) }));
        }
    }
}
