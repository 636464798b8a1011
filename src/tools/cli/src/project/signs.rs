//! What the words of a program show about it, before it is built or run.

use crate::copy::Contents;
use crate::model::words::words;
use crate::system::files::ends_in;

const CODE: [&str; 11] = ["rs", "c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inl"];
/// A name with one of these words in it belongs to a tracer, from chapter 02 on.
const TRACER_WORDS: [&str; 7] =
    ["ray", "rays", "hittable", "hitable", "lambertian", "光线", "射线"];
/// What a program calls to make a picture with a library.
const PICTURE_MAKERS: [&str; 7] = [
    "ImageBuffer",
    "RgbImage",
    "RgbaImage",
    "save_buffer",
    "stbi_write_png",
    "stbi_write_jpg",
    "stbi_write_bmp",
];

/// Whether it speaks of rays, or makes a picture as chapter 01's gradient does.
pub fn may_be_a_tracer(contents: &Contents) -> bool {
    let is_sign = |name: &String| {
        words(name).iter().any(|word| TRACER_WORDS.contains(&&**word))
            || PICTURE_MAKERS.contains(&&**name)
            // The factor that turns a colour into a byte.
            || name.starts_with("255.9")
    };
    let is_of_ppm = |string: String| {
        let spaced = string.replace("\\n", " ").to_uppercase();
        let mut parts = spaced.split(|c: char| !c.is_ascii_alphanumeric());
        parts.any(|part| ["P3", "P6", "PPM"].contains(&part)) || string.contains("255\\n")
    };
    // While a file does not parse, it is not known which others belong to the program.
    contents.texts.iter().filter(|text| ends_in(&text.file, &CODE)).any(|text| {
        text.words().iter().any(is_sign)
            || text.literals().iter().any(|literal| is_of_ppm(literal.value()))
    })
}

/// Whether it looks at its command line.
pub fn reads_arguments(contents: &Contents) -> bool {
    contents.code().any(|text| {
        let code = String::from_utf8_lossy(&text.bytes);
        let is_indexed = code.split("argv[").skip(1).any(|rest| !rest.starts_with(']'));
        is_indexed || ["env::args", "clap::", "structopt::"].iter().any(|it| code.contains(it))
    })
}
