//! Text from the browser's fonts and shaper.
//!
//! A browser gives no outlines, so each piece of a line is drawn once, large, on a hidden canvas
//! and traced. A piece is one character, unless its script needs more: then it is a word, or for
//! right-to-left text the rest of the line.

mod bindings;
mod faces;
mod scratch;

use crate::fonts;
use crate::outline::empty_box;
use emberloop_canvas::text::unicode::{clusters, is_contextual, is_ignorable, is_right_to_left};
use emberloop_canvas::text::{
    Cluster, FontData, Glyph, Line, Missing, Request, TextProvider, is_chinese,
};
use emberloop_canvas::{Cache, TextDirection};
use faces::{Installed, chinese_families, css_name};
use kurbo::Vec2;
use scratch::{EM, Metrics, Scratch, Setting};
use std::ops::Range;
use std::sync::Arc;

const GLYPH_CACHE_BYTES: usize = 16 << 20;
const METRICS_CACHE_BYTES: usize = 2 << 20;
/// How far a letter may reach past its advance, in ems.
const OVERHANG: f64 = 0.5;

type Key = (Arc<Setting>, String);

/// Draws every script and colour emoji in a page or a worker, with no shaper in the download.
///
/// Each character is drawn once at 192 pixels to the em and traced, so Latin letters are kerned but
/// form no ligatures. A line is traced as one piece from its first right-to-left character on, and
/// again whenever it changes. Past about 40 ems such a piece loses detail.
pub struct BrowserProvider {
    added: Vec<Arc<FontData>>,
    allow_system: bool,
    installed: Vec<Arc<Installed>>,
    /// Made on first use, since many canvases draw no text.
    scratch: Option<Scratch>,
    metrics: Cache<Key, Metrics>,
    glyphs: Cache<Key, [Option<Glyph>; 2]>,
    /// Whether it has answered while a font was loading.
    is_provisional: bool,
}

impl Default for BrowserProvider {
    fn default() -> Self {
        Self {
            added: Vec::new(),
            allow_system: true,
            installed: Vec::new(),
            scratch: None,
            metrics: Cache::new(METRICS_CACHE_BYTES),
            glyphs: Cache::new(GLYPH_CACHE_BYTES),
            is_provisional: false,
        }
    }
}

/// The fonts of one request.
struct Fonts {
    own: Vec<Arc<Installed>>,
    usual: Arc<Setting>,
    chinese: Arc<Setting>,
    /// For punctuation that is to look Chinese.
    marks: Arc<Setting>,
}

/// Bytes of a line that the browser draws at once.
struct Piece {
    bytes: Range<usize>,
    /// `None` if no font has it.
    setting: Option<Arc<Setting>>,
    /// In ems, with kerning and letter spacing.
    advance: f64,
}

impl BrowserProvider {
    fn fonts(&mut self, request: Request) -> Fonts {
        let Request { text, face, .. } = request;
        let stack = fonts::stack(&self.added, face).into_iter();
        let stack = Vec::from_iter(
            stack
                .filter(|font| font.is_ok() || self.allow_system)
                .map(|font| font.map(Installed::of)),
        );
        let own = Vec::from_iter(stack.iter().flatten().cloned());
        for font in &own {
            if !self.installed.iter().any(|known| Arc::ptr_eq(known, font)) {
                self.installed.push(font.clone());
            }
        }
        let language: Arc<str> = face.language().unwrap_or("zh-CN").into();
        let list = |keeps: &dyn Fn(&Installed) -> bool| {
            let names = stack.iter().filter_map(|font| match font {
                Ok(own) => keeps(own).then(|| own.name.clone()),
                Err(family) => Some(css_name(family)),
            });
            String::from_iter(names.map(|name| name + ","))
        };
        let setting = |families: &str| {
            let (style, weight) =
                (if face.italic { "italic" } else { "" }, face.weight.clamp(1, 1000));
            let font = format!("{style} {weight} {}px {families}sans-serif", EM as u32);
            Arc::new(Setting {
                font,
                language: language.clone(),
                is_right_to_left: false,
                letter_spacing: 0,
            })
        };
        let all = list(&|_| true);
        let system = if self.allow_system {
            format!("{},", chinese_families(&language))
        } else {
            String::new()
        };
        let sample = text.chars().find(|&c| is_chinese(c) && c.is_alphabetic());
        let sample = sample.map_or('\u{4e00}'..='\u{9fff}', |sample| sample..=sample);
        let for_marks =
            list(&|own| !request.chinese_marks.is_empty() && own.has_any(sample.clone()));
        Fonts {
            own,
            usual: setting(&all),
            chinese: setting(&format!("{all}{system}")),
            marks: setting(&format!("{for_marks}{system}{all}")),
        }
    }

