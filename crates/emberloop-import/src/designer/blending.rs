//! From a pair of OpenGL blend factors to one of our modes.
//!
//! cocos2d-x and Starling premultiply their textures, so a source factor of "source alpha" applies
//! the texture's alpha a second time. cocos2d-x premultiplies a particle's tint only for (1, 771),
//! and Starling always does. Cocos Creator premultiplies neither. The target is taken to be opaque.

use super::Dialect;
use emberloop_core::DecodeContext;

const ZERO: u32 = 0;
const ONE: u32 = 1;
const SOURCE_COLOR: u32 = 768;
const MINUS_SOURCE_COLOR: u32 = 769;
const SOURCE_ALPHA: u32 = 770;
const MINUS_SOURCE_ALPHA: u32 = 771;
const TARGET_ALPHA: u32 = 772;
const MINUS_TARGET_ALPHA: u32 = 773;
const TARGET_COLOR: u32 = 774;
const MINUS_TARGET_COLOR: u32 = 775;

/// The factors by the numbers that Creator 3 gives them.
const CREATORS_FACTORS: [u32; 10] = [
    ZERO,
    ONE,
    SOURCE_ALPHA,
    TARGET_ALPHA,
    MINUS_SOURCE_ALPHA,
    MINUS_TARGET_ALPHA,
    SOURCE_COLOR,
    TARGET_COLOR,
    MINUS_SOURCE_COLOR,
    MINUS_TARGET_COLOR,
];

/// How often a texture's alpha dims its colour.
#[derive(Clone, Copy)]
pub(super) enum TextureAlpha {
    Ignored,
    Once,
    Twice,
}

/// What a particle's own alpha does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alpha {
    Once,
    Ignored,
    /// It dims the light that is added, and then dims it again.
    Twice,
    /// It is the opacity, and darkens the colour as well.
    AlsoDarkens,
}

pub(super) struct Blending {
    pub class: &'static str,
    pub mode: &'static str,
    pub alpha: Alpha,
    pub texture_alpha: TextureAlpha,
}

impl Blending {
    pub fn of(written: (u32, u32), dialect: Dialect, context: &mut DecodeContext) -> Self {
        // Creator reads a 0 as it does a key that is absent.
        let in_creator = |factor: u32, usual| match factor {
            ZERO => usual,
            _ => CREATORS_FACTORS.get(factor as usize).copied().unwrap_or(factor),
        };
        let factors = match dialect {
            Dialect::Creator => {
                (in_creator(written.0, SOURCE_ALPHA), in_creator(written.1, MINUS_SOURCE_ALPHA))
            }
            _ => written,
        };
        let class = match factors {
            (SOURCE_ALPHA | ONE, MINUS_SOURCE_ALPHA) => "normal",
            (SOURCE_ALPHA | ONE, ONE) => "additive",
            (TARGET_COLOR, MINUS_SOURCE_ALPHA | ZERO) | (ZERO, SOURCE_COLOR) => "multiply",
            _ => "other",
        };
        let plain = |factor| match factor {
            TARGET_ALPHA => ONE,
            MINUS_TARGET_ALPHA => ZERO,
            other => other,
        };
        let (source, target) = (plain(factors.0), plain(factors.1));
        let (mode, is_exact) = match (source, target) {
            // With nothing premultiplied, alpha uncovers the target but does not dim the particle.
            (ONE, MINUS_SOURCE_ALPHA) if dialect == Dialect::Creator => ("normal", false),
            (SOURCE_ALPHA | ONE, MINUS_SOURCE_ALPHA) => ("normal", true),
            (SOURCE_ALPHA | ONE, ONE) => ("additive", true),
            (MINUS_TARGET_COLOR, ONE) | (SOURCE_ALPHA | ONE, MINUS_SOURCE_COLOR) => {
                ("screen", true)
            }
            (TARGET_COLOR, MINUS_SOURCE_ALPHA) => ("multiply", true),
            (TARGET_COLOR, ZERO | SOURCE_COLOR) | (ZERO, SOURCE_COLOR) => ("multiply", false),
            (_, ONE) => ("additive", false),
            _ => ("normal", false),
        };
        if !is_exact {
            context.warn(format!(
                "the blend factors {written:?} have no equal here, and are drawn as {mode}"
            ));
        }
        let (adds_light, by_alpha) =
            (matches!(mode, "additive" | "screen"), source == SOURCE_ALPHA);
        let alpha = match dialect {
            Dialect::Cocos2dX | Dialect::Creator if adds_light && !by_alpha && is_exact => {
                Alpha::Ignored
            }
            Dialect::Starling if by_alpha && adds_light => Alpha::Twice,
            Dialect::Starling if by_alpha => Alpha::AlsoDarkens,
            _ => Alpha::Once,
        };
        let texture_alpha = match dialect {
            Dialect::Creator if alpha == Alpha::Ignored => TextureAlpha::Ignored,
            Dialect::Cocos2dX | Dialect::Starling if by_alpha => TextureAlpha::Twice,
            _ => TextureAlpha::Once,
        };
        Self { class, mode, alpha, texture_alpha }
    }
}
