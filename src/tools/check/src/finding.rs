//! The things that the checker can say about a picture, as values. `words` has their wording.

use super::code::Part;
use super::layer::Layer;
use super::mistakes::Mistake;
use super::scene::{Object, SceneChange};
use raysteps::series::Entry;

/// One thing worth saying about a picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether this is a mistake or only a note.
    pub severity: Severity,
    /// What was found.
    pub kind: Kind,
    /// The parts of the program to look at, if no cause is named.
    pub(super) suspects: Vec<Part>,
    /// Whether image viewers would refuse or garble the file because of this.
    pub(super) is_viewer_problem: bool,
}

/// Whether a finding needs fixing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something to fix.
    Mistake,
    /// A choice, or an oddity of the file that does no harm to the pixels.
    Note,
}

/// What was found. Text quoted from the file is as it stood there, and not yet safe to print.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// A PPM in this encoding, with a byte-order mark.
    ByteOrderMark(&'static str),
    /// This text comes before a PPM's header.
    TextBeforeHeader(String),
    /// One of the header's numbers is written like this.
    HeaderMisspelt(String),
    /// The header has no maximum value, so the first pixel's red was taken for it.
    MaximumMissing,
    /// The header says P6 over pixels that are text if true, and P3 over bytes if false.
    WrongMagic(bool),
    /// No value is above 1, under a maximum of 255. They have decimals if true.
    NotScaled(bool),
    /// Another whole picture follows the first.
    SecondPicture,
    /// The file's palette has too few colours to judge by.
    TooFewColors,
    /// Text from this column and row (counted from 1), and of this size, was left out.
    Lettering([usize; 2], [usize; 2]),
    /// A binary PPM whose line ends were converted.
    TextMode,
    /// Lines with one number stand among the pixels.
    StrayNumbers,
    /// The line with this number holds this text.
    StrayText(usize, String),
    /// Values have decimals, as this one does.
    Decimals(f32),
    /// Only the part of a screenshot from this column and row (from 1), and of this size, was judged.
    Border([usize; 2], [usize; 2]),
    /// A viewer's shift of the colours was allowed for.
    ColorProfile,
    /// The file has only this many pixels for a picture of this size.
    CutShort(usize, [usize; 2]),
    /// These values lie outside 0 to this maximum.
    OutOfRange(BadValues, f32),
    /// These values are not numbers.
    NotANumber(BadValues),
    /// The header gives the first size, and the pixels have the second.
    WrongSize([usize; 2], [usize; 2]),
    /// A picture of this size is followed by this many more pixels.
    SurplusPixels([usize; 2], usize),
    /// A picture of this size shows too little.
    TooSmall([usize; 2]),
    /// The picture is of no scene in the series.
    Unrecognised,
    /// The whole picture has these levels.
    OneColor([f64; 3]),
    /// The code can draw a sphere, but the picture shows none.
    NoSphere,
    /// A known mistake reproduces the picture, with these values of its parameters.
    Mistake(Mistake, Vec<f64>),
    /// In place of the first mistake, the second would draw the same picture.
    Lookalike(Mistake, Mistake, Vec<f64>),
    /// The scene differs from the book's in this way.
    Scene(SceneChange),
    /// There is nothing but sky.
    SkyAlone,
    /// Nothing known reproduces this layer.
    Unexplained(Layer, Mismatch),
    /// The picture differs in this way from the step that was asked for.
    NotTheStep(&'static Entry, StepDifference),
    /// The picture is a part of the usual view.
    Cropped,
    /// Light that has bounced is written with no gamma.
    NoGamma,
    /// The gamma is 2.2 or sRGB.
    OtherGamma,
    /// Bounces hit the surface that they start from.
    Acne,
    /// A bounce keeps this share of the light.
    OtherAlbedo(f64),
    /// Paths end at this depth.
    ShallowDepth(usize),
    /// The final scene's small spheres were not judged.
    RandomScene,
}

/// Values in a file that no pixel can have.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BadValues {
    /// How many there are.
    pub count: usize,
    /// The first of them, as it is written.
    pub first: String,
    /// The first one's column and row, from 1.
    pub place: [usize; 2],
}

