//! The changes that `init` makes to a project: all of them, or none.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use raysteps::internal::{Failure, InterruptGuard, SafeFile, pick};
use raysteps::say;

use super::adapters::{self, Merged};
use super::package::Package;
use super::probe_copy::{FILES, FOLDER};

const DEPENDENCY: &str = "raysteps = { path = \".raysteps\" }\n";

/// What has been changed so far, and how to undo it.
#[derive(Default)]
struct Journal {
    /// Each file, and what it held if it was there.
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    folders: Vec<PathBuf>,
}

/// Makes the changes, and says what they were.
pub fn install(package: &Package, merged: &Merged) -> Result<Vec<String>, Failure> {
    let (_guard, mut journal) = (InterruptGuard::hold(), Journal::default());
    let said = change(package, merged, &mut journal);
    if said.is_err() {
        journal.undo();
    }
    said.map_err(|failure| match failure {
        Failure::Run(why) => {
            Failure::Run(say!("{why}; your project is as it was", "{why}；你的项目没有任何改动"))
        }
        other => other,
    })
}

fn change(
    package: &Package,
    merged: &Merged,
    journal: &mut Journal,
) -> Result<Vec<String>, Failure> {
    let (folder, mut said) = (&package.folder, Vec::new());
    let (file, manifest) = (folder.join(adapters::FILE), folder.join("Cargo.toml"));
    let verb =
        if file.exists() { pick("Updated", "已更新") } else { pick("Wrote", "已写出") };
    if journal.write(&file, &merged.text)? {
        said.push(say!(
            "{verb} {}, which connects your code to the tests.",
            "{verb} {}，它把你的代码和测试连起来。",
            adapters::FILE
        ));
    }
    journal.write(&folder.join(adapters::AS_WRITTEN), &merged.unedited)?;

    let old_manifest = adapters::read(&manifest)?;
    if package.has_raysteps && !old_manifest.contains(FOLDER) {
        said.push(say!(
            "Cargo.toml already has raysteps. Give it `features = [\"probe\"]`.",
            "Cargo.toml 里已经有 raysteps 了，请给它加上 `features = [\"probe\"]`。"
        ));
    } else {
        let write =
            |(name, text): &(&str, &str)| journal.write(&folder.join(FOLDER).join(name), text);
        if FILES.iter().map(write).collect::<Result<Vec<_>, _>>()?.contains(&true) {
            said.push(say!(
                "Copied the tests themselves to {FOLDER}/. Commit that folder too.",
                "测试本身已复制到 {FOLDER}/，这个文件夹也请一并提交。"
            ));
        }
    }
    if !package.has_raysteps {
        journal.write(&manifest, &with_dependency(&old_manifest))?;
        said.push(say!(
            "Added raysteps to [dev-dependencies] in Cargo.toml.",
            "已把 raysteps 加到 Cargo.toml 的 [dev-dependencies] 里。"
        ));
        // Cargo itself must agree that the manifest is still sound.
        Package::find(package.bin.as_ref().map(|(name, _)| name.as_str()))?;
    }
    let root = adapters::root(package)?;
    if !adapters::is_declared_in(root) {
        journal
            .write(root, &with_module(&adapters::read(root)?, root.parent() == file.parent()))?;
        let name = root.strip_prefix(folder).unwrap_or(root).display();
        said.push(say!(
            "Added `mod {};` at the end of {name}, for tests only.",
            "已在 {name} 末尾加上 `mod {};`，只在测试时生效。",
            adapters::MODULE
        ));
    }
    Ok(said)
}

fn with_dependency(manifest: &str) -> String {
    let mut lines: Vec<&str> = manifest.split_inclusive('\n').collect();
    let header = |name: &str| lines.iter().position(|line| line.trim_start().starts_with(name));
    // A new table does not go last, where a beginner adds dependencies.
    let (place, added) = match (header("[dev-dependencies]"), header("[dependencies]")) {
        (Some(own), _) => (own + 1, DEPENDENCY.to_owned()),
        (None, Some(others)) => (others, format!("[dev-dependencies]\n{DEPENDENCY}\n")),
        (None, None) => (lines.len(), format!("\n[dev-dependencies]\n{DEPENDENCY}")),
    };
    let start = if place == lines.len() && !manifest.ends_with('\n') { "\n" } else { "" };
    let added = adapters::with_line_ends_of(manifest, &format!("{start}{added}"));
    lines.insert(place, &added);
    lines.concat()
}

/// It goes last, so that no line of the learner's changes its number.
fn with_module(root: &str, is_beside_it: bool) -> String {
    let start = if root.ends_with('\n') { "\n" } else { "\n\n" };
    let path = if is_beside_it {
        String::new()
    } else {
        format!("#[path = \"../{}.rs\"]\n", adapters::MODULE)
    };
    let added = format!("{start}#[cfg(test)]\n#[rustfmt::skip]\n{path}mod {};\n", adapters::MODULE);
    root.to_owned() + &adapters::with_line_ends_of(root, &added)
}

impl Journal {
    /// Says whether that changed the file.
    fn write(&mut self, file: &Path, text: &str) -> Result<bool, Failure> {
        let failure = |error| Failure::writing(format_args!("'{}'", file.display()), error);
        let old = match fs::read(file) {
            Ok(old) if old == text.as_bytes() => return Ok(false),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(failure(error)),
        };
        let missing: Vec<&Path> = file.ancestors().skip(1).take_while(|up| !up.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder).map_err(failure)?;
            self.folders.push(folder.into());
        }
        save(file, text.as_bytes())?;
        self.files.push((file.into(), old));
        Ok(true)
    }

    fn undo(self) {
        for (file, old) in self.files.into_iter().rev() {
            // Each of these has just been written, and there is nothing more to try.
            match old {
                Some(old) => drop(fs::write(file, old)),
                None => drop(fs::remove_file(file)),
            }
        }
        self.folders.into_iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn save(file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    SafeFile::prepare(file)?.save(&|writer| writer.write_all(bytes))
}
