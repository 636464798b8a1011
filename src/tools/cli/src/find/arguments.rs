//! What a test has to give, and which parameter gets what.

use crate::find::roles::{Cast, Kind};
use crate::model::words::says;
use crate::rust::source::{Slot, Ty};

#[derive(Clone, PartialEq)]
pub enum Stuff {
    /// An `f64`, a `u32`, a `bool`, a `Triple` or a `Line`.
    Plain(Kind),
    /// A value that the learner's own code has made.
    Made(Ty),
    /// One sphere, from a `Ball`.
    Ball,
    /// A world, from a slice of those.
    Balls,
    /// The writer's material, from a `Ball`.
    Material,
    /// Something to write to.
    Paper,
}

#[derive(Clone)]
pub struct Given {
    pub stuff: Stuff,
    pub code: String,
    /// What a parameter for it is called, as a pattern.
    pub names: &'static str,
    /// Whether a parameter of any other name may have it, by its place in the order.
    pub goes_by_order: bool,
    pub is_taken: bool,
}

/// In the order that the book passes them.
#[derive(Clone, Default)]
pub struct Pool(pub Vec<Given>);

impl Given {
    pub fn new(stuff: Stuff, code: &str) -> Given {
        Given { stuff, code: code.into(), names: "", goes_by_order: true, is_taken: false }
    }

    pub fn plain(kind: Kind, code: &str, names: &'static str) -> Given {
        Given { names, ..Given::new(Stuff::Plain(kind), code) }
    }

    /// One that only a parameter of the right name may have.
    pub fn named(kind: Kind, code: &str, names: &'static str) -> Given {
        Given { goes_by_order: false, ..Given::plain(kind, code, names) }
    }

    pub fn suits(&self, ty: &Ty, cast: &Cast) -> bool {
        let kind = cast.kind(ty);
        match &self.stuff {
            Stuff::Plain(Kind::Count) if kind == Kind::Number => {
                !self.goes_by_order || self.names.contains("samples")
            }
            Stuff::Plain(own) => *own == kind,
            Stuff::Made(own) if cast.kind(own) == Kind::Record => kind == Kind::Record,
            Stuff::Made(own) if !cast.is_material(own) => ty.core().id() == own.id(),
            Stuff::Made(_) | Stuff::Material => cast.is_material(ty),
            Stuff::Ball => cast.holds_sphere(ty) && !cast.is_list(ty),
            Stuff::Balls => cast.is_list(ty) || (cast.holds_sphere(ty) && !cast.is_one_sphere(ty)),
            Stuff::Paper => {
                let is_bytes =
                    matches!(ty.core().element(), Some(Ty::Integer(name)) if name == "u8");
                let is_writer = |bound: &Ty| bound.foreign_name() == "Write";
                let is_stream = ["File", "Stdout", "StdoutLock", "BufWriter"]
                    .contains(&ty.core().foreign_name());
                is_bytes
                    || is_stream
                    || kind == Kind::Text
                    || ty.core().bounds().iter().any(is_writer)
            }
        }
    }
}

impl Pool {
    pub fn of<const N: usize>(givens: [Given; N]) -> Pool {
        Pool(givens.into())
    }

    pub fn has_record(&self, cast: &Cast) -> bool {
        self.0
            .iter()
            .any(|given| matches!(&given.stuff, Stuff::Made(ty) if cast.kind(ty) == Kind::Record))
    }

    /// Whether the one with this code has been given to anything.
    pub fn gave(&self, code: &str) -> bool {
        self.0.iter().any(|given| given.is_taken && given.code == code)
    }

    pub fn taken(&self) -> usize {
        self.0.iter().filter(|given| given.is_taken).count()
    }

    /// Names count first, and what is left goes by order.
    pub fn share_out(&mut self, slots: &[Slot], cast: &Cast) -> Vec<Option<Given>> {
        let mut shares: Vec<_> = slots.iter().map(|slot| self.take_by_name(slot, cast)).collect();
        for (slot, share) in slots.iter().zip(&mut shares).filter(|pair| pair.1.is_none()) {
            *share = self.take(|given| given.goes_by_order && given.suits(&slot.ty, cast));
        }
        shares
    }

    /// What has no names, such as a material, is known by its type alone.
    pub fn take_by_name(&mut self, slot: &Slot, cast: &Cast) -> Option<Given> {
        let is_known = |given: &Given| {
            !matches!(given.stuff, Stuff::Plain(_)) || says(&slot.name, given.names)
        };
        self.take(|given| is_known(given) && given.suits(&slot.ty, cast))
    }

    pub fn take(&mut self, is_wanted: impl Fn(&Given) -> bool) -> Option<Given> {
        let given = self.0.iter_mut().find(|given| !given.is_taken && is_wanted(given))?;
        given.is_taken = true;
        Some(given.clone())
    }
}
