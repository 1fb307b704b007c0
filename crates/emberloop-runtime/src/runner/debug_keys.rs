//! F3, and the keys that its overlay brings.

use super::Runner;
use emberloop_core::Key;

impl Runner {
    /// Writes the run so far beside the saves, and gives the file.
    pub fn keep_replay(&self) -> Option<std::path::PathBuf> {
        self.simulation
            .recorder()?
            .borrow()
            .leave("latest.replay", Some(self.simulation.state_hash()))
    }

    /// Acts on the overlay's keys, and gives whether `key` was one.
    pub(super) fn debug_key(&mut self, key: Key) -> bool {
        let scale = self.clock.time_scale();
        match key {
            Key::F3 if self.config.debug_keys => {
                self.overlay = !self.overlay;
                if !self.overlay {
                    // With the overlay gone, nothing would explain a game that is stopped or slow.
                    self.set_paused(false);
                    self.set_time_scale(1.0);
                }
            }
            _ if !self.overlay => return false,
            Key::F4 => _ = self.keep_replay(),
            Key::F5 => self.set_paused(!self.paused),
            Key::F6 => {
                self.set_paused(true);
                self.step();
            }
            Key::F7 => self.set_time_scale((scale / 2.0).max(1.0 / 16.0)),
            Key::F8 => self.set_time_scale((scale * 2.0).min(16.0)),
            Key::F9 => self.wants_device_lost = true,
            _ => return false,
        }
        self.stale = true;
        true
    }
}
