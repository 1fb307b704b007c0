//! What stands for a type whose cargo feature is off, so that the compiler's message names the
//! feature. After `use emberloop::world::*` it would only say that there is no such type.

macro_rules! stand_ins {
    ($module:ident, $feature:literal, $advice:literal, $missing:ident: $($name:ident)*) => {
        #[cfg(not(feature = $feature))]
        pub mod $module {
            #[doc = concat!("A type that needs the `", $feature, "` feature.")]
            pub enum $missing {}
            $(
                #[doc = concat!("Needs the `", $feature, "` feature.")]
                #[deprecated(note = $advice)]
                pub type $name = $missing;
            )*
        }
    };
}

stand_ins!(physics, "physics", "add \"physics\" to emberloop's features in Cargo.toml",
    NeedsThePhysicsFeature:
    Body BodyId BodyKind BodyMut BodyRef CastHit Character Joint JointId Physics QueryFilter);
stand_ins!(tilemap, "tilemap", "add \"tilemap\" to emberloop's features in Cargo.toml",
    NeedsTheTilemapFeature: Levels MapLayer MapObject Tile TileMap Tileset);
stand_ins!(ui, "ui", "add \"ui\" to emberloop's features in Cargo.toml",
    NeedsTheUiFeature: Dialog Label Node ProgressBar TextField Ui);
stand_ins!(sound, "sound", "add \"sound\" to emberloop's features in Cargo.toml",
    NeedsTheSoundFeature: Music Sound SoundError);
stand_ins!(http, "http", "add \"http\" to emberloop's features in Cargo.toml",
    NeedsTheHttpFeature: Fetch FetchError Request Response SentRequest);
stand_ins!(import, "import", "add \"import\" to emberloop's features in Cargo.toml",
    NeedsTheImportFeature: BitmapFont);
stand_ins!(strings, "strings", "add \"strings\" to emberloop's features in Cargo.toml",
    NeedsTheStringsFeature: Strings);
