//! The designs that a function's tokens show, which look alike in Rust and in C++.

use crate::model::names::Kind::{self, Count, Flag, Number, Ray, Vector};
use crate::model::names::RANDOM;
use crate::model::words::says;
use raysteps_probe::probe::Design;
use raysteps_probe::{Definition, reach};

const UNIT: &str = "unit|normalize|normalise|normalized|norm !rand|disk|sphere|square";
const LENGTH: &str = "len|length|lenght|mag|magnitude !sq|sqr|square|2|focal";
const ROULETTE: &str = "roulette|russian|rr|survive|survival|terminate";
const GENERATOR: &str = "rng|gen|generator|engine";

/// One of the learner's functions.
pub struct Body<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    pub inputs: Vec<Kind>,
    pub output: Kind,
    pub tokens: Vec<&'a str>,
}

/// All of them, in the order of the outline.
pub struct Bodies<'a> {
    pub functions: Vec<Body<'a>>,
    pub outline: &'a [Definition],
}

impl<'a> Body<'a> {
    /// The token this far from that place, which is empty beyond either end.
    pub fn token(&self, at: usize, offset: isize) -> &'a str {
        at.checked_add_signed(offset).and_then(|at| self.tokens.get(at)).unwrap_or(&"")
    }

    fn calls(&self, pattern: &str) -> bool {
        self.tokens.windows(2).any(|run| run[1] == "(" && says(run[0], pattern))
    }

    /// By calling what does, or by dividing by a length.
    fn makes_a_unit_vector(&self) -> bool {
        let takes_length = self.calls(LENGTH) || (self.inputs == [Vector] && self.calls("sqrt"));
        self.calls(UNIT) || (takes_length && self.tokens.iter().any(|t| ["/", "/="].contains(t)))
    }

    /// By anything but 2, which is the sky's.
    fn divides(&self) -> bool {
        let is_two = |token: &str| token.trim_end_matches(['.', '0', 'f']) == "2";
        let is_division = |run: &[&str]| ["/", "/="].contains(&run[0]) && !is_two(run[1]);
        self.tokens.windows(2).any(is_division) || self.calls("recip|div|divide")
    }
}

impl Bodies<'_> {
    /// Whether this maker of rays makes their directions unit, itself or through a helper.
    pub fn makes_unit_rays(&self, maker: usize) -> bool {
        let is_helper = |own: usize| {
            let Body { name, output, .. } = &self.functions[own];
            matches!(output, Vector | Ray) && !says(name, RANDOM) && !says(name, "disk|disc")
        };
        let helpers =
            reach(self.outline, &[maker], is_helper).into_iter().filter(|f| is_helper(*f));
        helpers.chain([maker]).any(|own| self.functions[own].makes_a_unit_vector())
    }

    /// Whether a caller of this `ray_color` does. That does much else, so only a statement that
    /// names a ray or a direction counts.
    pub fn is_given_unit_rays(&self, ray_color: usize) -> bool {
        let makes_unit = |name: &&str| {
            let mut named = self.functions.iter().filter(|own| own.name == *name);
            says(name, UNIT) || named.any(|own| own.inputs == [Vector] && own.makes_a_unit_vector())
        };
        let is_caller =
            |own: &usize| *own != ray_color && self.outline[*own].calls.contains(&ray_color);
        let callers = (0..self.functions.len()).filter(is_caller).map(|own| &self.functions[own]);
        callers.flat_map(|own| own.tokens.split(|token| *token == ";")).any(|statement| {
            statement.iter().any(|token| says(token, "ray|dir|direction"))
                && statement.windows(2).any(|run| run[1] == "(" && makes_unit(&run[0]))
        })
    }

    /// What this `ray_color` shows of a Russian roulette.
    pub fn roulette(&self, ray_color: usize) -> Vec<Design> {
        let is_part = |own: &usize| {
            let Body { name, output, .. } = &self.functions[*own];
            says(name, ROULETTE)
                || (*output == Flag && self.is_random(*own) && !self.takes_ray(*own))
        };
        let helpers = self.outline[ray_color].calls.iter().copied().filter(is_part);
        let parts: Vec<&Body> = helpers.chain([ray_color]).map(|f| &self.functions[f]).collect();
        if !parts.iter().any(|body| (0..body.tokens.len()).any(|at| self.draws_number(body, at))) {
            Vec::new()
        } else if parts.iter().any(|body| body.divides()) {
            vec![Design::Roulette]
        } else {
            vec![Design::Roulette, Design::NoDivision]
        }
    }

    fn takes_ray(&self, function: usize) -> bool {
        self.functions[function].inputs.contains(&Ray)
    }

    /// Whether it is named as random, or it or anything that it calls has such a word.
    fn is_random(&self, function: usize) -> bool {
        let all = reach(self.outline, &[function], |_| true).into_iter().chain([function]);
        let mut words = all.flat_map(|own| &self.functions[own].tokens);
        says(self.functions[function].name, RANDOM) || words.any(|word| says(word, "rand|rng"))
    }

    /// Whether this token starts a call that gives one random number, and not a random point.
    fn draws_number(&self, body: &Body, at: usize) -> bool {
        let [owner, name, next, argument] = [-2, 0, 1, 2].map(|offset| body.token(at, offset));
        let own: Vec<usize> =
            (0..self.functions.len()).filter(|own| self.functions[*own].name == name).collect();
        let is_own_draw = |own: &usize| {
            matches!(self.functions[*own].output, Number | Count | Flag)
                && !self.takes_ray(*own)
                && self.is_random(*own)
        };
        let is_a_librarys =
            own.is_empty() || owner == "rand" || (says(owner, "rng") && name == "random");
        // As in `fastrand::f64()`, `rng.gen()` and `distribution(engine)`, but not `rand::rng()`.
        let is_librarys_draw = match next {
            "::" => says(name, "rand|gen") && ["<", "f32", "f64"].contains(&argument),
            _ => says(name, "rand|gen !rng") || says(argument, GENERATOR),
        };
        ["(", "::"].contains(&next)
            && (own.iter().any(is_own_draw) || (is_a_librarys && is_librarys_draw))
    }
}
