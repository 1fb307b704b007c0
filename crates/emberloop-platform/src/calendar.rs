//! The system's date and time zone.

#![expect(unsafe_code, reason = "the standard library does not give the time zone")]

use crate::Calendar;
use emberloop_core::Moment;
use std::time::{SystemTime, UNIX_EPOCH};

/// The device's clock. It follows a change of zone, and daylight saving.
pub fn system_calendar() -> Calendar {
    // Asking for the zone can read a file, so it is done once in each second.
    let mut known = (i64::MIN, 0);
    Box::new(move || {
        let millis = match SystemTime::now().duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_millis() as i64,
            Err(before) => -(before.duration().as_millis() as i64),
        };
        let second = millis.div_euclid(1000);
        if known.0 != second {
            known = (second, utc_offset(second));
        }
        Moment { millis, offset: known.1 }
    })
}

#[cfg(unix)]
fn utc_offset(second: i64) -> i32 {
    unsafe extern "C" {
        fn tzset();
    }
    // SAFETY: zeros are a valid `tm`, and both pointers outlive the call. The calls read the
    // environment, which only unsafe code can change meanwhile.
    unsafe {
        // Without this, glibc keeps the zone that the program started in.
        tzset();
        let mut local: libc::tm = std::mem::zeroed();
        libc::localtime_r(&(second as _), &mut local);
        local.tm_gmtoff as i32
    }
}

#[cfg(windows)]
fn utc_offset(_second: i64) -> i32 {
    /// Part of a `TIME_ZONE_INFORMATION`: a name, a date, and the minutes to add to reach UTC.
    #[repr(C)]
    #[derive(Default)]
    struct Season([u16; 32], [u16; 8], i32);
    #[repr(C)]
    #[derive(Default)]
    struct Zone(i32, Season, Season);

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetTimeZoneInformation(zone: &mut Zone) -> u32;
    }
    let mut zone = Zone::default();
    let season = match GetTimeZoneInformation(&mut zone) {
        1 => zone.1.2,
        2 => zone.2.2,
        _ => 0,
    };
    -60 * (zone.0 + season)
}
