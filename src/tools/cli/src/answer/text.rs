//! A round in words.

use std::process::ExitStatus;

use raysteps::language::{pick, spoken};
use raysteps::say;
use raysteps::section::{HANG, OVERFLOW, SLOW, Section};
use raysteps::series::{self, Entry, STEPS};
use raysteps_check::{Diagnosis, MOST_BYTES, PpmProblem, Unreadable, Verdict};

use super::build_hints::hint;
use crate::functions::Progress;
use crate::plan::Dialect;
use crate::project::outcome::{Activity, Found, Origin, Outcome};
use crate::system::process::Ending;
use crate::system::terminal::{printable, with_last_words};
use raysteps_probe::OVERFLOWN;

/// From here on, each chapter adds something to the scene.
const FIRST_WITH_MATERIALS: u32 = 10;

/// The line that is shown while a round is busy with this.
pub fn activity(activity: Activity) -> &'static str {
    match activity {
        Activity::Testing => pick("Testing your functions...", "正在测试你的函数……"),
        Activity::Building => pick("Building your program...", "正在编译你的程序……"),
        Activity::TestingMain => {
            pick("Testing `main` and your world...", "正在测试 `main` 和你的场景……")
        }
        Activity::Running => pick("Running it...", "正在运行……"),
        Activity::Judging => pick("Checking its picture...", "正在检查图片……"),
    }
}

/// The whole answer.
pub fn outcome(outcome: &Outcome) -> String {
    let progress = outcome.functions.as_ref().map(Progress::to_text).unwrap_or_default();
    printable(&(progress + &message(outcome) + &what_next(outcome)))
}

/// All that follows the function tests.
pub fn message(Outcome { main, result, .. }: &Outcome) -> String {
    let checked =
        main.as_ref().filter(|_| matches!(result, Found::Diagnosed(..) | Found::Compared(..)));
    match (result, checked) {
        (Found::Diagnosed(origin, diagnosis), Some(summary)) => {
            let picture = source(origin)
                + &summary.preview_line()
                + &verdict(origin, diagnosis.to_text(spoken()));
            summary.to_text() + &summary.notes_text() + "\n" + &picture
        }
        (_, Some(summary)) => summary.to_text() + &summary.notes_text() + "\n" + &found(result),
        (_, None) => found(result),
    }
}

/// The checker's words, with the line behind its first mistake if that is known.
pub fn verdict(origin: &Origin, words: String) -> String {
    let place = origin.place.as_ref();
    words
        + &place
            .map(|it| say!("Start looking at {it}.\n", "请从 {it} 查起。\n"))
            .unwrap_or_default()
}

/// What to do next, if all is well.
pub fn what_next(Outcome { functions, result, .. }: &Outcome) -> String {
    match (result, functions) {
        (Found::Diagnosed(_, diagnosis), _) if diagnosis.verdict != Verdict::Ok => String::new(),
        (Found::Diagnosed(_, diagnosis), Some(progress))
            if progress.dialect == Dialect::Cpp || diagnosis.step.is_none() =>
        {
            progress.what_next()
        }
        (Found::Diagnosed(_, diagnosis), _) => {
            next_step(diagnosis, functions.as_ref().map(|it| it.chapter))
        }
        (Found::Passed | Found::NothingToTest, Some(progress)) => progress.what_next(),
        _ => String::new(),
    }
}

/// The problem, or the verdict on the picture.
pub fn found(found: &Found) -> String {
    match found {
        Found::Build(error) => say!(
            "Your program does not build.\n{}\n{}\n",
            "你的程序编译不过。\n{}\n{}\n",
            hint(&error.rendered).map(|hint| hint + "\n").unwrap_or_default(),
            error.rendered.trim_end()
        ),
        Found::Function(report) => report.text.clone(),
        Found::Passed => say!("No function was found to be wrong.\n", "没有发现哪个函数有错。\n"),
        Found::NothingToTest => {
            say!("There is no function to test yet.\n", "目前还没有可以测试的函数。\n")
        }
        Found::NotJudged(_, why) => why.clone(),
        Found::Run(ending, stderr) => run(*ending, stderr),
        Found::NoPicture(Origin { written: None, .. }, why) if is_only_chatter(why) => say!(
            "Your program ran, but printed no \
            picture, and no new .ppm, .png or .jpg file was found. If it writes one, name that with \
            --picture.\n",
            "程序运行了，但既没有输出图片，也没有找到它新写出的 .ppm、.png 或 .jpg 文件。如果它写了图片文件，请用 --picture 指明。\n"
        ),
        Found::NoPicture(file, why) => say!(
            "{}That is no picture: {}\n",
            "{}这不是一张图片：{}\n",
            source(file),
            why.message(spoken())
        ),
        Found::Diagnosed(file, diagnosis) => source(file) + &diagnosis.to_text(spoken()),
        Found::Compared(file, comparison, ..) => source(file) + &comparison.to_text(spoken()),
    }
}

/// Whether stdout was not meant to be a picture.
fn is_only_chatter(why: &Unreadable) -> bool {
    matches!(
        why,
        Unreadable::Empty
            | Unreadable::OtherFormat(_)
            | Unreadable::Ppm(_, PpmProblem::NoMagicNumber(_))
    )
}

