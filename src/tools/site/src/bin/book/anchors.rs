//! Lets one anchor name a section in both books, so that links and readers can change language.

/// The page, with the id of each of the translation's headings put before its own.
pub fn with_those_of(page: &str, translation: &str) -> String {
    let mut theirs = translation.lines().filter(|line| is_heading(line)).map(id);
    let line = |line: &str| match is_heading(line).then(|| theirs.next()).flatten() {
        Some(other) if other != id(line) => {
            format!("<div id=\"{other}\" class=\"alias\"></div>\n\n{line}\n")
        }
        _ => format!("{line}\n"),
    };
    page.lines().map(line).collect()
}

fn is_heading(line: &str) -> bool {
    line.starts_with("## ") || line.starts_with("### ")
}

/// As mdBook and code hosts make it.
pub fn id(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}
