//! An ember holds back the night: a survivor-like, with all the screens of a finished phone game.
//!
//! `run` has the rules, `stage` and `view` make them felt and seen, `screens` describes the menus,
//! and `flow` acts on what the player does in those.

mod art;
mod autoplay;
mod daily;
mod flow;
mod profile;
mod run;
mod screens;
mod sounds;
mod stage;
#[cfg(test)]
mod tests;
mod view;
mod wares;

use crate::language::Language;
use emberloop::ui::*;
use emberloop::{App, Strings, prelude::*};
use profile::Profile;
use run::powers::Card;
use screens::Kit;
use sounds::Sounds;
use stage::{Effects, Stage};
use view::View;

const NIGHT: Color = Color::hex(0x0e0d22);
const EMBER: Color = Color::hex(0xff8a3c);
const GOLD: Color = Color::hex(0xffd158);
const CREAM: Color = Color::hex(0xfff3dc);
const ROSE: Color = Color::hex(0xf2506e);
const VIOLET: Color = Color::hex(0xa98bff);
const MINT: Color = Color::hex(0x62f0c0);
const ICE: Color = Color::hex(0x7fd4ff);

/// The game, with its autoplay script.
pub fn app() -> App {
    let config = Config::new("Last Ember")
        .id("com.example.last_ember")
        .size(390, 640)
        .viewport(ViewportMode::ExpandEitherWay)
        .background(NIGHT);
    App::new(config, Survivor::new).autoplay(autoplay::play)
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Page {
    Title,
    Shop,
    Scores,
    Play,
    Results,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Popup {
    Cards,
    Pause,
    Settings,
    Daily,
}

#[derive(StateHash)]
struct Survivor {
    page: Page,
    popup: Option<Popup>,
    /// How many popups there have been. Each has its own id, and so starts afresh.
    popups: usize,
    ui: Ui,
    kit: Kit,
    profile: Profile,
    /// The run in play, or the one whose results are shown.
    stage: Option<Stage>,
    is_horde: bool,
    hand: Vec<Card>,
    /// The latest run's place in the score table.
    place: Option<usize>,
    /// A copy of each tick's input, and so no part of the state.
    #[state_hash(skip)]
    now: Date,
    is_wide: bool,
    is_focused: bool,
    #[state_hash(skip)]
    effects: Effects,
    #[state_hash(skip)]
    sounds: Sounds,
    #[state_hash(skip)]
    view: View,
}

impl Survivor {
    fn new(setup: &mut Setup) -> emberloop::Result<Self> {
        let profile = Profile::load(&setup.saves);
        let tables = [("en", include_str!("en.ftl")), ("zh-CN", include_str!("zh-CN.ftl"))];
        let mut strings = Strings::from_sources(setup, &tables)?;
        strings.set_language(profile.settings.language.as_deref());
        let mut game = Self {
            page: Page::Title,
            popup: None,
            popups: 0,
            ui: Ui::new(Node::column()),
            kit: Kit { strings, icons: art::icons()?.into() },
            stage: None,
            is_horde: false,
            hand: Vec::new(),
            place: None,
            now: setup.date(),
            is_wide: setup.size.x > setup.size.y,
            is_focused: true,
            effects: Effects::new()?,
            sounds: Sounds::start(&mut setup.audio, &profile.settings),
            view: View::default(),
            profile,
        };
        game.go(Page::Title);
        Ok(game)
    }
}

impl Game for Survivor {
    fn update(&mut self, tick: &mut Tick) {
        self.kit.strings.update(tick);
        (self.now, self.is_wide) = (tick.date(), tick.size.x > tick.size.y);
        self.ui.update(tick);
        self.respond(tick);
        self.is_focused = tick.focused();
        self.stage.iter_mut().for_each(|stage| stage.frame(tick));
        tick.set_keep_screen_on(self.page == Page::Play && self.popup.is_none());
        tick.set_capture_back(self.page != Page::Title || self.popup.is_some());

        // Every screen is a function of the game, so none can show a stale value or language.
        self.ui.replace(screens::page(self, &self.kit));
        screens::popup(self, &self.kit).into_iter().for_each(|dialog| self.ui.open(dialog));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        match &self.stage {
            Some(stage) => self.view.draw_run(stage, canvas, frame),
            None => self.view.draw_camp(screens::hearth(self, frame), canvas, frame),
        }
        // The settings name each language in itself.
        let language = Language::named(self.kit.strings.language());
        if self.popup == Some(Popup::Settings) { Language::Chinese } else { language }
            .supply_font(canvas);
        self.ui.draw(canvas, frame);
    }
}
