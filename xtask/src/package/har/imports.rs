//! Holds a library to what the system is known to export. One missing symbol fails the whole load.

use anyhow::{Result, ensure};
use object::elf::{DT_NEEDED, FileHeader32, FileHeader64};
use object::read::elf::{Dyn, ElfFile, FileHeader};
use object::{Endianness, FileKind, Object, ObjectSymbol};
use std::collections::BTreeMap;

pub const LIST: &str = include_str!("imports.txt");

/// The symbols that may be imported from each library.
pub fn allowed() -> BTreeMap<&'static str, Vec<&'static str>> {
    let (mut libraries, mut library) = (BTreeMap::<_, Vec<_>>::new(), "");
    for word in LIST.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace) {
        let heading = word.strip_suffix(':');
        library = heading.unwrap_or(library);
        libraries.entry(library).or_default().extend(heading.is_none().then_some(word));
    }
    libraries
}

pub fn check(library: &[u8]) -> Result<()> {
    let (needed, imported) = match FileKind::parse(library)? {
        FileKind::Elf32 => read::<FileHeader32<Endianness>>(library)?,
        _ => read::<FileHeader64<Endianness>>(library)?,
    };
    compare(&needed, &imported)
}

/// The libraries that it needs, and the symbols that it cannot load without.
fn read<Elf: FileHeader>(bytes: &[u8]) -> Result<(Vec<&str>, Vec<&str>)> {
    let file = ElfFile::<Elf>::parse(bytes)?;
    let (endian, strings) = (file.endian(), file.elf_dynamic_symbol_table().strings());
    let entries = file.elf_section_table().dynamic(endian, bytes)?.map_or(&[][..], |it| it.0);
    let mut needed = Vec::new();
    for entry in entries.iter().filter(|entry| entry.tag32(endian) == Some(DT_NEEDED)) {
        needed.push(str::from_utf8(entry.string(endian, strings)?)?);
    }
    let imported = file.dynamic_symbols().filter(|it| it.is_undefined() && !it.is_weak());
    Ok((needed, imported.map(|symbol| symbol.name()).collect::<Result<_, _>>()?))
}

fn compare(needed: &[&str], imported: &[&str]) -> Result<()> {
    let allowed = allowed();
    let is_there =
        |symbol| needed.iter().filter_map(|it| allowed.get(it)).flatten().any(|it| it == symbol);
    let libraries = needed.iter().filter(|library| !allowed.contains_key(*library));
    let symbols = imported.iter().filter(|symbol| !is_there(*symbol));
    let mut unknown = Vec::from_iter(libraries.chain(symbols).copied());
    unknown.sort_unstable();
    ensure!(
        unknown.is_empty(),
        "it imports {}, which xtask/src/package/har/imports.txt does not list for the libraries that \
        it links ({}). Add each there if that library exports it at API 12",
        unknown.join(" "),
        needed.join(" ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_must_be_listed_for_a_library_that_is_linked() {
        let fault = |needed, imported| compare(needed, imported).unwrap_err().to_string();
        compare(&["libc.so", "libace_napi.z.so"], &["malloc", "napi_module_register"]).unwrap();
        let unexported = fault(&["libace_napi.z.so"], &["napi_adjust_external_memory"]);
        assert!(unexported.starts_with("it imports napi_adjust_external_memory,"));
        assert!(fault(&["libc.so"], &["OH_LOG_Print"]).starts_with("it imports OH_LOG_Print,"));
        assert!(fault(&["libunwind.so"], &[]).starts_with("it imports libunwind.so,"));
    }
}
