//! Asks for a frame that the event loop has not brought.
//!
//! While a window is dragged, Windows runs a loop of its own, which delivers redraws but never lets
//! ours ask for one. A request can also be lost. Another thread can ask in both cases.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// How often it rings until it is set again.
const REPEAT: Duration = Duration::from_millis(200);

/// Dropping it ends its thread, which is not waited for: on macOS, ringing waits for the main one.
pub(super) struct Alarm(Sender<Option<Instant>>);

impl Alarm {
    pub fn new(ring: impl Fn() + Send + 'static) -> Self {
        let (alarm, settings) = mpsc::channel();
        let watch = move || {
            let mut due: Option<Instant> = None;
            loop {
                let wait = due.map(|due| due.saturating_duration_since(Instant::now()));
                due = match settings.recv_timeout(wait.unwrap_or(Duration::MAX)) {
                    Ok(setting) => setting,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        ring();
                        Some(Instant::now() + REPEAT)
                    }
                };
            }
        };
        // Without the thread, the event loop still brings nearly every frame.
        let _ = std::thread::Builder::new().name("alarm".into()).spawn(watch);
        Self(alarm)
    }

    /// With no time, it is off.
    pub fn set(&self, due: Option<Instant>) {
        let _ = self.0.send(due);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rings_when_due_and_again_until_it_is_answered() {
        let (bell, rings) = mpsc::channel();
        let alarm = Alarm::new(move || _ = bell.send(Instant::now()));
        let due = Instant::now() + Duration::from_millis(20);
        alarm.set(Some(due));
        let [first, second] =
            [(); 2].map(|()| rings.recv_timeout(Duration::from_secs(30)).unwrap());
        assert!(first >= due && second >= first + REPEAT);
        alarm.set(None);
        std::thread::sleep(REPEAT * 4);
        drop(alarm);
        assert!(rings.iter().count() <= 1);
    }
}
