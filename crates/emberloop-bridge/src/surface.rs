//! One canvas of the script's: its pixels, and the drawing that waits to go on them.

use crate::Fault;
use crate::commands::List;
use crate::pixels::{OPAQUE, is_opaque, premultiply, unpremultiply};
use emberloop_canvas::list::{Clip, DisplayList, can_erase};
use emberloop_canvas::{Canvas, FrameSetup, Image, PixelRect, Pixmap, device};
use emberloop_core::Color;
use emberloop_render::CpuRenderer;

/// As deep as saves can nest.
const MAX_CLIPS: usize = 65_536;

/// A host's GPU. Its errors are for people to read.
pub trait Gpu {
    /// One surface's pixels.
    type Pixels;

    /// Transparent pixels, as many as `area` has.
    fn new_pixels(&mut self, area: PixelRect) -> Result<Self::Pixels, String>;

    /// Replaces the part of `pixels` whose top left corner is `at`. It lies within them.
    fn write(&mut self, pixels: &mut Self::Pixels, at: [u32; 2], part: &Pixmap);

    /// Draws the commands of `list` over `pixels`.
    fn draw(&mut self, list: &DisplayList, pixels: &mut Self::Pixels) -> Result<(), String>;

    /// An area that lies within `pixels`.
    fn read(&mut self, pixels: &Self::Pixels, area: PixelRect) -> Pixmap;
}

/// The [`Gpu`] of a host that has none.
pub enum NoGpu {}

impl Gpu for NoGpu {
    type Pixels = ();

    fn new_pixels(&mut self, _: PixelRect) -> Result<(), String> {
        match *self {}
    }

    fn write(&mut self, _: &mut (), _: [u32; 2], _: &Pixmap) {}

    fn draw(&mut self, _: &DisplayList, _: &mut ()) -> Result<(), String> {
        match *self {}
    }

    fn read(&mut self, _: &(), _: PixelRect) -> Pixmap {
        match *self {}
    }
}

/// What all surfaces draw with, so that they share their caches.
pub(crate) struct Renderers<G> {
    pub cpu: CpuRenderer,
    pub gpu: Option<G>,
}

impl<G> Renderers<G> {
    fn gpu(&mut self) -> Result<&mut G, Fault> {
        self.gpu.as_mut().ok_or_else(|| Fault::Gpu("there is no GPU".into()))
    }
}

pub(crate) enum Backing<P> {
    Cpu(Image),
    Gpu(P),
}

pub(crate) struct Surface<G: Gpu> {
    pub canvas: Canvas,
    pub backing: Backing<G::Pixels>,
    /// What was in force before each of the clips.
    clips: Vec<Clip>,
    /// Whether it has no alpha channel, and whether every pixel has been found opaque all the same.
    is_opaque: bool,
    is_covered: bool,
    /// The pixels that have changed since the host last asked.
    pub changed: PixelRect,
}

impl<G: Gpu> Surface<G> {
    pub fn new(
        [width, height]: [u32; 2],
        is_opaque: bool,
        gpu: Option<&mut Renderers<G>>,
    ) -> Result<Self, Fault> {
        let (mut canvas, mut setup) = (Canvas::new(), FrameSetup::new(width, height));
        let backing = match gpu {
            Some(it) => Backing::Gpu(it.gpu()?.new_pixels(setup.clip).map_err(Fault::Gpu)?),
            None => Backing::Cpu(Image::from_pixmap(Pixmap::new(width, height))),
        };
        setup.background = if is_opaque { Color::BLACK } else { Color::TRANSPARENT };
        canvas.begin_frame(setup);
        device::keep_pixels(&mut canvas);
        let mut surface = Self {
            canvas,
            backing,
            clips: Vec::new(),
            is_opaque,
            is_covered: false,
            changed: PixelRect::default(),
        };
        if is_opaque {
            surface.canvas.reset();
        }
        Ok(surface)
    }

    pub fn bounds(&self) -> PixelRect {
        self.canvas.display_list().bounds()
    }

    pub fn note_clip(&mut self) -> Result<(), Fault> {
        if self.clips.len() == MAX_CLIPS {
            return Err(Fault::TooMany("clips"));
        }
        self.clips.push(device::clip(&self.canvas));
        Ok(())
    }

    pub fn keep_clips(&mut self, count: usize) {
        // The latest goes first, so that no long chain is dropped by recursion.
        while self.clips.len() > count
            && let Some(clip) = self.clips.pop()
        {
            device::set_clip(&mut self.canvas, clip);
        }
    }

