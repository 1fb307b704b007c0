//! A tree of bounding boxes over the segments of colliders.

use super::segment::{Segment, Sweep};
use emberloop_core::Vec2;

/// Stored parent first, so that a search is one loop that skips the branches it misses.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// Kept between rebuilds for its memory.
    leaves: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    min: Vec2,
    max: Vec2,
    /// The fastest that anything in it moves, in pixels a second.
    speed: f32,
    /// The nodes in this branch, itself included.
    size: u32,
    /// Only a leaf's counts.
    segment: u32,
}

impl Node {
    fn leaf(index: usize, segment: &Segment) -> Self {
        let (min, max, speed) = segment.bounds();
        Self { min, max, speed, size: 1, segment: index as u32 }
    }

    fn join(self, other: Self) -> Self {
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        Self {
            min,
            max,
            speed: self.speed.max(other.speed),
            size: self.size + other.size + 1,
            segment: 0,
        }
    }
}

impl Tree {
    pub fn rebuild(&mut self, segments: &[Segment]) {
        self.nodes.clear();
        self.leaves.clear();
        self.leaves
            .extend(segments.iter().enumerate().map(|(index, segment)| Node::leaf(index, segment)));
        if !segments.is_empty() {
            grow(&mut self.nodes, &mut self.leaves);
        }
    }

    /// Visits every segment that the sweep could touch.
    #[inline]
    pub fn near(&self, sweep: &Sweep, mut visit: impl FnMut(usize)) {
        let (to, clearance) = (sweep.from + sweep.velocity * sweep.seconds, sweep.clearance());
        let (min, max) = (sweep.from.min(to) - clearance, sweep.from.max(to) + clearance);
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            let gap = (node.min - max).max(min - node.max).max_element();
            if gap > node.speed * sweep.until_end {
                next += node.size as usize;
                continue;
            }
            if node.size == 1 {
                visit(node.segment as usize);
            }
            next += 1;
        }
    }
}

/// Appends the branch over `leaves`, halving them across their longer side, and gives its root.
fn grow(nodes: &mut Vec<Node>, leaves: &mut [Node]) -> Node {
    let place = nodes.len();
    nodes.push(leaves[0]);
    if leaves.len() > 1 {
        let middle = |leaf: &Node| leaf.min + leaf.max;
        let bounds = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let (low, high) = leaves.iter().map(middle).fold(bounds, |(l, h), m| (l.min(m), h.max(m)));
        let (axis, half) = ((high - low).max_position(), leaves.len() / 2);
        leaves.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (first, second) = leaves.split_at_mut(half);
        nodes[place] = grow(nodes, first).join(grow(nodes, second));
    }
    nodes[place]
}
