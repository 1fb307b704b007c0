//! Any effect file as the text of our format, with the images that this needs.

use crate::effects::{Loading, words_of};
use emberloop_canvas::Image;
use emberloop_core::{Asset, Decode, DecodeContext, DecodeError, Loader, text};
use wasm_bindgen::prelude::*;

struct Converted {
    text: String,
    /// Each one's file name, and its image. The browser encodes those, which spares the download.
    textures: Vec<(String, Image)>,
}

impl Decode for Converted {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        if !emberloop_import::is_foreign(bytes) {
            let text = text::decode(bytes).map_err(|error| error.to_string())?;
            return Ok(Self { text, textures: Vec::new() });
        }
        let effect = emberloop_import::effect(bytes, context)?;
        let file = context.path().rsplit('/').next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let name = |index| match index {
            0 => format!("{stem}.png"),
            _ => format!("{stem}-{}.png", index + 1),
        };
        let text = effect.to_toml(name);
        Ok(Self { text, textures: (0..).map(name).zip(effect.textures).collect() })
    }
}

/// A file on its way to our format.
#[wasm_bindgen]
pub struct Conversion(Asset<Converted>, Option<Loader>);

#[wasm_bindgen]
impl Conversion {
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str) -> Self {
        let (loader, asset) = Loader::for_one(path);
        Self(asset, Some(loader))
    }

    /// The files that it needs. The rest is empty until that has finished.
    pub fn loading(&mut self) -> Option<Loading> {
        self.1.take().map(Loading::from)
    }

    pub fn warnings(&self) -> String {
        self.0.warnings().join("\n")
    }

    pub fn text(&self) -> Option<String> {
        Some(self.0.get()?.text.clone())
    }

    #[wasm_bindgen(js_name = textureName)]
    pub fn texture_name(&self, index: usize) -> Option<String> {
        Some(self.0.get()?.textures.get(index)?.0.clone())
    }

    /// Its width, and then its straight colours.
    pub fn texture(&self, index: usize) -> Option<Vec<u32>> {
        Some(words_of(&self.0.get()?.textures.get(index)?.1))
    }
}
