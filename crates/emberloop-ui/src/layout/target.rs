//! The nodes that input can reach, as a flat list in the order of drawing.

use super::Node;
use super::control::Role;
use super::draw::scroll_clip;
use crate::widget::base::MIN_TOUCH_SIZE;
use emberloop_core::{Rect, Vec2};

/// A control, something that scrolls, or a background. Rectangles are on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub key: u64,
    pub rect: Rect,
    /// What is left of the screen by the scrollers around it.
    pub clip: Rect,
    pub scale: f32,
    pub role: Role,
    pub is_enabled: bool,
    pub is_autofocus: bool,
    /// Whether it is a dialog's primary button.
    pub is_primary: bool,
    /// The axis on which it has more than it can show.
    pub scrolls: Option<usize>,
    /// Where the mouse can take its scroll bar.
    pub bar: Rect,
    /// The place in the list of the nearest such target that carries it.
    pub scroller: Option<usize>,
}

/// What a node's parent does to it.
#[derive(Clone, Copy)]
pub(super) struct Outer {
    origin: Vec2,
    scale: f32,
    clip: Rect,
    is_enabled: bool,
    is_seen: bool,
    is_in_control: bool,
    scroller: Option<usize>,
}

impl Outer {
    /// A whole screen of this size, lifted by this many pixels.
    pub fn screen(size: Vec2, lift: f32) -> Self {
        let (origin, clip) = (-Vec2::Y * lift, Rect::from_corners(Vec2::ZERO, size));
        Self {
            origin,
            scale: 1.0,
            clip,
            is_enabled: true,
            is_seen: true,
            is_in_control: false,
            scroller: None,
        }
    }
}

impl Target {
    /// The part of it that is in view.
    pub fn shown(&self) -> Rect {
        self.rect.intersection(self.clip).unwrap_or_default()
    }

    /// Whether a neighbour's padding beats it.
    pub fn is_backdrop(&self) -> bool {
        matches!(self.role, Role::Passive | Role::Stick)
    }

    /// Where a finger may land on it, when a finger's pixel is this many of the game's.
    pub fn reach(&self, finger_pixel: f32) -> Rect {
        let least = if self.role == Role::Passive { 0.0 } else { MIN_TOUCH_SIZE * finger_pixel };
        let padded =
            Rect::from_center(self.rect.center(), self.rect.size().max(Vec2::splat(least)));
        padded.intersection(self.clip).filter(|_| !self.shown().is_empty()).unwrap_or_default()
    }
}

/// The place of `index` itself if it scrolls, and then of each scroller around it.
pub(super) fn scrollers(targets: &[Target], index: usize) -> impl Iterator<Item = usize> + Clone {
    let all = std::iter::successors(Some(index), |&index| targets[index].scroller);
    all.filter(|&index| targets[index].scrolls.is_some())
}

pub(super) fn place_of(targets: &[Target], key: u64) -> Option<usize> {
    targets.iter().position(|target| target.key == key)
}

/// What a pointer at `point` is on. A small control's padding beats what is only behind it.
pub(super) fn hit(targets: &[Target], point: Vec2, finger_pixel: f32) -> Option<usize> {
    let mut nearest: Option<(usize, f32)> = None;
    for (index, target) in targets.iter().enumerate().rev() {
        if target.shown().contains(point) {
            return Some(
                nearest.filter(|_| target.is_backdrop()).map_or(index, |(index, _)| index),
            );
        }
        let gap = target.rect.clamp(point).distance(point);
        if target.reach(finger_pixel).contains(point) && nearest.is_none_or(|(_, best)| gap < best)
        {
            nearest = Some((index, gap));
        }
    }
    nearest.map(|(index, _)| index)
}

impl Node {
    /// Works out where it and all in it are on the screen, and lists those that input can reach.
    pub(super) fn locate(&mut self, outer: Outer, targets: &mut Vec<Target>) {
        let scale = outer.scale * self.motion.scale.get();
        let center = outer.origin + (self.place.center() + self.motion.offset.get()) * outer.scale;
        let rect = Rect::from_center(center, self.place.size() * scale);
        self.screen = rect;
        let is_enabled = outer.is_enabled && self.is_enabled;
        let is_seen = outer.is_seen && self.motion.alpha.get() > 0.0 && scale > 0.0;
        let role = self.role();
        let is_in_control = outer.is_in_control || role != Role::Passive;
        let fixed =
            Outer { origin: rect.position(), scale, is_enabled, is_seen, is_in_control, ..outer };
        let mut carried = fixed;
        let scroll = self.scroll.as_ref();
        let scrolls = scroll.filter(|scroll| scroll.overflows()).map(|_| self.form.axis());
        carried.origin += scroll.map_or(Vec2::ZERO, |scroll| self.shift(scroll.offset)) * scale;
        if let Some(axis) = scrolls {
            carried.clip = scroll_clip(rect, axis).intersection(outer.clip).unwrap_or_default();
            carried.scroller = is_seen.then_some(targets.len());
        }
        // A badge on a card is part of the card.
        let is_solid = self.look.background.is_some() && !outer.is_in_control;
        if is_seen && (role != Role::Passive || scrolls.is_some() || is_solid) {
            let (key, is_autofocus, Outer { clip, scroller, .. }) =
                (self.key, self.is_autofocus, outer);
            let track = self.bar_track().inflate(4.0);
            let bar =
                Rect::from_center(rect.position() + track.center() * scale, track.size() * scale);
            let bar = bar.intersection(clip).filter(|_| scrolls.is_some()).unwrap_or_default();
            targets.push(Target {
                bar,
                key,
                rect,
                clip,
                scale,
                role,
                is_enabled,
                is_autofocus,
                is_primary: self.closes
                    && self.control.as_ref().is_some_and(|control| control.is_primary()),
                scrolls,
                scroller,
            });
        }
        for index in 0..self.children.len() {
            let outer = if self.carries(&self.children[index]) { carried } else { fixed };
            if self.children[index].is_visible {
                self.children[index].locate(outer, targets);
            }
        }
    }
}
