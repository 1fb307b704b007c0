//! Events on their way to the next tick.

use emberloop_core::text_entry::TextEvent;
use emberloop_core::{Event, MessageQueue, PointerPhase};
use std::time::Duration;

/// Past this many events no tick is coming soon, as when paused, and detail is no longer kept.
const CROWDED: usize = 4096;
/// The most typed or pasted text that waits for a tick.
const MAX_TEXT_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Inbox {
    events: Vec<(Event, Duration)>,
    messages: MessageQueue,
    /// Whether messages have been lost since the last tick.
    overflowed: bool,
    text_bytes: usize,
}

impl Inbox {
    pub fn push(&mut self, event: Event) {
        self.push_at(event, Duration::ZERO);
    }

    pub fn is_crowded(&self) -> bool {
        self.events.len() >= CROWDED
    }

    pub fn push_message(&mut self, text: String) {
        if self.messages.push(text) && !std::mem::replace(&mut self.overflowed, true) {
            log::warn!("too many messages are waiting for the game, so the oldest are dropped");
        }
    }

    /// `bytes` is the length of the event's text.
    pub fn push_text(&mut self, event: TextEvent, bytes: usize) {
        let is_full = self.is_crowded() || self.text_bytes + bytes > MAX_TEXT_BYTES;
        match (self.events.last_mut(), event) {
            // A host's field says all that it holds, so its latest word is enough.
            (Some((Event::Text(last @ TextEvent::Replace(_)), _)), new @ TextEvent::Replace(_)) => {
                *last = new;
            }
            (Some((Event::Text(TextEvent::End), _)), TextEvent::End) => {}
            (_, event) if is_full && event != TextEvent::End => {}
            (_, event) => {
                self.text_bytes += bytes;
                self.push(Event::Text(event));
            }
        }
    }

    pub fn push_at(&mut self, event: Event, time: Duration) {
        if self.is_crowded() {
            let is_stream = |event: &Event| replaces(event, event);
            let tail = self.events.iter_mut().rev().take_while(|(old, _)| is_stream(old));
            if let Some(entry) = tail.take(64).find(|(old, _)| replaces(&event, old)) {
                *entry = match (&entry.0, event) {
                    (Event::Wheel(old), Event::Wheel(new)) => (Event::Wheel(*old + new), time),
                    (_, event) => (event, time),
                };
                return;
            }
        }
        self.events.push((event, time));
    }

    /// Moves everything to a record. `micros` places a host's time within that record's tick.
    pub fn drain_into(&mut self, record: &mut Vec<Event>, micros: impl Fn(Duration) -> i32) {
        record.extend(self.events.drain(..).map(|(mut event, time)| {
            if let Event::Pointer { micros: offset, .. } = &mut event {
                *offset = micros(time);
            }
            event
        }));
        record.extend(self.messages.drain().map(Event::Message));
        (self.overflowed, self.text_bytes) = (false, 0);
    }
}

/// Whether `new` can stand for `old` as well, with no edge lost.
fn replaces(new: &Event, old: &Event) -> bool {
    use PointerPhase::Move;
    match (new, old) {
        (Event::Pointer { id: a, phase: Move, .. }, Event::Pointer { id: b, phase: Move, .. }) => {
            a == b
        }
        (Event::Wheel(_), Event::Wheel(_))
        | (Event::View { .. }, Event::View { .. })
        | (Event::ScreenPixel(_), Event::ScreenPixel(_)) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop_core::PointerId;

    #[test]
    fn a_long_pause_keeps_edges_and_the_last_position_in_bounded_memory() {
        let mouse = |phase, x: u32| Event::pointer(PointerId::Mouse, phase, (x as f32, 0.0));
        let mut inbox = Inbox::default();
        (0..50_000).for_each(|x| inbox.push(mouse(PointerPhase::Move, x)));
        inbox.push(mouse(PointerPhase::Down, 7));
        (0..=50_000).for_each(|x| inbox.push(mouse(PointerPhase::Move, x)));
        let mut record = Vec::new();
        inbox.drain_into(&mut record, |_| 0);
        assert_eq!(
            record[CROWDED..],
            [mouse(PointerPhase::Down, 7), mouse(PointerPhase::Move, 50_000)]
        );
    }
}
