//! Puts a linked file on the site: a picture as it is, source as a page, and a folder as a list.

use std::path::Path;
use std::{fs, io};

use raysteps::Language;

use crate::files::{escaped, template, write};

fn is_picture(file: &str) -> bool {
    file.ends_with(".png") || file.ends_with(".svg")
}

/// Where the file or folder of the package is, from the top of the site.
pub fn address(file: &str) -> String {
    if is_picture(file) { format!("files/{file}") } else { format!("files/{file}.html") }
}

pub fn publish(file: &str, site: &Path) -> io::Result<()> {
    let place = site.join(address(file));
    if is_picture(file) {
        return write(&place, fs::read(file)?);
    }
    let top = "../".repeat(file.split('/').count());
    let body = if Path::new(file).is_dir() {
        let mut items = Vec::new();
        for entry in fs::read_dir(file)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if !name.starts_with('.') && name != "node_modules" {
                let inside = format!("{file}/{name}");
                publish(&inside, site)?;
                items.push(format!("<li><a href=\"{top}{}\">{name}</a></li>", address(&inside)));
            }
        }
        items.sort();
        format!("<ul>{}</ul>", items.concat())
    } else {
        let text = escaped(fs::read_to_string(file)?);
        let language = if file.ends_with(".rs") { "rust" } else { "plaintext" };
        format!("<pre><code class=\"language-{language}\">{text}</code></pre>")
    };
    let page =
        template("source.html", Language::English)?.replace("{top}", &top).replace("{file}", file);
    write(&place, page.replace("{body}", &body))
}
