//! Views, each of which is an XComponent and a thread that draws on it, joined by the component's
//! id. These calls are for the UI thread, and one for an id with no thread is lost.

use crate::component;
use crate::thread::{Command, Commands, Notice, ViewThread};
use std::cell::RefCell;
use std::collections::BTreeMap;

thread_local! {
    static SLOTS: RefCell<BTreeMap<String, Slot>> = const { RefCell::new(BTreeMap::new()) };
}

/// Whether the view has been started and not stopped.
pub fn is_started(id: &str) -> bool {
    with_slot(id, |slot| slot.thread.is_some())
}

/// Starts the view's thread, which outlives the component's surfaces.
pub fn start(id: &str, run: impl FnOnce(&Commands) + Send + 'static) -> Result<(), String> {
    let thread = ViewThread::start(run)?;
    with_slot(id, |slot| {
        slot.fault.iter().for_each(|cause| thread.send(Command::Fail(cause.clone())));
        thread.send(Command::InView(!slot.is_out_of_view));
        slot.surface.iter().for_each(|surface| surface.introduce_to(&thread));
        slot.thread = Some(thread);
    });
    Ok(())
}

/// Tells its thread to end, and waits for that.
pub fn stop(id: &str) {
    drop(with_slot(id, |slot| slot.thread.take()));
}

/// Passes a notice to its thread.
pub fn send(id: &str, notice: Notice) {
    with_slot(id, |slot| slot.send(Command::Pass(notice)));
}

/// Says whether its page is shown.
pub fn set_page_shown(id: &str, is_shown: bool) {
    with_slot(id, |slot| slot.send(Command::PageShown(is_shown)));
}

/// Says whether any of it is on the screen, as opposed to in a hidden tab.
pub fn set_in_view(id: &str, is_in_view: bool) {
    with_slot(id, |slot| slot.set_in_view(is_in_view));
}

/// Gives the device pixels to a logical one, and those under the system's bars and cutouts, from
/// the left clockwise.
pub fn set_metrics(id: &str, density: f32, insets: [f32; 4]) {
    with_slot(id, |slot| slot.send(Command::Metrics { density, insets }));
}

/// A component and a thread of one id. Either can come first, and either can go and come again.
#[derive(Default)]
pub(crate) struct Slot {
    /// The component's address, to know its callbacks by.
    pub component: Option<usize>,
    pub surface: Option<component::Attached>,
    /// Why the component can show nothing.
    pub fault: Option<String>,
    pub is_out_of_view: bool,
    pub thread: Option<ViewThread>,
}

impl Slot {
    pub fn send(&self, command: Command) {
        self.thread.iter().zip([command]).for_each(|(thread, command)| thread.send(command));
    }

    pub fn fail(&mut self, cause: String) {
        log::error!("{cause}");
        self.send(Command::Fail(cause.clone()));
        self.fault = Some(cause);
    }
}

/// Afterwards, slots with nothing left in them are dropped.
pub(crate) fn with_slots<R>(work: impl FnOnce(&mut BTreeMap<String, Slot>) -> R) -> R {
    SLOTS.with_borrow_mut(|slots| {
        let result = work(slots);
        slots.retain(|_, slot| slot.component.is_some() || slot.thread.is_some());
        result
    })
}

pub(crate) fn with_slot<R>(id: &str, work: impl FnOnce(&mut Slot) -> R) -> R {
    with_slots(|slots| work(slots.entry(id.into()).or_default()))
}
