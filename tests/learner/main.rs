//! `init`, `test` and `watch`, on a learner's project.
//!
//! Each case builds that project, so `cargo test` tries a few, and
//! `cargo test --test learner -- --ignored` the rest.

#[cfg(target_os = "linux")]
mod any_language;
#[path = "../common/mod.rs"]
mod common;
mod from_pages;
mod project;
mod setup;
mod slips;

use common::{case, path, run_cases};
use project::{Edits, Project};
use slips::{QUICK, SLIPS, Slip, VARIANTS};

macro_rules! cases {
    ($($module:ident::$test:ident),*) => { [$(case(stringify!($test), $module::$test)),*] };
}

fn main() -> std::process::ExitCode {
    let mut cases = Vec::from(cases![
        from_pages::every_line_of_it_is_on_a_page,
        setup::a_correct_project_passes,
        setup::edits_are_carried_on,
        setup::line_ends_and_tables_are_respected,
        setup::a_failed_init_leaves_the_project_as_it_was
    ]);
    let slow = cases![
        from_pages::a_tracer_typed_from_the_pages_passes_every_chapter,
        from_pages::its_slips_lead_to_the_function_that_holds_them,
        setup::every_chapter_passes_in_turn,
        setup::a_compile_error_is_laid_at_the_right_door,
        setup::plain_cargo_test_gives_the_same_report,
        setup::tests_that_have_come_loose_or_are_due_are_pointed_out
    ];
    cases.extend(slow.map(|case| case.with_ignored_flag(true)));
    for (number, slip) in SLIPS.iter().enumerate() {
        let name = format!("slip_{number:02}_in_{}", slip.3);
        cases.push(case(name, || is_traced(slip)).with_ignored_flag(number >= QUICK));
    }
    for &(name, chapter, edits) in VARIANTS {
        cases.push(
            case(format!("correct::{name}"), move || passes(chapter, edits))
                .with_ignored_flag(true),
        );
    }
    #[cfg(target_os = "linux")]
    {
        use any_language::{SCRIPTS, gives_its_answer};
        cases.extend(
            SCRIPTS
                .iter()
                .map(|script| case(format!("script::{}", script.0), || gives_its_answer(script))),
        );
        cases.extend(cases![
            any_language::a_programs_words_cannot_steer_the_terminal,
            any_language::watch_starts_over_on_a_save_and_leaves_no_child,
            any_language::a_terminal_gets_the_picture_beside_the_expected_one
        ]);
    }
    run_cases(cases)
}

fn is_traced(&(chapter, old, new, function, words): &Slip) {
    let project = Project::new(chapter, &[(old, new)]);
    project.init(chapter);
    let (status, answer) = project.test("");
    let report = answer["message"].to_string();
    assert!(
        status == 1 && answer["function"] == function && report.contains(words),
        "{new}:\n{report}"
    );

    let place = answer["place"].to_string();
    let (file, line) = place.split_once(':').expect("the function is found");
    let source = project.read(file);
    let definition = source.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
    assert!(
        definition.contains(&format!("fn {}(", function.rsplit("::").next().unwrap())),
        "{place}"
    );
    let page = report.rsplit(' ').next().unwrap().split('#').next().unwrap();
    assert!(path(page).exists(), "{report}");
}

fn passes(chapter: u32, edits: Edits) {
    // The picture is not the point here, so there is none to wait for.
    let project =
        Project::new(chapter, &[edits, &[("fn main() {", "fn main() { return;")]].concat());
    project.init(chapter);
    let (_, answer) = project.test("");
    assert!(answer["functions_passed"].as_u32() > Some(15), "{}", answer["message"]);
}
