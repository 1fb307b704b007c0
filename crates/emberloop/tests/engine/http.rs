//! Requests, with a test in the server's place.

use crate::{scripted, start, state};
use emberloop::http::{Fetch, FetchError, Request, Response};
use emberloop::{App, Headless, HeadlessOptions, prelude::*};

const URL: &str = "https://scores.test/top";

/// Makes the requests in setup and keeps their handles, until a key is pressed.
fn asking(requests: &[Request]) -> App {
    let requests = requests.to_vec();
    let setup = move |setup: &mut Tick| {
        Vec::from_iter(requests.iter().map(|request| setup.fetch(request.clone())))
    };
    scripted(Config::new("Asking"), setup, |fetches: &mut Vec<Fetch>, tick| {
        fetches.retain(|_| tick.input.pressed_keys().count() == 0);
    })
}

fn recorded(requests: &[Request]) -> Headless {
    start(asking(requests), HeadlessOptions::new().record(true))
}

fn result(run: &Headless, number: usize) -> Option<Result<Response, FetchError>> {
    Some(state::<Vec<Fetch>>(run)[number].result()?.cloned().map_err(Clone::clone))
}

fn replay(run: &Headless, requests: &[Request]) -> Headless {
    let mut again =
        start(asking(requests), HeadlessOptions::new().replay(&run.recording().unwrap()));
    assert_eq!(again.take_requests(), []);
    again.finish_replay().unwrap();
    assert_eq!(again.state_hash(), run.state_hash());
    again
}

#[test]
fn answers_come_at_the_start_of_a_tick_in_any_order_and_replay() {
    let requests = [Request::get(URL), Request::post(URL).header("X-Key", "k").json(&[1, 2])];
    let mut run = recorded(&requests);
    let [get, post] = &run.take_requests()[..] else { panic!("two were made") };
    assert_eq!((post.method, &*post.url, &*post.body), ("POST", URL, &b"[1,2]"[..]));
    assert_eq!(post.header("Content-Type"), Some("application/json"));

    let response = Response::new(201, "\u{feff}[7]").with_header("X-Rank", " 3 ");
    run.answer(post, Ok(response.with_header("Set-Cookie", "id=1")));
    assert_eq!(result(&run, 1), None);
    run.step();
    run.set_visible(false);
    run.answer(post, Ok(Response::new(500, "again")));
    run.answer(get, Err(FetchError::Connection("no route: none".into())));
    run.set_visible(true);
    run.step();
    for run in [&run, &replay(&run, &requests)] {
        let response = result(run, 1).unwrap().unwrap();
        assert_eq!((response.status(), response.json::<Vec<u8>>().unwrap()), (201, vec![7]));
        assert_eq!(Vec::from_iter(response.headers()), [("x-rank", "3")]);
        let error = result(run, 0).unwrap().unwrap_err();
        assert_eq!(error.to_string(), "the connection failed: no route: none");
    }
}

#[test]
fn every_part_of_an_answer_is_in_the_state_hash() {
    let ok = |status, body| Some(Ok(Response::new(status, body)));
    let headed = Some(Ok(Response::new(200, "123456789").with_header("a", "b")));
    let bodies = ["123456789", "023456789", "123456780"].map(|body| ok(200, body));
    let others = [None, ok(201, "123456789"), headed, Some(Err(FetchError::TimedOut))];
    let hashes = bodies.into_iter().chain(others).map(|outcome| {
        let mut run = recorded(&[Request::get(URL)]);
        let request = run.take_requests().remove(0);
        outcome.into_iter().for_each(|outcome| run.answer(&request, outcome));
        run.step();
        run.state_hash()
    });
    assert_eq!(std::collections::BTreeSet::from_iter(hashes).len(), 7);
}

#[test]
fn a_request_that_nobody_answers_times_out() {
    let requests = [Request::get(URL).timeout(2.0), Request::get(URL)];
    let mut run = recorded(&requests);
    run.advance(2.0).unwrap();
    assert_eq!(result(&run, 0), None);
    run.step();
    assert_eq!([0, 1].map(|n| result(&run, n)), [Some(Err(FetchError::TimedOut)), None]);
    run.advance(28.0).unwrap();
    assert_eq!((result(&run, 1), run.take_requests()), (Some(Err(FetchError::TimedOut)), vec![]));
    replay(&run, &requests);
}

#[test]
fn a_mistake_is_named_in_the_next_tick_and_nothing_is_sent() {
    let post = || Request::post(URL);
    let mistakes = [
        (Request::get("/top"), "must begin with https:// or http://"),
        (Request::get("https://me:pw@scores.test"), "with no user"),
        (Request::get(URL).body("x"), "a GET cannot have a body"),
        (post().body(vec![0; (1 << 20) + 1]), "limit of 1 MiB"),
        (post().header("a", "b\r\nc: d"), "\"a\" must be one line"),
        (post().header("a b", "c"), "no valid name"),
        (post().header("Content-Length", "1"), "set by the host"),
        (post().header("a", "b".repeat(20_000)), "limit of 16 KiB"),
        (post().timeout(f32::NAN), "timeout must be"),
        (post().json(&std::collections::BTreeMap::from([((1, 2), 3)])), "cannot be JSON"),
    ];
    for (request, words) in mistakes {
        let mut run = recorded(&[request]);
        assert_eq!((result(&run, 0), run.take_requests()), (None, vec![]));
        run.step();
        let error = result(&run, 0).unwrap().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_limits_on_number_and_size_are_exact() {
    let requests = vec![Request::get(URL); 17];
    let mut run = recorded(&requests);
    let sent = run.take_requests();
    assert_eq!(sent.len(), 16);
    (0..2).for_each(|more| {
        run.answer(&sent[more], Ok(Response::new(200, vec![9; (4 << 20) + more])))
    });
    run.step();
    let again = replay(&run, &requests);
    assert_eq!(result(&again, 0).unwrap().unwrap().bytes(), vec![9; 4 << 20]);
    assert_eq!(result(&again, 1), Some(Err(FetchError::TooLarge)));
    assert!(result(&again, 16).unwrap().unwrap_err().to_string().contains("16 others"));
}

#[test]
fn a_replay_holds_neither_a_request_nor_an_answer_that_was_dropped() {
    let replay_with = |secret: &str| {
        let request = Request::post(format!("{URL}?{secret}")).header("key", secret).body(secret);
        let mut run = recorded(&[request]);
        run.input().press(Key::Space);
        run.step();
        // It is sent although its handle is gone.
        let request = run.take_requests().remove(0);
        run.answer(&request, Ok(Response::new(200, secret).with_header("key", secret)));
        run.step();
        run.recording().unwrap().bytes().to_vec()
    };
    assert_eq!(replay_with("one"), replay_with("another"));
}
