//! What happens along a pixel's paths, in words.

use super::experiment::{Experiment, Leg};
use super::steps::Code;
use raysteps::{HitRecord, Language, Material, say_in};

/// A hit this near the ray's start is its own starting point, rounded.
const SELF_HIT: f64 = 1e-7;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Sky,
    /// In chapter 07, where nothing bounces yet.
    Surface,
    OutOfDepth,
    /// Out of depth too, on a spot from which every ray hits at t = 0.
    Stuck,
    Absorbed,
}

impl End {
    pub fn of(experiment: &Experiment, path: &[Leg]) -> End {
        match (path.last(), experiment.code) {
            (Some((_, None)), _) => End::Sky,
            (_, Code::Pixel(_)) => End::Surface,
            (Some((_, Some(hit))), _) if hit.t == 0.0 => End::Stuck,
            _ if path.len() == experiment.frame.depth as usize => End::OutOfDepth,
            _ => End::Absorbed,
        }
    }

    pub fn is_black(self) -> bool {
        !matches!(self, End::Sky | End::Surface)
    }
}

pub fn is_self_hit((_, hit): &Leg) -> bool {
    hit.is_some_and(|hit| hit.t < SELF_HIT)
}

/// How the paths end, in counts that add up, and then how many of them meet acne.
pub fn summary(experiment: &Experiment, paths: &[Vec<Leg>], language: Language) -> String {
    let endings = [
        (End::Sky, language.pick("in the sky", "到达天空")),
        (End::Surface, language.pick("on a surface", "停在表面上")),
        (End::OutOfDepth, language.pick("black, out of depth", "耗尽深度，算作黑色")),
        (End::Stuck, language.pick("black, trapped on one spot", "被困在原地，算作黑色")),
        (End::Absorbed, language.pick("black, absorbed", "被吸收，算作黑色")),
    ];
    let counts = endings.into_iter().filter_map(|(end, words)| {
        let count = paths.iter().filter(|path| End::of(experiment, path) == end).count();
        (count > 0).then(|| say_in!(language, "{count} {words}", "{count} 条{words}"))
    });
    let (all, counts) = (paths.len(), counts.collect::<Vec<_>>().join(language.pick("; ", "；")));
    let text = if let [only] = paths {
        let ending = endings.iter().find(|(end, _)| *end == End::of(experiment, only));
        let words = ending.expect("every end has words").1;
        say_in!(
            language,
            "This pixel's one path ends {words}.",
            "这个像素只有一条路径，它{words}。"
        )
    } else {
        say_in!(
            language,
            "How this pixel's first {all} paths end: {counts}.",
            "这个像素的前 {all} 条路径中，{counts}。"
        )
    };
    match paths.iter().filter(|path| path.iter().any(is_self_hit)).count() {
        0 => text,
        with_acne => say_in!(
            language,
            "{text} On the way, a ray hits its own start (acne) in {with_acne} of the {all}.",
            "{text}这 {all} 条里，有 {with_acne} 条中途打中过自己的出发点（自相交）。"
        ),
    }
}

/// What becomes of the path's ray at this place, counted from 0, and why its drawing may seem to differ.
pub fn event(
    experiment: &Experiment,
    path: &[Leg],
    place: usize,
    is_dashed: bool,
    language: Language,
) -> String {
    let mut sentences = vec![fate(experiment, path, place, language)];
    if experiment.skips_a_surface(&path[place].0, SELF_HIT) {
        sentences.push(say_in!(
            language,
            "It has gone through a surface that is nearer than t_min.",
            "它穿过了一个比 t_min 还近的表面。"
        ));
    }
    if is_dashed {
        sentences.push(say_in!(
            language,
            "This ray is dashed: it leaves the plane of the drawing, and may pass by what it seems to cross.",
            "这条光线离开了剖面，所以画成虚线：看似穿过某个东西，其实可能是从旁边经过。"
        ));
    }
    sentences.join(language.pick(" ", ""))
}

fn fate(experiment: &Experiment, path: &[Leg], place: usize, language: Language) -> String {
    let ray = say_in!(language, "Ray {} of {}", "第 {} 条光线（共 {} 条）", place + 1, path.len());
    let Some(hit) = path[place].1 else {
        return say_in!(
            language,
            "{ray} hits nothing, so the path ends in the sky.",
            "{ray}什么也没打中，路径到达天空。"
        );
    };
    let meeting = if is_self_hit(&path[place]) {
        let times = path[..=place].iter().filter(|leg| is_self_hit(leg)).count();
        let t = if hit.t == 0.0 { "0".into() } else { format!("{:.0e}", hit.t) };
        let ordinal = language.pick(ordinal(times), times.to_string());
        say_in!(
            language,
            "hits its own start at t = {t}, for the {ordinal} time",
            "在 t = {t} 处打中了自己的出发点，这是第 {ordinal} 次"
        )
    } else {
        let object = object(experiment, &hit, language);
        say_in!(language, "hits {object} at t = {:.3}", "在 t = {:.3} 处打中了{object}", hit.t)
    };
    let sequel = match (path.get(place + 1), End::of(experiment, path)) {
        (Some((next, _)), _) => scattering(&hit, next.direction.dot(hit.normal) > 0.0, language),
        (None, End::Surface) => {
            language.pick("The normal there gives the colour.", "那里的法线决定了颜色。")
        }
        (None, End::Absorbed) => language.pick(
            "Fuzz sends it under the surface, so the path is black.",
            "反射方向偏到了表面以下，路径算作黑色。",
        ),
        (None, _) => language
            .pick("The depth has run out, so the path is black.", "深度耗尽了，路径算作黑色。"),
    };
    say_in!(language, "{ray} {meeting}. {sequel}", "{ray}{meeting}。{sequel}")
}

fn object(experiment: &Experiment, hit: &HitRecord, language: Language) -> &'static str {
    let is_ground = experiment.sphere_at(hit.point).center.y < -1.0;
    match hit.material {
        Material::Glass { .. } => language.pick("glass", "玻璃"),
        _ if !hit.front_face && is_ground => language.pick("the ground from inside", "地面的内侧"),
        _ if !hit.front_face => language.pick("a sphere from inside", "球的内侧"),
        Material::Metal { .. } => language.pick("metal", "金属"),
        _ if is_ground => language.pick("the ground", "地面"),
        _ => language.pick("a sphere", "球"),
    }
}

fn scattering(hit: &HitRecord, turns_back: bool, language: Language) -> &'static str {
    match hit.material {
        Material::Glass { index: 1.0 } if !turns_back => {
            language.pick("At index 1 it goes straight on.", "折射率为 1，它笔直地继续前进。")
        }
        Material::Glass { .. } if !turns_back && hit.front_face => {
            language.pick("It is refracted into the glass.", "它折射进了玻璃。")
        }
        Material::Glass { .. } if !turns_back => {
            language.pick("It is refracted out of the glass.", "它折射出了玻璃。")
        }
        Material::Glass { .. } | Material::Metal { .. } => {
            language.pick("It is reflected.", "它被反射了。")
        }
        _ => language.pick("It bounces in a random direction.", "它朝随机的方向反弹。"),
    }
}

fn ordinal(number: usize) -> String {
    let is_teen = number / 10 % 10 == 1;
    let suffix = ["th", "st", "nd", "rd"].get(number % 10).filter(|_| !is_teen);
    format!("{number}{}", suffix.unwrap_or(&"th"))
}
