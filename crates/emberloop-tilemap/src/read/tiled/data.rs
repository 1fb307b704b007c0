//! The tiles of a layer, in every encoding.

use super::{Reader, side};
use crate::Tile;
use crate::cells::{Area, Cells, MAX_CELL};
use crate::read::node::Node;
use crate::read::{Read, check_cells, quoted};
use glam::{IVec2, ivec2};
use std::io::{ErrorKind, Read as _};

/// A map's, layer's or chunk's columns and rows.
pub(super) fn size(node: &Node) -> Read<IVec2> {
    let size = ivec2(side(node, "width", None)?, side(node, "height", None)?);
    check_cells(node, size).map(|()| size)
}

fn corner(node: &Node) -> Read<IVec2> {
    let most = i64::from(MAX_CELL / 4);
    let at = |name| node.int(name, -most..=most, Some(0));
    Ok(ivec2(at("x")? as i32, at("y")? as i32))
}

impl Reader<'_, '_> {
    /// A layer's tiles, and the area that its chunks cover.
    pub(super) fn tiles(&mut self, layer: &Node) -> Read<(Cells, Area)> {
        let (mut cells, mut covered) = (Cells::default(), Area::default());
        let Some(data) = (if layer.is_xml() { layer.child("data")? } else { Some(layer.clone()) })
        else {
            return Ok((cells, covered));
        };
        let mut chunks = data.list(&["chunk"], "chunks")?.peekable();
        let has_tiles = || -> Read<bool> {
            let is_listed = data.json("data").is_some_and(|list| list.raw != "[]");
            Ok(is_listed || data.child("tile")?.is_some() || !data.content("").trim().is_empty())
        };
        if chunks.peek().is_none() && has_tiles()? {
            let area = Area::new(corner(layer)?, size(layer)?);
            if self.is_infinite {
                self.files.spend_cells(area.max - area.min).or_else(|cause| layer.fail(cause))?;
                covered = area;
            }
            self.block(&data, &data, area, &mut cells)?;
        }
        for chunk in chunks {
            let chunk = &chunk?;
            let area = Area::new(corner(layer)? + corner(chunk)?, size(chunk)?);
            self.files.spend_cells(area.max - area.min).or_else(|cause| chunk.fail(cause))?;
            self.block(&data, chunk, area, &mut cells)?;
            covered = covered.union(area);
        }
        Ok((cells, covered))
    }

    /// Reads the tiles of `block`, which are written as `format` says.
    fn block(&mut self, format: &Node, block: &Node, area: Area, cells: &mut Cells) -> Read<()> {
        let known = self.tilesets.0.first().map_or(u32::MAX, |(first, _)| *first);
        let mut rows = Rows { cells, area, next: area.min, row: Vec::new(), known };
        let is_base64 = format.choice("encoding", &[("csv", false), ("base64", true)])?;
        let outcome = match block.json("data") {
            Some(list) if list.raw.starts_with('[') => {
                rows.add_csv(list.raw.trim_matches(['[', ']']))
            }
            _ if is_base64 => rows.add_base64(
                &block.content("data"),
                &format.text("compression").unwrap_or_default(),
            ),
            _ if format.word("encoding").is_some() => rows.add_csv(&block.content("data")),
            _ => {
                for tile in block.list(&["tile"], "")? {
                    let tile = tile?;
                    rows.add(tile.int("gid", 0..=u32::MAX.into(), Some(0))? as u32)
                        .or_else(|cause| tile.fail(cause))?;
                }
                Ok(())
            }
        };
        outcome.and_then(|()| rows.finish()).or_else(|cause| block.fail(cause))
    }
}

/// Takes tiles one at a time, and stores them a row at a time.
struct Rows<'a> {
    cells: &'a mut Cells,
    area: Area,
    /// Where the row being gathered starts.
    next: IVec2,
    row: Vec<u32>,
    /// The lowest id that has a tileset.
    known: u32,
}

impl Rows<'_> {
    fn size(&self) -> IVec2 {
        self.area.max - self.area.min
    }

    #[inline]
    fn add(&mut self, id: u32) -> Read<()> {
        let tile = Tile::from(id);
        if !self.area.contains(self.next) {
            return Err(format!(
                "it has more than the {}x{} tiles that it states",
                self.size().x,
                self.size().y
            ));
        }
        if tile.id() < self.known && !tile.is_empty() {
            return Err(format!("the tile {} is in none of the map's tilesets", tile.id()));
        }
        self.row.push(tile.packed());
        if self.row.len() == self.size().x as usize {
            self.cells.set_row(self.next, &self.row);
            self.row.clear();
            self.next.y += 1;
        }
        Ok(())
    }

    fn add_csv(&mut self, text: &str) -> Read<()> {
        for word in text.split([',', '\n']).map(str::trim_ascii).filter(|word| !word.is_empty()) {
            // Some tools write a flipped tile as a negative number, or every number with a point.
            let digits = word.strip_suffix(".0").unwrap_or(word);
            let id = digits.parse().ok().or_else(|| digits.parse().ok().map(i32::cast_unsigned));
            self.add(id.ok_or_else(|| format!("{} is not the number of a tile", quoted(word)))?)?;
        }
        Ok(())
    }

    fn add_base64(&mut self, text: &str, compression: &str) -> Read<()> {
        let damaged =
            |error: &dyn std::fmt::Display| format!("its compressed tiles are damaged: {error}");
        let bytes = emberloop_import::from_base64(text)?;
        let mut reader: Box<dyn std::io::Read> = match compression {
            "" => Box::new(&bytes[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&bytes[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&bytes[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&bytes[..])
                    .map_err(|error| damaged(&error))?,
            ),
            other => {
                return Err(format!(
                    "`compression` must be zlib, gzip or zstd, not {}",
                    quoted(other)
                ));
            }
        };
        // A little at a time, so that data which inflates without end stops at the stated size.
        const PIECE: u64 = 1 << 14;
        let mut piece = Vec::new();
        loop {
            piece.clear();
            match reader.by_ref().take(PIECE).read_to_end(&mut piece) {
                Ok(0) => return Ok(()),
                Ok(_) => piece
                    .as_chunks()
                    .0
                    .iter()
                    .try_for_each(|id| self.add(u32::from_le_bytes(*id)))?,
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Err("its compressed tiles are cut short".into());
                }
                Err(error) => return Err(damaged(&error)),
            }
        }
    }

    fn finish(self) -> Read<()> {
        let size = self.size();
        let found =
            i64::from(self.next.y - self.area.min.y) * i64::from(size.x) + self.row.len() as i64;
        match self.area.contains(self.next) {
            true => Err(format!("it has {found} tiles, but states {}x{}", size.x, size.y)),
            false => Ok(()),
        }
    }
}
