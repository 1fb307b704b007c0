//! What a run takes from the system that it is on.

/// The threads to render with. Past eight, more of them gain a frame nothing.
pub fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |count| count.get().min(8))
}

/// A seed that differs from run to run. It has 53 bits, so that a seed read from JSON as a
/// double can be passed back unchanged.
pub fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) >> 11
}

/// A BCP 47 tag from one as people and systems write it: `zh_cn.UTF-8` gives `zh-CN`.
pub fn language_tag(text: &str) -> Option<String> {
    let name = text.trim().split(['.', '@']).next()?;
    let parts = name.split(['-', '_']).enumerate().map(|(index, part)| {
        let lengths = if index == 0 { 2..=3 } else { 1..=8 };
        let valid =
            lengths.contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric());
        valid.then(|| match (index, part.len()) {
            (1.., 2) => part.to_uppercase(),
            (1.., 4) => part[..1].to_uppercase() + &part[1..].to_lowercase(),
            _ => part.to_lowercase(),
        })
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("-"))
}

#[cfg(test)]
mod tests {
    use super::language_tag;

    #[test]
    fn locales_are_read_in_any_usual_spelling() {
        assert_eq!(language_tag("zh_cn.UTF-8").unwrap(), "zh-CN");
        assert_eq!(language_tag("ZH-HANS-cn").unwrap(), "zh-Hans-CN");
        assert_eq!(["", "C", "POSIX", "中文"].map(language_tag), [const { None }; 4]);
    }
}
