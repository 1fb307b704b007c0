//! The theme, and the small parts that screens share.

use super::super::{CREAM, EMBER, GOLD, NIGHT};
use emberloop::ui::*;
use emberloop::world::Atlas;
use emberloop::{Strings, prelude::*};
use std::rc::Rc;

pub const PANEL: Color = Color::hex(0x1b1838);
pub const SURFACE: Color = Color::hex(0x2c2755);
pub const EDGE: Color = Color::hex(0x453d7c);
pub const FAINT: Color = Color::hex(0xb0a8d8);

/// The words and icons that screens are made from.
#[derive(Clone, StateHash)]
pub struct Kit {
    pub strings: Strings,
    #[state_hash(skip)]
    pub icons: Rc<Atlas>,
}

impl Kit {
    pub fn theme(&self) -> WidgetStyle {
        let colors =
            WidgetStyle::new().accent(EMBER).surface(SURFACE).text(CREAM).background(PANEL);
        let style = colors.font(Font::new(16.0).bold()).corner_radius(14.0);
        let icons = ["coin", "skull", "dawn", "flame"];
        icons.iter().fold(style, |style, name| style.icon(name, &self.icons[*name]))
    }

    pub fn label(&self, key: &str) -> Label {
        Label::new(self.strings.get(key))
    }

    /// A message that has a `$count`.
    pub fn counted(&self, key: &str, count: u32) -> Label {
        Label::rich(self.strings.format(key, &[("count", &count)]))
    }

    pub fn button(&self, key: &str) -> Button {
        Button::new(self.strings.get(key))
    }

    pub fn icon(&self, name: &str, side: f32) -> Node {
        Picture::new(&self.icons[name]).size(side, side)
    }

    pub fn icon_button(&self, name: &'static str) -> Node {
        Button::new("").icon(&self.icons[name]).size(46.0, 46.0).id(name)
    }

    /// An icon that glows in a dark well.
    pub fn medal(&self, name: &str, side: f32, color: Color) -> Node {
        let well = Node::custom(move |canvas, area, _| {
            canvas.fill_discs([Disc::new(area.center(), area.width / 2.0, NIGHT)]);
            canvas.fill_glows([Disc::new(area.center(), area.width / 2.0, color.fade(0.6))]);
            canvas.set_stroke_style(color.fade(0.55));
            canvas.set_line_width(1.5);
            canvas.stroke_circle(area.center(), area.width / 2.0 - 0.75);
        });
        well.size(side, side).centered().child(self.icon(name, 0.76 * side))
    }

    pub fn heading(&self, key: &str) -> Node {
        self.label(key).font_size(26.0).bold().color(GOLD).ellipsis().height(38.0)
    }
}

pub fn card(node: Node) -> Node {
    node.background(PANEL).border(EDGE, 1.0)
}

pub fn purse(coins: u32) -> Node {
    let sum = Label::rich(format!("[icon=coin] {coins}")).bold().color(GOLD).font_size(18.0);
    card(Node::row())
        .corner_radius(19.0)
        .height(38.0)
        .paddings(0.0, 14.0, 0.0, 10.0)
        .child(sum)
        .id("purse")
}

/// A row of `top` marks, of which `rank` are lit.
pub fn pips(rank: u8, top: u8, color: Color) -> Node {
    let pip = |index| {
        Node::column().size(13.0, 6.0).corner_radius(3.0).background(if index < rank {
            color
        } else {
            EDGE
        })
    };
    Node::row().gap(3.0).children((0..top).map(pip))
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
