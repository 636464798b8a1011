//! The name of each known mistake, and the parts of a program that it can lie in.

use crate::code::Part;

macro_rules! declare {
    ($($variant:ident $id:ident in $($part:ident)|+,)*) => {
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

            /// The parts of a program in which the mistake can lie.
            #[doc(hidden)]
            pub fn parts(self) -> &'static [Part] {
                match self {
                    $(Mistake::$variant => &[$(Part::$part),+],)*
                }
            }
        }
    };
}

declare! {
    WrongScale wrong_scale in Output | RenderLoop,
    OddGamma odd_gamma in Output | RenderLoop,
    SumNotDivided sum_not_divided in Output | RenderLoop,
    OneSampleTooMany one_sample_too_many in RenderLoop,
    GammaTwice gamma_twice in Output | RenderLoop,
    GammaInverted gamma_inverted in Output,
    GammaOnEachSample gamma_on_each_sample in RenderLoop,
    ChannelWithoutGamma channel_without_gamma in Output,
    ChannelsSwapped channels_swapped in Output | RayColor,
    ChannelRepeated channel_repeated in Output | Vectors,
    SkyNotNormalised sky_not_normalised in RayColor | Vectors,
    SkyLengthSquared sky_length_squared in RayColor | Vectors,
    SkyWrongAxis sky_wrong_axis in RayColor,
    SkyTIsY sky_t_is_y in RayColor,
    SkyBrackets sky_brackets in RayColor,
    SkyColorsSwapped sky_colors_swapped in RayColor,
    AspectMismatch aspect_mismatch in Camera | RenderLoop,
    ViewportTruncated viewport_truncated in Camera | RenderLoop,
    OffCenter off_center in Camera,
    ViewportHalved viewport_halved in Camera | Vectors | Main,
    UpsideDown upside_down in Camera | RenderLoop,
    Mirrored mirrored in Camera | RenderLoop,
    AngleNotHalved angle_not_halved in Camera,
    DegreesAsRadians degrees_as_radians in Camera | Main,
    BasisNotUnit basis_not_unit in Camera,
    CameraSkewed camera_skewed in Camera | Vectors,
    EyeAtOrigin eye_at_origin in Camera,
    ViewportNotAtFocus viewport_not_at_focus in Camera,
    LensTooWide lens_too_wide in Camera,
    LensQuarter lens_quarter in Camera | Random,
    LensAxes lens_axes in Camera,
    RayStartsAtLensCenter ray_starts_at_lens_center in Camera,
    GroundOverhead ground_overhead in Main,
    NearestHitLost nearest_hit_lost in Hit,
    TMaxTooSmall t_max_too_small in Hit | RayColor,
    RadiusNotSquared radius_not_squared in Hit,
    FarRootMissing far_root_missing in Hit,
    FarRootNotStored far_root_not_stored in Hit,
    FrontFaceNotStored front_face_not_stored in Hit | Glass,
    NormalNotTurned normal_not_turned in Hit,
    RootBrackets root_brackets in Hit,
    NormalNotUnit normal_not_unit in Hit,
    NormalBrackets normal_brackets in Hit,
    NormalPointsInward normal_points_inward in Hit,
    NormalNotShifted normal_not_shifted in RayColor,
    NormalNeverSet normal_never_set in Hit | RayColor,
    RootTimesA root_times_a in Hit,
    SurfacesBlack surfaces_black in RayColor | Matte | Hit,
    NoAbsorption no_absorption in RayColor | Matte,
    ColorProduct color_product in Vectors,
    LightAtDepthLimit light_at_depth_limit in RayColor,
    TMinTooLarge t_min_too_large in RayColor,
    AcneWithMaterials acne_with_materials in RayColor,
    ZeroDirection zero_direction in Matte | Random | Glass,
    ReflectFormula reflect_formula in Metal,
    MetalBlack metal_black in Metal,
    FuzzNotAbsorbed fuzz_not_absorbed in Metal,
    PositiveRandomVector positive_random_vector in Random,
    NegativeRandomVector negative_random_vector in Random,
    NoRejection no_rejection in Random,
    RejectionInverted rejection_inverted in Random,
    DividedByLengthSquared divided_by_length_squared in Random | Vectors,
    ExtraNormal extra_normal in Matte,
    MissingNormal missing_normal in Matte,
    TargetAsDirection target_as_direction in Matte,
    TargetAsColor target_as_color in RayColor,
    RepeatingRandomNumbers repeating_random_numbers in Random | Main,
    RefractsRawDirection refracts_raw_direction in Glass,
    RefractFormula refract_formula in Glass,
    IndexRatioInverted index_ratio_inverted in Glass | Hit,
    GlassNeverScatters glass_never_scatters in Glass,
    GlassAlwaysReflects glass_always_reflects in Glass,
    SchlickInverted schlick_inverted in Glass,
    SchlickMissing schlick_missing in Glass,
    SchlickFormula schlick_formula in Glass,
    NegativeRadiusLost negative_radius_lost in Hit,
    BubbleRadiusPositive bubble_radius_positive in Main,
    DepthTooSmall depth_too_small in Main,
    DividedByOtherSide divided_by_other_side in RenderLoop,
    PixelNotDivided pixel_not_divided in RenderLoop,
    MaterialShared material_shared in Hit,
}
