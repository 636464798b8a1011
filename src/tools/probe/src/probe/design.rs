//! The ways in which correct code may differ from the articles'.

macro_rules! designs {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A choice that the tests must allow for. See [`Probe::given`](super::Probe::given).
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Design {
            $($(#[$doc])* $name,)*
        }

        impl Design {
            /// Every design choice.
            #[doc(hidden)]
            pub const ALL: &'static [Design] = &[$(Design::$name),*];
        }
    };
}

designs! {
    /// Every ray's direction has length 1, and the code relies on that.
    UnitRays,
    /// `hit` takes no range of `t`.
    NoRange,
    /// Metal has no fuzz.
    NoFuzz,
    /// `scatter` has no way to say that a ray is absorbed.
    NoAbsorption,
    /// The spheres that `ray_color` is given are matte, since there is no metal.
    NoMetal,
    /// `ray_color` follows a path for as long as it lasts.
    NoDepth,
    /// `ray_color` has a limit of its own, and ignores the depth that it is given.
    OwnDepth,
    /// `ray_color` draws a number to end some paths at random: Russian roulette.
    Roulette,
    /// `ray_color` has no division that could make up for the paths that its roulette ends.
    NoDivision,
    /// The camera has no lens.
    NoLens,
    /// The camera cannot be moved or zoomed.
    FixedView,
    /// The camera's up is always y.
    FixedUp,
    /// The camera cannot be given the picture's aspect ratio.
    FixedAspect,
    /// The camera cannot be given the picture's width.
    FixedWidth,
    /// The camera's field of view may be in radians.
    MaybeRadians,
    /// The camera's field of view may be horizontal.
    MaybeHorizontal,
    /// The camera may count rows from the top or from the bottom.
    EitherWayUp,
    /// The camera may take a pixel's row before its column.
    MaybeRowFirst,
}
