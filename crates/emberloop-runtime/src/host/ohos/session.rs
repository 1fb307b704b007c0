//! A game on a view's thread.

use crate::app::ChooseApp;
use crate::host::HostOptions;
use crate::replay::Recording;
use crate::runner::{Runner, Services, Start};
use crate::saves::{self, place::Place};
use crate::{App, Config};
use emberloop_core::{DeviceRequests, Result};
use emberloop_platform::{BackgroundReader, Client, HostEvent, Renderer, Screen, system_calendar};
use emberloop_platform_ohos::{Commands, Listener, Notice, RawFiles, Stage, catch_panic, speaker};
use std::path::Path;
use std::time::Duration;

/// What ArkTS can ask of a game.
pub(super) enum Request {
    Pause(bool),
    /// It is answered after any frame that is due.
    Stats,
    KeepReplay,
    #[cfg(feature = "text-entry")]
    SetField(String, [u32; 4]),
    #[cfg(feature = "text-entry")]
    ActOnField(String),
}

pub(super) struct Launch {
    pub choose: ChooseApp,
    pub name: String,
    pub locale: String,
    pub density: f32,
    pub seed: u64,
    pub renderer: Option<Renderer>,
    pub autoplay: bool,
    /// The app's own folder. Without it nothing is saved.
    pub files_dir: Option<String>,
    pub files: RawFiles,
}

/// Plays the game until it is stopped, and tells `listener` of any failure.
pub(super) fn play(launch: Launch, listener: &Listener, commands: &Commands) {
    let outcome = catch_panic(|| {
        let mut app = App::chosen(launch.choose, &launch.name);
        app.config.check()?;
        app.config.renderer = match launch.renderer.unwrap_or(app.config.renderer) {
            // The GPU's path has never run on this system, so it is taken only when asked for.
            Renderer::Auto => Renderer::Cpu,
            chosen => chosen,
        };
        app.autoplay.take_if(|_| !launch.autoplay);
        let options = HostOptions::of(&app.config).screen;
        let mut session = Session {
            stage: Stage::new(commands, options, launch.density),
            services: services(&app.config, launch.files_dir.as_deref(), launch.files),
            waiting: Some((app, launch.locale, Vec::new())),
            runner: None,
            listener,
            seed: launch.seed,
            is_paused: false,
            refresh: None,
            wants_stats: false,
            device: DeviceRequests::default(),
        };
        session.run()
    });
    match outcome {
        Ok(Ok(())) => {}
        Ok(Err(error)) => {
            log::error!("{error}");
            listener.tell("error", error.to_string());
        }
        Err(panic) => listener.tell("error", panic),
    }
}

fn services(config: &Config, files_dir: Option<&str>, files: RawFiles) -> Services {
    let place = files_dir.map(|files| Place::find(&Path::new(files).join("emberloop"), config));
    let folder = place.as_ref().map(|place| place.folder.clone());
    let mut reader = BackgroundReader::new(move |path| files.read(path));
    Services {
        save: place
            .map(|place| saves::folder::open(place, config.save_version))
            .unwrap_or_default(),
        calendar: Some(system_calendar()),
        speaker: speaker(),
        serve_files: Some(Box::new(move |runner, _| runner.exchange_files(&mut reader))),
        recording: HostOptions::of(config)
            .record
            .then(|| Recording { folder, ..Recording::default() }),
        ..Services::default()
    }
}

struct Session<'a> {
    /// The game, its locale and what has been sent to it, until it is first seen.
    waiting: Option<(App, String, Vec<HostEvent>)>,
    services: Services,
    runner: Option<Runner>,
    stage: Stage<'a>,
    listener: &'a Listener,
    seed: u64,
    is_paused: bool,
    /// The latest refresh of the display, if it has had no frame.
    refresh: Option<Duration>,
    wants_stats: bool,
    /// What ArkTS has been told.
    device: DeviceRequests,
}

