//! The calendar, as an input like any other.

use crate::{Error, StateHash, Tick, Ticker};
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

const DAY: i64 = 86_400;
/// The local seconds of the years 1 to 9999, which are those that can be written down.
const LOCAL_RANGE: (i64, i64) = (-62_135_596_800, 253_402_300_799);
/// From 1 March of the year 0 to 1970. A year that starts in March has its leap day last.
const DAYS_BEFORE_1970: i64 = 719_468;

/// A second in history, and the time zone in which the player lived it.
///
/// It is written, parsed and [saved](crate::Saves) as `2027-01-31T23:59:50+08:00`. Earlier moments
/// sort first.
///
/// ```
/// # use emberloop_core::Date;
/// let date: Date = "2027-01-31T23:59:50+08:00".parse()?;
/// assert_eq!((date.day(), date.weekday(), date.seconds_until_midnight()), (31, 7, 10));
/// assert_eq!(date.plus_seconds(10).day_number(), date.day_number() + 1);
/// # Ok::<(), emberloop_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, StateHash)]
pub struct Date {
    seconds: i64,
    offset: i32,
}

impl Date {
    /// From the seconds since 1970 began in UTC, and those by which the zone is ahead of UTC. It is
    /// kept within the years 1 to 9999, and the offset to whole minutes and under a day.
    pub fn new(unix_seconds: i64, utc_offset: i32) -> Self {
        let offset = (utc_offset / 60).clamp(-1439, 1439) * 60;
        let local = unix_seconds.saturating_add(offset.into()).clamp(LOCAL_RANGE.0, LOCAL_RANGE.1);
        Self { seconds: local - i64::from(offset), offset }
    }

    /// The seconds since 1970 began in UTC, which are the same in every zone.
    pub fn unix_seconds(self) -> i64 {
        self.seconds
    }

    /// The seconds by which the zone is ahead of UTC, with any daylight saving: 28,800 in China.
    pub fn utc_offset(self) -> i32 {
        self.offset
    }

    /// The moment that many seconds later, or earlier if they are negative, in the same zone.
    #[must_use]
    pub fn plus_seconds(self, seconds: i64) -> Self {
        Self::new(self.seconds.saturating_add(seconds), self.offset)
    }

    /// The local days since 1 January 1970. It goes up by one at the player's midnight.
    pub fn day_number(self) -> i32 {
        self.local().div_euclid(DAY) as i32
    }

    /// The seconds until [`day_number`](Self::day_number) goes up, from 1 to 86,400, if the clocks
    /// do not change first.
    pub fn seconds_until_midnight(self) -> u32 {
        DAY as u32 - self.time_of_day()
    }

    /// The local year.
    pub fn year(self) -> u32 {
        self.civil()[0]
    }

    /// The local month, from 1 to 12.
    pub fn month(self) -> u32 {
        self.civil()[1]
    }

    /// The local day of the month, from 1.
    pub fn day(self) -> u32 {
        self.civil()[2]
    }

    /// The local day of the week, from 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u32 {
        (self.day_number() + 3).rem_euclid(7) as u32 + 1
    }

    /// The local hour, from 0 to 23.
    pub fn hour(self) -> u32 {
        self.time_of_day() / 3600
    }

    /// The local minute, from 0 to 59.
    pub fn minute(self) -> u32 {
        self.time_of_day() / 60 % 60
    }

    /// The second, from 0 to 59.
    pub fn second(self) -> u32 {
        self.time_of_day() % 60
    }

    fn local(self) -> i64 {
        self.seconds + i64::from(self.offset)
    }

    fn time_of_day(self) -> u32 {
        self.local().rem_euclid(DAY) as u32
    }

    fn civil(self) -> [u32; 3] {
        let days = i64::from(self.day_number()) + DAYS_BEFORE_1970;
        // By the mean year's length, which can put it one year early.
        let guess = days * 400 / 146_097;
        let year = guess + i64::from(first_of_march(guess + 1) <= days);
        let within = days - first_of_march(year);
        let month = (5 * within + 2) / 153;
        let day = within - days_after_march(month) + 1;
        [year + (month + 2) / 12, (month + 2) % 12 + 1, day].map(|part| part as u32)
    }

    fn read(text: &str) -> Option<Self> {
        let (day, rest) = text.split_once(['T', 't', ' ']).unwrap_or((text, "00:00"));
        let (time, zone) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
        let offset = match zone {
            "" | "Z" | "z" => 0,
            _ => {
                let [hours, minutes] = numbers(&zone[1..], ':', [23, 59])?;
                let sign = [("+", 1), ("-", -1)].iter().find(|it| zone.starts_with(it.0))?.1;
                sign * (hours * 3600 + minutes * 60)
            }
        };
        let [year, month, day] = numbers(day, '-', [9999, 12, 31])?;
        let (time, fraction) = time.split_once('.').unwrap_or((time, "0"));
        let [hour, minute, second] = numbers(time, ':', [23, 59, 59])?;
        let days = first_of_march(year - i64::from(month < 3)) + days_after_march((month + 9) % 12);
        let local = (days + day - 1 - DAYS_BEFORE_1970) * DAY + hour * 3600 + minute * 60 + second;
        let date = Self::new(local - offset, offset as i32);
        // The 30th of February comes back as another day.
        let exists = date.civil().map(i64::from) == [year, month, day];
        (exists && fraction.bytes().all(|byte| byte.is_ascii_digit())).then_some(date)
    }
}

