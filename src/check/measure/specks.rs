//! Single pixels wiped out by a NaN, told apart from the black pixels of a noisy render.

use crate::check::measure::picture::Picture;
use crate::check::mistakes::Evidence;
use crate::check::search::{Fault, Theory};

/// The numbers, in order, of pixels that are lost amid smooth surroundings.
pub fn find(picture: &Picture) -> Vec<usize> {
    let is_lost = |pixel: [f32; 3]| pixel.iter().all(|level| level.is_nan() || *level <= 0.0);
    let lost: Vec<usize> =
        (0..picture.levels.len()).filter(|&number| is_lost(picture.levels[number])).collect();
    if lost.len() < 3 || lost.len() > picture.levels.len() / 50 {
        return Vec::new();
    }
    let stands_alone = |number: &&usize| {
        let (x, y) = (**number % picture.width, **number / picture.width);
        let around = (y.saturating_sub(1)..=y + 1).flat_map(|y| {
            (x.saturating_sub(1)..=(x + 1).min(picture.width - 1)).map(move |x| picture.at(x, y))
        });
        let brightness: Vec<f32> =
            around.filter(|&pixel| !is_lost(pixel)).map(|pixel| pixel.iter().sum()).collect();
        let (least, most) = brightness
            .iter()
            .fold((f32::MAX, 0.0_f32), |(least, most), &sum| (least.min(sum), most.max(sum)));
        brightness.len() >= 7 && least > 60.0 && least > 0.8 * most
    };
    // In a noisy render, black pixels crowd into the shadows among other dark ones.
    let is_speckled = 10 * lost.iter().filter(stands_alone).count() >= 8 * lost.len();
    if is_speckled { lost } else { Vec::new() }
}

/// The mistake that leaves these specks, if they lie only where the theory has surfaces.
pub fn fault(picture: &Picture, specks: &[usize], theory: &Theory) -> Option<Fault> {
    let program = theory.program();
    let is_on_surface = |number: &&usize| {
        let u = ((**number % picture.width) as f64 + 0.5) / picture.width as f64;
        let v = ((**number / picture.width) as f64 + 0.5) / picture.height as f64;
        program.hit(&program.view.sharp_ray(u, v)).is_some()
    };
    let fits =
        !specks.is_empty() && 10 * specks.iter().filter(is_on_surface).count() >= 9 * specks.len();
    theory.with_each_fault(Evidence::Specks).pop().filter(|_| fits)?.faults.pop()
}
