//! All the pictures, which are painted in code into atlases.

mod creatures;
mod emblems;
mod ground;
mod pen;

use super::run::crowd::Kind;
use emberloop::world::{Atlas, SpriteFrame};
use emberloop::{OffscreenCanvas, prelude::*};
use pen::{INK, Paint, Pen};

/// The pictures in one stride.
const POSES: usize = 6;
const KINDS: [Kind; 7] =
    [Kind::Gloom, Kind::Bat, Kind::Toadstool, Kind::Ghost, Kind::Brute, Kind::Elite, Kind::Boss];

/// The emblems for menus, 48 pixels a side and sharp at four times that.
pub fn icons() -> emberloop::Result<Atlas> {
    const SIDE: f32 = 192.0;
    let corner = |index: usize| vec2((index % 6) as f32, (index / 6) as f32) * SIDE;
    let mut canvas = OffscreenCanvas::new(6 * SIDE as u32, 5 * SIDE as u32)?;
    for (index, (_, paint)) in emblems::ALL.iter().enumerate() {
        let at = corner(index) + SIDE / 2.0;
        Pen { canvas: &mut canvas, ink: 7.0 }.at(at.x, at.y, Vec2::splat(4.0), paint);
    }
    let (sheet, mut atlas) = (SpriteFrame::from(canvas.transfer_to_image()), Atlas::new());
    for (index, (name, _)) in emblems::ALL.iter().enumerate() {
        let part = Rect::from_corners(corner(index), corner(index) + SIDE);
        atlas.add_frame(*name, sheet.clone().part(part).resolution(4.0));
    }
    Ok(atlas)
}

/// The hero as large as `area`, from its paths.
pub fn portrait(canvas: &mut Canvas, area: Rect, phase: f32) {
    let (scale, at) = ((area.size().min_element() / 44.0).max(0.01), area.center());
    let mut pen = Pen { canvas, ink: 0.7 * scale };
    pen.at(at.x, at.y + 3.0 * scale, Vec2::splat(scale), |pen| creatures::hero(pen, phase));
}

#[derive(Clone, Copy)]
pub enum Thing {
    SmallGem,
    Gem,
    GreatGem,
    Coin,
    Heart,
    Lodestone,
    Chest,
    Wisp,
    Crescent,
    Rock,
}

/// In that order, each with its scale.
const THINGS: [(f32, Paint); 10] = [
    (0.3, |pen| emblems::gem(pen, 0x9dffd0, 0x18c080)),
    (0.38, |pen| emblems::gem(pen, 0xd8ff8a, 0x58c828)),
    (0.5, |pen| emblems::gem(pen, 0xa8f0ff, 0x2898ff)),
    (0.4, emblems::coin),
    (0.55, emblems::heart),
    (0.55, emblems::magnet),
    (0.95, emblems::chest),
    (0.62, emblems::wisp),
    (1.0, emblems::crescent),
    (0.9, emblems::rock),
];

/// The pictures of play, painted for one screen so that each of their pixels is one of its. They
/// are then sharp at any density, and are copied with no resampling, which is several times faster.
pub struct Sheet {
    /// Its pixels to a unit of the world.
    pub scale: f32,
    pub image: Image,
    pub ground: Image,
    /// Each foe's poses facing right and then left, and then the hero's.
    walkers: Vec<Rect>,
    things: Vec<Rect>,
    pub props: Vec<Rect>,
    /// From 0 to 9, and then again larger, for critical hits.
    pub digits: Vec<Rect>,
}

/// Hands out places on a canvas, row by row.
struct Shelves {
    canvas: OffscreenCanvas,
    scale: f32,
    next: Vec2,
    bottom: f32,
}

