//! Runs the tests lowest first, and picks the one failure to report.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::bench::{Bench, Failure, Outcome};
use super::function::Function;
use super::source::Definition;
use crate::language::pick;
use crate::say;

pub type Test<'a> = (Function, Box<dyn Fn(&Bench) -> Outcome + 'a>);

thread_local! {
    /// `Some` while a test runs on this thread, and then what its panic said.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// `tests` are in order.
pub fn first_failure(
    tests: &[Test],
    bench: &Bench,
    definitions: &[Definition],
) -> Option<Box<Failure>> {
    let mut failures =
        tests.iter().enumerate().filter_map(|(n, test)| Some((n, run(test, bench).err()?)));
    let (number, mut first) = failures.next()?;
    let is_suspect = |new: &Function| new.find(definitions).is_some_and(does_more_than_store);
    first.rival = first.rival.or(first.function.constructor().filter(is_suspect));
    if !first.function.is_operator() || touches_components(first.function, definitions) {
        return Some(first);
    }
    // It only calls other operators, as `-v` may be `v * -1.0`, so a later one may hold the bug.
    let later = tests[number + 1..].iter().filter(|(function, _)| function.is_operator());
    let mut primitive = later.filter(|(function, _)| touches_components(*function, definitions));
    primitive.find_map(|test| run(test, bench).err()).or(Some(first))
}

fn does_more_than_store(constructor: &Definition) -> bool {
    let body = constructor.text.split_once('{').unwrap_or_default().1;
    body.contains(['*', '/', '+', '-', '.']) || body.contains("::")
}

fn touches_components(function: Function, definitions: &[Definition]) -> bool {
    let marks = [".x", ".y", ".z", "self.0", "self.1", "self.2", "["];
    function
        .find(definitions)
        .is_none_or(|found| marks.iter().any(|mark| found.text.contains(mark)))
}

fn run((function, test): &Test, bench: &Bench) -> Outcome {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match PANIC.take() {
            Some(_) => PANIC.set(Some(info.to_string().replace(":\n", ": "))),
            None => usual(info),
        }));
    });
    bench.start(*function);
    PANIC.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| test(bench)));
    let said = PANIC.take().unwrap_or_default().replace(char::is_control, " ");
    outcome.unwrap_or_else(|_| {
        let why = pick("The usual causes are `unwrap` on a miss, an index past the end, an empty range \
            for a random number, and an unsigned number that goes below 0.", "常见的原因有：对没打中的结果调用 `unwrap`、下标越界、随机数的范围为空、无符号数减到了 0 以下。");
        Err(bench.failure(&say!("a panic: it {said}", "程序 panic 了：{said}"), pick("an answer", "正常返回"), why))
    })
}
