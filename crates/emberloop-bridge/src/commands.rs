//! The one definition of the commands. The script's writer is [made from it](crate::typescript).
//!
//! A buffer is 32-bit words. A command is its number and then its fields, a word each. A last field
//! that is a list is its length in words, and then those. A colour is straight RGBA, red lowest.

use crate::Fault;

/// The numbers from this one up are for a host's [own commands](crate::Bridge::play_with).
pub const FIRST_OF_HOST: u32 = 128;

/// The words of a list.
pub type List<'a> = &'a [u32];

/// How a field is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An `f32`.
    Float,
    /// A `u32`.
    Whole,
    /// 0 or 1.
    Flag,
    /// A [`List`].
    List,
}

/// One command, for whatever writes them.
#[derive(Debug)]
pub struct Definition {
    /// The word that it starts with.
    pub number: u32,
    /// Its name.
    pub name: &'static str,
    /// The lines of its description.
    pub about: &'static [&'static str],
    /// Its fields, in order.
    pub fields: &'static [(&'static str, Kind)],
}

/// The type of a field.
pub trait Field<'a>: Sized {
    /// How it is written.
    const KIND: Kind;

    /// `rest` is what follows the command's fields.
    fn read(word: u32, rest: &mut List<'a>) -> Option<Self>;
}

macro_rules! fields {
    ($($type:ty, $kind:ident, |$word:ident, $rest:tt| $read:expr;)*) => {$(
        impl<'a> Field<'a> for $type {
            const KIND: Kind = Kind::$kind;

            #[inline(always)]
            fn read($word: u32, $rest: &mut List<'a>) -> Option<Self> {
                $read
            }
        }
    )*};
}

fields! {
    f32, Float, |word, _| Some(f32::from_bits(word));
    u32, Whole, |word, _| Some(word);
    bool, Flag, |word, _| Some(word != 0);
    List<'a>, List, |length, rest| rest.split_off(..length as usize);
}

