//! Things that the script has numbered.

use crate::Fault;

/// The script uses numbers again, so they stay small.
const MOST: u32 = 1 << 20;

pub(crate) struct Slots<T> {
    name: &'static str,
    items: Vec<Option<T>>,
}

impl<T> Slots<T> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, items: Vec::new() }
    }

    #[inline]
    pub fn get(&self, number: u32) -> Result<&T, Fault> {
        let item = self.items.get(number as usize).and_then(Option::as_ref);
        item.ok_or(Fault::Unknown(self.name, number))
    }

    #[inline]
    pub fn get_mut(&mut self, number: u32) -> Result<&mut T, Fault> {
        let item = self.items.get_mut(number as usize).and_then(Option::as_mut);
        item.ok_or(Fault::Unknown(self.name, number))
    }

    /// The empty place for a new item.
    pub fn vacancy(&mut self, number: u32) -> Result<&mut Option<T>, Fault> {
        if number >= MOST || self.get(number).is_ok() {
            return Err(Fault::Unknown("free number", number));
        }
        self.items.resize_with(self.items.len().max(number as usize + 1), || None);
        Ok(&mut self.items[number as usize])
    }

    pub fn remove(&mut self, number: u32) -> Result<T, Fault> {
        let item = self.items.get_mut(number as usize).and_then(Option::take);
        item.ok_or(Fault::Unknown(self.name, number))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().flatten()
    }
}
