//! What a game asks to be heard. None of it comes back into the simulation.

use crate::{Asset, StateHash};
use std::any::{Any, TypeId};
use std::fmt;

/// Past this many, nothing is taking the commands.
const MAX_COMMANDS: usize = 16_384;

/// A `Sound` or `Music`, or an [`Asset`] of either. Nothing else can be one.
pub trait Playable: SoundSource {}

/// What the mixer asks of a [`Playable`]. Games cannot name it, which seals that.
pub trait SoundSource: Send + Sync + 'static {
    /// The sound itself, once it has loaded.
    fn source(&self) -> Option<&dyn Any>;

    /// The type of that, which is known before.
    fn source_type() -> TypeId
    where
        Self: Sized,
    {
        TypeId::of::<Self>()
    }

    /// Whether it is still loading.
    fn is_coming(&self) -> bool {
        false
    }
}

impl<T: Playable> Playable for Asset<T> {}

impl<T: Playable> SoundSource for Asset<T> {
    fn source(&self) -> Option<&dyn Any> {
        self.get()?.source()
    }

    fn source_type() -> TypeId {
        T::source_type()
    }

    fn is_coming(&self) -> bool {
        self.is_loading()
    }
}

/// One playing of a sound. Once that has ended, whatever is done to it is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub struct Voice(u64);

/// The game's loudspeaker, as `tick.audio`.
///
/// A game cannot ask what is playing, so it runs the same with sound as without. Volumes are
/// factors of amplitude, from 0 to 4, and times are in seconds.
#[derive(Debug, Default)]
pub struct Audio {
    commands: Vec<AudioCommand>,
    /// The latest sound, whose settings the game may still change. It follows `commands`.
    latest: Option<Playing>,
    voices: u64,
}

/// A sound that is about to start, from [`Audio::play`].
pub struct Playing(PlayRequest);

/// A sound to start, as the mixer sees it.
pub struct PlayRequest {
    /// What to play.
    pub source: Box<dyn SoundSource>,
    /// Its [type](SoundSource::source_type).
    pub source_type: TypeId,
    /// How to play it.
    pub settings: VoiceSettings,
}

/// How a voice starts.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is as its method of `Playing` says")]
pub struct VoiceSettings {
    pub voice: Voice,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub looping: bool,
    pub fade_in: f32,
    pub group: Option<&'static str>,
    pub priority: i32,
    pub cap: Option<u32>,
    pub cooldown: f32,
    pub duck: Option<Duck>,
}

/// How a group is turned down while something plays.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is as `Playing::duck` says")]
pub struct Duck {
    pub group: &'static str,
    pub factor: f32,
    pub attack: f32,
    pub release: f32,
}

impl Duck {
    fn new(group: &'static str, factor: f32, attack: f32, release: f32) -> Self {
        let factor = within(factor, 0.0, 1.0, 1.0);
        Self { group, factor, attack: time(attack), release: time(release) }
    }
}

/// One change to a voice.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is as its method of `Audio` says")]
pub enum VoiceChange {
    Volume(f32),
    Pitch(f32),
    Pan(f32),
    Stop,
}

/// One call on [`Audio`]. A last number is the seconds that the change takes.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is as its method of `Audio` says")]
pub enum AudioCommand {
    Play(PlayRequest),
    Change(Voice, VoiceChange, f32),
    StopGroup(&'static str, f32),
    GroupVolume(&'static str, f32, f32),
    Ducking(&'static str, Duck),
}

/// `usual` stands in for a NaN.
fn within(value: f32, least: f32, most: f32, usual: f32) -> f32 {
    if value.is_nan() { usual } else { value.clamp(least, most) }
}

fn volume(factor: f32) -> f32 {
    within(factor, 0.0, 4.0, 0.0)
}

fn pitch(factor: f32) -> f32 {
    within(factor, 1.0 / 16.0, 16.0, 1.0)
}

fn pan(side: f32) -> f32 {
    within(side, -1.0, 1.0, 0.0)
}

fn time(seconds: f32) -> f32 {
    within(seconds, 0.0, 3600.0, 0.0)
}

impl Playing {
    /// Sets its volume. The default is 1.
    pub fn volume(&mut self, factor: f32) -> &mut Self {
        self.0.settings.volume = volume(factor);
        self
    }

    /// Sets its speed, from 1/16 to 16: 2 is an octave up and half as long.
    pub fn pitch(&mut self, factor: f32) -> &mut Self {
        self.0.settings.pitch = pitch(factor);
        self
    }

    /// Places it from -1 (left) to 1 (right).
    pub fn pan(&mut self, side: f32) -> &mut Self {
        self.0.settings.pan = pan(side);
        self
    }

    /// Repeats it, with no gap, until it is stopped.
    pub fn looping(&mut self) -> &mut Self {
        self.0.settings.looping = true;
        self
    }

    /// Raises it from silence over this many seconds.
    pub fn fade_in(&mut self, seconds: f32) -> &mut Self {
        self.0.settings.fade_in = time(seconds);
        self
    }

    /// Puts it in a group, such as `"speech"`, which has its own
    /// [volume](Audio::set_group_volume). It is also still in [`Audio::SOUNDS`] or
    /// [`Audio::MUSIC`], unless it is given the other of those two.
    pub fn group(&mut self, name: &'static str) -> &mut Self {
        self.0.settings.group = Some(name);
        self
    }

    /// When too many play, a lower priority always gives way to a higher. The default is 0.
    pub fn priority(&mut self, priority: i32) -> &mut Self {
        self.0.settings.priority = priority;
        self
    }

    /// Lets at most this many `copies` of its sound play at once.
    ///
    /// At the cap it takes the place of the oldest, unless that began under 0.1 s ago or has a
    /// higher priority. Copies that start together at one pitch are played as one, the loudest.
    pub fn cap(&mut self, copies: u32) -> &mut Self {
        self.0.settings.cap = Some(copies);
        self
    }

    /// Keeps further copies of its sound that have a cooldown from starting for this many seconds.
    pub fn cooldown(&mut self, seconds: f32) -> &mut Self {
        self.0.settings.cooldown = time(seconds);
        self
    }

    /// Turns `group` down to `factor`, from 0 to 1, while this plays. That takes `attack` seconds,
    /// and coming back takes `release`: 0.05 and 0.4 suit speech. Of several, the lowest counts.
    pub fn duck(
        &mut self,
        group: &'static str,
        factor: f32,
        attack: f32,
        release: f32,
    ) -> &mut Self {
        self.0.settings.duck = Some(Duck::new(group, factor, attack, release));
        self
    }

    /// The handle by which to change or stop it later.
    pub fn voice(&self) -> Voice {
        self.0.settings.voice
    }
}

impl fmt::Debug for Playing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.settings.fmt(f)
    }
}

impl fmt::Debug for PlayRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(f)
    }
}

