//! The coverage of clips, as a grid of blocks that can be looked up by place.

use super::{Block, Flattener, Rasterizer, Rows, SIDE, cover_box};
use crate::placement::Placement;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{ClipPath, ClipShape, Instance, PathStyle, enclosing_pixels};
use fearless_simd::Level;
use rustc_hash::FxHashMap;

/// The masks of the clips that are drawn through on one surface.
#[derive(Default)]
pub(crate) struct Masks {
    /// By the address of the clip, which the display list keeps alive until these are cleared.
    known: FxHashMap<usize, Mask>,
    /// For each place in each mask, an index into `rows`.
    cells: Vec<u32>,
    /// An empty block, a full one, and then the others.
    rows: Vec<Rows>,
    flattener: Flattener,
    rasterizer: Rasterizer,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mask {
    /// It lets nothing through outside this, whose edges are multiples of a block's side.
    pub area: PixelRect,
    first_cell: u32,
}

impl Mask {
    #[inline]
    fn cell(&self, x: i32, y: i32) -> Option<usize> {
        let PixelRect { left, top, right, bottom } = self.area;
        let index = (y - top) / SIDE * ((right - left) / SIDE) + (x - left) / SIDE;
        ((left..right).contains(&x) && (top..bottom).contains(&y))
            .then(|| self.first_cell as usize + index as usize)
    }
}

impl Masks {
    /// The index of the block that lets everything through. The one before it lets nothing.
    pub const FULL: u32 = 1;

    pub fn clear(&mut self) {
        self.known.clear();
        self.cells.clear();
        self.rows.clear();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.rows[..])
    }

    /// The index and the coverage of the block that has the pixel at (x, y).
    #[inline]
    pub fn block(&self, mask: &Mask, x: i32, y: i32) -> (u32, &Rows) {
        let index = mask.cell(x, y).map_or(0, |cell| self.cells[cell]);
        (index, &self.rows[index as usize])
    }

    pub fn find_or_make(&mut self, level: Level, clip: &ClipPath, place: &Placement) -> Mask {
        let address = |clip: &ClipPath| std::ptr::from_ref(clip).addr();
        if let Some(mask) = self.known.get(&address(clip)) {
            return *mask;
        }
        let chain = std::iter::successors(clip.parent.as_deref(), |clip| clip.parent.as_deref());
        let unknown =
            Vec::from_iter(chain.take_while(|clip| !self.known.contains_key(&address(clip))));
        for clip in unknown.into_iter().rev().chain([clip]) {
            let parent = clip.parent.as_deref().map(|parent| self.known[&address(parent)]);
            let mask = self.make(level, clip, parent, place);
            self.known.insert(address(clip), mask);
        }
        self.known[&address(clip)]
    }

    fn make(
        &mut self,
        level: Level,
        clip: &ClipPath,
        parent: Option<Mask>,
        place: &Placement,
    ) -> Mask {
        let pixels = enclosing_pixels(clip.bounds + place.path_offset());
        let pixels = pixels.intersect(parent.map_or(place.bounds, |parent| parent.area));
        let PixelRect { left, top, right, bottom } =
            if pixels.is_empty() { PixelRect::default() } else { pixels };
        let [left, top, right, bottom] =
            [left, top, right + SIDE - 1, bottom + SIDE - 1].map(|v| v / SIDE * SIDE);
        let area = PixelRect::new(left, top, right, bottom);
        self.blocks.clear();
        match &clip.shape {
            ClipShape::Box(shape) => {
                cover_box(level, &shape.moved(place.offset), area, SIDE, &mut self.blocks)
            }
            ClipShape::Path(path, rule) => {
                let style = PathStyle::Fill(*rule);
                let edges =
                    self.flattener.edges(path, clip.bounds, &style, place.path_offset(), area);
                self.rasterizer.cover(level, edges, *rule, area, top..bottom, &mut self.blocks);
            }
        }
        if self.rows.is_empty() {
            self.rows.extend([[0; 8], [u64::MAX; 8]]);
        }
        let mask = Mask { area, first_cell: self.cells.len() as u32 };
        self.cells.resize(self.cells.len() + (area.area() / 64) as usize, 0);
        for Block { x, y, count, rows } in &self.blocks {
            for x in (0..*count).map(|index| x + SIDE * index) {
                let outer = parent.map_or(Self::FULL, |parent| self.block(&parent, x, *y).0);
                let Some(cell) = mask.cell(x, *y) else { continue };
                self.cells[cell] = outer;
                if outer != 0 && *rows != [u64::MAX; 8] {
                    self.cells[cell] = self.rows.len() as u32;
                    self.rows.push(if outer == Self::FULL {
                        *rows
                    } else {
                        product(*rows, self.rows[outer as usize])
                    });
                }
            }
        }
        mask
    }
}

fn product(a: Rows, b: Rows) -> Rows {
    let [mut a, b] = [a, b].map(bytemuck::cast::<Rows, [u8; 64]>);
    a.iter_mut().zip(b).for_each(|(a, b)| *a = ((u16::from(*a) * u16::from(b) + 127) / 255) as u8);
    bytemuck::cast(a)
}
