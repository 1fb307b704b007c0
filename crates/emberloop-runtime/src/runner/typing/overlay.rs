//! For the hosts that lay a field of their own over the game's: the web and HarmonyOS. Their
//! scripts count text in units of UTF-16, and lengths in device pixels.

use crate::runner::Runner;
use emberloop_core::text_entry::{Keyboard, TextEvent, TextRequest, TextState, TextWishes};
use emberloop_core::{Key, Rect};
use emberloop_platform::{Client, HostEvent};
use serde_json::{Value, json};

#[derive(Default)]
pub(super) struct Overlay {
    /// How many of the host's states have been passed on, and how many of those a tick has had.
    sent: u32,
    heard: u32,
    /// What the host was last told, and how many of its states the game had then had.
    told: (TextWishes, u32),
    /// A chat clears its field on Enter, and says so a tick later. Until this tick, a state would
    /// only put the old text back.
    hold_until: Option<u64>,
    /// The latest state that is held back, and how many it stands for.
    held: Option<(TextState, u32)>,
}

impl Overlay {
    pub fn note_tick(&mut self) {
        self.heard = self.sent;
    }
}

impl Runner {
    /// What the fields want, as the JSON of the scripts' `TextWishes`, if that has changed.
    pub fn take_text_wishes(&mut self) -> Option<String> {
        let mut wishes = self.text_wishes().cloned().unwrap_or_default();
        wishes.fields.iter_mut().for_each(|(rect, _)| *rect = self.on_surface(*rect));
        if let Some(request) = &mut wishes.request {
            request.rect = self.on_surface(request.rect);
            request.font_size *= self.viewport.scale.y;
        }
        if self.typing.overlay.hold_until.is_some_and(|tick| self.simulation.ticks() >= tick) {
            self.release_state();
        }
        let now = (wishes, self.typing.overlay.heard);
        (now != self.typing.overlay.told).then(|| {
            self.typing.overlay.told = now;
            let (TextWishes { request, fields }, heard) = &self.typing.overlay.told;
            let fields = Vec::from_iter(fields.iter().map(|(rect, kind)| place(*rect, *kind)));
            json!({ "request": request.as_ref().map(describe), "fields": fields, "heard": heard })
                .to_string()
        })
    }

    /// Takes what the host's field holds. The places are the selection's anchor and caret, and the
    /// composition's start and end.
    pub fn set_field(&mut self, text: String, places: [u32; 4]) {
        let [anchor, caret, start, end] = places.map(|units| byte_at(&text, units as usize));
        let composing = if start < end { start..end } else { 0..0 };
        let overlay = &mut self.typing.overlay;
        let count = overlay.held.take().map_or(1, |(_, count)| count + 1);
        overlay.held = Some((TextState { text, anchor, caret, composing }, count));
        if overlay.hold_until.is_none() {
            self.release_state();
        }
    }

    fn release_state(&mut self) {
        self.typing.overlay.hold_until = None;
        if let Some((state, count)) = self.typing.overlay.held.take() {
            self.typing.overlay.sent += count;
            self.handle(HostEvent::Text(TextEvent::Replace(state)));
        }
    }

    /// Takes what has happened to the host's field: it is `shown`, or the player has chosen to
    /// `submit`, to `end`, or to go to the `next` or `previous` control.
    pub fn act_on_field(&mut self, action: &str) {
        let key = |key, down| HostEvent::Key { key, down };
        self.release_state();
        match action {
            "shown" => (self.typing.has_overlay, self.stale) = (true, true),
            "submit" => {
                self.typing.overlay.hold_until = Some(self.simulation.ticks() + 2);
                self.handle(HostEvent::Text(TextEvent::Submit));
            }
            "end" => self.handle(HostEvent::Text(TextEvent::End)),
            "next" | "previous" if self.is_typed_into() => {
                if action == "previous" {
                    self.typing.shift_ticks = 2;
                    self.handle(key(Key::ShiftLeft, true));
                }
                [true, false].into_iter().for_each(|down| self.handle(key(Key::Tab, down)));
            }
            _ => {}
        }
    }
}

/// A place within a surrogate pair goes to its end.
fn byte_at(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let before = text.chars().take_while(|letter| {
        passed += letter.len_utf16();
        passed - letter.len_utf16() < units
    });
    before.map(char::len_utf8).sum()
}

fn place(Rect { x, y, width, height }: Rect, keyboard: Keyboard) -> Value {
    let keyboard = match keyboard {
        Keyboard::Digits => "numeric",
        Keyboard::Email => "email",
        _ => "text",
    };
    json!({ "x": x, "y": y, "width": width, "height": height, "keyboard": keyboard })
}

fn describe(request: &TextRequest) -> Value {
    let TextState { text, anchor, caret, .. } = &request.state;
    let units = |byte: usize| text.get(..byte).unwrap_or(text).encode_utf16().count();
    let [red, green, blue, alpha] = request.color.to_rgba8();
    json!({
        "place": place(request.rect, request.keyboard),
        "revision": request.revision,
        "text": text,
        "anchor": units(*anchor),
        "caret": units(*caret),
        "fontSize": request.font_size,
        "fontWeight": request.font_weight,
        "color": format!("rgba({red},{green},{blue},{})", f32::from(alpha) / 255.0),
    })
}
