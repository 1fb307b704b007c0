//! Puts a module's functions in the order that compresses best.
//!
//! Gzip looks back only 32 kB, and a linker's order leaves functions that are alike, such as the
//! copies of a generic one, much further apart. Together they make a download about 4% smaller,
//! and no instruction changes.

use emberloop::{Error, Result};
use std::collections::VecDeque;
use std::convert::Infallible;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// The bytes in a phrase, which is about the shortest match that pays.
const PHRASE: usize = 6;
/// How far back a function looks for its phrases. Its own start takes up the rest of gzip's reach.
const WINDOW: usize = 24_000;
/// A phrase that is in more functions than this is always at hand.
const COMMON: usize = 64;

pub fn reorder_functions(wasm: &[u8]) -> Result<Vec<u8>> {
    let failure = |cause| Error::new(format!("cannot reorder the wasm's functions: {cause}"));
    reorder(wasm).map_err(failure)
}

fn reorder(wasm: &[u8]) -> Result<Vec<u8>, reencode::Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = similar_first(&bodies);
    let mut numbers = Vec::from_iter(0..imported + order.len() as u32);
    (imported..).zip(&order).for_each(|(new, old)| numbers[imported as usize + old] = new);
    let mut module = Module::new();
    Renumbering { order, numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Takes next, each time, the function with the greatest share of its phrases in the window.
fn similar_first(bodies: &[&[u8]]) -> Vec<usize> {
    let owners = shared_phrases(bodies);
    let mut phrases = vec![Vec::new(); bodies.len()];
    for (phrase, owners) in owners.iter().enumerate() {
        owners.iter().for_each(|owner| phrases[*owner].push(phrase));
    }
    // The constant keeps the tiniest functions from always coming first.
    let weights = Vec::from_iter(phrases.iter().map(|own| (1 << 32) / (own.len() as i64 + 20)));
    let (mut scores, mut in_window) = (vec![0; bodies.len()], vec![0; owners.len()]);
    let mut count = |scores: &mut [i64], function: usize, step: i64| {
        for &phrase in &phrases[function] {
            let before = in_window[phrase];
            in_window[phrase] += step;
            if before == 0 || before + step == 0 {
                owners[phrase].iter().for_each(|&owner| scores[owner] += step * weights[owner]);
            }
        }
    };
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let (mut window, mut length) = (VecDeque::new(), 0);
    while let Some(best) = (0..left.len()).max_by_key(|place| scores[left[*place]]) {
        let function = left.swap_remove(best);
        order.push(function);
        window.push_back(function);
        length += bodies[function].len();
        count(&mut scores, function, 1);
        while length - bodies[window[0]].len() > WINDOW {
            length -= bodies[window[0]].len();
            count(&mut scores, window[0], -1);
            window.pop_front();
        }
    }
    order
}

/// For each phrase that several functions have, but not very many, those functions.
fn shared_phrases(bodies: &[&[u8]]) -> Vec<Vec<usize>> {
    // A chained hash table, since a sort or a map takes seconds in a build with no optimisation.
    let bits = bodies.iter().map(|body| body.len()).sum::<usize>().max(1).ilog2() + 3;
    let mut heads = vec![0u32; 1 << bits];
    // Each is a function, and the link before it.
    let (mut links, mut used) = (vec![(u32::MAX, 0)], Vec::new());
    for (function, body) in (0..).zip(bodies) {
        let mut recent = 0u64;
        for byte in *body {
            recent = recent >> 8 | u64::from(*byte) << (8 * (PHRASE - 1));
            let slot = (recent.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize;
            let head = heads[slot];
            if links[head as usize].0 != function {
                if head != 0 && links[head as usize].1 == 0 {
                    used.push(slot);
                }
                heads[slot] = links.len() as u32;
                links.push((function, head));
            }
        }
    }
    let owners = |slot: usize| {
        let chain = std::iter::successors(Some(heads[slot]), |link| Some(links[*link as usize].1));
        let chain = chain.take_while(|link| *link != 0).take(COMMON + 1);
        Vec::from_iter(chain.map(|link| links[link as usize].0 as usize))
    };
    used.into_iter().map(owners).filter(|owners| owners.len() <= COMMON).collect()
}

struct Renumbering {
    /// The old place of each of the module's own functions, in their new order.
    order: Vec<usize>,
    /// The new index of each old one, imports included.
    numbers: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.numbers.get(old as usize).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), reencode::Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|old| _ = functions.function(types[*old]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), reencode::Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut order = self.order.clone().into_iter();
        order.try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::Rng;

    #[test]
    fn each_function_is_placed_once_and_next_to_its_twin() {
        let mut rng = Rng::new(1);
        let noise = |_| Vec::from_iter((0..rng.range(500..3000)).map(|_| rng.next_u32() as u8));
        let originals = Vec::from_iter((0..100).map(noise));
        let bodies = Vec::from_iter(originals.iter().chain(&originals).map(Vec::as_slice));
        let mut order = similar_first(&bodies);
        assert!(order.chunks(2).all(|pair| pair[0] % 100 == pair[1] % 100), "{order:?}");
        order.sort();
        assert_eq!(order, Vec::from_iter(0..200));
        assert_eq!([similar_first(&[]), similar_first(&[&[]])], [vec![], vec![0]]);
    }
}
