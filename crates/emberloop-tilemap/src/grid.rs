//! Where cells are.

use crate::cells::{Area, MAX_CELL};
use emberloop_core::{Rect, StateHash, Vec2, vec2};
use glam::{IVec2, ivec2};

/// Which rows or columns are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub enum Stagger {
    /// Rows 1, 3 and so on, to the right.
    OddRows,
    /// Rows 0, 2 and so on, to the right.
    EvenRows,
    /// Columns 1, 3 and so on, downward.
    OddColumns,
    /// Columns 0, 2 and so on, downward.
    EvenColumns,
}

/// The shape of a grid's cells, and how they are laid.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub enum GridLayout {
    /// Rectangles.
    Orthogonal,
    /// Diamonds, with x going down to the right and y down to the left.
    Isometric,
    /// Parallelograms: each row is x pixels further right, and each column y pixels further down.
    Oblique(Vec2),
    /// Diamonds in rows or columns that interlock.
    Staggered(Stagger),
    /// Hexagons, with the length in pixels of the two sides that are level or plumb.
    Hexagonal(Stagger, f32),
}

/// Converts between cells and positions, which are in pixels.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_tilemap::*;
/// let grid = TileGrid::new(GridLayout::Isometric, (64.0, 32.0));
/// assert_eq!(grid.cell_center((1, 0)), vec2(32.0, 32.0));
/// assert_eq!(grid.cell_at((30.0, 40.0)), ivec2(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct TileGrid {
    /// The shape of its cells.
    pub layout: GridLayout,
    /// The width and height of a cell.
    pub cell_size: Vec2,
    /// The top left corner of the grid. On an isometric one it is the top of cell (0, 0).
    pub origin: Vec2,
}

/// A staggered or hexagonal grid, with x and y swapped if need be so that its rows are shifted.
#[derive(Clone, Copy)]
struct Honeycomb {
    is_swapped: bool,
    is_even: bool,
    /// From one cell, and from one row, to the next.
    pitch: Vec2,
    /// How far a cell's tip stands above its shoulders.
    tip: f32,
}

impl Honeycomb {
    fn swap<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_swapped { [y, x] } else { [x, y] }
    }

    fn is_shifted(self, row: i32) -> bool {
        (row & 1 == 0) == self.is_even
    }

    fn corner(self, cell: IVec2) -> Vec2 {
        let [x, y] = self.swap(cell.to_array());
        let shift = if self.is_shifted(y) { 0.5 } else { 0.0 };
        self.swap((vec2(x as f32 + shift, y as f32) * self.pitch).to_array()).into()
    }

    fn size(self) -> Vec2 {
        self.swap([self.pitch.x, self.pitch.y + self.tip]).into()
    }

    fn cell_at(self, point: Vec2) -> IVec2 {
        let [x, y] = self.swap(point.to_array());
        let column = |row| x / self.pitch.x - if self.is_shifted(row) { 0.5 } else { 0.0 };
        let mut row = floor(y / self.pitch.y);
        let from_tip = 2.0 * (column(row) - column(row).floor() - 0.5).abs();
        if y - row as f32 * self.pitch.y < from_tip * self.tip {
            row -= 1;
        }
        self.swap([floor(column(row)), row]).into()
    }
}

impl TileGrid {
    /// A grid at (0, 0) whose cells are this many pixels wide and high.
    pub fn new(layout: GridLayout, cell_size: impl Into<Vec2>) -> Self {
        Self { layout, cell_size: cell_size.into(), origin: Vec2::ZERO }
    }

