//! The items of a replay as numbers. A change here is a new format.

use super::coder::{Coder, Decoder, Encoder, Numbers};
use emberloop_core::text_entry::{TextEvent, TextState};
use emberloop_core::{
    Event, HttpAnswer, Key, Moment, PadState, PointerId, PointerPhase, Rect, SaveProblem,
    SaveProblemKind, Vec2,
};

/// The steps of a pointer's position in a pixel, and the microseconds in a step of its time.
const STEPS: f32 = 8.0;
const MICROS: i32 = 250;
pub(super) const CHECK_BITS: u32 = 10;
pub(super) const MAX_PARTS: usize = 256;

const PHASES: [PointerPhase; 4] =
    [PointerPhase::Move, PointerPhase::Down, PointerPhase::Up, PointerPhase::Cancel];
const PROBLEMS: [SaveProblemKind; 5] = {
    use SaveProblemKind::*;
    [Recovered, Damaged, Newer, Unreadable, NotWritten]
};

const TEXT_COMMANDS: [TextEvent; 5] = {
    use TextEvent::*;
    [SelectAll, Copy, Cut, Submit, End]
};

fn pointer_number(id: PointerId) -> u64 {
    // Wrapping, because scripts count down from the last finger.
    if let PointerId::Touch(finger) = id { 1 + u64::from(finger.wrapping_add(1)) } else { 0 }
}

fn numbered_pointer(number: u64) -> Option<PointerId> {
    match number.checked_sub(1) {
        None => Some(PointerId::Mouse),
        Some(finger) => Some(PointerId::Touch(u32::try_from(finger).ok()?.wrapping_sub(1))),
    }
}

