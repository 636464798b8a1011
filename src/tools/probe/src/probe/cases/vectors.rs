//! `Vec3` and `Ray`. No two components are alike, so that a mixed-up letter shows.

use crate::language::pick;
use crate::probe::bench::{Bench, Outcome, Quantity::*};
use crate::probe::plain::{Line, Triple};
use crate::probe::triple::{self, Show, ZERO, describe_ray};
use crate::say;

const PAIRS: [(Triple, Triple); 2] =
    [([2.0, 3.0, 5.0], [7.0, 10.0, 4.0]), ([-1.5, 4.0, -2.0], [3.0, -0.5, -6.0])];
/// The first two have whole lengths, and the last is shorter than 1.
const VECTORS: [Triple; 3] = [[2.0, 3.0, 6.0], [-8.0, -1.0, -4.0], [0.1, -0.2, 0.2]];
const NUMBERS: [f64; 3] = [10.0, -0.5, 4.0];
const LINE: Line = Line::new([1.0, 2.0, 3.0], [4.0, -5.0, 7.0]);

type Unary<'a, T> = &'a dyn Fn(Triple) -> T;
type Binary<'a, T> = &'a dyn Fn(Triple, Triple) -> T;
type Scaling<'a> = &'a dyn Fn(Triple, f64) -> Triple;

fn each_vector(bench: &Bench, check: impl Fn(Triple) -> Outcome) -> Outcome {
    VECTORS.into_iter().try_for_each(|v| {
        bench.set_input(format!("v = {}", v.show()));
        check(v)
    })
}

fn each_pair(bench: &Bench, check: impl Fn(Triple, Triple) -> Outcome) -> Outcome {
    PAIRS.into_iter().try_for_each(|(a, b)| {
        bench.set_input(format!("a = {}, b = {}", a.show(), b.show()));
        check(a, b)
    })
}

fn each_scaling(bench: &Bench, check: impl Fn(Triple, f64) -> Outcome) -> Outcome {
    VECTORS.into_iter().zip(NUMBERS).try_for_each(|(v, t)| {
        bench.set_input(format!("v = {}, t = {t}", v.show()));
        check(v, t)
    })
}

pub fn new(bench: &Bench, tested: Unary<Triple>) -> Outcome {
    let why = pick(
        "A vector gives back the x, y and z that it was made of. The fault may also be in how they are read.",
        "从向量里读出的 x、y、z，应该就是创建它时传入的三个数。问题也可能出在读取分量的函数里。",
    );
    each_vector(bench, |v| bench.triple(Whole, tested(v), v, why))
}

pub fn zero(bench: &Bench, tested: &dyn Fn() -> Triple) -> Outcome {
    bench.set_input(pick("nothing", "这个函数没有参数"));
    bench.triple(
        Whole,
        tested(),
        ZERO,
        pick("It is the origin, and black.", "三个分量都是 0。这个向量既表示原点，也表示黑色。"),
    )
}

pub fn one(bench: &Bench, tested: &dyn Fn() -> Triple) -> Outcome {
    bench.set_input(pick("nothing", "这个函数没有参数"));
    bench.triple(
        Whole,
        tested(),
        [1.0; 3],
        pick("It is white.", "三个分量都是 1。这个向量表示白色。"),
    )
}

pub fn neg(bench: &Bench, tested: Unary<Triple>) -> Outcome {
    let why = pick("Every component changes its sign.", "每个分量都要变成它的相反数。");
    each_vector(bench, |v| bench.triple(Whole, tested(v), triple::scale(v, -1.0), why))
}

pub fn add(bench: &Bench, tested: Binary<Triple>) -> Outcome {
    let why =
        pick("x is added to x, y to y and z to z.", "两个向量相加，就是把对应的分量分别相加。");
    each_pair(bench, |a, b| bench.triple(Whole, tested(a, b), triple::add(a, b), why))
}

pub fn sub(bench: &Bench, tested: Binary<Triple>) -> Outcome {
    let why = pick(
        "b's x is taken from a's x, and likewise for y and z.",
        "两个向量相减，就是用 a 的每个分量减去 b 的对应分量。",
    );
    each_pair(bench, |a, b| bench.triple(Whole, tested(a, b), triple::sub(a, b), why))
}

pub fn mul(bench: &Bench, tested: Binary<Triple>) -> Outcome {
    let why = pick(
        "x is multiplied by x, y by y and z by z.",
        "两个向量相乘，就是把对应的分量分别相乘。",
    );
    each_pair(bench, |a, b| bench.triple(Whole, tested(a, b), triple::mul(a, b), why))
}

pub fn scale(bench: &Bench, tested: Scaling) -> Outcome {
    let why = pick("Every component is multiplied by t.", "每个分量都乘以 t。");
    each_scaling(bench, |v, t| bench.triple(Whole, tested(v, t), triple::scale(v, t), why))
}

pub fn div(bench: &Bench, tested: Scaling) -> Outcome {
    let why = pick("Every component is divided by t.", "每个分量都除以 t。");
    each_scaling(bench, |v, t| bench.triple(Whole, tested(v, t), triple::scale(v, 1.0 / t), why))
}

