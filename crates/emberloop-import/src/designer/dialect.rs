//! Whose rules a file follows.

use super::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Cocos2dX,
    Creator,
    Starling,
}

impl Dialect {
    /// A plist does not say what wrote it, so it is Cocos Creator's if it has what only that reads.
    pub fn of_plist(settings: &Settings) -> Self {
        let has_uuid = ["spriteFrameUuid", "textureUuid"].iter().any(|key| settings.has(key));
        let has_own_factor = ["blendFuncSource", "blendFuncDestination"]
            .iter()
            .any(|key| settings.peek(key).is_some_and(|factor| (2.0..=10.0).contains(&factor)));
        // An editor for cocos2d-x writes an `emissionRate` too, and is known by `blendAdditive`.
        let has_own_key = !settings.has("blendAdditive")
            && ["emissionRate", "positionType"].iter().any(|key| settings.peek(key).is_some());
        if has_uuid || has_own_factor || has_own_key { Self::Creator } else { Self::Cocos2dX }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Cocos2dX => "cocos2d-x",
            Self::Creator => "Cocos Creator",
            Self::Starling => "Starling",
        }
    }

    /// Creator's particles descend from those of cocos2d-x, and move as they do.
    pub fn is_cocos(self) -> bool {
        self != Self::Starling
    }
}
