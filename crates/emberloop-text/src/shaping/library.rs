//! The fonts that a canvas can choose from: bundled, added and the system's.

use crate::fonts::BUNDLED;
use emberloop_canvas::text::FontData;
use fontique::{
    Blob, Collection, CollectionOptions, FallbackKey, FontInfoOverride, GenericFamily, QueryFamily,
    QueryStatus, Script, SourceCache,
};
use parley::{FontContext, FontFamilyName, Language};
use std::borrow::Cow;
use std::sync::Arc;

/// A name of its own keeps a system's Inter from standing in for it.
const BUNDLED_FAMILY: &str = "Emberloop Default";

pub(super) struct Library {
    pub context: FontContext,
    /// The families of added fonts, in the order in which they are tried.
    added: Vec<String>,
    /// Listing the system's fonts is slow, so it waits until some text needs one.
    system_pending: bool,
}

impl Library {
    pub fn new(files: &[Arc<FontData>], allow_system: bool) -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let name = FontInfoOverride { family_name: Some(BUNDLED_FAMILY), ..Default::default() };
        collection.register_fonts(Blob::new(Arc::new(BUNDLED)), Some(name));
        let mut added = Vec::new();
        for file in files {
            let mut families = collection.register_fonts(Blob::new(file.clone()), None);
            families.sort_by_key(|(id, _)| *id);
            for (id, _) in families {
                added.extend(collection.family_name(id).map(String::from));
            }
        }
        let context = FontContext { collection, source_cache: SourceCache::new_shared() };
        Self { context, added, system_pending: allow_system && cfg!(feature = "system-fonts") }
    }

    /// Brings in the system's fonts, and says whether that is new.
    pub fn load_system_fonts(&mut self) -> bool {
        let pending = std::mem::take(&mut self.system_pending);
        if pending && cfg!(target_env = "ohos") {
            self.load_font_folder();
        } else if pending {
            self.context.collection.load_system_fonts();
        }
        pending
    }

    /// HarmonyOS has no service that picks a font for a character, so all of them are tried in turn,
    /// those of its own interface first.
    fn load_font_folder(&mut self) {
        const FIRST: [&str; 5] = [
            "HarmonyOS Sans SC",
            "HarmonyOS Sans",
            "Noto Sans CJK SC",
            "HMOS Color Emoji",
            "Noto Color Emoji",
        ];
        let folder = std::env::var_os("EMBERLOOP_SYSTEM_FONTS").unwrap_or("/system/fonts".into());
        self.context.collection.load_fonts_from_paths([folder]);
        let is_new =
            |name: &&str| *name != BUNDLED_FAMILY && !self.added.iter().any(|known| known == name);
        let mut found =
            Vec::from_iter(self.context.collection.family_names().filter(is_new).map(String::from));
        found.sort_by_key(|name| {
            (FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len()), name.clone())
        });
        self.added.extend(found);
    }

    /// The families to try for a CSS list of them, ending in the bundled and the added ones.
    pub fn stack(&mut self, families: Option<&str>) -> Vec<FontFamilyName<'static>> {
        let own = |name: &str| FontFamilyName::Named(Cow::Owned(name.to_owned()));
        let mut stack = Vec::new();
        for family in
            FontFamilyName::parse_css_list(families.unwrap_or_default()).map_while(Result::ok)
        {
            let (family, at_hand) = match family {
                FontFamilyName::Generic(GenericFamily::SansSerif) => (own(BUNDLED_FAMILY), true),
                FontFamilyName::Generic(generic) => (FontFamilyName::Generic(generic), false),
                FontFamilyName::Named(name) => {
                    (own(&name), self.context.collection.family_id(&name).is_some())
                }
            };
            if !at_hand {
                self.load_system_fonts();
            }
            stack.push(family);
        }
        stack.push(own(BUNDLED_FAMILY));
        stack.extend(self.added.iter().map(|name| own(name)));
        stack
    }

    /// `stack`, led by the family that draws `sample`, or with none any Chinese character.
    pub fn chinese_first(
        &mut self,
        stack: &[FontFamilyName<'static>],
        sample: Option<char>,
        language: Option<Language>,
    ) -> Vec<FontFamilyName<'static>> {
        let wanted = sample.map_or('\u{4e00}'..='\u{9fff}', |sample| sample..=sample);
        let FontContext { collection, source_cache } = &mut self.context;
        let (mut query, mut found) = (collection.query(source_cache), None);
        let given = stack.iter().map(|family| match family {
            FontFamilyName::Named(name) => QueryFamily::Named(name),
            FontFamilyName::Generic(generic) => QueryFamily::Generic(*generic),
        });
        query.set_families(given.chain(self.added.iter().map(|name| QueryFamily::Named(name))));
        query.set_fallbacks(FallbackKey::new(Script::from_bytes(*b"Hani"), language.as_ref()));
        query.matches_with(|font| {
            let has_it = font.charmap().is_some_and(|charmap| {
                wanted.clone().any(|character| charmap.map(character).is_some_and(|id| id != 0))
            });
            found = has_it.then_some(font.family.0);
            if has_it { QueryStatus::Stop } else { QueryStatus::Continue }
        });
        drop(query);
        if found.is_none() && self.load_system_fonts() {
            return self.chinese_first(stack, sample, language);
        }
        let name = found.and_then(|id| self.context.collection.family_name(id));
        let first = name.map(|name| FontFamilyName::Named(Cow::Owned(name.to_owned())));
        first.into_iter().chain(stack.iter().cloned()).collect()
    }
}
