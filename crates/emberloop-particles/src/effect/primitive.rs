//! Which kind of batch an emitter's particles go to.

use super::{Emitter, Look, Sheet};

#[derive(Debug)]
pub(crate) enum Primitive {
    Hidden,
    /// Circles, which need no rotation.
    Round {
        soft: bool,
    },
    Oval {
        soft: bool,
    },
    Quads,
    Sprites(Sheet),
}

impl Primitive {
    pub fn new(emitter: &Emitter) -> Self {
        let round = emitter.aspect == 1.0 && emitter.stretch == 0.0 && emitter.tumble == 0.0.into();
        let soft = matches!(emitter.look, Look::Glow);
        match &emitter.look {
            Look::Hidden => Self::Hidden,
            Look::Disc | Look::Glow if round => Self::Round { soft },
            Look::Disc | Look::Glow => Self::Oval { soft },
            Look::Quad => Self::Quads,
            Look::Sprites(sprites) => Self::Sprites(Sheet::new(sprites)),
        }
    }

    /// Whether a particle's rotation would show.
    pub fn turns(&self) -> bool {
        !matches!(self, Self::Hidden | Self::Round { .. })
    }

    /// How many different images it draws from.
    pub fn images(&self) -> usize {
        if let Self::Sprites(sheet) = self { sheet.textures.len() } else { 0 }
    }
}
