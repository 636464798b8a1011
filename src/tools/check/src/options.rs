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
}
