//! Layouts, on an 800x600 screen unless a test says otherwise.

mod boxes;
mod fields;
mod focus;
mod labels;
mod pages;
mod random;
mod scrolling;

pub use crate::support::*;
pub use emberloop_core::text_entry::{self, Keyboard, TextEvent, TextState};
pub use emberloop_sprite::Tween;
pub use emberloop_ui::layout::*;

pub struct Rig {
    pub driver: TestDriver,
    pub ui: Ui,
}

impl Rig {
    pub fn new(root: impl Into<Node>) -> Self {
        Self::of(Ui::new(root))
    }

    pub fn of(ui: Ui) -> Self {
        let mut rig = Self { driver: TestDriver::new(60), ui };
        rig.run(1);
        rig
    }

    pub fn tick(&mut self) -> &mut Tick {
        let tick = self.driver.tick();
        self.ui.update(tick);
        tick
    }

    pub fn run(&mut self, ticks: usize) -> &mut Ui {
        (0..ticks).for_each(|_| _ = self.tick());
        &mut self.ui
    }

    pub fn send(&mut self, event: Event) -> &mut Ui {
        self.driver.send(event);
        self.run(1)
    }

    pub fn touch(&mut self, phase: PointerPhase, at: impl Into<Vec2>) -> &mut Ui {
        self.send(Event::pointer(PointerId::Touch(0), phase, at))
    }

    pub fn tap(&mut self, id: impl Into<Id>) -> &mut Ui {
        let at = self.ui[id].rect().center();
        self.touch(Down, at);
        self.touch(Up, at)
    }

    /// Moves a finger by `step` in each of `ticks`, and leaves it down. Gives where it is.
    pub fn drag(&mut self, from: impl Into<Vec2>, step: impl Into<Vec2>, ticks: u32) -> Vec2 {
        let (from, step) = (from.into(), step.into());
        self.touch(Down, from);
        (1..=ticks).for_each(|count| _ = self.touch(Move, from + step * count as f32));
        from + step * ticks as f32
    }

    pub fn key(&mut self, key: Key) -> &mut Ui {
        self.driver.send(Event::KeyDown(key));
        self.send(Event::KeyUp(key))
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Ui {
        let safe_area = Rect::new(0.0, 0.0, width, height);
        self.send(Event::View { size: safe_area.size(), safe_area })
    }

    pub fn picture(&self) -> Image {
        let frame = self.driver.frame(1.0);
        picture(frame.size.x as u32, frame.size.y as u32, |canvas| self.ui.draw(canvas, &frame))
    }
}

/// The box around all that is drawn.
pub fn ink(image: &Image) -> Rect {
    let (width, all) = (image.width() as usize, pixels(image));
    let inked = all.iter().enumerate().filter(|(_, pixel)| pixel[3] > 40);
    let squares =
        inked.map(|(at, _)| Rect::new((at % width) as f32, (at / width) as f32, 1.0, 1.0));
    squares.reduce(Rect::union).unwrap_or_default()
}

pub fn block(id: &'static str, width: f32, height: f32) -> Node {
    Node::column().size(width, height).id(id)
}
