//! A project written once for all chapters, as in `tests/common/tracer.txt`.

/// One line of it.
pub struct Line<'a> {
    pub file: &'a str,
    /// The first chapter that has it.
    pub since: u32,
    pub text: &'a str,
}

/// The lines that this chapter has.
pub fn lines(project: &str, chapter: u32) -> Vec<Line<'_>> {
    let (mut lines, mut file, mut chapters) = (Vec::new(), "", 0..=0);
    for text in project.lines() {
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["===", name] => (file, chapters) = (name, 0..=0),
            ["@", first, last] => chapters = first.parse().unwrap()..=last.parse().unwrap(),
            _ if chapters.contains(&chapter) => {
                lines.push(Line { file, since: *chapters.start(), text })
            }
            _ => {}
        }
    }
    lines
}
