//! What is known of a picture beside its pixels.

use super::code::Code;
use super::target::Target;

/// What a picture is judged against.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The step or chapter that the picture should be. Without one, any correct step passes.
    pub target: Option<Target>,
    /// The result of the function tests, for `raysteps test`. Not part of the API.
    #[doc(hidden)]
    pub code: Option<Code>,
    /// How far the search goes, for `raysteps test`. Not part of the API.
    #[doc(hidden)]
    pub search: Search,
}

/// What the search for a picture's program may conclude.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Search {
    /// Also that no known program draws the picture.
    #[default]
    Full,
    /// Only a mistake that it can name. Any other picture may be of a scene of one's own.
    NamedOnly,
    /// There is no search, and only the file is checked.
    Off,
}
