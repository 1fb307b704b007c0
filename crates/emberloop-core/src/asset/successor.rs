//! How a copy that a game took of an asset, or of a part of one, follows a reload.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock, Weak};

/// A link to the value that has replaced its owner. Clones share it. The default
/// never leads anywhere, and costs one comparison to follow.
pub struct Successor<T>(Option<Arc<OnceLock<T>>>);

impl<T> Successor<T> {
    /// Whether it can ever lead anywhere.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// The replacement, if there is one yet.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.0.as_ref()?.get()
    }

    /// The end of the chain of replacements, each of which has the next in its `link`.
    #[inline]
    pub fn last(&self, link: impl Fn(&T) -> &Self) -> Option<&T> {
        let mut last = self.get()?;
        while let Some(newer) = link(last).get() {
            last = newer;
        }
        Some(last)
    }
}

impl<T> Clone for Successor<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Successor<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// It is no part of its owner's value.
impl<T> PartialEq for Successor<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Successor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Successor")
    }
}

/// The loader's end of a [`Successor`]. It keeps nothing alive.
pub(super) trait Link: Send + Sync {
    /// Whether anything still holds the other end, and that leads nowhere yet.
    fn is_waiting(&self) -> bool;
    /// Points it at its part of a reloaded asset, if that has the part.
    fn offer(&self, asset: &dyn Any);
}

impl<T, Pick> Link for (Weak<OnceLock<T>>, Pick)
where
    T: Send + Sync,
    Pick: Fn(&dyn Any) -> Option<T> + Send + Sync,
{
    fn is_waiting(&self) -> bool {
        self.0.upgrade().is_some_and(|place| place.get().is_none())
    }

    fn offer(&self, asset: &dyn Any) {
        if let Some(place) = self.0.upgrade()
            && let Some(newer) = self.1(asset)
        {
            place.get_or_init(|| newer);
        }
    }
}

pub(super) fn open<A: Any, T: Send + Sync + 'static>(
    pick: impl Fn(&A) -> Option<T> + Send + Sync + 'static,
) -> (Successor<T>, Box<dyn Link>) {
    let place = Arc::new(OnceLock::<T>::new());
    let link = (Arc::downgrade(&place), move |asset: &dyn Any| pick(asset.downcast_ref()?));
    (Successor(Some(place)), Box::new(link))
}
