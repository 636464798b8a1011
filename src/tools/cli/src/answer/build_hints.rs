//! A line of help for the few compiler errors that typing in the articles leads to.

use raysteps::say;

// What rustc says of each.
const NO_RAND_SIGNS: [&str; 3] =
    ["crate or module `rand`", "unlinked crate `rand`", "unresolved import `rand`"];
const OLD_RAND_SIGNS: [&str; 3] = [
    "`thread_rng` in crate `rand`",
    "unresolved import `rand::thread_rng`",
    "reserved keyword `gen`",
];
const RAY_SIGNS: [&str; 3] = [
    "expected `&Ray`, found `Ray`",
    "expected `Ray`, found `&Ray`",
    "has type `Ray`, which does not implement",
];
const NOT_IN_SCOPE_SIGN: &str = "no method named";
const SUGGESTED_TRAIT_SIGN: &str = "use rand::Rng";

/// The line for this error of the compiler's, if it is one of those.
pub fn hint(error: &str) -> Option<String> {
    let says_one_of = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    if says_one_of(&NO_RAND_SIGNS) {
        Some(say!(
            "The random numbers come from the package `rand`. Add it with `cargo add rand`.",
            "随机数来自 `rand` 这个包。请运行 `cargo add rand` 把它加进项目。"
        ))
    } else if says_one_of(&OLD_RAND_SIGNS) {
        Some(say!(
            "Since the articles were written, `rand` has renamed `thread_rng()` to `rng()`, `gen()` to \
             `random()`, and `gen_range` to `random_range`.",
            "文章写成之后 `rand` 改过名字：`thread_rng()` 现在是 `rng()`，`gen()` 是 `random()`，`gen_range` 是 `random_range`。"
        ))
    } else if says_one_of(&RAY_SIGNS) {
        Some(say!(
            "A function borrows the ray: declare its parameter as `&Ray`, and call it with `&ray`. \
             Where the ray is already a `&Ray`, pass it with no `&`.",
            "函数只是借用光线：参数类型写成 `&Ray`，调用时传 `&ray`。如果手里的光线已经是 `&Ray`，直接传，不用再加 `&`。"
        ))
    } else {
        // The trait's name depends on the version of `rand`, and the compiler knows which.
        let start =
            error.find(SUGGESTED_TRAIT_SIGN).filter(|_| error.contains(NOT_IN_SCOPE_SIGN))?;
        let (line, _) = error[start..].split_once(';')?;
        Some(say!(
            "A generator's methods come from a trait. Put `{line};` at the top of this file.",
            "随机数生成器的方法来自一个 trait。请在这个文件的开头加上 `{line};`。"
        ))
    }
}