    fn metrics(&mut self, setting: &Arc<Setting>, text: &str) -> Metrics {
        let key = (setting.clone(), text.to_owned());
        self.metrics.get(&key).unwrap_or_else(|| {
            self.scratch = self.scratch.take().or_else(Scratch::new);
            let absent = Metrics { width: 0.0, ink: kurbo::Rect::ZERO, extent: None };
            let metrics = self.scratch.as_mut().map_or(absent, |it| it.measure(setting, text));
            self.metrics.insert(key, metrics, text.len() + setting.font.len());
            metrics
        })
    }

    fn glyphs(&mut self, setting: Arc<Setting>, text: &str) -> [Option<Glyph>; 2] {
        let key = (setting, text.to_owned());
        self.glyphs.get(&key).unwrap_or_else(|| {
            let Metrics { mut ink, width, .. } = self.metrics(&key.0, text);
            // Firefox measures the ink of each direction's run as if it began the line.
            if key.0.is_right_to_left || text.contains(is_right_to_left) {
                (ink.x0, ink.x1) = (ink.x0.min(-OVERHANG), ink.x1.max(width + OVERHANG));
            }
            let drawn = self.scratch.as_mut().and_then(|scratch| scratch.draw(&key.0, text, ink));
            let glyphs = drawn.unwrap_or_default();
            let bytes = glyphs.iter().flatten().map(Glyph::bytes).sum::<usize>();
            let bytes = bytes + text.len() + key.0.font.len();
            self.glyphs.insert(key, glyphs.clone(), bytes);
            glyphs
        })
    }

    fn has(&mut self, fonts: &Fonts, setting: &Arc<Setting>, character: char) -> bool {
        // The browser does not say, but its box for a missing character is that of an unassigned one.
        let unassigned = if character <= '\u{ffff}' { "\u{378}" } else { "\u{50000}" };
        character.is_whitespace()
            || fonts.own.iter().any(|own| own.has_any(std::iter::once(character)))
            || self.allow_system
                && self.metrics(setting, character.encode_utf8(&mut [0; 4]))
                    != self.metrics(setting, unassigned)
    }

    /// The line's pieces in the order of its text.
    fn split(&mut self, request: Request, fonts: &Fonts) -> (Vec<Piece>, Missing) {
        let (text, spacing) = (request.text, f64::from(request.letter_spacing));
        let (mut pieces, mut missing) = (Vec::<Piece>::new(), Missing::default());
        let mut rest = clusters(text).peekable();
        // The piece to kern against.
        let mut previous = None;
        while let Some(mut bytes) = rest.next() {
            let Some(first) = text[bytes.clone()].chars().find(|&c| !is_ignorable(c)) else {
                continue;
            };
            let is_mark =
                request.chinese_marks.binary_search_by_key(&bytes.start, |m| m.start).is_ok();
            let is_wide = is_mark || is_chinese(first);
            let setting = if is_mark {
                &fonts.marks
            } else if is_wide {
                &fonts.chinese
            } else {
                &fonts.usual
            };
            if !self.has(fonts, setting, first) {
                missing.add(first);
                pieces.push(Piece { bytes, setting: None, advance: 1.0 + spacing });
                previous = None;
                continue;
            }
            while is_contextual(first)
                && let Some(next) = rest.next_if(|next| {
                    text[next.clone()]
                        .starts_with(|c| is_contextual(c) && self.has(fonts, setting, c))
                })
            {
                bytes.end = next.end;
            }
            let own = &text[bytes.clone()];
            let width = self.metrics(setting, own).width;
            let kerns = !is_wide && !is_contextual(first) && first < '\u{2100}';
            if let Some((at, left_width)) = previous.take().filter(|_| kerns) {
                let left: &mut Piece = &mut pieces[at];
                // The joiner keeps them from making a ligature, and lets them kern.
                let pair = format!("{}\u{200c}{own}", &text[left.bytes.clone()]);
                left.advance += self.metrics(setting, &pair).width - left_width - width;
            }
            previous = kerns.then_some((pieces.len(), width));
            pieces.push(Piece { bytes, setting: Some(setting.clone()), advance: width + spacing });
        }
        self.is_provisional = self.is_provisional || self.is_loading();
        (pieces, missing)
    }

