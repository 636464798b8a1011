//! What is known of a picture beside its pixels.

use super::code::Code;
use super::target::Target;

/// What to hold a picture to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What it is meant to be. Without one, any correct step passes.
    pub target: Option<Target>,
    /// For `raysteps test`. It is not part of the API.
    #[doc(hidden)]
    pub code: Option<Code>,
}
