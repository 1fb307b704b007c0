//! What the shop sells: upgrades that last from run to run.

use emberloop::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ware {
    Might,
    Vigor,
    Magnet,
    Swift,
    Haste,
    Reach,
    Armor,
    Wisdom,
    Greed,
    Rebirth,
}

/// Each with the name of its icon, message and saved rank, its first price, and its top rank.
pub const WARES: [(Ware, &str, u32, u8); 10] = [
    (Ware::Might, "might", 40, 5),
    (Ware::Vigor, "vigor", 30, 5),
    (Ware::Magnet, "magnet", 25, 5),
    (Ware::Swift, "swift", 35, 5),
    (Ware::Haste, "haste", 60, 5),
    (Ware::Reach, "reach", 50, 5),
    (Ware::Armor, "armor", 55, 5),
    (Ware::Wisdom, "wisdom", 70, 5),
    (Ware::Greed, "greed", 80, 5),
    (Ware::Rebirth, "rebirth", 500, 2),
];

/// The rank that the player has bought of each ware.
#[derive(Clone, Copy, Debug, Default, StateHash)]
pub struct Perks(pub [u8; WARES.len()]);

impl Perks {
    pub fn rank(&self, ware: Ware) -> u8 {
        self.0[ware as usize]
    }

    /// That of the next rank, unless it is sold out.
    pub fn price(&self, ware: Ware) -> Option<u32> {
        let ((.., first, top), next) = (WARES[ware as usize], u32::from(self.rank(ware)) + 1);
        (next <= top.into()).then(|| first * next * (next + 1) / 2)
    }
}
