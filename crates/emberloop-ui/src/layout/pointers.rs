//! Deciding whose each finger is: a control's, or a scroller's that takes it away.

use super::Node;
use super::control::Role;
use super::target::{Target, hit, place_of, scrollers};
use crate::gesture::velocity::Trail;
use crate::widget::base::{SLIP, finger_pixel};
use emberloop_core::{
    Input, Pointer, PointerId, PointerPhase, Rect, StateHash, Tick, Vec2, capture,
};

/// How far a finger moves before it scrolls, in screen pixels.
const SLOP: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Use {
    /// It is on this node, in something that could scroll.
    Undecided(u64),
    Control(u64),
    Scrolling(u64),
    Bar(u64),
    /// It landed beside a dialog.
    Outside,
    Nothing,
}

#[derive(Clone, Debug, StateHash)]
struct Grip {
    contact: (PointerId, f64),
    usage: Use,
    trail: Trail,
}

#[derive(Clone, Debug, Default, StateHash)]
pub(super) struct Pointers(Vec<Grip>);

/// What pointers did in one tick.
#[derive(Default)]
pub(super) struct Touches {
    /// A control's key, the pointer that works it, and whether that is on it.
    pub held: Vec<(u64, Pointer, bool)>,
    /// The scrollers that a finger holds.
    pub scrolled: Vec<u64>,
    pub hovered: Option<u64>,
    /// Whether one landed anywhere, and the control that it was on.
    pub landed: Option<Option<u64>>,
    pub is_outside_tapped: bool,
}

/// The tree that takes input, as it is on the screen.
pub(super) struct Surface<'a> {
    pub root: &'a mut Node,
    pub targets: &'a [Target],
    pub is_modal: bool,
    /// Whether a tap that lands beside it now is to close it.
    pub is_dismissible: bool,
}

impl Surface<'_> {
    fn is_ours(&self, input: &Input, point: Vec2, finger: f32) -> bool {
        let is_nearest = |target: &Target| {
            let (drawn, reach) = (target.shown(), target.reach(finger));
            drawn.contains(point)
                || capture::gap_if_nearest(input, point, (drawn, 0.0), reach, Some(drawn)).is_some()
        };
        self.is_modal
            || hit(self.targets, point, finger).is_some_and(|at| is_nearest(&self.targets[at]))
            || input.mouse_position() == Some(point) && self.bar_at(point).is_some()
    }

    fn bar_at(&self, point: Vec2) -> Option<u64> {
        let is_free = hit(self.targets, point, 0.0).is_none_or(|at| self.targets[at].is_backdrop());
        self.targets
            .iter()
            .rfind(|target| is_free && target.bar.contains(point))
            .map(|target| target.key)
    }

    fn first_use(&mut self, pointer: &Pointer, finger: f32) -> Use {
        let (targets, is_mouse) = (self.targets, pointer.id == PointerId::Mouse);
        if let Some(key) = self.bar_at(pointer.start).filter(|_| is_mouse) {
            return Use::Bar(key);
        }
        let Some(at) = hit(targets, pointer.start, finger) else {
            let is_outside = self.is_dismissible && !self.root.screen.contains(pointer.start);
            return if is_outside { Use::Outside } else { Use::Nothing };
        };
        let Target { key, role, .. } = targets[at];
        for Target { key, .. } in scrollers(targets, at).map(|at| targets[at]) {
            if self.root.scroll_of(key).is_some_and(|scroll| scroll.is_flying()) {
                return Use::Scrolling(key);
            }
        }
        match role {
            Role::Stick | Role::Slide => Use::Control(key),
            Role::Drag | Role::Field(_) if is_mouse => Use::Control(key),
            _ if scrollers(targets, at).next().is_none() => Use::Control(key),
            _ => Use::Undecided(key),
        }
    }

    /// What a pointer that landed on `at` is for, now that it has moved this far.
    fn decide(&mut self, at: usize, moved: Vec2, slop: f32) -> Option<Use> {
        let (targets, main) = (self.targets, usize::from(moved.y.abs() > moved.x.abs()));
        if matches!(targets[at].role, Role::Drag | Role::Field(_)) && main == 0 {
            return (moved.x.abs() > slop).then_some(Use::Control(targets[at].key));
        }
        let along = |axis: usize| {
            let mut same = scrollers(targets, at)
                .map(|at| targets[at])
                .filter(move |t| t.scrolls == Some(axis));
            same.next().filter(|_| moved[axis].abs() > slop)
        };
        let key = along(main).or(along(1 - main))?.key;
        Some(if self.root.scroll_of(key)?.is_held() { Use::Nothing } else { Use::Scrolling(key) })
    }

    fn turn_wheel(&mut self, tick: &mut Tick) {
        let (targets, wheel) = (self.targets, tick.input.wheel());
        let under = match tick.input.mouse_position() {
            _ if wheel == Vec2::ZERO => None,
            Some(mouse) => hit(targets, mouse, 0.0).filter(|at| targets[*at].role != Role::Stick),
            None => targets.iter().rposition(|target| target.scrolls.is_some()),
        };
        if under.is_some() || self.is_modal {
            capture::take_wheel(&mut tick.input);
        }
        let around = Vec::from_iter(
            under.into_iter().flat_map(|at| scrollers(targets, at)).map(|at| targets[at]),
        );
        // Most wheels only turn one way, so a row that is in no column answers to that.
        let is_in_column = around.iter().any(|target| target.scrolls == Some(1));
        for Target { key, scrolls, .. } in around {
            let turned = if is_in_column { wheel[scrolls.unwrap_or(1)] } else { wheel.x + wheel.y };
            if let Some(scroll) = self.root.scroll_of(key).filter(|scroll| scroll.can_move(turned))
            {
                return scroll.glide_by(turned.into());
            }
        }
    }
}

