//! Turns away bad values at run time.

use crate::check::{Checked, EffectError, Within, limits};
use emberloop_core::Vec3;

/// It warns once, since a setter is often called every tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Guard {
    warned: bool,
}

impl Guard {
    pub fn allows(&mut self, setting: &'static str, checked: Checked) -> bool {
        let Err(fault) = checked.within(setting) else { return true };
        if !std::mem::replace(&mut self.warned, true) {
            log::warn!("a particle system is ignoring a value: {}", EffectError::from(fault));
        }
        false
    }

    pub fn allows_point(&mut self, point: Vec3) -> bool {
        self.allows("position", limits::COORDINATE.vector(point))
    }
}
