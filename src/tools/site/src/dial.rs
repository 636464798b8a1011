//! A lab's dial: what it is called, where it can stand, and the line that it changes.

use jzon::{JsonValue, object};
use raysteps::Language;

pub struct Dial<Settings> {
    /// Its name in the page's address, which never changes.
    pub name: &'static str,
    /// In English and in Chinese.
    pub label: [&'static str; 2],
    pub stops: &'static [f64],
    /// Words for each stop, if it is a choice and not an amount.
    pub choices: &'static [[&'static str; 2]],
    pub setting: fn(&mut Settings) -> &mut f64,
    pub line: fn(&Settings) -> String,
}

/// The settings, with the dials turned as the query says. A value that is not on its dial is ignored.
pub fn turned<S>(dials: &[Dial<S>], mut settings: S, query: &str) -> S {
    for (name, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        let dial = dials.iter().find(|dial| dial.name == name);
        if let (Some(dial), Ok(value)) = (dial, value.parse())
            && dial.stops.contains(&value)
        {
            *(dial.setting)(&mut settings) = value;
        }
    }
    settings
}

/// The query that turns the dials to these settings.
pub fn query_for<S>(dials: &[Dial<S>], mut settings: S) -> String {
    let pairs = dials.iter().map(|dial| format!("{}={}", dial.name, (dial.setting)(&mut settings)));
    pairs.collect::<Vec<_>>().join("&")
}

/// The objects that `dials.js` describes as `Dial`.
pub fn describe<S>(dials: &[Dial<S>], mut settings: S, language: Language) -> Vec<JsonValue> {
    let spoken = |words: &[&'static str; 2]| language.pick(words[0], words[1]);
    let described = |dial: &Dial<S>| {
        object! {
            name: dial.name,
            label: spoken(&dial.label),
            stops: dial.stops,
            choices: dial.choices.iter().map(spoken).collect::<Vec<_>>(),
            value: *(dial.setting)(&mut settings),
            line: (dial.line)(&settings),
        }
    };
    dials.iter().map(described).collect()
}
