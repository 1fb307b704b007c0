//! Small, reused numbers for the fingers that a system gives any ids to.

use emberloop_core::{PointerId, PointerPhase};

/// The system's id of each finger that is down. Its place here is our number for it.
#[derive(Default)]
pub struct Fingers(Vec<Option<u64>>);

impl Fingers {
    /// The pointer that a touch belongs to, or `None` for a finger that never went down.
    pub fn pointer(&mut self, id: u64, phase: PointerPhase) -> Option<PointerId> {
        let find = |fingers: &[_], wanted: Option<u64>| fingers.iter().position(|f| *f == wanted);
        let mut place = find(&self.0, Some(id));
        if place.is_none() && phase == PointerPhase::Down {
            if !self.0.contains(&None) {
                self.0.push(None);
            }
            place = find(&self.0, None);
        }
        self.0[place?] = matches!(phase, PointerPhase::Down | PointerPhase::Move).then_some(id);
        place.map(|place| PointerId::Touch(place as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use PointerPhase::*;

    #[test]
    fn fingers_get_the_lowest_free_number() {
        let mut fingers = Fingers::default();
        let touches =
            [(u64::MAX, Down), (7, Down), (u64::MAX, Up), (9, Move), (8, Down), (7, Cancel)];
        let numbers = [Some(0), Some(1), Some(0), None, Some(0), Some(1)];
        let found = touches.map(|(id, phase)| fingers.pointer(id, phase));
        assert_eq!(found, numbers.map(|number| number.map(PointerId::Touch)));
    }
}
