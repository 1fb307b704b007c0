//! A whole screen of nodes, as a game uses it.

use super::control::Happening;
use super::layers::{Layer, Layers};
use super::pointers::Pointers;
use super::{Dialog, Id, Node};
use crate::WidgetStyle;
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Rect, StateHash};
use std::cell::RefCell;
use std::ops::{Index, IndexMut};

/// A screen of [`Node`]s, with any dialogs over it. It fills the safe area, follows a change of
/// that, and runs in real time whatever the game's time scale.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_ui::{*, layout::*};
/// # fn example(tick: &mut Tick) {
/// let menu = Node::column().centered().gap(12.0);
/// let mut ui = Ui::new(menu.child(Label::new("Ready?").id("title")).child(Button::new("Go").id("go")));
///
/// // In `update`, before the game reads its input:
/// ui.update(tick);
/// if ui.clicked("go") {
///     ui["title"].set_text("Go!");
/// }
/// # }
/// ```
#[derive(Clone, StateHash)]
pub struct Ui {
    pub(super) layers: Layers,
    pub(super) pointers: Pointers,
    pub(super) is_hud: bool,
    /// Whether a field's Tab has moved the focus, so that the next field is entered.
    pub(super) has_tabbed: bool,
    pub(super) events: Vec<(Option<Id>, Happening)>,
    /// The safe area that the layers are laid out for, unless they have changed since.
    #[state_hash(skip)]
    pub(super) arranged_for: Option<Rect>,
    /// A copy that is laid out for drawing when they are not, since `draw` must change no state.
    #[state_hash(skip)]
    preview: RefCell<Option<(Rect, Layers)>>,
}

impl Ui {
    /// A menu. The arrow keys and a gamepad move among its controls, and it scrolls if it must.
    pub fn new(root: impl Into<Node>) -> Self {
        Self { is_hud: false, ..Self::hud(root.into().into_page()) }
    }

    /// What stays over the game during play. Only its dialogs take the keys and a gamepad.
    pub fn hud(root: impl Into<Node>) -> Self {
        Self {
            layers: Layers::new(root.into()),
            pointers: Pointers::default(),
            is_hud: true,
            has_tabbed: false,
            events: Vec::new(),
            arranged_for: None,
            preview: RefCell::default(),
        }
    }

    /// The theme of all of it.
    #[must_use]
    pub fn style(mut self, style: &WidgetStyle) -> Self {
        self.set_style(style);
        self
    }

    /// Changes that.
    pub fn set_style(&mut self, style: &WidgetStyle) {
        self.changing().style = style.clone().into();
    }

    /// Describes the whole screen anew, as [`Node::replace`] does. It can be called in every tick.
    /// Give another page's root another id, so that it starts afresh.
    pub fn replace(&mut self, root: impl Into<Node>) {
        let root = if self.is_hud { root.into() } else { root.into().into_page() };
        self.changing().all[0].root.replace(root);
    }

    /// Opens a dialog over the rest. If one with its id is open, that is described anew.
    pub fn open(&mut self, dialog: Dialog) {
        let (modal, root) = dialog.into_parts();
        let layers = &mut self.changing().all;
        match layers.iter_mut().find(|layer| is_open_as(layer, modal.id)) {
            Some(layer) => {
                layer.root.replace(root);
                layer.modal = Some(modal);
            }
            None => layers.push(Layer::new(root, Some(modal))),
        }
    }

    /// Closes the dialog with this id, if it is open.
    pub fn close(&mut self, id: impl Into<Id>) {
        let id = id.into();
        self.changing().all.iter_mut().filter(|layer| is_open_as(layer, id)).for_each(Layer::close);
    }

    /// Whether the dialog with this id is open.
    pub fn is_open(&self, id: impl Into<Id>) -> bool {
        let id = id.into();
        self.layers.all.iter().any(|layer| is_open_as(layer, id))
    }

    /// Whether any is: the time to leave the game's world alone.
    pub fn has_dialog(&self) -> bool {
        self.layers.top() > 0
    }

    /// The node with this id, in the highest dialog that has one or else on the screen. A list's
    /// items are there only while they are in view. `ui[id]` panics where this gives `None`.
    pub fn get(&self, id: impl Into<Id>) -> Option<&Node> {
        let id = id.into();
        self.layers.all[self.layer_with(id)?].root.find(&|node| node.id == Some(id))
    }

