//! What a node takes over from the one that it replaces, so that a screen can be described anew in
//! any tick: its scrolling, focus, finger, caret and tweens, and its measurements.

use super::Node;
use std::any::Any;
use std::collections::BTreeMap;

impl Node {
    /// Makes it new to any tree, even if it is a copy of a node in one.
    pub(super) fn succeeding(mut self, old: Option<Self>) -> Self {
        let kind =
            |node: &Self| node.control.as_deref().map(|control| (control as &dyn Any).type_id());
        let is_alike = |old: &Self| {
            (old.id, kind(old), old.items.is_some()) == (self.id, kind(&self), self.items.is_some())
        };
        let (old, mut old_children) = (old.filter(is_alike), Vec::new());
        self.key = 0;
        if let Some(old) = old {
            (self.key, self.place, self.screen) = (old.key, old.place, old.screen);
            (self.natural, self.arranged) = (old.natural, old.arranged);
            self.wants_focus |= old.wants_focus;
            self.motion.succeed(old.motion);
            if let (Some(control), Some(old)) = (&mut self.control, &old.control) {
                control.follow(&**old);
            }
            if self.scroll.is_some() && old.scroll.is_some() {
                self.scroll = old.scroll;
            }
            old_children = old.children;
            if let (Some(items), Some(old)) = (&mut self.items, old.items) {
                (items.first, items.origin, items.are_outdated) = (old.first, old.origin, true);
                self.children = old_children;
                return self;
            }
        }
        self.motion.adopt();
        // Children with ids are paired by those, and the others in order.
        let mut by_id = BTreeMap::<_, Vec<_>>::new();
        for old in old_children.into_iter().rev() {
            by_id.entry(old.id.map(|id| (id.name, id.index))).or_default().push(old);
        }
        let mut older =
            |child: &Self| by_id.get_mut(&child.id.map(|id| (id.name, id.index)))?.pop();
        let pair = |child: Self| {
            let old = older(&child);
            child.succeeding(old)
        };
        self.children = std::mem::take(&mut self.children).into_iter().map(pair).collect();
        self
    }
}
