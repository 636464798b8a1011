//! A round in words.

use std::path::PathBuf;

use raysteps::Language;
use raysteps::check::{Diagnosis, MOST_BYTES, Verdict};
use raysteps::series::{self, Entry, STEPS};

use super::adapters::FILE;
use super::cargo::BuildError;
use super::outcome::{Found, Outcome, Tests};
use super::process::Ending;
use super::round::{Activity, is_only_chatter};

/// Enough of a program's last words to hold a panic's message and its place.
const LAST_LINES: usize = 8;
const LONGEST_LINE: usize = 200;

/// The text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let spell = |c: char| {
        if c.is_control() && c != '\n' { c.escape_default().collect() } else { c.to_string() }
    };
    text.chars().map(spell).collect()
}

pub fn activity(activity: Activity) -> &'static str {
    match activity {
        Activity::Testing => "Testing your functions...",
        Activity::Building => "Building your program...",
        Activity::Running => "Running it...",
        Activity::Judging => "Checking its picture...",
    }
}

pub fn outcome(Outcome { tests, result }: &Outcome) -> String {
    let passed = tests
        .passed
        .filter(|count| *count > 0)
        .map(|count| format!("All {count} function tests pass.\n"));
    let mut text = passed.unwrap_or_default() + &found(result);
    if let Found::Diagnosed(_, diagnosis) = result {
        text += &way_on(diagnosis, tests);
    }
    let is_stuck = match result {
        Found::Diagnosed(_, diagnosis) => diagnosis.verdict != Verdict::Ok,
        other => matches!(other, Found::Run(..)),
    };
    if is_stuck && tests.are_possible && tests.passed.is_none() {
        text += "\nTo have the function that is wrong found, run `raysteps init` with your chapter's number.\n";
    }
    if let (Some(chapter), false) = (tests.chapter, tests.waiting.is_empty()) {
        let names = tests.waiting.join(", ");
        text += &format!(
            "\nNot tested yet: {names}. Run `raysteps init {chapter:02}` again to add that.\n"
        );
    }
    printable(&text)
}

pub fn found(found: &Found) -> String {
    let source = |file: &Option<PathBuf>| {
        file.as_ref()
            .map(|file| format!("Your program wrote {}.\n", file.display()))
            .unwrap_or_default()
    };
    match found {
        Found::Build(error) => format!("Your program does not build.\n\n{}\n", error.rendered.trim_end()),
        Found::Adapters(error) => adapters(error),
        Found::NotWired => format!(
            "The function tests in {FILE} did not run. If the line `mod raysteps_tests;` has gone from \
             main.rs, `raysteps init` puts it back.\n"
        ),
        Found::Function { report, .. } => report.clone(),
        Found::Run(ending, stderr) => run(*ending, stderr),
        Found::NoPicture(None, why) if is_only_chatter(why) => "Your program ran, but printed no \
            picture and wrote no .ppm, .png or .jpg file in this folder. If it writes one elsewhere, \
            name that with --picture.\n"
            .into(),
        Found::NoPicture(file, why) => format!("{}That is no picture: {why}\n", source(file)),
        Found::Diagnosed(file, diagnosis) => source(file) + &diagnosis.to_text(Language::English),
        Found::Compared(file, comparison, ..) => source(file) + &comparison.to_text(Language::English),
    }
}

fn adapters(error: &BuildError) -> String {
    let line = error.place.as_ref().map_or(1, |(_, line)| *line);
    let cause = if error.is_about_a_name {
        "It names something that your code does not have. If this chapter adds that, write it next."
    } else {
        "It calls your code as the articles have it. If this chapter changes that, make the change next."
    };
    format!(
        "The function tests do not compile, at {FILE}:{line}. That file only connects your code to \
         the tests, so this is no mistake in your program.\n\n{}\n\n{cause} If yours is just named or \
         shaped otherwise, change that line to suit it, or delete the line to do without its test.\n",
        error.rendered.trim_end()
    )
}

fn run(ending: Ending, stderr: &str) -> String {
    let what = match ending {
        Ending::TimedOut(limit) => format!(
            "Your program was stopped after {} seconds. If it is only slow, use fewer samples or \
             pixels, or raise --timeout. If not, look for a loop that never ends.",
            limit.as_secs_f64()
        ),
        Ending::Flooded => {
            format!(
                "Your program was stopped after printing {MOST_BYTES} bytes. Look for a loop that never ends."
            )
        }
        Ending::Exited(_) if stderr.contains("has overflowed its stack") => {
            "Your program overflowed \
            its stack. The usual causes are a `ray_color` whose depth never runs out, and a whole \
            picture kept in an array instead of a Vec."
                .into()
        }
        Ending::Exited(status) => format!("Your program failed, with {status}."),
    };
    // A backtrace would push the message itself out of sight.
    let said = stderr.split("stack backtrace:").next().unwrap_or_default();
    let lines: Vec<&str> =
        said.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
    let last = lines[lines.len().saturating_sub(LAST_LINES)..].iter();
    let quoted: String = last.map(|line| format!("  {line:.LONGEST_LINE$}\n")).collect();
    if quoted.is_empty() { what + "\n" } else { format!("{what} Its last words:\n\n{quoted}") }
}

/// After a correct picture, what comes next.
fn way_on(diagnosis: &Diagnosis, tests: &Tests) -> String {
    let Some(step) = diagnosis.step.filter(|_| diagnosis.verdict == Verdict::Ok) else {
        return String::new();
    };
    // Of two steps with one picture, the tests' chapter tells which this is.
    let is_theirs =
        |other: &&Entry| other.looks_like(step) && Some(other.chapter.number) == tests.chapter;
    let step = STEPS.iter().find(is_theirs).unwrap_or(step);
    let mut later = STEPS.iter().skip_while(|other| other.name != step.name).skip(1);
    let Some(next) = later.find(|next| !next.is_wrong_on_purpose()) else {
        return "\nYou have reached the last step of the series.\n".into();
    };
    let ahead =
        tests.chapter.filter(|chapter| *chapter > next.chapter.number).and_then(series::chapter);
    if let Some(chapter) = ahead {
        let (number, page) = (chapter.number, chapter.page());
        return format!(
            "\nThat is an earlier picture than those of chapter {number:02}, which you are on: {page}\n"
        );
    }
    let mut text =
        format!("\nYou have reached {}. Next is {}: {}\n", step.name, next.name, next.page());
    if tests.chapter.is_some_and(|chapter| chapter < next.chapter.number) {
        text += &format!("Run `raysteps init {:02}` for its tests.\n", next.chapter.number);
    }
    text
}
