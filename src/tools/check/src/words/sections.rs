//! Which section of the pages explains an answer.

use crate::diagnosis::Diagnosis;
use crate::finding::{Finding, Kind, Severity};
use crate::layer::Layer;
use crate::mistakes::Mistake;
use raysteps::section::{self, Section};

impl Diagnosis {
    /// The section about the first mistake, or else the step's.
    pub(crate) fn section(&self) -> Option<Section> {
        let first = self.findings.iter().find(|found| found.severity == Severity::Mistake);
        first.and_then(|found| self.section_about(found)).or(self.step.map(|step| step.section))
    }

    /// The section about one of the diagnosis's mistakes.
    pub(super) fn section_about(&self, found: &Finding) -> Option<Section> {
        match found.kind {
            Kind::Mistake(mistake, _) => {
                Some(section_of_mistake(mistake, self.step?.chapter.number))
            }
            Kind::NotTheStep(wanted, _) => Some(wanted.section),
            Kind::Unexplained(Layer::Sky, _) => Some(section::SKY),
            Kind::OneColor(color) if color == [0.0; 3] => Some(section::ALL_BLACK),
            Kind::NoSphere => Some(section::ONLY_SKY),
            Kind::NotScaled(_) => Some(section::PPM),
            _ => (found.layer() == Layer::File).then_some(section::BAD_FILE),
        }
    }
}

/// Some code is taught twice, and then the learner's chapter picks the version.
fn section_of_mistake(mistake: Mistake, chapter: u32) -> Section {
    use Mistake::*;
    match mistake {
        WrongScale | SumNotDivided | OneSampleTooMany if chapter >= 7 => section::SAMPLES,
        WrongScale | SumNotDivided | OneSampleTooMany => section::PPM,
        ChannelsSwapped | ChannelRepeated | UpsideDown => section::PPM,
        OddGamma | GammaTwice | GammaInverted | GammaOnEachSample | ChannelWithoutGamma => {
            section::GAMMA
        }
        SkyLengthSquared | ColorProduct => section::VECTORS,
        SkyNotNormalised | SkyWrongAxis | SkyTIsY | SkyBrackets | SkyColorsSwapped => section::SKY,
        Mirrored | OffCenter if chapter >= 12 => section::LOOK_AT,
        DividedByOtherSide | PixelNotDivided | Mirrored | OffCenter | ViewportTruncated
        | AspectMismatch | ViewportHalved => section::VIEWPORT,
        RadiusNotSquared => section::HIT_OR_MISS,
        RootBrackets | RootTimesA | NormalNotUnit | NormalBrackets | NormalPointsInward
            if chapter < 6 =>
        {
            section::NORMALS
        }
        RootBrackets | RootTimesA | NormalNotUnit | NormalBrackets | NormalPointsInward => {
            section::SPHERE_HIT
        }
        NormalNotShifted => section::NORMALS,
        FarRootMissing | FarRootNotStored | FrontFaceNotStored | NormalNotTurned
        | NormalNeverSet => section::SPHERE_HIT,
        GroundOverhead | NearestHitLost | TMaxTooSmall => section::WORLD,
        PositiveRandomVector
        | NegativeRandomVector
        | NoRejection
        | RejectionInverted
        | MissingNormal
        | TargetAsDirection
        | TargetAsColor
        | NoAbsorption
        | LightAtDepthLimit
        | RepeatingRandomNumbers => section::BOUNCE,
        SurfacesBlack | DepthTooSmall => section::ALL_BLACK,
        MaterialShared => section::MATERIALS,
        ZeroDirection => section::SPECKS,
        TMinTooLarge | AcneWithMaterials => section::ACNE,
        DividedByLengthSquared => section::UNIT,
        ExtraNormal => section::AS_PUBLISHED,
        ReflectFormula | MetalBlack => section::MIRROR,
        FuzzNotAbsorbed => section::FUZZ,
        RefractsRawDirection | RefractFormula | IndexRatioInverted | GlassNeverScatters => {
            section::REFRACTION
        }
        GlassAlwaysReflects | SchlickInverted | SchlickMissing | SchlickFormula
        | NegativeRadiusLost | BubbleRadiusPositive => section::SCHLICK,
        AngleNotHalved | DegreesAsRadians => section::FIELD_OF_VIEW,
        BasisNotUnit | CameraSkewed | EyeAtOrigin => section::LOOK_AT,
        ViewportNotAtFocus | LensTooWide | LensQuarter | LensAxes | RayStartsAtLensCenter => {
            section::LENS
        }
    }
}
