//! The languages in which a learner is spoken to.

/// A language for messages. Ids and JSON field names are the same in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// The language of the code and the manual.
    #[default]
    English,
}
