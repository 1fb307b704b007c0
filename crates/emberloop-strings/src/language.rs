//! Which of a game's languages suit a player, and how each counts.

use crate::number::Number;
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use std::cmp::Reverse;
use unic_langid::LanguageIdentifier;

/// The parts of a BCP 47 tag or a POSIX locale that choose a translation, in lower case.
pub struct Tag {
    language: String,
    script: String,
    region: String,
}

impl Tag {
    pub fn new(text: &str) -> Self {
        let text = text.split(['.', '@']).next().unwrap_or_default().to_ascii_lowercase();
        let mut parts = text.split(['-', '_']).peekable();
        let language = match parts.next().unwrap_or_default() {
            "iw" => "he",
            "in" => "id",
            "no" => "nb",
            "tl" => "fil",
            language => language,
        };
        let script = parts.next_if(|part| part.len() == 4);
        let region = parts.next_if(|part| matches!(part.len(), 2 | 3)).unwrap_or_default();
        let script = script.unwrap_or(match (language, region) {
            ("zh", "tw" | "hk" | "mo") => "hant",
            ("zh", _) => "hans",
            ("sr", "me") => "latn",
            ("sr", _) => "cyrl",
            _ => "",
        });
        Self { language: language.into(), script: script.into(), region: region.into() }
    }

    fn shares_script(&self, other: &Self) -> bool {
        self.script == other.script || self.script.is_empty() || other.script.is_empty()
    }

    /// The region whose way of writing this one follows. None is the language's usual way.
    fn model(&self) -> &str {
        match (&*self.language, &*self.region) {
            (_, "") | ("en", "us" | "ca" | "ph" | "pr") | ("es", "es") | ("pt", "br") => "",
            ("en", _) => "gb",
            ("es", _) => "419",
            ("pt", _) => "pt",
            _ => "",
        }
    }

    /// Greater is nearer, among tags of one language.
    fn nearness(&self, to: &Self) -> [bool; 4] {
        let same_model = self.model() == to.model();
        [self.shares_script(to), self.region == to.region, same_model, self.region.is_empty()]
    }
}

/// The places in `offered` to look for a message, best first. The first language is the last resort.
pub fn negotiate(wanted: &str, offered: &[&Tag]) -> Vec<usize> {
    let wanted = Tag::new(wanted);
    let mut order = Vec::from_iter(0..offered.len());
    order.retain(|&index| offered[index].language == wanted.language);
    order.sort_by_key(|&index| Reverse(offered[index].nearness(&wanted)));
    // The other script is better than another language, but the two are never mixed.
    if let Some(&best) = order.first() {
        order.retain(|&index| offered[index].shares_script(offered[best]));
    }
    if !order.contains(&0) {
        order.push(0);
    }
    order
}

/// A language's plural rules, from the Unicode CLDR.
pub struct Plurals {
    cardinal: Option<PluralRules>,
    ordinal: Option<PluralRules>,
}

impl Plurals {
    pub fn of(tag: &Tag) -> Self {
        let rules = |kind| {
            [format!("{}-{}", tag.language, tag.model()), tag.language.clone()].iter().find_map(
                |name| PluralRules::create(name.parse::<LanguageIdentifier>().ok()?, kind).ok(),
            )
        };
        Self { cardinal: rules(PluralRuleType::CARDINAL), ordinal: rules(PluralRuleType::ORDINAL) }
    }

    pub fn form(&self, number: &Number) -> &'static str {
        let rules = if number.style.is_ordinal { &self.ordinal } else { &self.cardinal };
        match rules.as_ref().and_then(|rules| rules.select(number.operands()?).ok()) {
            Some(PluralCategory::ZERO) => "zero",
            Some(PluralCategory::ONE) => "one",
            Some(PluralCategory::TWO) => "two",
            Some(PluralCategory::FEW) => "few",
            Some(PluralCategory::MANY) => "many",
            Some(PluralCategory::OTHER) | None => "other",
        }
    }
}
