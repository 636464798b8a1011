//! Each finding's message and fix.

use super::mistakes::mistake;
use super::scene::{number, scene_change};
use super::unexplained::unexplained;
use crate::check::finding::{BadValues, Kind, StepDifference};
use crate::check::mistakes::Mistake;
use crate::series::Entry;

const TO_STDERR: &str = "Print progress and messages to stderr (eprintln! in Rust).";
const NO_SCREENSHOT: &str =
    "The file that your program wrote allows a finer check than a screenshot.";
const LOOP_BOUNDS: &str = "The header gives the width first, and the loops must write exactly \
    width x height pixels: check for <= and swapped bounds.";

/// The message and the fix.
pub fn finding(kind: &Kind) -> (String, String) {
    let (message, fix): (String, &str) = match kind {
        Kind::Mistake(mistake, parameters) => {
            let [symptom, cause, fix] = mistake_with(*mistake, parameters);
            return (format!("{symptom} {cause}"), fix);
        }
        Kind::Unexplained(layer, mismatch) => return unexplained(*layer, mismatch),
        Kind::Scene(change) => return scene_change(change),
        Kind::Lookalike(_, other, parameters) => {
            let [_, cause, fix] = mistake_with(*other, parameters);
            let message = format!("Another cause draws the same picture. {cause}");
            return (message, format!("{fix} In a Rust project, `raysteps test` tells the two apart."));
        }
        Kind::NotTheStep(wanted, difference) => {
            let fix = format!("Compare your code with {}.", wanted.source());
            return (not_the_step(wanted, *difference), fix);
        }
        Kind::ByteOrderMark(encoding) => (
            format!("The file is {encoding} text with a byte-order mark, which most viewers refuse."),
            "Windows PowerShell's > does this. Redirect in cmd.exe or PowerShell 7.4 or later, or write the file from your program.",
        ),
        Kind::TextBeforeHeader(text) => (
            format!("{text:?} comes before the header, so viewers will refuse the file."),
            "Print nothing to stdout before P3.",
        ),
        Kind::MaximumMissing => (
            "The header has no maximum value, so viewers take the first pixel's red for it.".into(),
            "Print 255 on a line of its own, after the width and the height.",
        ),
        Kind::WrongMagic(true) => (
            "The header says P6, which means bytes, but the pixels are written as text.".into(),
            "Start the file with P3.",
        ),
        Kind::WrongMagic(false) => (
            "The header says P3, which means text, but the pixels are written as bytes.".into(),
            "Start the file with P6.",
        ),
        Kind::NotScaled(true) => (
            "The values run from 0 to 1 under a maximum of 255: the scale to 255 is missing.".into(),
            "Multiply each channel by 255.999, and convert it to an integer.",
        ),
        Kind::NotScaled(false) => (
            "Every value is 0 or 1 under a maximum of 255: the scale to 255 is missing, or comes after the conversion to an integer.".into(),
            "Multiply first and convert then: `(255.999 * c) as i32`.",
        ),
        Kind::SecondPicture => (
            "A second picture follows the first, and viewers show only the first, which is the one that was judged.".into(),
            "Redirect with > and not >>, or open the file so that it is emptied first.",
        ),
        Kind::TooFewColors => (
            "The file has a palette with too few colours to judge the picture by.".into(),
            "Check the file that your program wrote, or save it as a full-colour PNG.",
        ),
        Kind::Lettering([column, row], [width, height]) => (
            format!("Text seems to be written over the picture, so the {width}x{height} pixels from column {column}, row {row} were not judged."),
            "",
        ),
        Kind::SkyAlone => (
            "There is only sky, as in chapter 02. A later step in which no ray hits anything looks the same.".into(),
            "If you meant to have spheres, check that they are in the world and in front of the camera (z = -1), the sign of the discriminant, and the range of t.",
        ),
        Kind::TextMode => (
            "Line ends in this binary file were turned into CR LF, which shifts the colours in most viewers.".into(),
            "Open the file in binary mode.",
        ),
        Kind::StrayNumbers => (
            "Lines with a single number, probably a counter, stand among the pixels. Viewers will take them for colours.".into(),
            TO_STDERR,
        ),
        Kind::StrayText(line, text) => (
            format!("Line {line} holds text, {text:?}, which was skipped. Viewers may refuse the file."),
            TO_STDERR,
        ),
        Kind::Decimals(value) => (
            format!("Values are written with decimals, such as {value}, which most viewers refuse."),
            "Convert each to an integer before printing it.",
        ),
        Kind::Border([column, row], [width, height]) => (
            format!("A border was left out: the {width}x{height} pixels from column {column}, row {row} were judged."),
            NO_SCREENSHOT,
        ),
        Kind::ColorProfile => (
            "The colours are a few levels off, as a screen's colour profile makes them in a screenshot. That was allowed for.".into(),
            NO_SCREENSHOT,
        ),
        Kind::CutShort(present, [width, height]) => (
            format!("The file stops after {present} of {} pixels, in row {} of {height}.", width * height, present / width + 1),
            "Let the program finish and flush its output. If it crashed, look for a stack overflow from bounces with no depth limit; if not, check that both loops cover every pixel.",
        ),
        Kind::OutOfRange(values, maximum) => (
            format!("Some values lie outside 0 to {maximum}: {}. Viewers refuse or garble them.", bad(values)),
            "Clamp each channel to 0..0.999 before multiplying by 256.",
        ),
        Kind::NotANumber(values) => (
            format!("Some values are not numbers: {}.", bad(values)),
            "Look for 0/0, the unit vector of a zero vector, or the square root of a negative number.",
        ),
        Kind::WrongSize([width, height], [length, rows]) => (
            format!("The header says {width}x{height}, but the pixels form {rows} rows of {length}."),
            LOOP_BOUNDS,
        ),
        Kind::SurplusPixels([width, height], count) => (
            format!("The header says {width}x{height}, but {count} more pixels follow those."),
            LOOP_BOUNDS,
        ),
        Kind::TooSmall([width, height]) => (
            format!("The picture is {width}x{height}, which is too small to tell whether it is right."),
"Render it at least 200 pixels wide.",
        ),
        Kind::Unrecognised => (
            "No scene of a few plain spheres could be fitted to it, so it was not judged. It may be from a later book.".into(),
"In a Rust project, `raysteps test` tests your functions whatever the scene is. Otherwise go back to the last step that passed.",
        ),
        Kind::Cropped => (
            "The picture shows only part of the usual view.".into(),
            "If you did not crop it, check the viewport's size and the focal length.",
        ),
        Kind::NoGamma => (
            "There is no gamma yet, so the picture is darker than those from ch08_gamma on.".into(),
            "Take the square root of each pixel's mean.",
        ),
        Kind::OtherGamma => (
            "The gamma is 2.2 or sRGB, so the picture is a little lighter than the series' with gamma 2.".into(),
            "",
        ),
        Kind::Acne => (
            "Bounces hit the surface that they start from (shadow acne). How much that darkens a picture depends on rounding, so yours may differ from ours.".into(),
            "Chapter 09 cures it: `world.hit(ray, 0.001, f64::INFINITY)`.",
        ),
        Kind::OtherAlbedo(albedo) => {
            (format!("A bounce keeps {albedo} of the light, where the series keeps 0.5."), "")
        }
        Kind::ShallowDepth(depth) => (
            format!("Depth {depth} counts every longer path as black, which darkens the shadows further."),
            "Try depth 50; once acne is fixed it costs little more.",
        ),
        Kind::RandomScene => (
            "The small spheres differ for everyone, so they and the ground among them were not judged. The three large ones, the far ground, the sky and the lens were.".into(),
            "The scenes of chapters 10 to 13 allow a finer check of the materials.",
        ),
    };
    (message, fix.into())
}

