//! All that outlasts a run, and how it is saved.

use super::daily::Daily;
use super::run::{Bookmark, Ending, Run};
use super::wares::{Perks, WARES, Ware};
use emberloop::{Saves, prelude::*};

const MAX_SCORES: usize = 100;

#[derive(Clone, Debug, PartialEq, StateHash)]
pub struct Score {
    /// It is empty until the player has given one.
    pub name: String,
    pub points: u32,
    pub seconds: u32,
    pub saw_dawn: bool,
}

#[derive(StateHash)]
pub struct Settings {
    pub music: f32,
    pub effects: f32,
    pub vibrates: bool,
    pub shows_numbers: bool,
    /// With none, the device's.
    pub language: Option<String>,
}

#[derive(StateHash)]
pub struct Profile {
    pub coins: u32,
    pub perks: Perks,
    /// Best first.
    pub scores: Vec<Score>,
    pub name: String,
    pub daily: Daily,
    pub settings: Settings,
    /// The run that the player was called away from.
    pub bookmark: Option<Bookmark>,
}

impl Profile {
    pub fn load(saves: &Saves) -> Self {
        let scores = saves.get_or("scores", Vec::new()).into_iter();
        let rank =
            |(_, key, _, top): (_, &str, _, u8)| saves.get_or(&format!("shop.{key}"), 0).min(top);
        Self {
            coins: saves.get_or("coins", 0),
            perks: Perks(WARES.map(rank)),
            scores: scores
                .map(|(name, points, seconds, saw_dawn)| Score { name, points, seconds, saw_dawn })
                .collect(),
            name: saves.get_or("name", String::new()),
            daily: Daily { last: saves.get_or("gift", None), streak: saves.get_or("streak", 0) },
            settings: Settings {
                music: saves.get_or("music", 0.6f32).clamp(0.0, 1.0),
                effects: saves.get_or("effects", 0.8f32).clamp(0.0, 1.0),
                vibrates: saves.get_or("vibration", true),
                shows_numbers: saves.get_or("numbers", true),
                language: saves.get_or("language", None),
            },
            bookmark: saves.get_or("run", None),
        }
    }

    /// The changes of one tick are kept together, so coins are never spent without the ware.
    pub fn save(&self, saves: &mut Saves) {
        let scores = self.scores.iter().map(|it| (&it.name, it.points, it.seconds, it.saw_dawn));
        saves.set("scores", Vec::from_iter(scores));
        saves.set("coins", self.coins);
        for (ware, key, ..) in WARES {
            saves.set(&format!("shop.{key}"), self.perks.rank(ware));
        }
        saves.set("name", &self.name);
        saves.set("gift", self.daily.last);
        saves.set("streak", self.daily.streak);
        saves.set("music", self.settings.music);
        saves.set("effects", self.settings.effects);
        saves.set("vibration", self.settings.vibrates);
        saves.set("numbers", self.settings.shows_numbers);
        saves.set("language", &self.settings.language);
        saves.set("run", self.bookmark);
    }

    pub fn earn(&mut self, coins: u32) {
        self.coins = self.coins.saturating_add(coins);
    }

    /// Gives whether the player could.
    pub fn buy(&mut self, ware: Ware) -> bool {
        let left = self.perks.price(ware).and_then(|price| self.coins.checked_sub(price));
        let Some(left) = left else { return false };
        self.coins = left;
        self.perks.0[ware as usize] += 1;
        true
    }

    /// Banks a finished run, and gives its place in the table if it has one.
    pub fn record(&mut self, run: &Run) -> Option<usize> {
        self.earn(run.coins());
        self.bookmark = None;
        let (points, saw_dawn) = (run.score(), run.ending == Some(Ending::Dawn));
        let place = self.scores.partition_point(|score| score.points >= points);
        let score = Score { name: self.name.clone(), points, seconds: run.seconds(), saw_dawn };
        self.scores.insert(place, score);
        self.scores.truncate(MAX_SCORES);
        (place < MAX_SCORES).then_some(place)
    }
}
