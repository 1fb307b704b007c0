//! What shaders look up: coverage, paints and masks, 16 bytes to a record. WebGL2 has no storage
//! buffers, so they are the pixels of a texture.

use super::GpuStats;
use super::backend::{Backend, Texture, TextureUse};
use emberloop_canvas::PixelRect;

const COLUMNS: usize = 1024;

pub(super) struct Records {
    records: Vec<[u32; 4]>,
    /// What the texture holds.
    sent: Vec<[u32; 4]>,
    pub texture: Texture,
}

impl Records {
    pub fn new(backend: &dyn Backend) -> Self {
        Self { records: vec![[0; 4]], sent: Vec::new(), texture: new_texture(backend, 16) }
    }

    /// The index that the next record will have. It is never 0.
    pub fn next(&self) -> u32 {
        self.records.len() as u32
    }

    /// Adds whole records, and gives the index of the first.
    pub fn push<T: bytemuck::Pod>(&mut self, records: &[T]) -> u32 {
        self.push_bytes(bytemuck::cast_slice(records))
    }

    #[inline(never)]
    fn push_bytes(&mut self, bytes: &[u8]) -> u32 {
        let first = self.next();
        self.records.extend(
            bytes.as_chunks::<16>().0.iter().map(|record| bytemuck::cast::<_, [u32; 4]>(*record)),
        );
        first
    }

    /// Moves to a larger texture if need be.
    pub fn make_room(&mut self, backend: &dyn Backend, stats: &mut GpuStats, max_side: u32) {
        let rows = (self.records.len().div_ceil(COLUMNS) as u32).next_power_of_two().min(max_side);
        if rows > self.texture.size[1] {
            // The passes so far go on reading the old one.
            self.write(backend, stats, self.capacity());
            (self.texture, self.sent) = (new_texture(backend, rows), Vec::new());
        }
    }

    /// Sends them unless the texture has the same already, and starts again.
    pub fn send(&mut self, backend: &dyn Backend, stats: &mut GpuStats) {
        if self.next() > 1 {
            self.records
                .resize(self.records.len().next_multiple_of(COLUMNS).min(self.capacity()), [0; 4]);
            if self.records != self.sent {
                self.write(backend, stats, self.records.len());
                std::mem::swap(&mut self.records, &mut self.sent);
            }
        }
        self.records.clear();
        self.records.push([0; 4]);
    }

    fn capacity(&self) -> usize {
        self.texture.size[1] as usize * COLUMNS
    }

    fn write(&self, backend: &dyn Backend, stats: &mut GpuStats, count: usize) {
        let bytes = bytemuck::cast_slice(&self.records[..count]);
        stats.count_texture_bytes(bytes.len());
        backend.write_texture(
            &self.texture,
            0,
            PixelRect::of_size(COLUMNS as u32, (count / COLUMNS) as u32),
            bytes,
        );
    }
}

fn new_texture(backend: &dyn Backend, rows: u32) -> Texture {
    backend.new_texture([COLUMNS as u32, rows], TextureUse::Records)
}
