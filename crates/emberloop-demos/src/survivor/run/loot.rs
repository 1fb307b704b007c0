//! What foes leave, and how it flies to the hero.

use emberloop::prelude::*;

/// Past this many, a new gem takes in the farthest, so no experience is lost.
const MAX_GEMS: usize = 260;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Prize {
    /// With its experience.
    Gem(u32),
    Coin,
    Heart,
    /// It draws in every gem and coin.
    Lodestone,
    /// A free card.
    Chest,
}

#[derive(StateHash)]
pub struct Item {
    pub prize: Prize,
    pub position: Smooth<Vec2>,
    /// Its speed toward the hero, once it has felt the pull.
    speed: Option<f32>,
}

#[derive(Default, StateHash)]
pub struct Loot {
    pub items: Vec<Item>,
}

impl Loot {
    pub fn leave(&mut self, mut prize: Prize, at: Vec2, hero: Vec2) {
        if let (Prize::Gem(worth), true) = (&mut prize, self.items.len() >= MAX_GEMS) {
            let distance = |item: &Item| item.position.get().distance_squared(hero);
            let gems = self.items.iter().enumerate().filter_map(|(index, item)| match item.prize {
                Prize::Gem(worth) => Some((distance(item), index, worth)),
                _ => None,
            });
            if let Some((_, index, more)) = gems.max_by(|a, b| a.0.total_cmp(&b.0)) {
                self.items.swap_remove(index);
                *worth += more;
            }
        }
        self.items.push(Item { prize, position: at.into(), speed: None });
    }

    pub fn attract_all(&mut self) {
        for item in
            self.items.iter_mut().filter(|it| matches!(it.prize, Prize::Gem(_) | Prize::Coin))
        {
            item.speed.get_or_insert(0.0);
        }
    }

    /// The experience that lies about.
    pub fn experience(&self) -> u32 {
        self.items.iter().map(|it| if let Prize::Gem(worth) = it.prize { worth } else { 0 }).sum()
    }

    /// Gives what has reached the hero.
    pub fn gather(&mut self, hero: Vec2, magnet: f32, tick: &Tick) -> Vec<Prize> {
        let mut gathered = Vec::new();
        self.items.retain_mut(|item| {
            let (way, distance) = (hero - item.position.get()).normalize_and_length();
            if distance < magnet {
                // It starts back a little, which makes the pull easy to see.
                item.speed.get_or_insert(-110.0);
            }
            let Some(speed) = &mut item.speed else { return distance < 2000.0 };
            *speed += 1100.0 * tick.dt;
            item.position.add(way * *speed * tick.dt, tick);
            let has_arrived = distance < 12.0 + *speed * tick.dt;
            gathered.extend(has_arrived.then_some(item.prize));
            !has_arrived
        });
        gathered
    }
}