impl Pointers {
    /// Takes the pointers that land on `surface`, scrolls it, and says what its controls have.
    pub fn update(&mut self, mut surface: Surface, tick: &mut Tick) -> Touches {
        let (targets, finger) = (surface.targets, finger_pixel(tick));
        let mouse = tick.input.mouse_position().and_then(|mouse| hit(targets, mouse, 0.0));
        let mut touches =
            Touches { hovered: mouse.map(|at| targets[at].key), ..Touches::default() };
        if tick.input.all_pointers().iter().any(|pointer| pointer.pressed) {
            touches.landed = Some(None);
        }
        while let Some(pointer) = capture::capture_landed(&mut tick.input, |input, point| {
            surface.is_ours(input, point, finger)
        }) {
            let mut usage = surface.first_use(&pointer, finger);
            if self.0.iter().any(|grip| grip.usage == usage && is_down(&tick.input, grip)) {
                usage = Use::Nothing;
            }
            if let Use::Control(key) | Use::Undecided(key) = usage {
                touches.landed = Some(Some(key));
            }
            let trail = Trail::new(pointer.start_time, pointer.start);
            self.0.push(Grip { contact: (pointer.id, pointer.start_time), usage, trail });
        }
        self.0.retain_mut(|grip| grip.follow(&mut surface, &mut touches, tick));
        surface.turn_wheel(tick);
        touches
    }
}

fn is_down(input: &Input, grip: &Grip) -> bool {
    input.all_pointers().iter().any(|p| p.held && (p.id, p.start_time) == grip.contact)
}

impl Grip {
    /// Gives whether it lasts into the next tick.
    fn follow(&mut self, surface: &mut Surface, touches: &mut Touches, tick: &Tick) -> bool {
        let (targets, finger) = (surface.targets, finger_pixel(tick));
        let mut all =
            tick.input.all_pointers().iter().filter(|p| (p.id, p.start_time) == self.contact);
        let Some(mut pointer) = all.next_back().copied() else { return false };
        let mut now = tick.real_time;
        for sample in capture::samples_of(&tick.input, &pointer) {
            now = sample.time;
            if sample.phase == PointerPhase::Move {
                self.trail.push(sample.time, sample.position);
            }
        }
        let (moved, slop) = (pointer.position - pointer.start, SLOP * tick.input.screen_pixel());
        if let Use::Undecided(key) = self.usage {
            let at = place_of(targets, key);
            if let Some(usage) = at.map_or(Some(Use::Nothing), |at| surface.decide(at, moved, slop))
            {
                self.usage = usage;
                pointer.delta = moved - moved.clamp(Vec2::splat(-slop), Vec2::splat(slop));
                pointer.pressed = true;
            }
        }
        let (Use::Undecided(key) | Use::Control(key) | Use::Scrolling(key) | Use::Bar(key)) =
            self.usage
        else {
            touches.is_outside_tapped |= self.usage == Use::Outside
                && pointer.released
                && !pointer.cancelled
                && !surface.root.screen.contains(pointer.position);
            return pointer.held;
        };
        let Some(mut target) = place_of(targets, key).map(|at| targets[at]) else {
            return pointer.held;
        };
        match (self.usage, target.role) {
            (Use::Scrolling(_) | Use::Bar(_), _) => {
                self.scroll(surface.root, &target, &pointer, now, tick);
                touches.scrolled.push(key);
            }
            // A slider or a field waits to see whether the finger scrolls.
            (Use::Undecided(_), Role::Drag | Role::Field(_)) if pointer.held => {}
            (usage, role) => {
                pointer.pressed |=
                    matches!((usage, role), (Use::Undecided(_), Role::Drag | Role::Field(_)));
                let under = hit(targets, pointer.position, finger).map(|at| targets[at]);
                if let Some(next) =
                    under.filter(|next| (role, next.role) == (Role::Slide, Role::Slide))
                {
                    (target, self.usage) = (next, Use::Control(next.key));
                }
                // It may be the control that has moved, as when a keyboard goes away.
                let is_under =
                    moved.length() <= slop || slip(&target, finger).contains(pointer.position);
                touches.held.push((target.key, pointer, is_under && !pointer.cancelled));
            }
        }
        pointer.held
    }

    fn scroll(&self, root: &mut Node, target: &Target, pointer: &Pointer, now: f64, tick: &Tick) {
        let (Some(scroll), Some(axis)) = (root.scroll_of(target.key), target.scrolls) else {
            return;
        };
        scroll.begin(tick);
        if let Use::Bar(_) = self.usage {
            let share =
                (pointer.position - target.rect.position())[axis] / target.rect.size()[axis];
            let bar = super::draw::bar_length(scroll) / scroll.view;
            return scroll.jump_to(f64::from((share - bar / 2.0) / (1.0 - bar)) * scroll.limit);
        }
        scroll.drag(-pointer.delta[axis] / target.scale);
        if !pointer.held {
            let speed = if pointer.cancelled { 0.0 } else { self.trail.velocity(now)[axis] };
            scroll.release(-speed / target.scale);
        }
    }
}

fn slip(target: &Target, finger: f32) -> Rect {
    target.reach(finger).inflate(SLIP * finger)
}
