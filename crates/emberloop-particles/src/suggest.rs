//! What a misspelt name was probably meant to be.

/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
pub(crate) const ALIKE: f64 = 0.45;
/// Longer words are compared by their start, which bounds the work.
const LONGEST: usize = 64;

/// The most like `word` of `known`, and how alike they are, from 0 to 1.
#[cold]
pub(crate) fn closest<'k>(word: &str, known: &[&'k str]) -> Option<(&'k str, f64)> {
    let word: String = word.chars().take(LONGEST).flat_map(char::to_lowercase).collect();
    let likeness = |known: &str| {
        let partly = word.len() > 2 && (known.contains(&word) || word.contains(known));
        let [a, b] = [&*word, known].map(|text| Vec::from_iter(text.chars().take(LONGEST)));
        let differing = edits(&a, &b) as f64 / a.len().max(b.len()).max(1) as f64;
        0.85 * (1.0 - differing) + if partly { 0.15 } else { 0.0 }
    };
    known.iter().map(|known| (*known, likeness(known))).reduce(|a, b| if b.1 > a.1 { b } else { a })
}

/// The most like `word` of `known`, if any is near enough to suggest.
pub(crate) fn nearest<'k>(word: &str, known: &[&'k str]) -> Option<&'k str> {
    closest(word, known).filter(|(_, likeness)| *likeness >= ALIKE).map(|(known, _)| known)
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that make `a` into `b`.
#[cold]
fn edits(a: &[char], b: &[char]) -> usize {
    let mut table = [[0; LONGEST + 1]; LONGEST + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            table[i][j] = match i.min(j) {
                0 => i + j,
                2.. if (a[i - 1], a[i - 2]) == (b[j - 2], b[j - 1]) && a[i - 1] != b[j - 1] => {
                    1 + table[i - 2][j - 2].min(table[i - 1][j]).min(table[i][j - 1])
                }
                _ => (table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]))
                    .min(1 + table[i - 1][j].min(table[i][j - 1])),
            };
        }
    }
    table[a.len()][b.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn edits_are_the_optimal_string_alignment_distance(a in "[abc火]{0,9}", b in "[abc火]{0,9}") {
            let [x, y] = [&a, &b].map(|text| Vec::from_iter(text.chars()));
            assert_eq!(edits(&x, &y), strsim::osa_distance(&a, &b));
        }
    }

    #[test]
    fn a_huge_or_empty_word_is_like_nothing() {
        assert_eq!(nearest(&"İ".repeat(5000), &["rate", ""]), None);
        assert_eq!(nearest("", &["rate"]), None);
    }
}
