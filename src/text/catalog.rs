//! The translations in `locales/`, compiled into the binary.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Pattern};

use super::korean;
use crate::protocol::Lang;

fn source(lang: Lang) -> &'static str {
    match lang {
        Lang::En => include_str!("../../locales/en.ftl"),
        Lang::Ru => include_str!("../../locales/ru.ftl"),
        Lang::Ko => include_str!("../../locales/ko.ftl"),
    }
}

static RESOURCES: LazyLock<[FluentResource; 3]> = LazyLock::new(|| {
    Lang::ALL.map(|lang| FluentResource::try_new(source(lang).into()).expect("valid Fluent"))
});

thread_local! {
    // A bundle shared between threads would take a lock for every plural.
    static BUNDLES: [FluentBundle<&'static FluentResource>; 3] = Lang::ALL.map(bundle);
}

fn bundle(lang: Lang) -> FluentBundle<&'static FluentResource> {
    let mut bundle = FluentBundle::new(vec![lang.code().parse().expect("a valid language code")]);
    // Terminals show bidi isolation marks as junk.
    bundle.set_use_isolating(false);
    bundle.add_resource(&RESOURCES[lang as usize]).expect("no message is defined twice");
    bundle.add_function("PARTICLE", particle).expect("a new function");
    bundle
}

/// `PARTICLE($word, pair: "이/가")`: the word with the form of the particle that suits it.
fn particle<'a>(words: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let word = match words.first() {
        Some(FluentValue::String(text)) => text.clone(),
        Some(FluentValue::Number(number)) => number.as_string(),
        _ => return FluentValue::Error,
    };
    match named.get("pair") {
        Some(FluentValue::String(pair)) => korean::with_particle(&word, pair).into(),
        _ => FluentValue::Error,
    }
}

/// The message `id` in `lang`. A missing message or argument fails any test that reaches it.
pub fn message(lang: Lang, id: &str, args: &[(&str, FluentValue)]) -> String {
    BUNDLES.with(|bundles| {
        let bundle = &bundles[lang as usize];
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message {id} in {lang:?}");
        let Some(pattern) = pattern else { return id.to_owned() };
        let args: FluentArgs = args.iter().cloned().collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id} in {lang:?}: {errors:?}");
        text
    })
}

pub fn pattern(lang: Lang, id: &str) -> Option<&'static Pattern<&'static str>> {
    RESOURCES[lang as usize].entries().find_map(|entry| match entry {
        Entry::Message(message) if message.id.name == id => message.value.as_ref(),
        _ => None,
    })
}

/// The browser page's texts, as a JSON object by id. A variable is left for it as `{name}`.
#[cfg(feature = "web")]
pub fn page_texts(lang: Lang) -> String {
    const VARIABLES: [&str; 8] =
        ["name", "number", "take", "left", "stop", "better", "played", "won"];
    let blanks = VARIABLES.map(|variable| (variable, format!("{{{variable}}}").into()));
    let ids = source(lang).lines().filter_map(|line| line.strip_prefix("page-")?.split(' ').next());
    let texts = ids.map(|id| (id.to_owned(), message(lang, &format!("page-{id}"), &blanks).into()));
    serde_json::Value::Object(texts.collect()).to_string()
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeMap, BTreeSet},
        fs,
        path::Path,
    };

    use super::*;
    use crate::protocol::Verb;

    /// Each message's id, with the variables it uses.
    fn outline(lang: Lang) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
        let mut id = "";
        for line in source(lang).lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_lowercase()) {
                id = line.split(' ').next().unwrap();
            }
            let variables = line.split('$').skip(1).filter_map(|rest| {
                rest.split(|c: char| !c.is_ascii_lowercase() && c != '_').next()
            });
            // `$most` only picks a plural, and Korean has none.
            messages.entry(id).or_default().extend(variables.filter(|&name| name != "most"));
        }
        messages.remove("");
        messages
    }

    fn read_sources(folder: &Path, into: &mut String) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match path.is_dir() {
                true => read_sources(&path, into),
                false => into.push_str(&fs::read_to_string(path).unwrap()),
            }
        }
    }

    #[test]
    fn every_language_has_every_message_with_the_same_variables() {
        let english = outline(Lang::En);
        for lang in [Lang::Ru, Lang::Ko] {
            let other = outline(lang);
            for id in english.keys().chain(other.keys()) {
                assert_eq!(english.get(id), other.get(id), "{id} in {lang:?}");
            }
        }
    }

    #[test]
    fn the_code_and_the_translations_name_the_same_messages() {
        let mut code = String::new();
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/text"), &mut code);
        let defined = outline(Lang::En);
        for call in code.split(concat!("tr", "!(")).skip(1) {
            let id = call.split(',').nth(1).and_then(|id| id.trim().strip_prefix('"'));
            if let Some(id) = id.and_then(|id| id.split('"').next()) {
                assert!(defined.contains_key(id), "{id} is not translated");
            }
        }
        for family in ["verb", "usage", "about"] {
            for verb in Verb::ALL {
                assert!(defined.contains_key(&*format!("{family}-{}", verb.name())));
            }
        }
        let families = ["verb-", "usage-", "about-", "word-", "lesson-", "menu-", "page-"];
        for id in defined.keys().filter(|id| !families.iter().any(|f| id.starts_with(f))) {
            assert!(code.contains(&format!("\"{id}\"")), "{id} is never used");
        }
    }

    #[test]
    fn the_page_and_the_translations_name_the_same_messages() {
        let mut code = String::new();
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("web"), &mut code);
        let defined = outline(Lang::En);
        for call in code.split("say(\"").skip(1) {
            let id = format!("page-{}", call.split('"').next().unwrap());
            assert!(defined.contains_key(&*id), "{id} is not translated");
        }
        for id in defined.keys().filter_map(|id| id.strip_prefix("page-")) {
            let family = id.split('-').next().unwrap();
            let is_used =
                code.contains(&format!("\"{id}\"")) || code.contains(&format!("`{family}-$"));
            assert!(is_used, "page-{id} is never used");
        }
    }

    #[test]
    fn the_way_out_of_a_wrong_charset_is_ascii() {
        for lang in Lang::ALL {
            for id in ["menu-0", "charset-hint", "ask-charset"] {
                assert!(message(lang, id, &[]).is_ascii(), "{id} in {lang:?}");
            }
        }
    }

    #[test]
    fn russian_plurals_agree_with_their_numbers() {
        for (count, expected) in [
            (1, "1 палочка"),
            (2, "2 палочки"),
            (5, "5 палочек"),
            (11, "11 палочек"),
            (21, "21 палочка"),
        ] {
            let text = message(Lang::Ru, "rules-sticks", &[("total", count.into())]);
            assert!(text.contains(&format!(" {expected}.")), "{text}");
        }
    }
}
