//! Each difference from the book's scene.

use crate::scene::{Object, SceneChange};
use raysteps::{Language, Material, Vec3, say_in};

/// A smaller aperture blurs nothing that shows.
const PINHOLE: f64 = 0.01;

/// The message, and what to look at in case it is a typo.
pub fn scene_change(change: &SceneChange, language: Language) -> (String, String) {
    let (message, check) = match *change {
        SceneChange::Zoom(factor, degrees) => (
            say_in!(language, "Everything is {} times as large as in the book, as with a field of view of {degrees:.0} degrees, or in a crop.", "画面里的东西都是原书的 {} 倍大，像是用了 {degrees:.0} 度的视场角，或者经过了裁剪。",
                number(factor)
            ),
            language.pick("check that the viewport is 2 high at distance 1, or `2.0 * tan(fov / 2.0)` with the angle in radians.", "请检查视口是不是距离为 1、高为 2，或者高为 `2.0 * tan(fov / 2.0)`，角度要用弧度。"),
        ),
        SceneChange::View(from, at, degrees) => (
            say_in!(language, "The camera is not the book's. It stands near {}, looks toward {}, and sees {degrees:.0} degrees.", "相机和原书的不同：它大约在 {}，看向 {}，视场角是 {degrees:.0} 度。",
                triple(from),
                triple(at)
            ),
            language.pick("check the camera's arguments and their order.", "请检查相机的参数和它们的顺序。"),
        ),
        SceneChange::Lens(aperture, _) if aperture < PINHOLE => (
            say_in!(language, "Nothing is blurred: the lens is a pinhole.", "画面里没有任何模糊：镜头相当于一个针孔。"),
            language.pick("check that `get_ray` uses the lens's radius.", "请检查 `get_ray` 有没有用到镜头的半径。"),
        ),
        SceneChange::Lens(aperture, focus) => (
            say_in!(language, "The lens is not the book's. Its aperture is about {}, and it is focused about {} away.", "镜头和原书的不同：光圈大约是 {}，对焦距离大约是 {}。",
                number(aperture),
                number(focus)
            ),
            language.pick("check the aperture and the focus distance.", "请检查光圈和对焦距离。"),
        ),
        SceneChange::Sky([below, above]) => (
            say_in!(language, "The sky is a blend from about {} below to {} above.", "天空大约是从下方的 {} 渐变到上方的 {}。",
                triple(below),
                triple(above)
            ),
            language.pick("blend from (1, 1, 1) to (0.5, 0.7, 1).", "请从 (1, 1, 1) 渐变到 (0.5, 0.7, 1)。"),
        ),
        SceneChange::Blue(blue) => {
            (say_in!(language, "The blue is about {}.", "蓝色大约是 {}。", number(blue)), language.pick("make it 0.25.", "请改成 0.25。"))
        }
        SceneChange::BlueGradient => (
            say_in!(language, "The blue changes across the picture too.", "蓝色也在画面里渐变。"),
            language.pick("make it 0.25.", "请改成 0.25。"),
        ),
        SceneChange::Moved(which, center, radius) => (
            say_in!(language, "{} is not where the book has it. It looks as it would at {} with radius {}.", "{}不在原书的位置上，看起来像是球心在 {}、半径为 {}。",
                capital(which, language),
                triple(center),
                number(radius)
            ),
            language.pick("check its centre and its radius.", "请检查它的球心和半径。"),
        ),
        SceneChange::Added(center, radius, made_of) => (
            say_in!(language, "There is another sphere. It looks as it would at {} with radius {}{}.", "多了一个球，看起来像是球心在 {}、半径为 {}{}。",
                triple(center),
                number(radius),
                made_of.map_or(String::new(), |made_of| say_in!(language, ", and looks {}", "，材质是{}", material(made_of, language))),
            ),
            language.pick("check what is added to the world.", "请检查往场景里加了哪些东西。"),
        ),
        SceneChange::Missing(which) => (
            say_in!(language, "{} does not show.", "看不到{}。", capital(which, language)),
            language.pick("check that it is in the world and in front of the camera, and that the list tries every object.", "请检查它有没有加进场景、是不是在相机前方，以及列表是否遍历了每个物体。"),
        ),
        SceneChange::Colored(which, color) => (
            say_in!(language, "{} has a colour of its own, about {}.", "{}的颜色和原书不同，大约是 {}。", capital(which, language), triple(color)),
            language.pick("check its albedo.", "请检查它的反照率。"),
        ),
        SceneChange::MadeOf(which, made_of) => (
            say_in!(language, "{} looks {}, unlike the book's.", "{}看起来是{}，和原书的不同。", capital(which, language), material(made_of, language)),
            language.pick("check its material.", "请检查它的材质。"),
        ),
        SceneChange::Hollow(which, radius) => (
            say_in!(language, "{} is hollow, with air of radius {}.", "{}是空心的，里面的空气半径为 {}。", capital(which, language), number(radius)),
            language.pick("check the inner sphere's radius.", "请检查里面那个球的半径。"),
        ),
    };
    (message, unless_chosen(check, language))
}

pub fn unless_chosen(check: &str, language: Language) -> String {
    say_in!(language, "If you did not choose that, {check}", "如果这不是你有意改的，{check}")
}

pub fn object(object: Object, language: Language) -> &'static str {
    match object {
        Object::Ground => language.pick("the ground", "地面"),
        Object::Sphere => language.pick("the small sphere", "小球"),
        Object::Left => language.pick("the left sphere", "左边的球"),
        Object::Middle => language.pick("the middle sphere", "中间的球"),
        Object::Right => language.pick("the right sphere", "右边的球"),
        Object::Added => language.pick("the extra sphere", "多出来的球"),
    }
}

fn capital(which: Object, language: Language) -> String {
    object(which, language).replacen('t', "T", 1)
}

fn material(material: Material, language: Language) -> String {
    match material {
        Material::Lambertian { albedo } => {
            say_in!(language, "plain, in about {}", "颜色约为 {} 的普通材质", triple(albedo))
        }
        Material::Metal { albedo, fuzz } => {
            say_in!(
                language,
                "like metal of about {} with fuzz {fuzz:.1}",
                "颜色约为 {}、模糊度为 {fuzz:.1} 的金属",
                triple(albedo)
            )
        }
        Material::Glass { index } => {
            say_in!(language, "like glass of index {}", "折射率为 {} 的玻璃", number(index))
        }
        _ => say_in!(language, "like a material of your own", "你自己写的材质"),
    }
}

/// To two decimals. Adding 0 turns -0 into 0.
pub fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn triple(Vec3 { x, y, z }: Vec3) -> String {
    format!("({}, {}, {})", number(x), number(y), number(z))
}
