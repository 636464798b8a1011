//! Turns the search's account of a picture into findings.

use super::diagnosis::{Diagnosis, Fit, Verdict};
use super::finding::{Amount, BounceRule, Finding, Kind, Mismatch, Severity, Subject};
use super::layer::Layer;
use super::measure::comparison::Departure;
use super::measure::picture::{LEAST_SIDE, Picture};
use super::model::{Program, Scatter, Shading, is_ground};
use super::nearest_step::nearest_step;
use super::search::{Account, Hypothesis};
use super::target::{self, Target};
use crate::check::ranking::sort_by_score;
use crate::series::Entry;
use crate::series::layouts::Layout;

/// At this gain the sky is white, and so would any other picture be.
const BURNT_OUT: f64 = 1.9;
/// Past this depth too little light is left to tell one from another; with acne, past the second.
const DEEPEST_SEEN: usize = 5;
const DEEPEST_SEEN_WITH_ACNE: usize = 2;

pub fn diagnosis(picture: Picture, account: Option<&Account>, target: Option<Target>) -> Diagnosis {
    let mut diagnosis = Diagnosis {
        verdict: Verdict::Unexplained,
        step: None,
        fit: Fit::default(),
        findings: picture.findings.clone(),
        expected: None,
        picture,
    };
    let Some(account) = account else {
        let Picture { width, height, .. } = diagnosis.picture;
        let is_small = width.min(height) < LEAST_SIDE;
        let kind = if is_small { Kind::TooSmall([width, height]) } else { Kind::Unrecognised };
        diagnosis.findings.push(Finding::mistake(kind));
        let own =
            |target: Target| target::expected(target.last(), None, diagnosis.picture.aspect());
        diagnosis.expected = target.and_then(own);
        return diagnosis;
    };
    (diagnosis.step, diagnosis.fit) = (step(&diagnosis.picture, account), fit(account));
    add_mistakes(&mut diagnosis, account);
    diagnosis.findings.extend(notes(account, diagnosis.fit).into_iter().map(Finding::note));

    let hypothesis = &account.hypothesis;
    diagnosis.expected = (hypothesis.layout != Layout::Final).then(|| hypothesis.correct.clone());
    if let Some(target) = target {
        target.hold(&mut diagnosis, account);
    }
    sort_by_score(&mut diagnosis.findings, |finding| f64::from(finding.layer() as u8));
    sort_by_score(&mut diagnosis.findings, |finding| f64::from(finding.severity as u8));
    diagnosis.verdict = match diagnosis.findings.first().map(|finding| finding.severity) {
        _ if account.unexplained.is_some() => Verdict::Unexplained,
        Some(Severity::Mistake) => Verdict::Mistake,
        _ => Verdict::Ok,
    };
    diagnosis
}

fn step(picture: &Picture, account: &Account) -> Option<&'static Entry> {
    let (hypothesis, program) = (&account.hypothesis, account.hypothesis.program());
    // The top third of any picture is only sky.
    let is_only_the_top = picture.levels.len() < picture.width * picture.height / 3;
    if hypothesis.layout == Layout::Sky && (program.tone.gain > BURNT_OUT || is_only_the_top) {
        return None;
    }
    // A fault may change what the spheres are, but not which tone was meant.
    let meant = Program { tone: hypothesis.correct.tone, ..program };
    nearest_step(hypothesis.layout, &meant, account.has_soft_edges)
}

fn add_mistakes(diagnosis: &mut Diagnosis, Account { hypothesis, unexplained, .. }: &Account) {
    // Values out of range are only a symptom when a named mistake accounts for the whole picture.
    let mut layers = hypothesis.faults.iter().map(|fault| fault.definition.layer);
    if unexplained.is_none() && layers.any(|layer| layer != Layer::Geometry) {
        let findings = diagnosis.findings.iter_mut();
        let symptoms = findings.filter(|finding| matches!(finding.kind, Kind::OutOfRange(..)));
        symptoms.for_each(|finding| finding.severity = Severity::Note);
    }
    let named = (hypothesis.faults.iter())
        .map(|fault| Kind::Mistake(fault.definition.mistake, fault.parameters.clone()));
    let unnamed = unexplained.as_ref().map(|(layer, departure)| {
        Kind::Unexplained(*layer, mismatch(&diagnosis.picture, hypothesis, departure))
    });
    diagnosis.findings.extend(named.chain(unnamed).map(Finding::mistake));
}