impl Shelves {
    fn add(&mut self, extent: Vec2, scale: Vec2, paint: impl FnOnce(&mut Pen)) -> Rect {
        let size = (extent * self.scale).ceil() * 2.0;
        if self.next.x + size.x > self.canvas.width() as f32 {
            self.next = vec2(0.0, self.bottom);
        }
        let place = Rect::from_corners(self.next, self.next + size);
        (self.next.x, self.bottom) = (place.right(), self.bottom.max(place.bottom()));
        let mut pen = Pen { canvas: &mut self.canvas, ink: 1.15 * self.scale };
        pen.at(place.center().x, place.center().y, scale * self.scale, paint);
        place
    }

    fn add_walker(&mut self, extent: Vec2, paint: impl Fn(&mut Pen, f32)) -> [Rect; 2 * POSES] {
        std::array::from_fn(|index| {
            let side = if index < POSES { 1.0 } else { -1.0 };
            let phase = index as f32 * math::TAU / POSES as f32;
            self.add(extent, vec2(side, 1.0), |pen| paint(pen, phase))
        })
    }

    fn add_digit(&mut self, digit: usize, size: f32, color: Color) -> Rect {
        self.add(vec2(0.45, 0.55) * size, Vec2::ONE, |Pen { canvas, .. }| {
            canvas.set_font(Font::new(size).weight(900));
            canvas.set_text_align(TextAlign::Center);
            canvas.set_line_join(LineJoin::Round);
            canvas.set_line_width(size / 4.5);
            canvas.set_stroke_style(Color::hex(INK));
            canvas.stroke_text(digit.to_string(), 0.0, 0.36 * size);
            canvas.set_fill_style(color);
            canvas.fill_text(digit.to_string(), 0.0, 0.36 * size);
        })
    }
}

impl Sheet {
    pub fn paint(scale: f32) -> emberloop::Result<Self> {
        // Each picture is rounded up to whole pixels, which tells most when they are tiny.
        let side = |units: f32| (units * scale) as u32 + 64;
        let canvas = OffscreenCanvas::new(side(1020.0), side(720.0))?;
        let mut shelves = Shelves { canvas, scale, next: Vec2::ZERO, bottom: 0.0 };
        let mut walkers = Vec::new();
        for kind in KINDS {
            let paint = |pen: &mut Pen, phase| creatures::foe(pen, kind, phase);
            walkers.extend(shelves.add_walker(creatures::extent(kind), paint));
        }
        walkers.extend(shelves.add_walker(vec2(20.0, 32.0), |pen, phase| {
            pen.at(0.0, -2.0, Vec2::splat(1.15), |pen| creatures::hero(pen, phase));
        }));
        let things = THINGS.map(|(size, paint)| {
            shelves.add(Vec2::splat(20.0 * size + 1.5), Vec2::splat(size), paint)
        });
        let props = ground::PROPS.map(|paint| shelves.add(Vec2::splat(26.0), Vec2::ONE, paint));
        let digits = Vec::from_iter((0..20).map(|index| match index {
            ..10 => shelves.add_digit(index, 16.0, Color::WHITE),
            _ => shelves.add_digit(index - 10, 22.0, super::GOLD),
        }));
        debug_assert!(shelves.bottom <= shelves.canvas.height() as f32, "the sheet is too small");

        let side = (ground::TILE * scale).round().max(1.0);
        let mut tile = OffscreenCanvas::new(side as u32, side as u32)?;
        Pen { canvas: &mut tile, ink: 1.0 }.at(
            0.0,
            0.0,
            Vec2::splat(side / ground::TILE),
            ground::tile,
        );
        let (image, ground) = (shelves.canvas.transfer_to_image(), tile.transfer_to_image());
        Ok(Self {
            scale,
            image,
            ground,
            walkers,
            things: things.into(),
            props: props.into(),
            digits,
        })
    }

    /// A foe, or with none the hero, after this many strides.
    pub fn walker(&self, kind: Option<Kind>, strides: f32, faces_left: bool) -> Rect {
        let row = 2 * kind.map_or(KINDS.len(), |kind| kind as usize) + usize::from(faces_left);
        self.walkers[row * POSES + (strides * POSES as f32) as usize % POSES]
    }

    pub fn thing(&self, thing: Thing) -> Rect {
        self.things[thing as usize]
    }
}
