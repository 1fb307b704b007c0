//! The commands that the package adds to the bridge's. On the web, the browser does these jobs or
//! a second module does.
//!
//! A text is a list of UTF-16 code units, a word each.

use emberloop_bridge::commands::{FIRST_OF_HOST, List};

emberloop_bridge::commands! {
    first = FIRST_OF_HOST;

    /// Fills a rectangle, with its edges on whole pixels if it is upright.
    HardFillRect { x: f32, y: f32, width: f32, height: f32 }
    /// Erases such a rectangle.
    HardClearRect { x: f32, y: f32, width: f32, height: f32 }
    /// Draws a part of an image over such a rectangle.
    HardImage { image: u32, sx: f32, sy: f32, sw: f32, sh: f32, x: f32, y: f32, width: f32, height: f32 }
    /// Forgets the drawing that waits on the surface, since the next will hide it all.
    Discard {}
    /// Lets a faint rectangle that is laid over a trail in every frame fade it out wholly.
    AllowFades {}
    /// Replaces whole rows of an image by straight colours whose blue is lowest.
    SetBgraRows { image: u32, y: u32, colors: List<'a> }
    /// Sets the font. The families are a CSS list.
    SetFont { size: f32, weight: u32, is_italic: bool, spacing: f32, is_rtl: bool, families: List<'a> }
    /// Draws text, with the share `align` of its width left of `x`, at a baseline from the list of them.
    DrawText { is_stroked: bool, align: f32, baseline: u32, x: f32, y: f32, max_width: f32, text: List<'a> }

    /// Has a surface shown in a window when the frame ends.
    Show { window: u32, surface: u32 }
    /// Takes back a `Show` that has yet to happen.
    CancelShow { window: u32 }
    /// Lets go of a window.
    DropWindow { window: u32 }

    /// Answers with the straight colours of an area that lies within a surface.
    ReadSurface { surface: u32, x: u32, y: u32, width: u32, height: u32 }
    /// Answers with the straight colours of an image.
    ReadImage { image: u32 }

    /// Starts a particle system, whose ticks are `dt` seconds.
    NewSystem { system: u32, effect: u32, x: f32, y: f32, dt: f32, seed_low: u32, seed_high: u32 }
    /// Moves, turns and scales a system. A command for one that has finished does nothing.
    PlaceSystem { system: u32, x: f32, y: f32, rotation: f32, scale: f32, is_at_once: bool }
    /// Sets the factors on a system's rates and colours.
    TuneSystem { system: u32, rate: f32, tint: u32 }
    /// Runs one tick of a system.
    StepSystem { system: u32 }
    /// Starts a system's emitters.
    StartSystem { system: u32 }
    /// Plays a system from its beginning, with its present settings.
    RestartSystem { system: u32 }
    /// Stops a system's emitters.
    StopSystem { system: u32 }
    /// Removes a system's particles.
    ClearSystem { system: u32 }
    /// Has a system emit in its next tick.
    BurstSystem { system: u32, count: u32 }
    /// Draws a system, from 0 to 1 of the way through its latest tick.
    DrawSystem { system: u32, between: f32 }
    /// Answers with a system's number of particles, and 1 if it has finished.
    CountSystem { system: u32 }
    /// Answers with the x and y of each of a system's particles.
    ReadSystem { system: u32 }
    /// Answers with a system's state hash, low half first.
    HashSystem { system: u32 }
    /// Frees a system.
    DropSystem { system: u32 }
    /// Frees an effect. Its systems play on.
    DropEffect { effect: u32 }
}

/// The source of `packages/ohos/src/commands.ts`. A test holds the checked-in file to it.
pub fn typescript() -> String {
    format!(
        "// Made from crates/emberloop-bridge-ohos/src/commands.rs, whose tests say how to make it again.\n\n\
         import {{ Commands }} from \"../../canvas/src/commands\";\n\n\
         /** The values of `textBaseline`, each at its number. */\n\
         export const BASELINES: string[] = {:?};\n\n{}",
        crate::text::BASELINES.map(|(name, _)| name),
        emberloop_bridge::typescript::writer(DEFINITIONS, "Native", "Commands")
    )
}
