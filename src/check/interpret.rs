//! Turns the search's account of a picture into findings.

use super::diagnosis::{Diagnosis, Fit, Verdict};
use super::finding::{BounceRule, Finding, Kind, Mismatch, Severity, Suspect};
use super::layer::Layer;
use super::measure::antialiasing::is_antialiased;
use super::measure::picture::{LEAST_SIDE, Picture};
use super::mistakes::Evidence;
use super::model::{Edit, Program, Region, Scatter, Shading, albedo_of};
use super::nearest_step::nearest_step;
use super::ranking::sort_by_score;
use super::scene::Object;
use super::scene_changes;
use super::search::{self, Account, Hypothesis, Trouble};
use super::target::{self, Target};
use crate::Material;
use crate::series::Entry;
use crate::series::layouts::{CENTER, Layout};

/// A file with less than this share of its pixels shows too little of the scene to be judged.
const LEAST_PRESENT: f64 = 0.6;
/// With fewer rows, a pixel's place matters as much as most mistakes do.
const FEW_ROWS: usize = 48;
/// At this gain the sky is white, and so would any other picture be.
const BURNT_OUT: f64 = 1.9;
/// Past this depth too little light is left to tell one from another; with acne, past the second.
const DEEPEST_SEEN: usize = 5;
const DEEPEST_SEEN_WITH_ACNE: usize = 2;

pub fn diagnosis(picture: Picture, target: Option<Target>) -> Diagnosis {
    let account = account(&picture, target);
    let mut diagnosis = Diagnosis {
        verdict: Verdict::Ok,
        step: None,
        fit: Fit::default(),
        findings: picture.findings.clone(),
        expected: target.and_then(|target| target::expected(target.last(), None, picture.aspect())),
        picture,
    };
    match account {
        Ok(account) => {
            explain(&mut diagnosis, &account);
            if let Some(target) = target {
                target.hold(&mut diagnosis, &account);
            }
        }
        Err(reason) => diagnosis.findings.extend(reason.map(Finding::mistake)),
    }
    sort_by_score(&mut diagnosis.findings, |finding| f64::from(finding.layer() as u8));
    sort_by_score(&mut diagnosis.findings, |finding| f64::from(finding.severity as u8));
    let mut blamed =
        diagnosis.findings.iter().filter(|one| one.severity == Severity::Mistake).peekable();
    if blamed.peek().is_some() {
        let is_named = blamed.all(|finding| finding.kind.is_named());
        diagnosis.verdict = if is_named { Verdict::Mistake } else { Verdict::Unexplained };
    }
    diagnosis
}

/// The search's account, or why there is none if the file's own findings do not say.
fn account(picture: &Picture, target: Option<Target>) -> Result<Account, Option<Kind>> {
    let size = [picture.width, picture.height];
    if (picture.levels.len() as f64) < LEAST_PRESENT * (size[0] * size[1]) as f64
        || picture.findings.iter().any(|finding| finding.kind.hides_the_picture())
    {
        return Err(None);
    }
    if size[0].min(size[1]) < LEAST_SIDE {
        return Err(Some(Kind::TooSmall(size)));
    }
    let wanted: Vec<&Entry> = target.iter().flat_map(|target| target.steps()).collect();
    let is_fine = |account: &Account| {
        let mut faults = account.hypothesis.faults().filter_map(|fault| fault.mistake());
        account.trouble.is_none() && faults.all(|fault| fault.definition().layer < Layer::Geometry)
    };
    match search::account_for(picture, &wanted) {
        found if size[1] < FEW_ROWS && !found.as_ref().is_some_and(is_fine) => {
            Err(Some(Kind::TooSmall(size)))
        }
        found => found.ok_or((!picture.is_cut()).then_some(Kind::Unrecognised)),
    }
}

