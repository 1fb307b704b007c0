//! Walks the commands, and gathers the draw calls of each surface into as few passes as it can.

use super::GpuRenderer;
use super::backend::PipelineKey;
use super::blend::Blend;
use super::encoder::{Call, Encoder};
use super::programs::Program;
use super::textures::Picture;
use crate::coverage::Masks;
use crate::placement::Placement;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{Background, Command, DisplayList, Draw, QuadInstance, can_erase};
use emberloop_core::Vec2;
use rustc_hash::FxHashMap;

/// A pass ends once the groups that wait to be drawn in it hold this much, to free their surfaces.
const MAX_HELD_BYTES: u64 = 32 << 20;
const MAX_CALLS: usize = 8192;

/// A surface that is being drawn on.
pub(super) struct Target {
    pub picture: Picture,
    pub place: Placement,
    pub is_opaque: bool,
    pub masks: Masks,
    /// The word of each clip that is in the records, by its address.
    pub clip_records: FxHashMap<usize, u32>,
    pub held_bytes: u64,
    /// In a partial redraw, the only parts that are drawn on. They do not overlap.
    pub areas: Option<Vec<PixelRect>>,
    /// In a partial redraw, every pixel that the current command may touch.
    reach: PixelRect,
    /// What its next pass starts by filling it with.
    clear: Option<u32>,
    calls: Vec<Call>,
}

impl Target {
    /// It starts transparent.
    pub fn new(picture: Picture, place: Placement) -> Self {
        let (masks, clip_records, calls) = Default::default();
        Self {
            picture,
            place,
            is_opaque: false,
            masks,
            clip_records,
            held_bytes: 0,
            areas: None,
            reach: PixelRect::EVERYWHERE,
            clear: Some(0),
            calls,
        }
    }

    pub fn keep_pixels(&mut self, is_opaque: bool) {
        (self.clear, self.is_opaque) = (None, is_opaque);
    }

    /// Draws the calls so far.
    pub fn end_pass(&mut self, encoder: &mut Encoder) {
        if self.clear.is_some() || !self.calls.is_empty() {
            let (clear, calls) = (self.clear.take(), self.calls.drain(..));
            match &self.areas {
                None => encoder.pass(&self.picture, clear, calls),
                Some(areas) => {
                    let confined = calls.flat_map(|call| {
                        let reach = call.reach;
                        let reached = areas.iter().filter(move |a| !a.intersect(reach).is_empty());
                        reached.map(move |a| Call {
                            scissor: call.scissor.intersect(*a),
                            ..call.clone()
                        })
                    });
                    encoder.pass(&self.picture, clear, confined);
                }
            }
        }
        self.held_bytes = 0;
    }
}

impl GpuRenderer {
    pub(super) fn target(&mut self) -> &mut Target {
        self.targets.last_mut().expect("a frame has a target")
    }

    pub(super) fn place(&self) -> Placement {
        self.targets.last().expect("a frame has a target").place
    }

    pub(super) fn draw_background(&mut self, Background { view, color, bars, .. }: Background) {
        let target = self.target();
        let has_bars = view != target.place.bounds && color != bars;
        target.is_opaque = color >> 24 == 255 && (!has_bars || bars >> 24 == 255);
        let (outer, size) = (if has_bars { bars } else { color }, target.picture.size);
        // A pass can clear only the whole of its target.
        let is_partial = target.areas.is_some();
        target.clear = (!is_partial).then_some(outer);
        let fills = [(is_partial, target.place.bounds, outer), (has_bars, view, color)];
        for (_, scissor, color) in fills.into_iter().filter(|fill| fill.0) {
            let (across, down) = (size * Vec2::X, size * Vec2::Y);
            let mut call = Call { scissor, ..Call::new(Program::Quads, None) };
            // A clear quad is never drawn, so an opaque one erases instead.
            let is_clear = color >> 24 == 0;
            call.key.blend = if is_clear { Blend::ERASE } else { Blend::Replace };
            let color = if is_clear { u32::MAX } else { color };
            self.add(call, &[QuadInstance { center: size / 2.0, across, down, color }], scissor);
        }
    }

