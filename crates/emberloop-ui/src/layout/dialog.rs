//! Panels that come up over the rest, and keep all input until they close.

use super::{Element, Id, Label, Node};
use emberloop_canvas::TextAlign;
use emberloop_core::{Easing, StateHash, Vec2};
use emberloop_sprite::{Anchor, Tween};

/// A panel in the middle of the screen, for [`Ui::open`](super::Ui::open). It dims what is behind
/// and keeps fingers from it. Its contents scroll if the screen is too small for them.
#[derive(Clone, Debug)]
#[must_use]
pub struct Dialog {
    id: Id,
    panel: Node,
    title: Option<Node>,
    body: Vec<Node>,
    buttons: Vec<Node>,
    is_dismissible: bool,
    dimming: f32,
}

/// What a layer knows of the dialog that it is.
#[derive(Clone, Copy, Debug, StateHash)]
pub(super) struct Modal {
    pub id: Id,
    pub is_dismissible: bool,
    pub is_closing: bool,
    pub dimming: f32,
}

impl Dialog {
    /// An empty panel of the theme's, 340 pixels wide if there is room.
    pub fn new(id: impl Into<Id>) -> Self {
        Self::custom(id, Node::column().panel().width(340.0).padding(20.0).gap(18.0))
    }

    /// A dialog that is `panel`, with whatever look, size and place that has.
    pub fn custom(id: impl Into<Id>, panel: impl Into<Node>) -> Self {
        let (body, buttons) = Default::default();
        Self {
            id: id.into(),
            panel: panel.into(),
            title: None,
            body,
            buttons,
            is_dismissible: true,
            dimming: 0.6,
        }
    }

    /// Its heading.
    pub fn title(self, text: impl Into<String>) -> Self {
        let mut title = Label::new(text).text_align(TextAlign::Center);
        title.look.is_title = true;
        Self { title: Some(title), ..self }
    }

    /// Adds a centred paragraph.
    pub fn message(self, text: impl Into<String>) -> Self {
        self.child(Label::new(text).text_align(TextAlign::Center))
    }

    /// Adds anything, under what it has.
    pub fn child(mut self, child: impl Into<Node>) -> Self {
        self.body.push(child.into());
        self
    }

    /// Adds a button to the row at its foot. A click on that also closes it. The focus starts at a
    /// primary one.
    pub fn button(mut self, button: impl Into<Node>) -> Self {
        self.buttons.push(Node { closes: true, ..button.into().grow() });
        self
    }

    /// Makes the player choose: Escape, Back, a gamepad's east button and a tap outside no longer
    /// dismiss it.
    pub fn required(self) -> Self {
        Self { is_dismissible: false, ..self }
    }

    /// How much it darkens what is behind, from 0 to 1. By default 0.6.
    pub fn dimming(self, dimming: f32) -> Self {
        Self { dimming: super::form::sane(dimming).min(1.0), ..self }
    }

    pub(super) fn into_parts(self) -> (Modal, Node) {
        let Self { id, panel, title, body, buttons, is_dismissible, dimming } = self;
        let body = (!body.is_empty())
            .then(|| Node::column().gap(12.0).min_height(0.0).scrolling().children(body));
        let buttons = (!buttons.is_empty()).then(|| Node::row().gap(12.0).children(buttons));
        let mut root = panel.children(title).children(body).children(buttons).into_page();
        root.form.place.get_or_insert((Anchor::CENTER, Vec2::ZERO));
        if !root.motion.alpha.is_moving() {
            root.animate_alpha(Tween::new(0.0, 1.0, 0.12));
        }
        if !root.motion.scale.is_moving() && !root.motion.offset.is_moving() {
            root.animate_scale(Tween::new(0.9, 1.0, 0.22).ease(Easing::BackOut));
        }
        (Modal { id, is_dismissible, is_closing: false, dimming }, root)
    }
}
