//! Mechanical slips in the corpus's tracer, without a build for each (mutant schemata).
//!
//! Every operation on a vector, and every value that goes through [`number`] or [`choice`], knows
//! the place that it was called from. A mutation spoils the result at one place, or at all of them
//! as a slip inside that operation would.

use std::cell::{Cell, RefCell};
use std::panic::Location;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Scale,
    Negate,
    Dot,
    Cross,
    Unit,
    Number,
    Choice,
}

/// A line and a column of `tracer.rs`.
type Place = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mutation {
    pub operation: Operation,
    /// `None` inside the operation itself.
    pub place: Option<Place>,
    /// Which of the operation's ways of going wrong.
    pub way: usize,
}

#[derive(Clone, Copy)]
enum Mode {
    Sound,
    Listing,
    Mutated(Mutation),
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Sound) };
    static MET: RefCell<Vec<(Operation, Place)>> = const { RefCell::new(Vec::new()) };
}

const TRACER: &str = include_str!("tracer.rs");

impl Operation {
    /// How many ways it can go wrong where it is called, and how many inside.
    fn ways(self) -> [usize; 2] {
        match self {
            Operation::Add | Operation::Subtract => [3, 6],
            Operation::Multiply | Operation::Scale => [2, 6],
            Operation::Negate => [1, 3],
            Operation::Dot => [2, 6],
            Operation::Cross => [1, 6],
            Operation::Unit => [2, 3],
            Operation::Number => [5, 0],
            Operation::Choice => [3, 0],
        }
    }

    /// The mutation, if there is one, that spoils this call.
    #[track_caller]
    #[inline(always)]
    pub fn mutation(self) -> Option<Mutation> {
        match MODE.get() {
            Mode::Sound => None,
            Mode::Mutated(own) if own.operation != self => None,
            _ => self.mutation_at(Location::caller()),
        }
    }

    /// Kept apart, so that a sound render pays next to nothing.
    #[inline(never)]
    fn mutation_at(self, caller: &Location) -> Option<Mutation> {
        let place =
            || caller.file().ends_with("tracer.rs").then(|| (caller.line(), caller.column()));
        match MODE.get() {
            Mode::Mutated(own) => (own.place.is_none() || own.place == place()).then_some(own),
            Mode::Listing => {
                let call = place().map(|place| (self, place));
                MET.with_borrow_mut(|met| met.extend(call.filter(|call| !met.contains(call))));
                None
            }
            Mode::Sound => None,
        }
    }
}

impl Mutation {
    /// Every mutation of the code that `work` runs.
    pub fn all_in(work: impl FnOnce()) -> Vec<Mutation> {
        MODE.set(Mode::Listing);
        work();
        MODE.set(Mode::Sound);
        let mut all = Vec::new();
        for (operation, place) in MET.take() {
            for (place, ways) in [Some(place), None].into_iter().zip(operation.ways()) {
                let own = (0..ways).map(|way| Mutation { operation, place, way });
                all.extend(own.filter(|one| !all.contains(one)).collect::<Vec<_>>());
            }
        }
        all
    }

    /// What `work` gives with this mutation.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        MODE.set(Mode::Mutated(self));
        let result = work();
        MODE.set(Mode::Sound);
        result
    }

    /// The name of the tracer's function that it lies in, or `None` for a vector's operation.
    pub fn function(self) -> Option<&'static str> {
        let above = TRACER.lines().take(self.place?.0 as usize);
        let definition = above.filter_map(|line| line.strip_prefix("    fn ")).last()?;
        definition.split('(').next()
    }
}

/// The value, unless it is the one that has been spoiled.
#[track_caller]
#[inline]
pub fn number(value: f64) -> f64 {
    let spoiled = |own: Mutation| [-value, 2.0 * value, value / 2.0, value * value, 0.0][own.way];
    Operation::Number.mutation().map_or(value, spoiled)
}

/// The same for a condition.
#[track_caller]
#[inline]
pub fn choice(holds: bool) -> bool {
    Operation::Choice.mutation().map_or(holds, |own| [!holds, true, false][own.way])
}
