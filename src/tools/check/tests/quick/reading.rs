//! The readers: file forms, refusals, and input that is nonsense.

use std::sync::LazyLock;

use image::{ImageFormat, RgbImage};
use raysteps::{Language, Random};
use raysteps_check::{Options, Severity, Verdict, diagnose};
use raysteps_check::{Picture, decode, decode_whole};

use common::{encoded, render};

fn original() -> RgbImage {
    static DRAWN: LazyLock<RgbImage> = LazyLock::new(|| render("ch06_world --width 32"));
    DRAWN.clone()
}

fn plain(header: &str, pixel: impl Fn(usize, [u8; 3]) -> String) -> String {
    header.to_owned()
        + &original()
            .pixels()
            .enumerate()
            .map(|(number, rgb)| pixel(number, rgb.0))
            .collect::<String>()
}

fn clean() -> String {
    plain("P3\n32 18\n255\n", |_, [r, g, b]| format!("{r} {g} {b}\n"))
}

fn binary(header: &str) -> Vec<u8> {
    [header.as_bytes(), &original()].concat()
}

fn ids(picture: &Picture) -> Vec<&'static str> {
    picture.findings.iter().map(|finding| finding.id()).collect()
}

/// Forms that leave the pixels whole, and the note that each earns.
fn forms() -> Vec<(Vec<u8>, Option<&'static str>)> {
    let header = "P3\n32 18\n255\n";
    let windows = format!("\u{feff}{}", clean().replace('\n', "\r\n"));
    let each_row = |text: &'static str| {
        move |n: usize, [r, g, b]: [u8; 3]| {
            format!("{}{r} {g} {b}\n", if n.is_multiple_of(32) { text } else { "" })
        }
    };
    let texts = [
        (clean().replace('\n', "\r\n"), None),
        (clean().replace('\n', "\r"), None),
        (clean().replace('\n', "\n\n"), None),
        (clean().replace(' ', "\n"), None),
        (clean().trim_end().replace(' ', "\t"), None),
        (plain("P3 # by me\n# 1 2 3\n32 18 255\n", each_row("# a row\n")), None),
        (
            plain(header, |n, [r, g, b]| {
                format!("{r} {g} {b}{}", if n % 32 == 31 { "\n" } else { " " })
            }),
            None,
        ),
        (
            plain("P3\n32 18\n65535\n", |_, rgb| {
                rgb.map(|c| format!("{} ", 257 * u32::from(c))).concat()
            }),
            None,
        ),
        (plain(header, |_, rgb| rgb.map(|c| format!("{c}.5 ")).concat()), Some("decimals")),
        (clean() + "Done in 3 seconds.\n", Some("stray_text")),
        (plain(header, each_row("Scanlines remaining: 7\n")), Some("stray_text")),
        (plain(header, each_row("\rScanlines remaining: 7 ")), Some("stray_text")),
        (plain(header, each_row("\rScanlines remaining: 7")), Some("stray_text")),
        (plain(header, each_row("\r42%")), Some("stray_text")),
        (format!("warning: unused\n4 | // P3 means text\n{}", clean()), Some("text_before_header")),
        (plain(header, each_row("7\n")), Some("stray_numbers")),
        (format!("    Finished dev target\n{}", clean()), Some("text_before_header")),
        (windows.clone(), Some("byte_order_mark")),
    ];
    let mut forms: Vec<_> =
        texts.into_iter().map(|(text, note)| (text.into_bytes(), note)).collect();
    let text_mode = binary("P6\n32 18\n255\n")
        .into_iter()
        .flat_map(|byte| if byte == b'\n' { b"\r\n".to_vec() } else { vec![byte] });
    forms.extend([
        (windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), Some("byte_order_mark")),
        (windows.encode_utf16().flat_map(u16::to_be_bytes).collect(), Some("byte_order_mark")),
        (binary("P6\n32 18\n255\n"), None),
        (binary("P6\n32 18\n255# by me\n"), None),
        (binary("P6\n32 18\n255#\r"), None),
        (binary("P6\n32 18\n255\n# by me\n"), Some("stray_text")),
        (binary("P6\n32 18\n255 # by me\n"), Some("stray_text")),
        (text_mode.collect(), Some("text_mode")),
        (encoded(original(), ImageFormat::Png), None),
    ]);
    forms
}

#[test]
fn every_form_gives_the_clean_files_pixels() {
    let expected: Vec<_> = original().pixels().map(|pixel| pixel.0.map(f32::from)).collect();
    for (number, (bytes, note)) in forms().into_iter().enumerate() {
        let picture = decode(&bytes).unwrap();
        assert!((picture.width, &picture.levels) == (32, &expected), "form {number}");
        assert_eq!(ids(&picture), Vec::from_iter(note), "form {number}");
        assert!(picture.findings.iter().all(|finding| finding.severity == Severity::Note));
    }
}

