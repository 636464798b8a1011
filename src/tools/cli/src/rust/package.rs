//! The Cargo package that we were started in.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use jzon::JsonValue;
use raysteps::language::pick;
use raysteps::runner::failure::{Failure, explained};
use raysteps::say;

/// Where `init` puts its copy of the function tests.
pub const TESTS_FOLDER: &str = ".raysteps";

pub struct Package {
    pub folder: PathBuf,
    pub name: String,
    /// What holds `main`: a program, or for want of one an example.
    pub program: Option<Target>,
    pub library: Option<Target>,
    /// The libraries of the packages that it depends on by path.
    pub siblings: Vec<Target>,
    /// Its workspace's folder, and those of such packages elsewhere.
    pub folders: Vec<PathBuf>,
    /// Cargo's folder for what it builds, by default `target`.
    pub target_folder: PathBuf,
    /// The name of `init`'s copy of the function tests, if it depends on one.
    pub tests_package: Option<String>,
    /// What its code calls that copy: `raysteps`, unless the tutorial's own library has the name.
    pub tests_library: &'static str,
}

#[derive(Clone)]
pub struct Target {
    /// `bin`, `example` or `lib`.
    pub kind: &'static str,
    pub name: String,
    pub file: PathBuf,
}

impl Target {
    /// As code writes it.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// Cargo, to be run in this folder.
pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).env("CARGO_TERM_COLOR", "never");
    command
}

impl Package {
    /// The nearest folder, from here up, that has a `Cargo.toml`.
    pub fn folder() -> Result<PathBuf, Failure> {
        let here = env::current_dir().map_err(|error| Failure::Run(error.to_string()))?;
        let folder = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        let advice = pick(
            "there is no Cargo.toml here or above. Run this in your own project: `test` and \
            `watch` also take one in C++, from the folder that holds its `main`. For another \
            language, use `raysteps test -- COMMAND`",
            "这里和上层文件夹里都没有 Cargo.toml。请在你自己的项目里运行：`test` 和 `watch` 也支持 C++ 项目，要在含有 `main` 的文件夹里运行。其他语言请用 `raysteps test -- COMMAND`",
        );
        folder.map(Path::to_owned).ok_or(Failure::Usage(advice.into()))
    }

    pub fn find(bin: Option<&str>) -> Result<Package, Failure> {
        let folder = Package::folder()?;
        let metadata = metadata(&folder)?;
        let Some(package) = package_in(&metadata, &folder) else {
            return Err(Failure::Usage(say!(
                "this is a workspace; run this in your tracer's own folder",
                "这里是工作区（workspace）的根目录；请到光线追踪器自己的文件夹里运行"
            )));
        };
        if package["name"] == "raysteps" {
            let advice = pick(
                "this is raysteps itself; run this in your own project",
                "这里是 raysteps 本身；请到你自己的项目里运行",
            );
            return Err(Failure::Usage(advice.into()));
        }
        let wanted = bin.or(package["default_run"].as_str());
        let program = match targets(package, "bin") {
            bins if bins.is_empty() && wanted.is_none() => {
                targets(package, "example").into_iter().next()
            }
            bins => Some(choose([bins, targets(package, "example")].concat(), wanted)?),
        };
        let (tests, others): (Vec<_>, Vec<_>) = (package["dependencies"].members())
            .partition(|other| other["path"].to_string().ends_with(TESTS_FOLDER));
        let uses_tutorial = others.iter().any(|other| other["name"] == "raysteps");
        let mut found = Package {
            name: package["name"].to_string(),
            program,
            library: targets(package, "lib").pop(),
            siblings: Vec::new(),
            folders: vec![metadata["workspace_root"].to_string().into()],
            target_folder: metadata["target_directory"].to_string().into(),
            tests_package: tests.first().map(|tests| tests["name"].to_string()),
            tests_library: if uses_tutorial { "raysteps_probe" } else { "raysteps" },
            folder: Path::new(&package["manifest_path"].to_string())
                .with_file_name("")
                .components()
                .collect(),
        };
        found.add_siblings(package, &metadata);
        Ok(found)
    }

    fn add_siblings(&mut self, package: &JsonValue, known: &JsonValue) {
        let used = package["dependencies"]
            .members()
            .filter(|other| other["kind"] != "dev" && other["name"] != "raysteps");
        for folder in used.filter_map(|other| other["path"].as_str()).map(Path::new) {
            let own = package_in(known, folder).is_none().then(|| metadata(folder).ok()).flatten();
            let metadata = own.as_ref().unwrap_or(known);
            let Some(sibling) = package_in(metadata, folder) else { continue };
            let Some(library) = targets(sibling, "lib").pop() else { continue };
            if self.siblings.iter().all(|other| other.file != library.file) {
                let workspace = PathBuf::from(metadata["workspace_root"].to_string());
                self.folders.extend(
                    self.folders
                        .iter()
                        .all(|other| !workspace.starts_with(other))
                        .then_some(workspace),
                );
                self.siblings.push(library);
                self.add_siblings(sibling, metadata);
            }
        }
    }
}

fn package_in<'a>(metadata: &'a JsonValue, folder: &Path) -> Option<&'a JsonValue> {
    let manifest = fs::canonicalize(folder.join("Cargo.toml")).ok();
    let is_there = |package: &&JsonValue| {
        fs::canonicalize(package["manifest_path"].to_string()).ok() == manifest
    };
    metadata["packages"].members().find(is_there)
}

fn targets(package: &JsonValue, kind: &'static str) -> Vec<Target> {
    // A library that is also built for C, or for the web, calls its Rust form `rlib`.
    let is_of_kind = |target: &&JsonValue| {
        target["kind"].contains(kind) || (kind == "lib" && target["kind"].contains("rlib"))
    };
    let target = |target: &JsonValue| Target {
        kind,
        name: target["name"].to_string(),
        file: target["src_path"].to_string().into(),
    };
    package["targets"].members().filter(is_of_kind).map(target).collect()
}

fn metadata(folder: &Path) -> Result<JsonValue, Failure> {
    let output = cargo(folder).args(["metadata", "--no-deps", "--format-version", "1"]).output();
    let output = output.map_err(|error| {
        Failure::Usage(say!("cannot run cargo: {}", "无法运行 cargo：{}", explained(&error)))
    })?;
    jzon::parse(&String::from_utf8_lossy(&output.stdout)).map_err(|_| {
        let said = String::from_utf8_lossy(&output.stderr);
        let said: Vec<&str> = said.split_whitespace().collect();
        Failure::Run(say!(
            "cargo cannot read Cargo.toml: {}",
            "cargo 读不懂 Cargo.toml：{}",
            said.join(" ")
        ))
    })
}

/// The program that is wanted, or the only one, or the one in `main.rs`.
fn choose(programs: Vec<Target>, wanted: Option<&str>) -> Result<Target, Failure> {
    let bins = programs.iter().filter(|program| program.kind == "bin").count();
    let chosen = programs.iter().find(|program| match wanted {
        Some(wanted) => program.name == wanted,
        None => bins == 1 || program.file.ends_with("src/main.rs"),
    });
    if let Some(chosen) = chosen {
        return Ok(chosen.clone());
    }
    let names: Vec<&str> = programs.iter().map(|program| program.name.as_str()).collect();
    Err(Failure::Usage(say!(
        "say which program with --bin; the project has: {}",
        "请用 --bin 指明是哪个程序；项目里有：{}",
        names.join(", ")
    )))
}
