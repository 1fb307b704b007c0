//! Moving among controls by keyboard and gamepad.

use super::Node;
use super::control::Role;
use super::target::{Target, place_of, scrollers};
use emberloop_core::{Key, Rect, StateHash, Tick, Vec2, capture};

const CONFIRM: [Key; 4] = [Key::Enter, Key::NumpadEnter, Key::Space, Key::PadSouth];
/// The seconds before a held direction repeats, and then between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.09;
/// How far a direction scrolls where there is no control to go to, in pixels.
const SCROLL_STEP: f32 = 56.0;
/// The room that is kept in view around the focus, in pixels.
const MARGIN: f32 = 12.0;

/// Which control of one layer the keys work.
#[derive(Clone, Debug, Default, StateHash)]
pub(super) struct Focus {
    pub key: Option<u64>,
    /// Whether its ring is drawn: only once the player has used keys.
    pub is_shown: bool,
    /// Whether the game has put it where it is.
    is_chosen: bool,
    /// Where it last was, for when its node has gone.
    last: Option<Rect>,
    /// The direction that is held, and the seconds until it repeats.
    held: Vec2,
    wait: f32,
}

/// What keys do to the focused control in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Keys {
    pub is_confirmed: bool,
    pub is_confirming: bool,
    pub is_entered: bool,
    pub nudge: f32,
}

/// The places of the controls that can have the focus, and of scrollers with none in them.
fn focusable(targets: &[Target]) -> Vec<usize> {
    let is_control =
        |t: &Target| t.is_enabled && matches!(t.role, Role::Press | Role::Drag | Role::Field(_));
    let mut can = Vec::from_iter(targets.iter().map(|t| is_control(t) || t.scrolls.is_some()));
    for (at, target) in targets.iter().enumerate().rev() {
        if can[at] {
            target
                .scroller
                .into_iter()
                .flat_map(|at| scrollers(targets, at))
                .for_each(|at| can[at] = false);
        }
    }
    (0..targets.len()).filter(|at| can[*at]).collect()
}

/// How far `to` is from `from` for a move this way along `axis`, if it lies that way.
fn cost(from: Rect, to: Rect, axis: usize, sign: f32) -> Option<f32> {
    // Right goes from a card to a button on it, and Left comes back.
    let (outer, inner) = if sign > 0.0 { (from, to) } else { (to, from) };
    let is_on_it = inner.corners().iter().all(|corner| outer.inflate(0.5).contains(*corner));
    if axis == 0 && outer != inner && is_on_it {
        return Some(1e-3 * (inner.x - outer.x));
    }
    let (between, halves) = (to.center() - from.center(), (from.size() + to.size()) / 2.0);
    let gap = between[axis] * sign - halves[axis];
    let aside = (between[1 - axis].abs() - halves[1 - axis]).max(0.0);
    let lies_that_way =
        gap > -from.size().min(to.size())[axis] / 2.0 && (axis == 1 || aside <= gap.max(1.0));
    // Left and Right keep to the row for as long as that goes on.
    let detour = if axis == 0 && aside > 0.0 { 1e4 } else { 0.0 };
    lies_that_way.then(|| detour + gap.max(0.0) + 3.0 * aside + 0.01 * between[1 - axis].abs())
}