fn explain(diagnosis: &mut Diagnosis, account: &Account) {
    let (hypothesis, picture) = (&account.hypothesis, &diagnosis.picture);
    let (correct, program) = (hypothesis.correct(), hypothesis.program());
    let is_blank = hypothesis.step.layout == Layout::Sky && program.tone.gain > BURNT_OUT;
    diagnosis.step =
        nearest_step(hypothesis.step.layout, &correct, is_antialiased(picture, &program))
            .filter(|_| !is_blank);
    diagnosis.fit = fit(account);
    diagnosis.expected = (!correct.has_clutter).then_some(correct);

    let named: Vec<Kind> = (hypothesis.faults())
        .filter_map(|fault| Some(Kind::Mistake(fault.mistake()?, fault.values.clone())))
        .collect();
    // Values out of range are only a symptom when a named mistake accounts for the whole picture.
    if account.trouble.is_none() && !named.is_empty() && !hypothesis.clips {
        let findings = diagnosis.findings.iter_mut();
        let symptoms = findings.filter(|finding| matches!(finding.kind, Kind::OutOfRange(..)));
        symptoms.for_each(|finding| finding.severity = Severity::Note);
    }
    let unnamed = (account.trouble.as_ref())
        .map(|trouble| Kind::Unexplained(trouble.layer, mismatch(picture, hypothesis, trouble)));
    diagnosis.findings.extend(named.into_iter().chain(unnamed).map(Finding::mistake));
    let notes = notes(account, diagnosis.fit, is_blank);
    diagnosis.findings.extend(notes.into_iter().map(Finding::note));
}

fn mismatch(picture: &Picture, hypothesis: &Hypothesis, trouble: &Trouble) -> Mismatch {
    let program = hypothesis.correct();
    let spheres = trouble.regions.iter().filter_map(|region| match region {
        Region::Sphere(number) => Some(*number),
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
    let (worst, [u, v]) = (trouble.worst, trouble.place);
    Mismatch {
        is_everything: objects.len()
            >= program.present().filter(|(_, one)| one.radius > 0.0).count(),
        objects,
        share: trouble.share,
        place: [u * picture.width as f64, v * picture.height as f64],
        found: [0, 1, 2].map(|c| worst.expected[c] + worst.levels[c]),
        expected: worst.expected,
    }
}

/// A setting is given only where the picture shows it.
fn fit(account: &Account) -> Fit {
    let (hypothesis, program) = (&account.hypothesis, account.hypothesis.program());
    let hundredths = |value: f64| (100.0 * value).round() / 100.0;
    let layer = account.trouble.as_ref().map(|trouble| trouble.layer);
    let gamma =
        Some(hundredths(program.tone.gamma)).filter(|_| layer.is_none_or(|at| at > Layer::Sky));
    let mut fit = Fit { gamma, ..Fit::default() };
    if layer.is_some() || !program.bounces() || program.depth < 2 || program.shows_target {
        return fit;
    }
    let deepest = if program.has_acne() { DEEPEST_SEEN_WITH_ACNE } else { DEEPEST_SEEN };
    fit.depth = Some(program.depth).filter(|depth| *depth <= deepest);
    if hypothesis.is_diffuse() {
        fit.scatter = match program.scatter {
            _ if hypothesis.has_fault(Evidence::Bounces) => Some(BounceRule::Other),
            _ if !account.is_rule_known => None,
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

fn notes(account: &Account, fit: Fit, is_blank: bool) -> Vec<Kind> {
    let (hypothesis, correct) = (&account.hypothesis, account.hypothesis.correct());
    let notes = [
        hypothesis.has(Edit::Crop).then_some(Kind::Cropped),
        (fit.gamma == Some(1.0) && correct.bounces()).then_some(Kind::NoGamma),
        (fit.gamma == Some(2.2)).then_some(Kind::OtherGamma),
        (fit.acne == Some(true)).then_some(Kind::Acne),
        fit.albedo
            .filter(|albedo| *albedo != 0.5 && hypothesis.has(Edit::Albedo))
            .map(Kind::OtherAlbedo),
        fit.depth.map(Kind::ShallowDepth),
        correct.has_clutter.then_some(Kind::RandomScene),
        (hypothesis.step.layout == Layout::Sky && !is_blank).then_some(Kind::SkyAlone),
        correct.tone.profile.map(|_| Kind::ColorProfile),
    ];
    let lookalikes = (account.lookalikes.iter()).filter_map(|[own, other]| {
        Some(Kind::Lookalike(own.mistake()?, other.mistake()?, other.values.clone()))
    });
    // Where the outlines are not understood, the fitted scene is only the nearest guess.
    let is_known = account.trouble.as_ref().is_none_or(|trouble| trouble.layer > Layer::Geometry);
    let of_scene =
        scene_changes::changes(hypothesis).into_iter().filter(|_| is_known).map(Kind::Scene);
    lookalikes.chain(notes.into_iter().flatten()).chain(of_scene).collect()
}
