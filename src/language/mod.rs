//! The languages in which a learner is spoken to.
//!
//! Every sentence is written beside its translation, so neither can be left out or go stale unseen.

use std::sync::OnceLock;

/// The variable that overrides the system's language.
pub const VARIABLE: &str = "RAYSTEPS_LANG";

static SPOKEN: OnceLock<Language> = OnceLock::new();
static NEEDS_FLAG: OnceLock<()> = OnceLock::new();

/// A language for messages. Ids and JSON field names are the same in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// The language of the code and the manual.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    /// The language of a tag such as `en`, `zh` or `zh_CN.UTF-8`, if it is one of ours.
    pub fn parse(tag: &str) -> Option<Language> {
        let start = tag.split(['-', '_', '.']).next()?;
        let both = [Language::English, Language::Chinese];
        both.into_iter().find(|language| start.eq_ignore_ascii_case(language.tag()))
    }

    /// `en` or `zh`.
    pub fn tag(self) -> &'static str {
        self.pick("en", "zh")
    }

    #[doc(hidden)]
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Language::English => english,
            Language::Chinese => chinese,
        }
    }
}

/// Settles the language of this process. Only the first call counts.
pub fn speak(language: Language) {
    let _ = SPOKEN.set(language);
}

/// Notes that another command would speak this language only if it too were given `--lang`.
pub fn note_that_the_flag_is_needed() {
    let _ = NEEDS_FLAG.set(());
}

/// The text, with `--lang` added to each `raysteps read` that it suggests, if that is needed.
pub fn with_flag_in_commands(text: &str) -> String {
    const COMMAND_SIGN: &str = "raysteps read";
    let needs_it = |part: &str| {
        NEEDS_FLAG.get().is_some() && part.starts_with(COMMAND_SIGN) && !part.contains("--lang")
    };
    let flagged = |part| {
        if needs_it(part) { format!("{part} --lang {}", spoken().tag()) } else { part.into() }
    };
    text.split('`').map(flagged).collect::<Vec<_>>().join("`")
}

/// The language of this process: English, until it has been settled.
pub fn spoken() -> Language {
    SPOKEN.get().copied().unwrap_or_default()
}

/// The words in the language of this process.
pub fn pick(english: &'static str, chinese: &'static str) -> &'static str {
    spoken().pick(english, chinese)
}

/// `format!` in the language of this process: the English, the Chinese, and their arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! say {
    ($($words:tt)*) => { $crate::say_in!($crate::language::spoken(), $($words)*) };
}

/// The same in the language that is given first.
#[doc(hidden)]
#[macro_export]
macro_rules! say_in {
    ($language:expr, $english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        if $language == $crate::Language::Chinese {
            format!($chinese $(, $argument)*)
        } else {
            format!($english $(, $argument)*)
        }
    };
}
