//! Each finding's message and fix.

use super::mistakes::mistake;
use super::scene::{number, scene_change, unless_chosen};
use super::unexplained::{one_color, unexplained, where_to_look};
use crate::finding::{BadValues, BounceRule, Finding, Kind, StepDifference};
use crate::mistakes::Mistake;
use raysteps::series::Entry;
use raysteps::{Language, say_in};

fn to_stderr(language: Language) -> &'static str {
    language.pick(
        "Print progress and messages to stderr (eprintln! in Rust, std::clog in C++).",
        "进度和提示信息请输出到 stderr（Rust 里用 eprintln!，C++ 里用 std::clog）。",
    )
}

fn no_screenshot(language: Language) -> &'static str {
    language.pick(
        "The file that your program wrote allows a finer check than a screenshot.",
        "直接检查程序写出的文件，会比检查截图更细致。",
    )
}

fn swapped_sides(language: Language) -> &'static str {
    language.pick(
        "Either the header or the loops have the two the wrong way round. The header gives the width first, and the outer loop is over the rows.",
        "宽和高弄反了，不是在文件头里，就是在循环里。文件头要先写宽度；外层循环遍历行，内层循环遍历列。",
    )
}

fn loop_bounds(language: Language) -> &'static str {
    language.pick("The header gives the width first, and the loops must write exactly \
    width x height pixels: check for <= and swapped bounds.", "文件头里先写宽、再写高，两层循环必须正好写出“宽 × 高”个像素：看看是不是写成了 <=，或者把两个上限弄反了。")
}

/// The message and the fix.
pub fn finding(Finding { kind, suspects, .. }: &Finding, language: Language) -> (String, String) {
    let (message, fix) = of_kind(kind, language);
    let places = where_to_look(suspects, language);
    (
        message,
        match kind {
            _ if suspects.is_empty() => fix,
            Kind::Scene(_) => unless_chosen(
                language.pick("look at the scene in `main`.", "请检查 `main` 里的场景。"),
                language,
            ),
            _ => say_in!(language, "{fix} {places}", "{fix}{places}").trim().into(),
        },
    )
}

