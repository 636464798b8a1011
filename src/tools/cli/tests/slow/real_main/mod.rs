//! The tests of a learner's real `main` and real world, in Rust and C++.

mod render_loop;
mod scenes;
mod world;

use jzon::JsonValue;

use crate::cpp;
use common::project::{Edits, Project};

const SECOND_BOOK: &str = include_str!("second_book.txt");

/// One of the programs that these tests change.
#[derive(Clone, Copy, Debug)]
enum Program {
    /// The articles' functions at chapter 13, under a `main` with a random scene of its own.
    OwnScene,
    SecondBook,
    /// The book's 4th edition in C++, with two walls in a hierarchy.
    Cpp,
}

impl Program {
    fn with(self, edits: Edits) -> Project {
        match self {
            Program::OwnScene => {
                let main = format!("{}fn old_main() {{", include_str!("own_scene.txt"));
                Project::new(13, &[&[("fn main() {", &*main)], edits].concat())
            }
            Program::SecondBook => Project::of(SECOND_BOOK, edits),
            Program::Cpp => {
                let walls = [
                    ("int main() {", include_str!("hierarchy.txt")),
                    ("camera cam;", "world.add(walls);\n    camera cam;"),
                    ("image_width = 200", "image_width = 128"),
                ];
                cpp::project(cpp::FOURTH, &[&walls, edits].concat())
            }
        }
    }
}

/// The learner's line that a `place` names.
fn line_at(project: &Project, place: &JsonValue) -> String {
    let place = place.to_string();
    let (file, number) = place.split_once(':').unwrap_or_else(|| panic!("no place: {place}"));
    project.read(file).lines().nth(number.parse::<usize>().unwrap() - 1).unwrap().into()
}
