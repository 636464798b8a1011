//! Slips that C++ allows and Rust does not. One is only told when its function has failed a test,
//! unless it is wrong whatever the input.

use raysteps::say;

use super::source::{Func, Slot, Source, Token, closing};
use crate::find::Roles;
use crate::model::names::Kind::{self, Count, Number, Record};
use crate::model::names::{HIT, SPHERE};
use crate::model::words::name_matches;

const CHANGES: [&str; 6] = ["+=", "-=", "*=", "/=", "++", "--"];

/// Something that the compiler has said about a line.
pub struct Warning<'a> {
    pub file: usize,
    pub line: usize,
    pub text: &'a str,
}

#[derive(PartialEq)]
pub struct Slip {
    pub line: usize,
    pub words: String,
    /// Whether the text alone shows that the program is wrong.
    pub is_certain: bool,
}

struct Review<'a> {
    function: &'a Func,
    source: &'a Source,
    roles: &'a Roles<'a>,
    warnings: &'a [Warning<'a>],
}

pub fn of(function: &Func, source: &Source, roles: &Roles, warnings: &[Warning]) -> Vec<Slip> {
    let review = Review { function, source, roles, warnings };
    let of_whole = [review.missing_return(), review.lost_material(), review.missing_override()];
    let of_whole = of_whole.into_iter().flatten();
    let at_each = function.body.tokens.iter().enumerate().filter_map(|(at, token)| {
        let possible = review.integer_abs(at).or_else(|| review.static_distribution(at));
        let (words, is_certain) = (review.shadowed_member(at))
            .or_else(|| review.integer_division(at))
            .or(possible.map(|words| (words, false)))?;
        Some(Slip { line: token.line, words, is_certain })
    });
    let mut slips: Vec<Slip> = of_whole
        .map(|(line, words)| Slip { line, words, is_certain: false })
        .chain(at_each)
        .collect();
    slips.dedup();
    slips
}

pub fn lacks_return(function: &Func, warnings: &[Warning]) -> bool {
    function.body.tokens.last().is_some_and(|end| is_warned(warnings, end, &["return-type"]))
}

fn is_warned(warnings: &[Warning], at: &Token, flags: &[&str]) -> bool {
    warnings.iter().any(|warning| {
        (warning.file, warning.line) == (at.file, at.line)
            && flags.iter().any(|flag| warning.text.contains(flag))
    })
}