pub fn add_number(bench: &Bench, tested: Scaling) -> Outcome {
    let why = pick("t is added to every component.", "每个分量都加上 t。");
    each_scaling(bench, |v, t| bench.triple(Whole, tested(v, t), triple::add(v, [t; 3]), why))
}

pub fn sub_number(bench: &Bench, tested: Scaling) -> Outcome {
    let why = pick("t is taken from every component.", "每个分量都减去 t。");
    each_scaling(bench, |v, t| bench.triple(Whole, tested(v, t), triple::sub(v, [t; 3]), why))
}

pub fn div_vector(bench: &Bench, tested: Binary<Triple>) -> Outcome {
    let why = pick(
        "x is divided by x, y by y and z by z.",
        "两个向量相除，就是用 a 的每个分量除以 b 的对应分量。",
    );
    each_pair(bench, |a, b| {
        bench.triple(Whole, tested(a, b), triple::mul(a, b.map(f64::recip)), why)
    })
}

pub fn dot(bench: &Bench, tested: Binary<f64>) -> Outcome {
    let why = pick(
        "It is a.x * b.x + a.y * b.y + a.z * b.z.",
        "点积等于 a.x * b.x + a.y * b.y + a.z * b.z。",
    );
    each_pair(bench, |a, b| bench.number(Whole, tested(a, b), triple::dot(a, b), why))
}

pub fn cross(bench: &Bench, tested: Binary<Triple>) -> Outcome {
    let why = pick(
        "It is (a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x).",
        "叉积等于 (a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)。",
    );
    each_pair(bench, |a, b| bench.triple(Whole, tested(a, b), triple::cross(a, b), why))
}

pub fn length_squared(bench: &Bench, tested: Unary<f64>) -> Outcome {
    let why = pick("It is x * x + y * y + z * z.", "长度的平方等于 x * x + y * y + z * z。");
    each_vector(bench, |v| bench.number(Whole, tested(v), triple::dot(v, v), why))
}

pub fn length(bench: &Bench, tested: Unary<f64>) -> Outcome {
    let why = pick(
        "It is the square root of x * x + y * y + z * z.",
        "长度等于 x * x + y * y + z * z 的平方根。",
    );
    each_vector(bench, |v| bench.number(Whole, tested(v), triple::length(v), why))
}

pub fn unit_vector(bench: &Bench, tested: Unary<Triple>) -> Outcome {
    each_vector(bench, |v| {
        let why = say!(
            "It is v divided by its length, {}.",
            "单位向量等于 v 除以它的长度，这里 v 的长度是 {}。",
            triple::length(v).show()
        );
        bench.triple(Whole, tested(v), triple::unit(v), &why)
    })
}

pub fn near_zero(bench: &Bench, tested: Unary<bool>) -> Outcome {
    // Learners put the limit anywhere between these two sizes.
    let (tiny, small) = (1e-30, 0.01);
    let mut cases = vec![(ZERO, true), ([tiny, -tiny, tiny], true), ([1.0, 2.0, 3.0], false)];
    for size in [1.0, -1.0, small] {
        cases.extend([[size, 0.0, 0.0], [0.0, size, 0.0], [0.0, 0.0, size]].map(|v| (v, false)));
    }
    for (v, expected) in cases {
        bench.set_input(format!("v = {}", v.show()));
        if tested(v) != expected {
            let why = pick(
                "It is true only if all three components are tiny, whatever their signs.",
                "只有三个分量的绝对值都非常小，才应该返回 true。",
            );
            let symptom = (!expected && v.iter().sum::<f64>() < 0.0).then(|| {
                say!(
                    "A negative component passes for tiny: is `abs` missing? In C++ it must be `std::fabs`.",
                    "负的分量被当成了接近 0 的数。是不是漏了 `abs`？在 C++ 里要用 `std::fabs`。"
                )
            });
            let [got, expected] = [!expected, expected].map(|answer| answer.to_string());
            return Err(bench.failure(&got, &expected, why).with_symptom(symptom));
        }
    }
    Ok(())
}

pub fn ray(bench: &Bench, tested: &dyn Fn(Line) -> Line) -> Outcome {
    let line = bench.ray(LINE);
    bench.set_input(describe_ray(line));
    let got = tested(line);
    let why = pick(
        "A ray gives back the origin and direction that it was made of.",
        "从光线里读出的起点和方向，应该就是创建它时传入的那两个向量。",
    );
    let origin = bench.triple(Origin, got.origin, line.origin, why);
    origin.and(bench.triple(Direction, got.direction, line.direction, why))
}

pub fn ray_at(bench: &Bench, tested: &dyn Fn(Line, f64) -> Triple) -> Outcome {
    let line = bench.ray(LINE);
    NUMBERS.into_iter().try_for_each(|t| {
        bench.set_inputs(&[describe_ray(line), format!("t = {t}")]);
        let why =
            pick("It is origin + t * direction.", "光线在 t 处的点等于 origin + t * direction。");
        bench.triple(Whole, tested(line, t), triple::at(line, t), why)
    })
}
