//! English or Chinese, for a demo with too few words to need `emberloop::Strings`.

use emberloop::prelude::*;
use emberloop::world::Button;

/// It is only presentation, so a demo leaves it out of its hash.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub fn of(tick: &Tick) -> Self {
        match tick.locale().split('-').next() {
            Some("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    /// Chinese only if a font can show it: English is better than empty boxes.
    pub fn readable(self, canvas: &mut Canvas) -> Self {
        // These simplified forms are not in a font that is only for Japanese or Korean.
        if self == Self::Chinese && canvas.has_glyphs("继续暂击动缓") {
            self
        } else {
            Self::English
        }
    }

    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self == Self::Chinese { chinese } else { english }
    }

    /// Only a canvas knows which fonts there are, so a button gets its label as it is drawn.
    pub fn draw_button(
        self,
        button: &Button,
        [english, chinese]: [&str; 2],
        canvas: &mut Canvas,
        frame: &Frame,
    ) {
        let mut button = button.clone();
        button.set_label(self.pick(english, chinese));
        button.draw(canvas, frame);
    }
}
