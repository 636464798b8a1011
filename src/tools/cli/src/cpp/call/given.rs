//! What a test has to give, and which parameter gets which.

use crate::cpp::cast::Cast;
use crate::cpp::source::Slot;
use crate::model::names::Kind::{self, Count, Number};
use crate::model::words::says;

#[derive(Clone)]
pub struct Given {
    pub kind: Kind,
    /// A plain value, or for an object a pointer to it.
    pub code: String,
    /// The class of an object that has been made already.
    pub class: Option<String>,
    names: &'static str,
    /// Whether it may go to a parameter that has none of those names.
    goes_by_order: bool,
    pub is_used: bool,
}

impl Given {
    pub fn plain(kind: Kind, code: &str, names: &'static str) -> Given {
        Given { goes_by_order: true, ..Given::named(kind, code, names) }
    }

    pub fn named(kind: Kind, code: &str, names: &'static str) -> Given {
        Given { kind, code: code.into(), class: None, names, goes_by_order: false, is_used: false }
    }

    pub fn object(class: &str, pointer: &str) -> Given {
        Given { class: Some(class.into()), ..Given::plain(Kind::Other, pointer, "") }
    }

    /// A `std::vector` or an array that is ready to be handed over.
    pub fn container(code: &str) -> Given {
        Given::plain(Kind::Other, code, "")
    }

    fn suits(&self, slot: &Slot, cast: &Cast) -> bool {
        let is_numeric = |kind| matches!(kind, Number | Count);
        let kind = cast.kind(&slot.ty);
        match &self.class {
            Some(class) => cast.accepts(&slot.ty, class),
            None if self.kind == Kind::Other => slot.ty.element().is_some(),
            None => kind == self.kind || (is_numeric(kind) && is_numeric(self.kind)),
        }
    }
}

/// Whether a given is meant for a slot that it suits.
type Rule<'a> = &'a dyn Fn(&Given, &Slot) -> bool;

#[derive(Clone, Default)]
pub struct Pool(pub Vec<Given>);

impl Pool {
    pub fn of(givens: impl IntoIterator<Item = Given>) -> Pool {
        Pool(givens.into_iter().collect())
    }

    pub fn gave(&self, code: &str) -> bool {
        self.0.iter().any(|given| given.is_used && given.code == code)
    }

    /// What each slot gets: by its name where that tells, and otherwise in order.
    pub fn deal(&mut self, slots: &[&Slot], cast: &Cast) -> Vec<Option<Given>> {
        let mut dealt = vec![None; slots.len()];
        let rules: [Rule; 3] = [
            &|given, slot| says(&slot.name, given.names) && given.kind == cast.kind(&slot.ty),
            &|given, slot| says(&slot.name, given.names),
            &|given, slot| given.goes_by_order && !is_result(slot),
        ];
        for is_meant in rules {
            for (slot, place) in slots.iter().zip(&mut dealt).filter(|pair| pair.1.is_none()) {
                let mut unused = self.0.iter_mut().filter(|given| !given.is_used);
                if let Some(given) = unused.find(|g| g.suits(slot, cast) && is_meant(g, slot)) {
                    given.is_used = true;
                    *place = Some(given.clone());
                }
            }
        }
        dealt
    }
}

fn is_result(slot: &Slot) -> bool {
    slot.ty.is_writable() && says(&slot.name, "scattered|refracted|attenuation|result")
}
