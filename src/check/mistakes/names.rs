//! The name of each known mistake.

/// Calls a macro with each mistake's variant and id.
macro_rules! with_mistakes {
    ($then:ident) => {
        $then! {
            SumNotDivided sum_not_divided,
            OneSampleTooMany one_sample_too_many,
            WrongScale wrong_scale,
            GammaTwice gamma_twice,
            GammaInverted gamma_inverted,
            OddGamma odd_gamma,
            GammaOnEachSample gamma_on_each_sample,
            ChannelsSwapped channels_swapped,
            ChannelRepeated channel_repeated,
            SkyNotNormalised sky_not_normalised,
            SkyLengthSquared sky_length_squared,
            SkyWrongAxis sky_wrong_axis,
            SkyTIsY sky_t_is_y,
            SkyBrackets sky_brackets,
            SkyColorsSwapped sky_colors_swapped,
            SkyColorMistyped sky_color_mistyped,
            ViewportTruncated viewport_truncated,
            AspectMismatch aspect_mismatch,
            WrongZoom wrong_zoom,
            OffCenter off_center,
            UpsideDown upside_down,
            Mirrored mirrored,
            GroundOverhead ground_overhead,
            NearestHitLost nearest_hit_lost,
            TMaxTooSmall t_max_too_small,
            SphereMissing sphere_missing,
            GroundMissing ground_missing,
            SphereMoved sphere_moved,
            SphereAdded sphere_added,
            PositiveRandomVector positive_random_vector,
            NegativeRandomVector negative_random_vector,
            NoRejection no_rejection,
            RejectionInverted rejection_inverted,
            DividedByLengthSquared divided_by_length_squared,
            ExtraNormal extra_normal,
            MissingNormal missing_normal,
            NormalNotUnit normal_not_unit,
            NormalPointsInward normal_points_inward,
            NormalNotShifted normal_not_shifted,
            NormalNeverSet normal_never_set,
            TargetAsDirection target_as_direction,
            NoAbsorption no_absorption,
            LightAtDepthLimit light_at_depth_limit,
            TMinTooLarge t_min_too_large,
            RootTimesA root_times_a,
            ZeroDirection zero_direction,
            RepeatingRandomNumbers repeating_random_numbers,
            AcneWithMaterials acne_with_materials,
            RefractsRawDirection refracts_raw_direction,
            IndexRatioInverted index_ratio_inverted,
            GlassNeverScatters glass_never_scatters,
            NegativeRadiusLost negative_radius_lost,
            RayStartsAtLensCenter ray_starts_at_lens_center,
        }
    };
}
#[cfg(test)]
pub(crate) use with_mistakes;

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

with_mistakes!(declare);
