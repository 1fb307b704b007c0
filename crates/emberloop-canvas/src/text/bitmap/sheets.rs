//! Packs a font's glyphs afresh. Whatever pages and channels they came from, a line is then one
//! batch, and each glyph has the clear rim that smoothing needs to fade its edge.

use super::Cut;
use crate::{Image, Pixmap};
use emberloop_core::Rect;

/// The largest texture that every GPU in use takes.
const MAX_SIDE: u32 = 4096;

/// Where a glyph has been put.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub sheet: usize,
    /// Its own pixels.
    pub ink: Rect,
    /// Those and their rim.
    pub cell: Rect,
}

/// The sheets, and the place of each cut.
pub(super) fn pack(cuts: &[&Pixmap]) -> (Vec<Image>, Vec<Place>) {
    let mut order = Vec::from_iter(0..cuts.len());
    order.sort_by_key(|&index| std::cmp::Reverse(cuts[index].height()));
    // Cells lie on a grid, since a halved copy is read only where it is wholly inside one.
    let usual = order.get(order.len() / 2).map(|&at| cuts[at].height().min(cuts[at].width()));
    let grid = (usual.unwrap_or(0) / 4).next_power_of_two().clamp(2, 16);
    let cell = |cut: &Pixmap| [cut.width(), cut.height()].map(|n| (n + 2).next_multiple_of(grid));
    const _: () = assert!(Cut::MAX_SIDE + 32 <= MAX_SIDE);

    let area: u64 = cuts.iter().map(|cut| u64::from(cell(cut).iter().product::<u32>())).sum();
    let widest = cuts.iter().map(|cut| cell(cut)[0]).max().unwrap_or(0);
    let width = (area.isqrt() as u32).max(widest).next_multiple_of(16).min(MAX_SIDE);
    let (mut places, mut heights) = (vec![Place::default(); cuts.len()], Vec::new());
    // Rows are filled in turn, tallest first.
    let (mut x, mut y, mut bottom) = (width, MAX_SIDE, MAX_SIDE);
    for index in order {
        let [across, down] = cell(cuts[index]);
        if x + across > width {
            if bottom + down > MAX_SIDE {
                heights.push(0);
                bottom = 0;
            }
            (x, y, bottom) = (0, bottom, bottom + down);
        }
        let sheet = heights.len() - 1;
        heights[sheet] = bottom;
        let [ink, cell] =
            [[x + 1, y + 1, cuts[index].width(), cuts[index].height()], [x, y, across, down]]
                .map(|[x, y, w, h]| Rect::new(x as f32, y as f32, w as f32, h as f32));
        places[index] = Place { sheet, ink, cell };
        x += across;
    }

    let mut sheets = Vec::from_iter(heights.into_iter().map(|height| Pixmap::new(width, height)));
    for (cut, Place { sheet, ink, .. }) in cuts.iter().zip(&places) {
        let rows = sheets[*sheet].pixels_mut().chunks_mut(width as usize).skip(ink.y as usize);
        for (row, own) in rows.zip(cut.pixels().chunks(cut.width() as usize)) {
            row[ink.x as usize..][..own.len()].copy_from_slice(own);
        }
    }
    (sheets.into_iter().map(Image::from_pixmap).collect(), places)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_does_not_fit_one_sheet_goes_on_another_and_nothing_overlaps() {
        let sizes = [(2048, 2048), (1, 1), (2048, 2046), (3, 2048), (2048, 1), (7, 9)];
        let cuts = Vec::from_iter((1..).zip(sizes).map(|(mark, (width, height))| {
            let mut cut = Pixmap::new(width, height);
            cut.pixels_mut().fill(mark);
            cut
        }));
        let (sheets, places) = pack(&Vec::from_iter(&cuts));
        assert_eq!(sheets.len(), 2);
        for (cut, Place { sheet, cell, .. }) in cuts.iter().zip(places) {
            let [x, y, right, bottom] =
                [cell.x, cell.y, cell.right(), cell.bottom()].map(|edge| edge as i32);
            let sheet = sheets[sheet].pixmap();
            let seen = (y..bottom).flat_map(|y| (x..right).map(move |x| sheet.get(x, y)));
            assert!(seen.filter(|&pixel| pixel != 0).eq(cut.pixels().iter().copied()));
        }
    }
}
