//! A line of text that the player types.

mod draw;
mod editor;
mod keys;

use super::Node;
use super::control::{Control, Happening, Natural, Role, Turn, control_height};
use super::look::Cascade;
use editor::{Editor, MAX_CHARACTERS};
use emberloop_canvas::Canvas;
use emberloop_canvas::text::Cluster;
use emberloop_core::text_entry::{self, Keyboard, TextRequest, TextState};
use emberloop_core::{Frame, PointerId, Rect, StateHash, Tick};
use std::any::Any;
use std::rc::Rc;

/// The room at either end of the text, in pixels.
const PADDING: f32 = 12.0;
/// The most seconds between the clicks that select a word.
const DOUBLE_CLICK: f64 = 0.4;

/// One line of text that the player can edit, with input methods, selection and paste. A tap or
/// Enter begins editing, and shows the on-screen keyboard where there is one.
#[derive(Clone, Debug, StateHash)]
pub struct TextField {
    editor: Editor,
    /// The text that the game made it with.
    described: String,
    stays_on_submit: bool,
    is_editing: bool,
    /// How far the text has slid left to keep the caret in view, in pixels.
    slide: f32,
    /// When the latest click was, and at which byte.
    click: Option<(f64, usize)>,
    /// Whether a drag goes on selecting.
    is_selecting: bool,
    /// The tick in which a host's field last had to be set, or `None` if it has to be now.
    revision: Option<u64>,
    #[state_hash(skip)]
    placeholder: String,
    /// The tick in which the caret last moved.
    #[state_hash(skip)]
    touched_in: u64,
    /// The text's clusters, with the hash of what they were measured from.
    #[state_hash(skip)]
    measured: Option<(u64, Rc<[Cluster]>)>,
}

impl TextField {
    /// A field that holds `text`, and takes up to 1,000 characters.
    pub fn new(text: impl Into<String>) -> Self {
        // `emberloop build web` adds the page's half only to a game that has these bytes.
        #[cfg(target_arch = "wasm32")]
        std::hint::black_box("emberloop:field.js");
        let editor = Editor {
            state: TextState::default(),
            max_characters: MAX_CHARACTERS,
            keyboard: Keyboard::Text,
        };
        let text = text.into();
        let mut field = Self {
            editor,
            described: text.clone(),
            stays_on_submit: false,
            is_editing: false,
            slide: 0.0,
            click: None,
            is_selecting: false,
            revision: None,
            placeholder: String::new(),
            touched_in: 0,
            measured: None,
        };
        field.fill(&text);
        field
    }

    /// What it shows faintly while it is empty.
    #[must_use]
    pub fn placeholder(self, text: impl Into<String>) -> Self {
        Self { placeholder: text.into(), ..self }
    }

    /// The most characters that it takes, up to 1,000. An emoji or an accented letter is one.
    #[must_use]
    pub fn max_length(mut self, characters: usize) -> Self {
        self.editor.max_characters = characters.min(MAX_CHARACTERS);
        self.fill(&self.described.clone());
        self
    }

    /// Which on-screen keyboard it shows. With `Digits` it also takes nothing else.
    #[must_use]
    pub fn keyboard(mut self, keyboard: Keyboard) -> Self {
        self.editor.keyboard = keyboard;
        self.fill(&self.described.clone());
        self
    }

    /// Makes it go on being edited after Enter, as a chat's is.
    #[must_use]
    pub fn stay_on_submit(self) -> Self {
        Self { stays_on_submit: true, ..self }
    }

    pub(super) fn is_editing(&self) -> bool {
        self.is_editing
    }

    fn fill(&mut self, text: &str) {
        (self.editor.state, self.revision, self.slide) = (TextState::default(), None, 0.0);
        self.editor.insert(text);
    }

    fn clusters(&mut self, cascade: &Cascade) -> Rc<[Cluster]> {
        let text = &self.editor.state.text;
        let hash = (text, cascade.font_hash()).state_hash();
        self.measured.take_if(|(known, _)| *known != hash);
        let measure = || (hash, cascade.skin.clusters(&cascade.body_font(false), text).into());
        self.measured.get_or_insert_with(measure).1.clone()
    }

