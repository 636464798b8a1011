//! Each finding's message and fix.

use super::mistakes::mistake;
use crate::check::finding::{Amount, BadValues, Kind, Mismatch, StepDifference, Subject};
use crate::check::layer::Layer;
use crate::check::measure::picture::LEAST_SIDE;
use crate::check::mistakes::Mistake;
use crate::series::Entry;

const TO_STDERR: &str = "Print progress and messages to stderr (eprintln! in Rust).";
const NO_SCREENSHOT: &str =
    "The file that your program wrote allows a finer check than a screenshot.";
const LOOP_BOUNDS: &str = "The header gives the width first, and the loops must write exactly \
    width x height pixels: check for <= and swapped bounds.";
const KNOWN_SCENE: &str =
    "Render one of the series' scenes, or go back to the last step that passed.";

/// The message and the fix.
pub fn finding(kind: &Kind) -> (String, String) {
    let (message, fix): (String, &str) = match kind {
        Kind::Mistake(mistake, parameters) => {
            let [symptom, cause, fix] = mistake_with(*mistake, parameters);
            return (format!("{symptom} {cause}"), fix);
        }
        Kind::Unexplained(layer, mismatch) => return unexplained(*layer, mismatch),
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
            format!("The picture is {width}x{height}, and at least {LEAST_SIDE} pixels each way are needed to judge it."),
            KNOWN_SCENE,
        ),
        Kind::Unrecognised => (
            "Neither its outlines nor its colours are those of any scene in the series, so it cannot be judged.".into(),
            KNOWN_SCENE,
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
        Kind::OwnColors => (
            "The spheres have other colours than the series gives them.".into(),
            "If you did not choose these, check each albedo and how it is multiplied in.",
        ),
        Kind::ShallowDepth(1) => (
            "Surfaces are black, as at depth 1, which leaves no ray for a bounce.".into(),
            "Raise the depth. If it is already higher, no bounce is reaching the sky: check its direction and the 0.5.",
        ),
        Kind::ShallowDepth(depth) => (
            format!("Depth {depth} counts every longer path as black, which darkens the shadows further."),
            "Try depth 50; once acne is fixed it costs little more.",
        ),
        Kind::RandomScene => (
            "This scene is random, so only the sky, the tone and the outline were judged. Its materials were not.".into(),
            "Check those with the scenes of chapters 10 to 13.",
        ),
    };
    (message, fix.into())
}

/// The symptom, the cause with the values of its parameters, and the fix.
pub fn mistake_with(which: Mistake, parameters: &[f64]) -> [String; 3] {
    let fill = |text: String, (place, value): (usize, &f64)| {
        // Adding 0 turns -0 into 0.
        let rounded = (value * 100.0).round() / 100.0 + 0.0;
        text.replace(&format!("{{{place}}}"), &rounded.to_string())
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

fn unexplained(layer: Layer, mismatch: &Mismatch) -> (String, String) {
    let subject = match mismatch.subject {
        Subject::Picture => "picture",
        Subject::Ground => "ground",
        Subject::Sphere => "sphere",
        Subject::Sky => "sky",
    };
    let color = |[red, green, blue]: [f64; 3]| {
        format!("({:.0}, {:.0}, {:.0})", red.floor(), green.floor(), blue.floor())
    };
    let how = match mismatch.amount {
        Amount::Outline(pixels) => {
            let way = if pixels > 0.0 { "further" } else { "less far" };
            format!("the sky reaches {:.0} pixels {way} than it should", pixels.abs())
        }
        Amount::Levels(found, expected) => {
            format!("the {subject} is {} where {} is expected", color(found), color(expected))
        }
        Amount::Unknown => "the picture differs".into(),
    };
    let (what, fix) = match layer {
        Layer::File | Layer::Tone => (
            "sky's brightness",
            "Look between the samples and the bytes: the division by the sample count, gamma, clamping and scaling.",
        ),
        Layer::Sky => (
            "sky",
            "Look at the colour of a ray that hits nothing: the unit vector, t, and the two colours.",
        ),
        Layer::Geometry => (
            "outline",
            "Look at the camera's viewport, each sphere's centre and radius, and the range of t that counts as a hit.",
        ),
        Layer::Shading => (
            "surface that was compared",
            "Look at what happens at a hit: the hit point, the normal, the bounce's direction and what it is multiplied by.",
        ),
    };
    let (percent, [column, row]) = ((100.0 * mismatch.share).max(1.0), mismatch.place);
    let message = format!(
        "About {percent:.0}% of the {what} departs from the nearest correct render. \
         It is worst near column {column:.0}, row {row:.0}: {how}."
    );
    (message, format!("{fix} `--report report.png` draws the difference."))
}
