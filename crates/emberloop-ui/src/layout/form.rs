//! How a node asks to be sized and placed, and what that is in Taffy's terms.

use emberloop_core::{StateHash, Vec2};
use emberloop_sprite::Anchor;
use taffy::prelude::*;
use taffy::{Overflow, Point};

const MAX_LENGTH: f32 = 1e6;
pub(super) const MAX_COLUMNS: usize = 256;

/// A width or a height. A plain number converts to pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, StateHash)]
#[non_exhaustive]
pub enum Length {
    /// What the contents need, or what the parent stretches it to.
    #[default]
    Auto,
    /// Logical pixels.
    Pixels(f32),
    /// A share of the parent's, from 0 to 100.
    Percent(f32),
}

impl From<f32> for Length {
    fn from(pixels: f32) -> Self {
        Self::Pixels(pixels)
    }
}

/// Where children go across a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub enum Align {
    /// At the left of a column, or the top of a row.
    Start,
    /// In the middle, which is a row's default.
    Center,
    /// At the other side.
    End,
    /// From side to side, which is a column's and a grid's default.
    Stretch,
}

/// Where children go along a row or a column that has room to spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
pub enum Justify {
    /// At the top of a column, or the left of a row.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the other end.
    End,
    /// The first and last at the ends, and equal gaps between.
    SpaceBetween,
    /// Equal gaps between them and at the ends.
    SpaceEvenly,
}

#[derive(Clone, Copy, Debug, StateHash)]
pub(super) enum Columns {
    Count(usize),
    /// As many as fit, each at least this many pixels wide.
    AtLeast(f32),
}

/// Pixels at each side, as the two corners of a box.
#[derive(Clone, Copy, Debug, Default, StateHash)]
pub(super) struct Sides {
    pub near: Vec2,
    pub far: Vec2,
}

#[derive(Clone, Debug, Default, StateHash)]
pub(super) struct Form {
    pub is_row: bool,
    pub wraps: bool,
    pub columns: Option<Columns>,
    pub gap: f32,
    pub padding: Sides,
    pub margin: Sides,
    pub size: [Length; 2],
    pub least: [Option<f32>; 2],
    pub most: [Option<f32>; 2],
    pub proportion: Option<f32>,
    pub grow: f32,
    pub align: Option<Align>,
    pub align_self: Option<Align>,
    pub justify: Justify,
    /// Out of its parent's flow.
    pub place: Option<(Anchor, Vec2)>,
}

/// What a node's style depends on besides its form.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The parent's main axis.
    pub along: usize,
    pub parent_scrolls: bool,
    pub scrolls: bool,
    /// Whether it or something in it scrolls, on each axis.
    pub is_elastic: [bool; 2],
    pub is_control: bool,
}

/// A length that is negative or NaN counts as none.
pub(super) fn sane(pixels: f32) -> f32 {
    if pixels > 0.0 { pixels.min(MAX_LENGTH) } else { 0.0 }
}

impl Length {
    /// Its pixels in a parent of this length.
    pub(super) fn within(self, parent: f32) -> Option<f32> {
        match self {
            Self::Auto => None,
            Self::Pixels(pixels) => Some(sane(pixels)),
            Self::Percent(share) => Some(sane(share) / 100.0 * parent),
        }
    }

    fn dimension(self) -> Dimension {
        match self {
            Self::Auto => auto(),
            Self::Pixels(pixels) => length(sane(pixels)),
            Self::Percent(share) => percent(sane(share) / 100.0),
        }
    }
}

impl Sides {
    pub fn new(top: f32, right: f32, bottom: f32, left: f32) -> Self {
        Self { near: Vec2::new(left, top).map(sane), far: Vec2::new(right, bottom).map(sane) }
    }

    pub fn both(self) -> Vec2 {
        self.near + self.far
    }

    fn rect<T: FromLength>(self) -> Rect<T> {
        let Self { near, far } = self;
        Rect {
            left: length(near.x),
            right: length(far.x),
            top: length(near.y),
            bottom: length(far.y),
        }
    }
}

pub(super) fn size<T>(of_axis: impl Fn(usize) -> T) -> Size<T> {
    Size { width: of_axis(0), height: of_axis(1) }
}

fn alignment(align: Align) -> AlignItems {
    match align {
        Align::Start => AlignItems::START,
        Align::Center => AlignItems::SAFE_CENTER,
        Align::End => AlignItems::SAFE_END,
        Align::Stretch => AlignItems::STRETCH,
    }
}

impl Form {
    /// The axis along which its children run on, and so scroll: 0 is x.
    pub fn axis(&self) -> usize {
        usize::from(!self.is_row || self.wraps)
    }

    pub fn style(&self, setting: Setting) -> Style {
        let is_fixed = matches!(self.size[setting.along], Length::Pixels(_));
        let usual = if self.is_row { Align::Center } else { Align::Stretch };
        let justify = match self.justify {
            Justify::Start => AlignContent::START,
            Justify::Center => AlignContent::SAFE_CENTER,
            Justify::End => AlignContent::SAFE_END,
            Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
            Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
        };
        let overflow = |axis| {
            if setting.scrolls && axis == self.axis() {
                Overflow::Scroll
            } else {
                Overflow::Visible
            }
        };
        let is_along_scroll = |axis| setting.parent_scrolls && setting.along == axis;
        let mut style = Style {
            flex_direction: if self.is_row { FlexDirection::Row } else { FlexDirection::Column },
            flex_wrap: if self.wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            gap: length(self.gap),
            padding: self.padding.rect(),
            margin: self.margin.rect(),
            size: size(|axis| self.size[axis].dimension()),
            // In CSS a box is never smaller than its contents, even those that could scroll.
            min_size: size(|axis| {
                self.least[axis].or(setting.is_elastic[axis].then_some(0.0)).map_or(auto(), length)
            }),
            max_size: size(|axis| match self.most[axis] {
                Some(most) => length(most),
                None if axis == 0 && !is_along_scroll(0) => percent(1.0),
                None if axis == 1 && setting.along == 0 && setting.is_elastic[1] => percent(1.0),
                None => auto(),
            }),
            aspect_ratio: self.proportion,
            flex_grow: self.grow,
            flex_basis: if self.grow > 0.0 && !is_fixed { percent(0.0) } else { auto() },
            // Text wraps long before a button beside it gives way.
            flex_shrink: match setting.is_control {
                _ if is_fixed || is_along_scroll(setting.along) && setting.along == 0 => 0.0,
                _ if setting.along == 1 && !setting.is_elastic[1] => 0.0,
                true => 1.0,
                false => 1000.0,
            },
            align_items: alignment(self.align.unwrap_or(usual)),
            align_self: self.align_self.map(alignment),
            align_content: AlignContent::START,
            justify_content: justify,
            overflow: Point { x: overflow(0), y: overflow(1) },
            ..Style::default()
        };
        if let Some(columns) = self.columns {
            let tracks = |least: f32| vec![minmax(length(least), fr(1.0))];
            style.grid_template_columns = vec![match columns {
                Columns::Count(count) => repeat(count as u16, tracks(0.0)),
                Columns::AtLeast(width) => repeat(RepetitionCount::AutoFill, tracks(width)),
            }];
            style.display = Display::Grid;
            style.grid_auto_rows = vec![max_content()];
            (style.align_content, style.justify_content) = (justify, AlignContent::NORMAL);
            style.justify_items = style.align_items;
        }
        style
    }
}
