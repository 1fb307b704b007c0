//! An XComponent's callbacks, which all come on the UI thread.
//!
//! This is the route that API 12 has. The newer `OH_ArkUI_SurfaceHolder` would replace this file.

use super::thread::{Command, Notice, ViewThread};
use super::view::{Slot, with_slot, with_slots};
use super::window::NativeWindow;
use super::{checked, guarded, input, tolerate};
use emberloop_platform::HostEvent;
use ohos_sys::xcomponent::*;
use std::ffi::{CStr, c_void};
use std::time::Duration;

pub(super) type Component = *mut OH_NativeXComponent;

/// The longest id and its terminator. The system refuses a larger buffer than this.
const ID_BYTES: usize = 128 + 1;

/// Calls a function of the XComponent, whose status is checked.
macro_rules! component_call {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: this is the UI thread, the component and its window have not been destroyed, and
        // every other pointer is to something that outlives the call or, if it is kept, the program.
        super::checked(stringify!($function), unsafe { $function($($argument),*) })
    };
}

pub(super) use component_call;

/// The system keeps these pointers, and never writes through them.
static CALLBACKS: OH_NativeXComponent_Callback = OH_NativeXComponent_Callback {
    OnSurfaceCreated: Some(created),
    OnSurfaceChanged: Some(changed),
    OnSurfaceDestroyed: Some(destroyed),
    DispatchTouchEvent: Some(touched),
};
static MOUSE_CALLBACKS: OH_NativeXComponent_MouseEvent_Callback =
    OH_NativeXComponent_MouseEvent_Callback {
        DispatchMouseEvent: Some(moused),
        DispatchHoverEvent: Some(hovered),
    };

/// A surface that exists.
pub(super) struct Attached {
    /// The system frees it only after the surface has been destroyed.
    component: Component,
    window: NativeWindow,
    size: [u32; 2],
    is_shown: bool,
    has_frames: bool,
    input: input::Translator,
}

impl Attached {
    pub fn introduce_to(&self, thread: &ViewThread) {
        thread.send(Command::Attach(self.window.clone()));
        thread.send(Command::SurfaceShown(self.is_shown));
        thread.send(Command::Resized(self.size));
    }
}

pub(super) fn adopt(component: Component) -> Result<(), String> {
    let mut id = [0u8; ID_BYTES];
    let mut length = id.len() as u64;
    component_call!(OH_NativeXComponent_GetXComponentId(
        component,
        id.as_mut_ptr().cast(),
        &raw mut length
    ))?;
    let id = CStr::from_bytes_until_nul(&id).unwrap_or_default().to_string_lossy();
    // A component that has gone may have had the same address.
    with_slots(|slots| {
        slots
            .values_mut()
            .for_each(|slot| _ = slot.component.take_if(|old| *old == component.addr()))
    });
    with_slot(&id, |slot| {
        // The new component can come before the one that it replaces has gone.
        slot.detach();
        (slot.component, slot.fault) = (Some(component.addr()), None);
        let callbacks = (&raw const CALLBACKS).cast_mut();
        component_call!(OH_NativeXComponent_RegisterCallback(component, callbacks))
            .unwrap_or_else(|cause| slot.fail(cause));
    });
    let optional = [
        component_call!(OH_NativeXComponent_RegisterSurfaceShowCallback(
            component,
            Some(shown::<true>)
        )),
        component_call!(OH_NativeXComponent_RegisterSurfaceHideCallback(
            component,
            Some(shown::<false>)
        )),
        component_call!(OH_NativeXComponent_RegisterMouseEventCallback(
            component,
            (&raw const MOUSE_CALLBACKS).cast_mut()
        )),
        component_call!(OH_NativeXComponent_RegisterKeyEventCallback(component, Some(keyed))),
        component_call!(OH_NativeXComponent_RegisterFocusEventCallback(
            component,
            Some(focused::<true>)
        )),
        component_call!(OH_NativeXComponent_RegisterBlurEventCallback(
            component,
            Some(focused::<false>)
        )),
    ];
    optional.into_iter().for_each(|outcome| _ = tolerate(outcome));
    Ok(())
}

/// Does `work` with the component's slot, if it still has one.
fn on(component: Component, work: impl FnOnce(&mut Slot)) {
    guarded(|| {
        with_slots(|slots| {
            slots.values_mut().find(|slot| slot.component == Some(component.addr())).map(work)
        })
    });
}

impl Slot {
    /// Returns once the view's thread has let go of the window.
    fn detach(&mut self) {
        self.ask_for_frames(false);
        if self.surface.take().is_some() {
            self.send(Command::Detach);
            self.thread.iter().for_each(ViewThread::wait);
        }
    }

    pub fn set_in_view(&mut self, is_in_view: bool) {
        self.is_out_of_view = !is_in_view;
        self.send(Command::InView(is_in_view));
        self.ask_for_frames_if_seen();
    }

