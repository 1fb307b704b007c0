//! Copies a page's frames, upright and apart, to a new image.
//!
//! Sprites and particles show a rectangle that is upright or turned clockwise. Other turns, and
//! polygons, are undone here once, so that drawing pays nothing for them. All of the page's frames
//! move, so that they are still drawn as one batch.

use super::SheetFrame;
use super::images::Budget;
use super::outline::Triangle;
use crate::Read;
use emberloop_canvas::{Image, Pixmap};
use emberloop_core::{Rect, Vec2};
use std::collections::BTreeMap;
use std::ops::Range;

/// Keeps neighbours out of a frame that is drawn small.
const GAP: i32 = 2;
/// The pixels that could be copied in the time it takes to find where a triangle crosses a row.
const CROSSING_COST: u64 = 16;

pub(super) fn is_needed_by(frame: &SheetFrame) -> bool {
    frame.turns > 1 || !frame.outline.is_empty()
}

/// Pixels of the page, which several frames may share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    corner: [i32; 2],
    /// As it lies.
    size: [i32; 2],
    turns: u8,
    outline: Vec<Triangle>,
}

/// `made` pays for the new images, and `copied` for what is put on them.
pub(super) fn repack(
    page: &Image,
    frames: &mut [&mut SheetFrame],
    made: &mut Budget,
    copied: &mut Budget,
) -> Read<()> {
    let mut users = BTreeMap::<Piece, Vec<usize>>::new();
    for (place, frame) in frames.iter_mut().enumerate() {
        users.entry(Piece::take(frame, page.size())).or_default().push(place);
    }
    let mut pieces = Vec::from_iter(users);
    pieces.sort_by_key(|(piece, _)| -piece.upright_size()[1]);
    // A GPU that took the page takes this too.
    let side = page.width().max(page.height()).clamp(4096, 8192) as i32;

    let mut rest = &pieces[..];
    while !rest.is_empty() {
        let (corners, [width, height]) = shelves(rest.iter().map(|(piece, _)| piece), side);
        if !Pixmap::fits(width, height) {
            return Err("upright, the frames of an image need over 8192x8192 pixels".into());
        }
        made.spend(u64::from(width) * u64::from(height))?;
        let mut pixmap = Pixmap::new(width, height);
        for ((piece, _), corner) in rest.iter().zip(&corners) {
            piece.copy(page.pixmap(), &mut pixmap, *corner, copied)?;
        }
        let image = Image::from_pixmap(pixmap);
        for ((piece, users), [x, y]) in rest.iter().zip(&corners) {
            let [width, height] = piece.upright_size();
            for frame in users {
                frames[*frame].part = Rect::new(*x as f32, *y as f32, width as f32, height as f32);
                frames[*frame].image = Some(image.clone());
            }
        }
        rest = &rest[corners.len()..];
    }
    Ok(())
}

/// Sets pieces, the tallest first, in rows. Gives the corners of as many as fit within `side`,
/// which is at least one, and the size that they take.
fn shelves<'a>(
    pieces: impl Iterator<Item = &'a Piece> + Clone,
    side: i32,
) -> (Vec<[i32; 2]>, [u32; 2]) {
    let sizes = pieces.map(Piece::upright_size);
    let area = sizes.clone().map(|[w, h]| f64::from(w + GAP) * f64::from(h + GAP)).sum::<f64>();
    let row_width = ((1.2 * area).sqrt() as i32).min(side);
    let (mut corners, [mut x, mut y], [mut right, mut bottom]) = (Vec::new(), [0, 0], [1, 1]);
    for [width, height] in sizes {
        if x > 0 && x + width > row_width.max(right) {
            (x, y) = (0, bottom + GAP);
        }
        if y > 0 && y + height > side {
            break;
        }
        corners.push([x, y]);
        (right, bottom) = (right.max(x + width), bottom.max(y + height));
        x += width + GAP;
    }
    (corners, [right as u32, bottom as u32])
}

impl Piece {
    /// The whole pixels of `frame` that are on a page of this size. The frame is left upright.
    fn take(frame: &mut SheetFrame, page: Vec2) -> Self {
        let area = frame.area();
        let (near, far) = (area.position(), area.position() + area.size());
        let (start, end) = (near.floor().min(page), far.ceil().min(page));
        let ([left, top], [right, bottom]) = ((start - near).to_array(), (far - end).to_array());
        let turns = std::mem::take(&mut frame.turns);
        let lost = [(left, top), (top, right), (right, bottom), (bottom, left)];
        frame.offset += Vec2::from(lost[usize::from(turns)]);
        let [corner, size] = [start, end - start].map(|pair| [pair.x as i32, pair.y as i32]);
        Self { corner, size, turns, outline: std::mem::take(&mut frame.outline) }
    }

    fn upright_size(&self) -> [i32; 2] {
        let [width, height] = self.size;
        if self.turns % 2 == 1 { [height, width] } else { self.size }
    }

    fn copy(&self, page: &Pixmap, to: &mut Pixmap, at: [i32; 2], budget: &mut Budget) -> Read<()> {
        let ([left, top], [width, height]) = (self.corner, self.size);
        let (rows, columns) = (top..top + height, left..left + width);
        let shared = |a: Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        let crossed = self.outline.iter().map(|triangle| shared(triangle.rows(), &rows).len());
        budget.spend(crossed.map(|rows| rows as u64 * CROSSING_COST).sum())?;
        let (stride, pixels) = (to.width() as i32, to.pixels_mut());
        let mut copy_row = |row: i32, columns: Range<i32>| {
            budget.spend(columns.len() as u64)?;
            for column in columns {
                let (x, y) = (column - left, row - top);
                let (x, y) = match self.turns {
                    0 => (x, y),
                    1 => (y, width - 1 - x),
                    2 => (width - 1 - x, height - 1 - y),
                    _ => (height - 1 - y, x),
                };
                pixels[((at[1] + y) * stride + at[0] + x) as usize] = page.get(column, row);
            }
            Read::Ok(())
        };
        if self.outline.is_empty() {
            return rows.into_iter().try_for_each(|row| copy_row(row, columns.clone()));
        }
        for triangle in &self.outline {
            for row in shared(triangle.rows(), &rows) {
                copy_row(row, shared(triangle.columns(row), &columns))?;
            }
        }
        Ok(())
    }
}
