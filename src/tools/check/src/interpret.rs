//! Turns the search's conclusion about a picture into findings.

use super::code::{Code, not_passed};
use super::diagnosis::{Diagnosis, Fit, Verdict};
use super::finding::{BounceRule, Finding, Kind, Mismatch, Severity, Suspect};
use super::layer::Layer;
use super::measure::antialiasing::is_antialiased;
use super::measure::picture::{Format, LEAST_SIDE, Picture};
use super::mistakes::{Definition, Evidence, Mistake};
use super::model::{Edit, Program, Scatter, SceneRegion, Shading, albedo_of};
use super::nearest_step::nearest_step;
use super::options::{Options, Search};
use super::scene::Object;
use super::scene_changes;
use super::search::{self, Change, Conclusion, Discrepancy, Hypothesis, Prior};
use super::sort::sort_by_score;
use super::target;
use raysteps::Material;
use raysteps::series::layouts::{CENTER, Layout};

/// A file with less than this share of its pixels shows too little of the scene to be judged.
const LEAST_PRESENT: f64 = 0.6;
/// With fewer rows or columns, a shift of one pixel looks as large as most mistakes do.
const FEW_PIXELS: usize = 48;
/// Deeper paths carry too little light to tell one depth from another. Acne darkens them sooner.
const DEEPEST_SEEN: usize = 5;
const DEEPEST_SEEN_WITH_ACNE: usize = 2;
/// A share of the values that is far more than rare rays give, and far less than a wrong surface does.
const MOST_RARE_VALUES: f64 = 0.002;
/// A fitted albedo can be off by this much.
const SAME_ALBEDO: f64 = 0.025;

/// Searches for the program behind the picture. Only the `known` mistakes can be named.
pub fn diagnosis(
    picture: Picture,
    options: &Options,
    known: Vec<&'static Definition>,
) -> Diagnosis {
    let (target, code) = (options.target, options.code.as_ref());
    let conclusion = match options.search {
        Search::Off => Err(None),
        Search::Full => conclusion(&picture, &prior(&picture, options, known)),
        Search::NamedOnly => match conclusion(&picture, &prior(&picture, options, known)) {
            Ok(conclusion) if conclusion.discrepancy.is_none() => Ok(conclusion),
            _ => Err(None),
        },
    };
    let is_left_unjudged = conclusion.is_err() && options.search != Search::Full;
    let mut diagnosis = Diagnosis {
        verdict: Verdict::Ok,
        step: None,
        fit: Fit::default(),
        findings: picture.findings.clone(),
        is_tested: code.is_some(),
        is_step_given: false,
        is_left_unjudged,
        expected: target.and_then(|target| target::expected(target.last(), None, picture.aspect())),
        picture,
    };
    match conclusion {
        Ok(conclusion) => {
            explain(&mut diagnosis, &conclusion);
            if let Some(target) = target {
                target.add_differences(&mut diagnosis, &conclusion);
            }
        }
        Err(Some(kind)) if kind.is_refusal() => {
            // In another scene, what looks like a frame or like letters may be a wall or a lamp.
            let is_guess =
                |one: &Finding| matches!(one.kind, Kind::Border(..) | Kind::Lettering(..));
            diagnosis.findings.retain(|one| kind != Kind::Unrecognised || !is_guess(one));
            diagnosis.findings.push(Finding::note(kind));
        }
        Err(kind) => diagnosis.findings.extend(kind.map(Finding::mistake)),
    }
    if options.search != Search::Full {
        excuse_rare_values(&mut diagnosis);
    }
    super::suspects::assign(&mut diagnosis, code);
    sort_by_score(&mut diagnosis.findings, |finding| f64::from(finding.layer() as u8));
    sort_by_score(&mut diagnosis.findings, |finding| f64::from(finding.severity as u8));
    if diagnosis.findings.iter().any(|one| !one.kind.is_named()) {
        diagnosis.verdict = Verdict::Unexplained;
    } else if diagnosis.findings.iter().any(|one| one.severity == Severity::Mistake) {
        diagnosis.verdict = Verdict::Mistake;
    }
    diagnosis
}

/// A rare NaN shows in one run and not in the next, which must not change the verdict.
fn excuse_rare_values(diagnosis: &mut Diagnosis) {
    let most = MOST_RARE_VALUES * (3 * diagnosis.picture.levels.len()) as f64;
    for finding in &mut diagnosis.findings {
        if let Kind::NotANumber(values) | Kind::OutOfRange(values, _) = &finding.kind
            && (values.count as f64) < most
        {
            finding.severity = Severity::Note;
        }
    }
}

