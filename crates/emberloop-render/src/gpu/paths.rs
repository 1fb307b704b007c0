//! Paths as shapes: a small polygon as its edges, and any other as blocks of coverage.

use super::GpuRenderer;
use super::records::Records;
use super::shapes::{Kind, Shape};
use crate::coverage::{Block, SIDE};
use emberloop_canvas::list::{Brush, Command, DisplayList, PathStyle, enclosing_pixels};
use emberloop_canvas::{FillRule, PixelRect};
use kurbo::PathEl;

/// Each pixel of a polygon goes through all its edges, so their product is bounded too.
const MOST_EDGES: usize = 16;
const MOST_EDGE_PIXELS: u64 = 16 * 1024;

impl GpuRenderer {
    pub(super) fn draw_path(
        &mut self,
        list: &DisplayList,
        command: &Command,
        path: &[PathEl],
        bounds: kurbo::Rect,
        style: &PathStyle,
        brush: Brush,
    ) {
        let (place, (color, paint)) = (self.place(), brush.split());
        let area = enclosing_pixels(bounds + place.path_offset()).intersect(place.scissor(command));
        let Some((paint, source)) = self.paint_record(list.paint(paint), area) else { return };
        self.flattener.edges(path, bounds, style, place.path_offset(), area);
        let (edges, area) = self.flattener.tightened(area);
        let (records, rule) = (&mut self.encoder.records, style.rule());
        if (1..=MOST_EDGES).contains(&edges.len())
            && edges.len() as u64 * area.area() <= MOST_EDGE_PIXELS
            && rule == FillRule::NonZero
        {
            let last = edges.len() as u32 - 1;
            self.shapes.push(Shape::new(area, Kind::Polygon, last, records.push(edges), color));
        } else {
            self.blocks.clear();
            self.rasterizer.cover(
                self.cpu.level,
                edges,
                rule,
                area,
                area.top..area.bottom,
                &mut self.blocks,
            );
            let runs = self
                .blocks
                .chunk_by(|a, b| (a.x + SIDE, a.y, a.count, b.count) == (b.x, b.y, 1, 1));
            self.shapes.extend(runs.map(|run| run_shape(records, run, area, color)));
        }
        self.add_shapes(command, paint, source, false);
    }
}

/// Single blocks side by side, or one that is repeated.
fn run_shape(records: &mut Records, run: &[Block], within: PixelRect, color: u32) -> Shape {
    let Block { x, y, count, rows } = run[0];
    let area =
        PixelRect::new(x, y, x + SIDE * count * run.len() as i32, y + SIDE).intersect(within);
    if count == 1 {
        let first = records.next();
        run.iter().for_each(|block| _ = records.push(&block.rows));
        Shape::new(area, Kind::Blocks, 0, first, color)
    } else if rows == [u64::MAX; 8] {
        Shape::new(area, Kind::Solid, 0, 0, color)
    } else {
        Shape::new(area, Kind::Rows, 0, records.push(&[rows.map(|row| row as u8); 2]), color)
    }
}