/// Defines a `Command` and its `DEFINITIONS`, numbered from `first`.
#[macro_export]
macro_rules! commands {
    (first = $first:expr; $($(#[doc = $about:literal])* $name:ident { $($field:ident: $type:ty),* })*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Command<'a> {
            $($(#[doc = $about])* $name { $($field: $type),* },)*
        }

        enum Number {
            $($name,)*
        }

        /// Every command.
        pub const DEFINITIONS: &[$crate::commands::Definition] = definitions();

        #[expect(clippy::extra_unused_lifetimes, reason = "the types of the fields name it")]
        const fn definitions<'a>() -> &'static [$crate::commands::Definition] {
            const {&[$($crate::commands::Definition {
                number: $first + Number::$name as u32,
                name: stringify!($name),
                about: &[$($about),*],
                fields: &[$((stringify!($field), <$type as $crate::commands::Field>::KIND)),*],
            },)*]}
        }

        impl<'a> Command<'a> {
            /// Takes the command that `number` begins from the words after that.
            #[inline(always)]
            pub(crate) fn read(number: u32, rest: &mut &'a [u32]) -> Result<Self, $crate::Fault> {
                #![allow(non_upper_case_globals)]
                use $crate::{Fault, commands::Field};
                $(const $name: u32 = $first + Number::$name as u32;)*
                match number {
                    $($name => {
                        let (&[$($field),*], after) = rest.split_first_chunk().ok_or(Fault::CutShort)?;
                        *rest = after;
                        Ok(Self::$name { $($field: Field::read($field, rest).ok_or(Fault::CutShort)?),* })
                    })*
                    _ => Err(Fault::Unknown("command", number)),
                }
            }
        }
    };
}

commands! {
    first = 0;

    /// Starts a subpath. Points are in the coordinates of the latest transform.
    MoveTo { x: f32, y: f32 }
    /// Adds a line.
    LineTo { x: f32, y: f32 }
    /// Adds a curve with one control point.
    QuadraticCurveTo { cx: f32, cy: f32, x: f32, y: f32 }
    /// Adds a curve with two control points.
    BezierCurveTo { ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32 }
    /// Rounds a corner.
    ArcTo { x1: f32, y1: f32, x2: f32, y2: f32, radius: f32 }
    /// Adds a whole circle, clockwise from +x.
    Circle { x: f32, y: f32, radius: f32 }
    /// Adds an arc of a circle. Angles are radians.
    Arc { x: f32, y: f32, radius: f32, start: f32, end: f32, is_anticlockwise: bool }
    /// Adds an arc of an ellipse.
    Ellipse { x: f32, y: f32, rx: f32, ry: f32, rotation: f32, start: f32, end: f32, is_anticlockwise: bool }
    /// Adds a rectangle.
    Rect { x: f32, y: f32, width: f32, height: f32 }
    /// Adds a rectangle with one to four pairs of corner radii.
    RoundRect { x: f32, y: f32, width: f32, height: f32, radii: List<'a> }
    /// Closes the subpath.
    ClosePath {}

    /// Fills the path, and empties it.
    Fill { is_even_odd: bool }
    /// Strokes the path, and empties it.
    Stroke {}
    /// Adds the path to the clips, and empties it.
    Clip { is_even_odd: bool }
    /// Keeps only this many of the clips, the earliest first.
    KeepClips { count: u32 }
    /// Fills a rectangle.
    FillRect { x: f32, y: f32, width: f32, height: f32 }
    /// Strokes a rectangle.
    StrokeRect { x: f32, y: f32, width: f32, height: f32 }
    /// Erases a rectangle.
    ClearRect { x: f32, y: f32, width: f32, height: f32 }
    /// Draws a part of an image over a rectangle.
    DrawImage { image: u32, sx: f32, sy: f32, sw: f32, sh: f32, x: f32, y: f32, width: f32, height: f32 }
    /// Draws a line of text from images, in device pixels. Each is its number, and the x and y of its
    /// top left corner. `a` to `d` lead from their pixels to the device's.
    DrawStamps { is_stroked: bool, a: f32, b: f32, c: f32, d: f32, stamps: List<'a> }
    /// Fills discs or glows. Each is x, y, radius and a colour.
    FillDiscs { is_soft: bool, discs: List<'a> }
    /// Draws pieces of an image. Each is the x and y of its centre, its width, height and rotation,
    /// the x, y, width and height of the piece, and a colour.
    DrawSprites { image: u32, sprites: List<'a> }
    /// Draws a batch of a display list: discs (0), glows (1), parallelograms (2), ellipses (3), their
    /// glows (4), sprites of the image (5) or ribbons (6).
    DrawInstances { kind: u32, image: u32, instances: List<'a> }
    /// Puts what has been drawn through filters, which are as those of `SetFilter`.
    ApplyFilter { filters: List<'a> }
    /// Replaces whole rows of a rectangle by colours. It must lie within the surface.
    PutPixels { x: u32, y: u32, width: u32, colors: List<'a> }

    /// Sets the transform.
    SetTransform { a: f32, b: f32, c: f32, d: f32, e: f32, f: f32 }
    /// Sets the global alpha.
    SetAlpha { alpha: f32 }
    /// Sets the operator, by its place in the list of them.
    SetOperator { operator: u32 }
    /// Fills with a colour.
    SetFillColor { color: u32 }
    /// Strokes with a colour.
    SetStrokeColor { color: u32 }
    /// Paints with a linear (0), radial (1) or conic (2) gradient. `a` to `f` are its arguments on
    /// the web, and each stop is an offset and a colour.
    SetGradient { is_stroke: bool, kind: u32, a: f32, b: f32, c: f32, d: f32, e: f32, f: f32, stops: List<'a> }
    /// Paints with an image that repeats both ways (0), across (1), down (2) or not at all (3).
    SetPattern { is_stroke: bool, image: u32, repetition: u32, a: f32, b: f32, c: f32, d: f32, e: f32, f: f32 }
    /// Sets the width of lines.
    SetLineWidth { width: f32 }
    /// Sets the cap (butt, round, square), the join (miter, round, bevel) and the dashes.
    SetLineStyle { cap: u32, join: u32, miter_limit: f32, dash_offset: f32, dashes: List<'a> }
    /// Sets the shadow.
    SetShadow { color: u32, blur: f32, x: f32, y: f32 }
    /// Sets the filters. Each is its place in the list of them, four amounts and a colour.
    SetFilter { filters: List<'a> }
    /// Sets whether images are smoothed.
    SetSmoothing { is_smooth: bool }

    /// Makes a blank surface in the default state.
    NewSurface { surface: u32, width: u32, height: u32, is_opaque: bool, is_on_gpu: bool }
    /// Frees a surface, with whatever was yet to be drawn on it.
    DropSurface { surface: u32 }
    /// Chooses the surface that the commands after it are for.
    Select { surface: u32 }
    /// Makes a transparent image.
    NewImage { image: u32, width: u32, height: u32 }
    /// Replaces whole rows of an image by colours.
    SetRows { image: u32, y: u32, colors: List<'a> }
    /// Turns an image into a mask, of which only the alpha counts.
    MakeMask { image: u32 }
    /// Makes an image of what a surface shows now.
    Snapshot { image: u32, surface: u32 }
    /// Frees an image. What has been drawn with it is not affected.
    DropImage { image: u32 }
}

/// The items of a list, each of `N` words.
pub(crate) fn items<'a, const N: usize>(
    list: List<'a>,
    name: &'static str,
) -> Result<&'a [[u32; N]], Fault> {
    match list.as_chunks() {
        (items, []) => Ok(items),
        _ => Err(Fault::WrongLength(name)),
    }
}

/// The choice at a place in `all`.
pub(crate) fn pick<T: Copy>(all: &[T], place: u32, name: &'static str) -> Result<T, Fault> {
    all.get(place as usize).copied().ok_or(Fault::Unknown(name, place))
}
