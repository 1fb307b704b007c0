//! The windows of the components, and the pictures that are due in them.

use emberloop_bridge::{Bridge, NoGpu};
use emberloop_canvas::Pixmap;
use std::collections::BTreeMap;

/// A picture may be the last that a script draws, so one that is refused is offered this often.
const TRIES: u32 = 5;

/// Puts a picture on the screen, or says why not.
pub type Window = Box<dyn FnMut(&Pixmap) -> Result<(), String> + Send>;

struct Due {
    surface: u32,
    tries: u32,
}

#[derive(Default)]
pub(crate) struct Windows {
    pub open: BTreeMap<u32, Window>,
    due: BTreeMap<u32, Due>,
    is_failing: bool,
}

impl Windows {
    pub fn plan(&mut self, window: u32, surface: u32) {
        // A refusal of the picture before counts, or an animation's would never be told of.
        let tries = self.due.get(&window).map_or(0, |due| due.tries.min(1));
        self.due.insert(window, Due { surface, tries });
    }

    pub fn cancel(&mut self, window: u32) {
        self.due.remove(&window);
    }

    pub fn has_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub fn show_due(&mut self, bridge: &mut Bridge<NoGpu>) {
        // They are taken first, so that one which panics is not tried for ever.
        for (window, Due { surface, tries }) in std::mem::take(&mut self.due) {
            let (Some(show), Ok(picture)) = (self.open.get_mut(&window), bridge.picture(surface))
            else {
                continue;
            };
            match show(picture.pixmap()) {
                Ok(()) => self.is_failing = false,
                Err(cause) => {
                    // One failure is usual, as an app is hidden.
                    if tries > 0 && !std::mem::replace(&mut self.is_failing, true) {
                        log::warn!("a frame was not shown: {cause}");
                    }
                    if tries + 1 < TRIES {
                        self.due.insert(window, Due { surface, tries: tries + 1 });
                    }
                }
            }
        }
    }
}
