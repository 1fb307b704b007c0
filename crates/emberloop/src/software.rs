//! The CPU renderer with a picture of its own, for hosts that show or save pixels.

use crate::Image;
use emberloop_canvas::{Pixmap, list::DisplayList};
use emberloop_render::CpuRenderer;

pub(crate) struct SoftwareRenderer {
    renderer: CpuRenderer,
    pixmap: Pixmap,
}

impl SoftwareRenderer {
    pub const NAME: &str = "cpu";

    pub fn new(threads: usize) -> Self {
        Self { renderer: CpuRenderer::new(threads), pixmap: Pixmap::new(0, 0) }
    }

    pub fn render(&mut self, list: &DisplayList) -> &Pixmap {
        self.renderer.render(list, &mut self.pixmap);
        &self.pixmap
    }

    pub fn to_image(&self) -> Image {
        Image::from_pixmap(self.pixmap.clone())
    }
}
