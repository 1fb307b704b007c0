//! What the player's taps and keys do on each screen.

use super::run::Run;
use super::screens::{self, LANGUAGES};
use super::sounds::{Cue, Sounds};
use super::stage::Stage;
use super::wares::WARES;
use super::{Page, Popup, Survivor};
use emberloop::prelude::*;
use emberloop::ui::*;

/// The real seconds from the end of a run to its results.
const AFTERGLOW: f32 = 2.0;

fn any_pressed(keys: &[Key], tick: &Tick) -> bool {
    keys.iter().any(|key| tick.input.pressed(*key))
}

impl Survivor {
    pub(super) fn go(&mut self, page: Page) {
        (self.page, self.popup) = (page, None);
        if !matches!(page, Page::Play | Page::Results) {
            self.stage = None;
        }
        let root = screens::page(self, &self.kit);
        let ui = if page == Page::Play { Ui::hud(root) } else { Ui::new(root) };
        self.ui = ui.style(&self.kit.theme());
    }

    fn show(&mut self, popup: Option<Popup>) {
        self.ui.close(screens::popup_id(self.popups));
        self.popup = popup;
        self.popups += usize::from(popup.is_some());
    }

    pub(super) fn respond(&mut self, tick: &mut Tick) {
        if self.ui.any_clicked() {
            self.sounds.play(Cue::Click, &mut tick.audio);
        }
        let goes_back = self.ui.clicked("back")
            || self.ui.dismissed(screens::popup_id(self.popups))
            || any_pressed(&[Key::Escape, Key::Back, Key::PadEast], tick);
        match (self.popup, self.page) {
            (Some(Popup::Cards), _) => self.choose_card(tick),
            (Some(Popup::Pause), _) => self.wait(goes_back, tick),
            (Some(Popup::Settings), page) if goes_back => {
                self.show((page == Page::Play).then_some(Popup::Pause));
            }
            (Some(Popup::Settings), _) => self.adjust(tick),
            (Some(Popup::Daily), _) if goes_back => self.show(None),
            (Some(Popup::Daily), _) => self.claim(tick),
            (None, Page::Title) => self.leave_title(tick),
            (None, Page::Play) => self.play(goes_back, tick),
            (None, _) if goes_back => self.go(Page::Title),
            (None, Page::Shop) => self.shop(tick),
            (None, Page::Results) => self.sign(tick),
            (None, Page::Scores) => {}
        }
    }

    fn leave_title(&mut self, tick: &mut Tick) {
        if self.ui.clicked("play") || self.ui.clicked("horde") {
            self.is_horde = self.ui.clicked("horde");
            self.begin(tick);
        } else if self.ui.clicked("shop") {
            self.go(Page::Shop);
        } else if self.ui.clicked("scores") {
            self.go(Page::Scores);
        } else if self.ui.clicked("daily") {
            self.show(Some(Popup::Daily));
        } else if self.ui.clicked("settings") {
            self.show(Some(Popup::Settings));
        }
    }

    fn begin(&mut self, tick: &mut Tick) {
        let (perks, rng) = (self.profile.perks, tick.rng.fork());
        let run = match self.profile.bookmark {
            Some(bookmark) => Run::resume(bookmark, perks, rng),
            None if self.is_horde => Run::horde(perks, rng),
            None => Run::new(perks, rng),
        };
        self.stage = Some(Stage::new(run, &self.effects, tick));
        self.go(Page::Play);
    }

    fn play(&mut self, goes_back: bool, tick: &mut Tick) {
        let Some(stage) = &mut self.stage else { return };
        let looks_away = tick.hiding() || (self.is_focused && !tick.focused());
        let pauses =
            goes_back || self.ui.clicked("pause") || any_pressed(&[Key::P, Key::PadStart], tick);
        if stage.run.ending.is_some() && (stage.afterglow > AFTERGLOW || looks_away) {
            self.finish(tick);
        } else if stage.run.ending.is_none() && (pauses || looks_away) {
            self.interrupt(Popup::Pause, tick);
        } else if stage.run.ending.is_none() && stage.run.picks > 0 {
            self.deal(tick);
        } else {
            stage.play(self.ui["stick"].direction(), tick);
            stage.perform(&self.effects, &mut self.sounds, &self.profile.settings, tick);
        }
    }

