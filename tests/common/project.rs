//! A learner's Cargo project on disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};

use jzon::JsonValue;

use crate::files::temporary;
use crate::{by_chapter, command, names_in, stderr};

pub const ADAPTERS: &str = "src/raysteps_tests.rs";
/// The empty workspace keeps Cargo from taking it for a part of ours.
pub const MANIFEST: &str =
    "[package]\nname = \"tracer\"\nedition = \"2021\"\n\n[workspace]\n\n[dependencies]\n";

/// Each text to replace, and what with.
pub type Edits<'a> = &'a [(&'a str, &'a str)];

pub struct Project {
    pub folder: PathBuf,
    _lock: File,
}

impl Project {
    /// The articles' project at this chapter.
    pub fn new(chapter: u32, edits: Edits) -> Project {
        let project = Project::of("", &[]);
        project.type_in(chapter, edits);
        project
    }

    /// The files in this text, each after a line `=== PATH`. It takes the first folder that no other
    /// test holds, and keeps `target/raysteps` there, so that a dependency is built only once.
    pub fn of(text: &str, edits: Edits) -> Project {
        let take = |number: u32| {
            let outer = temporary(&format!("learners/{number}"));
            fs::create_dir_all(&outer).unwrap();
            let lock = File::create(outer.with_extension("lock")).unwrap();
            lock.try_lock().ok().map(|()| Project { folder: outer.join("project"), _lock: lock })
        };
        let project = (0..).find_map(take).unwrap();
        fs::create_dir_all(project.folder.join("target")).unwrap();
        let mut folder = project.outer();
        for kept in ["project", "target", "raysteps"] {
            for name in names_in(&folder).iter().filter(|name| *name != kept) {
                let path = folder.join(name);
                fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
            }
            folder.push(kept);
        }
        project.write("Cargo.toml", MANIFEST);
        let files = text.split("\n=== ").skip(1).filter_map(|file| file.split_once('\n'));
        project.write_all(
            files.map(|(name, text)| (name.into(), format!("{text}\n"))).collect(),
            edits,
        );
        project
    }

    /// Writes the chapter's source over what is there.
    pub fn type_in(&self, chapter: u32, edits: Edits) {
        let mut files = BTreeMap::<_, String>::new();
        for line in by_chapter::lines(include_str!("tracer.txt"), chapter) {
            *files.entry(format!("src/{}", line.file)).or_default() += &format!("{}\n", line.text);
        }
        self.write_all(files, edits);
    }

    fn write_all(&self, mut files: BTreeMap<String, String>, edits: Edits) {
        for (old, new) in edits {
            assert!(files.values().any(|text| text.contains(old)), "no `{old}` in the project");
            files.values_mut().for_each(|text| *text = text.replace(old, new));
        }
        files.iter().for_each(|(name, text)| self.write(name, text));
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        let file = self.folder.join(file);
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "no `{old}` in {file}");
        self.write(file, &self.read(file).replace(old, new));
    }

    /// The folder around the project, for whatever a test puts beside it.
    pub fn outer(&self) -> PathBuf {
        self.folder.parent().unwrap().into()
    }

    /// Every file, link and folder in the project and beside it, but for those in `target`.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut contents, mut paths) = (BTreeMap::new(), vec![self.outer()]);
        while let Some(path) = paths.pop() {
            let bytes = if let Ok(end) = path.read_link() {
                end.into_os_string().into_encoded_bytes()
            } else if path.is_dir() {
                let names = names_in(&path).into_iter().filter(|name| name != "target");
                paths.extend(names.map(|name| path.join(name)));
                Vec::new()
            } else {
                fs::read(&path).unwrap()
            };
            contents.insert(path, bytes);
        }
        contents
    }

    pub fn output(&self, command: &mut Command) -> Output {
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .output()
            .unwrap()
    }

    /// The tool, to be run in the project.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(&format!("raysteps {arguments}"));
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", self.folder.join("target"));
        command
    }

    pub fn raysteps(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What `init` says.
    pub fn init(&self) -> String {
        let output = self.raysteps("init");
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
