//! Puts a diagnosis into words.

use crate::Material;
use crate::internal::{Entry, find};

use super::answer::{Answer, Finding, Fit, Layer, Verdict};
use super::expectation;
use super::model::scenes::{BUBBLE, CENTER, LEFT, Layout, RIGHT};
use super::model::{self, Glass, Scatter, Shading};
use super::search::{Amount, Departure, Diagnosis, LEAST_SIDE, Theory};
use crate::check::measure::picture::Picture;

/// The answer for a picture, held to the step `wanted` if there is one.
pub fn answer(picture: &Picture, diagnosis: &Diagnosis, wanted: Option<&'static Entry>) -> Answer {
    let mut answer = Answer {
        verdict: Verdict::Unexplained,
        step: None,
        fit: Fit::default(),
        findings: picture.findings.clone(),
    };
    let Some(theory) = &diagnosis.theory else {
        answer.findings.push(unrecognised(picture));
        return answer;
    };
    answer.fit = fit(diagnosis, theory);
    // The top of any picture is only sky, and any picture can burn out to white.
    let is_burnt_out = theory.program().tone.gain > 1.9;
    let shows_too_little = theory.layout == Layout::Sky
        && (is_burnt_out || picture.levels.len() < picture.width * picture.height / 3);
    answer.step = find(step_name(theory, diagnosis.has_soft_edges)).filter(|_| !shows_too_little);

    for fault in &theory.faults {
        let mistake = fault.mistake;
        let message = format!("{} {}", mistake.symptom, mistake.cause_with(&fault.dials));
        answer.findings.push(Finding::mistake(mistake.id, mistake.layer, message, mistake.fix));
    }
    // Values out of range are only a symptom when a named mistake accounts for the whole picture.
    if diagnosis.unexplained.is_none()
        && theory.faults.iter().any(|fault| fault.mistake.layer != Layer::Geometry)
    {
        let symptoms = answer.findings.iter_mut().filter(|finding| finding.id == "out_of_range");
        symptoms.for_each(|finding| finding.is_mistake = false);
    }
    if let Some((layer, departure)) = &diagnosis.unexplained {
        answer.findings.push(unexplained(picture, theory, *layer, departure));
    }
    answer.findings.extend(notes(theory, &answer.fit, diagnosis.surfaces_match));
    if diagnosis.is_converted {
        let message = "The colours are a few levels off, as a screen's colour profile makes them in a screenshot. That was allowed for.";
        answer.findings.push(Finding::note(
            "color_profile",
            Layer::File,
            message,
            "The file that your program wrote allows a finer check than a screenshot.",
        ));
    }
    if let Some(wanted) = wanted {
        expectation::hold_to(wanted, diagnosis, &mut answer);
    }

    answer.findings.sort_by_key(|finding| (!finding.is_mistake, finding.layer));
    if diagnosis.unexplained.is_none() {
        answer.verdict = if answer.findings.iter().any(|finding| finding.is_mistake) {
            Verdict::Mistake
        } else {
            Verdict::Ok
        };
    }
    answer
}

fn step_name(theory: &Theory, has_soft_edges: bool) -> &'static str {
    let program = theory.program();
    let is_glass = |place: usize| model::is_glass(&program.spheres[place]);
    let is_fuzzy = |place: usize| matches!(program.spheres[place].material, Material::Metal { fuzz, .. } if fuzz > 0.0);
    match theory.layout {
        Layout::Gradient => "ch01_gradient",
        Layout::Sky => "ch02_sky",
        Layout::OneSphere | Layout::TwoSpheres => match (program.shading, program.scatter) {
            (Shading::Red, _) => "ch03_sphere",
            (Shading::Normals, _) if theory.layout == Layout::OneSphere => "ch04_normals",
            (Shading::Normals, _) => {
                if has_soft_edges {
                    "ch07_antialiasing"
                } else {
                    "ch06_world"
                }
            }
            _ if theory.correct.has_acne() => {
                if theory.correct.tone.gamma == 1.0 {
                    "ch08_diffuse"
                } else {
                    "ch08_gamma"
                }
            }
            (_, Scatter::InSphere) => "ch09_acne_fix",
            (_, Scatter::UnitVector) => "ch09_unit_vector",
            (_, Scatter::Hemisphere) => "ch09_hemisphere",
        },
        Layout::ThreeInARow if !is_glass(LEFT) && !is_glass(CENTER) => {
            if is_fuzzy(LEFT) || is_fuzzy(RIGHT) { "ch10_fuzz" } else { "ch10_metal" }
        }
        Layout::ThreeInARow if program.spheres.len() > BUBBLE => "ch11_hollow_glass",
        Layout::ThreeInARow if is_glass(CENTER) || program.glass == Glass::AlwaysRefracts => {
            "ch11_refraction"
        }
        Layout::ThreeInARow => "ch11_total_reflection",
        Layout::Wide => "ch12_wide_view",
        Layout::Distant => "ch12_distant_view",
        Layout::Zoom => "ch12_zoom",
        Layout::Defocus | Layout::ZoomedDefocus => "ch13_defocus",
        Layout::Final => "ch14_final_scene",
    }
}

