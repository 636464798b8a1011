//! A whole answer, as text.

use super::findings::{self, finding};
use crate::compare::{Comparison, Difference};
use crate::diagnosis::{Diagnosis, Fit, Verdict};
use crate::finding::{Finding, Kind, Severity};
use crate::layer::Layer;
use crate::report::Panel;
use raysteps::{Language, say_in};

const GAMMA_CHAPTER: u32 = 8;

pub fn diagnosis(diagnosis: &Diagnosis, language: Language) -> String {
    let mut text = headline(diagnosis, language);
    let lines: String =
        settings(diagnosis, language).iter().map(|line| format!("  - {line}\n")).collect();
    if !lines.is_empty() {
        text += &say_in!(language, "In this picture:\n{lines}", "从图上看：\n{lines}");
    }
    text + &diagnosis.findings.iter().map(|found| paragraph(found, language)).collect::<String>()
}

/// The verdict, the first mistake if there is one, and how many other findings there are.
pub fn short_diagnosis(diagnosis: &Diagnosis, language: Language) -> String {
    let first = diagnosis.findings.iter().find(|found| found.severity == Severity::Mistake);
    let others = diagnosis.findings.len() - usize::from(first.is_some());
    let more = say_in!(
        language,
        "Other findings and notes: {others}.\n",
        "另有 {others} 条发现或提示。\n"
    );
    headline(diagnosis, language)
        + if others > 0 { &more } else { "" }
        + &first.map(|found| paragraph(found, language)).unwrap_or_default()
}

fn paragraph(found: &Finding, language: Language) -> String {
    let (message, fix) = finding(found, language);
    let fix = if fix.is_empty() { fix } else { format!("  {fix}\n") };
    let label = label(found, language);
    say_in!(language, "\n{label}: {message}\n{fix}", "\n{label}：{message}\n{fix}")
}

/// The verdict and the step.
pub fn headline(diagnosis: &Diagnosis, language: Language) -> String {
    match (diagnosis.verdict, diagnosis.step.map(|step| step.name)) {
        (Verdict::Ok, Some(name)) => say_in!(
            language,
            "This is {name}, and no mistake shows in it.\n",
            "这是 {name}，没有看出错误。\n"
        ),
        (Verdict::Mistake, Some(name)) => say_in!(
            language,
            "This is {name}, with something to fix.\n",
            "这是 {name}，有地方需要修改。\n"
        ),
        (Verdict::Unexplained, Some(name)) if diagnosis.is_step_given => say_in!(
            language,
            "This differs from {name} in a way that no known mistake explains.\n",
            "这张图和 {name} 不一样，而已知的错误都不能解释这个差别。\n"
        ),
        (Verdict::Unexplained, Some(name)) => {
            say_in!(
                language,
                "This is closest to {name}, but no known mistake explains all of it.\n",
                "这张图最接近 {name}，但已知的错误都不能完全解释它。\n"
            )
        }
        (Verdict::Ok, None) if diagnosis.is_left_unjudged => say_in!(
            language,
            "No mistake was found. How the picture looks was not judged, since it is not one of the first book's fixed scenes.\n",
            "没有发现错误。这张图不是第一本书里的那几个固定场景，所以没有评判它画得怎么样。\n"
        ),
        (_, None) if diagnosis.is_left_unjudged => {
            say_in!(
                language,
                "The picture's file has something to fix.\n",
                "图片文件有地方需要修改。\n"
            )
        }
        (_, None) => say_in!(
            language,
            "The picture does not show which step this is.\n",
            "从这张图看不出是哪一步。\n"
        ),
    }
}

/// Advice to run `raysteps test`, if the cause is in doubt and it has not been run.
pub fn next_tool(diagnosis: &Diagnosis, language: Language) -> String {
    let is_open = diagnosis.verdict == Verdict::Unexplained
        || diagnosis.findings.iter().any(|found| matches!(found.kind, Kind::Lookalike(..)));
    if !is_open || diagnosis.is_tested {
        return String::new();
    }
    say_in!(
        language,
        "\nIn a Rust or C++ project, `raysteps test` tests your functions one by one, whatever the scene is.\n",
        "\n如果是 Rust 或 C++ 项目，不管什么场景，`raysteps test` 都能逐个测试你的函数。\n"
    )
}

