//! The ways in which C++ can crash, from the last words of its driver.

use raysteps::language::pick;
use raysteps::say;

use crate::system::terminal::printable;
use raysteps_probe::Death;

/// `cpp/driver/talk.cpp` writes this, a word for the cause, and any details.
const MARK: &str = "\nraysteps_crash ";

pub fn of(stderr: &str) -> Option<Death> {
    let (before, after) = stderr.rsplit_once(MARK)?;
    let (cause, detail) = after.trim_end().split_once(' ').unwrap_or((after.trim_end(), ""));
    let said = |text: &str| printable(text.trim_end().lines().last().unwrap_or_default());
    let (what, usual_cause) = match cause {
        "overflow" => return Some(Death::Overflow),
        "pointer" => (
            say!("a segmentation fault", "段错误（segmentation fault）"),
            pick(
                "The usual causes are a pointer that was never set, and an index past the end.",
                "常见的原因有：指针从未赋值；下标越界。",
            ),
        ),
        "trap" => (
            say!(
                "a crash: a function ended with no value to return",
                "崩溃：函数结束了，却没有值可以返回"
            ),
            pick(
                "Every path through a function that is not `void` must end in a `return`.",
                "只要函数不是 `void` 的，每条路径都必须以 `return` 结束。",
            ),
        ),
        "division" => (
            say!("a crash: an integer was divided by 0", "崩溃：整数除以了 0"),
            pick(
                "The usual cause is an `int` that was never set, or was meant to hold a fraction.",
                "常见的原因是某个 `int` 从未赋值，或者它本该存小数。",
            ),
        ),
        _ => (
            say!("a crash: {}", "崩溃：{}", said(if detail.is_empty() { before } else { detail })),
            pick(
                "An `assert` has failed, or an exception was not caught.",
                "某个 `assert` 没有通过，或者有异常没被捕获。",
            ),
        ),
    };
    Some(Death::Crash(what, usual_cause))
}