fn source(Origin { written, kept, .. }: &Origin) -> String {
    match (written.as_ref().map(|it| it.display()), kept.as_ref().map(|it| it.display())) {
        (Some(written), Some(kept)) => say!(
            "Your program wrote {written} in a copy of your project. The new picture is {kept}\n",
            "你的程序在项目的副本里写出了 {written}。新图片在 {kept}\n"
        ),
        (Some(written), None) => {
            say!("Your program wrote {written}.\n", "你的程序写出了 {written}。\n")
        }
        (None, Some(kept)) => say!("The new picture is {kept}\n", "新图片在 {kept}\n"),
        (None, None) => String::new(),
    }
}

fn run(ending: Ending, stderr: &str) -> String {
    let (what, section) = what_happened(ending, stderr);
    with_last_words(what, stderr)
        + &section.map(|section| section.pointer(spoken())).unwrap_or_default()
}

/// The ending in words, and where the troubleshooting page has more on it.
fn what_happened(ending: Ending, stderr: &str) -> (String, Option<Section>) {
    match ending {
        Ending::TimedOut(limit) => (
            say!(
                "Your program was stopped after {} seconds, having shown no progress in the last half of \
                 them. Look for a loop that never ends. If it is only slow and silent, raise --timeout.",
                "程序运行了 {} 秒，后一半时间里毫无进展，已被终止。请找找有没有死循环；如果它只是慢，又不输出进度，请调大 --timeout。",
                limit.as_secs_f64()
            ),
            Some(HANG),
        ),
        Ending::Slow(limit) => (
            say!(
                "Your program was still at work after {} seconds, so its picture was not judged. Use fewer \
                 samples or pixels, or raise --timeout.",
                "程序运行了 {} 秒还在继续，所以没有检查它的图片。请减少采样数或像素数，或者调大 --timeout。",
                limit.as_secs_f64()
            ),
            Some(SLOW),
        ),
        Ending::Flooded => (
            say!(
                "Your program was stopped after printing {MOST_BYTES} bytes. Look for a loop that never ends.",
                "程序输出了 {MOST_BYTES} 字节还没结束，已被终止。请找找有没有死循环。"
            ),
            Some(HANG),
        ),
        Ending::Exited(_) if stderr.contains(OVERFLOWN) => (
            say!(
                "Your program overflowed its stack. The usual causes are a `ray_color` whose depth never \
             runs out, and a whole picture kept in an array instead of a Vec.",
                "程序栈溢出了。常见的原因有：`ray_color` 的深度永远减不到 0；把整张图放进了数组而不是 Vec。"
            ),
            Some(OVERFLOW),
        ),
        Ending::Exited(status) if is_segmentation_fault(status) => (
            say!(
                "Your program crashed with a segmentation fault. The usual causes are a material \
                that a sphere or a hit record was never given, a `ray_color` whose depth never runs \
                out, and an array that is too short, or too large for the stack.",
                "程序因段错误（segmentation fault）崩溃了。常见的原因有：球或交点记录没有拿到材质；`ray_color` 的深度永远减不到 0；数组太短，或者大到栈里放不下。"
            ),
            None,
        ),
        Ending::Exited(status) => {
            (say!("Your program failed, with {status}.", "程序出错退出了（{status}）。"), None)
        }
    }
}

fn is_segmentation_fault(status: ExitStatus) -> bool {
    let said = status.to_string();
    // As Unix and Windows name it.
    ["SIGSEGV", "SIGBUS", "0xc0000005", "0xc00000fd"].iter().any(|name| said.contains(name))
}

/// After a correct picture, what comes next.
fn next_step(diagnosis: &Diagnosis, chapter: Option<u32>) -> String {
    let Some(step) = diagnosis.step else {
        return String::new();
    };
    // Of two steps with one picture, the code's chapter tells which this is.
    let is_theirs =
        |other: &&Entry| other.looks_like(step) && Some(other.chapter.number) == chapter;
    let step = STEPS.iter().find(is_theirs).unwrap_or(step);
    let mut later = STEPS.iter().skip_while(|other| other.name != step.name).skip(1);
    let Some(next) = later.find(|next| !next.is_wrong_on_purpose()) else {
        return String::new();
    };
    let is_ahead = |chapter: &u32| {
        *chapter > next.chapter.number
            || (*chapter > step.chapter.number && *chapter >= FIRST_WITH_MATERIALS)
    };
    if let Some(chapter) = chapter.filter(is_ahead).and_then(series::chapter) {
        let number = chapter.number;
        return say!(
            "\nYour code has reached chapter {number:02}, but this picture shows nothing of that yet. Give `main` that chapter's scene: `raysteps read {number:02}`\n",
            "\n你的代码已经写到了第 {number:02} 章，但这张图里还看不到这一章的内容。请在 `main` 里换上这一章的场景：`raysteps read {number:02}`\n"
        );
    }
    // A chapter may teach something before its first step.
    let is_new_chapter = next.chapter != step.chapter;
    let topic = if is_new_chapter {
        format!("{:02}", next.chapter.number)
    } else {
        next.section.topic.into()
    };
    say!(
        "\nYou have reached {}. Next is {}: `raysteps read {}`\n",
        "\n你已经完成了 {}。下一步是 {}：`raysteps read {}`\n",
        step.name,
        next.name,
        topic
    )
}
