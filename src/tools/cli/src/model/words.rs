//! What a name says, however it is joined up or misspelt.

use std::borrow::Cow;

use strsim::levenshtein;

/// Words that add nothing to a function's name.
const FILLERS: &str = "vec|vector|3|get|is|to|as|of|by|with|new|make|calc|compute|product|scalar|f|32|64|float|double|self";

/// Chinese names for what the patterns look for, each before any shorter term that is a part of it.
#[rustfmt::skip]
const CHINESE: [(&str, &str); 40] = [
    ("向量", "vector"), ("点积", "dot"), ("点乘", "dot"), ("叉积", "cross"), ("叉乘", "cross"),
    ("长度", "length"), ("平方", "squared"), ("单位", "unit"), ("归一化", "normalize"),
    ("光线", "ray"), ("射线", "ray"), ("起点", "origin"), ("原点", "origin"), ("方向", "direction"),
    ("颜色", "color"), ("深度", "depth"), ("相机", "camera"), ("随机", "random"), ("圆盘", "disk"),
    ("球心", "center"), ("半径", "radius"), ("半球", "hemisphere"), ("球内", "in_sphere"),
    ("球", "sphere"), ("打中", "hit"), ("击中", "hit"), ("命中", "hit"), ("相交", "hit"),
    ("记录", "record"), ("交点", "point"), ("法线", "normal"), ("材质", "material"),
    ("散射", "scatter"), ("漫反射", "diffuse"), ("金属", "metal"), ("玻璃", "glass"),
    ("反射率", "reflectance"), ("反射", "reflect"), ("折射率", "index"), ("折射", "refract"),
];

/// The lower-case words of a name in `snake_case` or `CamelCase`. A number is a word of its own.
pub fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), '_');
    for c in in_english(name).chars() {
        if (c.is_uppercase() && last.is_lowercase()) || (c.is_ascii_digit() && last.is_alphabetic())
        {
            spaced.push('_');
        }
        spaced.extend(c.to_lowercase());
        last = c;
    }
    spaced.split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

fn in_english(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    let translate =
        |name: String, (term, word): &(&str, &str)| name.replace(term, &format!("_{word}_"));
    CHINESE.iter().fold(name.into(), translate).into()
}

/// Whether the name fits a pattern such as `len|length !squared`: it has one word of each group,
/// and none of a group that starts with `!`.
pub fn name_matches(name: &str, pattern: &str) -> bool {
    let words = words(name);
    let has = |group: &str| words.iter().any(|word| is_one_of(word, group));
    !pattern.is_empty()
        && pattern
            .split(' ')
            .all(|group| group.strip_prefix('!').map_or_else(|| has(group), |group| !has(group)))
}

/// Whether it fits the pattern and says nothing else, so that `length` fits and `length_xy` does not.
pub fn name_is(name: &str, pattern: &str) -> bool {
    let is_expected =
        |word: &String| pattern.split(' ').chain([FILLERS]).any(|group| is_one_of(word, group));
    name_matches(name, pattern) && words(name).iter().all(is_expected)
}

fn is_one_of(word: &str, group: &str) -> bool {
    // The longer a stem, the less likely it is to be part of another word, or near one, by chance.
    group.split('|').any(|stem| match stem.len() {
        ..4 => word == stem,
        4 => word.contains(stem),
        5..8 => word.contains(stem) || (word.len() > 4 && levenshtein(word, stem) <= 1),
        _ => word.contains(stem) || levenshtein(word, stem) <= 2,
    })
}