impl Review<'_> {
    fn fields(&self) -> Vec<&Slot> {
        self.source.fields(&self.function.owner)
    }

    fn kind(&self, slot: &Slot) -> Kind {
        self.roles.kind(&self.source.lower_type(&slot.ty))
    }

    fn is_material(&self, slot: &Slot) -> bool {
        self.roles.may_be_material(&self.source.lower_type(&slot.ty))
    }

    fn missing_return(&self) -> Option<(usize, String)> {
        let (line, name) = (self.function.body.tokens.last()?.line, &self.function.name);
        lacks_return(self.function, self.warnings).then(|| {
            let words = say!(
                "`{name}` can reach its end without a `return`. Every path needs one, such as `return false;`.",
                "`{name}` 可能走到末尾也没有执行 `return`。每条路径都要有，比如 `return false;`。"
            );
            (line, words)
        })
    }

    /// A sphere that does not keep its material, or does not hand it to the record.
    fn lost_material(&self) -> Option<(usize, String)> {
        let Func { name, owner, parameters, body, line, .. } = self.function;
        let own = &self.fields().into_iter().find(|field| self.is_material(field))?.name;
        if self.function.is_constructor() {
            let given = &parameters.iter().find(|slot| self.is_material(slot))?.name;
            let words = say!(
                "the constructor never stores its material, so the pointer stays null. Add `{own}({given})` to its initialisers.",
                "构造函数没有把材质存下来，所以指针一直是空的。请在初始化列表里加上 `{own}({given})`。"
            );
            return (!body.has(given) && !body.has(own)).then_some((*line, words));
        }
        let record = parameters.iter().find(|slot| self.kind(slot) == Record)?;
        let held = &self
            .source
            .fields(&record.ty.core().name)
            .into_iter()
            .find(|it| self.is_material(it))?
            .name;
        let words = say!(
            "the record's material is never set, so `ray_color` follows a null pointer. Add `{}.{held} = {own};`.",
            "没有给记录设置材质，所以 `ray_color` 用到的是空指针。请加上 `{}.{held} = {own};`。",
            record.name
        );
        (name_matches(owner, SPHERE) && name_matches(name, HIT) && !body.has(own))
            .then_some((*line, words))
    }

    fn missing_override(&self) -> Option<(usize, String)> {
        let (source, own) = (self.source, self.function);
        let bases = source.lineage(&own.owner).into_iter().skip(1);
        let is_inherited = |other: &&Func| bases.clone().any(|base| base.name == other.owner);
        let mut inherited = source.functions.iter().filter(is_inherited);
        let base = inherited.find(|base| base.name == own.name && base.is_const != own.is_const)?;
        let words = say!(
            "only one of this and `{0}` is `const`, so it does not override it and is never called. Make them alike, and add `override`.",
            "它和 `{0}` 只有一个带 `const`，所以没有构成重写，永远不会被调用。请把两者写成一样，并加上 `override`。",
            base.full_name()
        );
        Some((own.line, words))
    }

    /// A variable or a parameter that takes the value that was meant for a field of its name.
    fn shadowed_member(&self, at: usize) -> Option<(String, bool)> {
        let Func { body, parameters, .. } = self.function;
        let (before, name) = (body.text(at, -1), body.text(at, 0));
        let field =
            self.fields().into_iter().find(|it| it.name == name && at > body.initialisers)?;
        let is_declared = body.tokens[at - 1].is_name()
            && !["else", "return"].contains(&before)
            && ["=", "("].contains(&body.text(at, 1));
        let is_self_assigned = parameters.iter().any(|slot| slot.name == name)
            && !body.is_of_another(at)
            && (1..=3).map(|n| body.text(at, n)).eq(["=", name, ";"])
            && before != "->";
        let words = if is_declared {
            say!(
                "`{before} {name}` makes a new variable that hides the member `{name}`, which is never set. Drop the type: `{name} = …;`.",
                "`{before} {name}` 定义了一个新变量，遮住了成员 `{name}`，成员本身并没有被赋值。请去掉类型，写成 `{name} = …;`。"
            )
        } else {
            say!(
                "the parameter `{name}` hides the member, which is never set. Write `this->{name} = {name};`.",
                "参数 `{name}` 遮住了同名成员，成员并没有被赋值。请写成 `this->{name} = {name};`。"
            )
        };
        // An object may be filled in by its methods, which we cannot see.
        let is_number = matches!(self.kind(field), Number | Count);
        ((is_declared || is_self_assigned) && self.is_read_but_never_set(field))
            .then_some((words, is_number && field.default.is_none()))
    }

    /// Whether another method reads this field, and nothing but the one line at hand may set it.
    fn is_read_but_never_set(&self, field: &Slot) -> bool {
        let (source, own, name) = (self.source, self.function, &*field.name);
        let members = source.members(&own.owner).map(|(_, other)| other);
        let others: Vec<&Func> = members.filter(|other| !std::ptr::eq(*other, own)).collect();
        let changes_it = |Func { body, .. }: &Func| {
            [".", "->"].iter().any(|dot| body.has_run(&[dot, name, "="]))
                || CHANGES.iter().any(|sign| body.has_run(&[name, sign]))
                || ["++", "--"].iter().any(|sign| body.has_run(&[sign, name]))
        };
        let may_be_set = own.body.runs(&[name]).iter().any(|at| *at < own.body.initialisers)
            || own.body.values_of(name).len() > 1
            || others.iter().any(|other| other.body.assigns(name))
            || source.functions.iter().any(changes_it);
        !may_be_set && others.iter().any(|other| other.reads(field))
    }

    fn integer_division(&self, at: usize) -> Option<(String, bool)> {
        let Func { body, parameters, .. } = self.function;
        let [left, slash, right] = [-1, 0, 1].map(|offset| body.text(at, offset));
        let is_whole = |text: &str| {
            let mut slots = parameters.iter().chain(self.fields());
            text.parse::<u32>().is_ok()
                || body.has_run(&["int", text])
                || slots.find(|slot| slot.name == text).is_some_and(|slot| self.kind(slot) == Count)
        };
        if slash != "/" || !is_whole(left) || !is_whole(right) {
            return None;
        }
        // In `2.0 * a / b` and `(double) a / b` the left side is no longer whole.
        let stands_alone = !["*", "/", ")", ".", "->"].contains(&body.text(at, -2))
            && !["(", "[", ".", "->"].contains(&body.text(at, 2));
        let is_kept_whole = body.text(at, -2) == "=" && is_whole(body.text(at, -3));
        let literals = left.parse::<u32>().ok().zip(right.parse::<u32>().ok());
        let is_exact = literals.is_some_and(|(a, b)| a.checked_rem(b) == Some(0));
        let mended = if left.parse::<u32>().is_ok() {
            format!("{left}.0")
        } else {
            format!("double({left})")
        };
        let words = say!(
            "`{left} / {right}` is an integer division, which drops the fraction. Write `{mended} / {right}`.",
            "`{left} / {right}` 是整数除法，小数部分会被丢掉。请写成 `{mended} / {right}`。"
        );
        // Nobody means 0 by writing `1 / 2`, or by dividing 1 by the number of samples.
        let is_certain = literals.is_some_and(|(a, b)| a < b)
            || (left == "1" && name_matches(right, "samples|spp"));
        (stands_alone && !is_kept_whole && !is_exact).then_some((words, is_certain))
    }

    /// Which `abs` is called depends on the headers, so the compiler must say.
    fn integer_abs(&self, at: usize) -> Option<String> {
        let token = &self.function.body.tokens[at];
        (token == "abs" && is_warned(self.warnings, token, &["float-conversion", "absolute-value"])).then(|| say!(
            "this `abs` is the one for integers, which turns 0.9 into 0. Write `std::fabs`.",
            "这里的 `abs` 是整数版本，会把 0.9 变成 0。请改用 `std::fabs`。"
        ))
    }

    fn static_distribution(&self, at: usize) -> Option<String> {
        let Func { body, parameters, .. } = self.function;
        let rest = body.tokens.get(at..).filter(|rest| &rest[0] == "static")?;
        let open = rest.iter().position(|token| token.is_any(&["(", "{", ";"]))?;
        let (declared, arguments) = rest[..closing(rest, open)].split_at(open);
        let is_parameter = |name: &str| parameters.iter().any(|slot| slot.name == name);
        (declared.iter().any(|token| token.text.ends_with("_distribution"))
            && arguments.iter().any(|token| is_parameter(&token.text)))
        .then(|| say!(
            "a `static` distribution is made once, so it keeps the first range that it is given. Drop `static` from it, and keep it on the generator.",
            "`static` 的分布只会构造一次，所以一直沿用第一次传入的范围。请去掉它的 `static`，生成器上的那个要保留。"
        ))
    }
}
