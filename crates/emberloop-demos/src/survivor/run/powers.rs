//! What the cards of a run offer.

use emberloop::prelude::*;

pub const MAX_RANK: u8 = 5;
/// How many weapons a run can have, and how many charms. With all of them there is no choice.
const SLOTS: usize = 4;

/// Six weapons, then six charms.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Power {
    Spark,
    Wisps,
    Nova,
    Storm,
    Meteor,
    Crescent,
    Might,
    Haste,
    Reach,
    Swift,
    Magnet,
    Vigor,
}

impl Power {
    pub const ALL: [Self; 12] = {
        use Power::*;
        [Spark, Wisps, Nova, Storm, Meteor, Crescent, Might, Haste, Reach, Swift, Magnet, Vigor]
    };

    /// The name of its icon, and of its message in the string tables.
    pub fn key(self) -> &'static str {
        const WEAPONS: [&str; 6] = ["spark", "wisps", "nova", "storm", "meteor", "crescent"];
        const CHARMS: [&str; 6] = ["might", "haste", "reach", "swift", "magnet", "vigor"];
        [WEAPONS, CHARMS].as_flattened()[self as usize]
    }

    pub fn is_weapon(self) -> bool {
        self as usize <= Self::Crescent as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Card {
    Power(Power),
    /// These two fill the hand when few powers can still grow.
    Meal,
    Purse,
}

/// The rank of each power, which is 0 for one that the hero lacks.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub struct Build(pub [u8; 12]);

impl Build {
    pub fn rank(&self, power: Power) -> u8 {
        self.0[power as usize]
    }

    pub fn owned(&self) -> impl Iterator<Item = Power> {
        Power::ALL.into_iter().filter(|power| self.rank(*power) > 0)
    }

    /// Up to three different cards. The first is a weapon while any can grow.
    pub fn deal(&self, rng: &mut Rng) -> Vec<Card> {
        let can_grow = |power: &Power| match self.rank(*power) {
            0 => self.owned().filter(|it| it.is_weapon() == power.is_weapon()).count() < SLOTS,
            rank => rank < MAX_RANK,
        };
        let mut deck = Vec::from_iter(Power::ALL.into_iter().filter(can_grow));
        rng.shuffle(&mut deck);
        if let Some(weapon) = deck.iter().position(|power| power.is_weapon()) {
            deck.swap(0, weapon);
        }
        deck.into_iter().map(Card::Power).chain([Card::Meal, Card::Purse]).take(3).collect()
    }
}