fn of_kind(kind: &Kind, language: Language) -> (String, String) {
    let [column, row] = kind.place().unwrap_or_default();
    let (message, fix): (String, &str) = match kind {
        Kind::Mistake(mistake, parameters) => {
            let [symptom, cause, fix] = mistake_texts(*mistake, parameters, language);
            return (say_in!(language, "{symptom} {cause}", "{symptom}{cause}"), fix);
        }
        Kind::Unexplained(layer, mismatch) => (unexplained(*layer, mismatch, language), ""),
        Kind::OneColor(color) => one_color(*color, language),
        Kind::NoSphere => (
            say_in!(language, "Your code can draw a sphere, but none shows in the picture.", "你的代码已经能画球了，图里却一个球也看不到。"),
            language.pick("It must be in the world, and in front of the camera, at z = -1.", "球必须加进场景，而且要在相机前方，也就是 z = -1。"),
        ),
        Kind::HeaderMisspelt(text) => (
            say_in!(language, "The header has {text:?} where a whole number belongs, so viewers will refuse the file.", "文件头里本该是整数的地方写着 {text:?}，看图软件会拒绝打开。"),
            language.pick("Print the width, the height and 255 as integers, with only spaces or line ends between them.", "宽、高和 255 都要输出成整数，中间只用空格或换行隔开。"),
        ),
        Kind::Scene(change) => return scene_change(change, language),
        Kind::Lookalike(_, other, parameters) => {
            let [_, cause, fix] = mistake_texts(*other, parameters, language);
            let message = say_in!(language, "Another cause draws the same picture. {cause}", "另一种原因也会画出同样的图：{cause}");
            return (message, fix);
        }
        Kind::NotTheStep(wanted, difference) => {
            let fix = say_in!(language, "Compare your code with that of {}.", "请把你的代码和 {} 对照一下。", wanted.name);
            return (not_the_step(wanted, *difference, language), fix);
        }
        Kind::ByteOrderMark(encoding) => (
            say_in!(language, "The file is {encoding} text with a byte-order mark, which most viewers refuse.", "文件是带字节序标记（BOM）的 {encoding} 文本，多数看图软件打不开。"),
            language.pick("Windows PowerShell's > does this. Redirect in cmd.exe or PowerShell 7.4 or later, or write the file from your program.", "Windows PowerShell 的 > 就会这样。请改在 cmd.exe 或 PowerShell 7.4 及以上版本里重定向，或者让程序自己写文件。"),
        ),
        Kind::TextBeforeHeader(text) => (
            say_in!(language, "{text:?} comes before the header, so viewers will refuse the file.", "文件头前面多了 {text:?}，看图软件会拒绝打开。"),
            language.pick("Print nothing to stdout before P3.", "在 P3 之前，不要往 stdout 输出任何东西。"),
        ),
        Kind::MaximumMissing => (
            say_in!(language, "The header has no maximum value, so viewers take the first pixel's red for it.", "文件头里缺少最大值，看图软件会把第一个像素的红色当成最大值。"),
            language.pick("Print 255 on a line of its own, after the width and the height.", "在宽和高之后，单独输出一行 255。"),
        ),
        Kind::WrongMagic(true) => (
            say_in!(language, "The header says P6, which means bytes, but the pixels are written as text.", "文件头写的是 P6（二进制），像素却是用文本写的。"),
            language.pick("Start the file with P3.", "文件请以 P3 开头。"),
        ),
        Kind::WrongMagic(false) => (
            say_in!(language, "The header says P3, which means text, but the pixels are written as bytes.", "文件头写的是 P3（文本），像素却是用二进制写的。"),
            language.pick("Start the file with P6.", "文件请以 P6 开头。"),
        ),
        Kind::NotScaled(true) => (
            say_in!(language, "The values run from 0 to 1 under a maximum of 255: the scale to 255 is missing.", "最大值是 255，数值却都在 0 到 1 之间：忘了放大到 255。"),
            language.pick("Multiply each channel by 255.999, and convert it to an integer.", "把每个通道乘以 255.999，再转成整数。"),
        ),
        Kind::NotScaled(false) => (
            say_in!(language, "Every value is 0 or 1 under a maximum of 255: the scale to 255 is missing, or comes after the conversion to an integer.", "最大值是 255，数值却只有 0 和 1：要么忘了放大到 255，要么是先转成整数才放大的。"),
            language.pick("Work out `255.999 * c` first, and then convert it to an integer.", "先算出 `255.999 * c`，再把它转成整数。"),
        ),
        Kind::SecondPicture => (
            say_in!(language, "A second picture follows the first, and viewers show only the first, which is the one that was judged.", "第一张图后面还跟着一张。看图软件只显示第一张，这里检查的也是第一张。"),
            language.pick("Redirect with > and not >>, or open the file so that it is emptied first.", "重定向请用 > 而不是 >>；自己写文件的话，打开时要先清空。"),
        ),
        Kind::TooFewColors => (
            say_in!(language, "The file has a palette with too few colours to judge the picture by.", "文件用的调色板颜色太少，没法据此判断。"),
            language.pick("Check the file that your program wrote, or save it as a full-colour PNG.", "请检查程序写出的原始文件，或者另存为全彩的 PNG。"),
        ),
        Kind::Lettering(_, [width, height]) => (
            say_in!(language, "Text seems to be written over the picture, so the {width}x{height} pixels from column {column}, row {row} were not judged.", "图上好像有文字，所以从第 {column} 列、第 {row} 行起的 {width}x{height} 个像素没有检查。"),
            "",
        ),
        Kind::SkyAlone => (
            say_in!(language, "There is only sky, as in chapter 02. A later step in which no ray hits anything looks the same.", "画面里只有天空，和第 02 章一样。后面的步骤如果所有光线都没打中物体，也是这个样子。"),
            language.pick("If you meant to have spheres, check that they are in the world and in front of the camera (z = -1), the sign of the discriminant, and the range of t.", "如果本该有球，请检查：球有没有加进场景、是不是在相机前方（z = -1）、判别式的符号，以及 t 的范围。"),
        ),
        Kind::TextMode => (
            say_in!(language, "Line ends in this binary file were turned into CR LF, which shifts the colours in most viewers.", "这个二进制文件里的换行被改成了 CR LF，多数看图软件里颜色会错位。"),
            language.pick("Open the file in binary mode.", "请以二进制模式打开文件。"),
        ),
        Kind::StrayNumbers => (
            say_in!(language, "Lines with a single number, probably a counter, stand among the pixels. Viewers will take them for colours.", "像素中间夹着只有一个数的行，多半是进度计数。看图软件会把它们当成颜色。"),
            to_stderr(language),
        ),
        Kind::StrayText(line, text) => (
            say_in!(language, "Line {line} holds text, {text:?}, which was skipped. Viewers may refuse the file.", "第 {line} 行是文字 {text:?}，已跳过。看图软件可能会拒绝打开。"),
            to_stderr(language),
        ),
        Kind::Decimals(value) => (
            say_in!(language, "Values are written with decimals, such as {value}, which most viewers refuse.", "数值带有小数，比如 {value}，多数看图软件不接受。"),
            language.pick("Convert each to an integer before printing it.", "输出之前先转成整数。"),
        ),
        Kind::Border(_, [width, height]) => (
            say_in!(language, "A border was left out: the {width}x{height} pixels from column {column}, row {row} were judged.", "已去掉边框，检查的是从第 {column} 列、第 {row} 行起的 {width}x{height} 个像素。"),
            no_screenshot(language),
        ),
        Kind::ColorProfile => (
            say_in!(language, "Every colour is about one level too high, as a viewer's colour management makes it in a screenshot. That was allowed for.", "所有颜色都高了大约一级，像是截图时受了看图软件色彩管理的影响。检查时已经考虑了这一点。"),
            no_screenshot(language),
        ),
        Kind::CutShort(present, [width, height]) => (
            say_in!(language, "The file stops after {present} of {} pixels, in row {} of {height}.", "文件没写完：只有 {present} 个像素，本应有 {} 个；停在第 {} 行，共 {height} 行。", width * height, present / width + 1),
            language.pick("Let the program finish and flush its output. If it crashed, look for a stack overflow from bounces with no depth limit; if not, check that both loops cover every pixel.", "请等程序跑完，并确保输出已经刷新（flush）。如果程序崩溃了，看看是不是反弹没有深度限制，导致栈溢出；否则检查两层循环是否覆盖了每个像素。"),
        ),
        Kind::OutOfRange(values, maximum) => (
            say_in!(language, "Some values lie outside 0 to {maximum}: {}. Viewers refuse or garble them.", "有些数值超出了 0 到 {maximum} 的范围：{}。看图软件会拒绝打开或显示错乱。", bad_values(values, [column, row], language)),
            language.pick("Clamp each channel to 0..0.999 before multiplying by 256.", "先把每个通道限制在 0..0.999 之内，再乘以 256。"),
        ),
        Kind::NotANumber(values) => (
            say_in!(language, "Some values are not numbers: {}.", "有些值不是数字：{}。", bad_values(values, [column, row], language)),
            language.pick("Look for 0/0, the unit vector of a zero vector, or the square root of a negative number.", "找找有没有 0/0、对零向量求单位向量，或者对负数开平方。"),
        ),
        Kind::WrongSize([width, height], [length, rows]) => (
            say_in!(language, "The header says {width}x{height}, but the pixels form {rows} rows of {length}.", "文件头写的是 {width}x{height}，像素却排成了 {rows} 行，每行 {length} 个。"),
            if [width, height] == [rows, length] { swapped_sides(language) } else { loop_bounds(language) },
        ),
        Kind::SurplusPixels([width, height], count) => (
            say_in!(language, "The header says {width}x{height}, but {count} more pixels follow those.", "文件头写的是 {width}x{height}，后面却多出了 {count} 个像素。"),
            loop_bounds(language),
        ),
        Kind::TooSmall([width, height]) => (
            say_in!(language, "The picture is {width}x{height}, which is too small to tell whether it is right.", "图片只有 {width}x{height}，太小了，看不出对错。"),
            language.pick("Render it at least 200 pixels wide.", "请渲染一张至少 200 像素宽的图。"),
        ),
        Kind::Unrecognised => (
            say_in!(language, "None of the first book's scenes could be fitted to it. It may well be right, if it has many spheres of your own, other shapes, textures, lights or a flat background, or shows the final scene from another place.", "这张图和第一本书里的场景都对不上。如果你加了很多球，用了别的形状、纹理、光源或纯色背景，或者换了个位置看最终场景，它完全可能是对的。"),
            language.pick("If it is meant to be one of the series' scenes, go back to the last step that passed.", "如果它本该是本系列里的场景，请退回到上一个通过的步骤。"),
        ),
        Kind::Cropped => (
            say_in!(language, "The picture shows only part of the usual view.", "画面只是通常视野的一部分。"),
            language.pick("If you did not crop it, check the viewport's size and the focal length.", "如果你没有裁剪过，请检查视口的大小和焦距。"),
        ),
        Kind::NoGamma => (
            say_in!(language, "There is no gamma yet, so the picture is darker than those from ch08_gamma on.", "还没有做伽马校正，所以比 ch08_gamma 及之后的图暗。"),
            language.pick("Take the square root of each pixel's mean.", "每个像素求完平均后，再开平方。"),
        ),
        Kind::OtherGamma => (
            say_in!(language, "The gamma is 2.2 or sRGB, so the picture is a little lighter than the series' with gamma 2.", "用的是伽马 2.2 或 sRGB，所以比本系列伽马 2 的图稍亮一点。"),
            "",
        ),
        Kind::Acne => (
            say_in!(language, "Bounces hit the surface that they start from (shadow acne). How much that darkens a picture depends on rounding, so yours may differ from ours.", "反弹的光线打中了自己出发的表面，也就是自相交（shadow acne）。它让画面暗多少取决于舍入误差，所以你的图可能和我们的不一样。"),
            language.pick("Chapter 09 cures it: `world.hit(ray, 0.001, infinity)`.", "第 09 章会解决它：`world.hit(ray, 0.001, infinity)`。"),
        ),
        Kind::OtherAlbedo(albedo) => {
            (say_in!(language, "A bounce keeps {albedo} of the light, where the series keeps 0.5.", "每次反弹留下的光是 {albedo}，本系列用的是 0.5。"), "")
        }
        Kind::ShallowDepth(depth) => (
            say_in!(language, "Depth {depth} counts every longer path as black, which darkens the shadows further.", "深度是 {depth}，更长的路径一律算作黑色，所以阴影更暗。"),
            language.pick("Try depth 50; once acne is fixed it costs little more.", "可以试试深度 50；解决了自相交之后，几乎不会多花时间。"),
        ),
        Kind::RandomScene => (
            say_in!(language, "The small spheres differ for everyone, so they and the ground among them were not judged. The three large ones, the far ground, the sky and the lens were.", "每个人的小球都不一样，所以小球和它们之间的地面没有检查。检查了三个大球、远处的地面、天空和镜头。"),
            language.pick("The scenes of chapters 10 to 13 allow a finer check of the materials.", "用第 10 到 13 章的场景，可以更细致地检查材质。"),
        ),
    };
    (message, fix.into())
}

