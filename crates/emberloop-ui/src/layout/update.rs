//! One tick of a screen: which layer has the input, and what becomes of its dialogs.

use super::control::{Happening, Role};
use super::focus::Keys;
use super::layers::Layer;
use super::look::Cascade;
use super::pointers::Surface;
use super::step::Step;
use super::target::{Target, place_of};
use super::{Node, Ui};
use crate::widget::base::finger_pixel;
use emberloop_core::{Key, PointerId, Rect, Tick, capture, math, text_entry};

/// The room that is kept between a text field and an on-screen keyboard, in pixels.
const KEYBOARD_GAP: f32 = 16.0;
/// A jump or a tap in a dialog's first seconds was meant for what it covered.
const SURPRISE: f32 = 0.3;

impl Ui {
    /// Lays it out, reads this tick's input, and takes the fingers that land on it.
    pub fn update(&mut self, tick: &mut Tick) {
        let dt = std::mem::replace(&mut tick.dt, tick.real_dt);
        if self.arranged_for != Some(tick.safe_area) {
            self.layers.arrange(tick.safe_area);
        }
        let targets = self.changing().locate(tick.size);
        self.step(&targets, tick);
        let layers = &mut self.layers;
        layers.all.retain(|layer| !layer.is_closing() || layer.root.motion.alpha.is_moving());
        layers.arrange(tick.safe_area);
        self.arranged_for = Some(tick.safe_area);
        let targets = layers.locate(tick.size);
        self.reserve(&targets, tick);
        tick.dt = dt;
    }

    /// What the player does to the layer that takes input.
    fn read_input(&mut self, targets: &[Target], tick: &mut Tick) -> Step {
        let top = self.layers.top();
        let Layer { root, modal, focus, age, .. } = &mut self.layers.all[top];
        *age = (*age + tick.dt).min(SURPRISE);
        let is_sudden = modal.is_some() && *age < SURPRISE;
        // A tap beside a field only puts its keyboard away.
        let is_dismissible =
            modal.is_some() && !is_sudden && root.find(&Node::is_editing).is_none();
        let surface = Surface { root, targets, is_modal: modal.is_some(), is_dismissible };
        let touches = self.pointers.update(surface, tick);
        // One field is edited until the tap that begins on another, so that the keyboard stays up.
        let is_field = |key| {
            place_of(targets, key).is_some_and(|at| matches!(targets[at].role, Role::Field(_)))
        };
        let begun = touches.held.iter().find(|(key, pointer, is_under)| {
            is_field(*key) && (pointer.id == PointerId::Mouse || pointer.released && *is_under)
        });
        let landed = touches.landed.filter(|key| !key.is_some_and(is_field));
        begun.map(|(key, ..)| Some(*key)).or(landed).into_iter().for_each(|key| focus.touch(key));
        let takes_keys = modal.is_some() || !self.is_hud;
        let mut keys = if takes_keys { focus.update(root, targets, tick) } else { Keys::default() };
        (keys.is_confirmed, keys.is_confirming) =
            (keys.is_confirmed && !is_sudden, keys.is_confirming && !is_sudden);
        keys.is_entered |= std::mem::take(&mut self.has_tabbed);
        let wanting =
            root.find_mut(&|node| node.wants_focus && place_of(targets, node.key).is_some());
        let key = wanting.map(|node| {
            node.wants_focus = false;
            node.key
        });
        if let Some(at) = key.and_then(|key| place_of(targets, key)) {
            focus.choose(root, targets, at);
            keys = Keys { is_entered: true, ..Keys::default() };
        }
        Step { is_live: true, touches, keys, focus: focus.key, ..Step::default() }
    }

    fn step(&mut self, targets: &[Target], tick: &mut Tick) {
        let (top, style) = (self.layers.top(), self.layers.style.clone());
        let mut step = self.read_input(targets, tick);
        let backs = [Key::Escape, Key::Back, Key::PadEast];
        if self.layers.all[top].root.find(&Node::is_editing).is_some() && take_any(backs, tick) {
            step.focus = None;
        }
        for (index, layer) in self.layers.all.iter_mut().enumerate() {
            let step = if index == top { &mut step } else { &mut Step::default() };
            layer.root.step(Cascade::of(&style), true, step, tick);
            rise_above_keyboard(layer, tick);
        }
        let layer = &mut self.layers.all[top];
        if let Some(is_back) = step.tab.filter(|_| layer.modal.is_some() || !self.is_hud) {
            layer.focus.tab(&mut layer.root, targets, is_back);
            self.has_tabbed = true;
        }
        if let Some(modal) = layer.modal {
            // A button of the dialog's may have that key as its own.
            let is_clicked = step.events.iter().any(|(_, what)| *what == Happening::Clicked);
            let goes_back = take_any(backs, tick) && !is_clicked;
            if modal.is_dismissible && (goes_back || step.touches.is_outside_tapped) {
                step.events.push((Some(modal.id), Happening::Dismissed));
                step.closes = true;
            }
        }
        if step.closes {
            layer.close();
        }
        self.events = step.events;
    }

    /// Keeps the next tick's fingers from the game where they will be ours.
    fn reserve(&self, targets: &[Target], tick: &mut Tick) {
        // The game may be about to put all this away, and the next finger is then its own.
        let stays = self.events.iter().all(|(_, what)| *what == Happening::Changed);
        let (finger, nowhere) = (finger_pixel(tick), Rect::default());
        for target in targets.iter().filter(|target| !target.shown().is_empty()) {
            let reach = target.reach(finger);
            let own = if target.is_backdrop() { nowhere } else { reach };
            let reserved = if stays { reach } else { nowhere };
            capture::add_touch_area(&mut tick.input, (target.shown(), 0.0), own, reserved);
            if let (Role::Field(keyboard), true) = (target.role, target.is_enabled) {
                text_entry::add_field(tick, reach, keyboard);
            }
        }
        if self.has_dialog() && stays {
            let screen = Rect::from_corners((0.0, 0.0), tick.size);
            capture::add_touch_area(&mut tick.input, (nowhere, 0.0), nowhere, screen);
        }
    }
}

fn take_any(keys: [Key; 3], tick: &mut Tick) -> bool {
    keys.map(|key| capture::take_press(&mut tick.input, key)).contains(&true)
}

fn rise_above_keyboard(Layer { root, lift, .. }: &mut Layer, tick: &Tick) {
    let covered = text_entry::keyboard_height(tick);
    let wanted = root.find(&Node::is_editing).filter(|_| covered > 0.0).map_or(0.0, |field| {
        let rect = field.screen.translate((0.0, lift.get()));
        let clear = rect.bottom() + KEYBOARD_GAP - (tick.size.y - covered);
        clear.min(rect.y - tick.safe_area.y).max(0.0)
    });
    let next = math::approach(lift.get(), wanted, 18.0, tick.dt);
    lift.set(if (next - wanted).abs() < 0.25 { wanted } else { next }, tick);
}