/// Rounds a pointer to what a replay stores cheaply. Every run does, so that recording changes nothing.
pub(crate) fn snap(event: &mut Event) {
    if let Event::Pointer { position, micros, .. } = event {
        *position = (*position * STEPS).round() / STEPS + 0.0;
        *micros = micros.saturating_add(MICROS / 2).div_euclid(MICROS).saturating_mul(MICROS);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub simulation: u32,
    pub engine: String,
    pub game: String,
    pub seed: u64,
    pub tick_rate: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Event(Event),
    /// The events since the last of these are one record. The first is setup's.
    Tick,
    /// The low bits of the state's hash.
    Check(u16),
    /// A value of the save, which the game has now read.
    Saved(String, String),
    /// A name and a text that playing does not depend on. An unknown name is passed over, so a new
    /// one needs no new format.
    Note(String, String),
    /// The name of the next part of the state.
    Part(String),
    /// A byte for each part, from all its hashes since the last of these.
    Parts(Vec<u8>),
    EndOfChunk,
    /// With the state's whole hash, unless the game panicked.
    End(Option<u64>),
}

impl Item {
    /// What it counts for against a replay's limit, which bounds the time that opening one takes.
    pub fn weight(&self) -> u64 {
        if let Self::Parts(bytes) = self { 1 + bytes.len() as u64 / 8 } else { 1 }
    }
}

/// What a number's odds are kept by.
mod context {
    pub const OTHER: u32 = 0;
    pub const KEY: u32 = 1;
    pub const POINTER: u32 = 2;
    pub const TIME: u32 = 3;
    pub const WHEEL: u32 = 4;
    pub const JUMP: u32 = 5;
    pub const LETTER: u32 = 6;
    pub const AXIS: u32 = 7;
    pub const POSITION: u32 = 0x100;
    pub const PART: u32 = 0x200;
    pub const KIND: u32 = 0x1000;
}

/// Where a pointer was, and how it had moved, in steps: x, y and time.
#[derive(Clone, Copy, Default)]
struct Track {
    last: [i64; 3],
    stride: [i64; 3],
    surprise: u32,
}

/// What the writer and the reader both remember.
#[derive(Clone, Default)]
pub(super) struct Model {
    numbers: Numbers,
    kinds: u32,
    tracks: [Track; 16],
    pads: [PadState; 8],
    parts: Vec<u8>,
    ticks: i64,
    tick_rate: i64,
}

fn place_in<T: PartialEq>(all: &[T], one: &T) -> u64 {
    all.iter().position(|other| other == one).unwrap_or(0) as u64
}

impl Model {
    fn kind(&mut self, coder: &mut dyn Coder, kind: u64) -> u64 {
        let kind = self.numbers.code(coder, context::KIND + self.kinds, kind);
        self.kinds = (self.kinds << 5 | kind as u32 & 31) & 1023;
        self.ticks += i64::from(kind == 0);
        kind
    }

    fn signed(&mut self, coder: &mut dyn Coder, context: u32, value: i64) -> i64 {
        let folded = self.numbers.code(coder, context, (value << 1 ^ value >> 63) as u64);
        (folded >> 1) as i64 ^ -((folded & 1) as i64)
    }

    /// Codes how a pointer's steps differ from its going on as before.
    fn pointer(
        &mut self,
        coder: &mut dyn Coder,
        id: u64,
        is_moving: bool,
        mut steps: [i64; 3],
    ) -> [i64; 3] {
        let tick_start = self.ticks * i64::from(1_000_000 / MICROS) / self.tick_rate;
        let mut track = self.tracks[id as usize % 16];
        steps[2] += tick_start;
        for (axis, step) in steps.iter_mut().enumerate() {
            let expected =
                track.last[axis].wrapping_add(if is_moving { track.stride[axis] } else { 0 });
            let (expected, context) = match axis {
                2 if is_moving && track.stride[2] < 200 => (expected, context::TIME),
                2 => (tick_start, context::JUMP),
                _ => (expected, context::POSITION + if is_moving { track.surprise } else { 65 }),
            };
            let error = self.signed(coder, context, step.wrapping_sub(expected));
            *step = expected.wrapping_add(error);
            track.stride[axis] = if is_moving { step.wrapping_sub(track.last[axis]) } else { 0 };
            if axis < 2 {
                track.surprise = (track.surprise + 64 - error.unsigned_abs().leading_zeros()) / 2;
            }
        }
        track.last = steps;
        self.tracks[id as usize % 16] = track;
        [steps[0], steps[1], steps[2].wrapping_sub(tick_start)]
    }

    /// Codes how a gamepad differs from the last time.
    fn pad(&mut self, coder: &mut dyn Coder, index: u8, mut state: PadState) -> PadState {
        let before = self.pads[usize::from(index % 8)];
        let flipped = (state.buttons ^ before.buttons).into();
        state.buttons = before.buttons ^ self.numbers.code(coder, context::KEY, flipped) as u32;
        for (place, (axis, old)) in state.axes.iter_mut().zip(before.axes).enumerate() {
            let step = axis.wrapping_sub(old).into();
            *axis = old.wrapping_add(self.signed(coder, context::AXIS + place as u32, step) as i8);
        }
        self.pads[usize::from(index % 8)] = state;
        state
    }

    /// A part that has not changed costs next to nothing.
    fn part(&mut self, coder: &mut dyn Coder, index: usize, byte: u8) -> u8 {
        self.parts.resize(self.parts.len().max(index + 1), 0);
        if self.numbers.code(
            coder,
            context::PART + index as u32,
            (byte != self.parts[index]).into(),
        ) != 0
        {
            self.parts[index] = coder.plain(8, byte.into()) as u8;
        }
        self.parts[index]
    }
}

pub(super) struct Writing<'a>(pub &'a mut Model, pub &'a mut Encoder);

impl Writing<'_> {
    pub fn header(&mut self, header: &Header) {
        self.number(header.simulation)
            .text(&header.engine)
            .text(&header.game)
            .number(header.seed)
            .number(header.tick_rate);
        self.0.tick_rate = header.tick_rate.into();
    }

    pub fn item(&mut self, item: &Item) {
        match item {
            Item::Tick => _ = self.kind(0),
            Item::Check(bits) => _ = self.kind(1).1.plain(CHECK_BITS, (*bits).into()),
            Item::Parts(bytes) => {
                self.kind(3).number(bytes.len() as u64);
                bytes
                    .iter()
                    .enumerate()
                    .for_each(|(index, byte)| _ = self.0.part(self.1, index, *byte));
            }
            Item::EndOfChunk => _ = self.kind(4),
            Item::Part(name) => _ = self.kind(7).text(name),
            Item::Saved(key, json) => _ = self.kind(8).text(key).text(json),
            Item::Note(name, text) => _ = self.kind(25).text(name).text(text),
            Item::End(Some(hash)) => _ = self.kind(9).1.plain(64, *hash),
            Item::End(None) => _ = self.kind(10),
            Item::Event(event) => self.event(event),
        }
    }

    pub fn event(&mut self, event: &Event) {
        match event {
            &Event::Pointer { id, phase, position, micros } => {
                self.pointer(id, phase, position, micros)
            }
            Event::KeyDown(key) => self.kind(5).within(context::KEY, *key as u64),
            Event::KeyUp(key) => self.kind(6).within(context::KEY, *key as u64),
            Event::Wheel(pixels) => {
                // The low bits of a round number are 0, which makes it short when reversed.
                self.kind(12).within(context::WHEEL, pixels.x.to_bits().reverse_bits().into());
                self.within(context::WHEEL, pixels.y.to_bits().reverse_bits().into())
            }
            Event::Gamepad(index, None) => self.kind(27).number(*index),
            &Event::Gamepad(index, Some(state)) => {
                self.kind(28).number(index);
                self.0.pad(self.1, index, state);
                self
            }
            Event::Text(event) => self.kind(29).text_event(event),
            Event::KeyboardHeight(height) => self.kind(30).floats([*height]),
            &Event::Date(Moment { millis, offset }) => {
                self.kind(31).number(millis as u64).number(offset as u32)
            }
            Event::Answer(HttpAnswer { request, status, text, body }) => {
                self.kind(32).number(*request).number(*status).text(text).number(body.len() as u64);
                self.1.raw(body);
                self
            }
            Event::Focus(focused) => self.kind(13).number(*focused),
            Event::Hidden => self.kind(14),
            Event::Shown => self.kind(15),
            Event::View { size, safe_area: area } => {
                self.kind(16).floats([size.x, size.y, area.x, area.y, area.width, area.height])
            }
            Event::ScreenPixel(size) => self.kind(26).floats([*size]),
            Event::Locale(tag) => self.kind(17).text(tag),
            Event::Message(text) => self.kind(18).text(text),
            Event::AssetSettled(request) => self.kind(19).number(*request),
            Event::AssetFailed(request, cause) => self.kind(20).number(*request).text(cause),
            Event::Quality(quality) => self.kind(21).floats([*quality]),
            Event::Saves { version, .. } => {
                self.kind(22).number(version.map_or(0, |version| u64::from(version) + 1))
            }
            Event::SaveProblem(None) => self.kind(23),
            Event::SaveProblem(Some(problem)) => self
                .kind(24)
                .number(place_in(&PROBLEMS, &problem.kind()))
                .text(&problem.to_string()),
        };
    }

    fn text_event(&mut self, event: &TextEvent) -> &mut Self {
        match event {
            TextEvent::Insert(text) => self.number(0u8).text(text),
            TextEvent::Compose(text, caret) => self.number(1u8).text(text).number(*caret as u64),
            TextEvent::Replace(TextState { text, anchor, caret, composing }) => {
                let places = [*anchor, *caret, composing.start, composing.end];
                places.into_iter().fold(self.number(2u8).text(text), |w, at| w.number(at as u64))
            }
            TextEvent::Key(key) => self.number(3u8).within(context::KEY, *key as u64),
            command => self.number(4 + place_in(&TEXT_COMMANDS, command)),
        }
    }

    fn pointer(
        &mut self,
        id: PointerId,
        phase: PointerPhase,
        position: Vec2,
        micros: i32,
    ) -> &mut Self {
        let steps = [(position.x * STEPS) as i32, (position.y * STEPS) as i32, micros / MICROS]
            .map(i64::from);
        let (back, micros_back) = from_steps(steps);
        let is_exact = back.to_array().map(f32::to_bits) == position.to_array().map(f32::to_bits)
            && micros_back == micros;
        self.kind(if is_exact { 2 } else { 11 })
            .within(context::POINTER, pointer_number(id) << 2 | place_in(&PHASES, &phase));
        if !is_exact {
            return self.floats(position.to_array()).number(micros as u32);
        }
        self.0.pointer(self.1, pointer_number(id), phase == PointerPhase::Move, steps);
        self
    }

    fn kind(&mut self, kind: u64) -> &mut Self {
        self.0.kind(self.1, kind);
        self
    }

    fn within(&mut self, context: u32, value: u64) -> &mut Self {
        self.0.numbers.code(self.1, context, value);
        self
    }

    fn number(&mut self, value: impl Into<u64>) -> &mut Self {
        self.within(context::OTHER, value.into())
    }

    fn floats<const N: usize>(&mut self, values: [f32; N]) -> &mut Self {
        values.iter().for_each(|value| _ = self.1.plain(32, value.to_bits().into()));
        self
    }

    /// Each byte takes at least two bits, so a small file cannot hold a huge text.
    fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len() as u64);
        text.bytes().for_each(|byte| {
            _ = self.within(context::LETTER, (byte >> 2).into()).1.plain(2, byte.into())
        });
        self
    }
}