/// The symptom, the cause with the values of its parameters, and the fix.
pub fn mistake_texts(which: Mistake, parameters: &[f64], language: Language) -> [String; 3] {
    let fill = |text: String, (place, value): (usize, &f64)| {
        text.replace(&format!("{{{place}}}"), &number(*value).to_string())
    };
    let [symptom, cause, fix] = mistake(which, language).map(String::from);
    [symptom, parameters.iter().enumerate().fold(cause, fill), fix]
}

pub fn gamma(gamma: f64, language: Language) -> String {
    if gamma == 1.0 {
        say_in!(language, "no gamma", "没有做伽马校正")
    } else {
        say_in!(language, "gamma {gamma}", "做了伽马 {gamma} 校正")
    }
}

/// Where a bounce aims, from the hit point.
pub fn bounce_rule(rule: BounceRule, language: Language) -> &'static str {
    match rule {
        BounceRule::InSphere => {
            language.pick("the normal plus a point in the unit ball", "法线加单位球内的一点")
        }
        BounceRule::UnitVector => {
            language.pick("the normal plus a unit vector", "法线加一个单位向量")
        }
        BounceRule::Hemisphere => language.pick("any point of the hemisphere", "半球里的任意一点"),
        BounceRule::Other => {
            language.pick("none of the three usual targets", "三种常见写法之外的位置")
        }
    }
}

