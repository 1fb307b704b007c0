//! The ways to combine what is drawn with what is already there.

macro_rules! operators {
    ($($(#[$attribute:meta])* $variant:ident $name:literal,)*) => {
        /// How new pixels (the source) combine with those already drawn (the destination).
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, emberloop_core::StateHash)]
        #[non_exhaustive]
        pub enum Composite {
            $($(#[$attribute])* $variant,)*
        }

        impl Composite {
            /// Every operator.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),*].into_iter()
            }

            /// Its name on the web, such as `source-over`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

operators! {
    /// The source in front: ordinary drawing.
    #[default]
    SourceOver "source-over",
    /// The source where there is a destination, and nothing elsewhere.
    SourceIn "source-in",
    /// The source where there is no destination, and nothing elsewhere.
    SourceOut "source-out",
    /// The source in front, but only where there is a destination.
    SourceAtop "source-atop",
    /// The source behind.
    DestinationOver "destination-over",
    /// The destination where there is a source, and nothing elsewhere.
    DestinationIn "destination-in",
    /// Erases the destination where there is a source.
    DestinationOut "destination-out",
    /// The source behind, and nothing where there is no source.
    DestinationAtop "destination-atop",
    /// The sum of both: additive light.
    Lighter "lighter",
    /// The source alone.
    Copy "copy",
    /// Each where the other is not.
    Xor "xor",
    /// The product of both, which darkens.
    Multiply "multiply",
    /// The inverse of the product of the inverses, which lightens.
    Screen "screen",
    /// Multiply where the destination is dark, and screen where it is light.
    Overlay "overlay",
    /// The lower of each channel.
    Darken "darken",
    /// The higher of each channel.
    Lighten "lighten",
    /// Brightens the destination by the source.
    ColorDodge "color-dodge",
    /// Darkens the destination by the source.
    ColorBurn "color-burn",
    /// Multiply where the source is dark, and screen where it is light.
    HardLight "hard-light",
    /// A gentler hard light.
    SoftLight "soft-light",
    /// The distance between the two.
    Difference "difference",
    /// A difference of lower contrast.
    Exclusion "exclusion",
    /// The source's hue on the destination.
    Hue "hue",
    /// The source's saturation on the destination.
    Saturation "saturation",
    /// The source's hue and saturation on the destination.
    Color "color",
    /// The source's brightness on the destination.
    Luminosity "luminosity",
}

/// Whether an operator also changes pixels that the source does not cover.
#[inline]
pub fn is_unbounded(composite: Composite) -> bool {
    use Composite::{Copy, DestinationAtop, DestinationIn, SourceIn, SourceOut};
    matches!(composite, SourceIn | SourceOut | DestinationIn | DestinationAtop | Copy)
}

/// Whether an operator can make an opaque pixel less so.
#[inline]
pub fn can_erase(composite: Composite) -> bool {
    is_unbounded(composite) || matches!(composite, Composite::DestinationOut | Composite::Xor)
}
