//! One fixed step of the simulation.

use crate::message::{MessageQueue, check_message};
use crate::{
    Asset, Audio, Date, Decode, Event, Frame, Input, Loader, Moment, Rect, Rng, Saves, TickRecord,
    Vec2,
};
use std::sync::atomic::{AtomicU64, Ordering};

/// All that `update` may know about the world outside the game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Tick {
    /// The length of this tick in seconds: 1/60, unless the game chose another rate or a
    /// [time scale](Self::set_time_scale).
    pub dt: f32,
    /// Its length in the player's seconds, whatever the time scale.
    pub real_dt: f32,
    /// The number of this tick. The first `update` has 1.
    pub index: u64,
    /// The seconds simulated by the end of this tick.
    pub time: f64,
    /// The sum of every [`real_dt`](Self::real_dt) by then.
    pub real_time: f64,
    /// What the player did.
    pub input: Input,
    /// The game's random numbers, seeded once for the run.
    pub rng: Rng,
    /// The width and height of the game in logical pixels.
    pub size: Vec2,
    /// The part of the game that is on screen and clear of notches and system bars.
    pub safe_area: Rect,
    /// Sounds and music.
    pub audio: Audio,
    /// Values that outlast the run.
    pub saves: Saves,
    pub(crate) device: crate::DeviceRequests,
    pub(crate) links: Vec<String>,
    pub(crate) moment: Moment,
    #[cfg(feature = "http")]
    pub(crate) requests: crate::http::Requests,
    pub(crate) pace: crate::Pace,
    pub(crate) text: crate::text_entry::TextEntry,
    environment: Environment,
    edges: Edges,
    outbox: MessageQueue,
    loader: Loader,
    particles: AtomicU64,
    quit: bool,
    seed: u64,
    streams: u64,
}

#[derive(Debug)]
struct Environment {
    locale: String,
    quality: f32,
    focused: bool,
}

#[derive(Debug, Default)]
struct Edges {
    resized: bool,
    hiding: bool,
    shown: bool,
    messages: Vec<String>,
}

impl Tick {
    /// Whether [`size`](Self::size) or [`safe_area`](Self::safe_area) changed in this tick.
    pub fn resized(&self) -> bool {
        self.edges.resized
    }

    /// Whether this is the last tick before the game is hidden or closed: the time to pause.
    pub fn hiding(&self) -> bool {
        self.edges.hiding
    }

    /// Whether this is the first tick after the game was hidden.
    pub fn shown(&self) -> bool {
        self.edges.shown
    }

    /// Whether the keyboard is the game's.
    pub fn focused(&self) -> bool {
        self.environment.focused
    }

    /// The player's language as a BCP 47 tag, such as `"en-US"` or `"zh-CN"`.
    pub fn locale(&self) -> &str {
        &self.environment.locale
    }

    /// The messages that the page or app around the game has sent since the last tick, in order.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.edges.messages.iter().map(String::as_str)
    }

    /// Sends text to the page or app around the game, which gets it after this frame's ticks.
    /// Text over 1 MiB is dropped with a warning. On the desktop nobody listens.
    pub fn send_message(&mut self, text: impl Into<String>) {
        self.outbox.push(text.into());
    }

    /// How much decoration the device can afford, up to 1. It stays 1 unless the game's
    /// configuration turns adaptive quality on.
    pub fn quality(&self) -> f32 {
        self.environment.quality
    }

    /// A generator of its own, from the run's seed. Taking one never disturbs
    /// [`rng`](Self::rng), so adding an effect does not change the game.
    pub fn new_rng(&mut self) -> Rng {
        self.streams += 1;
        Rng::with_stream(self.seed, self.streams)
    }

    /// Starts loading a file of the asset folder. The game runs on, and the handle becomes ready
    /// at the start of a later tick.
    pub fn load<T: Decode>(&mut self, path: &str) -> Asset<T> {
        self.loader.load(path)
    }

    /// The share of the assets asked for that have loaded or failed, from 0 to 1. It counts from
    /// the last moment at which nothing was loading.
    pub fn load_progress(&self) -> f32 {
        self.loader.progress()
    }

    /// Adds to this tick's count of live particles in the statistics. The engine's particle
    /// systems do this themselves.
    pub fn count_particles(&self, live: usize) {
        self.particles.fetch_add(live as u64, Ordering::Relaxed);
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.quit = true;
    }
}

/// Sets [`Tick::resized`], for a part of the game that was not updated in the tick of the change.
pub fn set_resized(tick: &mut Tick, resized: bool) {
    tick.edges.resized = resized;
}

/// Turns records into [`Tick`]s: the engine's side of a tick.
#[derive(Debug)]
pub struct Ticker {
    tick: Tick,
    // A game can write to the tick's fields, so their true values are kept here.
    rate: u32,
    index: u64,
    /// The share of the latest tick that the game lived through, and the ticks lost by its end.
    pub(crate) lived: (f32, f64),
    view: (Vec2, Rect),
    /// The latest reading of the clock, and the tick that it was for.
    dated: (Moment, u64),
}

