//! Every screen, as a function of the game. Controls have fixed sizes, so that they are in the same
//! places in every language.

mod hud;
mod kit;
mod lists;
mod popups;
mod results;
mod title;

pub use kit::Kit;
pub use popups::LANGUAGES;

use super::{Page, Popup, Survivor};
use emberloop::prelude::*;
use emberloop::ui::*;

pub fn page(game: &Survivor, kit: &Kit) -> Node {
    match (game.page, &game.stage) {
        (Page::Play, Some(stage)) => hud::hud(stage, game.popup.is_none(), kit),
        (Page::Results, Some(stage)) => results::results(game, &stage.run, kit),
        (Page::Shop, _) => lists::shop(&game.profile, kit),
        (Page::Scores, _) => lists::scores(game, kit),
        _ => title::title(game, kit),
    }
}

/// The id of the dialog of this number.
pub fn popup_id(number: usize) -> Id {
    ("popup", number).into()
}

pub fn popup(game: &Survivor, kit: &Kit) -> Option<Dialog> {
    let (id, run) = (popup_id(game.popups), game.stage.as_ref().map(|stage| &stage.run));
    let dialog = |panel: Node| Dialog::custom(id, panel).dimming(0.7);
    Some(match game.popup? {
        Popup::Cards => dialog(popups::cards(game, run?, kit)).required(),
        Popup::Pause => dialog(popups::pause(run?, kit)),
        Popup::Settings => dialog(popups::settings(game, kit)),
        Popup::Daily => dialog(popups::daily(game, kit)),
    })
}

/// Where the light behind the menus is.
pub fn hearth(game: &Survivor, frame: &Frame) -> Vec2 {
    let portrait = game.ui.get("portrait").map(Node::rect).filter(|rect| !rect.is_empty());
    portrait.map_or(frame.size / 2.0, Rect::center)
}
