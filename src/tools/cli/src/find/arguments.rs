//! The arguments that a test has to offer, and which parameter gets which.

use super::roles::Roles;
use crate::model::names::Kind::{self, Count, Number, Record, Vector};
use crate::model::names::{COLOR, DIRECTION, FUZZ, ORIGIN};
use crate::model::words::name_matches;
use crate::model::{Ty, Variable};

/// What an argument is, before it is turned into a value of the learner's types.
#[derive(Clone, PartialEq)]
pub enum ArgumentKind {
    /// A number, a flag, a `Triple` or a `Line`.
    Plain(Kind),
    /// A value that the learner's own code has made.
    Made(Ty),
    /// One sphere, to be made from the test's `ball`.
    Sphere,
    /// A world, to be made from the test's `balls`.
    World,
    /// The writer's material, to be made from `ball`.
    Material,
    /// A stream to write to, for a parameter of just this type.
    Stream(Ty),
}

/// Something that a test can pass.
#[derive(Clone)]
pub struct Argument {
    pub kind: ArgumentKind,
    /// An expression that every language reads alike, such as `ball.center` or `triple(1.0, 1.0, 1.0)`.
    pub code: String,
    /// The pattern for the name of a parameter that wants it.
    pub names: &'static str,
    /// Whether a parameter of any other name may have it, by its place in the order.
    pub goes_by_order: bool,
    pub is_taken: bool,
}

/// The arguments that are offered to one call, in the order that the book passes them.
#[derive(Clone, Default)]
pub struct Arguments(pub Vec<Argument>);

impl Argument {
    /// One that a parameter's type alone asks for.
    pub fn new(kind: ArgumentKind, code: &str) -> Argument {
        Argument { kind, code: code.into(), names: "", goes_by_order: true, is_taken: false }
    }

    /// A plain value, for a parameter of one of these names or else for the next of its kind.
    pub fn plain(kind: Kind, code: &str, names: &'static str) -> Argument {
        Argument { names, ..Argument::new(ArgumentKind::Plain(kind), code) }
    }

    /// A plain value that only a parameter of one of these names may have.
    pub fn named(kind: Kind, code: &str, names: &'static str) -> Argument {
        Argument { goes_by_order: false, ..Argument::plain(kind, code, names) }
    }

    pub fn sphere() -> Argument {
        Argument::new(ArgumentKind::Sphere, "ball")
    }

    pub fn world() -> Argument {
        Argument::new(ArgumentKind::World, "balls")
    }

    pub fn material() -> Argument {
        Argument::new(ArgumentKind::Material, "ball")
    }

    /// Whether it can be turned into a value of this type.
    pub fn suits(&self, ty: &Ty, roles: &Roles) -> bool {
        match &self.kind {
            ArgumentKind::Plain(own) => *own == roles.kind(ty),
            ArgumentKind::Made(own) if roles.kind(own) == Record => roles.kind(ty) == Record,
            ArgumentKind::Made(own) if !roles.is_material(own) => ty.core().id() == own.id(),
            ArgumentKind::Made(_) | ArgumentKind::Material => roles.is_material(ty),
            ArgumentKind::Sphere => roles.holds_sphere(ty) && !roles.is_list(ty),
            ArgumentKind::World => {
                roles.is_list(ty) || (roles.holds_sphere(ty) && !roles.is_one_sphere(ty))
            }
            ArgumentKind::Stream(own) => own == ty,
        }
    }
}

impl Arguments {
    pub fn of(arguments: impl IntoIterator<Item = Argument>) -> Arguments {
        Arguments(arguments.into_iter().collect())
    }

    /// What a ray is made from, given the code of a `Line`.
    pub fn for_ray(line: &str) -> Arguments {
        Arguments::of([
            Argument::plain(Vector, &format!("{line}.origin"), ORIGIN),
            Argument::plain(Vector, &format!("{line}.direction"), DIRECTION),
        ])
    }

    /// What the sphere of `ball` is made from.
    pub fn for_sphere() -> Arguments {
        Arguments::of([
            Argument::plain(Vector, "ball.center", "center|centre|cen|origin|pos|position"),
            Argument::plain(Number, "ball.radius", "radius|r|rad"),
            Argument::named(Vector, "ball.color", COLOR),
            Argument::material(),
        ])
    }

    /// What matte, metal or glass is made from. The first is the setting that it cannot do without.
    pub fn for_material(which: Option<usize>) -> Arguments {
        let color = Argument::plain(Vector, "ball.color", COLOR);
        match which {
            Some(0) => Arguments::of([color]),
            Some(1) => Arguments::of([color, Argument::plain(Number, "ball.fuzz", FUZZ)]),
            _ => Arguments::of([
                Argument::plain(Number, "ball.index", "index|ir|ior|ri|idx|refraction|eta"),
                Argument::plain(Vector, "triple(1.0, 1.0, 1.0)", COLOR),
                Argument::named(Number, "0.0", FUZZ),
            ]),
        }
    }

    /// Whether the argument with this code has been passed to anything.
    pub fn gave(&self, code: &str) -> bool {
        self.0.iter().any(|argument| argument.is_taken && argument.code == code)
    }

    /// How many have been passed.
    pub fn taken(&self) -> usize {
        self.0.iter().filter(|argument| argument.is_taken).count()
    }

    /// The argument for each parameter: by its name where that tells, and otherwise in order.
    pub fn assign(&mut self, parameters: &[Variable], roles: &Roles) -> Vec<Option<Argument>> {
        let mut assigned: Vec<_> =
            parameters.iter().map(|it| self.take_by_name(it, roles)).collect();
        for (parameter, place) in parameters.iter().zip(&mut assigned) {
            if place.is_none() && !is_named_as_result(parameter) {
                *place = self.take(|it| it.goes_by_order && it.suits(&parameter.ty, roles));
            }
        }
        assigned
    }

    /// The argument that this parameter's name asks for. An object is asked for by its type alone.
    pub fn take_by_name(&mut self, parameter: &Variable, roles: &Roles) -> Option<Argument> {
        let is_named = |argument: &Argument| name_matches(&parameter.name, argument.names);
        let is_plain = |argument: &Argument| matches!(argument.kind, ArgumentKind::Plain(_));
        // A number may be kept as an integer, or a count as a float.
        let is_other_number = |argument: &Argument| {
            matches!(argument.kind, ArgumentKind::Plain(Number | Count))
                && matches!(roles.kind(&parameter.ty), Number | Count)
        };
        self.take(|it| (!is_plain(it) || is_named(it)) && it.suits(&parameter.ty, roles))
            .or_else(|| self.take(|it| is_other_number(it) && is_named(it)))
    }

    /// The first such argument that has not been passed yet.
    pub fn take(&mut self, is_wanted: impl Fn(&Argument) -> bool) -> Option<Argument> {
        let argument = self.0.iter_mut().find(|it| !it.is_taken && is_wanted(it))?;
        argument.is_taken = true;
        Some(argument.clone())
    }
}

fn is_named_as_result(parameter: &Variable) -> bool {
    parameter.ty.is_writable()
        && name_matches(&parameter.name, "scattered|refracted|attenuation|result")
}
