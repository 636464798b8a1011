//! Slips in the second book's shapes, which only the laws of any world can find.

use super::Program::{self, Cpp, SecondBook};
use super::line_at;
use common::for_each_row;
use common::project::Edits;

/// A program, its slip, the function that is named, and words of the report.
#[rustfmt::skip]
const SLIPS: [(Program, Edits, &str, &str); 13] = [
    (SecondBook, &[("normal: Vec3::new(x, y, z)", "normal: Vec3::new(y, x, z)")], "Rect::hit", "right angles"),
    (SecondBook, &[("normal: Vec3::new(x, y, z)", "normal: Vec3::new(x, y, z) * self.half")], "Rect::hit", "length 1"),
    (SecondBook, &[("t_min < t && t < t_max).then", "t_min < t).then")], "Rect::hit", "beyond `t_max`"),
    (SecondBook, &[("turned(hit.normal, self.angle)", "hit.normal")], "RotateY::hit", "right angles"),
    (SecondBook, &[("turned(hit.p, self.angle)", "hit.p")], "RotateY::hit", "move the point back"),
    (SecondBook, &[("left.map_or(t_max, |hit| hit.t)", "t_max")], "BvhNode::hit", "nearest"),
    (SecondBook, &[("Aabb::around(self.start, 2.0)", "Aabb::around(self.start, 0.7)")], "", "is a `MovingBlob`"),
    (SecondBook, &[("if !self.bounds.hit", "if self.bounds.hit")], "", "`Aabb::hit`"),
    (SecondBook, &[("way, ray.time)", "way, 0.0)")], "Material::scatter", "its time is 0"),
    (SecondBook, &[("hit.material.emitted() + onward", "hit.material.emitted() * 0.0 + onward")], "", "gives light"),
    (Cpp, &[("vec3(0, 0, 1));", "vec3(0, 1, 0));")], "wall::hit", "right angles"),
    (Cpp, &[("is_left ? rec.t : span.max", "span.max")], "bvh_node::hit", "nearest"),
    (Cpp, &[("box{3}", "box{0}")], "", "is a `wall`"),
];

#[test]
fn the_innermost_hit_that_breaks_a_law_is_named() {
    for_each_row(SLIPS, |(program, slip, function, words)| {
        let project = program.with(slip);
        let (status, answer) = project.test("");
        assert!(
            status == 1 && answer["message"].to_string().contains(words),
            "{slip:?}: {answer:#}"
        );
        assert_eq!(answer["function"].as_str().unwrap_or_default(), function, "{answer:#}");
        assert!(line_at(&project, &answer["place"]).contains("("), "{answer:#}");
    });
}

#[test]
fn the_second_book_is_told_and_what_has_no_test_is_listed() {
    let (status, answer) = SecondBook.with(&[("direction, chance())", "direction, 0.0)")]).test("");
    let is_untested = |name| answer["untested"].members().any(|it| it["function"] == name);
    assert!(status == 0 && answer["book"] == 2, "{answer:#}");
    assert!(is_untested("checker_texture") && is_untested("ConstantMedium::hit"), "{answer:#}");
    assert!(!is_untested("Rect::hit") && !is_untested("BvhNode::hit"), "{answer:#}");
    assert!(answer["message"].to_string().contains("every ray has the time 0"), "{answer:#}");
}

#[test]
fn a_normal_that_an_outer_hit_mends_is_no_slip() {
    let edits = [
        ("normal: Vec3::new(x, y, z)", "normal: Vec3::new(x, y, z) * 2.0"),
        (".or(left)", ".or(left).map(|hit| HitRecord { normal: hit.normal.unit(), ..hit })"),
    ];
    let (status, answer) = SecondBook.with(&edits).test("");
    assert!(status == 0 && answer["main"]["checked"].contains("world"), "{answer:#}");
}
