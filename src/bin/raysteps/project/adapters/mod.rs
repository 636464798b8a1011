//! The file of adapters, which connects a learner's code to `raysteps::probe`.

mod merge;
mod names;
mod template;

use std::fs;
use std::path::Path;

use raysteps::internal::{Failure, explained, pick};
use raysteps::say;

pub use merge::Change;

use super::package::Package;
use super::source::without_comments;

pub const MODULE: &str = "raysteps_tests";
pub const FILE: &str = "src/raysteps_tests.rs";
/// The file as it would be with no edits, by which those are told at the next chapter.
pub const AS_WRITTEN: &str = ".raysteps/as-written.txt";

pub struct Merged {
    pub text: String,
    pub unedited: String,
    pub changes: Vec<Change>,
    /// The functions whose tests are in comments.
    pub turned_off: Vec<String>,
}

/// The file for this chapter, with the learner's edits to the one that they have.
pub fn for_chapter(package: &Package, chapter: u32) -> Result<Merged, Failure> {
    let names = names::Names::new(package, root(package)?);
    let (unedited, turned_off) = template::fill(chapter, &names);
    let file = package.folder.join(FILE);
    if !file.exists() {
        return Ok(Merged { text: unedited.clone(), unedited, changes: Vec::new(), turned_off });
    }
    let theirs = read(&file)?;
    let base = fs::read_to_string(package.folder.join(AS_WRITTEN)).unwrap_or_default();
    let Some((text, changes)) = merge::merge(&base, &theirs, &unedited) else {
        let why = pick(
            "has lost `Probe::chapter` or `tests.run()`, so it was left alone; move it away and try again",
            "里找不到 `Probe::chapter` 或 `tests.run()` 了，所以没有改动它；请把它移走再试一次",
        );
        return Err(Failure::Run(format!("{FILE} {why}")));
    };
    Ok(Merged { text: with_line_ends_of(&theirs, &text), unedited, changes, turned_off })
}

/// The chapter that the learner's file is set for.
pub fn chapter_of(package: &Package) -> Option<u32> {
    let text = without_comments(&read(&package.folder.join(FILE)).ok()?);
    text.split_once("Probe::chapter(")?.1.split_once(')')?.0.trim().parse().ok()
}

/// The top file that the module goes under. It can see that file's private functions.
pub fn root(package: &Package) -> Result<&Path, Failure> {
    let [bin, lib] =
        [&package.bin, &package.lib].map(|target| target.as_ref().map(|(_, file)| file.as_path()));
    let holds_code = |file: &&Path| {
        let code = without_comments(&read(file).unwrap_or_default());
        code.contains("mod ") || code.contains("fn ray_color")
    };
    let declared = [bin, lib].into_iter().flatten().find(|file| is_declared_in(file));
    let root = declared.or(bin.filter(holds_code)).or(lib).or(bin);
    root.ok_or(Failure::Usage(say!(
        "the project has neither a program nor a library",
        "项目里既没有可执行程序，也没有库"
    )))
}

pub fn is_declared_in(root: &Path) -> bool {
    read(root).is_ok_and(|text| without_comments(&text).contains(&format!("mod {MODULE};")))
}

pub fn read(file: &Path) -> Result<String, Failure> {
    fs::read_to_string(file).map_err(|error| {
        Failure::Run(say!(
            "cannot read '{}': {}",
            "无法读取 '{}'：{}",
            file.display(),
            explained(&error)
        ))
    })
}

pub fn with_line_ends_of(model: &str, text: &str) -> String {
    if model.contains("\r\n") { text.replace('\n', "\r\n") } else { text.into() }
}
