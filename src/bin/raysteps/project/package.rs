//! The Cargo package that we were started in.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use jzon::JsonValue;
use raysteps::internal::{Failure, explained, pick};
use raysteps::say;

pub struct Package {
    pub folder: PathBuf,
    /// The name of its program, and the file that holds `main`.
    pub bin: Option<(String, PathBuf)>,
    /// The name of its library, and that one's top file.
    pub lib: Option<(String, PathBuf)>,
    /// Whether it has `raysteps` as a dependency of any kind.
    pub has_raysteps: bool,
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
            "there is no Cargo.toml here or above. Run this in your own project; for \
            another language, use `raysteps test -- COMMAND`",
            "这里和上层文件夹里都没有 Cargo.toml。请在你自己的项目里运行；其他语言请用 `raysteps test -- COMMAND`",
        );
        folder.map(Path::to_owned).ok_or(Failure::Usage(advice.into()))
    }

    pub fn find(bin: Option<&str>) -> Result<Package, Failure> {
        let folder = Package::folder()?;
        let metadata = metadata(&folder)?;
        let manifest = fs::canonicalize(folder.join("Cargo.toml")).ok();
        let is_here = |package: &&JsonValue| {
            fs::canonicalize(package["manifest_path"].to_string()).ok() == manifest
        };
        let Some(package) = metadata["packages"].members().find(is_here) else {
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
        let targets = |kind: &'static str| {
            let of_kind =
                package["targets"].members().filter(move |target| target["kind"].contains(kind));
            of_kind.map(|target| {
                (target["name"].to_string(), PathBuf::from(target["src_path"].to_string()))
            })
        };
        let bin = choose(targets("bin").collect(), bin.or(package["default_run"].as_str()))?;
        let has_raysteps =
            package["dependencies"].members().any(|other| other["name"] == "raysteps");
        Ok(Package { folder, bin, lib: targets("lib").next(), has_raysteps })
    }
}

fn metadata(folder: &Path) -> Result<JsonValue, Failure> {
    let output = cargo(folder).args(["metadata", "--no-deps", "--format-version", "1"]).output();
    let output = output.map_err(|error| {
        Failure::Run(say!("cannot run cargo: {}", "无法运行 cargo：{}", explained(&error)))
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
fn choose(
    bins: Vec<(String, PathBuf)>,
    wanted: Option<&str>,
) -> Result<Option<(String, PathBuf)>, Failure> {
    let chosen = bins.iter().find(|(name, file)| match wanted {
        Some(wanted) => name == wanted,
        None => bins.len() == 1 || file.ends_with("src/main.rs"),
    });
    if chosen.is_some() || (bins.is_empty() && wanted.is_none()) {
        return Ok(chosen.cloned());
    }
    let names: Vec<&str> = bins.iter().map(|(name, _)| name.as_str()).collect();
    Err(Failure::Usage(say!(
        "say which program with --bin; the project has: {}",
        "请用 --bin 指明是哪个程序；项目里有：{}",
        names.join(", ")
    )))
}
