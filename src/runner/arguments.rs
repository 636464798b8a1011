//! Settles the language before the rest of a command line is read, so that errors are in it too.

use std::env;
use std::ffi::OsString;

use super::failure::Failure;
use crate::language::{Language, VARIABLE, note_that_the_flag_is_needed, pick, speak};
use crate::say;

/// The line that the tool's help has for the flag.
pub fn language_help() -> &'static str {
    pick(
        "  --lang en|zh       English or Chinese [the system's; with --json, English]\n",
        "  --lang en|zh       用英文或中文 [跟随系统；加 --json 时用英文]\n",
    )
}

/// The command line without `--lang`.
pub fn arguments() -> Result<lexopt::Parser, Failure> {
    let (mut words, mut rest, mut flag) = (env::args_os().skip(1), Vec::new(), None);
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--lang") => flag = Some(words.next().unwrap_or_default()),
            Some(text) if text.starts_with("--lang=") => {
                flag = text.split_once('=').map(|(_, tag)| tag.into())
            }
            // What follows is another program's.
            Some("--") => rest.extend([word].into_iter().chain(words.by_ref())),
            _ => rest.push(word),
        }
    }
    let is_json = rest.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    let variable = env::var_os(VARIABLE).filter(|tag| !tag.is_empty());
    let usual = variable.as_ref().and_then(|tag| Language::parse(tag.to_str()?));
    let usual = usual.or_else(|| Language::parse(&sys_locale::get_locale()?)).unwrap_or_default();
    let has_flag = flag.is_some();
    let wanted = match flag {
        Some(tag) => Some(("--lang", tag)),
        // A script must get the same answer on everyone's computer.
        None if is_json => Some(("--json", OsString::from("en"))),
        None => variable.map(|tag| (VARIABLE, tag)),
    };
    let chosen = wanted.as_ref().and_then(|(_, tag)| Language::parse(tag.to_str()?));
    speak(chosen.unwrap_or(usual));
    if has_flag && chosen != Some(usual) {
        note_that_the_flag_is_needed();
    }
    match wanted {
        Some((source, tag)) if chosen.is_none() => Err(Failure::Usage(say!(
            "{source} takes en or zh, not {tag:?}",
            "{source} 只能是 en 或 zh，而不是 {tag:?}"
        ))),
        _ => Ok(lexopt::Parser::from_args(rest)),
    }
}
