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
        self.motion.succeed(old.as_ref().map(|old| &old.motion));
        if let Some(old) = old {
            (self.key, self.place, self.screen) = (old.key, old.place, old.screen);
            (self.natural, self.arranged) = (old.natural, old.arranged);
            self.wants_focus |= old.wants_focus;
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
        let partners = pair(&self.children, old_children);
        let children = std::mem::take(&mut self.children).into_iter().zip(partners);
        self.children = children.map(|(child, old)| child.succeeding(old)).collect();
        self
    }
}

/// The old node, if any, that each new one goes on from. They are paired by their own ids, then by
/// the first id within them, and the rest in order.
fn pair(new: &[Node], old: Vec<Node>) -> Vec<Option<Node>> {
    let mut partners = Vec::from_iter(new.iter().map(|_| None));
    let mark = |node: &Node| {
        let id = node.find(&|node| node.id.is_some())?.id?;
        Some((node.id.is_some(), id.name, id.index))
    };
    let mut marked = BTreeMap::<_, Vec<_>>::new();
    for (at, node) in new.iter().enumerate().rev().filter(|_| !old.is_empty()) {
        marked.entry(mark(node)).or_default().push(at);
    }
    let mut rest = Vec::new();
    for node in old {
        match mark(&node).and_then(|mark| marked.get_mut(&Some(mark))?.pop()) {
            Some(at) => partners[at] = Some(node),
            None => rest.extend(Some(node).filter(|node| node.id.is_none())),
        }
    }
    let unpaired =
        partners.iter_mut().zip(new).filter(|(old, new)| old.is_none() && new.id.is_none());
    unpaired.zip(rest).for_each(|((partner, _), old)| *partner = Some(old));
    partners
}