fn from_steps([x, y, time]: [i64; 3]) -> (Vec2, i32) {
    (Vec2::new(x as f32, y as f32) / STEPS, (time as i32).wrapping_mul(MICROS))
}

/// Each of its results is nothing where the numbers make no sense.
pub(super) struct Reading<'a>(pub &'a mut Model, pub &'a mut Decoder);

impl Reading<'_> {
    pub fn header(&mut self) -> Option<Header> {
        let header = Header {
            simulation: self.number()?,
            engine: self.text()?,
            game: self.text()?,
            seed: self.number()?,
            tick_rate: self.number()?,
        };
        self.0.tick_rate = header.tick_rate.into();
        (1..=1000).contains(&header.tick_rate).then_some(header)
    }

    pub fn item(&mut self) -> Option<Item> {
        Some(match self.0.kind(self.1, 0) {
            0 => Item::Tick,
            1 => Item::Check(self.1.plain(CHECK_BITS, 0) as u16),
            3 => {
                let count = self.number().filter(|count| *count <= MAX_PARTS)?;
                Item::Parts((0..count).map(|index| self.0.part(self.1, index, 0)).collect())
            }
            4 => Item::EndOfChunk,
            7 => Item::Part(self.text()?),
            8 => Item::Saved(self.text()?, self.text()?),
            9 => Item::End(Some(self.1.plain(64, 0))),
            10 => Item::End(None),
            25 => Item::Note(self.text()?, self.text()?),
            kind => Item::Event(self.event(kind)?),
        })
    }

    fn event(&mut self, kind: u64) -> Option<Event> {
        Some(match kind {
            2 | 11 => {
                let both = self.within(context::POINTER);
                let (id, phase) = (numbered_pointer(both >> 2)?, PHASES[both as usize & 3]);
                let (position, micros) = match kind {
                    2 => from_steps(self.0.pointer(
                        self.1,
                        both >> 2,
                        phase == PointerPhase::Move,
                        [0; 3],
                    )),
                    _ => (self.point(), self.number::<u32>()? as i32),
                };
                Event::Pointer { id, phase, position, micros }
            }
            5 => Event::KeyDown(self.key()?),
            6 => Event::KeyUp(self.key()?),
            12 => Event::Wheel(
                [(); 2]
                    .map(|()| f32::from_bits((self.within(context::WHEEL) as u32).reverse_bits()))
                    .into(),
            ),
            13 => Event::Focus(self.number::<u8>()? != 0),
            14 => Event::Hidden,
            15 => Event::Shown,
            16 => {
                let [size, corner, extent] = [self.point(), self.point(), self.point()];
                let is_sane = size.min_element() > 0.0
                    && [size, corner, extent]
                        .iter()
                        .all(|pair| pair.abs().cmplt(Vec2::splat(1e7)).all());
                is_sane.then_some(Event::View {
                    size,
                    safe_area: Rect::new(corner.x, corner.y, extent.x, extent.y),
                })?
            }
            17 => Event::Locale(self.text()?),
            18 => Event::Message(self.text()?),
            19 => Event::AssetSettled(self.number()?),
            20 => Event::AssetFailed(self.number()?, self.text()?),
            21 => Event::Quality(self.float()),
            22 => Event::Saves {
                version: self.number::<u64>()?.checked_sub(1).map(|version| version as u32),
                values: Vec::new(),
            },
            23 => Event::SaveProblem(None),
            24 => Event::SaveProblem(Some(SaveProblem::new(
                *PROBLEMS.get(self.number::<usize>()?)?,
                self.text()?,
            ))),
            26 => Event::ScreenPixel(self.float()),
            27 => Event::Gamepad(self.number()?, None),
            28 => {
                let index = self.number()?;
                Event::Gamepad(index, Some(self.0.pad(self.1, index, PadState::default())))
            }
            29 => Event::Text(self.text_event()?),
            30 => Event::KeyboardHeight(self.float()),
            31 => Event::Date(Moment {
                millis: self.number::<u64>()? as i64,
                offset: self.number::<u32>()? as i32,
            }),
            32 => {
                let (request, status, text) = (self.number()?, self.number()?, self.text()?);
                let length = self.number()?;
                Event::Answer(HttpAnswer {
                    request,
                    status,
                    text,
                    body: self.1.raw(length)?.into(),
                })
            }
            _ => return None,
        })
    }

    fn text_event(&mut self) -> Option<TextEvent> {
        Some(match self.number::<usize>()? {
            0 => TextEvent::Insert(self.text()?),
            1 => TextEvent::Compose(self.text()?, self.number()?),
            2 => TextEvent::Replace(TextState {
                text: self.text()?,
                anchor: self.number()?,
                caret: self.number()?,
                composing: self.number()?..self.number()?,
            }),
            3 => TextEvent::Key(self.key()?),
            command => TEXT_COMMANDS.get(command - 4)?.clone(),
        })
    }

    fn within(&mut self, context: u32) -> u64 {
        self.0.numbers.code(self.1, context, 0)
    }

    fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        self.within(context::OTHER).try_into().ok()
    }

    fn key(&mut self) -> Option<Key> {
        Key::ALL.get(usize::try_from(self.within(context::KEY)).ok()?).copied()
    }

    fn float(&mut self) -> f32 {
        f32::from_bits(self.1.plain(32, 0) as u32)
    }

    fn point(&mut self) -> Vec2 {
        Vec2::new(self.float(), self.float())
    }

    fn text(&mut self) -> Option<String> {
        let length = self.number::<u64>()?;
        let byte = |_| {
            self.1.left().map(|_| (self.within(context::LETTER) << 2 | self.1.plain(2, 0)) as u8)
        };
        String::from_utf8((0..length).map(byte).collect::<Option<_>>()?).ok()
    }
}