#[test]
fn damage_to_the_pixels_is_a_mistake() {
    let first_pixel = |pixel: &'static str| {
        plain(
            "P3\n32 18\n255\n",
            move |n, [r, g, b]| if n == 0 { pixel.into() } else { format!("{r} {g} {b}\n") },
        )
    };
    for (text, id) in [
        (clean()[..3000].to_owned(), "cut_short"),
        (first_pixel("256 0 0\n"), "out_of_range"),
        (first_pixel("0 -3 0\n"), "out_of_range"),
        (first_pixel("NaN 0 0\n"), "not_a_number"),
        (first_pixel("-2147483648 0 0\n"), "not_a_number"),
        (clean().replacen("32 18", "18 32", 1), "wrong_size"),
        (clean().replacen("32 18", "31 17", 1), "wrong_size"),
        (clean() + "1 2 3\n", "surplus_pixels"),
    ] {
        let picture = decode(text.as_bytes()).unwrap();
        assert_eq!((ids(&picture), picture.width), (vec![id], 32));
        assert_eq!(picture.findings[0].severity, Severity::Mistake);
    }
}

#[test]
fn a_wrong_header_or_scale_is_named_and_the_pixels_are_still_read() {
    let fractions = |maximum: u32| {
        plain(&format!("P3\n32 18\n{maximum}\n"), |_, rgb| {
            rgb.map(|c| format!("{} ", (f64::from(c) + 0.5) / 256.0)).concat()
        })
    };
    let cases: [(Vec<u8>, &[&str]); 9] = [
        (clean().replacen("32 18", "32, 18", 1).into(), &["header_misspelt"]),
        (clean().replacen("32 18", "32.0 18.0", 1).into(), &["header_misspelt"]),
        (clean().replacen("255\n", "255n", 1).into(), &["header_misspelt"]),
        (clean().replacen("\n255\n", "\n", 1).into(), &["maximum_missing"]),
        (clean().replacen("P3", "P6", 1).into(), &["wrong_magic_number"]),
        (binary("P3\n32 18\n255\n"), &["wrong_magic_number"]),
        ((clean() + &clean()).into(), &["surplus_pixels"]),
        (fractions(1).into(), &["decimals"]),
        (fractions(255).into(), &["decimals", "not_scaled"]),
    ];
    for (bytes, expected) in cases {
        let picture = decode(&bytes).unwrap();
        assert_eq!(ids(&picture), expected);
        let mut pairs = picture.levels.as_flattened().iter().zip(original().into_raw());
        assert!(pairs.all(|(read, byte)| (read - f32::from(byte)).abs() < 0.1), "{expected:?}");
    }
}

#[test]
fn a_first_byte_that_looks_like_a_comment_is_a_pixel() {
    let picture = decode(b"P6 2 1 255# by me\n#a\nbcd").unwrap();
    assert_eq!(picture.levels, [b"#a\n", b"bcd"].map(|pixel| pixel.map(f32::from)));
    assert_eq!(ids(&picture), [""; 0]);
}

#[test]
fn a_row_too_many_is_counted_as_a_row() {
    let picture = decode((clean() + &"9 9 9\n".repeat(32)).as_bytes()).unwrap();
    assert!(picture.findings[0].message(Language::English).contains("19 rows of 32"));
}

#[test]
fn a_bad_value_is_quoted_as_it_is_written() {
    for word in ["-2147483648", "2147483647", "-nan", "300"] {
        let picture = decode(format!("P3 1 1 255 0 {word} 9").as_bytes()).unwrap();
        let message = picture.findings[0].message(Language::English);
        assert!(message.contains(&format!("being {word} in")), "{message}");
    }
}

#[test]
fn a_jpeg_is_turned_as_its_orientation_says() {
    let jpeg = encoded(image::imageops::rotate270(&original()), ImageFormat::Jpeg);
    // An EXIF segment whose one entry is orientation 6: turn a quarter clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let picture = decode_whole(&[&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap();
    // The sky is at the top, and the green ground at the bottom.
    assert!(picture.width == 32 && picture.at(0, 0)[2] > 230.0 && picture.at(0, 17)[2] < 160.0);
}

/// CI also runs this with the newest `image`, whose decoders end a cut file in other ways.
fn a_cut_file_keeps_the_rows_that_it_has(format: ImageFormat) {
    let bytes = encoded(render("ch09_unit_vector --width 400 --samples 2"), format);
    let (full, mut rows_before) = (decode(&bytes).unwrap(), 0);
    for twentieths in 4..20 {
        let cut = decode(&bytes[..bytes.len() * twentieths / 20]).unwrap();
        assert_eq!(ids(&cut), ["cut_short"], "{twentieths}/20");
        assert!(full.levels.starts_with(&cut.levels), "{twentieths}/20 has made-up pixels");
        assert!(cut.levels.len() / 400 >= rows_before, "{twentieths}/20 lost rows");
        rows_before = cut.levels.len() / 400;
    }
    assert!(rows_before > 150);
}

