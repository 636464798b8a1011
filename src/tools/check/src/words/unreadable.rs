//! Why a file gave no picture.

use crate::unreadable::{HeaderField, MOST_BYTES, MOST_PIXELS, PpmProblem, Unreadable};
use raysteps::{Language, say_in};

pub fn unreadable(reason: &Unreadable, language: Language) -> String {
    match reason {
        Unreadable::Empty => say_in!(
            language,
            "it is empty; did the program fail before it printed anything?",
            "里面是空的；程序是不是还没输出就出错了？"
        ),
        Unreadable::TooLong => say_in!(
            language,
            "it is longer than the limit of {MOST_BYTES} bytes",
            "文件太大，超过了 {MOST_BYTES} 字节的上限"
        ),
        Unreadable::TooLarge([width, height]) => say_in!(
            language,
            "its header claims {width}x{height} pixels, and the limit is {MOST_PIXELS} in all",
            "文件头写的是 {width}x{height} 像素，而上限是总共 {MOST_PIXELS} 个"
        ),
        Unreadable::NoPixels([width, height]) => {
            say_in!(
                language,
                "its header gives a size of {width}x{height}, which has no pixels",
                "文件头写的尺寸是 {width}x{height}，一个像素也没有"
            )
        }
        Unreadable::OtherFormat(name) => {
            say_in!(
                language,
                "it starts as a {name} file does; save it as PPM, PNG or JPEG",
                "从开头看这是 {name} 文件；请存成 PPM、PNG 或 JPEG"
            )
        }
        Unreadable::DamagedHeader => {
            say_in!(language, "its header is damaged or cut short", "文件头损坏或不完整")
        }
        Unreadable::NoWholeRow(bytes) => {
            say_in!(
                language,
                "it is cut short or damaged: its {bytes} bytes hold no whole row of pixels",
                "文件不完整或已损坏：{bytes} 个字节里连一整行像素都没有"
            )
        }
        Unreadable::Ppm(line, problem) => {
            say_in!(language, "line {line}: {}", "第 {line} 行：{}", ppm(problem, language))
        }
    }
}

fn ppm(problem: &PpmProblem, language: Language) -> String {
    let name = |field: &HeaderField| match field {
        HeaderField::Width => language.pick("width", "宽度"),
        HeaderField::Height => language.pick("height", "高度"),
        HeaderField::Maximum => language.pick("maximum value", "最大值"),
    };
    let no_values = language.pick(
        "pixels should follow the header, as in \"255 0 0\", but there is",
        "文件头后面应该是像素，比如 \"255 0 0\"，实际却是",
    );
    match problem {
        PpmProblem::UnmarkedUtf16 => {
            say_in!(
                language,
                "this is UTF-16 with no byte-order mark; save it as ASCII or UTF-8",
                "这是没有字节序标记的 UTF-16；请存成 ASCII 或 UTF-8"
            )
        }
        PpmProblem::NoMagicNumber(start) => {
            say_in!(
                language,
                "a picture starts with P3 or P6 (or is a PNG or JPEG), but this starts {start:?}",
                "图片应该以 P3 或 P6 开头（或者是 PNG、JPEG），这个文件的开头却是 {start:?}"
            )
        }
        PpmProblem::BadField(field, None) => {
            say_in!(
                language,
                "the file ends where the header's {} should be",
                "还没写到文件头里的{}，文件就结束了",
                name(field)
            )
        }
        PpmProblem::BadField(field, Some(text)) => {
            say_in!(
                language,
                "the header's {} should be a whole number, but is {text:?}",
                "文件头里的{}应该是整数，实际却是 {text:?}",
                name(field)
            )
        }
        PpmProblem::BadMaximum(maximum) => {
            say_in!(
                language,
                "the maximum value is {maximum}, but must be 1 to 65535",
                "最大值是 {maximum}，但它必须在 1 到 65535 之间"
            )
        }
        PpmProblem::BinaryAsText => say_in!(
            language,
            "binary (P6) pixels were saved as text, which destroys them; \
            write the file from your program",
            "二进制（P6）像素被当成文本保存，已经损坏；请让程序自己写文件"
        ),
        PpmProblem::NoValues(None) => {
            say_in!(language, "{no_values} the end of the file", "{no_values}文件末尾")
        }
        PpmProblem::NoValues(Some(text)) => format!("{no_values} {text:?}"),
    }
}