    /// The cell that holds a position.
    pub fn cell_at(&self, position: impl Into<Vec2>) -> IVec2 {
        let point = position.into() - self.origin;
        match self.honeycomb() {
            Some(honeycomb) => honeycomb.cell_at(point),
            None => self.in_cells(point).to_array().map(floor).into(),
        }
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> Vec2 {
        let cell = cell.into();
        self.origin
            + match self.honeycomb() {
                Some(honeycomb) => honeycomb.corner(cell) + honeycomb.size() / 2.0,
                None => self.in_pixels(cell.as_vec2() + 0.5),
            }
    }

    /// The corners of a cell, clockwise.
    pub fn cell_corners(&self, cell: impl Into<IVec2>) -> Vec<Vec2> {
        let cell = cell.into();
        let Some(honeycomb) = self.honeycomb() else {
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
            return corners.map(|step| self.origin + self.in_pixels(cell.as_vec2() + step)).into();
        };
        let (Honeycomb { pitch: Vec2 { x, y }, tip, .. }, middle) =
            (honeycomb, honeycomb.pitch.x / 2.0);
        let corner = self.origin + honeycomb.corner(cell);
        let steps = [[middle, 0.0], [x, tip], [x, y], [middle, y + tip], [0.0, y], [0.0, tip]];
        let mut corners = Vec::from(steps.map(|step| corner + Vec2::from(honeycomb.swap(step))));
        corners.dedup();
        if honeycomb.is_swapped {
            corners.reverse();
        }
        corners
    }

    /// The four or six cells that share a side with a cell, in order round it.
    pub fn neighbors(&self, cell: impl Into<IVec2>) -> impl Iterator<Item = IVec2> {
        let is_hexagonal = self.is_hexagonal();
        let (ring, count) = self.ring(cell.into());
        ring.into_iter().take(count).step_by(if is_hexagonal { 1 } else { 2 })
    }

    /// The cells round one, and how many they are. Of eight, every second meets it only at a corner.
    pub(crate) fn ring(&self, cell: IVec2) -> ([IVec2; 8], usize) {
        let Some(honeycomb) = self.honeycomb() else {
            let steps = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
            return (steps.map(|step| cell.wrapping_add(step.into())), 8);
        };
        let right = i32::from(honeycomb.is_shifted(honeycomb.swap(cell.to_array())[1]));
        let left = right - 1;
        let (steps, count) = match self.is_hexagonal() {
            true => (
                [[right, -1], [1, 0], [right, 1], [left, 1], [-1, 0], [left, -1], [0; 2], [0; 2]],
                6,
            ),
            false => (
                [[right, -1], [1, 0], [right, 1], [0, 2], [left, 1], [-1, 0], [left, -1], [0, -2]],
                8,
            ),
        };
        (steps.map(|step| cell.wrapping_add(honeycomb.swap(step).into())), count)
    }

    /// A cell on axes along which [`ring`](Self::ring)'s first and third cells are one step away.
    pub(crate) fn axial(&self, cell: IVec2) -> IVec2 {
        let Some(honeycomb) = self.honeycomb() else { return cell };
        let [x, row] = honeycomb.swap(cell.to_array());
        let halves = 2 * x + i32::from(honeycomb.is_shifted(row)) - i32::from(honeycomb.is_even);
        ivec2((halves - row) / 2, (halves + row) / 2)
    }

    /// Whether its cells are in plain rows and columns, and so are not diamonds or hexagons.
    pub(crate) fn has_rows(&self) -> bool {
        matches!(self.layout, GridLayout::Orthogonal | GridLayout::Oblique(_))
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        matches!(self.layout, GridLayout::Hexagonal(..))
    }

    /// Whether its cells have an area that is neither absurdly small nor large.
    pub(crate) fn is_valid(&self) -> bool {
        let [u, v] = self.axes();
        let pitch = self.honeycomb().map_or(vec2(u.perp_dot(v), 1.0), |honeycomb| honeycomb.pitch);
        let fits = |size: Vec2, most: f32| {
            size.cmpge(Vec2::splat(0.01)).all() && size.max_element() <= most
        };
        fits(self.cell_size, 1e5) && fits(pitch, 1e12) && self.origin.is_finite()
    }

    /// Where the bottom left corner of a cell's tile goes, from the origin.
    #[inline]
    pub(crate) fn anchor(&self, cell: IVec2) -> Vec2 {
        let lower_left = || self.in_pixels(cell.as_vec2() + Vec2::Y);
        match self.honeycomb() {
            Some(honeycomb) => honeycomb.corner(cell) + honeycomb.size() * Vec2::Y,
            None if self.layout == GridLayout::Isometric => {
                lower_left() + self.cell_size * vec2(0.0, 0.5)
            }
            None => lower_left(),
        }
    }

    /// The rectangle round some cells.
    pub(crate) fn bounds(&self, Area { min, max }: Area) -> Rect {
        let points = match self.honeycomb() {
            None => [min, ivec2(max.x, min.y), max, ivec2(min.x, max.y)]
                .map(|at| self.in_pixels(at.as_vec2())),
            Some(honeycomb) => {
                let last = (max - 1).max(min);
                let [first, second, before, last] =
                    [min, (min + 1).min(last), (last - 1).max(min), last]
                        .map(|at| honeycomb.corner(at));
                [first, second, before + honeycomb.size(), last + honeycomb.size()]
            }
        };
        enclosing(points).translate(self.origin)
    }

    /// Some cells, among which are all that meet `rect`.
    pub(crate) fn cells_near(&self, rect: Rect) -> Area {
        let cells = rect.corners().map(|corner| self.cell_at(corner));
        let margin = i32::from(self.honeycomb().is_some());
        let min = cells.into_iter().fold(IVec2::MAX, IVec2::min);
        let max = cells.into_iter().fold(IVec2::MIN, IVec2::max);
        Area { min: min - margin, max: max + 1 + margin }
    }

    /// Visits from back to front those of `area` that may meet `rect`, but only where both
    /// coordinates are multiples of `stride`. Rectangles are taken `backward` along either axis.
    pub(crate) fn visit(
        &self,
        rect: Rect,
        area: Area,
        (stride, backward): (i32, [bool; 2]),
        mut visit: impl FnMut(IVec2),
    ) {
        let Area { min, max } = self.cells_near(rect).intersection(area);
        if min.cmpge(max).any() {
            return;
        }
        // From here on, cells are counted in strides.
        let (min, last) =
            (min.div_euclid(IVec2::splat(stride)), (max - 1).div_euclid(IVec2::splat(stride)));
        let mut visit = |x: i32, y: i32| visit(ivec2(x, y) * stride);
        match self.honeycomb() {
            None if self.layout == GridLayout::Isometric => {
                let half = self.cell_size * 0.5 * stride as f32;
                let corner = (rect.position() - self.origin) / half;
                let (from, to) = (corner - 2.0, corner + rect.size() / half + 2.0);
                // A line across the screen has one x + y, and x - y grows along it.
                for sum in (min.x + min.y).max(floor(from.y))..=(last.x + last.y).min(floor(to.y)) {
                    let left = ((sum + floor(from.x)) >> 1).max(min.x).max(sum - last.y);
                    let right = ((sum + floor(to.x)) >> 1).min(last.x).min(sum - min.y);
                    (left..=right).for_each(|x| visit(x, sum - x));
                }
            }
            Some(honeycomb) if honeycomb.is_swapped => {
                for (y, is_low) in (min.y..=last.y).flat_map(|y| [(y, false), (y, true)]) {
                    let columns =
                        (min.x..=last.x).filter(|x| honeycomb.is_shifted(x * stride) == is_low);
                    columns.for_each(|x| visit(x, y));
                }
            }
            _ => {
                let nth =
                    |axis: usize, n| if backward[axis] { last[axis] - n } else { min[axis] + n };
                for row in 0..=last.y - min.y {
                    (0..=last.x - min.x).for_each(|column| visit(nth(0, column), nth(1, row)));
                }
            }
        }
    }

    #[inline]
    fn honeycomb(&self) -> Option<Honeycomb> {
        let (stagger, side) = match self.layout {
            GridLayout::Staggered(stagger) => (stagger, 0.0),
            GridLayout::Hexagonal(stagger, side) => (stagger, side),
            _ => return None,
        };
        let is_swapped = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let is_even = matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns);
        let size =
            if is_swapped { vec2(self.cell_size.y, self.cell_size.x) } else { self.cell_size };
        // As Tiled does, keep cells of whole pixels on whole pixels.
        let halve = |length: f32| {
            if length.fract() == 0.0 && length > 1.0 {
                (length / 2.0).trunc()
            } else {
                length / 2.0
            }
        };
        let tip = halve(size.y - side);
        Some(Honeycomb { is_swapped, is_even, pitch: vec2(2.0 * halve(size.x), tip + side), tip })
    }

