//! The pages, the steps and their snapshots as data, for the tools that carry them.

use std::path::Path;
use std::{fs, io};

/// A file's path in the package, and its bytes.
type File = (&'static str, &'static [u8]);

macro_rules! file_at {
    ($($part:expr),*) => { (concat!($($part),*), include_bytes!(concat!("../../", $($part),*))) };
}

macro_rules! pages {
    ($($folder:literal,)*) => {
        &[$(
            file_at!("chapters/", $folder, "/README.md"),
            file_at!("chapters/", $folder, "/README.zh.md"),
        )*]
    };
}

macro_rules! steps {
    ($($number:literal $folder:literal $method:ident $name:ident $facts:tt)*) => {
        &[$(
            file_at!("chapters/", $folder, "/", stringify!($name), ".rs"),
            file_at!("snapshots/", stringify!($name), ".snap.png"),
        )*]
    };
}

const FILES: [&[File]; 2] = [crate::with_pages!(pages), crate::with_steps!(steps)];

/// Writes them under this folder, at the paths that they have in the package.
pub fn write_into(folder: &Path) -> io::Result<()> {
    for (path, bytes) in FILES.concat() {
        let file = folder.join(path);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, bytes)?;
    }
    Ok(())
}
