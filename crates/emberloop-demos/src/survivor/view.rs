//! Drawing the moor and all on it. Everything here is in the screen's own pixels.

use super::art::{Sheet, Thing};
use super::run::crowd::{Foe, Kind, RISING};
use super::run::weapons::{Shot, heading, wisps};
use super::run::{Ending, Run, loot::Prize, powers::Power};
use super::stage::{self, Stage};
use super::{CREAM, EMBER, GOLD, ICE, MINT, NIGHT, ROSE};
use emberloop::{RibbonPoint, Transform, prelude::*};
use std::cell::RefCell;

/// The side of the squares of ground that have at most one prop each.
const PLOT: f32 = 170.0;

#[derive(Default)]
pub struct View {
    sheet: RefCell<Option<Sheet>>,
}

/// One frame's way from the world to the screen.
struct Lens<'a> {
    sheet: &'a Sheet,
    frame: &'a Frame,
    /// Where the world's origin is.
    origin: Vec2,
    screen: Rect,
}

impl View {
    /// `origin` is where the world's is, in logical pixels.
    fn look(
        &self,
        origin: Vec2,
        canvas: &mut Canvas,
        frame: &Frame,
        draw: impl FnOnce(&Lens, &mut Canvas),
    ) {
        let wanted = canvas.pixel_ratio() * stage::zoom(frame.size);
        let (scale, mut sheet) = (wanted.clamp(0.1, 6.0), self.sheet.borrow_mut());
        if sheet.as_ref().is_none_or(|sheet| sheet.scale != scale) {
            *sheet = Sheet::paint(scale).ok();
        }
        let Some(sheet) = sheet.as_ref() else { return };
        let ratio = canvas.pixel_ratio() * (scale / wanted);
        let screen = Rect::from_corners(Vec2::ZERO, frame.size * ratio);
        canvas.isolated(|canvas| {
            canvas.scale(1.0 / ratio, 1.0 / ratio);
            draw(&Lens { sheet, frame, origin: (origin * ratio).round(), screen }, canvas);
        });
    }

    /// Behind the menus: the night's creatures prowl round the light at `hearth`.
    pub fn draw_camp(&self, hearth: Vec2, canvas: &mut Canvas, frame: &Frame) {
        self.look(hearth, canvas, frame, |lens, canvas| {
            let (time, mut rng) = ((frame.real_time % 3600.0) as f32, Rng::new(3));
            lens.ground(canvas);
            lens.firelight(canvas, Vec2::ZERO, 340.0 + 8.0 * math::sin(5.0 * time));
            let kinds = [
                Kind::Gloom,
                Kind::Bat,
                Kind::Gloom,
                Kind::Toadstool,
                Kind::Ghost,
                Kind::Gloom,
                Kind::Brute,
            ];
            let mut prowlers = Vec::from_iter((0..150).map(|index| {
                let (distance, turn) =
                    ((52_000.0 + 1300.0 * index as f32).sqrt(), index as f32 * 2.4);
                let sway = 7.0 * math::sin(0.8 * time + rng.range(0.0..math::TAU));
                let at = heading(turn + 0.02 * time) * (distance + sway) + Vec2::Y * 55.0;
                let picture =
                    lens.sheet.walker(Some(kinds[index % 7]), 1.4 * time + turn, at.x > 0.0);
                let light = Color::WHITE.lerp(Color::hex(0x38385c), (distance - 220.0) / 280.0);
                lens.sprite(picture, at).tint(light)
            }));
            prowlers.sort_by(|a, b| a.quad.center.y.total_cmp(&b.quad.center.y));
            canvas.draw_sprites(&lens.sheet.image, prowlers);
            canvas.fill_discs((0..26).map(|_| {
                let age = (time * rng.range(0.2..0.45) + rng.unit()).fract();
                let drift = rng.range(-110.0..110.0) * (0.3 + age) + 9.0 * math::sin(9.0 * age);
                lens.disc(vec2(drift, -260.0 * age), 3.2 * (1.0 - age), GOLD.lerp(ROSE, age))
            }));
        });
    }

