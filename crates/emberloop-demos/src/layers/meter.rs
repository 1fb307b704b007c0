//! Measures what a frame costs on each page, with its technique and without.

use super::Page;
use emberloop::prelude::*;
use std::cell::RefCell;

/// The first frames of a setting fill its caches, and are not counted.
const SETTLING_FRAMES: u32 = 2;

#[derive(Default)]
pub struct Meter(RefCell<Readings>);

#[derive(Default)]
struct Readings {
    costs: [[Option<f32>; 2]; 3],
    /// That of the last frame, and for how many frames before it too.
    setting: Option<(Page, bool)>,
    frames_at_setting: u32,
}

impl Meter {
    /// Notes the last frame's cost, and gives whether this one is to use the page's technique. A
    /// page begins with a few frames without it, so that there is something to compare with.
    pub fn choose(&self, page: Page, enabled: bool, frame: &Frame) -> bool {
        let readings = &mut *self.0.borrow_mut();
        if let Some((page, in_use)) = readings.setting
            && readings.frames_at_setting >= SETTLING_FRAMES
        {
            // A partial redraw saves pixels. On a GPU they cost nothing that the clock can see.
            let stats = frame.stats;
            let latest =
                if page == Page::Partial { stats.redrawn_share } else { stats.latest_time };
            let mean = &mut readings.costs[page as usize][usize::from(in_use)];
            *mean = Some(mean.unwrap_or(latest).lerp(latest, 0.08));
        }
        let in_use = enabled && readings.costs[page as usize][0].is_some();
        let is_same = readings.setting.replace((page, in_use)) == Some((page, in_use));
        readings.frames_at_setting =
            if is_same { readings.frames_at_setting.saturating_add(1) } else { 0 };
        in_use
    }

    /// The page's cost without its technique, and with it: in seconds, or as a share of the screen.
    pub fn costs(&self, page: Page) -> [Option<f32>; 2] {
        self.0.borrow().costs[page as usize]
    }
}