/// The settings that the picture shows, a line each.
pub fn settings(diagnosis: &Diagnosis, language: Language) -> Vec<String> {
    let Fit { scatter, gamma, acne, albedo, depth } = diagnosis.fit;
    // A lack of gamma is not worth saying before the chapter that brings it.
    let is_early = diagnosis.step.is_some_and(|step| step.chapter.number < GAMMA_CHAPTER);
    let gamma = gamma.filter(|gamma| *gamma != 1.0 || !is_early);
    let aim = |rule| {
        let target = findings::bounce_rule(rule, language);
        say_in!(language, "a bounce aims at {target}", "反弹的目标是{target}")
    };
    let self_hits = |has_acne: bool| {
        if has_acne {
            say_in!(
                language,
                "bounces hit the surface that they start from (acne)",
                "反弹会打中自己出发的表面（自相交）"
            )
        } else {
            say_in!(
                language,
                "no bounce hits its own start (no acne)",
                "反弹不会打中自己的出发点（没有自相交）"
            )
        }
    };
    let settings = [
        scatter.map(aim),
        albedo.map(|share| {
            say_in!(language, "a bounce keeps {share} of the light", "每次反弹留下 {share} 的光")
        }),
        acne.map(self_hits),
        depth.map(|rays| {
            say_in!(
                language,
                "a path ends after {rays} rays (the depth)",
                "一条路径最多 {rays} 条光线（深度）"
            )
        }),
        gamma.map(|power| {
            let encoding = findings::gamma(power, language);
            say_in!(language, "colours are written with {encoding}", "输出颜色时{encoding}")
        }),
    ];
    settings.into_iter().flatten().collect()
}

/// What kind of finding it is, and of which layer.
pub fn label(found: &Finding, language: Language) -> String {
    let part = layer(found.layer(), language);
    match found.severity {
        _ if found.kind.is_refusal() => say_in!(language, "Not judged", "未作判断"),
        Severity::Mistake if !found.kind.is_named() => {
            say_in!(language, "Unexplained ({part})", "原因不明（{part}）")
        }
        Severity::Mistake => say_in!(language, "Mistake ({part})", "错误（{part}）"),
        Severity::Note => say_in!(language, "Note ({part})", "提示（{part}）"),
    }
}

/// The part of a program that a layer is.
pub fn layer(layer: Layer, language: Language) -> &'static str {
    match layer {
        Layer::File => language.pick("the file", "文件"),
        Layer::Tone => language.pick("brightness and colour", "亮度与颜色"),
        Layer::Sky => language.pick("the sky", "天空"),
        Layer::Geometry => language.pick("camera and shapes", "相机与物体"),
        Layer::Shading => language.pick("surfaces", "表面"),
    }
}

pub fn comparison(comparison: &Comparison, language: Language) -> String {
    let color = |[red, green, blue]: [f64; 3]| format!("({red:.0}, {green:.0}, {blue:.0})");
    match &comparison.difference {
        None => say_in!(
            language,
            "The pictures are the same but for noise.",
            "除了噪点，两张图是一样的。"
        ),
        Some(Difference::Size([[a, b], [c, d]])) => {
            say_in!(
                language,
                "The pictures differ in size: the first is {a}x{b}, and the second {c}x{d}.",
                "两张图的尺寸不同：第一张是 {a}x{b}，第二张是 {c}x{d}。"
            )
        }
        Some(Difference::CutShort) => say_in!(
            language,
            "The pictures differ: a file is cut short.",
            "两张图不同：有一个文件不完整。"
        ),
        Some(Difference::NotANumber) => say_in!(
            language,
            "The pictures differ: a file holds NaN where a colour should be. `raysteps check` says where.",
            "两张图不同：有一个文件里本该是颜色的地方写着 NaN。`raysteps check` 能指出位置。"
        ),
        Some(Difference::Pixels { within, worst, colors, is_in_detail }) => {
            let [left, right] = [within.columns.start, within.columns.end - 1];
            let [top, bottom] = [within.rows.start, within.rows.end - 1];
            let [x, y] = [&worst.columns, &worst.rows].map(|span| span.start.midpoint(span.end));
            let [first, second] = colors.map(color);
            let how = if *is_in_detail {
                say_in!(
                    language,
                    "The change is in the fine detail, such as edges, blur or specks.",
                    "变化出在细节上，比如边缘、模糊或斑点。"
                )
            } else {
                say_in!(
                    language,
                    "Around column {x}, row {y}, the first is {first} and the second {second}.",
                    "在第 {x} 列、第 {y} 行附近，第一张是 {first}，第二张是 {second}。"
                )
            };
            say_in!(
                language,
                "The pictures differ by more than noise, most clearly within columns {left} to {right} \
                 and rows {top} to {bottom}.\n{how}",
                "两张图的差别超出了噪点的范围，最明显的是第 {left} 到 {right} 列、第 {top} 到 {bottom} 行。\n{how}"
            )
        }
    }
}

pub fn panel(panel: Panel, language: Language) -> &'static str {
    match panel {
        Panel::Yours => language.pick("yours", "你的图"),
        Panel::YoursAlone => language.pick("yours (no expected one)", "你的图（没有可对照的图）"),
        Panel::Expected => language.pick("expected", "应有的图"),
        Panel::First => language.pick("first", "第一张"),
        Panel::Second => language.pick("second", "第二张"),
        Panel::Difference => language.pick("red brighter, blue darker", "红色偏亮，蓝色偏暗"),
    }
}
