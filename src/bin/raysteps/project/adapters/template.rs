//! Fills in `template.txt` for one chapter and one project.
//!
//! Each line there starts with its first and last chapter, and then `a` if it is only for code in the
//! articles' shape, or `p` for code in our pages'. Between « and » stands one of these:
//!
//! - `Vec3::dot`, `ray_color|crate::ray_color`: the path to that, or else what follows the bar. If
//!   it is private the line is turned off; with `?` after the name, also if it is missing.
//! - `Vec3.x`: the field, or the method if there is one.
//! - `chapter`, `float`: the chapter's number, and `f32` or `f64`.
//! - `has`, `has-product`, `takes`, `reaches`, `unless`: a condition for the line to be on.

use super::names::{Lookup, Names};

const TEMPLATE: &str = include_str!("template.txt");
/// Starts a line that is turned off.
pub const OFF: &str = "// (off) ";

/// The file, and the tests that are turned off in it.
pub fn fill(chapter: u32, names: &Names) -> (String, Vec<String>) {
    let (mut text, mut turned_off) = (String::new(), Vec::new());
    let other_shape = if names.follows_the_pages() { 'a' } else { 'p' };
    for line in TEMPLATE.lines() {
        let (range, line) = line.split_once(' ').unwrap_or((line, ""));
        let is_due = (&range[..2]..=&range[3..5]).contains(&format!("{chapter:02}").as_str());
        if !is_due || range.ends_with(other_shape) {
            continue;
        }
        let (mut filled, mut is_on) = (String::new(), true);
        for (number, part) in line.split(['«', '»']).enumerate() {
            let (words, holds) =
                if number % 2 == 0 { (part.into(), true) } else { resolve(part, chapter, names) };
            filled += &words;
            is_on &= holds;
        }
        if !is_on {
            turned_off.extend(test_name(&filled));
            filled.insert_str(filled.len() - filled.trim_start().len(), OFF);
        }
        text += &(filled + "\n");
    }
    (text, turned_off)
}

/// The name of the test on a line such as `tests.dot(...)`.
pub fn test_name(line: &str) -> Option<String> {
    Some(line.split_once("tests.")?.1.split_once('(')?.0.into())
}

/// What stands for the placeholder, and whether its line can be on.
fn resolve(placeholder: &str, chapter: u32, names: &Names) -> (String, bool) {
    let is_there = |name: &str| matches!(names.find(name), Lookup::At(_));
    let only_if = |holds: bool| (String::new(), holds);
    match placeholder.split(' ').collect::<Vec<_>>()[..] {
        ["chapter"] => (chapter.to_string(), true),
        ["float"] => (names.float().into(), true),
        ["has", name] => only_if(is_there(name)),
        ["has-product", kind] => only_if(names.products().any(|line| match kind {
            "number-first" => line.contains("for f"),
            "number-last" => line.contains("Mul<f"),
            _ => !line.contains("for f") && !line.contains("Mul<f"),
        })),
        ["takes", name, word] => only_if(is_there(name) && names.takes(name, word)),
        ["reaches", name] => only_if(!matches!(names.find(name), Lookup::Private)),
        ["unless", ..] => only_if(!names.follows_4th_edition()),
        _ => match placeholder.split_once('.') {
            Some((owner, field)) if is_there(&format!("{owner}::{field}")) => {
                (format!("{field}()"), true)
            }
            Some((_, field)) => (field.into(), true),
            None => path(placeholder, names),
        },
    }
}

fn path(placeholder: &str, names: &Names) -> (String, bool) {
    let (name, usual) = placeholder.split_once('|').unwrap_or((placeholder, placeholder));
    let (is_needed, usual) = (!name.ends_with('?'), usual.trim_end_matches('?'));
    match names.find(name.trim_end_matches('?')) {
        Lookup::At(path) => (path, true),
        Lookup::Private => (usual.into(), false),
        Lookup::Missing => (usual.into(), is_needed),
    }
}