    pub fn draw_run(&self, stage: &Stage, canvas: &mut Canvas, frame: &Frame) {
        let (run, origin) = (&stage.run, stage.camera.transform(frame).apply(Vec2::ZERO));
        self.look(origin, canvas, frame, |lens, canvas| {
            let hero = run.hero.position.at(frame);
            let light = match run.ending {
                None => 1.0 + 0.02 * math::sin(7.0 * run.night.time),
                Some(Ending::Dawn) => 1.0 + stage.afterglow,
                Some(Ending::Snuffed) => (1.0 - stage.afterglow / 2.0).max(0.0),
            };
            lens.ground(canvas);
            lens.firelight(canvas, hero, 250.0 * light);
            lens.loot(canvas, run);
            lens.foes(canvas, &run.crowd.foes, hero);
            run.weapons.shots.iter().for_each(|shot| lens.shot(canvas, shot));
            lens.flashes(canvas, stage);
            canvas.scoped(|canvas| {
                let (scale, origin) = (lens.sheet.scale, lens.origin);
                canvas.transform(Transform::new(scale, 0.0, 0.0, scale, origin.x, origin.y));
                stage.trail.draw(canvas, frame);
                stage.particles.draw(canvas, frame);
            });
            lens.numbers(canvas, stage);
            if run.ending != Some(Ending::Snuffed) {
                lens.hero(canvas, run, hero);
            }
            for (position, _) in &run.night.feathers {
                let rings = [(10.0, NIGHT), (8.5, ROSE), (4.5, Color::WHITE)];
                canvas.fill_discs(
                    rings.map(|(size, color)| lens.disc(position.at(frame), size, color)),
                );
            }
        });
    }
}

