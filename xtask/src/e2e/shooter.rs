//! What a picture of the space shooter shows.

use emberloop::{Image, Rect, Vec2, vec2};

pub const GAME: Vec2 = vec2(360.0, 600.0);

/// The logical positions of the pixels that pass `test`, in `area` of the 360x600 that is in the
/// middle of an upright game.
fn find(picture: &Image, area: Rect, test: fn([u8; 4]) -> bool) -> Vec<Vec2> {
    let scale = (picture.size() / GAME).min_element();
    let corner = (picture.size() - GAME * scale) / 2.0;
    let columns =
        move |y| (area.x as i32..area.right() as i32).map(move |x| vec2(x as f32, y as f32));
    let points = (area.y as i32..area.bottom() as i32).flat_map(columns);
    let pixel = |point: Vec2| {
        picture.pixel((corner.x + point.x * scale) as i32, (corner.y + point.y * scale) as i32)
    };
    points.filter(|point| test(pixel(*point + 0.5))).collect()
}

/// Whether any corner, or the middle of any edge, is black: the sky never is.
pub fn shows_bars(picture: &Image) -> bool {
    let (right, bottom) = (picture.width() as i32 - 1, picture.height() as i32 - 1);
    let is_black =
        |x| [0, bottom / 2, bottom].iter().any(|&y| picture.pixel(x, y) == [0, 0, 0, 255]);
    [0, right / 2, right].into_iter().any(is_black)
}

fn is_blue([r, g, b, _]: [u8; 4]) -> bool {
    r < 110 && g > 100 && b > 150
}

pub fn is_white([r, g, b, _]: [u8; 4]) -> bool {
    r.min(g).min(b) > 215
}

pub fn is_orange([r, g, b, _]: [u8; 4]) -> bool {
    r > 240 && (150..220).contains(&g) && b < 150
}

fn is_red([r, g, b, _]: [u8; 4]) -> bool {
    r > 170 && g < 150 && b < 170 && r > g.saturating_add(80)
}

pub fn shows_menu(picture: &Image) -> bool {
    find(picture, Rect::new(40.0, 170.0, 280.0, 50.0), is_orange).len() > 1000
}

pub fn shows_pause(picture: &Image) -> bool {
    let label = |y| find(picture, Rect::new(140.0, y, 80.0, 18.0), is_white).len() > 90;
    label(317.0) && label(379.0)
}

pub fn shows_game_over(picture: &Image) -> bool {
    let again = find(picture, Rect::new(120.0, 461.0, 120.0, 18.0), is_white);
    again.len() > 200 && find(picture, Rect::new(40.0, 125.0, 280.0, 35.0), is_red).len() > 600
}

/// Whether the ship's blue is centred on `place`.
pub fn shows_ship_at(picture: &Image, place: Vec2) -> bool {
    let hull = find(picture, Rect::from_center(place, (70.0, 70.0)), is_blue);
    let middle = hull.iter().sum::<Vec2>() / hull.len() as f32;
    (120..700).contains(&hull.len()) && middle.distance(place + vec2(0.0, 4.0)) < 5.0
}

/// A picture of a game on its side, turned back so that the ship flies up.
pub fn upright(picture: &Image) -> Image {
    let (width, height) = (picture.width(), picture.height());
    let pixel =
        |index: u32| picture.pixel((width - 1 - index / height) as i32, (index % height) as i32);
    let bytes = Vec::from_iter((0..width * height).flat_map(pixel));
    Image::from_rgba(height, width, bytes).expect("it has as many pixels as before")
}