    /// Draws what waits. If the GPU fails it goes on waiting, for the CPU to draw.
    pub fn render(&mut self, renderers: &mut Renderers<G>) -> Result<(), Fault> {
        let (list, bounds) = (self.canvas.display_list(), self.bounds());
        if list.commands.is_empty() {
            return Ok(());
        }
        let mut reach = PixelRect::default();
        match &mut self.backing {
            Backing::Cpu(image) => {
                for command in &list.commands {
                    self.is_covered &= !can_erase(command.composite);
                    if reach != bounds {
                        reach = reach.union(list.reach(command).intersect(bounds));
                    }
                }
                renderers.cpu.render_onto(list, image.pixmap_mut());
            }
            Backing::Gpu(pixels) => {
                reach = bounds;
                renderers.gpu()?.draw(list, pixels).map_err(Fault::Gpu)?;
            }
        }
        self.changed = self.changed.union(reach);
        self.canvas.discard_commands();
        Ok(())
    }

    /// Replaces whole rows of a rectangle, beneath any drawing that waits.
    pub fn write(
        &mut self,
        renderers: &mut Renderers<G>,
        [x, y, width]: [u32; 3],
        colors: List,
    ) -> Result<PixelRect, Fault> {
        let (bounds, columns) = (self.bounds(), width as usize);
        let height = colors.len().checked_div(columns).ok_or(Fault::WrongLength("rows"))?;
        let fits =
            |start: u32, length: usize, side: u32| u64::from(start) + length as u64 <= side.into();
        if !(height * columns == colors.len()
            && fits(x, columns, bounds.width())
            && fits(y, height, bounds.height()))
        {
            return Err(Fault::WrongLength("rows"));
        }
        self.is_covered = false;
        let convert = |colors: &[u32], out: &mut [u32]| match self.is_opaque {
            true => colors.iter().zip(out).for_each(|(color, out)| *out = color | OPAQUE),
            false => premultiply(colors, out),
        };
        match &mut self.backing {
            Backing::Cpu(image) => {
                let rows = image.pixmap_mut().pixels_mut().chunks_mut(bounds.width() as usize);
                for (row, colors) in rows.skip(y as usize).zip(colors.chunks(columns)) {
                    convert(colors, &mut row[x as usize..][..columns]);
                }
            }
            Backing::Gpu(pixels) => {
                let mut part = Pixmap::new(width, height as u32);
                convert(colors, part.pixels_mut());
                renderers.gpu()?.write(pixels, [x, y], &part);
            }
        }
        Ok(PixelRect::of_size(width, height as u32).translate(x as i32, y as i32))
    }

    /// The picture with all that has been drawn. Later drawing does not change it.
    pub fn snapshot(&mut self, renderers: &mut Renderers<G>) -> Result<Image, Fault> {
        self.render(renderers)?;
        let mut image = match &self.backing {
            Backing::Cpu(image) => image.clone(),
            Backing::Gpu(pixels) => {
                Image::from_pixmap(renderers.gpu()?.read(pixels, self.bounds()))
            }
        };
        if self.is_opaque && !is_opaque(image.pixmap().pixels()) {
            image.pixmap_mut().pixels_mut().iter_mut().for_each(|pixel| *pixel |= OPAQUE);
        }
        Ok(image)
    }

    /// The straight colours of an area that lies within it and is not empty, row by row. They are in
    /// `spare`, unless its own pixels will do.
    pub fn read<'a>(
        &'a mut self,
        renderers: &mut Renderers<G>,
        area: PixelRect,
        spare: &'a mut Vec<u32>,
    ) -> Result<&'a [u32], Fault> {
        self.render(renderers)?;
        spare.clear();
        match &self.backing {
            Backing::Cpu(image) => {
                let (stride, left) = (image.width() as usize, area.left as usize);
                let rows = &image.pixmap().pixels()
                    [area.top as usize * stride..area.bottom as usize * stride];
                if area.width() == image.width()
                    && (self.is_covered || rows.chunks(1024).all(is_opaque))
                {
                    self.is_covered |= area.height() == image.height();
                    return Ok(rows);
                }
                spare.reserve_exact(area.area() as usize);
                for row in rows.chunks(stride) {
                    spare.extend_from_slice(&row[left..area.right as usize]);
                }
            }
            Backing::Gpu(pixels) => spare.extend(renderers.gpu()?.read(pixels, area).pixels()),
        }
        match self.is_opaque || self.is_covered {
            true => spare.iter_mut().for_each(|pixel| *pixel |= OPAQUE),
            false => unpremultiply(spare),
        }
        Ok(spare)
    }
}
