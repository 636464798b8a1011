//! The line of the render loop at which to start looking for a fault.
//!
//! The fault itself has been measured. Only this line is told from names, and it is always one in the
//! loop's functions or in an untested helper of theirs.

use std::fs;
use std::path::Path;

use raysteps_probe::Definition;

use crate::model::names::{DEPTH, SAMPLES};
use crate::model::words::name_matches;

const WIDTH: &str = "width|nx|cols|columns|w";
const HEIGHT: &str = "height|ny|rows|h";

/// A part of a render loop.
pub enum Spot {
    /// Where the size is written.
    Header,
    /// The loop over the rows, the columns or the samples.
    Rows,
    Columns,
    SampleLoop,
    /// The header if it names the height first, or else the outer loop.
    Sides,
    /// Where the number of samples is worked out.
    SampleCount,
    /// Where a column becomes `u`, and a row `v`.
    Across,
    Down,
    /// Whichever of those has the wrong side, or else the aspect ratio.
    Aspect,
    Lens,
    Depth,
    /// The call of `ray_color`.
    Sum,
    Divisor,
    /// Gamma, and the writing of a colour.
    Output,
    /// Where a channel becomes a byte.
    Scale,
    /// A line that prints this.
    Printing(String),
}

struct Line<'a> {
    function: &'a Definition,
    /// Which of the functions that is, from the one that calls `ray_color` outward.
    rank: usize,
    number: usize,
    text: String,
}

/// The lines of the render loop's functions.
pub struct Lines<'a> {
    lines: Vec<Line<'a>>,
    ray_color: &'a Definition,
}

type Test<'t> = &'t dyn Fn(&Line) -> bool;

impl Line<'_> {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
    }

    fn names(&self, pattern: &str) -> bool {
        self.words().any(|word| name_matches(word, pattern))
    }

    fn has(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.text.contains(text))
    }

    fn is_loop(&self) -> bool {
        self.words().any(|word| ["for", "while", "for_each"].contains(&word))
            || self.has(&["(0..", "(1.."])
    }

    /// Whether it works out a variable of such a name.
    fn computes(&self, pattern: &str) -> bool {
        let Some((target, value)) = self.text.split_once('=').filter(|_| !self.is_loop()) else {
            return false;
        };
        let mut names = target.split(|c: char| !c.is_alphanumeric() && c != '_');
        names.any(|name| name_matches(name, pattern)) && value.contains(['/', '+', '*'])
    }

    fn is_header(&self) -> bool {
        self.has(&["\"P3", "\"P6", "Image::new", "ImageBuffer::new", "stbi_write"])
    }

    /// Whether it writes a size, and has the width for the height too, or the other way round.
    fn has_one_side_twice(&self) -> bool {
        let count = |side| self.words().filter(|word| name_matches(word, side)).count();
        (self.has(&["\""]) || self.is_header())
            && matches!([WIDTH, HEIGHT].map(count), [2, 0] | [0, 2])
    }

    fn has_height_first(&self) -> bool {
        let first =
            self.words().find(|word| name_matches(word, WIDTH) || name_matches(word, HEIGHT));
        first.is_some_and(|word| name_matches(word, HEIGHT)) && self.names(WIDTH)
    }
}

