//! The game as it is played: by taps, keys and typed text.

use super::profile::Profile;
use super::run::crowd::Kind;
use super::run::powers::{Card, Power};
use super::run::{Ending, Run};
use super::wares::Ware;
use super::{Page, Popup, Survivor, app};
use emberloop::prelude::*;
use emberloop::ui::Id;
use emberloop::{Headless, HeadlessOptions};

fn phone() -> HeadlessOptions {
    HeadlessOptions::new().size(390, 844).fps(0.1).seed(1)
}

fn start(options: HeadlessOptions) -> Headless {
    let mut run = Headless::start(app(), options).unwrap();
    run.advance(0.1).unwrap();
    run
}

fn game(run: &Headless) -> &Survivor {
    run.game()
}

fn night(run: &Headless) -> &Run {
    &game(run).stage.as_ref().unwrap().run
}

fn night_mut(run: &mut Headless) -> &mut Run {
    &mut run.game_mut::<Survivor>().stage.as_mut().unwrap().run
}

fn screen(run: &Headless) -> (Page, Option<Popup>) {
    (game(run).page, game(run).popup)
}

fn tap(run: &mut Headless, id: impl Into<Id>) {
    run.tap(game(run).ui[id].rect().center()).unwrap();
    run.advance(0.4).unwrap();
}

fn press(run: &mut Headless, key: Key) {
    run.hold(key, 0.05).unwrap();
    run.advance(0.4).unwrap();
}

fn says(run: &Headless, text: &str) -> bool {
    run.drawn_text().iter().any(|line| line.text.contains(text))
}

fn saved(run: &Headless) -> Profile {
    Profile::load(run.saves())
}

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

#[test]
fn a_purchase_is_saved_and_counts_in_the_next_run() {
    let mut run = start(phone().saved("coins", 50));
    tap(&mut run, "shop");
    tap(&mut run, ("ware", 1));
    tap(&mut run, ("ware", 1));
    assert_eq!((saved(&run).coins, saved(&run).perks.rank(Ware::Vigor)), (20, 1));
    press(&mut run, Key::Back);
    tap(&mut run, "play");
    assert_eq!(night(&run).hero.health, 110.0);
}

#[test]
fn a_drag_scrolls_the_shop_and_buys_nothing() {
    let mut run = start(phone().saved("coins", 600));
    tap(&mut run, "shop");
    run.drag((200.0, 700.0), (200.0, 200.0), 0.3).unwrap();
    run.advance(1.5).unwrap();
    assert_eq!(game(&run).profile.coins, 600);
    tap(&mut run, ("ware", 9));
    assert_eq!((saved(&run).coins, saved(&run).perks.rank(Ware::Rebirth)), (100, 1));
}

#[test]
fn the_daily_gift_follows_the_players_midnight_and_no_trick_of_the_clock() {
    let mut run = start(phone().date(date("2027-01-31T23:59:55+08:00")));
    tap(&mut run, "daily");
    let claim = |run: &mut Headless, now: Option<&str>| {
        now.into_iter().for_each(|now| run.set_date(date(now)));
        run.advance(0.2).unwrap();
        if game(run).ui.get("claim").is_some() {
            tap(run, "claim");
        }
        (saved(run).coins, saved(run).daily.streak)
    };
    assert_eq!(claim(&mut run, None), (30, 1));
    assert_eq!(claim(&mut run, None), (30, 1));
    run.advance(5.0).unwrap();
    assert_eq!(claim(&mut run, None), (70, 2), "midnight passed with the dialog open");
    assert_eq!(claim(&mut run, Some("2027-01-30T12:00:00+08:00")), (70, 2));
    assert!(says(&run, "clock has gone back"));
    assert_eq!(claim(&mut run, Some("2027-02-01T12:00:00+08:00")), (70, 2));
    assert_eq!(claim(&mut run, Some("2027-02-01T00:30:00-08:00")), (70, 2), "the same date again");
    assert_eq!(claim(&mut run, Some("2027-02-02T08:00:00-08:00")), (120, 3));
    assert_eq!(
        claim(&mut run, Some("2027-02-04T07:00:00+08:00")),
        (190, 4),
        "a date lost in flight"
    );
    assert_eq!(claim(&mut run, Some("2027-02-06T07:00:00+08:00")), (220, 1), "a day missed");
}

