//! One tick of a tree: each control's turn, scrolling and tweens.

use super::control::{Happening, Turn};
use super::focus::Keys;
use super::look::Cascade;
use super::pointers::Touches;
use super::{Id, Node};
use crate::widget::base::Hand;
use emberloop_core::Tick;

/// What the player did to a layer, and what came of it.
#[derive(Default)]
pub(super) struct Step {
    /// Whether the layer takes input at all.
    pub is_live: bool,
    pub touches: Touches,
    pub keys: Keys,
    pub focus: Option<u64>,
    pub events: Vec<(Option<Id>, Happening)>,
    pub closes: bool,
    /// Whether a text field has had Tab, with Shift or without.
    pub tab: Option<bool>,
}

impl Node {
    pub(super) fn step(
        &mut self,
        outer: Cascade,
        is_enabled: bool,
        step: &mut Step,
        tick: &mut Tick,
    ) {
        let (cascade, is_enabled) =
            (outer.under(&self.look), is_enabled && self.is_enabled && self.is_visible);
        if self.is_visible {
            self.motion.update(tick);
        }
        if let Some(scroll) = &mut self.scroll {
            // Its finger may have gone while it was hidden or under a dialog.
            if scroll.is_held() && !step.touches.scrolled.contains(&self.key) {
                scroll.release(0.0);
            }
            scroll.update(tick);
        }
        if let Some(control) = &mut self.control {
            let (is_enabled, key) = (is_enabled && step.is_live, Some(self.key));
            let is_focused = is_enabled && step.focus == key;
            let keys = if is_focused { step.keys } else { Keys::default() };
            let touches =
                step.touches.held.iter().filter(|touch| is_enabled && touch.0 == self.key);
            let touch = touches.min_by_key(|(_, pointer, _)| pointer.held);
            let hand = Hand {
                rect: self.screen,
                pointer: touch.map(|(_, pointer, _)| *pointer),
                is_under: touch.is_some_and(|(.., is_under)| *is_under),
                is_hovered: is_enabled && step.touches.hovered == key,
                is_enabled,
                is_confirmed: keys.is_confirmed,
                is_confirming: keys.is_confirming,
                nudge: keys.nudge,
            };
            let scale = Some(self.screen.width / self.place.width)
                .filter(|scale| *scale > 0.0)
                .unwrap_or(1.0);
            let (is_entered, happened) = (keys.is_entered, Vec::new());
            let mut turn =
                Turn { hand, cascade, scale, is_focused, is_entered, happened, tab: None };
            control.turn(&mut turn, tick);
            step.closes |= self.closes && turn.happened.contains(&Happening::Clicked);
            step.tab = step.tab.or(turn.tab);
            step.events.extend(turn.happened.into_iter().map(|what| (self.id, what)));
        }
        for child in &mut self.children {
            child.step(cascade, is_enabled, step, tick);
        }
    }
}
