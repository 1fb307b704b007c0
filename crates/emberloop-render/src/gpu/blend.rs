//! Which operators the GPU's blender can do, and the numbers that `mixing.wgsl` knows the rest by.

use BlendFactor::*;
use emberloop_canvas::Composite;

/// What a blender multiplies by. Each has OpenGL's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BlendFactor {
    Zero = 0,
    One = 1,
    OneMinusSrc = 0x301,
    OneMinusSrcAlpha = 0x303,
    DstAlpha = 0x304,
    OneMinusDstAlpha = 0x305,
    Dst = 0x306,
    OneMinusDst = 0x307,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Blend {
    /// The factors of the source and the destination: for colour, then for alpha.
    Factors([BlendFactor; 4]),
    /// The shader reads a copy of the target, and writes the outcome.
    Mixed,
    Replace,
}

impl Blend {
    pub const OVER: Self = Self::alike(One, OneMinusSrcAlpha);
    pub const ADD: Self = Self::alike(One, One);
    pub const ERASE: Self = Self::alike(Zero, OneMinusSrcAlpha);

    const fn alike(source: BlendFactor, destination: BlendFactor) -> Self {
        Self::Factors([source, destination, source, destination])
    }

    /// The blend for an operator, and its number if that is [`Mixed`](Self::Mixed).
    pub fn of(operator: Composite, is_masked: bool, is_on_opaque: bool) -> (Self, u32) {
        let fixed = |blend| (blend, 0);
        let colors =
            |source, destination| Self::Factors([source, destination, One, OneMinusSrcAlpha]);
        let mixed = |number| (Self::Mixed, number);
        match operator {
            Composite::Lighter => fixed(Self::ADD),
            Composite::SourceAtop => fixed(Self::alike(DstAlpha, OneMinusSrcAlpha)),
            Composite::DestinationOver => fixed(Self::alike(OneMinusDstAlpha, One)),
            Composite::DestinationOut => fixed(Self::ERASE),
            Composite::Xor => fixed(Self::alike(OneMinusDstAlpha, OneMinusSrcAlpha)),
            Composite::Screen => fixed(colors(One, OneMinusSrc)),
            Composite::Exclusion => fixed(colors(OneMinusDst, OneMinusSrc)),
            Composite::Multiply if is_on_opaque => fixed(colors(Dst, OneMinusSrcAlpha)),
            Composite::Copy if !is_masked => fixed(Self::Replace),
            Composite::SourceIn => mixed(0),
            Composite::SourceOut => mixed(1),
            Composite::DestinationIn => mixed(2),
            Composite::DestinationAtop => mixed(3),
            Composite::Copy => mixed(4),
            Composite::Multiply => mixed(7),
            Composite::Overlay => mixed(8),
            Composite::Darken => mixed(9),
            Composite::Lighten => mixed(10),
            Composite::ColorDodge => mixed(11),
            Composite::ColorBurn => mixed(12),
            Composite::HardLight => mixed(13),
            Composite::SoftLight => mixed(14),
            Composite::Difference => mixed(15),
            Composite::Hue => mixed(16),
            Composite::Saturation => mixed(17),
            Composite::Color => mixed(18),
            Composite::Luminosity => mixed(19),
            _ => fixed(Self::OVER),
        }
    }

    /// The same for a [fade](emberloop_canvas::list::QuadShape::Fade), which no blender rounds right.
    pub fn fade(operator: Composite) -> (Self, u32) {
        (Self::Mixed, if operator == Composite::DestinationOut { 6 } else { 5 })
    }

    #[cfg(feature = "gpu")]
    pub fn state(self) -> Option<wgpu::BlendState> {
        let Self::Factors(factors) = self else { return None };
        let [source, destination, source_alpha, destination_alpha] = factors.map(|it| match it {
            Zero => wgpu::BlendFactor::Zero,
            One => wgpu::BlendFactor::One,
            OneMinusSrc => wgpu::BlendFactor::OneMinusSrc,
            OneMinusSrcAlpha => wgpu::BlendFactor::OneMinusSrcAlpha,
            DstAlpha => wgpu::BlendFactor::DstAlpha,
            OneMinusDstAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
            Dst => wgpu::BlendFactor::Dst,
            OneMinusDst => wgpu::BlendFactor::OneMinusDst,
        });
        let operation = wgpu::BlendOperation::Add;
        let part =
            |src_factor, dst_factor| wgpu::BlendComponent { src_factor, dst_factor, operation };
        Some(wgpu::BlendState {
            color: part(source, destination),
            alpha: part(source_alpha, destination_alpha),
        })
    }
}
