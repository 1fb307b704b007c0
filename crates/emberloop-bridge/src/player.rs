//! Plays commands, and answers the host's questions.

use crate::commands::{Command, FIRST_OF_HOST, List};
use crate::drawing::draw;
use crate::images::Images;
use crate::slots::Slots;
use crate::surface::{Backing, Gpu, Renderers, Surface};
use crate::{BridgeError, Fault};
use emberloop_canvas::device::Stamp;
use emberloop_canvas::{Canvas, Image, PixelRect, Pixmap};
use emberloop_render::CpuRenderer;

/// The most pixels of all surfaces and images: 2 GiB, which is half of what wasm can address.
const MAX_PIXELS: u64 = 1 << 29;
/// What waits is drawn once it comes to this many words, counting the pixels of the dropped images
/// that it may hold. That bounds the memory of a script that never lets a frame end.
const MAX_WAITING_WORDS: u64 = 1 << 21;

/// The surfaces and images of one script.
pub struct Bridge<G: Gpu> {
    renderers: Renderers<G>,
    surfaces: Slots<Box<Surface<G>>>,
    selected: u32,
    images: Images,
    pixels: u64,
    waiting_words: u64,
    /// For [`read`](Self::read).
    spare: Vec<u32>,
}

impl<G: Gpu> Bridge<G> {
    /// A bridge with nothing in it, which draws on at most `threads`, or on all of them for 0.
    pub fn new(threads: usize) -> Self {
        Self {
            renderers: Renderers { cpu: CpuRenderer::new(threads), gpu: None },
            surfaces: Slots::new("surface"),
            selected: 0,
            images: Slots::new("image"),
            pixels: 0,
            waiting_words: 0,
            spare: Vec::new(),
        }
    }

    /// Gives it a GPU, or takes that away. The surfaces on the one before must then be
    /// [loaded](Self::load) again, on the CPU.
    pub fn set_gpu(&mut self, gpu: Option<G>) {
        self.renderers.gpu = gpu;
    }

    /// Plays a buffer. After an error the commands before it have taken effect, and it can go on
    /// being used.
    pub fn play(&mut self, buffer: &[u32]) -> Result<(), BridgeError> {
        self.play_with(buffer, |_, number, _| Err(Fault::Unknown("command", number)))
    }

    /// Plays a buffer that also has the host's own commands. `host` takes each from the words after
    /// its number.
    pub fn play_with(
        &mut self,
        buffer: &[u32],
        mut host: impl FnMut(&mut Self, u32, &mut List) -> Result<(), Fault>,
    ) -> Result<(), BridgeError> {
        let mut rest = buffer;
        self.waiting_words += buffer.len() as u64;
        while !rest.is_empty() {
            let mut start = rest.len();
            self.play_some(&mut rest, &mut start, &mut host)
                .map_err(|fault| BridgeError { word: buffer.len() - start, fault })?;
            if self.waiting_words > MAX_WAITING_WORDS {
                self.waiting_words = 0;
                for surface in self.surfaces.iter_mut() {
                    // A GPU that has failed says so when the host next asks for its pixels.
                    let _ = surface.render(&mut self.renderers);
                }
            }
        }
        Ok(())
    }

    /// Draws what waits on a surface, and gives a rectangle around all that has changed since the
    /// last call.
    pub fn take_changes(&mut self, surface: u32) -> Result<PixelRect, Fault> {
        let surface = self.surfaces.get_mut(surface)?;
        surface.render(&mut self.renderers)?;
        self.waiting_words = self.waiting_words.min(MAX_WAITING_WORDS / 8);
        Ok(std::mem::take(&mut surface.changed))
    }

    /// The straight colours, row by row, of an area that lies within a surface.
    pub fn read(&mut self, surface: u32, area: PixelRect) -> Result<&[u32], Fault> {
        let surface = self.surfaces.get_mut(surface)?;
        if area.is_empty() || !surface.bounds().contains(area) {
            return Err(Fault::WrongLength("rows"));
        }
        surface.read(&mut self.renderers, area, &mut self.spare)
    }

    /// Gives a surface the straight colours that the host already shows, beneath any drawing that
    /// waits. With `to_cpu`, it leaves the GPU.
    pub fn load(&mut self, surface: u32, colors: &[u32], to_cpu: bool) -> Result<(), Fault> {
        let surface = self.surfaces.get_mut(surface)?;
        let (width, height) = (surface.bounds().width(), surface.bounds().height());
        if to_cpu {
            surface.backing = Backing::Cpu(Image::from_pixmap(Pixmap::new(width, height)));
        }
        surface.write(&mut self.renderers, [0, 0, width], colors).map(drop)
    }