#[test]
fn a_cut_png_keeps_the_rows_that_it_has() {
    a_cut_file_keeps_the_rows_that_it_has(ImageFormat::Png);
}

#[test]
fn a_cut_jpeg_keeps_the_rows_that_it_has() {
    a_cut_file_keeps_the_rows_that_it_has(ImageFormat::Jpeg);
}

#[test]
fn a_file_with_no_picture_names_the_cause_and_the_place() {
    let cases: [(&[u8], &str); 8] = [
        (b"", "empty"),
        (
            b"error: \x1b[31mno",
            r#"line 1: a picture starts with P3 or P6 (or is a PNG or JPEG), but this starts "error: \u{1b}[31mno""#,
        ),
        (b"P3\n4", "line 2: the file ends where the header's height"),
        (b"P3\n400 225.5\n255\n", "line 2: the header's height should be a whole number"),
        (b"P3\n4 4\n0\n", "line 3: the maximum value is 0"),
        (b"P3\n4 4\n255\n(1,2,3)\n", "(1,2,3)"),
        (b"P3\n0 4\n255\n", "no pixels"),
        (b"P6\n99999999999 99999999999\n255\n", "the limit is 40000000"),
    ];
    for (bytes, words) in cases {
        let message = decode(bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn any_input_gets_a_coherent_answer_or_a_reason() {
    let pieces: [&[u8]; 14] = [
        b"P3",
        b"P6",
        b"\n",
        b"\r\n",
        b" ",
        b"#",
        b"-",
        b"0",
        b"1",
        b"65535",
        b"1e40",
        b"nan",
        b"\xff\xfe",
        b"\0",
    ];
    let mut seeds: Vec<_> = forms().into_iter().map(|(bytes, _)| bytes).collect();
    seeds.extend([encoded(original(), ImageFormat::Jpeg), b"P3 1 1 1 ".to_vec(), Vec::new()]);
    let mut rng = Random::new(5);
    let mut below = |limit: usize| (rng.fraction() * limit as f64) as usize;
    let mut pictures = 0;
    for turn in 0..6000 {
        let mut bytes = seeds[turn % seeds.len()].clone();
        for _ in 0..=below(4) {
            // Half of the damage goes to the header, where it changes most.
            let reach = if below(2) == 0 { 24 } else { usize::MAX };
            let at = below(bytes.len().min(reach) + 1);
            match below(4) {
                0 => bytes.truncate(at),
                1 => drop(bytes.splice(at..bytes.len().min(at + 1), [below(256) as u8])),
                _ => {
                    drop(bytes.splice(
                        at..bytes.len().min(at + below(3)),
                        pieces[below(14)].iter().copied(),
                    ))
                }
            }
        }
        match decode(&bytes) {
            Err(reason) => assert_is_one_safe_line(&reason.to_string()),
            Ok(picture) => {
                let is_short = picture.levels.len() < picture.width * picture.height;
                assert!((1..=picture.width * picture.height).contains(&picture.levels.len()));
                assert_eq!(ids(&picture).contains(&"cut_short"), is_short, "turn {turn}");
                pictures += 1;
                if pictures % 200 == 0 {
                    assert_is_coherent(&bytes, &picture);
                }
            }
        }
    }
    assert!(pictures > 500);
}

fn assert_is_one_safe_line(text: &str) {
    assert!(!text.is_empty() && !text.contains(char::is_control), "{text:?}");
}

/// The answer keeps what the reader found, is `ok` just when it has judged the picture and blames
/// nothing, and is sound JSON.
fn assert_is_coherent(bytes: &[u8], picture: &Picture) {
    let answer = diagnose(bytes, &Options::default()).unwrap();
    let blames = answer.findings.iter().any(|finding| finding.severity == Severity::Mistake);
    let is_refusal = |id| ["unrecognised", "too_few_colors"].contains(&id);
    let refuses = answer.findings.iter().any(|finding| is_refusal(finding.id()));
    assert_eq!(answer.verdict == Verdict::Ok, !blames && !refuses, "{answer:?}");
    let json = jzon::parse(&answer.to_json(Language::English)).unwrap();
    let written: Vec<_> = json["findings"].members().map(|found| found["id"].to_string()).collect();
    assert!(ids(picture).into_iter().all(|id| written.contains(&id.to_owned())), "{answer:?}");
    for finding in &answer.findings {
        assert_is_one_safe_line(&finding.message(Language::English));
    }
}
