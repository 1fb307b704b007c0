//! Waiting for the GPU and fetching what it has made: for screenshots and tests, never for a frame.

use crate::gpu::{GpuError, GpuRenderer};
use emberloop_canvas::Pixmap;
use emberloop_canvas::list::{DisplayList, GpuParticles};
use std::sync::Arc;

impl GpuRenderer {
    /// The pixels of the latest frame.
    pub fn read_frame(&mut self) -> Result<Pixmap, GpuError> {
        let Some((frame, _)) = self.frame.clone() else { return Ok(Pixmap::default()) };
        let (texture, width) = (frame.texture.view().texture(), frame.bounds().width() as usize);
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let bytes =
            self.read(stride as u64 * u64::from(texture.height()), |commands, buffer| {
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(stride as u32),
                    ..Default::default()
                };
                let to = wgpu::TexelCopyBufferInfo { buffer, layout };
                commands.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
            })?;
        let mut pixmap = Pixmap::new(texture.width(), texture.height());
        for (row, read) in pixmap.pixels_mut().chunks_mut(width).zip(bytes.chunks(stride)) {
            bytemuck::cast_slice_mut(row).copy_from_slice(&read[..4 * width]);
        }
        Ok(pixmap)
    }

    /// Draws the commands of `list` over what `target`, which has its size, holds.
    pub fn render_onto(&mut self, list: &DisplayList, target: &mut Pixmap) -> Result<(), GpuError> {
        self.gpu().check_size(list.width, list.height)?;
        if !target.bounds().is_empty() {
            let picture = self.encoder.new_picture(target.bounds());
            self.encoder.write_pixels(&picture, 0, [0, 0], target);
            self.frame = Some((picture, false));
            self.draw_frame(list, true)?;
            *target = self.read_frame()?;
        }
        Ok(())
    }

    /// The states of GPU particles that the latest frame drew, in the order of their birth numbers.
    pub fn read_gpu_particles(&mut self, particles: &GpuParticles) -> Result<Vec<u8>, GpuError> {
        let resident = self.compute.residents.get(&Arc::as_ptr(&particles.tables).addr());
        let mut states = Vec::new();
        for (index, page) in resident.map(|resident| resident.pages.clone()).unwrap_or_default() {
            let base = index * u64::from(particles.page);
            let [from, to] = [particles.numbers.start, particles.numbers.end].map(|number| {
                number.saturating_sub(base).min(particles.page.into()) * GpuParticles::STATE_BYTES
            });
            states.extend(self.read(to - from, |commands, buffer| {
                commands.copy_buffer_to_buffer(&page, from, buffer, 0, to - from);
            })?);
        }
        Ok(states)
    }

    fn read(
        &mut self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, GpuError> {
        let buffer = self
            .encoder
            .wgpu()
            .raw_buffer(size, wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        copy(self.encoder.wgpu().commands(), &buffer);
        self.encoder.submit();
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu().wait();
        self.gpu().check()?;
        let mapped = buffer.get_mapped_range(..);
        Ok(mapped.map_err(|error| GpuError(format!("the GPU cannot be read: {error}")))?.to_vec())
    }
}
