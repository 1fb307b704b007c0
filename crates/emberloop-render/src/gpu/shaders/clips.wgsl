// The coverage of round boxes and blocks, and of clips, which are made of those.

// A clip's word with this bit is the record of a round box. Without it, it is that of a mask.
const BOX_CLIP = 0x80000000u;

// One of the bytes that start at a record, from 0 to 1.
fn record_byte(first: u32, index: u32) -> f32 {
    let word = record(first + (index >> 4u))[(index >> 2u) & 3u];
    return f32((word >> (8u * (index & 3u))) & 255u) / 255.0;
}

// How far a point is from a centre, along an axis and across it.
fn along_axis(away: vec2f, axis: vec2f) -> vec2f {
    return vec2f(dot(away, axis), dot(away, perp(axis)));
}

// As `coverage/boxes.rs` has it: two slabs, and a quarter of a disc at each corner.
fn rounded(along: vec2f, halves: vec2f, corner: f32) -> f32 {
    let sides = box_coverage(along, halves);
    if corner < 0.3 {
        return sides;
    }
    let core = halves - corner;
    let beyond = abs(along) - core;
    let disc = saturate((corner * corner - dot(beyond, beyond)) / (2.0 * corner) + 0.5);
    if core.x + core.y < 0.01 && corner >= 1.0 {
        return disc;
    }
    return select(sides, min(sides, disc), min(beyond.x, beyond.y) >= 0.0);
}

// Its first record has the centre and half the size, and its second the axis, radius and border.
fn round_box(place: vec4f, form: vec4f, pixel: vec2f) -> f32 {
    let along = along_axis(pixel - place.xy, form.xy);
    let outside = rounded(along, place.zw, form.z);
    if form.w <= 0.0 || min(place.z, place.w) <= form.w {
        return outside;
    }
    return max(outside - rounded(along, place.zw - form.w, form.z - form.w), 0.0);
}

// A mask's first record has its corner and its size in blocks. A word for each block follows:
// 0 if it is empty, all ones if it is full, or else the record of its coverage.
fn clip_coverage(clip: u32, pixel: vec2f) -> f32 {
    if clip >= BOX_CLIP {
        return round_box(record_floats(clip - BOX_CLIP), record_floats(clip - BOX_CLIP + 1u), pixel);
    }
    let grid = record(clip);
    let at = vec2u(pixel) - grid.xy;
    let cell = at >> vec2u(3u);
    if any(cell >= grid.zw) {
        return 0.0;
    }
    let index = cell.y * grid.z + cell.x;
    let block = record(clip + 1u + (index >> 2u))[index & 3u];
    if block + 1u < 2u {
        return f32(block & 1u);
    }
    return record_byte(block, 8u * (at.y & 7u) + (at.x & 7u));
}