impl Lens<'_> {
    fn place(&self, at: Vec2) -> Vec2 {
        self.origin + at * self.sheet.scale
    }

    /// On whole pixels, where it is only copied.
    fn sprite(&self, picture: Rect, at: Vec2) -> SpriteQuad {
        SpriteQuad::new(picture, self.place(at).round(), picture.size())
    }

    fn resized(&self, picture: Rect, at: Vec2, scale: f32) -> SpriteQuad {
        SpriteQuad::new(picture, self.place(at), picture.size() * scale)
    }

    fn disc(&self, at: Vec2, radius: f32, color: Color) -> Disc {
        Disc::new(self.place(at), radius * self.sheet.scale, color)
    }

    fn ring(&self, canvas: &mut Canvas, at: Vec2, radius: f32, width: f32, color: Color) {
        canvas.set_stroke_style(color);
        canvas.set_line_width(width * self.sheet.scale);
        canvas.stroke_circle(self.place(at), radius.max(0.0) * self.sheet.scale);
    }

    /// A band through these points, each with its width and colour.
    fn band(&self, canvas: &mut Canvas, points: impl IntoIterator<Item = (Vec2, f32, Color)>) {
        let point =
            |(at, width, color)| RibbonPoint::new(self.place(at), width * self.sheet.scale, color);
        canvas.fill_ribbon(points.into_iter().map(point));
    }

    fn bar(&self, canvas: &mut Canvas, at: Vec2, width: f32, share: f32, color: Color) {
        let whole = Rect::from_center(self.place(at), vec2(width, 4.0) * self.sheet.scale);
        let filled = Rect { width: whole.width * share.clamp(0.0, 1.0), ..whole };
        for (rect, color) in [(whole.inflate(1.3 * self.sheet.scale), NIGHT), (filled, color)] {
            canvas.set_fill_style(color);
            canvas.fill_round_rect(rect.x, rect.y, rect.width, rect.height, rect.height / 2.0);
        }
    }

    /// The numbers of the squares of this many pixels that are in view, or nearly.
    fn squares(&self, side: f32) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [near, far] =
            [Vec2::ZERO, self.screen.size()].map(|at| ((at - self.origin) / side).floor());
        (near.y as i32..=far.y as i32)
            .flat_map(move |y| (near.x as i32..=far.x as i32).map(move |x| (x, y)))
    }

    fn ground(&self, canvas: &mut Canvas) {
        let Sheet { ground, props, image, scale, .. } = self.sheet;
        for (x, y) in self.squares(ground.size().x) {
            let corner = self.origin + vec2(x as f32, y as f32) * ground.size();
            canvas.draw_image(ground, corner.x, corner.y);
        }
        let standing = self.squares(PLOT * scale).filter_map(|(x, y)| {
            let mut rng = Rng::new((u64::from(x as u32) << 32) | u64::from(y as u32));
            let plot = Rect::new(x as f32 * PLOT, y as f32 * PLOT, PLOT, PLOT).inflate(-26.0);
            let (picture, at) = (*rng.pick(props)?, rng.point_in(plot));
            (rng.chance(0.6) && at.length() > 130.0).then(|| self.sprite(picture, at))
        });
        canvas.draw_sprites(image, standing);
    }

    fn firelight(&self, canvas: &mut Canvas, at: Vec2, radius: f32) {
        canvas.fill_glows([self.disc(at, radius, Color::hex(0xe8783c).fade(0.5))]);
    }

    fn loot(&self, canvas: &mut Canvas, run: &Run) {
        let items = run.loot.items.iter().map(|item| {
            let thing = match item.prize {
                Prize::Gem(..3) => Thing::SmallGem,
                Prize::Gem(..20) => Thing::Gem,
                Prize::Gem(_) => Thing::GreatGem,
                Prize::Coin => Thing::Coin,
                Prize::Heart => Thing::Heart,
                Prize::Lodestone => Thing::Lodestone,
                Prize::Chest => Thing::Chest,
            };
            let at = item.position.at(self.frame);
            let hover = 1.5 * math::sin(4.0 * run.night.time + 0.05 * at.x);
            self.sprite(self.sheet.thing(thing), at + Vec2::Y * hover)
        });
        let rare =
            run.loot.items.iter().filter(|it| !matches!(it.prize, Prize::Gem(_) | Prize::Coin));
        canvas
            .fill_glows(rare.map(|it| self.disc(it.position.at(self.frame), 36.0, GOLD.fade(0.6))));
        canvas.draw_sprites(&self.sheet.image, items);
    }

    fn foes(&self, canvas: &mut Canvas, foes: &[Foe], hero: Vec2) {
        let view = self.screen.inflate(90.0 * self.sheet.scale);
        let placed = foes.iter().map(|foe| (foe, foe.position.at(self.frame)));
        let mut seen = Vec::from_iter(placed.filter(|(_, at)| view.contains(self.place(*at))));
        // The great ones come last, so that the crowd never hides them.
        seen.sort_by_key(|(foe, at)| (foe.kind.is_great(), (4.0 * at.y) as i32));
        let sprites = seen.iter().map(|&(foe, at)| {
            let picture =
                self.sheet.walker(Some(foe.kind), 1.7 * foe.age + foe.gait, at.x > hero.x);
            // The night swallows them with distance, which leads the eye to the hero.
            let depth = ((at.distance(hero) - 130.0) / 400.0).clamp(0.0, 1.0);
            let shade = Color::WHITE.lerp(Color::hex(0x4a4a7c), depth);
            let risen = (foe.age / RISING).min(1.0);
            let sprite =
                self.sprite(picture, at + Vec2::Y * 10.0 * (1.0 - risen)).tint(shade.fade(risen));
            let white = if foe.kind.is_great() { 0.3 } else { 1.0 };
            if foe.flash > 0.0 { sprite.flash(Color::WHITE.fade(white)) } else { sprite }
        });
        canvas.draw_sprites(&self.sheet.image, sprites);
        for (foe, at) in seen.iter().filter(|(foe, _)| foe.kind == Kind::Elite) {
            self.bar(canvas, *at + Vec2::Y * 46.0, 50.0, foe.health / foe.full_health, ROSE);
        }
    }

    fn hero(&self, canvas: &mut Canvas, run: &Run, at: Vec2) {
        let (hero, stats) = (&run.hero, run.stats());
        let (rank, spin) = (run.build.rank(Power::Wisps), run.weapons.spin.at(self.frame));
        for offset in wisps(rank, stats.reach, spin) {
            let tail = (0..7).map(|index| index as f32 / 6.0).map(|back| {
                (
                    at + offset.rotate(heading(-0.7 * back)),
                    13.0 * (1.0 - back),
                    ICE.fade(0.7 * (1.0 - back)),
                )
            });
            self.band(canvas, tail);
            let wisp = self.resized(self.sheet.thing(Thing::Wisp), at + offset, stats.reach);
            canvas.draw_sprites(&self.sheet.image, [wisp]);
        }
        canvas.fill_glows([self.disc(at, 46.0, GOLD.fade(0.55))]);
        let sprite = self.sprite(self.sheet.walker(None, hero.stride, hero.faces_left), at);
        let blinks = hero.mercy > 0.42 && (hero.mercy * 6.0).fract() > 0.4 && run.ending.is_none();
        canvas
            .draw_sprites(&self.sheet.image, [sprite.flash(Color::WHITE.fade(f32::from(blinks)))]);
        let share = hero.health / stats.health;
        self.bar(canvas, at + Vec2::Y * 26.0, 36.0, share, if share < 0.35 { ROSE } else { MINT });
    }

    fn shot(&self, canvas: &mut Canvas, shot: &Shot) {
        let (at, age) = (shot.position.at(self.frame), shot.age.at(self.frame).min(1.0));
        let spun = |thing, at, scale: f32, turns: f32| {
            [self.resized(self.sheet.thing(thing), at, scale).rotation(turns * math::TAU * age)]
        };
        match shot.weapon {
            Power::Spark => {
                let tail = at - shot.velocity * (0.8 * age).min(0.1);
                self.band(canvas, [(tail, 1.0, ROSE.fade(0.0)), (at, 11.0, EMBER)]);
                canvas.fill_discs([self.disc(at, 6.0, GOLD), self.disc(at, 3.8, CREAM)]);
            }
            Power::Nova => {
                let (radius, left) = (shot.spread(age), (3.0 * (1.0 - age)).min(1.0));
                for (inset, width, color) in [
                    (15.0, 26.0, ROSE.fade(0.22)),
                    (6.0, 11.0, EMBER.fade(0.75)),
                    (0.0, 3.5, CREAM),
                ] {
                    self.ring(canvas, at, radius - inset, width, color.fade(left));
                }
            }
            Power::Meteor => {
                let (above, way) = (at + vec2(190.0, -420.0) * (1.0 - age), vec2(0.41, -0.91));
                self.ring(canvas, at, shot.radius * (1.3 - 0.3 * age), 2.0, EMBER.fade(age));
                let tail = [
                    (above + way * 130.0, 4.0, ROSE.fade(0.0)),
                    (above + way * 45.0, 24.0, EMBER.fade(0.8)),
                    (above, 34.0, GOLD),
                ];
                self.band(canvas, tail);
                canvas.fill_discs([self.disc(above, 18.0, GOLD)]);
                canvas.draw_sprites(&self.sheet.image, spun(Thing::Rock, above, 0.9, 1.0));
            }
            _ => {
                canvas.fill_glows([self.disc(at, 2.0 * shot.radius, CREAM.fade(0.4))]);
                canvas.draw_sprites(
                    &self.sheet.image,
                    spun(Thing::Crescent, at, shot.radius / 17.0, 4.0),
                );
            }
        }
    }

    fn flashes(&self, canvas: &mut Canvas, stage: &Stage) {
        for blast in &stage.blasts {
            let ((at, radius), left) = (blast.what, 1.0 - blast.age.at(self.frame));
            canvas.fill_glows([self.disc(
                at,
                1.6 * radius,
                EMBER.lerp(CREAM, left * left).fade(left),
            )]);
            self.ring(canvas, at, radius * (1.15 - 0.6 * left * left), 7.0 * left, GOLD.fade(left));
        }
        for bolt in &stage.bolts {
            let left = 1.0 - bolt.age.at(self.frame);
            let (mut rng, mut path) =
                (Rng::new((left * 3.0) as u64), vec![self.place(bolt.what[0])]);
            for pair in bolt.what.windows(2) {
                let kinks =
                    [0.33, 0.66].map(|way| pair[0].lerp(pair[1], way) + rng.direction() * 7.0);
                path.extend(kinks.into_iter().chain([pair[1]]).map(|at| self.place(at)));
            }
            canvas.begin_path();
            path.iter().for_each(|at| canvas.line_to(at.x, at.y));
            canvas.set_line_join(LineJoin::Round);
            for (width, color) in
                [(9.0, ICE.fade(0.5 * left)), (1.0 + 3.0 * left, Color::WHITE.fade(left.sqrt()))]
            {
                canvas.set_line_width(width * self.sheet.scale);
                canvas.set_stroke_style(color);
                canvas.stroke();
            }
        }
    }

    fn numbers(&self, canvas: &mut Canvas, stage: &Stage) {
        let digits = stage.numbers.iter().flat_map(|number| {
            let ((at, damage, is_critical), age) = (number.what, number.age.at(self.frame));
            let (count, step) = (damage.max(1).ilog10() + 1, if is_critical { 14.0 } else { 10.0 });
            let at = at - Vec2::Y * (10.0 + 26.0 * age * (2.0 - age));
            (0..count).map(move |place| {
                let digit =
                    (damage / 10u32.pow(place) % 10) as usize + 10 * usize::from(is_critical);
                let across = step * ((count - 1) as f32 / 2.0 - place as f32);
                let sprite = self.sprite(self.sheet.digits[digit], at + Vec2::X * across);
                sprite.tint(Color::WHITE.fade((4.0 * (1.0 - age)).min(1.0)))
            })
        });
        canvas.draw_sprites(&self.sheet.image, digits);
    }
}