/// Where a picture is furthest from the nearest correct render.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The objects that are wrong, and the code that lies behind each.
    pub objects: Vec<(Object, Suspect)>,
    /// Whether every object in the scene is wrong.
    pub is_everything: bool,
    /// The share of the wrong regions' cells that differ clearly.
    pub share: f64,
    /// The column and row of the worst place in the file, from 0.
    pub place: [f64; 2],
    /// The picture's levels at the worst place.
    pub found: [f64; 3],
    /// The levels that a correct render has there.
    pub expected: [f64; 3],
}

/// The code that decides how an object looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Suspect {
    /// One colour for a hit.
    Flat,
    /// The normal as a colour.
    Normals,
    /// A random bounce.
    Matte,
    /// A reflection.
    Metal,
    /// A refraction.
    Glass,
}

/// Where a matte bounce aims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BounceRule {
    /// The normal plus a point in the unit ball.
    InSphere,
    /// The normal plus a unit vector.
    UnitVector,
    /// Anywhere above the surface.
    Hemisphere,
    /// A mistake makes it none of the three.
    Other,
}

impl BounceRule {
    /// Its id in JSON, which never changes.
    pub fn id(self) -> &'static str {
        match self {
            BounceRule::InSphere => "in_sphere",
            BounceRule::UnitVector => "unit_vector",
            BounceRule::Hemisphere => "hemisphere",
            BounceRule::Other => "other",
        }
    }
}

/// What a picture has that a step does not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum StepDifference {
    /// The picture is this other step.
    OtherStep(&'static Entry),
    /// This gamma.
    Gamma(f64),
    /// Jagged outlines.
    Jagged,
    /// Acne, or none.
    Acne(bool),
    /// This bounce rule.
    Bounce(BounceRule),
    /// The corrected hemisphere, where the step adds the normal.
    NoExtraNormal,
    /// Another albedo.
    Albedo,
}

impl Kind {
    /// The pixel that the message mentions. Columns and rows count from 0, as a program's loops do.
    pub(super) fn place(&self) -> Option<[usize; 2]> {
        match self {
            Kind::Unexplained(_, mismatch) => Some(mismatch.place.map(|at| at as usize)),
            Kind::OutOfRange(BadValues { place, .. }, _)
            | Kind::NotANumber(BadValues { place, .. })
            | Kind::Border(place, _)
            | Kind::Lettering(place, _) => Some(place.map(|at| at - 1)),
            _ => None,
        }
    }

    /// The known mistake that is named, as the main cause or as a lookalike.
    pub(super) fn cause(&self) -> Option<Mistake> {
        match self {
            Kind::Mistake(mistake, _) | Kind::Lookalike(_, mistake, _) => Some(*mistake),
            _ => None,
        }
    }

    /// Whether a cause is given, and not only that the picture could not be explained.
    pub(super) fn is_named(&self) -> bool {
        !self.is_refusal() && !matches!(self, Kind::Unexplained(..) | Kind::OneColor(_))
    }

    /// Whether it says why the picture was not judged.
    pub(super) fn is_refusal(&self) -> bool {
        matches!(self, Kind::Unrecognised | Kind::TooSmall(_) | Kind::TooFewColors)
    }

    /// Whether the file has lost so much that the pixels say nothing of the program.
    pub(super) fn hides_the_picture(&self) -> bool {
        match *self {
            // Swapped loops lay the scene on its side, which the search cannot model.
            Kind::WrongSize([width, height], real) => real == [height, width] && height < width,
            _ => matches!(self, Kind::NotScaled(false) | Kind::TooFewColors),
        }
    }
}

impl Finding {
    pub(crate) fn note(kind: Kind) -> Finding {
        Finding { severity: Severity::Note, kind, suspects: Vec::new(), is_viewer_problem: false }
    }

    /// A flaw that upsets image viewers: a note, but a mistake under `raysteps test`.
    pub(crate) fn viewer_problem(kind: Kind) -> Finding {
        Finding { is_viewer_problem: true, ..Finding::note(kind) }
    }

    pub(crate) fn mistake(kind: Kind) -> Finding {
        Finding { severity: Severity::Mistake, ..Finding::note(kind) }
    }

