//! Where to look when no cause is named, and what the function tests change in the findings.

use super::code::{Code, Part, not_passed};
use super::diagnosis::Diagnosis;
use super::finding::{Finding, Kind, Mismatch, Severity, Suspect};
use super::layer::Layer;
use super::model::{Program, is_ground};
use super::scene::SceneChange;

/// The chapter that brings the first sphere.
const FIRST_WITH_SPHERE: u32 = 3;

/// Gives each finding the parts of the program to look at, less those that have passed their tests.
pub fn assign(diagnosis: &mut Diagnosis, code: Option<&Code>) {
    let has_only_ground =
        |program: &Program| program.present().all(|(_, sphere)| is_ground(sphere));
    let is_of_file = |one: &Finding| one.layer() == Layer::File;
    if code.is_some_and(|code| code.chapter >= FIRST_WITH_SPHERE)
        && diagnosis
            .findings
            .iter()
            .any(|one| matches!(one.kind, Kind::SkyAlone | Kind::Scene(SceneChange::Missing(_))))
        && diagnosis.expected.as_ref().is_some_and(has_only_ground)
    {
        // The code is past chapter 02, so notes that came from fitting a bare sky do not apply.
        diagnosis.findings.retain(|one| is_of_file(one) || one.severity == Severity::Mistake);
        if diagnosis.findings.iter().all(is_of_file) {
            diagnosis.findings.push(Finding::mistake(Kind::NoSphere));
        }
    }
    for finding in &mut diagnosis.findings {
        let mut parts = parts_behind(&finding.kind);
        if code.is_some() && !parts.is_empty() && !parts.contains(&Part::Main) {
            parts.push(Part::Main);
        }
        finding.suspects = not_passed(code, &parts);
        if matches!(finding.kind, Kind::Scene(_)) && finding.suspects != [Part::Main] {
            finding.suspects.clear();
        }
        if code.is_some() && finding.is_viewer_problem {
            finding.severity = Severity::Mistake;
        }
    }
}

fn parts_behind(kind: &Kind) -> Vec<Part> {
    use Part::{Camera, Hit, Main, Output, RayColor, RenderLoop, Vectors};
    match kind {
        Kind::Unexplained(Layer::File | Layer::Tone, _) => vec![Output, RenderLoop, Main],
        Kind::Unexplained(Layer::Sky, _) => vec![RayColor, Vectors, Camera, Output],
        Kind::Unexplained(Layer::Geometry, _) => vec![Camera, Hit, Vectors, RenderLoop, Main],
        Kind::Unexplained(Layer::Shading, mismatch) => behind_surfaces(mismatch),
        Kind::OneColor(_) => vec![Vectors, Camera, Output, RenderLoop, Main],
        Kind::NoSphere => vec![Hit, RayColor, Main],
        Kind::Scene(_) => vec![Camera, Hit],
        _ => Vec::new(),
    }
}

fn behind_surfaces(mismatch: &Mismatch) -> Vec<Part> {
    let shared: &[Part] = if mismatch.is_everything { &[Part::RayColor, Part::Hit] } else { &[] };
    let own = mismatch.objects.iter().flat_map(|(_, suspect)| match suspect {
        Suspect::Flat => &[Part::RayColor][..],
        Suspect::Normals => &[Part::Hit, Part::RayColor],
        Suspect::Matte => &[Part::Random, Part::Matte],
        Suspect::Metal => &[Part::Metal],
        Suspect::Glass => &[Part::Glass, Part::Hit],
    });
    let mut parts = Vec::new();
    for part in own.chain(shared) {
        parts.extend((!parts.contains(part)).then_some(*part));
    }
    parts
}
