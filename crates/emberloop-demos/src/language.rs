//! English or Chinese, for a demo with too few words to need `emberloop::Strings`.

use emberloop::world::Button;
use emberloop::{FontFile, prelude::*};

/// It is only presentation, so a demo leaves it out of its hash.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub fn of(tick: &Tick) -> Self {
        Self::named(tick.locale())
    }

    pub fn named(tag: &str) -> Self {
        if tag.split('-').next() == Some("zh") { Self::Chinese } else { Self::English }
    }

    /// Phones and browsers have Chinese fonts, but a computer may not, so there the demos bring one.
    pub fn supply_font(self, canvas: &mut Canvas) {
        const MAY_LACK: bool = !cfg!(any(target_arch = "wasm32", target_env = "ohos"));
        // These simplified forms are not in a font that is only for Japanese or Korean.
        if MAY_LACK
            && self == Self::Chinese
            && !canvas.has_glyphs("继续暂击动缓")
            && let Ok(font) = FontFile::decode(include_bytes!("../fonts/chinese.otf"))
        {
            canvas.add_font(&font);
        }
    }

    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self == Self::Chinese { chinese } else { english }
    }

    /// A button's own label is in the hash, which would then differ by language.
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    fn text_in(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| text_in(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn the_font_has_all_the_chinese_of_the_demos() {
        let mut canvas = emberloop::OffscreenCanvas::new(1, 1).unwrap();
        canvas.set_system_fonts_enabled(false);
        Language::Chinese.supply_font(&mut canvas);
        let text = text_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let chinese = text.chars().filter(|letter| ('\u{3000}'..'\u{ffef}').contains(letter));
        let missing = String::from_iter(chinese.filter(|it| !canvas.has_glyphs(it.to_string())));
        assert_eq!(missing, "", "cut the font again, as fonts/README.md says");
    }
}
