//! The engine's shaders, and how each is put together. The build script reads this file too.

/// The entry points of `effects.wgsl`.
#[allow(dead_code, reason = "only the build script needs the list")]
pub const EFFECTS: [&str; 9] =
    ["copy", "halve", "blur", "shadow", "bright", "glow", "recolor", "wave", "vignette"];

const MASKED: &str = "fn mask(pixel: vec2f) -> f32 { return clip_coverage(call.clip, pixel); }\n";
const UNMASKED: &str = "fn mask(pixel: vec2f) -> f32 { return 1.0; }\n";
const UNMIXED: &str =
    "fn finish(color: vec4f, pixel: vec2f) -> vec4f { return color * mask(pixel); }\n";

/// The text of some shader files, less the comments and indents that a page would have to download.
macro_rules! wgsl {
    ($($name:literal),+) => {{
        const WHOLE: &[u8] = concat!($(include_str!(concat!("shaders/", $name, ".wgsl"))),+).as_bytes();
        const BARE: [u8; strip::<0>(WHOLE).1] = strip(WHOLE).0;
        const { match str::from_utf8(&BARE) { Ok(text) => text, Err(_) => unreachable!() } }
    }};
}

/// As much of the stripped text as fits, and its whole length. Comments have lines of their own.
const fn strip<const N: usize>(text: &[u8]) -> ([u8; N], usize) {
    let (mut bare, mut length, mut index) = ([0; N], 0, 0);
    let (mut is_at_start, mut is_comment) = (true, false);
    while index < text.len() {
        let byte = text[index];
        is_comment |= is_at_start && byte == b'/';
        is_at_start &= byte == b' ';
        if !is_at_start && !is_comment {
            if length < N {
                bare[length] = byte;
            }
            length += 1;
        }
        if byte == b'\n' {
            (is_at_start, is_comment) = (true, false);
        }
        index += 1;
    }
    (bare, length)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    /// Its instances carry their own clips, so it is never masked.
    Shapes,
    Discs,
    /// Small discs as points, which only WebGL2 has: one vertex each, and no instancing.
    Dots,
    Quads,
    Sprites,
    Ribbon,
    /// One of [`EFFECTS`].
    Effect(&'static str),
}

/// One field of an instance.
#[derive(Clone, Copy)]
pub enum Field {
    Floats(u8),
    /// Four bytes, read as 0 to 1.
    Color,
    FourShorts,
    FourWords,
}

impl Field {
    pub fn bytes(self) -> usize {
        match self {
            Self::Floats(count) => 4 * usize::from(count),
            Self::Color => 4,
            Self::FourShorts => 8,
            Self::FourWords => 16,
        }
    }
}

impl Program {
    pub fn fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Self::Shapes => &[FourShorts, FourWords],
            Self::Discs | Self::Dots => &[Floats(3), Color],
            Self::Quads => &[Floats(2), Floats(4), Color],
            Self::Sprites => &[Floats(2), Floats(4), Color, FourWords],
            Self::Ribbon => &[Floats(4), Floats(4), Floats(2), Color, Color],
            Self::Effect(_) => &[],
        }
    }

    /// The bytes of one instance.
    pub fn stride(self) -> usize {
        self.fields().iter().map(|field| field.bytes()).sum()
    }

    /// Its vertex and fragment entry points.
    pub fn entries(self) -> [&'static str; 2] {
        match self {
            Self::Shapes | Self::Discs | Self::Quads | Self::Ribbon => ["vertex", "fragment"],
            Self::Dots => ["dot_vertex", "fragment"],
            Self::Sprites => ["sprite_vertex", "sprite_fragment"],
            Self::Effect(entry) => ["vertex", entry],
        }
    }

    /// Its WGSL, for drawing through a clipping mask or not, and for blending by itself or not.
    pub fn source(self, is_masked: bool, is_mixed: bool) -> String {
        let own = match self {
            Self::Shapes => {
                wgsl!("paints", "shapes")
            }
            Self::Discs | Self::Dots => wgsl!("discs"),
            Self::Quads | Self::Sprites => wgsl!("quads"),
            Self::Ribbon => wgsl!("ribbon"),
            Self::Effect(_) => wgsl!("effects"),
        };
        let mask = if is_masked { MASKED } else { UNMASKED };
        let finish = if is_mixed { wgsl!("mixing") } else { UNMIXED };
        [wgsl!("common"), wgsl!("clips"), mask, finish, own].concat()
    }
}
