//! A screen's tree with the dialogs over it.

use super::Node;
use super::dialog::Modal;
use super::draw::View;
use super::focus::Focus;
use super::look::Cascade;
use super::target::{Outer, Target};
use crate::WidgetStyle;
use emberloop_canvas::Canvas;
use emberloop_core::{Color, Frame, Rect, Smooth, StateHash, Vec2};
use emberloop_sprite::Tween;
use std::rc::Rc;

/// The least room around a dialog, in pixels.
const DIALOG_MARGIN: f32 = 12.0;

#[derive(Clone, StateHash)]
pub(super) struct Layer {
    pub root: Node,
    pub modal: Option<Modal>,
    pub focus: Focus,
    /// The seconds for which it has had the input, counted only at first.
    pub age: f32,
    /// How far it has risen to keep a text field above an on-screen keyboard, in pixels.
    pub lift: Smooth<f32>,
}

impl Layer {
    pub fn new(root: Node, modal: Option<Modal>) -> Self {
        Self {
            root: root.succeeding(None),
            modal,
            focus: Focus::default(),
            age: 0.0,
            lift: Smooth::new(0.0),
        }
    }

    pub fn is_closing(&self) -> bool {
        self.modal.is_some_and(|modal| modal.is_closing)
    }

    pub fn close(&mut self) {
        if let Some(modal) = self.modal.as_mut().filter(|modal| !modal.is_closing) {
            modal.is_closing = true;
            self.root.animate_alpha(Tween::new(self.root.motion.alpha.get(), 0.0, 0.1));
        }
    }

    /// Whether its background is the whole screen's, notches and all.
    fn bleeds(&self) -> bool {
        let form = &self.root.form;
        let is_free = form.size == [super::Length::Auto; 2] && form.most == [None; 2];
        is_free && form.place.is_none() && form.margin.both() == Vec2::ZERO
    }
}

/// The first layer is the screen's own.
#[derive(Clone, StateHash)]
pub(super) struct Layers {
    pub all: Vec<Layer>,
    /// How many nodes have been given a key.
    keys: u64,
    #[state_hash(skip)]
    pub style: Rc<WidgetStyle>,
}

impl Layers {
    pub fn new(root: Node) -> Self {
        Self { all: vec![Layer::new(root, None)], keys: 0, style: Rc::default() }
    }

    /// The place of the layer that takes input.
    pub fn top(&self) -> usize {
        self.all.iter().rposition(|layer| !layer.is_closing()).unwrap_or(0)
    }

    pub fn arrange(&mut self, safe_area: Rect) {
        for Layer { root, modal, .. } in &mut self.all {
            let area = if modal.is_some() { safe_area.inflate(-DIALOG_MARGIN) } else { safe_area };
            root.arrange(area, true, Cascade::of(&self.style), &mut self.keys);
        }
    }

    /// Finds where everything is on a screen of this size, and gives what takes input.
    pub fn locate(&mut self, size: Vec2) -> Vec<Target> {
        let (top, mut targets) = (self.top(), Vec::new());
        for (index, Layer { root, lift, .. }) in self.all.iter_mut().enumerate() {
            let (outer, mut unused) = (Outer::screen(size, lift.get()), Vec::new());
            if root.is_visible {
                root.locate(outer, if index == top { &mut targets } else { &mut unused });
            }
        }
        targets
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let screen = Rect::from_corners(Vec2::ZERO, frame.size);
        for (index, layer) in self.all.iter().enumerate() {
            let Layer { root, focus, lift, .. } = layer;
            if let Some(Modal { dimming, .. }) = layer.modal {
                canvas.set_fill_style(
                    Color::BLACK.with_alpha(dimming * root.motion.alpha.at(frame).clamp(0.0, 1.0)),
                );
                canvas.fill_rect(0.0, 0.0, screen.width, screen.height);
            }
            let ring = focus.key.filter(|_| focus.is_shown && index == self.top());
            let bleed = layer.bleeds().then(|| screen.translate(Vec2::Y * lift.at(frame)));
            canvas.scoped(|canvas| {
                canvas.translate(0.0, -lift.at(frame));
                root.draw(
                    canvas,
                    Cascade::of(&self.style),
                    View { frame, ring, is_faint: false },
                    bleed,
                );
            });
        }
    }
}