/// The symptom, the cause with the values of its parameters, and the fix.
pub fn mistake_with(which: Mistake, parameters: &[f64]) -> [String; 3] {
    let fill = |text: String, (place, value): (usize, &f64)| {
        text.replace(&format!("{{{place}}}"), &number(*value).to_string())
    };
    let [symptom, cause, fix] = mistake(which).map(String::from);
    [symptom, parameters.iter().enumerate().fold(cause, fill), fix]
}

pub fn gamma(gamma: f64) -> String {
    if gamma == 1.0 { "no gamma".into() } else { format!("gamma {gamma}") }
}

fn bad(BadValues { count, first, place: [column, row] }: &BadValues) -> String {
    format!("{count} in all, the first being {first} in row {row}, column {column}")
}

fn not_the_step(wanted: &Entry, difference: StepDifference) -> String {
    let name = wanted.name;
    match difference {
        StepDifference::OtherStep(found) => format!("The picture is {}, not {name}.", found.name),
        StepDifference::Gamma(theirs) => {
            let ours = gamma(wanted.settings.gamma);
            format!("The picture has {}, but {name} has {ours}.", gamma(theirs))
        }
        StepDifference::Jagged => {
            format!("Outlines are jagged, but {name} averages rays from all over each pixel.")
        }
        StepDifference::Acne(true) => format!("The picture has acne, but {name} has none."),
        StepDifference::Acne(false) => format!("The picture has no acne, but {name} still has it."),
        StepDifference::Bounce(rule) => {
            format!("The bounce rule is {}, which is not that of {name}.", rule.id())
        }
        StepDifference::NoExtraNormal => {
            format!("No normal is added to the hemisphere vector, but {name} adds it.")
        }
        StepDifference::Albedo => format!("The albedo is not that of {name}."),
    }
}
