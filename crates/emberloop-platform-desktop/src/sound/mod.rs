//! The thread that keeps a sound device open while there is something to play.

#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use emberloop_platform::Speaker;
use emberloop_sound::MixerOutput;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// The wait before a device is tried again doubles from the first of these to the second.
const RETRY: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(5)];

/// Tells the device's thread whether to play. Dropping it ends that thread.
struct Switch(Sender<bool>);

impl Speaker for Switch {
    fn set_playing(&mut self, playing: bool) {
        let _ = self.0.send(playing);
    }
}

pub(super) fn open(feed: MixerOutput) -> Option<Box<dyn Speaker>> {
    let (switch, changes) = mpsc::channel();
    let thread = std::thread::Builder::new().name("sound".into());
    thread.spawn(move || serve(&changes, || device::play(&feed, &changes))).ok()?;
    Some(Box::new(Switch(switch)))
}

/// The device is closed while playing is stopped, and opened again when it is unplugged.
fn serve(changes: &Receiver<bool>, mut play: impl FnMut() -> Result<(), String>) {
    let (mut is_playing, mut has_said, mut retry) = (false, false, Duration::ZERO);
    loop {
        if is_playing {
            let began = Instant::now();
            let outcome = play();
            let is_new = outcome.is_ok() || began.elapsed() > RETRY[1];
            retry = if is_new { RETRY[0] } else { (retry * 2).clamp(RETRY[0], RETRY[1]) };
            is_playing = outcome.is_err();
            if let Err(cause) = outcome
                && !std::mem::replace(&mut has_said, true)
            {
                log::info!("there is no sound: {cause}");
            }
        }
        match changes.recv_timeout(if is_playing { retry } else { Duration::MAX }) {
            Ok(playing) => is_playing = playing,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_fails_to_open_is_tried_until_it_works_with_no_input() {
        let (switch, changes) = mpsc::channel();
        switch.send(true).unwrap();
        let (mut switch, mut tries) = (Some(switch), 0);
        serve(&changes, || {
            tries += 1;
            switch.take_if(|_| tries == 3).map(drop).ok_or("it is busy".into())
        });
        assert_eq!(tries, 3);
    }
}
