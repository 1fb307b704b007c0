//! The little of a font file that says whether it is whole, and which faces it has.

use std::ops::{Range, RangeInclusive};

/// The bytes of a font file that has been checked, for a [`TextProvider`](super::TextProvider).
pub struct FontData {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Its faces, in its own order. There is at least one.
    pub faces: Vec<FaceInfo>,
}

/// One face of a font file.
#[derive(Clone, Debug)]
pub struct FaceInfo {
    /// Its family's name, in English if it has one.
    pub family: String,
    /// Its weight, or the weights of a variable font, from 1 to 1000.
    pub weights: RangeInclusive<u16>,
    /// Whether it is italic or oblique.
    pub is_italic: bool,
    /// The bytes of its table directory: a header of 12, and 16 for each table.
    pub directory: Range<usize>,
}

/// What is wrong with a font file's contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NotAFont,
    /// The table that runs past the end.
    Truncated([u8; 4]),
    Damaged(&'static str),
}

/// More than any collection has, and few enough that a damaged one is read quickly.
const MAX_FACES: usize = 1024;

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_be_bytes)
}

fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at..)?.first_chunk().map(|&four| u32::from_be_bytes(four) as usize)
}

impl FontData {
    pub(super) fn read(bytes: &[u8]) -> Result<Self, Flaw> {
        let faces = if bytes.starts_with(b"ttcf") {
            let bad_list = Flaw::Damaged("its list of faces cannot be read");
            let count = u32_at(bytes, 8).filter(|count| (1..=MAX_FACES).contains(count));
            let face =
                |index| read_face(bytes, u32_at(bytes, 12 + 4 * index).ok_or(bad_list.clone())?);
            (0..count.ok_or(bad_list.clone())?).map(face).collect::<Result<_, _>>()?
        } else {
            vec![read_face(bytes, 0)?]
        };
        Ok(Self { bytes: bytes.to_vec(), faces })
    }
}

fn read_face(file: &[u8], start: usize) -> Result<FaceInfo, Flaw> {
    let face = file.get(start..).unwrap_or_default();
    if !matches!(face.first_chunk(), Some([0, 1, 0, 0] | b"OTTO" | b"true")) {
        return Err(Flaw::NotAFont);
    }
    let records = u16_at(face, 4).and_then(|count| face.get(12..12 + 16 * usize::from(count)));
    let records = records.ok_or(Flaw::Damaged("its list of tables is cut short"))?;
    let mut tables = Vec::new();
    for record in records.as_chunks::<16>().0 {
        let tag = [record[0], record[1], record[2], record[3]];
        let contents = || file.get(u32_at(record, 8)?..)?.get(..u32_at(record, 12)?);
        tables.push((tag, contents().ok_or(Flaw::Truncated(tag))?));
    }
    let table =
        |tag: &[u8; 4]| tables.iter().find(|table| table.0 == *tag).map_or(&[][..], |t| t.1);
    u16_at(table(b"cmap"), 2).ok_or(Flaw::Damaged("it has no 'cmap' table"))?;
    let style = u16_at(table(b"head"), 44).ok_or(Flaw::Damaged("it has no 'head' table"))?;
    if u16_at(table(b"head"), 18) == Some(0) {
        return Err(Flaw::Damaged("its em has no size"));
    }
    // The typographic family gathers more than the four faces that the plain one may have.
    let family = name(table(b"name"), 16).or_else(|| name(table(b"name"), 1));
    let weight = u16_at(table(b"OS/2"), 4).unwrap_or(if style & 1 != 0 { 700 } else { 400 });
    let [lightest, heaviest] =
        weight_axis(table(b"fvar")).unwrap_or([weight; 2]).map(|weight| weight.clamp(1, 1000));
    Ok(FaceInfo {
        family: family.ok_or(Flaw::Damaged("it has no family name"))?,
        weights: lightest..=heaviest.max(lightest),
        is_italic: u16_at(table(b"OS/2"), 62).map_or(style & 2, |flags| flags & 0x201) != 0,
        directory: start..start + 12 + records.len(),
    })
}

/// A string of the `name` table: in American English, or else in any language.
fn name(table: &[u8], id: u16) -> Option<String> {
    let strings = table.get(usize::from(u16_at(table, 4)?)..)?;
    let records = table[6..].as_chunks::<12>().0.iter().take(u16_at(table, 2)?.into());
    let found = records.filter_map(|record| {
        let [platform, _, language, name, length, offset] =
            std::array::from_fn(|field| u16_at(record, 2 * field).unwrap_or(0));
        let text = strings.get(offset.into()..)?.get(..length.into())?;
        // The old Macintosh encodings agree with Unicode only on ASCII.
        let is_readable = name == id && !text.is_empty() && (platform != 1 || text.is_ascii());
        is_readable.then_some((platform, language, text))
    });
    let (platform, _, text) = found.min_by_key(|&(_, language, _)| match language {
        0x409 => 0,
        0 => 1,
        _ => 2,
    })?;
    let units = match platform {
        1 => Vec::from_iter(text.iter().map(|&byte| u16::from(byte))),
        _ => Vec::from_iter(text.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair))),
    };
    Some(String::from_utf16_lossy(&units))
}

/// The least and the greatest weight in an `fvar` table.
fn weight_axis(table: &[u8]) -> Option<[u16; 2]> {
    let [first, count, size] = [4, 8, 10].map(|at| u16_at(table, at).map(usize::from));
    let mut axes = table.get(first?..)?.chunks(size?.max(1)).take(count?);
    let axis = axes.find(|axis| axis.starts_with(b"wght"))?;
    Some([u16_at(axis, 4)?, u16_at(axis, 12)?])
}

impl AsRef<[u8]> for FontData {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
