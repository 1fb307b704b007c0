//! Which of a save's two copies to believe.

use super::Stored;
use super::format::{self, Decoded, Fault, Save};
use emberloop_core::SaveProblemKind::{self, *};

/// What the two copies amount to.
pub(super) struct Found {
    pub save: Option<Save>,
    /// With its cause. It is `Recovered` or `Damaged`.
    pub problem: Option<(SaveProblemKind, String)>,
    /// The copies that a write would destroy, and that hold what `save` does not.
    pub unusable: Vec<Vec<u8>>,
}

enum Verdict {
    Absent,
    Whole(Save),
    Faulty(SaveProblemKind, String),
}

/// An error means that the save must be left alone.
pub(super) fn judge(
    copies: [Stored; 2],
    game_version: u32,
) -> Result<Found, (SaveProblemKind, String)> {
    let decoded = copies.each_ref().map(|copy| copy.as_ref().ok()?.as_deref().map(format::decode));
    let sums = decoded.each_ref().map(|copy| copy.as_ref()?.checksum.clone());
    let mut decoded = decoded.into_iter();
    let mut verdicts = copies.each_ref().map(|copy| match (copy, decoded.next().flatten()) {
        (Err(cause), _) => Verdict::Faulty(Unreadable, cause.clone()),
        (_, None) => Verdict::Absent,
        (_, Some(decoded)) => judge_alone(decoded, game_version),
    });
    if sums[0].is_some() && sums[0] == sums[1] {
        compare_twins(&mut verdicts);
    }

    let is_faulty = verdicts.each_ref().map(|verdict| matches!(verdict, Verdict::Faulty(..)));
    let faulty = copies.into_iter().zip(is_faulty).filter(|(_, is_faulty)| *is_faulty);
    let unusable = faulty.filter_map(|(copy, _)| copy.ok()?).collect();
    let found = |save, problem| Ok(Found { save, problem, unusable });
    let [first, second] = verdicts;
    let cause = match (first, &second) {
        (Verdict::Whole(save), _) => return found(Some(save), None),
        (Verdict::Absent, Verdict::Absent) => return found(None, None),
        (Verdict::Absent, _) => "it is missing".into(),
        (Verdict::Faulty(Damaged, cause), _) => cause,
        (Verdict::Faulty(kind, cause), _) => return Err((kind, cause)),
    };
    match second {
        Verdict::Whole(save) => found(Some(save), Some((Recovered, cause))),
        Verdict::Absent => found(None, Some((Damaged, cause))),
        Verdict::Faulty(kind, other) => {
            let cause = format!("{cause}, and as for its second copy, {other}");
            if kind == Damaged { found(None, Some((kind, cause))) } else { Err((kind, cause)) }
        }
    }
}

fn damaged(cause: &str) -> Verdict {
    Verdict::Faulty(Damaged, format!("it is damaged ({cause})"))
}

fn judge_alone(copy: Decoded, game_version: u32) -> Verdict {
    match copy.save {
        Ok(save) if save.version <= game_version => Verdict::Whole(save),
        Ok(Save { version, .. }) => Verdict::Faulty(
            Newer,
            format!("its version is {version}, and this game knows up to {game_version}"),
        ),
        Err(Fault::Unknown(format)) => {
            Verdict::Faulty(Newer, format!("its format is {format}, which this game does not know"))
        }
        Err(Fault::Damaged(cause)) => damaged(&cause),
    }
}

/// Copies from one write cannot differ in their numbers. That shows the damage which a checksum
/// cannot: to a `format`, or to the `version` of format 1.
fn compare_twins(verdicts: &mut [Verdict; 2]) {
    let wrong = match &*verdicts {
        [Verdict::Faulty(Newer, _), Verdict::Whole(_)] => 0,
        // Converting twice is the worse mistake, so the higher version is believed.
        [Verdict::Whole(first), Verdict::Whole(second)] if first.version != second.version => {
            usize::from(second.version < first.version)
        }
        _ => return,
    };
    verdicts[wrong] = damaged("its `format` or `version` is not that of its other copy");
}