impl Ticker {
    /// Makes tick 0, which is what setup sees. `rate` is in ticks a second.
    pub fn new(rate: u32, seed: u64, setup: &TickRecord) -> Self {
        let moment = Date::default().into();
        let tick = Tick {
            dt: 0.0,
            index: 0,
            time: 0.0,
            real_dt: 0.0,
            real_time: 0.0,
            input: Input::default(),
            rng: Rng::new(seed),
            size: Vec2::ZERO,
            safe_area: Rect::default(),
            audio: Audio::default(),
            saves: Saves::default(),
            device: Default::default(),
            links: Vec::new(),
            moment,
            #[cfg(feature = "http")]
            requests: Default::default(),
            pace: crate::Pace::STEADY,
            text: Default::default(),
            environment: Environment { locale: "en".into(), quality: 1.0, focused: true },
            edges: Edges::default(),
            outbox: MessageQueue::default(),
            loader: Loader::default(),
            particles: AtomicU64::new(0),
            quit: false,
            seed,
            streams: 0,
        };
        let mut ticker = Self {
            tick,
            rate: rate.max(1),
            index: 0,
            lived: (1.0, 0.0),
            view: Default::default(),
            dated: (moment, 0),
        };
        ticker.apply(setup);
        ticker
    }

    /// Takes in what arrived after setup and before the first tick: the assets that it asked for.
    pub fn finish_setup(&mut self, record: &TickRecord) {
        self.apply(record);
    }

    /// Makes the next tick from its record.
    pub fn advance(&mut self, record: &TickRecord) -> &mut Tick {
        self.index += 1;
        self.apply(record);
        &mut self.tick
    }

    /// The latest tick.
    pub fn tick(&self) -> &Tick {
        &self.tick
    }

    /// The latest tick, to hand to setup.
    pub fn tick_mut(&mut self) -> &mut Tick {
        &mut self.tick
    }

    /// How many ticks have run.
    pub fn count(&self) -> u64 {
        self.index
    }

    /// The messages that the game has sent and no host has taken.
    pub fn outbox(&mut self) -> &mut MessageQueue {
        &mut self.tick.outbox
    }

    /// The assets that are loading.
    pub fn loader(&mut self) -> &mut Loader {
        &mut self.tick.loader
    }

    /// The live particles counted in the latest tick.
    pub fn particles(&self) -> u64 {
        self.tick.particles.load(Ordering::Relaxed)
    }

    /// Whether the game has asked to end.
    pub fn quit_requested(&self) -> bool {
        self.tick.quit
    }

    /// A frame `alpha` of the way through the latest tick, whose clock is the simulation's.
    pub fn frame(&self, alpha: f32) -> Frame {
        let ((share, lost), ticks) = (self.lived, self.index as f64 + f64::from(alpha));
        let lost = lost - (1.0 - f64::from(alpha)) * (1.0 - f64::from(share));
        Frame {
            alpha,
            tick: self.index,
            dt: share / self.rate as f32,
            time: (ticks - lost) / f64::from(self.rate),
            real_dt: 1.0 / self.rate as f32,
            real_time: ticks / f64::from(self.rate),
            size: self.view.0,
            safe_area: self.view.1,
            stats: Default::default(),
            host_edits_text: false,
        }
    }

    pub(crate) fn moment_at(&self, index: u64) -> Moment {
        let (moment, since) = self.dated;
        moment.plus(((index - since) * 1000 / u64::from(self.rate)) as i64)
    }

    fn apply(&mut self, record: &TickRecord) {
        let tick = &mut self.tick;
        let start = self.index.saturating_sub(1) as f64 / f64::from(self.rate);
        tick.input.begin_tick();
        tick.text.begin_tick();
        tick.edges = Edges::default();
        *tick.particles.get_mut() = 0;
        for event in &record.events {
            match event {
                Event::Focus(focused) => tick.environment.focused = *focused,
                Event::Hidden => tick.edges.hiding = true,
                Event::Shown => tick.edges.shown = true,
                Event::View { size, safe_area } => {
                    self.view = (*size, *safe_area);
                    tick.edges.resized = true;
                }
                Event::Locale(locale) => tick.environment.locale.clone_from(locale),
                Event::Message(text) => match check_message(text) {
                    Ok(()) => tick.edges.messages.push(text.clone()),
                    Err(error) => log::warn!("{error}, and is dropped"),
                },
                Event::AssetSettled(request) => tick.loader.publish(*request),
                Event::AssetFailed(request, cause) => {
                    tick.loader.refuse(*request, cause.clone());
                    tick.loader.publish(*request);
                }
                Event::Saves { version, values } => tick.saves.open(*version, values),
                Event::SaveProblem(problem) => tick.saves.problem.clone_from(problem),
                Event::Quality(quality) if (0.0..=1.0).contains(quality) => {
                    tick.environment.quality = *quality;
                }
                Event::Date(moment) => self.dated = (*moment, self.index),
                #[cfg(feature = "http")]
                Event::Answer(answer) => tick.requests.answer(answer),
                _ => {}
            }
            match tick.text.apply(event) {
                true => tick.input.prefers_keys |= *event == Event::KeyDown(crate::Key::Tab),
                false => tick.input.apply(event, start),
            }
        }
        tick.input.publish();
        let (share, lost) = if self.index == 0 { (1.0, 0.0) } else { tick.pace.next() };
        self.lived = (share, lost);
        tick.real_dt = 1.0 / self.rate as f32;
        tick.dt = share * tick.real_dt;
        tick.index = self.index;
        tick.real_time = self.index as f64 / f64::from(self.rate);
        tick.time = (self.index as f64 - lost) / f64::from(self.rate);
        (tick.size, tick.safe_area) = self.view;
        #[cfg(feature = "http")]
        if self.index > 0 {
            tick.requests.expire(self.index);
        }
        self.tick.moment = self.moment_at(self.index);
    }
}
