//! Cuts fonts down to the characters that a game uses.

use super::cannot;
use super::project::files_in;
use crate::file::is_string_table;
use emberloop::{Error, FontFile, Result};
use emberloop_strings::Table;
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};
use skrifa::raw::collections::IntSet;
use skrifa::raw::types::{NameId, Tag};
use skrifa::raw::{FileRef, FontRef};
use std::fs;
use std::path::Path;
use subsetter::GlyphRemapper;
use write_fonts::FontBuilder;

const CFF: Tag = Tag::new(b"CFF ");

pub type Characters = IntSet<u32>;

pub fn is_font(name: &str) -> bool {
    [".ttf", ".otf", ".ttc", ".otc"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// ASCII, and every character in these files and in the text files of these folders. Of a string
/// table, only the messages count.
pub fn characters(root: &Path, sources: &[String]) -> Result<Characters> {
    let mut characters = Characters::from_iter(0x20..0x7f);
    for source in sources.iter().map(|source| root.join(source)) {
        let is_folder = source.is_dir();
        let files = if is_folder { files_in(&source)? } else { vec![(String::new(), source)] };
        for (_, path) in files {
            let bytes = fs::read(&path).map_err(cannot("read the characters of", &path))?;
            if is_string_table(&path) {
                let (table, _) = Table::parse(&bytes)
                    .map_err(|cause| Error::new(format!("{}: {cause}", path.display())))?;
                characters.extend(table.characters().into_iter().map(u32::from));
                continue;
            }
            match emberloop_core::text::decode(&bytes) {
                Ok(text) => characters.extend(text.chars().map(u32::from)),
                Err(_) if is_folder && bytes.contains(&0) => {}
                Err(cause) => return Err(Error::new(format!("{}: {cause}", path.display()))),
            }
        }
    }
    Ok(characters)
}

/// A font or a collection with only `characters`.
pub fn subset(path: &Path, characters: &Characters) -> Result<Vec<u8>> {
    let failure = |cause: &dyn std::fmt::Display| {
        Error::new(format!("cannot subset {}: {cause}", path.display()))
    };
    let bytes = fs::read(path).map_err(cannot("read", path))?;
    FontFile::decode(&bytes).map_err(|cause| failure(&cause))?;
    let mut faces = Vec::new();
    for (index, font) in (0..).zip(FileRef::new(&bytes).map_err(|cause| failure(&cause))?.fonts()) {
        let font = font.map_err(|cause| failure(&cause))?;
        if font.table_data(Tag::new(b"CFF2")).is_some() {
            log::warn!("{} is left whole: use its .ttf, or a font of one weight", path.display());
            return Ok(bytes.clone());
        }
        faces.push(
            subset_face(&font, (&bytes, index), characters).map_err(|cause| failure(&cause))?,
        );
    }
    let cut = if faces.len() == 1 { faces.remove(0) } else { collect(&faces) };
    FontFile::decode(&cut).map_err(|cause| failure(&cause))?;
    Ok(cut)
}

/// `font` is the face at `index` in `file`.
fn subset_face(
    font: &FontRef,
    (file, index): (&[u8], u32),
    characters: &Characters,
) -> Result<Vec<u8>> {
    let [dropped, features] =
        [DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES].map(|tags| tags.iter().copied().collect());
    // Names up to the typographic family's, which takes in the copyright and the licence.
    let names = (0..=17).map(NameId::new).collect();
    let (flags, none) = (
        SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE,
        IntSet::empty(),
    );
    let plan = Plan::new(
        &none,
        characters,
        font,
        flags,
        &dropped,
        &IntSet::all(),
        &features,
        &names,
        &IntSet::all(),
    );
    let cut = subset_font(font, &plan)?;
    if font.table_data(CFF).is_none() {
        return Ok(cut);
    }
    // skera drops PostScript outlines, and subsetter keeps little else, so each does its part.
    let mut glyphs = Vec::from_iter(plan.old_to_new_glyph_mapping());
    glyphs.sort_by_key(|(_, new)| *new);
    let mut order = GlyphRemapper::new();
    glyphs.iter().for_each(|(old, _)| _ = order.remap(old.to_u32() as u16));
    let outlines = subsetter::subset(file, index, &order)?;
    let table = FontRef::new(&outlines)?.table_data(CFF).ok_or(Error::new("it has no outlines"))?;
    Ok(FontBuilder::new()
        .add_raw(CFF, table.as_bytes())
        .copy_missing_tables(FontRef::new(&cut)?)
        .build())
}

/// Whole fonts as one collection, in which a table's offset counts from the start of the file.
fn collect(faces: &[Vec<u8>]) -> Vec<u8> {
    let mut file = [*b"ttcf", [0, 1, 0, 0], (faces.len() as u32).to_be_bytes()].concat();
    file.resize(12 + 4 * faces.len(), 0);
    for (index, face) in faces.iter().enumerate() {
        let start = file.len().next_multiple_of(4);
        file.resize(start, 0);
        file[12 + 4 * index..][..4].copy_from_slice(&(start as u32).to_be_bytes());
        file.extend(face);
        let tables = usize::from(u16::from_be_bytes([face[4], face[5]]));
        for [_, _, offset, _] in
            file[start + 12..].as_chunks_mut::<4>().0.as_chunks_mut::<4>().0.iter_mut().take(tables)
        {
            *offset = (u32::from_be_bytes(*offset) + start as u32).to_be_bytes();
        }
    }
    file
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::OffscreenCanvas;

    #[test]
    fn a_font_or_a_collection_keeps_the_listed_characters_and_draws_them_as_before() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
        let whole = include_bytes!("../../../emberloop-render/tests/data/chinese.otf");
        fs::create_dir(folder.path().join("src")).unwrap();
        write("src/lib.rs", "\u{feff}let hello = \"你\";\r\n".as_bytes());
        write("src/picture.png", b"\x89PNG\0");
        write("more.txt", &[0xff, 0xfe, 0x7d, 0x59]);
        write("src/zh.ftl", "# 世\nend = {\"\\u754c\"}".as_bytes());
        write("gbk.txt", &[0xc4, 0xe3]);
        let listed = characters(folder.path(), &["src".into(), "more.txt".into()]).unwrap();
        assert!(listed.contains('界'.into()) && !listed.contains('世'.into()));
        let draw = |bytes: &[u8]| {
            let mut canvas = OffscreenCanvas::new(40, 20).unwrap();
            canvas.set_system_fonts_enabled(false);
            canvas.add_font(&FontFile::decode(bytes).unwrap());
            canvas.fill_text("你好", 2.0, 15.0);
            (canvas.has_glyphs("你好"), canvas.has_glyphs("世"), canvas.to_image())
        };
        for font in [whole.to_vec(), collect(&[whole.to_vec(), whole.to_vec()])] {
            write("font", &font);
            let cut = subset(&folder.path().join("font"), &listed).unwrap();
            assert!(cut.len() < font.len() && draw(&cut) == (true, false, draw(whole).2));
        }
        let refusal = characters(folder.path(), &["gbk.txt".into()]).unwrap_err();
        assert!(refusal.to_string().contains("gbk.txt: line 1, column 1: this is not UTF-8"));
        write("font", &whole[..900]);
        assert!(
            subset(&folder.path().join("font"), &listed)
                .unwrap_err()
                .to_string()
                .contains("cut short")
        );
    }
}
