//! What is wrong where no known mistake explains it, and which functions lie behind that.

use super::scene::object;
use crate::check::finding::{Mismatch, Suspect};
use crate::check::layer::Layer;
use crate::{Language, say_in};

/// The message and the fix.
pub fn unexplained(layer: Layer, mismatch: &Mismatch, language: Language) -> (String, String) {
    let (what, functions) = match layer {
        Layer::File | Layer::Tone => (
            say_in!(language, "The brightness is wrong.", "亮度不对。"),
            say_in!(
                language,
                "what lies between the samples and the bytes: the division by the sample count, gamma, clamping and scaling",
                "从采样到字节之间的那几步：除以采样数、伽马校正、限制范围和放大"
            ),
        ),
        Layer::Sky => (
            say_in!(language, "The sky is wrong.", "天空不对。"),
            say_in!(
                language,
                "the colour of a ray that hits nothing: the ray's direction, `unit_vector`, t, and the vector's operators",
                "没打中物体的光线的颜色：光线的方向、`unit_vector`、t，以及向量的运算符"
            ),
        ),
        Layer::Geometry => (
            say_in!(
                language,
                "Some outlines are not those of any scene that could be fitted.",
                "有些轮廓和任何能拟合出来的场景都对不上。"
            ),
            say_in!(
                language,
                "the camera (`cross`, the viewport, `get_ray`) and the hit test (`dot`, the quadratic, the range of t)",
                "相机（`cross`、视口、`get_ray`）和求交（`dot`、二次方程、t 的范围）"
            ),
        ),
        Layer::Shading => (objects(mismatch, language), functions(mismatch, language)),
    };
    let color = |[red, green, blue]: [f64; 3]| {
        format!("({:.0}, {:.0}, {:.0})", red.floor(), green.floor(), blue.floor())
    };
    let ([column, row], found, expected) =
        (mismatch.place, color(mismatch.found), color(mismatch.expected));
    let message = say_in!(
        language,
        "{what} It is worst near column {column:.0}, row {row:.0}, which is {found} where {expected} is expected.",
        "{what}差得最多的地方在第 {column:.0} 列、第 {row:.0} 行附近：那里是 {found}，本应是 {expected}。"
    );
    let fix = say_in!(
        language,
        "Look at {functions}. In a Rust project, `raysteps test` tests those one by one. \
        `--report report.png` draws the difference.",
        "请检查：{functions}。如果是 Rust 项目，`raysteps test` 会逐个测试这些函数。\
        加上 `--report report.png` 可以画出差异。"
    );
    // About one correct scene in ten is not found, and a beginner cannot know that.
    let doubt = language.pick(
        " If the scene is your own, it may just be one that could not be fitted: check once with the book's.",
        "如果场景是你自己改过的，也可能只是没能拟合出来：请先换回书里的场景检查一次。",
    );
    (message, fix + if layer >= Layer::Geometry { doubt } else { "" })
}

fn objects(mismatch: &Mismatch, language: Language) -> String {
    let name = |&(which, suspect): &(_, Suspect)| match suspect {
        Suspect::Matte => say_in!(language, "{} (matte)", "{}（漫反射）", object(which, language)),
        Suspect::Metal => say_in!(language, "{} (metal)", "{}（金属）", object(which, language)),
        Suspect::Glass => say_in!(language, "{} (glass)", "{}（玻璃）", object(which, language)),
        Suspect::Flat | Suspect::Normals => object(which, language).into(),
    };
    let names: Vec<String> = mismatch.objects.iter().map(name).collect();
    match &names[..] {
        [only] => say_in!(
            language,
            "The outlines are right, and the fault shows on {only}.",
            "轮廓是对的，问题出在{only}上。"
        ),
        [others @ .., last] if !mismatch.is_everything => {
            say_in!(
                language,
                "The outlines are right, and the fault shows on {} and {last}.",
                "轮廓是对的，问题出在{}和{last}上。",
                others.join(language.pick(", ", "、"))
            )
        }
        _ => say_in!(
            language,
            "The outlines are right, but every surface is wrong.",
            "轮廓是对的，但每个表面都不对。"
        ),
    }
}

fn functions(mismatch: &Mismatch, language: Language) -> String {
    let mut suspects = mismatch.objects.iter().map(|(_, suspect)| match suspect {
        Suspect::Flat => language.pick("the colour that `ray_color` returns for a hit", "打中物体时 `ray_color` 返回的颜色"),
        Suspect::Normals => language.pick("the root that the hit test returns, `Ray::at`, the normal, and how it becomes a colour", "求交返回的根、`Ray::at`、法线，以及法线是怎样变成颜色的"),
        Suspect::Matte => language.pick("the random vector, the bounce's direction, and the albedo", "随机向量、反弹的方向和反照率"),
        Suspect::Metal => language.pick("`reflect`, the fuzz, and the test for a ray that ends up under the surface", "`reflect`、模糊度，以及对钻到表面下的光线的判断"),
        Suspect::Glass => language.pick("`refract`, the choice between reflecting and refracting, `front_face`, and the far root", "`refract`、反射与折射之间的选择、`front_face`，以及较远的那个根"),
    });
    let mut all = Vec::from_iter(suspects.next());
    for functions in suspects {
        if !all.contains(&functions) {
            all.push(functions);
        }
    }
    if mismatch.is_everything && all.len() > 1 {
        return say_in!(
            language,
            "what all surfaces share: the hit point, the normal, and the recursion in `ray_color`",
            "所有表面共用的部分：交点、法线，以及 `ray_color` 里的递归"
        );
    }
    all.join(language.pick("; then at ", "；然后是"))
}