    fn follow_pointer(&mut self, turn: &Turn, tick: &Tick) {
        let Some(pointer) = turn.hand.pointer.filter(|pointer| !pointer.cancelled) else { return };
        // A finger begins as it lifts, since only then will a phone's browser show a keyboard.
        if !(self.is_editing || pointer.id == PointerId::Mouse || turn.hand.clicks()) {
            return;
        }
        self.editor.commit();
        let clusters = self.clusters(&turn.cascade);
        let byte_at = |x: f32| {
            let mut left = (x - turn.hand.rect.x) / turn.scale - PADDING + self.slide;
            let passed = clusters.iter().take_while(|cluster| {
                left -= cluster.advance;
                left > -cluster.advance / 2.0
            });
            passed.last().map_or(0, |cluster| cluster.end)
        };
        let (start, here) = (byte_at(pointer.start.x), byte_at(pointer.position.x));
        if pointer.pressed || !self.is_editing {
            let before = self.click.replace((pointer.start_time, start));
            let is_double =
                |(time, byte)| pointer.start_time - time < DOUBLE_CLICK && byte == start;
            self.is_selecting = !before.is_some_and(is_double);
            if !self.is_selecting {
                self.editor.select_word(start);
            } else if !(self.is_editing && keys::is_shift_held(tick)) {
                self.editor.select(start, start);
            }
        }
        if self.is_selecting {
            self.editor.state.caret = here;
        }
        (self.is_editing, self.revision) = (true, None);
    }

    /// Keeps the caret in view, and tells the host where it is.
    fn ask_for_text(&mut self, turn: &Turn, tick: &mut Tick) {
        let (clusters, state) = (self.clusters(&turn.cascade), &self.editor.state);
        let x_of = |at| clusters.iter().take_while(|c| c.end <= at).map(|c| c.advance).sum::<f32>();
        let (Turn { hand, scale, cascade, .. }, x) = (turn, x_of(state.caret));
        let room = (hand.rect.width / scale - 2.0 * PADDING).max(0.0);
        self.slide = self.slide.min(x).min(x_of(state.text.len()) - room).max(x - room).max(0.0);
        let rect = Rect { x: hand.rect.x + PADDING * scale, width: room * scale, ..hand.rect };
        let request = TextRequest {
            state: state.clone(),
            revision: *self.revision.get_or_insert(tick.index),
            rect,
            caret: Rect { x: rect.x + (x - self.slide) * scale, width: 1.0, ..rect },
            font_size: cascade.skin.font_size * scale,
            font_weight: cascade.body_skin().weight,
            color: cascade.skin.color,
            keyboard: self.editor.keyboard,
        };
        text_entry::request(tick, request);
    }
}

impl Control for TextField {
    fn role(&self) -> Role {
        Role::Field(self.editor.keyboard)
    }

    fn measure(&mut self, cascade: &Cascade) -> Natural {
        Natural::new(80.0, 200.0, control_height(cascade))
    }

    fn turn(&mut self, turn: &mut Turn, tick: &mut Tick) {
        let (was_editing, before) = (self.is_editing, self.editor.state.clone());
        if was_editing {
            for event in text_entry::take_events(tick) {
                if self.is_editing {
                    self.apply(event, turn, tick);
                }
            }
        }
        if self.is_editing && turn.hand.is_confirmed {
            self.submit(turn);
        } else if !self.is_editing && (turn.hand.is_confirmed || turn.is_entered) {
            self.editor.select(0, self.editor.state.text.len());
            (self.is_editing, self.revision) = (true, None);
        }
        self.follow_pointer(turn, tick);
        self.is_editing &= turn.is_focused && turn.hand.is_enabled;
        if self.is_editing {
            self.ask_for_text(turn, tick);
        } else if was_editing {
            self.editor.commit();
            self.slide = 0.0;
        }
        if self.editor.state != before || self.is_editing != was_editing {
            self.touched_in = tick.index;
            turn.report(self.editor.state.text != before.text, Happening::Changed);
        }
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        self.paint(canvas, frame, rect, cascade);
    }

    fn follow(&mut self, old: &dyn Any) {
        let Some(old) = old.downcast_ref::<Self>() else { return };
        let new = std::mem::replace(self, old.clone());
        (self.placeholder, self.stays_on_submit) = (new.placeholder, new.stays_on_submit);
        self.editor = Editor { state: old.editor.state.clone(), ..new.editor };
        if new.described != self.described {
            self.described.clone_from(&new.described);
            self.set_text(new.described);
        }
    }

    fn text(&self) -> Option<&str> {
        Some(&self.editor.state.text)
    }

    fn set_text(&mut self, text: String) {
        if text != self.editor.state.text {
            self.fill(&text);
        }
    }
}

impl From<TextField> for Node {
    fn from(field: TextField) -> Self {
        Self::column().holding(field)
    }
}
