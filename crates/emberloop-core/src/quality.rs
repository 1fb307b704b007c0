//! Trades decoration for frame rate on a device that cannot keep up.

/// Quality moves in twentieths, so that a replay holds few changes.
const LEVELS: u8 = 20;
const LOWEST: u8 = 4;
/// Frames are judged in groups, so that one hiccup changes nothing.
const GROUP: u8 = 20;
/// The share of its budget under which a frame has room for more.
const HEADROOM: f32 = 0.7;

/// Lowers a quality factor quickly while frames run over budget, and raises it slowly after.
#[derive(Clone, Debug)]
pub struct QualityGovernor {
    level: u8,
    seen: u8,
    late: u8,
    roomy: u8,
}

impl Default for QualityGovernor {
    fn default() -> Self {
        Self { level: LEVELS, seen: 0, late: 0, roomy: 0 }
    }
}

impl QualityGovernor {
    /// Notes that a frame took `work` of its `budget` seconds. Gives the new factor, from 0.2
    /// to 1, if it changed.
    pub fn observe(&mut self, work: f32, budget: f32) -> Option<f32> {
        self.seen += 1;
        self.late += u8::from(work > budget);
        self.roomy += u8::from(work < budget * HEADROOM);
        if self.seen < GROUP {
            return None;
        }
        let before = self.level;
        let level = match (self.late, self.roomy) {
            (late, _) if late > GROUP / 4 => (before * 4 / 5).max(LOWEST),
            (_, roomy) if roomy >= GROUP - 1 => (before + 1).min(LEVELS),
            _ => before,
        };
        *self = Self { level, ..Self::default() };
        (level != before).then(|| f32::from(level) / f32::from(LEVELS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_within_budget_and_recovers() {
        let (mut governor, mut quality) = (QualityGovernor::default(), 1.0);
        let mut run = |full_cost: f32| {
            let mut changes = 0;
            for _ in 0..1000 {
                if let Some(changed) = governor.observe(full_cost * quality, 1.0) {
                    (quality, changes) = (changed, changes + 1);
                }
            }
            (quality, changes)
        };
        let (loaded, _) = run(2.0);
        assert!((0.35..=0.5).contains(&loaded), "{loaded}");
        assert_eq!(run(2.0), (loaded, 0));
        assert_eq!(run(100.0).0, 0.2);
        assert_eq!(run(0.5).0, 1.0);
    }

    #[test]
    fn rare_hiccups_change_nothing() {
        let mut governor = QualityGovernor::default();
        let work = |frame: u32| if frame.is_multiple_of(30) { 9.0 } else { 0.5 };
        assert!((0..600).all(|frame| governor.observe(work(frame), 1.0).is_none()));
    }
}