/// A setting is given only where the picture shows it and every close theory agrees on it.
fn fit(diagnosis: &Diagnosis, theory: &Theory) -> Fit {
    let ours = settings(theory);
    let tone_is_known = !matches!(diagnosis.unexplained, Some((Layer::Tone | Layer::Sky, _)));
    let mut fit = Fit { gamma: ours.gamma.filter(|_| tone_is_known), ..Fit::default() };
    if diagnosis.surfaces_match {
        let rivals: Vec<Fit> = diagnosis.rivals.iter().map(settings).collect();
        fit.scatter =
            ours.scatter.filter(|_| rivals.iter().all(|rival| rival.scatter == ours.scatter));
        fit.acne = ours.acne.filter(|_| rivals.iter().all(|rival| rival.acne == ours.acne));
        (fit.albedo, fit.depth) = (ours.albedo, ours.depth);
    }
    fit
}

fn settings(theory: &Theory) -> Fit {
    let program = theory.program();
    let hundredths = |value: f64| (100.0 * value).round() / 100.0;
    let mut fit = Fit { gamma: Some(hundredths(program.tone.gamma)), ..Fit::default() };
    // Past a few bounces too little light is left to tell one depth from another.
    fit.depth = Some(program.depth)
        .filter(|depth| program.bounces() && *depth <= if program.has_acne() { 2 } else { 5 });
    if program.shading == Shading::Diffuse && program.depth > 1 {
        fit.scatter = Some(match program.scatter {
            _ if theory.faults.iter().any(|fault| fault.mistake.changes_bounce) => "other",
            Scatter::InSphere => "in_sphere",
            Scatter::UnitVector => "unit_vector",
            Scatter::Hemisphere => "hemisphere",
        });
        fit.acne = Some(theory.correct.has_acne());
        // Acne and albedo darken alike, so a fitted rate of acne leaves the albedo unknown.
        fit.albedo = Some(hundredths(program.albedos[0].x))
            .filter(|_| !theory.has_fitted_acne && !theory.has_own_colors);
    }
    fit
}