    /// The step of one cell along x, and along y, unless the grid is a honeycomb.
    #[inline]
    fn axes(&self) -> [Vec2; 2] {
        let Vec2 { x, y } = self.cell_size;
        match self.layout {
            GridLayout::Isometric => [vec2(x, y) / 2.0, vec2(-x, y) / 2.0],
            GridLayout::Oblique(skew) => [vec2(x, skew.y), vec2(skew.x, y)],
            _ => [vec2(x, 0.0), vec2(0.0, y)],
        }
    }

    #[inline]
    pub(crate) fn in_pixels(&self, cells: Vec2) -> Vec2 {
        let [u, v] = self.axes();
        u * cells.x + v * cells.y
    }

    fn in_cells(&self, point: Vec2) -> Vec2 {
        let [u, v] = self.axes();
        match self.layout {
            // One rounding, so that a point on a border is always in the later cell.
            GridLayout::Orthogonal => point / self.cell_size,
            _ => vec2(point.perp_dot(v), u.perp_dot(point)) / u.perp_dot(v),
        }
    }
}

/// Far numbers stop just past the last cell.
fn floor(number: f32) -> i32 {
    (number.floor() as i32).clamp(-4 * MAX_CELL, 4 * MAX_CELL)
}

/// The rectangle round some points.
pub(crate) fn enclosing(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    let (min, max) = points.fold((first, first), |(min, max), at| (min.min(at), max.max(at)));
    Rect::from_corners(min, max)
}
