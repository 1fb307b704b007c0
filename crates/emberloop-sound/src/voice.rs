//! One sound as it plays. Kira's own streaming needs a thread, which a browser cannot give, so both
//! kinds of source go through this.

use crate::groups::SHARES;
use crate::reader::Reader;
use crate::{Music, Sound};
use emberloop_core::{VoiceChange, VoiceSettings};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::{Frame, Panning, Parameter, Tween, Value, info::Info, sound::SoundData};
use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A change that is any quicker clicks.
const SHORTEST_CHANGE: f32 = 0.005;

fn tween(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds.max(SHORTEST_CHANGE)), ..Tween::default() }
}

pub(crate) enum Source {
    Whole(Sound),
    Streamed { music: Music, reader: Reader, packet: Vec<Frame> },
}

impl Source {
    pub fn of(clip: &dyn Any) -> Option<Self> {
        let Some(music) = clip.downcast_ref::<Music>() else {
            return clip.downcast_ref().cloned().map(Self::Whole);
        };
        Some(Self::Streamed {
            music: music.clone(),
            reader: Reader::open(music.bytes.clone()).ok()?,
            packet: Vec::new(),
        })
    }

    /// The start of what has taken its place, if its file has been reloaded.
    fn replacement(&self) -> Option<Self> {
        match self {
            Self::Whole(sound) => Self::of(sound.replacement()?),
            Self::Streamed { music, .. } => Self::of(music.replacement()?),
        }
    }

    fn rate(&self) -> u32 {
        match self {
            Self::Whole(sound) => sound.rate,
            Self::Streamed { reader, .. } => reader.rate,
        }
    }

    fn frames(&self) -> &[Frame] {
        match self {
            Self::Whole(sound) => &sound.frames,
            Self::Streamed { packet, .. } => packet,
        }
    }

    /// Moves on to the next run of frames, and gives whether there is one.
    fn advance(&mut self, looping: bool) -> bool {
        let Self::Streamed { music, reader, packet } = self else { return looping };
        packet.clear();
        // Opening it again is exact to the sample, which seeking is not.
        reader.read(packet).unwrap_or(false)
            || looping
                && Reader::open(music.bytes.clone()).map(|fresh| *reader = fresh).is_ok()
                && reader.read(packet).unwrap_or(false)
    }
}

const VOLUME: usize = 0;
const PITCH: usize = 1;
const PAN: usize = 2;
const FADE: usize = 3;
/// The first of the gains of its groups.
const SHARE: usize = 4;
const DIALS: usize = SHARE + SHARES;

/// The game's end of a voice. Each of its numbers is sent as a target and the seconds to take.
pub(crate) struct Control {
    dials: [CommandWriter<(f32, f32)>; DIALS],
    has_ended: Arc<AtomicBool>,
}

impl Control {
    pub fn change(&mut self, change: VoiceChange, seconds: f32) {
        let (dial, target) = match change {
            VoiceChange::Volume(factor) => (VOLUME, factor),
            VoiceChange::Pitch(factor) => (PITCH, factor),
            VoiceChange::Pan(side) => (PAN, side),
            VoiceChange::Stop => (FADE, 0.0),
        };
        self.dials[dial].write((target, seconds));
    }

    pub fn set_share(&mut self, index: usize, target: f32, seconds: f32) {
        self.dials[SHARE + index].write((target, seconds));
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }
}

pub(crate) struct Start(pub Source, pub VoiceSettings, pub [f32; SHARES]);

impl SoundData for Start {
    type Error = ();
    type Handle = Control;

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, Control), ()> {
        let Self(source, settings, [a, b, c, d]) = self;
        let (writers, readers): (Vec<_>, Vec<_>) =
            (0..DIALS).map(|_| command_writer_and_reader()).unzip();
        let fade = if settings.fade_in > 0.0 { 0.0 } else { 1.0 };
        let mut values = [settings.volume, settings.pitch, settings.pan, fade, a, b, c, d]
            .map(|value| Parameter::new(Value::Fixed(value), value));
        values[FADE].set(Value::Fixed(1.0), tween(settings.fade_in));
        let has_ended = Arc::new(AtomicBool::new(false));
        let player = Player {
            source,
            looping: settings.looping,
            next: 0,
            window: [Frame::ZERO; 4],
            // Three frames are due at once, which brings the first to the middle of the window.
            fraction: 3.0,
            past_the_end: 0,
            values,
            dials: readers,
            is_stopping: false,
            has_ended: has_ended.clone(),
        };
        Ok((Box::new(player), Control { dials: writers.try_into().map_err(drop)?, has_ended }))
    }
}

struct Player {
    source: Source,
    looping: bool,
    next: usize,
    /// The frames around the present moment, which is `fraction` past the second of them.
    window: [Frame; 4],
    fraction: f64,
    past_the_end: u32,
    values: [Parameter<f32>; DIALS],
    dials: Vec<CommandReader<(f32, f32)>>,
    is_stopping: bool,
    has_ended: Arc<AtomicBool>,
}

impl Player {
    fn next_frame(&mut self) -> Frame {
        if self.past_the_end == 0
            && self.next >= self.source.frames().len()
            && self.source.advance(self.looping)
        {
            self.next = 0;
        }
        let frame = self.source.frames().get(self.next).copied();
        self.next += usize::from(frame.is_some());
        self.past_the_end += u32::from(frame.is_none());
        frame.unwrap_or(Frame::ZERO)
    }
}

impl kira::sound::Sound for Player {
    fn on_start_processing(&mut self) {
        // A loop would otherwise never be heard to change.
        if self.looping
            && let Some(newer) = self.source.replacement()
        {
            (self.source, self.next) = (newer, 0);
        }
        for (index, (value, dial)) in self.values.iter_mut().zip(&mut self.dials).enumerate() {
            if let Some((target, seconds)) = dial.read() {
                value.set(Value::Fixed(target), tween(seconds));
                self.is_stopping |= index == FADE;
            }
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let (count, step) = (out.len() as f64, f64::from(self.source.rate()) * dt);
        self.values.iter_mut().for_each(|value| _ = value.update(dt * count, info));
        let shares =
            |at| self.values[SHARE..].iter().map(|share| share.interpolated_value(at)).product();
        let (first_share, last_share): (f32, f32) = (shares(0.0), shares(1.0));
        for (index, frame) in out.iter_mut().enumerate() {
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.window = [self.window[1], self.window[2], self.window[3], self.next_frame()];
            }
            let at = (index + 1) as f64 / count;
            let now: [f32; SHARE] =
                std::array::from_fn(|dial| self.values[dial].interpolated_value(at));
            let share = first_share + (last_share - first_share) * at as f32;
            let [a, b, c, d] = self.window;
            *frame = (kira::interpolate_frame(a, b, c, d, self.fraction as f32)
                * now[VOLUME]
                * (now[FADE] * share))
                .panned(Panning(now[PAN]));
            self.fraction += step * f64::from(now[PITCH]);
        }
        if self.past_the_end > 3 || self.is_stopping && self.values[FADE].value() == 0.0 {
            self.has_ended.store(true, Ordering::Relaxed);
        }
    }

    fn finished(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }
}