    /// The canvas of the selected surface, for a host's command that draws about as much as `words`
    /// of commands would.
    pub fn canvas(&mut self, words: usize) -> Result<&mut Canvas, Fault> {
        self.waiting_words += words as u64;
        Ok(&mut self.surfaces.get_mut(self.selected)?.canvas)
    }

    /// A surface with all that has been drawn on it. Drawing on it while this is held copies it.
    pub fn picture(&mut self, surface: u32) -> Result<Image, Fault> {
        self.surfaces.get_mut(surface)?.snapshot(&mut self.renderers)
    }

    /// One of the script's images.
    pub fn image(&self, image: u32) -> Result<&Image, Fault> {
        self.images.image(image)
    }

    /// Does what the command `SetRows` does.
    pub fn set_rows(&mut self, image: u32, y: u32, colors: List) -> Result<(), Fault> {
        self.images.set_rows(image, y, colors)
    }

    /// Whether it has no surface and no image.
    pub fn is_empty(&self) -> bool {
        self.pixels == 0
    }

    /// The GPU and a surface's pixels on it, to show them.
    pub fn on_gpu(&self, surface: u32) -> Option<(&G, &G::Pixels)> {
        match &self.surfaces.get(surface).ok()?.backing {
            Backing::Gpu(pixels) => Some((self.renderers.gpu.as_ref()?, pixels)),
            Backing::Cpu(_) => None,
        }
    }

    /// Plays the commands for the selected surface, and the first other one. `start` is left as the
    /// words that remained before the latest.
    fn play_some(
        &mut self,
        rest: &mut List,
        start: &mut usize,
        host: &mut impl FnMut(&mut Self, u32, &mut List) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Ok(surface) = self.surfaces.get_mut(self.selected) {
            draw(surface, &self.images, rest, start)?;
        }
        *start = rest.len();
        match rest.split_off_first() {
            None => Ok(()),
            Some(&number) if number < FIRST_OF_HOST => self.manage(Command::read(number, rest)?),
            Some(&number) => host(self, number, rest),
        }
    }

    fn manage(&mut self, command: Command) -> Result<(), Fault> {
        match command {
            Command::NewSurface { surface, width, height, is_opaque, is_on_gpu } => {
                let pixels = self.with_room_for(width, height)?;
                let gpu = is_on_gpu.then_some(&mut self.renderers);
                let place = self.surfaces.vacancy(surface)?;
                *place = Some(Box::new(Surface::new([width, height], is_opaque, gpu)?));
                self.pixels = pixels;
            }
            Command::DropSurface { surface } => {
                let mut surface = self.surfaces.remove(surface)?;
                surface.keep_clips(0);
                self.pixels -= surface.bounds().area();
            }
            Command::Select { surface } => {
                self.selected = surface;
                self.surfaces.get(surface)?;
            }
            Command::PutPixels { x, y, width, colors } => {
                let surface = self.surfaces.get_mut(self.selected)?;
                surface.render(&mut self.renderers)?;
                let area = surface.write(&mut self.renderers, [x, y, width], colors)?;
                surface.changed = surface.changed.union(area);
            }
            Command::NewImage { image, width, height } => {
                self.add_image(image, [width, height], |_| {
                    Ok(Image::from_pixmap(Pixmap::new(width, height)))
                })?;
            }
            Command::Snapshot { image, surface } => {
                let bounds = self.surfaces.get(surface)?.bounds();
                self.add_image(image, [bounds.width(), bounds.height()], |it| it.picture(surface))?;
            }
            Command::SetRows { image, y, colors } => self.images.set_rows(image, y, colors)?,
            Command::MakeMask { image } => self.images.make_mask(image)?,
            Command::DropImage { image } => {
                let pixels = self.images.image(image)?.pixmap().bounds().area();
                self.images.remove(image)?;
                (self.pixels, self.waiting_words) =
                    (self.pixels - pixels, self.waiting_words + pixels);
            }
            _ => return Err(Fault::Unknown("surface", self.selected)),
        }
        Ok(())
    }

    fn add_image(
        &mut self,
        number: u32,
        [width, height]: [u32; 2],
        make: impl FnOnce(&mut Self) -> Result<Image, Fault>,
    ) -> Result<(), Fault> {
        let pixels = self.with_room_for(width, height)?;
        let image = make(self)?;
        *self.images.vacancy(number)? = Some(Stamp::Picture(image));
        self.pixels = pixels;
        Ok(())
    }

    /// How many pixels there would be with these.
    fn with_room_for(&self, width: u32, height: u32) -> Result<u64, Fault> {
        if width.min(height) == 0 || !Pixmap::fits(width, height) {
            return Err(Fault::Size(width, height));
        }
        let pixels = self.pixels + u64::from(width) * u64::from(height);
        if pixels > MAX_PIXELS { Err(Fault::TooMany("pixels")) } else { Ok(pixels) }
    }
}
