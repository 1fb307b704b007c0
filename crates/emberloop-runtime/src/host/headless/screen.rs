//! A screen in memory, which renders only the frames that something needs.

use emberloop_canvas::Image;
use emberloop_canvas::list::DisplayList;
use emberloop_core::Result;
use emberloop_platform::{OffscreenRenderer, RendererStatus, Screen};
use std::time::Duration;
use web_time::Instant;

pub(super) struct MemoryScreen {
    pub renderer: OffscreenRenderer,
    stopwatch: Instant,
    render_every_frame: bool,
    /// The latest frame, if it has not been rendered: the next may yet ask for its pixels. Copying
    /// a list costs far less than rendering it.
    skipped: DisplayList,
    has_skipped: bool,
}

impl MemoryScreen {
    pub fn new(renderer: OffscreenRenderer, render_every_frame: bool) -> Self {
        let (stopwatch, skipped) = (Instant::now(), DisplayList::default());
        Self { renderer, stopwatch, render_every_frame, skipped, has_skipped: false }
    }

    /// The picture of the latest frame. `is_new` says that it has not been presented.
    pub fn picture(&mut self, list: &DisplayList, is_new: bool) -> Image {
        if is_new {
            self.prepare_for(list);
        }
        let is_rendered = !std::mem::take(&mut self.has_skipped) && !is_new;
        self.renderer.picture(list, is_rendered)
    }

    /// Renders the frame before `list` if `list` depends on it, and gives whether it does.
    fn prepare_for(&mut self, list: &DisplayList) -> bool {
        let depends = list.background.keep_pixels || list.shows_redrawn;
        if std::mem::take(&mut self.has_skipped) && depends {
            self.renderer.render(&self.skipped);
        }
        depends
    }
}

impl Screen for MemoryScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn status(&self) -> RendererStatus {
        self.renderer.status()
    }

    fn lose_device(&mut self) {
        self.renderer.lose_device();
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        if self.prepare_for(list) || self.render_every_frame {
            self.renderer.render(list);
            // Its images must not outlive the game's use of them.
            self.skipped = DisplayList::default();
        } else {
            self.skipped.copy_from(list);
            self.has_skipped = true;
        }
        Ok(())
    }
}