impl AudioCommand {
    /// What a game has asked for and the mixer has not yet taken, oldest first.
    pub fn queue(audio: &mut Audio) -> &mut Vec<Self> {
        if let Some(Playing(request)) = audio.latest.take() {
            audio.push(Self::Play(request));
        }
        &mut audio.commands
    }
}

impl Audio {
    /// The group of every `Sound`.
    pub const SOUNDS: &'static str = "sounds";
    /// The group of all `Music`.
    pub const MUSIC: &'static str = "music";

    /// Starts a sound or a piece of music. An asset that is still loading starts when it arrives,
    /// but a `Sound` that does not loop is dropped if that takes over 0.3 s.
    pub fn play<S: Playable + Clone>(&mut self, sound: &S) -> &mut Playing {
        self.voices += 1;
        let voice = Voice(self.voices);
        let settings = VoiceSettings {
            voice,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            looping: false,
            fade_in: 0.0,
            group: None,
            priority: 0,
            cap: None,
            cooldown: 0.0,
            duck: None,
        };
        let (source, source_type) = (Box::new(sound.clone()), S::source_type());
        AudioCommand::queue(self);
        self.latest.insert(Playing(PlayRequest { source, source_type, settings }))
    }

    /// Moves a voice's volume to `factor` over `seconds`.
    pub fn set_volume(&mut self, voice: Voice, factor: f32, seconds: f32) {
        self.push(AudioCommand::Change(voice, VoiceChange::Volume(volume(factor)), time(seconds)));
    }

    /// Moves a voice's [pitch](Playing::pitch) to `factor` over `seconds`.
    pub fn set_pitch(&mut self, voice: Voice, factor: f32, seconds: f32) {
        self.push(AudioCommand::Change(voice, VoiceChange::Pitch(pitch(factor)), time(seconds)));
    }

    /// Moves a voice's [pan](Playing::pan) to `side` over `seconds`.
    pub fn set_pan(&mut self, voice: Voice, side: f32, seconds: f32) {
        self.push(AudioCommand::Change(voice, VoiceChange::Pan(pan(side)), time(seconds)));
    }

    /// Fades a voice out over `seconds`, and ends it.
    pub fn stop(&mut self, voice: Voice, seconds: f32) {
        self.push(AudioCommand::Change(voice, VoiceChange::Stop, time(seconds)));
    }

    /// Fades out everything but music over `seconds`.
    pub fn stop_sounds(&mut self, seconds: f32) {
        self.stop_group(Self::SOUNDS, seconds);
    }

    /// Fades out all music over `seconds`.
    pub fn stop_music(&mut self, seconds: f32) {
        self.stop_group(Self::MUSIC, seconds);
    }

    /// Sets the volume of everything but music, as a settings screen would.
    pub fn set_sound_volume(&mut self, factor: f32) {
        self.set_group_volume(Self::SOUNDS, factor, 0.0);
    }

    /// Sets the volume of all music.
    pub fn set_music_volume(&mut self, factor: f32) {
        self.set_group_volume(Self::MUSIC, factor, 0.0);
    }

    /// Moves the volume of a [group](Playing::group) to `factor` over `seconds`, for what plays now
    /// and later. At first it is 1.
    pub fn set_group_volume(&mut self, group: &'static str, factor: f32, seconds: f32) {
        self.push(AudioCommand::GroupVolume(group, volume(factor), time(seconds)));
    }

    /// Fades out all of a [group](Playing::group) over `seconds`.
    pub fn stop_group(&mut self, group: &'static str, seconds: f32) {
        self.push(AudioCommand::StopGroup(group, time(seconds)));
    }

    /// From now on, has everything in the group `by` [duck](Playing::duck) `group`. A `factor` of 1
    /// ends that.
    pub fn set_ducking(
        &mut self,
        by: &'static str,
        group: &'static str,
        factor: f32,
        attack: f32,
        release: f32,
    ) {
        self.push(AudioCommand::Ducking(by, Duck::new(group, factor, attack, release)));
    }

    fn push(&mut self, command: AudioCommand) {
        AudioCommand::queue(self);
        if self.commands.len() == MAX_COMMANDS {
            self.commands.drain(..MAX_COMMANDS / 2);
        }
        self.commands.push(command);
    }
}
