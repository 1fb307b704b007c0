//! Keeps the game's date near the host's, with as few events as will do.

use super::Runner;
use emberloop_core::{Date, Moment};
use emberloop_platform::Calendar;

/// How far the game's clock may stray. Ticks are never steady to much less.
const TOLERANCE_MILLIS: u64 = 1000;

pub(super) struct DateKeeper {
    calendar: Option<Calendar>,
    /// What the next tick is to read, where there is no calendar.
    wanted: Option<Moment>,
}

impl DateKeeper {
    /// It also gives the moment that the run begins at.
    pub fn new(mut calendar: Option<Calendar>, first: Option<Date>) -> (Self, Moment) {
        let now = calendar.as_mut().map(|read| read());
        let moment = first.map(Moment::from).or(now).unwrap_or(Date::default().into());
        if let Some(now) = now.filter(|_| first.is_some()) {
            calendar = calendar.map(|mut read| -> Calendar {
                Box::new(move || moment.plus(read().millis - now.millis))
            });
        }
        (Self { calendar, wanted: None }, moment)
    }

    /// What a tick that fell due `age` seconds ago must be told, if `expected` will not do.
    pub fn correction(&mut self, expected: Moment, age: f64) -> Option<Moment> {
        let Some(read) = &mut self.calendar else { return self.wanted.take() };
        let then = read().plus((age * -1000.0) as i64);
        let is_near = then.millis.abs_diff(expected.millis) <= TOLERANCE_MILLIS;
        (!is_near || then.offset != expected.offset).then_some(then)
    }
}

impl Runner {
    /// For a host with no calendar: sets the next tick's date.
    pub fn set_date(&mut self, date: Date) {
        self.date.wanted = Some(date.into());
    }

    /// For a host with no calendar: these milliseconds have passed with no ticks.
    pub fn skip_date(&mut self, millis: i64) {
        let next = self.date.wanted.unwrap_or(self.simulation.ticker().next_moment());
        self.date.wanted = Some(next.plus(millis));
    }
}