fn mismatch(picture: &Picture, hypothesis: &Hypothesis, departure: &Departure) -> Mismatch {
    let subject = match departure.sphere.and_then(|number| hypothesis.correct.spheres.get(number)) {
        _ if hypothesis.layout.is_skyless() => Subject::Picture,
        Some(sphere) if is_ground(sphere) => Subject::Ground,
        Some(_) => Subject::Sphere,
        None => Subject::Sky,
    };
    let (width, height, (u, v)) = (picture.width as f64, picture.height as f64, departure.place);
    let amount = match departure.amount {
        Amount::Outline(share) => Amount::Outline(share * height),
        other => other,
    };
    Mismatch { share: departure.share, place: [u * width, v * height], subject, amount }
}

/// A setting is given only where the picture shows it and every close rival agrees on it.
fn fit(account: &Account) -> Fit {
    let ours = settings(&account.hypothesis);
    let tone_is_known = !matches!(account.unexplained, Some((Layer::Tone | Layer::Sky, _)));
    let gamma = ours.gamma.filter(|_| tone_is_known);
    if !account.surfaces_match {
        return Fit { gamma, ..Fit::default() };
    }
    let rivals: Vec<Fit> = account.rivals.iter().map(settings).collect();
    Fit {
        gamma,
        scatter: ours.scatter.filter(|_| rivals.iter().all(|rival| rival.scatter == ours.scatter)),
        acne: ours.acne.filter(|_| rivals.iter().all(|rival| rival.acne == ours.acne)),
        ..ours
    }
}

fn settings(hypothesis: &Hypothesis) -> Fit {
    let program = hypothesis.program();
    let hundredths = |value: f64| (100.0 * value).round() / 100.0;
    let mut fit = Fit { gamma: Some(hundredths(program.tone.gamma)), ..Fit::default() };
    let deepest = if program.has_acne() { DEEPEST_SEEN_WITH_ACNE } else { DEEPEST_SEEN };
    fit.depth = Some(program.depth).filter(|depth| program.bounces() && *depth <= deepest);
    if program.shading == Shading::Diffuse && program.depth > 1 {
        let is_faulty = hypothesis.faults.iter().any(|fault| fault.definition.changes_bounce);
        fit.scatter = Some(match program.scatter {
            _ if is_faulty => BounceRule::Other,
            Scatter::InSphere => BounceRule::InSphere,
            Scatter::UnitVector => BounceRule::UnitVector,
            Scatter::Hemisphere => BounceRule::Hemisphere,
        });
        fit.acne = Some(hypothesis.correct.has_acne());
        // Acne and albedo darken alike, so a fitted rate of acne leaves the albedo unknown.
        fit.albedo = Some(hundredths(program.albedos[0].x))
            .filter(|_| !hypothesis.has_fitted_acne && !hypothesis.has_own_colors);
    }
    fit
}

fn notes(account: &Account, fit: Fit) -> Vec<Kind> {
    let hypothesis = &account.hypothesis;
    let notes = [
        hypothesis.is_cropped.then_some(Kind::Cropped),
        (fit.gamma == Some(1.0) && hypothesis.correct.bounces()).then_some(Kind::NoGamma),
        (fit.gamma == Some(2.2)).then_some(Kind::OtherGamma),
        (fit.acne == Some(true)).then_some(Kind::Acne),
        fit.albedo.filter(|albedo| *albedo != 0.5 && *albedo < 1.0).map(Kind::OtherAlbedo),
        (hypothesis.has_own_colors && account.surfaces_match).then_some(Kind::OwnColors),
        fit.depth.map(Kind::ShallowDepth),
        (hypothesis.layout == Layout::Final).then_some(Kind::RandomScene),
        account.is_converted.then_some(Kind::ColorProfile),
    ];
    notes.into_iter().flatten().collect()
}