fn prior(picture: &Picture, options: &Options, mut mistakes: Vec<&'static Definition>) -> Prior {
    let code = options.code.as_ref();
    mistakes.retain(|definition| !not_passed(code, definition.mistake.parts()).is_empty());
    // A viewer can brighten a screenshot as much as one extra sample in a hundred does.
    mistakes.retain(|definition| {
        definition.mistake != Mistake::OneSampleTooMany || picture.format == Format::Ppm
    });
    let steps = match options.target {
        Some(target) => target.steps().collect(),
        None => code.map(Code::steps).unwrap_or_default(),
    };
    Prior { steps, is_step_given: options.target.is_some(), mistakes }
}

/// The search's conclusion, or why there is none. `Err(None)` if the file's findings say why.
fn conclusion(picture: &Picture, prior: &Prior) -> Result<Conclusion, Option<Kind>> {
    let size = [picture.width, picture.height];
    if (picture.levels.len() as f64) < LEAST_PRESENT * (size[0] * size[1]) as f64
        || picture.findings.iter().any(|finding| finding.kind.hides_the_picture())
    {
        return Err(None);
    }
    if size[0].min(size[1]) < LEAST_SIDE {
        return Err(Some(Kind::TooSmall(size)));
    }
    let is_safe_when_small = |conclusion: &Conclusion| {
        let mut mistakes = conclusion.hypothesis.mistakes().filter_map(Change::mistake);
        let moves_outlines =
            |edit: Edit| edit.sphere().is_some() || (edit.changes_view() && edit != Edit::Crop);
        conclusion.discrepancy.is_none()
            && !conclusion.hypothesis.edits().any(moves_outlines)
            && mistakes.all(|mistake| mistake.definition().layer < Layer::Geometry)
    };
    match search::conclude(picture, prior) {
        Err(kind @ Kind::OneColor(_)) => Err(Some(kind)),
        found
            if size[0].min(size[1]) < FEW_PIXELS
                && !found.as_ref().is_ok_and(is_safe_when_small) =>
        {
            Err(Some(Kind::TooSmall(size)))
        }
        found => found.map_err(|kind| (!picture.is_cut()).then_some(kind)),
    }
}

fn explain(diagnosis: &mut Diagnosis, conclusion: &Conclusion) {
    let (hypothesis, picture) = (&conclusion.hypothesis, &diagnosis.picture);
    let correct = hypothesis.correct();
    let is_smooth = is_antialiased(picture, &hypothesis.program());
    diagnosis.step = nearest_step(hypothesis.step.layout, &correct, is_smooth);
    diagnosis.fit = fit(conclusion);
    diagnosis.expected = (!correct.has_small_spheres).then_some(correct);
    if let Some(discrepancy) = &conclusion.discrepancy {
        let kind = Kind::Unexplained(discrepancy.layer, mismatch(picture, hypothesis, discrepancy));
        return diagnosis.findings.push(Finding::mistake(kind));
    }

    let named: Vec<Kind> = (hypothesis.mistakes())
        .filter_map(|change| Some(Kind::Mistake(change.mistake()?, change.values.clone())))
        .collect();
    // Values out of range are only a symptom when a named mistake accounts for the whole picture.
    if !named.is_empty() && !hypothesis.clips {
        let findings = diagnosis.findings.iter_mut();
        let symptoms = findings.filter(|finding| matches!(finding.kind, Kind::OutOfRange(..)));
        symptoms.for_each(|finding| finding.severity = Severity::Note);
    }
    diagnosis.findings.extend(named.into_iter().map(Finding::mistake));
    diagnosis.findings.extend(notes(conclusion, diagnosis.fit).into_iter().map(Finding::note));
}

fn mismatch(picture: &Picture, hypothesis: &Hypothesis, discrepancy: &Discrepancy) -> Mismatch {
    let program = hypothesis.correct();
    let spheres = discrepancy.regions.iter().filter_map(|region| match region {
        SceneRegion::Sphere(number) => Some(*number),
        _ => None,
    });
    let suspect = |number: usize| match (program.shading, program.spheres[number].material) {
        (Shading::Normals, _) => Suspect::Normals,
        (Shading::Flat, _) => Suspect::Flat,
        (_, Material::Glass { .. }) => Suspect::Glass,
        (_, Material::Metal { .. }) => Suspect::Metal,
        _ => Suspect::Matte,
    };
    let objects: Vec<_> = spheres
        .map(|number| (Object::at(hypothesis.step.layout, number), suspect(number)))
        .collect();
    let (worst, [u, v]) = (discrepancy.worst, discrepancy.place);
    let [left, top] = picture.origin;
    Mismatch {
        is_everything: objects.len()
            >= program.present().filter(|(_, one)| one.radius > 0.0).count(),
        objects,
        share: discrepancy.share,
        place: [
            (left as f64 + u * picture.width as f64).floor(),
            (top as f64 + v * picture.height as f64).floor(),
        ],
        found: [0, 1, 2].map(|c| worst.expected[c] + worst.difference[c]),
        expected: worst.expected,
    }
}