    /// A surface that cannot be seen asks for no frames, so that nothing wakes for it.
    fn ask_for_frames_if_seen(&mut self) {
        let is_shown = self.surface.as_ref().is_some_and(|surface| surface.is_shown);
        self.ask_for_frames(is_shown && !self.is_out_of_view);
    }

    fn ask_for_frames(&mut self, wanted: bool) {
        let Some(surface) = self.surface.as_mut().filter(|surface| surface.has_frames != wanted)
        else {
            return;
        };
        let component = surface.component;
        if !wanted {
            surface.has_frames =
                tolerate(component_call!(OH_NativeXComponent_UnregisterOnFrameCallback(component)))
                    .is_none();
            return;
        }
        let mut range = OH_NativeXComponent_ExpectedRateRange { min: 60, max: 120, expected: 120 };
        tolerate(component_call!(OH_NativeXComponent_SetExpectedFrameRateRange(
            component,
            &raw mut range
        )));
        match component_call!(OH_NativeXComponent_RegisterOnFrameCallback(
            component,
            Some(refreshed)
        )) {
            Ok(()) => surface.has_frames = true,
            Err(cause) => self.fail(cause),
        }
    }

    fn pass_input(
        &mut self,
        read: impl FnOnce(&mut input::Translator) -> Result<Vec<HostEvent>, String>,
    ) {
        let events = self.surface.as_mut().and_then(|surface| tolerate(read(&mut surface.input)));
        events
            .into_iter()
            .flatten()
            .for_each(|event| self.send(Command::Pass(Notice::Event(event))));
    }
}

fn size_of_surface(component: Component, window: *mut c_void) -> Result<[u32; 2], String> {
    let (mut width, mut height) = (0, 0);
    component_call!(OH_NativeXComponent_GetXComponentSize(
        component,
        window,
        &raw mut width,
        &raw mut height
    ))?;
    Ok([width, height].map(|side| side.min(u16::MAX.into()) as u32))
}

unsafe extern "C" fn created(component: Component, window: *mut c_void) {
    on(component, |slot| {
        slot.detach();
        let surface = checked("creating the surface", window.is_null().into())
            .and_then(|()| size_of_surface(component, window));
        let Ok(size) = surface.map_err(|cause| slot.fail(cause)) else { return };
        // SAFETY: `detach` takes it back from the thread before the window goes.
        let window = unsafe { NativeWindow::new(window) };
        let surface = slot.surface.insert(Attached {
            component,
            window,
            size,
            is_shown: true,
            has_frames: false,
            input: Default::default(),
        });
        slot.thread.iter().for_each(|thread| surface.introduce_to(thread));
        slot.ask_for_frames_if_seen();
    });
}

unsafe extern "C" fn changed(component: Component, window: *mut c_void) {
    on(component, |slot| {
        if let (Some(surface), Some(size)) =
            (&mut slot.surface, tolerate(size_of_surface(component, window)))
        {
            surface.size = size;
            slot.send(Command::Resized(size));
        }
    });
}

unsafe extern "C" fn destroyed(component: Component, _: *mut c_void) {
    on(component, |slot| {
        slot.detach();
        // A component has one surface in its life.
        (slot.component, slot.fault) = (None, None);
    });
}

unsafe extern "C" fn shown<const SHOWN: bool>(component: Component, _: *mut c_void) {
    on(component, |slot| {
        slot.surface.iter_mut().for_each(|surface| surface.is_shown = SHOWN);
        slot.send(Command::SurfaceShown(SHOWN));
        slot.ask_for_frames_if_seen();
        if !SHOWN {
            // The system frees every buffer when this returns, even one that is being written.
            slot.thread.iter().for_each(ViewThread::wait);
        }
    });
}

unsafe extern "C" fn refreshed(component: Component, nanos: u64, _target: u64) {
    on(component, |slot| {
        slot.pass_input(|input| Ok(input.finish_frame()));
        slot.send(Command::Pass(Notice::Refresh(Duration::from_nanos(nanos))));
    });
}

unsafe extern "C" fn focused<const FOCUSED: bool>(component: Component, _: *mut c_void) {
    on(component, |slot| slot.send(Command::Pass(Notice::Event(HostEvent::Focus(FOCUSED)))));
}

unsafe extern "C" fn touched(component: Component, window: *mut c_void) {
    on(component, |slot| slot.pass_input(|input| input.touch(component, window)));
}

unsafe extern "C" fn moused(component: Component, window: *mut c_void) {
    on(component, |slot| slot.pass_input(|_| input::mouse(component, window)));
}

unsafe extern "C" fn keyed(component: Component, _: *mut c_void) {
    on(component, |slot| slot.pass_input(|_| input::key(component)));
}

unsafe extern "C" fn hovered(_: Component, _: bool) {}
