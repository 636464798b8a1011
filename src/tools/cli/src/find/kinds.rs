//! What each type is to the tests: a number, a vector, a ray, a hit record, or something else.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::model::names::{DIRECTION, Kind, MATERIALS, NORMAL, ORIGIN};
use crate::model::words::{name_is, name_matches};
use crate::model::{Func, Program, Ty};

/// How far one type is followed into another, since a type may hold itself.
pub const MOST_NESTING: usize = 4;
const GENERATOR: &str = "rng|rand|sampler|generator|pcg|xoshiro|xorshift|lcg|chacha";
const RECORD: &str =
    "hit|hits|record|rec|hitrecord|info|intersect|isect|contact|collision|interaction";

/// Tells the kind of any type from its name and its fields.
pub struct Kinds<'a> {
    program: &'a Program,
    /// Every rule asks about the same few types, many times over.
    known: RefCell<HashMap<Ty, Kind>>,
}

impl<'a> Kinds<'a> {
    pub fn new(program: &'a Program) -> Kinds<'a> {
        Kinds { program, known: RefCell::default() }
    }

    /// The kind of the type behind any references and pointers.
    pub fn of(&self, ty: &Ty) -> Kind {
        let known = self.known.borrow().get(ty.core()).copied();
        known.unwrap_or_else(|| {
            let kind = self.within(ty, MOST_NESTING);
            self.known.borrow_mut().insert(ty.core().clone(), kind);
            kind
        })
    }

    /// The kinds of a function's parameters, but for a random number generator.
    pub fn inputs(&self, function: &Func) -> Vec<Kind> {
        let kinds = function.parameters.iter().map(|parameter| self.of(&parameter.ty));
        kinds.filter(|kind| *kind != Kind::Generator).collect()
    }

    fn is_named(&self, ty: &Ty, pattern: &str) -> bool {
        ty.bounds().iter().chain([ty]).any(|ty| name_matches(self.program.name_of(ty), pattern))
    }

    fn within(&self, ty: &Ty, nesting: usize) -> Kind {
        let ty = ty.core();
        let is_named = |pattern| self.is_named(ty, pattern);
        let is_no_number = |ty: &&Ty| !matches!(ty, Ty::Float(_));
        match ty {
            Ty::Float(_) => Kind::Number,
            Ty::Integer(_) => Kind::Count,
            Ty::Bool => Kind::Flag,
            Ty::Text => Kind::Text,
            _ if is_named(GENERATOR) => Kind::Generator,
            Ty::Foreign(..) if is_named("mt|engine") => Kind::Generator,
            // A library's vector, such as `Vec3A`, `Vector3D` or `dvec3`.
            Ty::Foreign(..) if ty.foreign_name().trim_end_matches(['A', 'D']).ends_with('3') => {
                Kind::Vector
            }
            Ty::Foreign(..) | Ty::Generic(..) | Ty::Dynamic(_) if is_named("range|fn") => {
                Kind::Range
            }
            Ty::Generic(..) if is_named("write") => Kind::Other,
            Ty::Generic(..) if !self.program.implementors(ty).iter().any(is_no_number) => {
                Kind::Number
            }
            _ if nesting == 0 || is_named("camera") => Kind::Other,
            _ => self.by_parts(ty, nesting),
        }
    }

    fn by_parts(&self, ty: &Ty, nesting: usize) -> Kind {
        use Kind::{Number, Vector};
        let (parts, is_named) = (self.program.parts(ty), |pattern| self.is_named(ty, pattern));
        let kinds: Vec<Kind> =
            parts.iter().map(|part| self.within(&part.ty, nesting - 1)).collect();
        let has = |kind, pattern| {
            let mut both = parts.iter().zip(&kinds);
            both.any(|(part, own)| *own == kind && name_matches(&part.name, pattern))
        };
        let vectors = kinds.iter().filter(|kind| **kind == Vector).count();
        let has_rays_fields = has(Vector, ORIGIN) && has(Vector, DIRECTION) && !is_named("light");
        let is_ray =
            (vectors == 2 && kinds.len() <= 4 && (is_named("ray !hit") || has_rays_fields))
                || (vectors >= 2 && name_is(self.program.name_of(ty), "ray|d|t"));
        let is_range = ty.id().is_none()
            || is_named("interval|range|bounds")
            || (has(Number, "min") && has(Number, "max"));
        match kinds[..] {
            [Number, Number, Number]
                if has(Number, "0|x|r|red") || is_named("vec|vector|point|color|colour") =>
            {
                Vector
            }
            [Vector] if !self.is_a_surface(ty) => Vector,
            [Number, Number] if is_range => Kind::Range,
            _ if is_ray => Kind::Ray,
            _ if has(Vector, NORMAL) && (is_named(RECORD) || has(Number, "t|dist|root")) => {
                Kind::Record
            }
            _ => Kind::Other,
        }
    }

    /// A struct that only holds a colour is a vector, unless it is a material or a texture.
    fn is_a_surface(&self, ty: &Ty) -> bool {
        let scatters = |(_, method): (_, &Func)| name_matches(&method.name, "scatter|bounce");
        self.is_named(ty, "material|metal|mirror|texture|light|solid")
            || self.is_named(ty, MATERIALS[0])
            || self.program.functions_of(ty).any(scatters)
    }
}
