//! Sound on Windows and macOS.

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use emberloop_sound::MixerOutput;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// How often to look whether the stream has been lost.
const POLL: Duration = Duration::from_millis(100);

/// Plays until the receiver gives false or is closed, or until the device fails.
pub(super) fn play(feed: &MixerOutput, changes: &Receiver<bool>) -> Result<(), String> {
    let (lose, losses) = mpsc::channel();
    let _stream = start(feed.clone(), lose).map_err(|error| error.to_string())?;
    while matches!(changes.recv_timeout(POLL), Ok(true) | Err(RecvTimeoutError::Timeout)) {
        losses.try_recv().map_or(Ok(()), Err)?;
    }
    Ok(())
}

fn start(
    feed: MixerOutput,
    lose: Sender<String>,
) -> Result<cpal::Stream, Box<dyn std::error::Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no output device")?;
    // On a Mac, cpal sets the hardware to whatever is asked for, and so for every other program too.
    let config = device.default_output_config()?.config();
    let channels = config.channels.max(1);
    feed.set_sample_rate(config.sample_rate);
    let on_error = move |error: cpal::Error| match error.kind() {
        // The stream plays on after these.
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        _ => _ = lose.send(error.to_string()),
    };
    let fill = move |samples: &mut [f32], _: &_| feed.pull_channels(samples, channels);
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
