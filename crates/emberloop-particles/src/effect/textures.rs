//! Finds the image for a texture's name.

use super::Look;
use super::built_in::{BUILT_IN, paint};
use super::look::Source;
use crate::check::{Checked, Fault, Within};
use crate::suggest::nearest;
use emberloop_canvas::Image;
use emberloop_core::Asset;
use std::collections::HashMap;

/// The most different textures in one effect.
const MOST: usize = 1024;

/// Starts loading the image file of this name.
type LoadImage<'a> = &'a mut dyn FnMut(&str) -> Asset<Image>;

/// The textures of one effect, each looked up once.
pub(crate) struct Textures<'a> {
    files: Option<LoadImage<'a>>,
    found: HashMap<String, Source>,
}

impl<'a> Textures<'a> {
    pub fn built_in() -> Self {
        Self { files: None, found: HashMap::new() }
    }

    /// Other names are files.
    pub fn with_files(files: LoadImage<'a>) -> Self {
        Self { files: Some(files), ..Self::built_in() }
    }

    /// The names are those of images that an importer has already read.
    #[cfg(feature = "import")]
    pub fn with_images(images: Vec<(String, Image)>) -> Self {
        let found = images.into_iter().map(|(name, image)| (name, Source::Image(image)));
        Self { files: None, found: found.collect() }
    }

    pub fn resolve(&mut self, look: &mut Look) -> Checked {
        let Look::Sprites(sprites) = look else { return Ok(()) };
        for (index, sprite) in sprites.iter_mut().enumerate() {
            for texture in &mut sprite.textures {
                if let Source::Named(name) = &texture.0 {
                    texture.0 = self.find(name).within("texture").within(index).within("sprite")?;
                }
            }
        }
        Ok(())
    }

    fn find(&mut self, name: &str) -> Checked<Source> {
        if let Some(source) = self.found.get(name) {
            return Ok(source.clone());
        }
        if self.found.len() == MOST {
            return Err(Fault::new(format!("is one too many: an effect may have {MOST} textures")));
        }
        let lower = name.to_ascii_lowercase();
        let source = match (BUILT_IN.iter().find(|painter| painter.0 == lower), &mut self.files) {
            (Some(painter), _) => Source::Image(paint(painter)),
            (None, Some(files)) if !lower.starts_with("builtin:") => Source::File(files(name)),
            (None, _) => {
                let names = BUILT_IN.map(|painter| painter.0);
                let hint = match nearest(name, &names) {
                    Some(near) => format!("did you mean {near:?}?"),
                    None if lower.starts_with("builtin:") => {
                        format!("there are {}", names.join(", "))
                    }
                    None => "only an effect that is loaded as an asset can name a file".into(),
                };
                return Err(Fault::new(format!("is {name:?}, which is not built in; {hint}")));
            }
        };
        self.found.insert(name.into(), source.clone());
        Ok(source)
    }
}
