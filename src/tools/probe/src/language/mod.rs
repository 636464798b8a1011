//! Whether a report is in English or in Chinese.

use std::env;
use std::sync::OnceLock;

static IS_CHINESE: OnceLock<bool> = OnceLock::new();

/// Settles the language of this process. Only the first call counts.
pub fn speak_chinese(is_chinese: bool) {
    let _ = IS_CHINESE.set(is_chinese);
}

/// Whether to speak Chinese. Unless `speak_chinese` was called, the environment decides.
pub fn is_chinese() -> bool {
    *IS_CHINESE.get_or_init(|| {
        let tags = ["RAYSTEPS_LANG", "LC_ALL", "LC_MESSAGES", "LANG"].map(env::var);
        let tag = tags.into_iter().flatten().find(|tag| !tag.is_empty()).unwrap_or_default();
        tag.split(['-', '_', '.']).next().is_some_and(|start| start.eq_ignore_ascii_case("zh"))
    })
}

/// The words in the language of this process.
pub fn pick(english: &'static str, chinese: &'static str) -> &'static str {
    if is_chinese() { chinese } else { english }
}

/// `format!` in the language of this process: the English, the Chinese, and their arguments.
macro_rules! say {
    ($english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        if crate::language::is_chinese() {
            format!($chinese $(, $argument)*)
        } else {
            format!($english $(, $argument)*)
        }
    };
}
pub(crate) use say;