fn notes(theory: &Theory, fit: &Fit, surfaces_match: bool) -> Vec<Finding> {
    let mut notes = Vec::new();
    let mut note =
        |id, layer, message: &str, fix: &str| notes.push(Finding::note(id, layer, message, fix));
    let program = &theory.correct;
    if theory.is_cropped {
        note(
            "cropped",
            Layer::Geometry,
            "The picture shows only part of the usual view.",
            "If you did not crop it, check the viewport's size and the focal length.",
        );
    }
    match fit.gamma {
        Some(1.0) if program.bounces() => note(
            "no_gamma",
            Layer::Tone,
            "There is no gamma yet, so the picture is darker than those from ch08_gamma on.",
            "Take the square root of each pixel's mean.",
        ),
        Some(2.2) => note(
            "other_gamma",
            Layer::Tone,
            "The gamma is 2.2 or sRGB, so the picture is a little lighter than the series' with gamma 2.",
            "",
        ),
        _ => {}
    }
    if fit.acne == Some(true) {
        note(
            "acne",
            Layer::Shading,
            "Bounces hit the surface that they start from (shadow acne). How much that darkens a picture depends on rounding, so yours may differ from ours.",
            "Chapter 09 cures it: `world.hit(ray, 0.001, f64::INFINITY)`.",
        );
    }
    if let Some(albedo) = fit.albedo.filter(|albedo| *albedo != 0.5 && *albedo < 1.0) {
        note(
            "other_albedo",
            Layer::Shading,
            &format!("A bounce keeps {albedo} of the light, where the series keeps 0.5."),
            "",
        );
    }
    if theory.has_own_colors && surfaces_match {
        note(
            "own_colors",
            Layer::Shading,
            "The spheres have other colours than the series gives them.",
            "If you did not choose these, check each albedo and how it is multiplied in.",
        );
    }
    match fit.depth {
        Some(1) => note(
            "shallow_depth",
            Layer::Shading,
            "Surfaces are black, as at depth 1, which leaves no ray for a bounce.",
            "Raise the depth. If it is already higher, no bounce is reaching the sky: check its direction and the 0.5.",
        ),
        Some(depth) => note(
            "shallow_depth",
            Layer::Shading,
            &format!(
                "Depth {depth} counts every longer path as black, which darkens the shadows further."
            ),
            "Try depth 50; once acne is fixed it costs little more.",
        ),
        None => {}
    }
    if theory.layout == Layout::Final {
        note(
            "random_scene",
            Layer::Shading,
            "This scene is random, so only the sky, the tone and the outline were judged. Its materials were not.",
            "Check those with the scenes of chapters 10 to 13.",
        );
    }
    notes
}

fn unrecognised(picture: &Picture) -> Finding {
    let message = if picture.width.min(picture.height) < LEAST_SIDE {
        format!(
            "The picture is {}x{}, and at least {LEAST_SIDE} pixels each way are needed to judge it.",
            picture.width, picture.height
        )
    } else {
        "Neither its outlines nor its colours are those of any scene in the series, so it cannot be judged.".into()
    };
    Finding::mistake(
        "unrecognised",
        Layer::Geometry,
        message,
        "Render one of the series' scenes, or go back to the last step that passed.",
    )
}

fn unexplained(picture: &Picture, theory: &Theory, layer: Layer, departure: &Departure) -> Finding {
    let (u, v) = departure.place;
    let thing = match departure.sphere.and_then(|number| theory.correct.spheres.get(number)) {
        _ if Layout::CLOSED.contains(&theory.layout) => "picture",
        Some(sphere) if model::is_ground(sphere) => "ground",
        Some(_) => "sphere",
        None => "sky",
    };
    let color = |[red, green, blue]: [f64; 3]| {
        format!("({:.0}, {:.0}, {:.0})", red.floor(), green.floor(), blue.floor())
    };
    let how = match departure.amount {
        Amount::Outline(offset) => format!(
            "the sky reaches {:.0} pixels {} than it should",
            offset.abs() * picture.height as f64,
            if offset > 0.0 { "further" } else { "less far" }
        ),
        Amount::Levels { found, expected } => {
            format!("the {thing} is {} where {} is expected", color(found), color(expected))
        }
        Amount::None => "the picture differs".into(),
    };
    let (what, fix) = match layer {
        Layer::File | Layer::Tone => (
            "sky's brightness",
            "Look between the samples and the bytes: the division by the sample count, gamma, clamping and scaling.",
        ),
        Layer::Sky => (
            "sky",
            "Look at the colour of a ray that hits nothing: the unit vector, t, and the two colours.",
        ),
        Layer::Geometry => (
            "outline",
            "Look at the camera's viewport, each sphere's centre and radius, and the range of t that counts as a hit.",
        ),
        Layer::Shading => (
            "surface that was compared",
            "Look at what happens at a hit: the hit point, the normal, the bounce's direction and what it is multiplied by.",
        ),
    };
    let message = format!(
        "About {:.0}% of the {what} departs from the nearest correct render. It is worst near column {:.0}, row {:.0}: {how}.",
        (100.0 * departure.share).max(1.0),
        u * picture.width as f64,
        v * picture.height as f64
    );
    Finding::mistake(
        "unexplained",
        layer,
        message,
        format!("{fix} `--report report.png` draws the difference."),
    )
}
