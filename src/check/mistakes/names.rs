//! The name of each known mistake.

macro_rules! declare {
    ($($variant:ident $id:ident,)*) => {
        /// A mistake that the checker can name. The manual's gallery shows each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Mistake {
            $(#[doc = concat!("`", stringify!($id), "` in the gallery.")] $variant,)*
        }

        impl Mistake {
            /// Its id in JSON, which never changes.
            pub fn id(self) -> &'static str {
                match self {
                    $(Mistake::$variant => stringify!($id),)*
                }
            }
        }
    };
}

declare! {
    WrongScale wrong_scale,
    OddGamma odd_gamma,
    SumNotDivided sum_not_divided,
    OneSampleTooMany one_sample_too_many,
    GammaTwice gamma_twice,
    GammaInverted gamma_inverted,
    GammaOnEachSample gamma_on_each_sample,
    ChannelWithoutGamma channel_without_gamma,
    ChannelsSwapped channels_swapped,
    ChannelRepeated channel_repeated,
    SkyNotNormalised sky_not_normalised,
    SkyLengthSquared sky_length_squared,
    SkyWrongAxis sky_wrong_axis,
    SkyTIsY sky_t_is_y,
    SkyBrackets sky_brackets,
    SkyColorsSwapped sky_colors_swapped,
    AspectMismatch aspect_mismatch,
    ViewportTruncated viewport_truncated,
    OffCenter off_center,
    ViewportHalved viewport_halved,
    UpsideDown upside_down,
    Mirrored mirrored,
    AngleNotHalved angle_not_halved,
    DegreesAsRadians degrees_as_radians,
    BasisNotUnit basis_not_unit,
    CameraSkewed camera_skewed,
    EyeAtOrigin eye_at_origin,
    ViewportNotAtFocus viewport_not_at_focus,
    LensTooWide lens_too_wide,
    LensQuarter lens_quarter,
    LensAxes lens_axes,
    RayStartsAtLensCenter ray_starts_at_lens_center,
    GroundOverhead ground_overhead,
    NearestHitLost nearest_hit_lost,
    TMaxTooSmall t_max_too_small,
    RadiusNotSquared radius_not_squared,
    FarRootMissing far_root_missing,
    FarRootNotStored far_root_not_stored,
    FrontFaceNotStored front_face_not_stored,
    NormalNotTurned normal_not_turned,
    RootBrackets root_brackets,
    NormalNotUnit normal_not_unit,
    NormalBrackets normal_brackets,
    NormalPointsInward normal_points_inward,
    NormalNotShifted normal_not_shifted,
    NormalNeverSet normal_never_set,
    RootTimesA root_times_a,
    SurfacesBlack surfaces_black,
    NoAbsorption no_absorption,
    ColorProduct color_product,
    LightAtDepthLimit light_at_depth_limit,
    TMinTooLarge t_min_too_large,
    AcneWithMaterials acne_with_materials,
    ZeroDirection zero_direction,
    ReflectFormula reflect_formula,
    MetalBlack metal_black,
    FuzzNotAbsorbed fuzz_not_absorbed,
    PositiveRandomVector positive_random_vector,
    NegativeRandomVector negative_random_vector,
    NoRejection no_rejection,
    RejectionInverted rejection_inverted,
    DividedByLengthSquared divided_by_length_squared,
    ExtraNormal extra_normal,
    MissingNormal missing_normal,
    TargetAsDirection target_as_direction,
    TargetAsColor target_as_color,
    RepeatingRandomNumbers repeating_random_numbers,
    RefractsRawDirection refracts_raw_direction,
    RefractFormula refract_formula,
    IndexRatioInverted index_ratio_inverted,
    GlassNeverScatters glass_never_scatters,
    GlassAlwaysReflects glass_always_reflects,
    SchlickInverted schlick_inverted,
    SchlickMissing schlick_missing,
    SchlickFormula schlick_formula,
    NegativeRadiusLost negative_radius_lost,
}
