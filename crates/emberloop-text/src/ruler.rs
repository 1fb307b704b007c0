//! Widths of text that are the same on every device, for a layout that is part of a game's state.

use crate::BasicProvider;
use emberloop_canvas::text::{Cluster, FontData, Line, Missing, Request, TextProvider, is_chinese};
use std::sync::Arc;

/// Measures by the bundled font and the game's own, and by rule where only a system's font has the
/// character. It gives no glyphs.
pub struct Ruler(BasicProvider);

impl Default for Ruler {
    fn default() -> Self {
        Self(BasicProvider::guessing(usual_width))
    }
}

/// In ems. Chinese, Japanese and Korean fonts agree on theirs; the rest is a little generous.
fn usual_width(character: char, is_in_chinese: bool) -> f64 {
    match character {
        '\u{ff61}'..='\u{ff9f}' => 0.5,
        _ if is_in_chinese || is_chinese(character) => 1.0,
        '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{33ff}' | '\u{ac00}'..='\u{d7ff}' => 1.0,
        '\u{231a}'..='\u{23ff}' | '\u{2600}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' => 1.25,
        '\u{2100}'..='\u{25ff}' | '\u{fe10}'..='\u{fe6f}' | '\u{ffe0}'..='\u{ffe6}' => 1.0,
        '\u{391}'..='\u{3a9}' | '\u{400}'..='\u{42f}' | '\u{900}'..='\u{dff}' => 0.75,
        _ => 0.62,
    }
}

impl TextProvider for Ruler {
    fn set_fonts(&mut self, added: &[Arc<FontData>], _: bool) {
        self.0.set_fonts(added, false);
    }

    fn uses_system_fonts(&self) -> bool {
        false
    }

    fn shape(&mut self, request: Request) -> Line {
        let mut clusters = Vec::new();
        let missing = self.measure(request, &mut clusters);
        Line::new(Vec::new(), clusters.iter().map(|c| f64::from(c.advance)).sum(), None, missing)
    }

    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing {
        self.0.measure(request, clusters)
    }
}
