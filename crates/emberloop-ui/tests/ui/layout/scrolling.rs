use super::*;
use std::cell::Cell;
use std::rc::Rc;

fn rows(count: usize) -> Node {
    Node::list(count, 50.0, |index| Button::new(format!("Row {index}")).id(("row", index)))
        .id("list")
}

/// A list between two bars of 100 pixels.
fn framed(list: Node) -> Rig {
    Rig::new(
        Node::column()
            .child(block("top", 10.0, 100.0))
            .child(Node::column().child(list))
            .child(block("foot", 10.0, 100.0)),
    )
}

fn offset(rig: &Rig) -> f32 {
    rig.ui["list"].scroll_offset()
}

#[test]
fn a_drag_takes_the_finger_from_a_button_and_a_wobble_does_not() {
    let mut rig = framed(rows(100));
    assert_eq!(rig.ui["list"].rect(), Rect::new(0.0, 100.0, 800.0, 400.0));
    let at = rig.drag((400.0, 325.0), (1.0, -1.0), 6);
    assert!(rig.ui[("row", 4)].held());
    assert_eq!((rig.touch(Up, at).clicked_index("row"), offset(&rig)), (Some(4), 0.0));
    let at = rig.drag((400.0, 325.0), (0.0, -4.0), 10);
    assert!(!rig.ui[("row", 4)].held());
    rig.run(10);
    assert!(!rig.touch(Up, at).any_clicked());
    rig.run(30);
    assert_eq!(offset(&rig), 32.0);
}

#[test]
fn a_fling_coasts_and_a_touch_stops_it_without_clicking() {
    let mut rig = framed(rows(1000));
    let at = rig.drag((400.0, 450.0), (0.0, -25.0), 8);
    rig.touch(Up, at);
    let released = offset(&rig);
    rig.run(300);
    near(offset(&rig) - released, 1500.0 / 2.2, 50.0);
    let at = rig.drag((400.0, 450.0), (0.0, -25.0), 8);
    rig.touch(Up, at);
    rig.run(5);
    rig.touch(Down, at);
    let caught = offset(&rig);
    assert!(!rig.touch(Up, at).any_clicked());
    rig.run(30);
    assert_eq!(offset(&rig), caught);
}

#[test]
fn it_stretches_past_an_end_and_springs_back() {
    let mut rig = framed(rows(12));
    let at = rig.drag((400.0, 150.0), (0.0, 20.0), 10);
    assert!((-110.0..-60.0).contains(&offset(&rig)), "{}", offset(&rig));
    rig.touch(Up, at);
    rig.run(60);
    assert_eq!(offset(&rig), 0.0);
    let at = rig.drag((400.0, 450.0), (0.0, -60.0), 3);
    rig.touch(Up, at);
    let furthest = (0..90).map(|_| rig.run(1)["list"].scroll_offset()).fold(0.0, f32::max);
    assert!((230.0..300.0).contains(&furthest), "{furthest}");
    assert_eq!(offset(&rig), 200.0);
}

#[test]
fn the_wheel_and_the_bar_scroll_what_is_under_the_mouse() {
    let mut rig = framed(rows(10_000).margins(0.0, 10.0, 0.0, 0.0));
    let mouse = |phase, at: (f32, f32)| Event::pointer(PointerId::Mouse, phase, at);
    for (y, taken) in [(50.0, 0.0), (300.0, 120.0)] {
        rig.driver.send(mouse(Move, (400.0, y)));
        rig.driver.send(Event::Wheel(vec2(0.0, 120.0)));
        assert_eq!(rig.tick().input.wheel().y, 120.0 - taken);
        rig.run(40);
        assert_eq!(offset(&rig), taken);
    }
    rig.send(mouse(Down, (788.0, 300.0)));
    assert_eq!(rig.send(mouse(Up, (788.0, 300.0))).clicked_index("row"), Some(6));
    rig.send(mouse(Down, (794.0, 300.0)));
    assert!(rig.ui.get(("row", 5000)).is_some());
    assert_eq!(rig.send(mouse(Move, (700.0, 599.0)))[("row", 9999)].rect().bottom(), 500.0);
}

#[test]
fn it_is_clipped_for_the_eye_and_for_the_finger() {
    let mut rig = framed(rows(100).scrolled_to(50));
    near(rig.ui[("row", 50)].rect().center().y, 300.0, 1e-3);
    let drawn = ink(&rig.picture());
    assert_eq!((drawn.y, drawn.bottom()), (100.0, 500.0));
    assert!(rig.ui[("row", 46)].rect().contains((400.0, 90.0)));
    touch(&mut rig.driver, 0, Down, (400.0, 90.0));
    assert!(rig.tick().input.pointer().is_some());
}

#[test]
fn a_long_list_makes_only_the_items_in_view_and_each_once() {
    for count in [10_000, 100_000_000] {
        let made = Rc::new(Cell::new(0));
        let counter = made.clone();
        let list = Node::list(count, 48.0, move |index| {
            counter.set(counter.get() + 1);
            Label::new(format!("{index}")).id(("cell", index))
        });
        let mut rig = framed(list.columns(4).gap(2.0).id("list"));
        rig.run(30);
        assert_eq!(made.replace(0), 40);
        rig.ui["list"].scroll_to(count - 1);
        assert_eq!(rig.run(2)[("cell", count - 1)].rect(), Rect::new(601.5, 452.0, 198.5, 48.0));
        assert!(made.get() <= 40);
    }
}

#[test]
fn a_list_that_is_replaced_keeps_its_place_and_shows_the_new_items() {
    let mut rig = framed(rows(100).scrolled_to(50));
    let before = offset(&rig);
    rig.ui["list"].replace(Node::list(100, 50.0, |index| Button::new("Sold").id(("row", index))));
    assert_eq!((rig.run(1)[("row", 50)].text().to_owned(), offset(&rig)), ("Sold".into(), before));
    rig.ui["list"].replace(rows(3));
    assert_eq!((rig.run(1)[("row", 2)].rect().y, offset(&rig)), (200.0, 0.0));
}

#[test]
fn a_finger_goes_to_whichever_lies_along_its_movement() {
    let shelf = Node::list(50, 100.0, |_| Button::new("")).horizontal().height(100.0).id("shelf");
    let page = Node::column().child(Slider::new(0.0..=1.0, 0.0).id("slider")).child(shelf);
    let mut rig = Rig::new(page.child(block("tall", 10.0, 2000.0)).id("page"));
    let mut swipe = |id: &'static str, step: (f32, f32)| {
        let at = rig.drag(rig.ui[id].rect().center(), step, 4);
        rig.run(10);
        let ui = rig.touch(Up, at);
        (
            (ui["slider"].value() * 10.0).round(),
            ui["shelf"].scroll_offset(),
            ui["page"].scroll_offset(),
        )
    };
    assert_eq!(swipe("slider", (1.0, -4.0)), (0.0, 0.0, 8.0));
    assert_eq!(swipe("slider", (20.0, 3.0)), (6.0, 0.0, 8.0));
    assert_eq!(swipe("shelf", (-10.0, -3.0)), (6.0, 32.0, 8.0));
    assert_eq!(swipe("shelf", (-3.0, -10.0)), (6.0, 32.0, 40.0));
}
