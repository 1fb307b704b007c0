//! Making a runner, from an app and what its host offers.

use super::assets::DecodeImage;
use super::view::{self, view_event};
use super::{
    DateKeeper, Gamepads, Inbox, Pacer, RefreshMeter, Runner, SaveKeeper, Simulation, Statistics,
    Transport,
};
use crate::replay::{Header, Recording, SIMULATION};
use crate::saves::OpenSave;
use crate::{App, Replay};
use emberloop_core::{Clock, Date, Event, QualityGovernor, Result, Surface, Viewport};
use emberloop_platform::{AssetFolder, Calendar, OpenSpeaker, RendererStatus, Soundtrack};
use std::collections::BTreeMap;
use std::time::Duration;

/// Reads and reloads a runner's files. It is called before each frame, with its timestamp.
pub type ServeFiles = Box<dyn FnMut(&mut Runner, Duration)>;

/// What a host knows before the game is made.
pub struct Start {
    /// The seed of the game's random numbers.
    pub seed: u64,
    /// What the game is shown on.
    pub surface: Surface,
    /// The player's language, as a BCP 47 tag.
    pub locale: String,
    /// Whether timestamps are real. A simulated clock is never late, so it has no clamp, catch-up
    /// cap, frame cap or adaptive quality.
    pub real_time: bool,
    /// Saves, sound and files.
    pub services: Services,
}

/// What a host offers besides a surface and events. By default it offers nothing.
#[derive(Default)]
pub struct Services {
    /// The game's save.
    pub save: OpenSave,
    /// The device's date and time zone. Without it, the date moves only with the ticks.
    pub calendar: Option<Calendar>,
    /// The date that the run begins at, in place of the calendar's or the default one.
    pub date: Option<Date>,
    /// The loudspeaker.
    pub speaker: Option<OpenSpeaker>,
    /// With it, the runner reads each file itself, and waits for it before the next tick.
    pub folder: Option<AssetFolder>,
    /// Without a `folder`, what reads them.
    pub serve_files: Option<ServeFiles>,
    /// Answers a [request for pixels](emberloop_core::FileRequest::image) in place of the host.
    pub decode_image: Option<DecodeImage>,
    /// How the run is recorded.
    pub recording: Option<Recording>,
    /// It takes the place of the seed, the input and the save.
    pub replay: Option<Replay>,
    /// Whether the host will ask for files to be reloaded.
    pub reloads: bool,
}

impl Runner {
    /// Makes the game. It starts with the first frame after the assets of its setup have arrived.
    pub fn new(app: App, start: Start) -> Result<Self> {
        let App { mut config, make, autoplay } = app;
        config.check()?;
        // A window can open with no pixels, and a game should not be laid out for that.
        let designed = Surface::new(config.size.0, config.size.1);
        let surface = if start.surface.is_empty() { designed } else { start.surface };
        let viewport = Viewport::new(config.viewport, config.logical_size(), &surface);
        let screen_pixel = view::screen_pixel(&viewport, &surface);
        let Services {
            save,
            calendar,
            date,
            speaker,
            folder,
            serve_files,
            decode_image,
            recording,
            replay,
            reloads,
        } = start.services;
        let (date, moment) = DateKeeper::new(calendar.filter(|_| replay.is_none()), date);
        let (mut simulation, keeper, transport) = match replay {
            Some(replay) => {
                replay.introduce(&config)?;
                config.tick_rate = replay.tick_rate();
                let simulation = Simulation::replaying(&replay, &make)?;
                (
                    simulation,
                    SaveKeeper::new(None, None),
                    Some(Transport::new(replay, make, start.real_time)),
                )
            }
            None => {
                let OpenSave { version, values, problem, store } = save;
                let outside = vec![
                    view_event(&viewport),
                    Event::ScreenPixel(screen_pixel),
                    Event::Locale(start.locale),
                    Event::Date(moment),
                    Event::Saves { version, values },
                    Event::SaveProblem(problem.clone()),
                ];
                let (engine, game) = (env!("CARGO_PKG_VERSION").into(), config.name().into());
                let header = Header {
                    simulation: SIMULATION,
                    engine,
                    game,
                    seed: start.seed,
                    tick_rate: config.tick_rate,
                };
                let game_version = config.version.clone();
                let recording = recording.map(|plan| Recording { game_version, ..plan });
                (
                    Simulation::live(&header, outside, &make, autoplay, recording)?,
                    SaveKeeper::new(store, problem),
                    None,
                )
            }
        };
        if reloads {
            simulation.loader().watch();
        }
        let (max_frame_time, max_ticks) = match start.real_time {
            true => (Duration::from_secs_f32(config.longest_frame()), config.most_ticks_a_frame()),
            false => (Duration::MAX, u32::MAX),
        };
        Ok(Self {
            simulation,
            keeper,
            soundtrack: Soundtrack::new(speaker, config.max_voices),
            transport,
            folder,
            serve_files,
            decode_image,
            broken_files: BTreeMap::new(),
            clock: Clock::new(config.tick_rate, max_frame_time, max_ticks),
            pacer: Pacer::new(config.max_fps.filter(|_| start.real_time)),
            refresh: RefreshMeter::default(),
            inbox: Inbox::default(),
            gamepads: Gamepads::new(!start.surface.is_empty()),
            date,
            next_link: 0,
            typing: Default::default(),
            surface: start.surface,
            viewport,
            screen_pixel,
            canvas: view::new_canvas(&config),
            renderer: RendererStatus::CPU,
            statistics: Statistics::default(),
            governor: (config.adaptive_quality && start.real_time).then(QualityGovernor::default),
            time: 0.0,
            undrawn_time: 0.0,
            paced_time: 0.0,
            undrawn_paced_time: 0.0,
            host_visible: true,
            paused: false,
            overlay: false,
            wants_device_lost: false,
            stale: true,
            config,
        })
    }
}
