//! Writes a storage buffer of `u32`s, in the order in which the shaders read it.

use crate::between::Between;
use emberloop_core::{Color, Rect, Vec2, Vec3};

#[derive(Default)]
pub(crate) struct BufferWriter(pub Vec<u32>);

impl BufferWriter {
    pub fn put(&mut self, value: impl GpuValue) -> &mut Self {
        value.write(&mut self.0);
        self
    }

    /// Leaves room for `count` offsets or lengths, and gives the index of the first.
    pub fn reserve(&mut self, count: usize) -> usize {
        self.0.resize(self.0.len() + count, 0);
        self.0.len() - count
    }

    /// Fills in a reserved offset with how far the next value to be written is from `base`.
    pub fn point_here(&mut self, reserved: usize, base: usize) -> &mut Self {
        self.0[reserved] = (self.0.len() - base) as u32;
        self
    }

    /// Writes how many `items` there are, and then each of them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let count = self.reserve(1);
        for item in items {
            self.0[count] += 1;
            write(self, item);
        }
    }
}

pub(crate) trait GpuValue {
    fn write(self, buffer: &mut Vec<u32>);
}

macro_rules! gpu_values {
    ($($type:ty => |$value:ident| $buffer:expr;)*) => {$(
        impl GpuValue for $type {
            #[inline(never)]
            fn write(self, buffer: &mut Vec<u32>) {
                let $value = self;
                buffer.extend_from_slice(&$buffer);
            }
        }
    )*};
}

gpu_values! {
    u32 => |word| [word];
    // The numbers by which shaders tell kinds apart.
    i32 => |kind| [kind as u32];
    u64 => |long| [long as u32, (long >> 32) as u32];
    bool => |flag| [u32::from(flag)];
    f32 => |number| [number.to_bits()];
    Vec2 => |vector| vector.to_array().map(f32::to_bits);
    // The GPU simulates flat effects only.
    Vec3 => |vector| vector.truncate().to_array().map(f32::to_bits);
    Between => |range| [range.min, range.max].map(f32::to_bits);
    Color => |color| [color.r, color.g, color.b, color.a].map(f32::to_bits);
    Rect => |rect| [rect.x, rect.y, rect.width, rect.height].map(f32::to_bits);
}
