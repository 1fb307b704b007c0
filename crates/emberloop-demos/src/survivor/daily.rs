//! A gift for each of the player's days, which grows while none is missed.

use emberloop::prelude::*;

/// The coins for each day of a streak's week.
pub const GIFTS: [u32; 7] = [30, 40, 50, 70, 90, 120, 200];

#[derive(Clone, Copy, Default, StateHash)]
pub struct Daily {
    /// When the latest gift was taken.
    pub last: Option<Date>,
    pub streak: u32,
}

impl Daily {
    /// Both the date and the moment must be later, so neither a clock that is set back nor a change
    /// of time zone brings a day round twice.
    pub fn is_due(&self, now: Date) -> bool {
        self.last.is_none_or(|last| {
            now.day_number() > last.day_number() && now.unix_seconds() > last.unix_seconds()
        })
    }

    /// The days in a row so far, which are 0 once one has been missed.
    pub fn streak(&self, now: Date) -> u32 {
        let is_unbroken = self.last.is_some_and(|last| {
            // A flight east can skip a date, so the day at home counts too.
            let at_home = Date::new(now.unix_seconds(), last.utc_offset());
            now.day_number().min(at_home.day_number()) <= last.day_number() + 1
        });
        if is_unbroken { self.streak } else { 0 }
    }

    /// The seconds until the next is due.
    pub fn wait(&self, now: Date) -> i64 {
        let days = self.last.map_or(0, |last| (last.day_number() - now.day_number()).max(0));
        i64::from(days) * 86_400 + i64::from(now.seconds_until_midnight())
    }

    /// Gives the coins, which are none if no gift is due.
    pub fn claim(&mut self, now: Date) -> u32 {
        if !self.is_due(now) {
            return 0;
        }
        let before = self.streak(now);
        *self = Self { last: Some(now), streak: before.saturating_add(1) };
        GIFTS[before as usize % GIFTS.len()]
    }
}