    /// Makes one piece of all that the browser may reorder.
    fn join_right_to_left(&mut self, request: Request, fonts: &Fonts, pieces: &mut Vec<Piece>) {
        let (text, is_right_to_left_line) = (request.text, request.direction == TextDirection::Rtl);
        let first = if is_right_to_left_line { Some(0) } else { text.find(is_right_to_left) };
        let Some(first) = first else { return };
        let kept = pieces.partition_point(|piece| piece.bytes.end <= first);
        let joined = &pieces[kept..];
        if joined.iter().all(|piece| piece.setting.is_none()) {
            return;
        }
        let bytes = first.min(joined[0].bytes.start)..text.len();
        let setting = Arc::new(Setting {
            is_right_to_left: is_right_to_left_line,
            letter_spacing: (f64::from(request.letter_spacing) * EM * 100.0) as i32,
            ..Setting::clone(&fonts.chinese)
        });
        let advance = self.metrics(&setting, &text[bytes.clone()]).width;
        pieces.truncate(kept);
        pieces.push(Piece { bytes, setting: Some(setting), advance });
    }

    /// Whether one of the game's fonts, or of the page's, is on its way.
    fn is_loading(&self) -> bool {
        self.installed.iter().any(|font| font.is_loading())
            || bindings::font_set().is_some_and(|set| set.status() == "loading")
    }

    fn forget(&mut self) {
        self.metrics.clear();
        self.glyphs.clear();
        (self.scratch, self.is_provisional) = (None, false);
    }
}

impl TextProvider for BrowserProvider {
    fn set_fonts(&mut self, added: &[Arc<FontData>], allow_system: bool) {
        (self.added, self.allow_system) = (added.to_vec(), allow_system);
        self.forget();
    }

    fn uses_system_fonts(&self) -> bool {
        self.allow_system
    }

    fn shape(&mut self, request: Request) -> Line {
        let fonts = self.fonts(request);
        let (mut pieces, missing) = self.split(request, &fonts);
        self.join_right_to_left(request, &fonts, &mut pieces);
        let (mut glyphs, mut width, mut boxed) = (Vec::new(), 0.0, None);
        for Piece { bytes, setting, advance } in pieces {
            let drawn = match setting {
                Some(setting) => self.glyphs(setting, &request.text[bytes]),
                None => [Some(boxed.get_or_insert_with(|| empty_box(1.0)).clone()), None],
            };
            glyphs.extend(drawn.into_iter().flatten().map(|glyph| (Vec2::new(width, 0.0), glyph)));
            width += advance;
        }
        Line::new(glyphs, width, self.metrics(&fonts.usual, " ").extent, missing)
    }

    fn measure(&mut self, request: Request, found: &mut Vec<Cluster>) -> Missing {
        let fonts = self.fonts(request);
        let (pieces, missing) = self.split(request, &fonts);
        let mut pieces = pieces.iter().peekable();
        for bytes in clusters(request.text) {
            while pieces.next_if(|piece| piece.bytes.end <= bytes.start).is_some() {}
            // The characters of a word share its width.
            let piece = pieces.peek().filter(|piece| piece.bytes.start <= bytes.start);
            let advance =
                piece.map_or(0.0, |it| it.advance * bytes.len() as f64 / it.bytes.len() as f64);
            found.push(Cluster { end: bytes.end, advance: advance as f32 });
        }
        missing
    }

    fn poll(&mut self) -> bool {
        let is_stale = self.is_provisional && !self.is_loading();
        if is_stale {
            self.forget();
        }
        is_stale
    }
}
