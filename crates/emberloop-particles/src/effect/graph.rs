//! How the emitters of an effect set each other off, and how many particles that comes to.

use super::{Emitter, Trigger};
use crate::check::{Checked, Fault, Within, limits};
use crate::suggest::nearest;

/// The sub-emitter graph.
#[derive(Debug)]
pub(crate) struct EmitterGraph {
    /// Every emitter, parents before their children.
    pub order: Vec<usize>,
    /// For each emitter, the target of each of its sub-emitters, unless that has been removed.
    pub targets: Vec<Vec<Option<usize>>>,
    pub is_child: Vec<bool>,
    pub loads: Vec<Load>,
}

/// An estimate of an emitter's particles, for reserving memory and for limiting a prewarm.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Load {
    /// Births a second.
    pub rate: f64,
    /// Bursts and cycles a second, which take time even when the cap drops their particles.
    pub firings: f64,
    /// Births that come together.
    burst: f64,
    /// The most alive at once.
    pub peak: f64,
}

impl EmitterGraph {
    /// Only a `strict` graph needs every target to exist.
    pub fn new(emitters: &[&Emitter], strict: bool) -> Checked<Self> {
        let find = |name: &str| emitters.iter().position(|e| !name.is_empty() && e.name == name);
        let mut targets = Vec::new();
        for (index, emitter) in emitters.iter().enumerate() {
            if find(&emitter.name).is_some_and(|first| first != index) {
                let problem = format!("is {:?}, as an earlier emitter's is", emitter.name);
                return Err(Fault::new(problem)).within("name").within(index);
            }
            if strict {
                check_targets(emitter, emitters).within(index)?;
            }
            targets.push(emitter.sub_emitters.iter().map(|sub| find(&sub.emitter)).collect());
        }
        check_caps(emitters)?;

        let count = emitters.len();
        let (is_child, loads) = (vec![false; count], vec![Load::default(); count]);
        let mut graph = Self { order: Vec::new(), targets, is_child, loads };
        for index in (0..count).rev() {
            graph.visit(index, &mut Vec::new(), emitters)?;
        }
        graph.order.reverse();
        graph.estimate(emitters);
        Ok(graph)
    }

    /// Appends `index` to the order after all its descendants.
    fn visit(&mut self, index: usize, path: &mut Vec<usize>, emitters: &[&Emitter]) -> Checked {
        if self.order.contains(&index) {
            return Ok(());
        }
        path.push(index);
        for (sub, target) in self.targets[index].clone().into_iter().enumerate() {
            let Some(target) = target else { continue };
            if let Some(start) = path.iter().position(|&earlier| earlier == target) {
                let ring = path[start..].iter().chain([&target]).map(|&i| &*emitters[i].name);
                let problem = format!("makes a cycle: {}", Vec::from_iter(ring).join(" -> "));
                return Err(Fault::new(problem))
                    .within("emitter")
                    .within(sub)
                    .within("spawn")
                    .within(index);
            }
            self.is_child[target] = true;
            self.visit(target, path, emitters)?;
        }
        path.pop();
        self.order.push(index);
        Ok(())
    }

    fn estimate(&mut self, emitters: &[&Emitter]) {
        for &index in &self.order {
            let emitter = emitters[index];
            let load = self.loads[index].with_own_births(emitter);
            self.loads[index] = load;
            for (sub, target) in emitter.sub_emitters.iter().zip(&self.targets[index]) {
                let Some(child) = target.map(|target| &mut self.loads[target]) else { continue };
                let each = f64::from(sub.count.mean() * sub.chance);
                if let Trigger::Life(rate) = sub.trigger {
                    child.rate += load.peak * each * f64::from(rate);
                } else {
                    child.rate += load.rate * each;
                    child.burst += load.burst * each;
                }
            }
        }
    }
}

impl Load {
    fn with_own_births(mut self, emitter: &Emitter) -> Self {
        const TICK: f64 = 1.0 / 60.0;
        let cap = f64::from(emitter.max_particles);
        let life = f64::from(emitter.lifetime.mean()) + TICK;
        let period = emitter.duration.map(|duration| f64::from(duration + emitter.pause));
        let mut own = f64::from(emitter.rate);
        for burst in &emitter.bursts {
            let count = f64::from(burst.count.high());
            self.burst += count;
            own += burst.every.map_or(0.0, |every| count / f64::from(every));
            own += period.filter(|_| emitter.looping).map_or(0.0, |period| count / period);
        }
        match period.filter(|period| !emitter.looping && *period < life) {
            Some(period) => self.burst += own * period,
            None => self.rate += own,
        }
        let chance = f64::from(emitter.chance);
        let rate = if emitter.refill { cap / life } else { (self.rate * chance).min(cap / life) };
        let burst = (self.burst * chance).min(cap);
        let cycles = period.filter(|_| emitter.looping).map_or(0.0, f64::recip);
        let repeats =
            |every: Option<f32>| cycles + every.map_or(0.0, |every| f64::from(every).recip());
        let firings = emitter.bursts.iter().fold(cycles, |sum, burst| sum + repeats(burst.every));
        Self { rate, firings, burst, peak: (rate * life + burst).min(cap) }
    }
}

/// Refuses a sub-emitter whose target is not among `all`.
pub(crate) fn check_targets(emitter: &Emitter, all: &[&Emitter]) -> Checked {
    let names = || all.iter().map(|other| &*other.name).filter(|name| !name.is_empty());
    for (index, sub) in emitter.sub_emitters.iter().enumerate() {
        if !names().any(|name| name == sub.emitter) {
            let hint = nearest(&sub.emitter, &Vec::from_iter(names()))
                .map_or(String::new(), |name| format!("; did you mean {name:?}?"));
            let problem = format!("is {:?}, but no emitter has that name{hint}", sub.emitter);
            return Err(Fault::new(problem)).within("emitter").within(index).within("spawn");
        }
    }
    Ok(())
}

fn check_caps(emitters: &[&Emitter]) -> Checked {
    let (mut all, mut trailed) = (0, 0);
    for (index, emitter) in emitters.iter().enumerate() {
        all += u64::from(emitter.max_particles);
        trailed += emitter.trail.as_ref().map_or(0, |_| u64::from(emitter.max_particles));
        let totals = [(all, limits::TOTAL, ""), (trailed, limits::TRAILED, " with trails")];
        if let Some((total, most, kind)) = totals.into_iter().find(|(total, most, _)| total > most)
        {
            let problem =
                format!("brings the effect to {total} particles{kind}, and the limit is {most}");
            return Err(Fault::new(problem)).within("max_particles").within(index);
        }
    }
    Ok(())
}
