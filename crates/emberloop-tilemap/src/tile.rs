//! What a cell of a tile layer holds.

use emberloop_core::StateHash;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const THIRD_TURN: u32 = 1 << 28;
const ID: u32 = THIRD_TURN - 1;

/// One of a map's tiles, with how it is flipped. It is Tiled's global tile id, and a `u32`
/// converts to it: the first tile of the map's first tileset is 1, and 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, StateHash)]
pub struct Tile(u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// Its number in the map, whichever way it is flipped.
    pub const fn id(self) -> u32 {
        self.0 & ID
    }

    /// Whether it is no tile.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// It mirrored left to right.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        Self(self.0 ^ FLIP_X)
    }

    /// It mirrored top to bottom.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        Self(self.0 ^ FLIP_Y)
    }

    /// It turned clockwise by a quarter, on any grid but a hexagonal one.
    #[must_use]
    pub const fn turned(self) -> Self {
        let x = if self.is_flipped_y() { 0 } else { FLIP_X };
        let y = if self.is_flipped_x() { FLIP_Y } else { 0 };
        Self((self.0 ^ DIAGONAL) & !(FLIP_X | FLIP_Y) | x | y)
    }

    /// Whether it is mirrored left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether its x and y are swapped before the other flips. On a hexagonal grid this is a turn
    /// of 60°.
    pub const fn is_flipped_diagonally(self) -> bool {
        self.0 & DIAGONAL != 0
    }

    pub(crate) const fn has_third_turn(self) -> bool {
        self.0 & THIRD_TURN != 0
    }

    pub(crate) const fn with_id(self, id: u32) -> Self {
        Self(self.0 & !ID | id & ID)
    }

    /// With the flips in the low bits, where they cost [`Cells`](crate::cells::Cells) no plane.
    pub(crate) const fn packed(self) -> u32 {
        if self.is_empty() { 0 } else { self.0.rotate_left(4) }
    }

    pub(crate) const fn unpack(packed: u32) -> Self {
        Self(packed.rotate_right(4))
    }
}

impl From<u32> for Tile {
    fn from(global_id: u32) -> Self {
        Self(global_id)
    }
}

impl From<Tile> for u32 {
    fn from(tile: Tile) -> Self {
        tile.0
    }
}
