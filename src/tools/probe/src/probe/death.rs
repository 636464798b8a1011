//! The ways in which a call can fail to return, and the usual cause of each.

use std::time::Duration;

use super::bench::{Bench, Doubt, Failure};
use super::function::Function;
use crate::language::pick;
use crate::say;
use crate::section;

/// A call that lasts this many ticks counts as an endless loop. Ticks are counted in place of the
/// time, so that a computer that was suspended does not fail a test.
pub const MOST_TICKS: usize = 150;
/// How often a running call is looked at.
pub const TICK: Duration = Duration::from_millis(10);
/// What Rust says of a stack overflow.
pub const OVERFLOWN: &str = "has overflowed its stack";
/// What `todo!` and `unimplemented!` say.
const NOT_WRITTEN: [&str; 2] = ["not yet implemented", "not implemented"];

/// How a call ended, if not by returning.
pub enum Death {
    /// A panic, with its message and place.
    Panic(String),
    /// What happened in a language that has no panics, and its usual cause.
    Crash(String, &'static str),
    /// The call never returned.
    Hang,
    /// The stack overflowed.
    Overflow,
    /// The process ended without giving a reason.
    Exit,
    /// The code that we generated to call the learner's function has panicked.
    BadCall,
}

impl Death {
    /// The failure of the call that the bench was making.
    pub fn failure(&self, bench: &Bench) -> Box<Failure> {
        let mut failure = bench.failure(&self.words(), pick("an answer", "函数应该正常返回"), "");
        failure.why = self.usual_cause(failure.function, bench.chapter).into();
        match self {
            Death::Panic(said) if NOT_WRITTEN.iter().any(|words| said.contains(words)) => {
                failure.with_doubt(Doubt::NotWritten)
            }
            Death::BadCall => failure.with_doubt(Doubt::OwnChoice),
            Death::Hang | Death::Overflow
                if failure.function == Function::RayColor && bench.chapter >= 8 =>
            {
                failure.in_section(section::BOUNCE)
            }
            _ => failure,
        }
    }

    fn words(&self) -> String {
        match self {
            Death::Panic(said) => {
                let said = said.replace(":\n", ": ").replace(char::is_control, " ");
                say!("a panic: it {said}", "程序发生了 panic：{said}")
            }
            Death::Crash(what, _) => what.clone(),
            Death::Hang => {
                say!("no answer: it is in an endless loop", "函数陷入了死循环，一直没有返回")
            }
            Death::Overflow => {
                say!(
                    "a stack overflow: it calls itself without end",
                    "函数不停地调用自己，导致栈溢出"
                )
            }
            Death::Exit | Death::BadCall => {
                say!("the end of the whole program", "整个程序直接退出了")
            }
        }
    }

    fn usual_cause(&self, function: Function, chapter: u32) -> &'static str {
        use Function::{InUnitDisk, InUnitSphere, RandomUnitVector, RayColor};
        match (self, function) {
            (Death::Crash(_, cause), _) => cause,
            (Death::Panic(_), _) if chapter < 7 && !function.is_random() => pick(
                "The usual causes are `unwrap` on `None`, and an index past the end.",
                "常见的原因是对 `None` 调用了 `unwrap`，或者下标越界。",
            ),
            (Death::Panic(_), _) => pick(
                "The usual causes are `unwrap` on a miss, an index past the end, an empty range \
                 for a random number, and an unsigned number that goes below 0.",
                "常见的原因有：光线没打中时仍然调用了 `unwrap`、下标越界、随机数的取值范围为空、无符号整数减到了 0 以下。",
            ),
            (Death::Hang, InUnitSphere | RandomUnitVector | InUnitDisk) => pick(
                "The usual causes are a point that is drawn once, before the loop, and a test that \
                 no point can pass, as when the range is not -1 to 1.",
                "常见的原因有两个：随机点只在循环开始前取了一次；或者取出的点永远通不过判断，比如取值范围不是 -1 到 1。",
            ),
            (Death::Hang, RayColor) if chapter >= 8 => pick(
                "The usual cause is a depth that never goes down.",
                "常见的原因是深度一直没有减小。",
            ),
            (Death::Hang, _) => pick(
                "The usual cause is a loop whose condition never changes.",
                "常见的原因是循环的条件永远不变。",
            ),
            (Death::Overflow, RayColor) if chapter >= 8 => pick(
                "The usual causes are a missing test for depth 0, and passing on `depth` instead \
                 of `depth - 1`.",
                "常见的原因有两个：没有判断深度是否为 0；或者递归时传的是 `depth`，而不是 `depth - 1`。",
            ),
            (Death::Overflow, _) if function.is_operator() => pick(
                "An operator that uses itself, or two that use each other, never reach x, y and z.",
                "如果运算符的实现里又用到了它自己，或者两个运算符互相调用，递归就停不下来。请直接用 x、y、z 分量来计算。",
            ),
            (Death::Overflow, _) => pick(
                "The usual cause is a call to itself where another function was meant.",
                "常见的原因是本想调用别的函数，却调用了自己。",
            ),
            (Death::Exit | Death::BadCall, _) => pick(
                "It calls `exit`, or runs out of memory.",
                "可能是函数调用了 `exit`，也可能是内存耗尽了。",
            ),
        }
    }
}
