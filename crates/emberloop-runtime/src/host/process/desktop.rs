//! A game in a window.

use super::{Closed, WindowRun};
use crate::host::HostOptions;
use crate::replay::Recording;
use crate::runner::{Runner, ServeFiles, Services, Start};
use crate::saves::{self, place::Place};
use crate::{App, Config};
use emberloop_canvas::Image;
use emberloop_core::{Error, Result};
use emberloop_platform::{AssetFolder, BackgroundReader, ScreenOptions, system_calendar};
pub(super) use emberloop_platform_desktop::console;
use emberloop_platform_desktop::{self as platform, WatchedFolder, WindowOptions};

/// A connection to the display. A process can make only one.
pub struct Desktop(platform::Desktop);

impl Desktop {
    /// Connects, or says what is missing.
    pub fn connect() -> Result<Self> {
        platform::Desktop::connect().map(Self)
    }

    /// Plays `app` in a new window, until that is closed.
    pub fn run(&mut self, mut app: App, run: WindowRun) -> Result<Closed> {
        app.config.check()?;
        app.autoplay = None;
        let assets = app.config.find_assets();
        let HostOptions { icon, screen, .. } = HostOptions::of(&app.config);
        // Only a manifest names one, and without this a game would link a decoder for it.
        let icon = icon.filter(|_| cfg!(feature = "manifest"));
        let window = WindowOptions {
            title: app.config.title.clone(),
            icon: icon.and_then(|path| load_icon(path, &app.config, &assets)),
            size: app.size(),
            pixel_size: run.size,
            screen: ScreenOptions { threads: run.threads, ..screen },
            duration: run.duration,
        };
        #[cfg(feature = "http")]
        let mut network = platform::Network::default();
        let serve = |runner: &mut Runner| {
            runner.take_link().into_iter().for_each(platform::open_link);
            #[cfg(feature = "http")]
            {
                use emberloop_platform::{Client, HostEvent};
                runner.take_requests().into_iter().for_each(|request| network.send(request));
                network.answers().for_each(|answer| runner.handle(HostEvent::Answer(answer)));
            }
        };
        let closed = self.0.run(window, serve, |surface| {
            let services = services(&app.config, &run, assets);
            let locale = run.locale.or_else(platform::locale).unwrap_or_else(|| "en".into());
            Runner::new(app, Start { seed: run.seed, surface, locale, real_time: true, services })
        })?;
        #[cfg(feature = "http")]
        network.finish();
        Ok(Closed { runner: closed.client, adapter: closed.adapter })
    }
}

fn services(config: &Config, run: &WindowRun, assets: AssetFolder) -> Services {
    let speaker = platform::speaker();
    if let Some(replay) = run.replay.clone() {
        return Services {
            speaker,
            replay: Some(replay),
            folder: Some(assets),
            ..Services::default()
        };
    }
    let own = || Place::find(&platform::data_folder(), config);
    let place = run.saves.clone().map_or_else(own, Place::from);
    let is_asked = run.record.is_some();
    let recording = Recording {
        file: run.record.clone(),
        folder: Some(place.folder.clone()),
        is_thorough: is_asked,
        ..Recording::default()
    };
    // A replay cannot repeat a reload.
    let reloads = config.live_reload && !is_asked;
    Services {
        save: saves::folder::open(place, config.save_version),
        calendar: Some(system_calendar()),
        date: run.date,
        speaker,
        serve_files: Some(serve_files(assets, reloads)),
        recording: (HostOptions::of(config).record || is_asked).then_some(recording),
        reloads,
        ..Services::default()
    }
}

fn serve_files(assets: AssetFolder, reloads: bool) -> ServeFiles {
    let mut folder = WatchedFolder::new(assets);
    let shared = folder.clone();
    let mut reader = BackgroundReader::new(move |path| shared.read(path));
    Box::new(move |runner, now| {
        runner.exchange_files(&mut reader);
        if reloads {
            for path in folder.saved_files(now, || runner.watched_files()) {
                // A failure is on the screen and in the log.
                let _ = runner.reload(&path, |path| folder.read(path));
            }
        }
    })
}

fn load_icon(path: &str, config: &Config, assets: &AssetFolder) -> Option<Image> {
    let load = || -> Result<Image> {
        let embedded = config.embedded_file(path).map(|bytes| Ok(bytes.to_vec()));
        Ok(Image::decode(&embedded.unwrap_or_else(|| assets.read(path)).map_err(Error::new)?)?)
    };
    load().inspect_err(|error| log::warn!("cannot load the icon {path}: {error}")).ok()
}