impl<'a> Lines<'a> {
    /// Reads these functions from the files that their places name.
    pub fn read(
        folder: &Path,
        functions: impl Iterator<Item = &'a Definition>,
        ray_color: &'a Definition,
    ) -> Lines<'a> {
        let mut lines = Vec::new();
        for (rank, function) in functions.enumerate() {
            let (file, first) = function.place.rsplit_once(':').unwrap_or_default();
            let text = String::from_utf8_lossy(&fs::read(folder.join(file)).unwrap_or_default())
                .into_owned();
            let (mut depth, mut has_begun) = (0, false);
            for (number, text) in
                (1..).zip(text.lines()).skip(first.parse::<usize>().unwrap_or(1) - 1)
            {
                let text = text.split("//").next().unwrap_or_default();
                let [opened, closed] = ['{', '}'].map(|brace| text.matches(brace).count() as isize);
                // The signature names everything, and does nothing.
                if has_begun || (opened > 0 && depth + opened == closed) {
                    lines.push(Line { function, rank, number, text: text.into() });
                }
                (depth, has_begun) = (depth + opened - closed, has_begun || opened > 0);
                if has_begun && depth <= 0 {
                    break;
                }
            }
        }
        Lines { lines, ray_color }
    }

    /// The function that holds the spot, and the spot's file and line.
    pub fn find(&self, spot: &Spot) -> (&'a Definition, String) {
        let name = self.ray_color.name.rsplit("::").next().unwrap_or_default();
        let call = self
            .lines
            .iter()
            .find(|line| line.has(&[&format!("{name}(")]) && line.words().any(|it| it == name));
        let Some(call) = call.or(self.lines.first()) else {
            return (self.ray_color, self.ray_color.place.clone());
        };
        let first = |tests: &[Test]| {
            tests.iter().find_map(|test| {
                let distance = |line: &&Line| (line.rank, line.number.abs_diff(call.number));
                self.lines.iter().filter(|line| test(line)).min_by_key(distance)
            })
        };
        let line = Lines::search(spot, &first).unwrap_or(call);
        let file = line.function.place.rsplit_once(':').unwrap_or_default().0;
        (line.function, format!("{file}:{}", line.number))
    }

    /// `first` gives the nearest line that passes the first test that any line passes.
    fn search<'l>(
        spot: &Spot,
        first: &dyn Fn(&[Test]) -> Option<&'l Line<'a>>,
    ) -> Option<&'l Line<'a>> {
        let across = |line: &Line| line.rank == 0 && line.computes("u|x|s|px");
        let down = |line: &Line| line.rank == 0 && line.computes("v|y|t|py");
        let ray = |line: &Line| line.rank == 0 && line.names("ray !color|colour");
        let is_over_a_side =
            |line: &Line| line.is_loop() && (line.names(WIDTH) || line.names(HEIGHT));
        let inner = first(&[&is_over_a_side]);
        let outer =
            |line: &Line| is_over_a_side(line) && inner.is_some_and(|it| !std::ptr::eq(it, line));
        let prints =
            |line: &Line| line.rank == 0 && line.names("println|print|cout|write|writeln|printf");
        let sample_loop = |line: &Line| line.is_loop() && line.names(SAMPLES);
        let writes = |line: &Line| {
            line.names("write|print|put|string|rgb|bytes color|colour|pixel|rgb|bytes")
        };
        let scales = |line: &Line| {
            line.has(&["255", "256"]) && !line.is_header() && !line.has(&["255\\n", "\"255"])
        };
        let gamma = |line: &Line| {
            line.names("sqrt|pow|powf|gamma") && !line.names(SAMPLES) || line.names("gamma")
        };
        let divides =
            |line: &Line| !line.is_loop() && line.has(&["/"]) && line.names("samples|spp|ns");
        let near = |test: Test, line: &Line| line.rank == 0 && test(line);
        match spot {
            Spot::Header => first(&[&|it| it.is_header()]),
            Spot::Rows => first(&[&|it| it.has_one_side_twice(), &outer, &is_over_a_side, &down]),
            Spot::Columns => first(&[&|it| it.has_one_side_twice(), &is_over_a_side, &across]),
            Spot::SampleLoop => first(&[&sample_loop]),
            Spot::Sides => {
                first(&[&|it| !it.is_loop() && it.has_height_first() && it.has(&["\""]), &outer])
            }
            Spot::SampleCount => {
                first(&[&|it| it.names(SAMPLES) && it.names("min|max|clamp"), &sample_loop])
            }
            Spot::Across => first(&[&across, &ray]),
            Spot::Down => first(&[&down, &ray]),
            Spot::Aspect => first(&[
                &|it| down(it) && it.names(WIDTH) && !it.names(HEIGHT),
                &|it| across(it) && it.names(HEIGHT) && !it.names(WIDTH),
                &|it| it.names("aspect") && it.names("camera|cam|viewport"),
                &|it| it.names("aspect"),
                &down,
            ]),
            Spot::Lens => first(&[&|it| it.names("aperture|defocus") && !it.names("if"), &|it| {
                it.names("camera") && it.has(&["("])
            }]),
            Spot::Depth => {
                first(&[&|it| it.names(DEPTH) && (it.has(&["= 0", "= 1;", ": 0", ": 1,"]))])
            }
            Spot::Sum => None,
            Spot::Divisor => {
                first(&[&|it| near(&divides, it), &|it| near(&writes, it), &prints, &divides])
            }
            Spot::Output => first(&[
                &|it| near(&gamma, it),
                &|it| near(&scales, it),
                &|it| near(&writes, it),
                &prints,
                &scales,
            ]),
            Spot::Scale => first(&[
                &|it| near(&scales, it),
                &|it| it.rank == 0 && it.has(&["as u8", "round("]),
                &|it| near(&writes, it),
                &prints,
                &scales,
            ]),
            Spot::Printing(text) => {
                let longest =
                    text.split(|c: char| !c.is_alphabetic()).max_by_key(|word| word.len())?;
                first(&[&|it| !longest.is_empty() && it.has(&["\""]) && it.has(&[longest])])
            }
        }
    }
}