    pub(super) fn draw(&mut self, list: &DisplayList, command: &Command) {
        if self.place().scissor(command).is_empty() {
            return;
        }
        let target = self.target();
        if let Some(areas) = &target.areas {
            target.reach = list.reach(command);
            if areas.iter().all(|area| area.intersect(target.reach).is_empty()) {
                // The last frame's pixels there have been through this command.
                target.is_opaque &= !can_erase(command.composite);
                return;
            }
        }
        self.make_room();
        match &command.draw {
            Draw::Path { path, bounds, style, brush } => {
                self.draw_path(
                    list,
                    command,
                    &list.path_elements[path.clone()],
                    *bounds,
                    style,
                    *brush,
                );
            }
            Draw::Boxes { range, paint } => {
                self.draw_boxes(command, &list.boxes[range.clone()], list.paint(*paint));
            }
            Draw::Discs { range, soft } => {
                self.draw_discs(command, *soft, &list.discs[range.clone()])
            }
            Draw::Quads { range, shape } => {
                self.draw_quads(command, *shape, &list.quads[range.clone()])
            }
            Draw::Sprites { range, image, smooth } => {
                self.draw_sprites(command, &list.sprites[range.clone()], image, *smooth);
            }
            Draw::Ribbon(range) => {
                self.draw_batch(command, Program::Ribbon, 0, None, &list.ribbons[range.clone()]);
            }
            Draw::Glyphs { range, style } => {
                let paint = list.paint(style.brush.split().1);
                self.draw_glyphs(command, &list.glyphs[range.clone()], style, paint);
            }
            Draw::Group(group) => self.draw_group(list, command, group),
            Draw::Cached(layer) => self.draw_cached(command, layer),
            Draw::Backdrop(effects) => self.filter_backdrop(command, effects),
            #[cfg(feature = "gpu")]
            Draw::GpuParticles(particles) => self.draw_gpu_particles(command, particles),
            #[cfg(not(feature = "gpu"))]
            Draw::GpuParticles(_) => {}
        }
        self.target().is_opaque &= !can_erase(command.composite);
    }

    /// A call with a command's clip and operator, and no instances yet. It lasts until the next
    /// [`make_room`](Self::make_room).
    pub(super) fn call(
        &mut self,
        command: &Command,
        program: Program,
        form: u32,
        source: Option<Picture>,
    ) -> Call {
        let mask = command.clip.mask.as_deref().map(|path| self.clip_record(path));
        let Target { place, is_opaque, reach, .. } = *self.target();
        let (blend, mixing) = Blend::of(command.composite, mask.is_some(), is_opaque);
        let mut call = Call::new(program, source).with(form, &[]);
        call.key = PipelineKey { program, blend, is_masked: mask.is_some() };
        (call.scissor, call.reach) = (place.scissor(command), reach);
        (call.uniforms.clip, call.uniforms.mixing) = (mask.unwrap_or_default(), mixing);
        call
    }

    /// Draws `instances`. If the call is mixed, they must lie within `area` and not overlap.
    pub(super) fn add<T: bytemuck::Pod>(&mut self, call: Call, instances: &[T], area: PixelRect) {
        self.add_bytes(call, bytemuck::cast_slice(instances), instances.len(), area);
    }

    #[inline(never)]
    fn add_bytes(&mut self, mut call: Call, instances: &[u8], count: usize, area: PixelRect) {
        if call.key.blend == Blend::Mixed {
            call.scissor = call.scissor.intersect(area);
            if call.scissor.is_empty() {
                return;
            }
            let target = self.end_pass();
            let backdrop = self.surfaces.take(&self.encoder, target.bounds());
            self.encoder.backend.copy(
                &target.texture,
                &backdrop.texture,
                call.scissor.intersect(target.bounds()),
            );
            call.backdrop = Some(backdrop);
        }
        if !instances.is_empty() {
            call.instances = Some(self.encoder.push_instances(instances));
            call.count = count as u32;
            self.add_call(call);
        }
    }

    pub(super) fn add_call(&mut self, call: Call) {
        let calls = &mut self.target().calls;
        if !calls.last_mut().is_some_and(|last| last.absorb(&call)) {
            calls.push(call);
        }
    }

    /// Ends the current target's pass, and gives its picture as it then is.
    pub(super) fn end_pass(&mut self) -> Picture {
        let target = self.targets.last_mut().expect("a frame has a target");
        target.end_pass(&mut self.encoder);
        target.picture.clone()
    }

    /// Ends the pass or submits the work so far, if either has grown too large.
    pub(super) fn make_room(&mut self) {
        let target = self.target();
        if target.held_bytes > MAX_HELD_BYTES || target.calls.len() > MAX_CALLS {
            self.end_pass();
        }
        let is_full = self.encoder.is_full();
        #[cfg(feature = "gpu")]
        let is_full = is_full || self.compute.is_full();
        if is_full {
            self.submit();
        }
    }

    pub(super) fn submit(&mut self) {
        for target in &mut self.targets {
            target.end_pass(&mut self.encoder);
            target.masks.clear();
            target.clip_records.clear();
        }
        #[cfg(feature = "gpu")]
        self.compute.before_submit(&mut self.encoder);
        self.encoder.submit();
    }
}