    /// That node, to change.
    pub fn get_mut(&mut self, id: impl Into<Id>) -> Option<&mut Node> {
        let id = id.into();
        let layer = self.layer_with(id)?;
        self.changing().all[layer].root.find_mut(&|node| node.id == Some(id))
    }

    /// Whether this button was clicked in the latest update.
    pub fn clicked(&self, id: impl Into<Id>) -> bool {
        self.events.contains(&(Some(id.into()), Happening::Clicked))
    }

    /// The number of the button of this name that was, for ids such as `("level", 7)`.
    pub fn clicked_index(&self, name: &str) -> Option<usize> {
        self.index_of(name, Happening::Clicked)
    }

    /// Whether any button was: the time for a click's sound.
    pub fn any_clicked(&self) -> bool {
        self.events.iter().any(|(_, what)| *what == Happening::Clicked)
    }

    /// Whether the player changed this toggle, slider or text field in the latest update.
    pub fn changed(&self, id: impl Into<Id>) -> bool {
        self.events.contains(&(Some(id.into()), Happening::Changed))
    }

    /// The number of the control of this name that the player changed.
    pub fn changed_index(&self, name: &str) -> Option<usize> {
        self.index_of(name, Happening::Changed)
    }

    /// Whether the player pressed Enter in this text field in the latest update.
    pub fn submitted(&self, id: impl Into<Id>) -> bool {
        self.events.contains(&(Some(id.into()), Happening::Submitted))
    }

    /// Whether the player closed this dialog in the latest update, and not by one of its buttons.
    pub fn dismissed(&self, id: impl Into<Id>) -> bool {
        self.events.contains(&(Some(id.into()), Happening::Dismissed))
    }

    /// The id of the control that Enter or a gamepad's south button would work.
    pub fn focused(&self) -> Option<Id> {
        let Layer { root, focus, .. } = &self.layers.all[self.layers.top()];
        root.find(&|node| Some(node.key) == focus.key)?.id
    }

    /// Draws it, in screen coordinates.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        if self.arranged_for == Some(frame.safe_area) {
            return canvas.isolated(|canvas| self.layers.draw(canvas, frame));
        }
        let mut preview = self.preview.borrow_mut();
        preview.take_if(|(area, _)| *area != frame.safe_area);
        let (_, layers) = preview.get_or_insert_with(|| {
            let mut layers = self.layers.clone();
            layers.arrange(frame.safe_area);
            (frame.safe_area, layers)
        });
        canvas.isolated(|canvas| layers.draw(canvas, frame));
    }

    pub(super) fn changing(&mut self) -> &mut Layers {
        (self.arranged_for, *self.preview.get_mut()) = (None, None);
        &mut self.layers
    }

    fn index_of(&self, name: &str, wanted: Happening) -> Option<usize> {
        let ids = self.events.iter().filter(|(_, what)| *what == wanted).filter_map(|(id, _)| *id);
        ids.filter(|id| id.name == name).find_map(|id| id.index)
    }

    /// One that is closing still has what the player entered, so it is searched, but last.
    fn layer_with(&self, id: Id) -> Option<usize> {
        let has_it = |layer: &Layer| layer.root.find(&|node| node.id == Some(id)).is_some();
        let all = &self.layers.all;
        all.iter()
            .rposition(|layer| !layer.is_closing() && has_it(layer))
            .or_else(|| all.iter().rposition(has_it))
    }
}

fn is_open_as(layer: &Layer, id: Id) -> bool {
    layer.modal.is_some_and(|modal| modal.id == id && !modal.is_closing)
}

#[track_caller]
fn missing(id: Id) -> ! {
    panic!(
        "no node has the id {id}. For one that may be absent, such as a list's item, ask `Ui::get`"
    )
}

impl<I: Into<Id>> Index<I> for Ui {
    type Output = Node;

    #[track_caller]
    fn index(&self, id: I) -> &Node {
        let id = id.into();
        let Some(node) = self.get(id) else { missing(id) };
        node
    }
}

impl<I: Into<Id>> IndexMut<I> for Ui {
    #[track_caller]
    fn index_mut(&mut self, id: I) -> &mut Node {
        let id = id.into();
        let Some(node) = self.get_mut(id) else { missing(id) };
        node
    }
}

impl std::fmt::Debug for Ui {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Ui").field("dialogs", &self.layers.top()).finish_non_exhaustive()
    }
}
