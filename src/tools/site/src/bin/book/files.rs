//! The templates beside this file, and writing what is made of them.

use std::path::Path;
use std::{fs, io};

use raysteps::Language;

const TEMPLATES: &str = "src/tools/site/src/bin/book";

/// The file, with each `«English|中文»` in this language.
pub fn template(name: &str, language: Language) -> io::Result<String> {
    let text = fs::read_to_string(Path::new(TEMPLATES).join(name))?;
    let chosen = |part| {
        str::split_once(part, '|')
            .map_or(part, |(english, chinese)| language.pick(english, chinese))
    };
    let parts = text.split(['«', '»']).enumerate();
    Ok(parts.map(|(number, part)| if number % 2 == 1 { chosen(part) } else { part }).collect())
}

/// The text as HTML, also inside an attribute.
pub fn escaped(text: impl ToString) -> String {
    text.to_string().replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(file.parent().expect("it is in a folder"))?;
    fs::write(file, contents)
}
