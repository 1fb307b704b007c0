//! An image that a map names.

use emberloop_canvas::Image;
use emberloop_core::Asset;
use std::sync::{Arc, OnceLock};

/// It is given its image once the whole map has been read, when it is known which are in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Picture(Arc<OnceLock<Asset<Image>>>);

impl Picture {
    pub fn of(image: Image) -> Self {
        Self(Arc::new(Asset::from_value(image).into()))
    }

    pub fn bind(&self, image: Asset<Image>) {
        self.0.get_or_init(|| image);
    }

    /// The same for all of its clones.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    #[inline]
    pub fn image(&self) -> Option<&Image> {
        self.0.get()?.get()
    }
}
