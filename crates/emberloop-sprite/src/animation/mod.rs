//! Things that change with tick time.

mod clip;
mod state_clips;
mod stopwatch;
mod timer;
mod tween;

pub(crate) use clip::Playback;
pub use clip::{Clip, ClipDirection};
pub use state_clips::StateClips;
pub use timer::Timer;
pub use tween::{Tween, forget_jump, take_jump};
