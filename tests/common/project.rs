//! A learner's Cargo project on disk, made from `tracer.txt`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use jzon::JsonValue;

use super::{by_chapter, command, names_in, stderr};

pub const ADAPTERS: &str = "src/raysteps_tests.rs";
/// The empty workspace keeps Cargo from taking it for a part of ours.
pub const MANIFEST: &str =
    "[package]\nname = \"tracer\"\nedition = \"2021\"\n\n[workspace]\n\n[dependencies]\n";

/// Each text to replace, and what with.
pub type Edits<'a> = &'a [(&'a str, &'a str)];

pub struct Project {
    pub folder: PathBuf,
    _turn: File,
}

impl Project {
    /// The project at this chapter. All tests take turns in one folder, to share what is built there.
    pub fn new(chapter: u32, edits: Edits) -> Project {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("learner");
        let turn = File::create(folder.with_extension("lock")).unwrap();
        turn.lock().unwrap();
        let _ = fs::remove_dir_all(folder.join("src"));
        fs::create_dir_all(folder.join("src")).unwrap();
        let project = Project { folder, _turn: turn };
        project.write("Cargo.toml", MANIFEST);
        project.type_in(chapter, edits);
        project
    }

    /// Writes the chapter's source over what is there.
    pub fn type_in(&self, chapter: u32, edits: Edits) {
        let mut files = BTreeMap::<_, String>::new();
        for line in by_chapter::lines(include_str!("tracer.txt"), chapter) {
            *files.entry(line.file).or_default() += &format!("{}\n", line.text);
        }
        for (old, new) in edits {
            assert!(files.values().any(|text| text.contains(old)), "no `{old}` in tracer.txt");
            files.values_mut().for_each(|text| *text = text.replace(old, new));
        }
        files.iter().for_each(|(name, text)| self.write(&format!("src/{name}"), text));
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.join(file), text).unwrap();
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no `{old}` in {file}");
        self.write(file, &self.read(file).replace(old, new));
    }

    /// The manifest and every source file.
    pub fn contents(&self) -> Vec<String> {
        let sources =
            names_in(&self.folder.join("src")).into_iter().map(|name| format!("src/{name}"));
        sources.chain(["Cargo.toml".into()]).map(|file| self.read(&file)).collect()
    }

    pub fn output(&self, command: &mut Command) -> Output {
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .output()
            .unwrap()
    }

    pub fn raysteps(&self, arguments: &str) -> Output {
        self.output(&mut command(&format!("raysteps {arguments}")))
    }

    /// What `init` says.
    pub fn init(&self, chapter: u32) -> String {
        let output = self.raysteps(&format!("init {chapter:02}"));
        assert!(output.status.success(), "{}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn test(&self, flags: &str) -> (i32, JsonValue) {
        answer(&self.raysteps(&format!("test --json {flags}")))
    }
}

/// The exit status and the JSON.
pub fn answer(output: &Output) -> (i32, JsonValue) {
    let json = jzon::parse(&String::from_utf8_lossy(&output.stdout));
    (output.status.code().unwrap(), json.unwrap_or_else(|_| panic!("{}", stderr(output))))
}
