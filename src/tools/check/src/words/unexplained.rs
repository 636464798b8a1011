//! What is wrong where no known mistake explains it, and which functions lie behind that.

use super::scene::object;
use crate::code::Part;
use crate::finding::{Mismatch, Suspect};
use crate::layer::Layer;
use raysteps::{Language, say_in};

pub fn unexplained(layer: Layer, mismatch: &Mismatch, language: Language) -> String {
    let what = match layer {
        Layer::File | Layer::Tone => {
            say_in!(language, "The brightness or the colours are wrong.", "亮度或颜色不对。")
        }
        Layer::Sky => say_in!(language, "The sky is wrong.", "天空不对。"),
        Layer::Geometry => say_in!(
            language,
            "Some outlines are not those of any scene that could be fitted.",
            "有些轮廓和任何能拟合出来的场景都对不上。"
        ),
        Layer::Shading => objects(mismatch, language),
    };
    let ([column, row], found, expected) =
        (mismatch.place, levels(mismatch.found), levels(mismatch.expected));
    // About one correct scene in ten is not found, and a beginner cannot know that.
    let doubt = language.pick(
        " If the scene is your own, it may just be one that could not be fitted: check once with the book's.",
        "如果场景是你自己改过的，也可能只是没能拟合出来：请先换回书里的场景检查一次。",
    );
    say_in!(
        language,
        "{what} It is worst near column {column:.0}, row {row:.0}, which is {found} where {expected} is expected.",
        "{what}差得最多的地方在第 {column:.0} 列、第 {row:.0} 行附近：那里是 {found}，本应是 {expected}。"
    ) + if layer >= Layer::Geometry { doubt } else { "" }
}

/// The message and the usual causes.
pub fn one_color(color: [f64; 3], language: Language) -> (String, &'static str) {
    if color == [0.0; 3] {
        let causes = language.pick(
            "A NaN in every ray does that, and so does a depth of 0, a camera inside a sphere, or a colour made an integer before it is scaled.",
            "每条光线都算出了 NaN 就会这样；深度为 0、相机在球里面，或者颜色还没放大就转成了整数，也会这样。",
        );
        (say_in!(language, "The picture is all black.", "整张图全是黑的。"), causes)
    } else if color == [255.0; 3] {
        let causes = language.pick(
            "A sum of samples that is not divided does that, and so does one that is not set back to 0 for each pixel.",
            "采样的和没有除以采样数就会这样；每个像素开始时没有把和清零，也会这样。",
        );
        (say_in!(language, "The picture is all white.", "整张图全是白的。"), causes)
    } else {
        let causes = language.pick(
            "Most likely every pixel gets the same ray: `u` and `v` are divided as integers, or the viewport's edges are zero. A narrow view in which nothing is hit looks the same.",
            "多半是每个像素都用了同一条光线：`u` 和 `v` 是用整数除法算的，或者视口的两条边是零。视角很窄、又什么都没打中时，也是这个样子。",
        );
        (
            say_in!(
                language,
                "The whole picture is one colour, {}.",
                "整张图只有一种颜色：{}。",
                levels(color)
            ),
            causes,
        )
    }
}

pub fn where_to_look(suspects: &[Part], language: Language) -> String {
    let places: Vec<&str> = suspects.iter().map(|one| part(*one, language)).collect();
    let places = places.join(language.pick("; then at ", "；然后是"));
    say_in!(language, "Look at {places}.", "请检查：{places}。")
}

fn part(part: Part, language: Language) -> &'static str {
    match part {
        Part::Vectors => language.pick("the vector's operators, `dot` and `unit_vector`", "向量的运算符、`dot` 和 `unit_vector`"),
        Part::Output => language.pick("how a colour is written: the division by the sample count, gamma, clamping and scaling", "颜色的输出：除以采样数、伽马校正、限制范围和放大"),
        Part::Camera => language.pick("the camera: `cross`, the viewport and `get_ray`", "相机：`cross`、视口和 `get_ray`"),
        Part::Hit => language.pick("the hit test: both roots, the range of t, the normal and `front_face`", "求交：两个根、t 的范围、法线和 `front_face`"),
        Part::Random => language.pick("the random vector", "随机向量"),
        Part::RayColor => language.pick("what `ray_color` returns for a hit and for the sky", "打中物体和没打中时 `ray_color` 各返回什么"),
        Part::Matte => language.pick("the matte bounce's direction and its albedo", "漫反射的方向和反照率"),
        Part::Metal => language.pick("`reflect`, the fuzz, and the test for a ray that ends up under the surface", "`reflect`、模糊度，以及对钻到表面下的光线的判断"),
        Part::Glass => language.pick("`refract`, and the choice between reflecting and refracting", "`refract`，以及反射与折射之间的选择"),
        Part::RenderLoop => language.pick("the loops over pixels and samples", "遍历像素和采样的循环"),
        Part::Main => language.pick("the scene and the depth in `main`", "`main` 里的场景和深度"),
    }
}

fn levels([red, green, blue]: [f64; 3]) -> String {
    format!("({:.0}, {:.0}, {:.0})", red.floor(), green.floor(), blue.floor())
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
        [only] => say_in!(language, "The difference shows on {only}.", "差别出在{only}上。"),
        [others @ .., last] if !mismatch.is_everything => {
            say_in!(
                language,
                "The difference shows on {} and {last}.",
                "差别出在{}和{last}上。",
                others.join(language.pick(", ", "、"))
            )
        }
        _ => say_in!(language, "Every surface differs.", "每个表面都有差别。"),
    }
}