fn bad_values(
    BadValues { count, first, .. }: &BadValues,
    [column, row]: [usize; 2],
    language: Language,
) -> String {
    say_in!(
        language,
        "{count} in all, the first being {first} in column {column}, row {row}",
        "共 {count} 个，第一个是 {first}，在第 {column} 列、第 {row} 行"
    )
}

fn not_the_step(wanted: &Entry, difference: StepDifference, language: Language) -> String {
    let name = wanted.name;
    match difference {
        StepDifference::OtherStep(found) => say_in!(
            language,
            "The picture is {}, not {name}.",
            "这张图是 {}，不是 {name}。",
            found.name
        ),
        StepDifference::Gamma(theirs) => {
            let ours = gamma(wanted.settings.gamma, language);
            say_in!(
                language,
                "The picture has {}, but {name} has {ours}.",
                "这张图{}，而 {name} {ours}。",
                gamma(theirs, language)
            )
        }
        StepDifference::Jagged => {
            say_in!(
                language,
                "Outlines are jagged, but {name} averages rays from all over each pixel.",
                "轮廓有锯齿，而 {name} 会在每个像素里到处取光线，再求平均。"
            )
        }
        StepDifference::Acne(true) => say_in!(
            language,
            "The picture has acne, but {name} has none.",
            "这张图有自相交，而 {name} 没有。"
        ),
        StepDifference::Acne(false) => say_in!(
            language,
            "The picture has no acne, but {name} still has it.",
            "这张图没有自相交，而 {name} 这一步还有。"
        ),
        StepDifference::Bounce(rule) => {
            say_in!(
                language,
                "A bounce aims at {}, unlike that of {name}.",
                "反弹的目标是{}，和 {name} 的不一样。",
                bounce_rule(rule, language)
            )
        }
        StepDifference::NoExtraNormal => {
            say_in!(
                language,
                "No normal is added to the hemisphere vector, but {name} adds it.",
                "半球向量上没有加法线，而 {name} 加了。"
            )
        }
        StepDifference::Albedo => {
            say_in!(language, "The albedo is not that of {name}.", "反照率和 {name} 的不一样。")
        }
    }
}