#[test]
fn a_chinese_name_goes_on_the_table() {
    let mut run = start(phone().saved("scores", [("Ann", 9000, 200, false), ("Bo", 1, 1, false)]));
    tap(&mut run, "play");
    run.advance(1.0).unwrap();
    tap(&mut run, "pause");
    tap(&mut run, "give-up");
    assert!(says(&run, "2nd on the table"));
    tap(&mut run, "name");
    run.input().compose("xiao ming");
    run.advance(0.1).unwrap();
    run.input().type_text("小明[b]");
    press(&mut run, Key::Enter);
    assert_eq!(screen(&run), (Page::Results, None));
    tap(&mut run, "scores");
    assert!(says(&run, "小明[b]"));
    let names = Vec::from_iter(saved(&run).scores.into_iter().map(|score| score.name));
    assert_eq!(names, ["Ann", "小明[b]", "Bo"]);
}

#[test]
fn a_level_stops_the_night_until_a_card_is_taken() {
    let mut run = start(phone());
    tap(&mut run, "play");
    night_mut(&mut run).experience = night(&run).needed();
    run.advance(0.5).unwrap();
    let (time, before) = (night(&run).night.time, night(&run).build);
    press(&mut run, Key::Escape);
    assert_eq!((screen(&run).1, night(&run).night.time), (Some(Popup::Cards), time));
    let Card::Power(power) = game(&run).hand[1] else { panic!("a first hand is all powers") };
    tap(&mut run, ("card", 1));
    assert_eq!((screen(&run).1, night(&run).build.rank(power)), (None, before.rank(power) + 1));
    assert!(night(&run).night.time > time);
}

#[test]
fn a_hidden_run_is_paused_and_can_be_continued_after_a_restart() {
    let mut run = start(phone());
    tap(&mut run, "horde");
    run.advance(2.0).unwrap();
    run.set_visible(false);
    run.step();
    let (bookmark, kills) = (saved(&run).bookmark.unwrap(), night(&run).kills);
    assert!(screen(&run).1.is_some() && kills > 0);
    let mut run = start(phone().saved("run", bookmark));
    assert!(says(&run, "Continue"));
    tap(&mut run, "play");
    assert!(night(&run).kills >= kills && night(&run).crowd.foes.len() >= 2000);
    assert_eq!(night(&run).build.rank(Power::Nova), 4);
}

#[test]
fn keys_and_a_gamepad_reach_the_settings_and_back_retraces_the_way() {
    let keys = [Key::Enter, Key::Down, Key::Right, Key::Escape];
    for [confirm, down, right, back] in
        [keys, [Key::PadSouth, Key::PadDown, Key::PadRight, Key::PadEast]]
    {
        let mut run = start(phone());
        let work = |run: &mut Headless, id: &'static str, way: Key| {
            for _ in 0..4 {
                if game(run).ui.focused() != Some(id.into()) {
                    press(run, way);
                }
            }
            press(run, confirm);
        };
        work(&mut run, "play", down);
        press(&mut run, right);
        assert!(night(&run).hero.position.get().x > 0.0);
        press(&mut run, back);
        work(&mut run, "settings", down);
        work(&mut run, "vibration", down);
        assert!(!saved(&run).settings.vibrates);
        press(&mut run, back);
        assert_eq!(screen(&run), (Page::Play, Some(Popup::Pause)));
        press(&mut run, back);
        assert_eq!(screen(&run), (Page::Play, None));
    }
}

#[test]
fn the_chosen_language_is_saved_and_both_have_every_message() {
    let mut run = start(phone());
    tap(&mut run, "settings");
    tap(&mut run, ("language", 2));
    assert_eq!(game(&run).kit.strings.get("shop"), "商店");
    assert_eq!(saved(&run).settings.language.as_deref(), Some("zh-CN"));
    let keys = |table: &'static str| {
        Vec::from_iter(table.lines().filter_map(|line| Some(line.split_once(" = ")?.0)))
    };
    assert_eq!(keys(include_str!("en.ftl")), keys(include_str!("zh-CN.ftl")));
}

