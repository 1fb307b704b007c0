//! The records of clips, as `clips.wgsl` reads them.

use super::GpuRenderer;
use super::shapes::push_box;
use crate::coverage::{Masks, SIDE};
use emberloop_canvas::list::{ClipPath, ClipShape, Instance};

const BOX_CLIP: u32 = 1 << 31;

impl GpuRenderer {
    /// The word that stands for a clip, which is never 0.
    pub(super) fn clip_record(&mut self, clip: &ClipPath) -> u32 {
        let target = self.targets.last_mut().expect("a frame has a target");
        let (place, records) = (target.place, &mut self.encoder.records);
        *target.clip_records.entry(std::ptr::from_ref(clip).addr()).or_insert_with(|| {
            if let (ClipShape::Box(shape), None) = (&clip.shape, &clip.parent) {
                return BOX_CLIP | push_box(records, &shape.moved(place.offset));
            }
            let mask = target.masks.find_or_make(self.cpu.level, clip, &place);
            let (area, mut cells) = (mask.area, Vec::new());
            for y in (area.top..area.bottom).step_by(SIDE as usize) {
                for x in (area.left..area.right).step_by(SIDE as usize) {
                    let (index, rows) = target.masks.block(&mask, x, y);
                    cells.push(match index {
                        0 => 0,
                        Masks::FULL => u32::MAX,
                        _ => records.push(rows),
                    });
                }
            }
            cells.resize(cells.len().next_multiple_of(4), 0);
            let [columns, rows] = [area.width(), area.height()].map(|side| side / SIDE as u32);
            let first = records.push(&[[area.left as u32, area.top as u32, columns, rows]]);
            records.push(&cells);
            first
        })
    }
}
