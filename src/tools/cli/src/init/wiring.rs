//! The changes that `init` makes to a project: all of them, or none.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use raysteps::language::pick;
use raysteps::runner::failure::{Failure, explained};
use raysteps::runner::interrupt::InterruptGuard;
use raysteps::say;

use super::journal::Journal;
use super::probe_copy;
use super::tests_file::TestsFile;
use crate::copy::ProjectCopy;
use crate::rust::adapters::{self, AS_WRITTEN, FILE, MODULE};
use crate::rust::package::{Package, TESTS_FOLDER, cargo};
use crate::system::files::relative;

/// The copy of the tests is built by the learner's Rust, which must be as new as ours promises.
pub fn check_rust_version(package: &Package) -> Result<(), Failure> {
    let needed = env!("CARGO_PKG_RUST_VERSION");
    let said = Command::new("rustc").arg("--version").current_dir(&package.folder).output();
    let said =
        said.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    if minor(&said).is_some_and(|theirs| Some(theirs) < minor(needed)) {
        return Err(Failure::Run(say!(
            "`init` needs Rust {needed} or later: run `rustup update`, or use `raysteps test` without it",
            "`init` 需要 Rust {needed} 或更新的版本：请运行 `rustup update`，或者直接使用 `raysteps test`"
        )));
    }
    Ok(())
}

/// Makes the changes, and says what they were.
pub fn install(
    package: &Package,
    copy: &ProjectCopy,
    file: &TestsFile,
) -> Result<Vec<String>, Failure> {
    let (_guard, mut journal) = (InterruptGuard::hold(), Journal::default());
    let said = change(package, copy, file, &mut journal);
    if said.is_err() {
        journal.undo();
    }
    said
}

fn change(
    package: &Package,
    copy: &ProjectCopy,
    tests: &TestsFile,
    journal: &mut Journal,
) -> Result<Vec<String>, Failure> {
    let (folder, mut said) = (&package.folder, Vec::new());
    let file = folder.join(FILE);
    let verb =
        if file.exists() { pick("Updated", "已更新") } else { pick("Wrote", "已写出") };
    if journal.write(&file, &with_line_ends_of(&read(&file).unwrap_or_default(), &tests.text))? {
        said.push(say!(
            "{verb} {FILE}, which connects your code to the tests.",
            "{verb} {FILE}，它把你的代码和测试连起来。"
        ));
    }
    journal.write(&folder.join(AS_WRITTEN), &tests.unedited)?;

    // Two members of a workspace cannot both have a package of one name.
    let name = package.tests_package.clone().unwrap_or(format!("raysteps-for-{}", package.name));
    let copied: BTreeMap<_, _> = probe_copy::files(&name, package.tests_library)
        .map(|(name, text)| (folder.join(TESTS_FOLDER).join(name), text))
        .collect();
    if copied
        .iter()
        .map(|(file, text)| journal.write(file, text))
        .collect::<Result<Vec<_>, _>>()?
        .contains(&true)
    {
        said.push(say!(
            "Copied the tests themselves to {TESTS_FOLDER}/. Commit that folder too.",
            "测试本身已复制到 {TESTS_FOLDER}/，这个文件夹也请一并提交。"
        ));
    }
    if package.tests_package.is_none() {
        copy.write(copied)?;
        let manifest = folder.join("Cargo.toml");
        let added = copy.with_own_paths(&with_dependency(&copy.of(folder))?);
        journal.write(&manifest, &with_line_ends_of(&read(&manifest)?, &added))?;
        said.push(say!(
            "Added them to [dev-dependencies] in Cargo.toml.",
            "已把它们加到 Cargo.toml 的 [dev-dependencies] 里。"
        ));
    }
    let Some(root) = adapters::host_library(package).or(package.program.as_ref()) else {
        return Ok(said);
    };
    if !adapters::is_declared_in(root) {
        journal.write(
            &root.file,
            &with_module(&read(&root.file)?, &relative(&file, &root.file.with_file_name(""))),
        )?;
        let name = relative(&root.file, folder);
        said.push(say!(
            "Added `mod {MODULE};` at the end of {}, for tests only.",
            "已在 {} 末尾加上 `mod {MODULE};`，只在测试时生效。",
            name.display()
        ));
    }
    Ok(said)
}

/// The manifest as Cargo itself edits it, in the copy at this folder.
fn with_dependency(folder: &Path) -> Result<String, Failure> {
    let added = cargo(folder).args(["add", "--offline", "--dev", "--path", TESTS_FOLDER]).output();
    let why = match added {
        Ok(output) if output.status.success() => return read(&folder.join("Cargo.toml")),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => explained(&error),
    };
    Err(Failure::Run(say!("`cargo add` failed: {why}", "`cargo add` 失败了：{why}")))
}

/// Adds the tests' `mod` line at the end, so that no line of the learner's changes its number.
fn with_module(root: &str, way_to_file: &Path) -> String {
    let start = if root.ends_with('\n') { "\n" } else { "\n\n" };
    let way = way_to_file.to_string_lossy().replace('\\', "/");
    let path = if way.contains('/') { format!("#[path = {way:?}]\n") } else { String::new() };
    root.to_owned()
        + &with_line_ends_of(
            root,
            &format!("{start}#[cfg(test)]\n#[rustfmt::skip]\n{path}mod {MODULE};\n"),
        )
}

fn read(file: &Path) -> Result<String, Failure> {
    fs::read_to_string(file).map_err(|error| {
        Failure::Run(say!(
            "cannot read '{}': {}",
            "无法读取 '{}'：{}",
            file.display(),
            explained(&error)
        ))
    })
}

fn with_line_ends_of(model: &str, text: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', if model.contains("\r\n") { "\r\n" } else { "\n" })
}