    /// A player who is called away may not be back before the game is closed, so the run is saved.
    fn interrupt(&mut self, popup: Popup, tick: &mut Tick) {
        self.profile.bookmark = self.stage.as_ref().map(|stage| stage.run.bookmark());
        self.profile.save(&mut tick.saves);
        self.show(Some(popup));
    }

    fn deal(&mut self, tick: &mut Tick) {
        let Some(Stage { run, .. }) = &mut self.stage else { return };
        self.hand = run.build.deal(&mut run.rng);
        self.sounds.play(Cue::Reward, &mut tick.audio);
        self.interrupt(Popup::Cards, tick);
    }

    fn choose_card(&mut self, tick: &mut Tick) {
        let (Some(stage), Some(index)) = (&mut self.stage, self.ui.clicked_index("card")) else {
            return;
        };
        stage.run.take(self.hand[index]);
        if stage.run.picks > 0 {
            return self.deal(tick);
        }
        stage.celebrate(&self.effects);
        self.carry_on();
    }

    fn carry_on(&mut self) {
        self.stage.iter_mut().for_each(Stage::resume);
        self.show(None);
    }

    fn wait(&mut self, goes_back: bool, tick: &mut Tick) {
        if goes_back || self.ui.clicked("resume") || any_pressed(&[Key::P, Key::PadStart], tick) {
            self.carry_on();
        } else if self.ui.clicked("settings") {
            self.show(Some(Popup::Settings));
        } else if self.ui.clicked("give-up") {
            self.finish(tick);
        }
    }

    /// The score is in the table at once, and takes its name as that is typed.
    fn finish(&mut self, tick: &mut Tick) {
        self.place = self.stage.as_ref().and_then(|stage| self.profile.record(&stage.run));
        self.profile.save(&mut tick.saves);
        tick.set_time_scale(1.0);
        self.go(Page::Results);
    }

    fn sign(&mut self, tick: &mut Tick) {
        if self.ui.changed("name") {
            self.profile.name = self.ui["name"].text().into();
            if let Some(place) = self.place {
                self.profile.scores[place].name = self.profile.name.trim().into();
            }
            self.profile.save(&mut tick.saves);
        }
        if self.ui.clicked("again") {
            self.begin(tick);
        } else if self.ui.clicked("scores") {
            self.go(Page::Scores);
        }
    }

    fn shop(&mut self, tick: &mut Tick) {
        let Some(index) = self.ui.clicked_index("ware") else { return };
        if self.profile.buy(WARES[index].0) {
            self.reward(tick);
        } else {
            self.sounds.play(Cue::Refusal, &mut tick.audio);
            let aside = Tween::new(Vec2::ZERO, vec2(-8.0, 0.0), 0.05).then(vec2(8.0, 0.0), 0.08);
            self.ui["purse"].animate_offset(aside.then(Vec2::ZERO, 0.06));
        }
    }

    fn claim(&mut self, tick: &mut Tick) {
        if self.ui.clicked("claim") {
            let coins = self.profile.daily.claim(tick.date());
            self.profile.earn(coins);
            self.reward(tick);
        }
    }

    fn reward(&mut self, tick: &mut Tick) {
        self.profile.save(&mut tick.saves);
        self.sounds.play(Cue::Reward, &mut tick.audio);
        self.ui["purse"].animate_scale(Tween::new(1.25, 1.0, 0.3).ease(Easing::BackOut));
    }

    fn adjust(&mut self, tick: &mut Tick) {
        let (ui, settings) = (&self.ui, &mut self.profile.settings);
        if let Some(index) = ui.clicked_index("language") {
            settings.language = LANGUAGES[index].0.map(String::from);
            self.kit.strings.set_language(LANGUAGES[index].0);
        } else if ["music", "effects", "vibration", "numbers"].iter().any(|id| ui.changed(*id)) {
            (settings.music, settings.effects) = (ui["music"].value(), ui["effects"].value());
            settings.vibrates = ui["vibration"].is_on();
            settings.shows_numbers = ui["numbers"].is_on();
            Sounds::set_volumes(&mut tick.audio, settings);
            self.sounds.play(Cue::Click, &mut tick.audio);
            if ui.changed("vibration") && settings.vibrates {
                tick.vibrate(0.05);
            }
        } else {
            return;
        }
        self.profile.save(&mut tick.saves);
    }
}
