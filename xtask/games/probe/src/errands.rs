//! What the probe does beyond its own screen: the date, links, requests and gamepads.

use emberloop::http::{Fetch, Request};
use emberloop::prelude::*;

#[derive(Default, StateHash)]
pub struct Errands {
    fetches: Vec<Fetch>,
    /// A link to open when a finger next lands.
    link: Option<String>,
}

impl Errands {
    /// Gives whether it knows the order.
    pub fn obey(&mut self, order: &str, rest: &str, tick: &mut Tick) -> bool {
        match order {
            "date" => tick.send_message(format!("date {}", tick.date())),
            "link" => tick.open_link(rest),
            "link-on-touch" => self.link = Some(rest.into()),
            "fetch" => self.fetches.push(tick.fetch(Request::get(rest))),
            "hurry" => self.fetches.push(tick.fetch(Request::get(rest).timeout(0.5))),
            "post" => {
                let request = Request::post(rest).header("X-Key", "k").body(*b"\xff\0a");
                self.fetches.push(tick.fetch(request));
            }
            "pads" => {
                let pads = tick.input.gamepads().iter().map(|pad| {
                    let (left, right) = (pad.left_stick(), pad.right_stick());
                    format!(" {} {left} {right} {:.1}", pad.index(), pad.right_trigger())
                });
                tick.send_message(format!("pads{}", String::from_iter(pads)));
            }
            _ => return false,
        }
        true
    }

    pub fn update(&mut self, tick: &mut Tick) {
        if let Some(url) = self.link.take_if(|_| tick.input.pointer().is_some()) {
            tick.open_link(url);
        }
        self.fetches.retain(|fetch| {
            match fetch.result() {
                None => return true,
                Some(Ok(it)) => {
                    let (rank, start) =
                        (it.header("X-Rank"), &it.bytes()[..it.bytes().len().min(4)]);
                    tick.send_message(format!(
                        "got {} {} {start:?}",
                        it.status(),
                        rank.unwrap_or("-")
                    ));
                }
                Some(Err(error)) => tick.send_message(error.to_string()),
            }
            false
        });
    }
}
