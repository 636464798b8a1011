//! What a learner is following: the series in Rust, or the book in C++.

use raysteps::language::spoken;
use raysteps::say;
use raysteps::section::*;

use raysteps_probe::Function::{self, *};

use crate::plan::Dialect;

/// Where *Ray Tracing in One Weekend* covers each section: in its 4th edition, and in its 3rd.
const IN_THE_BOOK: [(Section, &str, &str); 28] = [
    (PPM, "3.1", "3.3"),
    (GRADIENT, "2.1", "2.1"),
    (VECTORS, "3", "3"),
    (VIEWPORT, "4.2", "4.2"),
    (SKY, "4.2", "4.2"),
    (HIT_OR_MISS, "5.2", "5.2"),
    (NORMALS, "6.1", "6.1"),
    (HALF_B, "6.2", "6.2"),
    (SPHERE_HIT, "6.3", "6.3"),
    (WORLD, "6.5", "6.5"),
    (SAMPLES, "8", "7"),
    (BOUNCE, "9.1", "8.1"),
    (GAMMA, "9.5", "8.3"),
    (ACNE, "9.3", "8.4"),
    (UNIT, "9.4", "8.5"),
    (AS_PUBLISHED, "9.1", "8.6"),
    (HEMISPHERE, "9.1", "8.6"),
    (MATERIALS, "10.3", "9.3"),
    (MIRROR, "10.4", "9.4"),
    (FUZZ, "10.6", "9.6"),
    (REFRACTION, "11.2", "10.2"),
    (TOTAL_REFLECTION, "11.3", "10.3"),
    (SCHLICK, "11.4", "10.4"),
    (FIELD_OF_VIEW, "12.1", "11.1"),
    (LOOK_AT, "12.2", "11.2"),
    (ZOOM, "12.2", "11.2"),
    (LENS, "13.2", "12.2"),
    (FINAL, "14.1", "13.1"),
];

impl Dialect {
    /// What the text that they follow calls this function.
    pub fn name(self, function: Function) -> String {
        let in_rust = function.facts().name;
        let in_cpp = match function {
            _ if self == Dialect::Rust => in_rust,
            ColorToText | SamplesToText => "write_color",
            HitRecordNew => "hit_record::set_face_normal",
            ListHit => "hittable_list::hit",
            InHemisphere => "random_on_hemisphere",
            InUnitSphere | RandomUnitVector | InUnitDisk | Reflect | Refract => {
                in_rust.trim_start_matches("Vec3::")
            }
            _ => return in_rust.to_lowercase(),
        };
        in_cpp.into()
    }

    /// The lines that send a learner to the part of that text on this topic.
    pub fn pointer(self, function: Option<Function>, topic: &str) -> String {
        match self {
            Dialect::Cpp => in_the_book(function, topic),
            Dialect::Rust => {
                let section = SECTIONS.iter().find(|section| section.topic == topic);
                section.expect("the tests name only the tutorial's topics").pointer(spoken())
            }
        }
    }
}

/// The line that sends a reader of the book to its part on this.
fn in_the_book(function: Option<Function>, topic: &str) -> String {
    let found = IN_THE_BOOK.iter().find(|row| row.0.topic == topic);
    let (fourth, third) = match (function, found) {
        // The book has these where the series has no section of its own.
        (Some(RayNew | RayAt), _) => ("4.1", "4.1"),
        (Some(HitRecordNew), _) => ("6.4", "6.4"),
        (Some(Fraction | Between), _) => ("8.1", "7.1"),
        (Some(RandomUnitVector), _) => ("9.1", "8.5"),
        (Some(Random | RandomRange), _) => ("9.1", "8.1"),
        (_, Some((_, fourth, third))) => (*fourth, *third),
        (_, None) => return String::new(),
    };
    let third = in_the_third(fourth, third);
    say!(
        "Read: section {fourth}{third} of Ray Tracing in One Weekend.\n",
        "阅读：《Ray Tracing in One Weekend》第 {fourth} 节{third}。\n"
    )
}

fn in_the_third(fourth: &str, third: &str) -> String {
    if third == fourth {
        String::new()
    } else {
        say!(" ({third} in the 3rd edition)", "（第 3 版里是 {third}）")
    }
}

/// The chapter of the book's 4th edition that goes with this chapter of the series.
pub fn chapter_in_the_book(chapter: u32) -> u32 {
    match chapter {
        ..=1 => 2,
        2 => 4,
        3 => 5,
        4..=6 => 6,
        7 => 8,
        8 => 9,
        _ => chapter,
    }
}

/// The line that says how far code is in the book, from its chapter of the series.
pub fn reached_in_the_book(chapter: u32) -> String {
    let fourth = chapter_in_the_book(chapter);
    // The 4th has put in a chapter 7, on the camera's class.
    let third = in_the_third(&fourth.to_string(), &(fourth - u32::from(fourth > 7)).to_string());
    say!(
        "Your code has reached chapter {fourth}{third} of the book.\n",
        "你的代码写到了原书第 {fourth} 章{third}。\n"
    )
}