    /// Its id in JSON, which never changes.
    pub fn id(&self) -> &'static str {
        self.id_and_layer().0
    }

    /// The part of the program that it is about.
    pub fn layer(&self) -> Layer {
        self.id_and_layer().1
    }

    fn id_and_layer(&self) -> (&'static str, Layer) {
        use Layer::{File, Geometry, Shading, Sky, Tone};
        match self.kind {
            Kind::ByteOrderMark(_) => ("byte_order_mark", File),
            Kind::TextBeforeHeader(_) => ("text_before_header", File),
            Kind::HeaderMisspelt(_) => ("header_misspelt", File),
            Kind::MaximumMissing => ("maximum_missing", File),
            Kind::WrongMagic(_) => ("wrong_magic_number", File),
            Kind::NotScaled(_) => ("not_scaled", Tone),
            Kind::TooFewColors => ("too_few_colors", File),
            Kind::Lettering(..) => ("lettering", File),
            Kind::TextMode => ("text_mode", File),
            Kind::StrayNumbers => ("stray_numbers", File),
            Kind::StrayText(..) => ("stray_text", File),
            Kind::Decimals(_) => ("decimals", File),
            Kind::Border(..) => ("border", File),
            Kind::ColorProfile => ("color_profile", File),
            Kind::CutShort(..) => ("cut_short", File),
            Kind::OutOfRange(..) => ("out_of_range", File),
            Kind::NotANumber(_) => ("not_a_number", File),
            Kind::WrongSize(..) => ("wrong_size", File),
            Kind::SurplusPixels(..) | Kind::SecondPicture => ("surplus_pixels", File),
            Kind::TooSmall(_) | Kind::Unrecognised => ("unrecognised", Geometry),
            Kind::Mistake(mistake, _) => (mistake.id(), mistake.definition().layer),
            Kind::Lookalike(mistake, ..) => ("lookalike", mistake.definition().layer),
            Kind::OneColor(_) => ("one_color", Geometry),
            Kind::NoSphere => ("no_sphere", Geometry),
            Kind::SkyAlone => ("sky_alone", Geometry),
            Kind::Scene(change) => match change {
                SceneChange::Zoom(..) => ("wrong_zoom", Geometry),
                SceneChange::View(..) => ("own_view", Geometry),
                SceneChange::Lens(..) => ("own_lens", Geometry),
                SceneChange::Sky(_) => ("sky_color_mistyped", Sky),
                SceneChange::Moved(..) => ("sphere_moved", Geometry),
                SceneChange::Added(..) => ("sphere_added", Geometry),
                SceneChange::Missing(Object::Ground) => ("ground_missing", Geometry),
                SceneChange::Missing(_) => ("sphere_missing", Geometry),
                SceneChange::Blue(_) | SceneChange::BlueGradient | SceneChange::Colored(..) => {
                    ("own_colors", Shading)
                }
                SceneChange::MadeOf(..) | SceneChange::Hollow(..) => ("own_material", Shading),
            },
            Kind::Unexplained(layer, _) => ("unexplained", layer),
            Kind::NotTheStep(wanted, difference) => match difference {
                StepDifference::OtherStep(found) if found.layout == wanted.layout => {
                    ("other_step", Shading)
                }
                StepDifference::OtherStep(_) => ("other_step", Geometry),
                StepDifference::Gamma(_) => ("step_gamma", Tone),
                StepDifference::Jagged => ("step_antialiasing", Geometry),
                StepDifference::Acne(_) => ("step_acne", Shading),
                StepDifference::Bounce(_) | StepDifference::NoExtraNormal => {
                    ("step_scatter", Shading)
                }
                StepDifference::Albedo => ("step_albedo", Shading),
            },
            Kind::Cropped => ("cropped", Geometry),
            Kind::NoGamma => ("no_gamma", Tone),
            Kind::OtherGamma => ("other_gamma", Tone),
            Kind::Acne => ("acne", Shading),
            Kind::OtherAlbedo(_) => ("other_albedo", Shading),
            Kind::ShallowDepth(_) => ("shallow_depth", Shading),
            Kind::RandomScene => ("random_scene", Shading),
        }
    }
}