impl Session<'_> {
    fn run(&mut self) -> Result<()> {
        while let Some(first) = self.stage.wait()? {
            self.take(first)?;
            // After a slow frame several refreshes wait, and only the latest gets a frame.
            while let Some(notice) = self.stage.poll()? {
                self.take(notice)?;
            }
            self.frame()?;
            self.report();
            if self.runner.as_ref().is_some_and(Runner::has_quit) {
                self.listener.tell("quit", "");
                return Ok(());
            }
        }
        self.pass(HostEvent::Visible(false));
        self.report();
        Ok(())
    }

    fn take(&mut self, notice: Notice) -> Result<()> {
        match notice {
            Notice::Event(event) => self.pass(event),
            Notice::Refresh(timestamp) => {
                self.refresh = Some(timestamp);
                self.runner.iter_mut().for_each(|runner| runner.note_refresh(timestamp));
            }
            Notice::Request(request) => {
                request.downcast().into_iter().for_each(|it| self.obey(*it))
            }
        }
        self.start()
    }

    fn obey(&mut self, request: Request) {
        match request {
            Request::Stats => self.wants_stats = true,
            Request::KeepReplay => {
                let path = self.runner.as_ref().and_then(Runner::keep_replay);
                self.listener.tell("replay", path.unwrap_or_default().to_string_lossy());
            }
            #[cfg(feature = "text-entry")]
            Request::SetField(text, places) => {
                if let Some(runner) = &mut self.runner {
                    runner.set_field(text, places);
                }
            }
            #[cfg(feature = "text-entry")]
            Request::ActOnField(action) => {
                if let Some(runner) = &mut self.runner {
                    runner.act_on_field(&action);
                }
            }
            Request::Pause(paused) if paused == self.is_paused => {}
            Request::Pause(paused) => {
                self.is_paused = paused;
                self.runner.iter_mut().for_each(|runner| runner.set_paused(paused));
            }
        }
    }

    fn pass(&mut self, event: HostEvent) {
        match (&mut self.runner, &mut self.waiting, event) {
            // The focus has only gone to the field. The XComponent will not hear the releases of the
            // keys that are down, so this lets go of them.
            (Some(runner), _, HostEvent::Focus(false)) if runner.caret().is_some() => {
                [false, true].into_iter().for_each(|it| runner.handle(HostEvent::Focus(it)));
            }
            (Some(runner), _, event) => runner.handle(event),
            // The game starts with the stage as it then is.
            (_, None, _) | (.., HostEvent::Surface(_) | HostEvent::Visible(_)) => {}
            (_, Some((.., early)), event) => early.push(event),
        }
    }

    /// Makes the game, if that is still to do and it can be seen.
    fn start(&mut self) -> Result<()> {
        let (seed, surface) = (self.seed, self.stage.surface());
        let is_seen = self.stage.is_visible() && !surface.is_empty();
        if let Some((app, locale, early)) = self.waiting.take_if(|_| is_seen) {
            let services = std::mem::take(&mut self.services);
            let start = Start { seed, surface, locale, real_time: true, services };
            let runner = self.runner.insert(Runner::new(app, start)?);
            runner.set_paused(self.is_paused);
            early.into_iter().for_each(|event| runner.handle(event));
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let (Some(timestamp), Some(runner)) = (self.refresh.take(), &mut self.runner) else {
            return Ok(());
        };
        if self.stage.screen.has_missed() {
            runner.invalidate();
        }
        runner.frame(timestamp, &mut self.stage.screen)
    }

    /// Tells ArkTS what the game has said and asked for.
    fn report(&mut self) {
        let (Some(runner), listener) = (&mut self.runner, self.listener) else { return };
        runner.take_messages().into_iter().for_each(|text| listener.tell("message", text));
        runner.take_link().into_iter().for_each(|url| listener.tell("openLink", url));
        #[cfg(feature = "http")]
        for request in runner.take_requests() {
            listener.tell("fetch", super::http::describe(request));
        }
        #[cfg(feature = "text-entry")]
        runner.take_text_wishes().into_iter().for_each(|json| listener.tell("text", json));
        let mut now = runner.take_device_requests();
        // A game that cannot be seen has no claim on the rest of the app.
        now.keep_screen_on &= runner.is_visible();
        now.capture_back &= runner.is_visible();
        let before = std::mem::replace(&mut self.device, now);
        if now.vibration > 0.0 {
            listener.tell("vibrate", (now.vibration * 1000.0).round().max(1.0).to_string());
        }
        if now.keep_screen_on != before.keep_screen_on {
            listener.tell("keepScreenOn", now.keep_screen_on.to_string());
        }
        if now.capture_back != before.capture_back {
            listener.tell("captureBack", now.capture_back.to_string());
        }
        if std::mem::take(&mut self.wants_stats) {
            listener.tell(
                "stats",
                runner.report(
                    self.seed,
                    runner.stats().frames,
                    self.stage.screen.adapter().as_deref(),
                ),
            );
        }
    }
}