#[test]
fn a_run_replays_at_another_shape_and_without_system_fonts() {
    let mut run = start(phone().locale("zh-CN").autoplay(true).record(true));
    run.advance(4.0).unwrap();
    run.resize(844, 390);
    run.advance(8.0).unwrap();
    assert!(night(&run).level > 24, "the recording has no card");
    let options = HeadlessOptions::new().size(300, 400).system_fonts(false);
    let mut again = Headless::start(app(), options.replay(&run.recording().unwrap())).unwrap();
    again.finish_replay().unwrap();
    assert_eq!(again.state_hash(), run.state_hash());
}

#[test]
fn every_shape_of_screen_gets_the_same_night() {
    let [upright, wide] = [(390, 910), (640, 480)].map(|(width, height)| {
        let mut run = start(phone().size(width, height));
        tap(&mut run, "horde");
        run.hold(Key::Left, 2.0).unwrap();
        night(&run).state_hash()
    });
    assert_eq!(upright, wide);
}

#[test]
fn the_horde_is_over_two_thousand_strong_and_keeps_its_distance() {
    let mut run = start(phone().autoplay(true));
    run.advance(1.0).unwrap();
    for _ in 0..10 {
        run.advance(1.0).unwrap();
        assert!(night(&run).crowd.foes.len() >= 2000);
    }
    let places = Vec::from_iter(night(&run).crowd.foes.iter().map(|foe| foe.position.get()));
    let is_stacked = |at: &&Vec2| places.iter().filter(|it| it.distance(**at) < 6.0).count() > 1;
    assert!(places.iter().filter(is_stacked).count() < 60);
}

#[test]
fn the_bosss_fall_brings_the_dawn_and_banks_the_coins() {
    let mut run = start(phone());
    tap(&mut run, "play");
    night_mut(&mut run).night.time = 269.9;
    run.advance(0.5).unwrap();
    let foes = &mut night_mut(&mut run).crowd.foes;
    foes.iter_mut().find(|foe| foe.kind == Kind::Boss).unwrap().health = 0.0;
    run.advance(3.0).unwrap();
    assert_eq!((screen(&run).0, night(&run).ending), (Page::Results, Some(Ending::Dawn)));
    assert!(saved(&run).coins >= 100 && saved(&run).scores[0].saw_dawn);
}

/// Shows each screen to `look`, with the control that matters most there.
fn tour(options: HeadlessOptions, mut look: impl FnMut(&mut Headless, Id)) {
    let scores =
        Vec::from_iter((0..30).map(|at| {
            (["Ann", "Wilhelmina W", ""][at % 3], 21_000 - 690 * at, 300 - 9 * at, at < 2)
        }));
    let options = options.saved("coins", 145).saved("shop.might", 2).saved("shop.magnet", 5);
    let options = options.saved("streak", 2).saved("gift", Date::default().plus_seconds(-86_400));
    let mut run = start(options.saved("scores", scores));
    look(&mut run, "settings".into());
    for (page, control) in
        [("shop", "back"), ("scores", "back"), ("daily", "claim"), ("settings", "back")]
    {
        tap(&mut run, page);
        look(&mut run, control.into());
        press(&mut run, Key::Escape);
    }
    tap(&mut run, "horde");
    run.advance(2.5).unwrap();
    look(&mut run, "pause".into());
    night_mut(&mut run).picks = 1;
    run.advance(0.5).unwrap();
    look(&mut run, ("card", 2).into());
    tap(&mut run, ("card", 2));
    tap(&mut run, "pause");
    look(&mut run, "give-up".into());
    tap(&mut run, "give-up");
    look(&mut run, "back".into());
}

#[test]
fn every_screen_fits_and_has_its_controls_in_one_place_in_both_languages() {
    let upright = phone().insets(47.0, 0.0, 34.0, 0.0);
    let wide = phone().size(844, 390).insets(0.0, 47.0, 21.0, 47.0);
    for shape in [upright, wide, phone().size(640, 480)] {
        let [english, chinese] = ["en", "zh-CN"].map(|locale| {
            let mut places = Vec::new();
            tour(shape.clone().locale(locale).system_fonts(false), |run, control| {
                let (rect, area) = (game(run).ui[control].rect(), run.safe_area());
                assert_eq!(rect.union(area), area, "{control} is out of view");
                for line in run.drawn_text() {
                    assert!(line.size >= 11.0 && line.has_glyphs, "{line:?}");
                    assert!(!line.text.contains('…'), "{line:?} is cut short");
                }
                places.push(rect);
            });
            places
        });
        assert_eq!(english, chinese);
    }
}