fn first_of_march(year: i64) -> i64 {
    year * 365 + year / 4 - year / 100 + year / 400
}

/// From March on, each five months have 153 days.
fn days_after_march(months: i64) -> i64 {
    (153 * months + 2) / 5
}

/// Numbers with `mark` between them, each up to its limit. Those left off the end are 0.
fn numbers<const N: usize>(text: &str, mark: char, limits: [u16; N]) -> Option<[i64; N]> {
    let mut found = [0; N];
    for (place, part) in text.split(mark).enumerate() {
        let limit = limits.get(place)?;
        let is_plain = part.bytes().all(|byte| byte.is_ascii_digit());
        found[place] = part.parse::<u16>().ok().filter(|n| is_plain && n <= limit)?.into();
    }
    Some(found)
}

/// Noon in UTC on 1 January 2026, which is where a headless run starts.
impl Default for Date {
    fn default() -> Self {
        Self { seconds: 1_767_268_800, offset: 0 }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([year, month, day], zone) = (self.civil(), self.offset.abs() / 60);
        let (hour, minute, second) = (self.hour(), self.minute(), self.second());
        write!(f, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")?;
        write!(f, "{}{:02}:{:02}", if self.offset < 0 { '-' } else { '+' }, zone / 60, zone % 60)
    }
}

impl fmt::Debug for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// With no time it is midnight, and with no offset it is in UTC.
impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.trim()).ok_or_else(|| {
            Error::new(format!("{text:?} is not a date such as 2027-01-31T23:59:50+08:00"))
        })
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde_core::de::Error::custom)
    }
}

/// A reading of a host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The milliseconds since 1970 began in UTC.
    pub millis: i64,
    /// The seconds by which the zone is ahead of UTC.
    pub offset: i32,
}

impl Moment {
    /// The moment that many milliseconds later.
    #[must_use]
    pub fn plus(self, millis: i64) -> Self {
        Self { millis: self.millis.saturating_add(millis), ..self }
    }
}

impl From<Date> for Moment {
    fn from(date: Date) -> Self {
        Self { millis: date.seconds * 1000, offset: date.offset }
    }
}

impl Ticker {
    /// What the game's clock will read in the next tick, unless an event corrects it.
    pub fn next_moment(&self) -> Moment {
        self.moment_at(self.count() + 1)
    }
}

impl Tick {
    /// The date and time on the player's device, from setup on. It follows real time, whatever the
    /// [time scale](Self::set_time_scale), and keeps within a second or two of the device's clock.
    /// It therefore jumps after a pause, and goes back if the player sets that clock back.
    pub fn date(&self) -> Date {
        Date::new(self.moment.millis.div_euclid(1000), self.moment.offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn each_day_of_ten_thousand_years_follows_the_one_before() {
        let (mut expected, mut date) = ([1, 1, 1], Date::new(i64::MIN, 0));
        assert_eq!(date.weekday(), 1);
        while expected[0] < 10_000 {
            assert_eq!(date.civil(), expected);
            let [year, month, day] = expected;
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let lengths = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
            expected = match day == lengths[month as usize - 1] {
                true => [year + month / 12, month % 12 + 1, 1],
                false => [year, month, day + 1],
            };
            date = date.plus_seconds(DAY);
        }
    }

    #[test]
    fn any_date_reads_back_as_it_is_written() {
        let mut rng = Rng::new(1);
        for _ in 0..5000 {
            let seconds = i64::from(rng.next_u32() as i32) << rng.range(0..33);
            let date = Date::new(seconds, rng.next_u32() as i32 >> rng.range(0..32));
            assert_eq!(date.to_string().parse::<Date>().unwrap(), date);
        }
    }

    #[test]
    fn the_usual_spellings_are_read_and_days_that_never_were_are_not() {
        let read = |text: &str| text.parse::<Date>().ok().map(|date| (date.seconds, date.offset));
        assert_eq!(read("2027-01-31T23:59:50+08:00"), Some((1_801_411_190, 28_800)));
        assert_eq!(read("1969-12-31 20:30-03:30"), Some((0, -12_600)));
        assert_eq!(read("1970-01-01T00:00:01.250Z"), Some((1, 0)));
        assert_eq!(read(" 1970-1-2\r\n"), Some((DAY, 0)));
        assert_eq!(Date::default().to_string(), "2026-01-01T12:00:00+00:00");
        let times = ["24:00", "1:2:3:4", "1:00Z8", "1:00+24", "1:00+", "1:00+八", "1:00:00.x", ""];
        let times = times.map(|time| format!("2027-01-01T{time}"));
        let days = ["", "2027", "2027-02-29", "2027-13-01", "0-1-1", "2027-+1-01", "2027年1月"];
        for text in days.into_iter().chain(times.iter().map(String::as_str)) {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
