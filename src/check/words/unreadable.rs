//! Why a file gave no picture.

use crate::check::unreadable::{HeaderField, MOST_BYTES, MOST_PIXELS, PpmProblem, Unreadable};

pub fn unreadable(reason: &Unreadable) -> String {
    match reason {
        Unreadable::Empty => "it is empty; did the program fail before it printed anything?".into(),
        Unreadable::TooLong => format!("it is longer than the limit of {MOST_BYTES} bytes"),
        Unreadable::TooLarge([width, height]) => format!(
            "its header claims {width}x{height} pixels, and the limit is {MOST_PIXELS} in all"
        ),
        Unreadable::NoPixels([width, height]) => {
            format!("its header gives a size of {width}x{height}, which has no pixels")
        }
        Unreadable::OtherFormat(name) => {
            format!("it starts as a {name} file does; save it as PPM, PNG or JPEG")
        }
        Unreadable::DamagedHeader => "its header is damaged or cut short".into(),
        Unreadable::NoWholeRow(bytes) => {
            format!("it is cut short or damaged: its {bytes} bytes hold no whole row of pixels")
        }
        Unreadable::Ppm(line, problem) => format!("line {line}: {}", ppm(problem)),
    }
}

fn ppm(problem: &PpmProblem) -> String {
    let name = |field: &HeaderField| match field {
        HeaderField::Width => "width",
        HeaderField::Height => "height",
        HeaderField::Maximum => "maximum value",
    };
    let no_values = "pixels should follow the header, as in \"255 0 0\", but there is";
    match problem {
        PpmProblem::UnmarkedUtf16 => {
            "this is UTF-16 with no byte-order mark; save it as ASCII or UTF-8".into()
        }
        PpmProblem::NoMagicNumber(start) => {
            format!(
                "a picture starts with P3 or P6 (or is a PNG or JPEG), but this starts {start:?}"
            )
        }
        PpmProblem::BadField(field, None) => {
            format!("the file ends where the header's {} should be", name(field))
        }
        PpmProblem::BadField(field, Some(text)) => {
            format!("the header's {} should be a whole number, but is {text:?}", name(field))
        }
        PpmProblem::BadMaximum(maximum) => {
            format!("the maximum value is {maximum}, but must be 1 to 65535")
        }
        PpmProblem::BinaryAsText => "binary (P6) pixels were saved as text, which destroys them; \
            write the file from your program"
            .into(),
        PpmProblem::NoValues(None) => format!("{no_values} the end of the file"),
        PpmProblem::NoValues(Some(text)) => format!("{no_values} {text:?}"),
    }
}