/// A setting is given only where the picture shows it.
fn fit(conclusion: &Conclusion) -> Fit {
    let (hypothesis, program) = (&conclusion.hypothesis, conclusion.hypothesis.program());
    let hundredths = |value: f64| (100.0 * value).round() / 100.0;
    let shows_gamma = conclusion.discrepancy.as_ref().is_none_or(|found| found.shows_gamma);
    let gamma = shows_gamma.then(|| hundredths(program.tone.gamma));
    let mut fit = Fit { gamma, ..Fit::default() };
    // Where the cause is in doubt, so are the settings that were fitted beside it.
    let is_in_doubt = conclusion.discrepancy.is_some() || !conclusion.lookalikes.is_empty();
    if is_in_doubt || !program.bounces() || program.depth < 2 || program.shows_target {
        return fit;
    }
    let deepest = if program.has_acne() { DEEPEST_SEEN_WITH_ACNE } else { DEEPEST_SEEN };
    fit.depth = Some(program.depth).filter(|depth| *depth <= deepest);
    if hypothesis.is_diffuse() {
        fit.scatter = match program.scatter {
            _ if hypothesis.has_mistake(Evidence::Bounces) => Some(BounceRule::Other),
            _ if !conclusion.is_rule_known => None,
            Scatter::InSphere => Some(BounceRule::InSphere),
            Scatter::UnitVector => Some(BounceRule::UnitVector),
            Scatter::Hemisphere => Some(BounceRule::Hemisphere),
        };
        fit.acne = Some(program.has_acne());
        fit.albedo = common_grey(hypothesis, &program).map(hundredths);
    }
    fit
}

/// The albedo, if every sphere has the same grey.
fn common_grey(hypothesis: &Hypothesis, program: &Program) -> Option<f64> {
    // Acne and albedo darken alike, so a fitted rate of acne leaves the albedo unknown.
    let is_own = hypothesis.has(Edit::AcneRate)
        || (0..program.spheres.len()).any(|one| hypothesis.has(Edit::Color(one)));
    (!is_own).then(|| (program.attenuation)(albedo_of(&program.spheres[CENTER])).x)
}

fn notes(conclusion: &Conclusion, fit: Fit) -> Vec<Kind> {
    let (hypothesis, correct) = (&conclusion.hypothesis, conclusion.hypothesis.correct());
    let notes = [
        hypothesis.has(Edit::Crop).then_some(Kind::Cropped),
        (fit.gamma == Some(1.0) && correct.bounces()).then_some(Kind::NoGamma),
        (fit.gamma == Some(2.2)).then_some(Kind::OtherGamma),
        (fit.acne == Some(true)).then_some(Kind::Acne),
        fit.albedo
            .filter(|albedo| (albedo - 0.5).abs() > SAME_ALBEDO && hypothesis.has(Edit::Albedo))
            .map(Kind::OtherAlbedo),
        fit.depth.filter(|depth| *depth == correct.depth).map(Kind::ShallowDepth),
        correct.has_small_spheres.then_some(Kind::RandomScene),
        (hypothesis.step.layout == Layout::Sky).then_some(Kind::SkyAlone),
        (correct.tone.offset > 0.0).then_some(Kind::ColorProfile),
    ];
    let lookalikes = (conclusion.lookalikes.iter()).filter_map(|[own, other]| {
        Some(Kind::Lookalike(own.mistake()?, other.mistake()?, other.values.clone()))
    });
    let of_scene = scene_changes::changes(hypothesis).into_iter().map(Kind::Scene);
    let causes = lookalikes.chain(aspect_lookalike(hypothesis));
    causes.chain(notes.into_iter().flatten()).chain(of_scene).collect()
}

/// A width that was cut to a whole number could as well have been chosen for another shape of
/// picture: 3.56 becomes 3, which is the width of a 3:2 camera.
fn aspect_lookalike(hypothesis: &Hypothesis) -> Option<Kind> {
    let truncated = Mistake::ViewportTruncated;
    let change = hypothesis.mistakes().find(|change| change.mistake() == Some(truncated))?;
    let mut program = hypothesis.book();
    change.apply(&mut program);
    Some(Kind::Lookalike(truncated, Mistake::AspectMismatch, vec![program.camera.stretch[0]]))
}
