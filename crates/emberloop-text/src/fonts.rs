//! The bundled font, and choosing among it and a game's own.

use emberloop_canvas::text::{Face, FaceInfo, FontData};
use std::sync::{Arc, LazyLock};

pub(crate) static BUNDLED: &[u8] = include_bytes!("../fonts/Inter-Latin.ttf");

static BUNDLED_DATA: LazyLock<Arc<FontData>> =
    LazyLock::new(|| Arc::new(FontData::decode(BUNDLED).expect("the bundled font is whole")));

/// One face of the bundled font or of an added one.
#[derive(Clone)]
pub(crate) struct OwnFace {
    pub file: Arc<FontData>,
    pub index: usize,
}

impl OwnFace {
    pub fn bundled() -> Self {
        Self { file: BUNDLED_DATA.clone(), index: 0 }
    }

    pub fn info(&self) -> &FaceInfo {
        &self.file.faces[self.index]
    }

    /// What tells it from others for as long as its file is held.
    pub fn id(&self) -> (usize, usize) {
        (Arc::as_ptr(&self.file).addr(), self.index)
    }
}

/// The face of a family that is nearest to what is wanted, by the rule of CSS.
fn nearest(added: &[Arc<FontData>], family: &str, wanted: &Face) -> Option<OwnFace> {
    let all = added
        .iter()
        .flat_map(|file| (0..file.faces.len()).map(|index| OwnFace { file: file.clone(), index }));
    all.filter(|face| face.info().family.eq_ignore_ascii_case(family)).min_by_key(|face| {
        let (info, want) = (face.info(), wanted.weight);
        let weight = want.clamp(*info.weights.start(), *info.weights.end());
        let preference = match want {
            400..=500 if (want..=500).contains(&weight) => 0,
            ..=500 => 1 + u8::from(weight > want),
            _ => u8::from(weight < want),
        };
        (info.is_italic != wanted.italic, preference, weight.abs_diff(want))
    })
}

/// Where to look for a character, in order: the families that are named, the bundled font, and the
/// added ones. An error is the name of a family that only the system can have.
pub(crate) fn stack<'a>(added: &[Arc<FontData>], face: &'a Face) -> Vec<Result<OwnFace, &'a str>> {
    let named = face.family_names().map(|name| {
        let is_bundled = name.eq_ignore_ascii_case("sans-serif");
        if is_bundled { Ok(OwnFace::bundled()) } else { nearest(added, name, face).ok_or(name) }
    });
    let mut stack = Vec::from_iter(named.chain([Ok(OwnFace::bundled())]));
    for file in added {
        stack.extend(nearest(added, &file.faces[0].family, face).map(Ok));
    }
    stack
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_face_has_the_style_and_then_the_weight_that_css_would_pick() {
        let faces =
            [(300, false), (500, false), (800, false), (400, true)].map(|(weight, is_italic)| {
                FaceInfo {
                    family: "Ash".into(),
                    weights: weight..=weight,
                    is_italic,
                    directory: 0..0,
                }
            });
        let added = [Arc::new(FontData { bytes: Vec::new(), faces: faces.into() })];
        let pick = |(weight, italic)| {
            let wanted = Face::new(weight, italic);
            nearest(&added, "ash", &wanted).unwrap().index
        };
        let wanted = [(100, false), (390, false), (400, false), (510, false), (900, true)];
        assert_eq!(wanted.map(pick), [0, 0, 1, 2, 3]);
    }
}
