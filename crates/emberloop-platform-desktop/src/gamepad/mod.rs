//! Gamepads, read on a thread of their own, since finding one can take longer than a frame.

#[cfg(target_os = "linux")]
mod evdev;
#[cfg(not(target_os = "linux"))]
mod gilrs;
#[cfg(target_os = "linux")]
mod layout;
#[cfg(all(test, target_os = "linux"))]
mod tests;

#[cfg(target_os = "linux")]
use self::evdev::watch;
#[cfg(not(target_os = "linux"))]
use self::gilrs::watch;
use emberloop_core::{MAX_GAMEPADS, PadState};
use emberloop_platform::HostEvent;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};

/// The share of its travel from which a trigger is also a button that is down, as in browsers.
const TRIGGER_PRESS: f32 = 0.12;
/// Past this many unread changes the thread waits.
const UNREAD: usize = 1024;

/// Dropping it ends its thread, within a second.
pub(crate) struct Gamepads {
    news: Receiver<HostEvent>,
    _alive: Arc<()>,
}

impl Gamepads {
    /// Calls `wake` after each change.
    pub fn watch(wake: impl Fn() + Send + 'static) -> Self {
        Self::start(wake, watch)
    }

    fn start(wake: impl Fn() + Send + 'static, watch: impl FnOnce(Seats) + Send + 'static) -> Self {
        let ((sender, news), alive) = (mpsc::sync_channel(UNREAD), Arc::new(()));
        let (taken, wake) = (Default::default(), Box::new(wake));
        let seats = Seats { taken, sender, wake, alive: Arc::downgrade(&alive) };
        if let Err(error) =
            std::thread::Builder::new().name("gamepads".into()).spawn(|| watch(seats))
        {
            log::warn!("there will be no gamepads: {error}");
        }
        Self { news, _alive: alive }
    }

    /// The changes since the last call, oldest first.
    pub fn news(&self) -> impl Iterator<Item = HostEvent> {
        self.news.try_iter().take(UNREAD)
    }
}

/// Gives each device the lowest free number, for as long as it stays, and passes on its changes.
struct Seats {
    taken: [Option<(usize, PadState)>; MAX_GAMEPADS as usize],
    sender: SyncSender<HostEvent>,
    wake: Box<dyn Fn() + Send>,
    alive: Weak<()>,
}

impl Seats {
    fn is_wanted(&self) -> bool {
        self.alive.strong_count() > 0
    }

    /// `device` is any number that no other connected device has.
    fn report(&mut self, device: usize, state: Option<PadState>) {
        let own = self.taken.iter().position(|seat| seat.is_some_and(|seat| seat.0 == device));
        let Some(index) = own.or(self.taken.iter().position(Option::is_none)) else { return };
        let seat = state.map(|state| (device, state));
        if std::mem::replace(&mut self.taken[index], seat) != seat {
            let _ = self.sender.send(HostEvent::Gamepad(index as u8, state));
            (self.wake)();
        }
    }
}