fn cheapest(
    places: impl Iterator<Item = usize>,
    cost: impl Fn(usize) -> Option<f32>,
) -> Option<usize> {
    places
        .filter_map(|at| Some((at, cost(at)?)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(at, _)| at)
}

/// Scrolls so that the target at this place comes into view.
pub(super) fn reveal(root: &mut Node, targets: &[Target], at: usize) {
    let mut rect = targets[at].rect.inflate(MARGIN);
    for outer in scrollers(targets, at).filter(|outer| *outer != at).map(|at| targets[at]) {
        let (Some(scroll), Some(axis)) = (root.scroll_of(outer.key), outer.scrolls) else {
            continue;
        };
        let before = (rect.position() - outer.rect.position())[axis];
        let distance = (before + (rect.size() - outer.rect.size())[axis]).max(0.0).min(before);
        if distance != 0.0 {
            scroll.glide_to(scroll.offset + f64::from(distance / outer.scale));
        }
        rect = rect.translate(-Vec2::AXES[axis] * distance);
    }
}

impl Focus {
    pub fn update(&mut self, root: &mut Node, targets: &[Target], tick: &mut Tick) -> Keys {
        let (way, was_shown) = (self.direction(tick), self.is_shown);
        self.is_shown = capture::prefers_keys(&tick.input);
        if !self.is_shown {
            return Keys::default();
        }
        let all = focusable(targets);
        let Some(at) = self.keep(root, targets, &all) else {
            self.is_shown = false;
            return Keys::default();
        };
        let mut keys = Keys::default();
        // The first key only shows where the focus is, unless the game has chosen that.
        if was_shown || self.is_chosen || targets[at].is_autofocus {
            let presses = CONFIRM.map(|key| capture::take_press(&mut tick.input, key));
            keys.is_confirmed = presses.contains(&true);
            keys.is_confirming = CONFIRM.iter().any(|key| tick.input.held(*key));
        }
        if !was_shown {
            keys.is_entered = tick.input.pressed(Key::Tab);
            // A direction that was held in play must not run through a menu that comes up.
            self.wait = f32::INFINITY;
        } else if tick.input.pressed(Key::Tab) {
            self.tab(
                root,
                targets,
                tick.input.held(Key::ShiftLeft) || tick.input.held(Key::ShiftRight),
            );
            keys = Keys { is_entered: true, ..Keys::default() };
        } else if way.x != 0.0 && targets[at].role == Role::Drag {
            keys.nudge = way.x;
        } else if way != Vec2::ZERO && !keys.is_confirmed {
            self.step(root, targets, &all, at, way);
        }
        self.turn_page(root, targets, at, tick);
        keys
    }

    /// Goes to the next control in the order of the tree, or to the one before.
    pub fn tab(&mut self, root: &mut Node, targets: &[Target], is_back: bool) {
        let all = focusable(targets);
        if let Some(now) = all.iter().position(|at| Some(targets[*at].key) == self.key) {
            self.go(
                root,
                targets,
                all[(now + if is_back { all.len() - 1 } else { 1 }) % all.len()],
            );
        }
    }

    /// Follows a pointer that has landed on this control, or on none.
    pub fn touch(&mut self, key: Option<u64>) {
        (self.key, self.last, self.is_chosen) = (key, None, false);
    }

    pub fn choose(&mut self, root: &mut Node, targets: &[Target], at: usize) {
        self.go(root, targets, at);
        self.is_chosen = true;
    }

    fn go(&mut self, root: &mut Node, targets: &[Target], at: usize) {
        (self.key, self.last) = (Some(targets[at].key), Some(targets[at].rect));
        reveal(root, targets, at);
    }

    /// Gives the place of the focus, having moved it if its node is gone or out of view.
    fn keep(&mut self, root: &mut Node, targets: &[Target], all: &[usize]) -> Option<usize> {
        let now = self.key.and_then(|key| place_of(targets, key)).filter(|at| all.contains(at));
        let is_in_view = |at: &usize| !targets[*at].shown().is_empty();
        let mut is_coming = |at: &usize| {
            scrollers(targets, *at)
                .any(|at| root.scroll_of(targets[at].key).is_some_and(|s| s.is_gliding()))
        };
        let at = now.filter(|at| is_in_view(at) || is_coming(at)).or_else(|| {
            let in_view = all.iter().copied().filter(is_in_view);
            let chosen = all.iter().copied().find(|at| targets[*at].is_autofocus);
            // Keys only rise, so a greater one is that of a page that has come since.
            let is_new = chosen.zip(self.key).is_some_and(|(at, gone)| targets[at].key > gone);
            let Some(last) = self.last.filter(|_| !is_new || now.is_some()) else {
                let primary = in_view.clone().find(|at| targets[*at].is_primary);
                return chosen
                    .or(primary)
                    .or(in_view.min())
                    .inspect(|at| reveal(root, targets, *at));
            };
            cheapest(in_view, |at| Some(targets[at].rect.center().distance(last.center())))
        });
        self.key = at.map(|at| targets[at].key);
        self.last = at.map(|at| targets[at].shown()).filter(|rect| !rect.is_empty()).or(self.last);
        at
    }

    fn step(&mut self, root: &mut Node, targets: &[Target], all: &[usize], from: usize, way: Vec2) {
        let axis = usize::from(way.y != 0.0);
        let cost = |at: usize| cost(targets[from].rect, targets[at].rect, axis, way[axis]);
        for outer in scrollers(targets, from).filter(|at| targets[*at].scrolls == Some(axis)) {
            let inside = all
                .iter()
                .copied()
                .filter(|at| *at != outer && scrollers(targets, *at).any(|s| s == outer));
            if let Some(next) = cheapest(inside, cost) {
                return self.go(root, targets, next);
            }
            if let Some(scroll) =
                root.scroll_of(targets[outer].key).filter(|s| s.can_move(way[axis]))
            {
                return scroll.glide_by((SCROLL_STEP * way[axis]).into());
            }
        }
        // What has scrolled out of another list's view is not where its rectangle says.
        let from_rect = Some(targets[from].shown())
            .filter(|rect| !rect.is_empty())
            .unwrap_or(targets[from].rect);
        let in_view =
            all.iter().copied().filter(|at| *at != from && !targets[*at].shown().is_empty());
        let next = cheapest(in_view.clone(), |at| {
            self::cost(from_rect, targets[at].shown(), axis, way[axis])
        });
        // Sideways is the way out of a list that is too long to run through.
        let list = targets[from].scroller.filter(|list| targets[*list].scrolls != Some(axis));
        let mut outside = in_view
            .filter(|at| list.is_some_and(|list| scrollers(targets, *at).all(|s| s != list)));
        let way_out = if way[axis] > 0.0 {
            outside.find(|at| *at > from)
        } else {
            outside.rfind(|at| *at < from)
        };
        if let Some(next) = next.or(way_out) {
            self.go(root, targets, next);
        }
    }

    /// The direction to step in this tick: one just pressed, or held long enough to repeat.
    fn direction(&mut self, tick: &Tick) -> Vec2 {
        use Key::*;
        let ways = [
            ([Left, A, PadLeft], -Vec2::X),
            ([Right, D, PadRight], Vec2::X),
            ([Up, W, PadUp], -Vec2::Y),
            ([Down, S, PadDown], Vec2::Y),
        ];
        let pressed = ways.iter().find(|(keys, _)| keys.iter().any(|key| tick.input.pressed(*key)));
        let movement = tick.input.movement();
        // A stick that hovers at the threshold must not step again and again.
        let held = match movement.dot(self.held) > 0.35 {
            true if pressed.is_none() => self.held,
            _ => ways
                .iter()
                .map(|(_, way)| *way)
                .find(|way| movement.dot(*way) > 0.6)
                .unwrap_or_default(),
        };
        self.wait -= tick.dt;
        if std::mem::replace(&mut self.held, held) != held || pressed.is_some() {
            self.wait = REPEAT_DELAY;
            return pressed.map_or(held, |(_, way)| *way);
        }
        if self.wait > 0.0 {
            return Vec2::ZERO;
        }
        self.wait = REPEAT_INTERVAL;
        held
    }

    /// The focus keeps its place on the screen, or goes to the end that was asked for.
    fn turn_page(&mut self, root: &mut Node, targets: &[Target], at: usize, tick: &Tick) {
        let sign =
            |back, on| f32::from(tick.input.pressed(on)) - f32::from(tick.input.pressed(back));
        let pages =
            sign(Key::PageUp, Key::PageDown) + sign(Key::PadLeftBumper, Key::PadRightBumper);
        let ends = sign(Key::Home, Key::End);
        let own = scrollers(targets, at).next();
        let outer = own.or(targets.iter().position(|target| target.scrolls.is_some()));
        let Some(outer) = outer.map(|at| targets[at]).filter(|_| pages != 0.0 || ends != 0.0)
        else {
            return;
        };
        let (Some(scroll), Some(axis)) = (root.scroll_of(outer.key), outer.scrolls) else { return };
        let distance = f64::from(0.9 * pages * scroll.view) + f64::from(ends) * scroll.limit;
        scroll.jump_to(scroll.destination() + distance);
        if own.is_some() {
            let Rect { width, height, .. } = targets[at].rect;
            let wanted = targets[at].rect.center() + Vec2::AXES[axis] * ends * scroll.view;
            let center = outer.rect.inflate(-width.min(height) / 2.0).clamp(wanted);
            (self.key, self.last) = (None, Some(Rect::from_center(center, (width, height))));
        }
    }
}
