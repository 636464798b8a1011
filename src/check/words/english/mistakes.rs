//! What each known mistake looks like, what causes it, and how to mend it.

use crate::check::mistakes::Mistake;

/// The symptom, the cause and the fix. `{0}`, `{1}` and so on stand for the fitted parameters.
pub fn mistake(mistake: Mistake) -> [&'static str; 3] {
    match mistake {
        Mistake::SumNotDivided => [
            "The picture is far too bright, or all white.",
            "The samples are added up but never divided by their number.",
            "Divide the sum by the sample count before gamma: `sum / samples as f64`.",
        ],
        Mistake::OneSampleTooMany => [
            "Everything is slightly too bright.",
            "The loop takes one sample more than it divides by, such as 101 over 100.",
            "Loop over `0..samples`, not `0..=samples`.",
        ],
        Mistake::WrongScale => [
            "The whole picture, sky included, is too dark or too bright.",
            "Every colour is about {0} times what it should be.",
            "Divide once, by the number of samples really taken, and multiply by 256 for a maximum of 255.",
        ],
        Mistake::GammaTwice => [
            "The picture is pale and washed out.",
            "The square root is taken twice.",
            "Take it once, where the pixel is written.",
        ],
        Mistake::GammaInverted => [
            "The picture is dark, under a deep blue sky.",
            "Colours are raised to the power gamma instead of 1/gamma.",
            "Gamma 2 is `c.sqrt()`, not `c * c`.",
        ],
        Mistake::OddGamma => [
            "White is right, but everything else is too pale or too dark.",
            "Colours are raised to the power 1/{0}, which suits no screen.",
            "Gamma 2 is `c.sqrt()`, once.",
        ],
        Mistake::GammaOnEachSample => [
            "The sky is right, but shadows and rough surfaces are too dark.",
            "The square root is taken of each sample instead of their mean.",
            "Average first, and take the root of the result.",
        ],
        Mistake::ChannelsSwapped => [
            "The sky is orange, green or violet.",
            "Red, green and blue are written in another order.",
            "Write red, then green, then blue, straight after the header's three numbers.",
        ],
        Mistake::ChannelRepeated => [
            "The picture has a colour cast, or no colour.",
            "One channel is written in the place of another.",
            "Look for a copied line that still says `x` or `r`, in the output code and in the vector's operators.",
        ],
        Mistake::SkyNotNormalised => [
            "The sky is in level stripes, and too blue at the top.",
            "The blend uses the y of the raw direction, whose length is not 1.",
            "Use `ray.direction.unit_vector().y`.",
        ],
        Mistake::SkyLengthSquared => [
            "The sky fades toward the corners.",
            "The direction is divided by its squared length instead of its length.",
            "`length` needs a square root.",
        ],
        Mistake::SkyWrongAxis => [
            "The sky changes from side to side, or in rings.",
            "The blend uses the direction's x or z instead of its y.",
            "Use y: index 1 where arrays start at 0, and 2 where they start at 1.",
        ],
        Mistake::SkyTIsY => [
            "The sky is white at the horizon.",
            "The blend factor is y itself, which runs from -1 to 1.",
            "Map it to 0..1: `t = 0.5 * (y + 1.0)`.",
        ],
        Mistake::SkyBrackets => [
            "The sky is too blue everywhere.",
            "The blend factor is 1 at the horizon, where it should be 0.5.",
            "Mind the brackets in `t = 0.5 * (y + 1.0)`.",
        ],
        Mistake::SkyColorsSwapped => [
            "The sky is palest at the top.",
            "White and blue have changed places in the blend.",
            "Write `(1.0 - t) * white + t * blue`.",
        ],
        Mistake::SkyColorMistyped => [
            "The sky has the right shape in another colour.",
            "One end of the blend is about ({0}, {1}, {2}).",
            "Unless you chose that, blend from (1, 1, 1) below to (0.5, 0.7, 1) above.",
        ],
        Mistake::ViewportTruncated => [
            "Spheres are wider than they are tall.",
            "The viewport's width was cut to a whole number, as integer division does.",
            "Keep it a float: `2.0 * (width as f64 / height as f64)`.",
        ],
        Mistake::AspectMismatch => [
            "Spheres are not round.",
            "The viewport and the picture differ in shape, so things are {0} times as tall as wide.",
            "Derive one from the other: `viewport_width = viewport_height * width / height`, in floats.",
        ],
        Mistake::WrongZoom => [
            "Everything is too large or too small.",
            "The view is magnified {0} times.",
            "Unless you chose that, the viewport is 2 high at distance 1, or `2.0 * (fov / 2.0).tan()` with the angle in radians.",
        ],
        Mistake::OffCenter => [
            "The scene is pushed to one side, and stretched there.",
            "The viewport is off centre by {0} of its width and {1} of its height.",
            "Its corner is `origin - horizontal / 2.0 - vertical / 2.0`, one focal length ahead.",
        ],
        Mistake::UpsideDown => [
            "The picture is upside down.",
            "Rows are written from the bottom up, but a picture file starts at the top.",
            "Run the rows backward, `for j in (0..height).rev()`, or turn the viewport's vertical edge over.",
        ],
        Mistake::Mirrored => [
            "Left and right are exchanged.",
            "The camera's horizontal axis points left, or the objects' x have the wrong sign.",
            "x grows to the right. In a look-at camera that is `up.cross(w)`, in that order.",
        ],
        Mistake::GroundOverhead => [
            "The ground hangs at the top, though the sky is the right way up.",
            "The ground's centre has lost its minus sign.",
            "Put it at (0, -100.5, -1).",
        ],
        Mistake::NearestHitLost => [
            "The ground hides a sphere that is in front of it.",
            "The list answers with its first or last hit instead of the nearest.",
            "Try every object, and pass the nearest t so far as `t_max` to the next.",
        ],
        Mistake::TMaxTooSmall => [
            "The ground ends too near.",
            "Hits beyond t = {0} are thrown away.",
            "Start `t_max` at `f64::INFINITY`.",
        ],
        Mistake::SphereMissing => [
            "There is only ground.",
            "The small sphere is not in the world, or is behind the camera.",
            "Add it at (0, 0, -1), and check that the list tries every object.",
        ],
        Mistake::GroundMissing => [
            "A matte sphere floats in the sky.",
            "The ground is not in the world.",
            "Add a sphere of radius 100 at (0, -100.5, -1), and check that the list tries every object.",
        ],
        Mistake::SphereMoved => [
            "The sphere is in the wrong place, or the wrong size.",
            "It looks as it would with its centre at ({0}, {1}, {2}).",
            "Unless you chose that, put it at (0, 0, -1) with radius 0.5.",
        ],
        Mistake::SphereAdded => [
            "There is one sphere too many.",
            "Another, of radius {2}, stands near x = {0}, z = {1}.",
            "Take it out to compare your picture with the step's.",
        ],
        Mistake::PositiveRandomVector => [
            "The shadow falls to the left, as if from a lamp.",
            "The random vector's components come from 0..1, so every bounce leans toward +x, +y and +z.",
            "Draw each from -1..1: `2.0 * random - 1.0`.",
        ],
        Mistake::NegativeRandomVector => [
            "The shadow falls to the right, as if from a lamp.",
            "The random vector's components come from -1..0.",
            "Draw each from -1..1: `min + (max - min) * random`.",
        ],
        Mistake::NoRejection => [
            "The shading is a little off, in a pattern that follows the axes.",
            "The random point comes from the whole cube: those outside the ball are never rejected.",
            "Draw again until `point.length_squared() < 1.0`.",
        ],
        Mistake::RejectionInverted => [
            "The sphere is unevenly dark, and the shadow is faint.",
            "The rejection test is the wrong way round, and keeps only the corners of the cube.",
            "Return the point when `point.length_squared() < 1.0`.",
        ],
        Mistake::DividedByLengthSquared => [
            "Surfaces are too dark, and the shadow is faint.",
            "The random point is divided by its squared length, so it is too long and some bounces go into the surface.",
            "Divide by `length_squared.sqrt()`.",
        ],
        Mistake::ExtraNormal => [
            "The shadow under the sphere is nearly black.",
            "The normal is being added to the hemisphere vector, which holds every bounce within 45 degrees of it.",
            "Drop `+ normal` from the target: `let target = hit.point + random_in_hemisphere(hit.normal, rng);`",
        ],
        Mistake::MissingNormal => [
            "Surfaces are dark and grainy.",
            "The bounce is the random vector alone, so half of the rays go into the surface.",
            "Add the normal, `hit.normal + random_unit_vector(rng)`, or flip the vector into the normal's hemisphere.",
        ],
        Mistake::NormalNotUnit => [
            "Normal colours are muted or garish; matte surfaces are shaded oddly.",
            "The normal does not have length 1.",
            "Divide by the radius, once: `(point - center) / radius`.",
        ],
        Mistake::NormalPointsInward => [
            "The sphere is yellowish in the middle, and the ground is purple.",
            "The normal points into the sphere.",
            "Use `point - center`, and turn it only when `direction.dot(outward_normal) > 0.0`.",
        ],
        Mistake::NormalNotShifted => [
            "The sphere is dark, or split into four coloured quarters.",
            "The normal is used as a colour without adding 1, so half of the values are negative.",
            "Write `0.5 * (normal + Color::WHITE)`.",
        ],
        Mistake::NormalNeverSet => [
            "Everything that is hit is one flat grey.",
            "The normal is still zero when it is used: the hit record never reaches the caller.",
            "Return the record, or pass it by reference and copy its fields.",
        ],
        Mistake::TargetAsDirection => [
            "The ground darkens with distance, and the shadow is misplaced.",
            "The target, which is a point, is used as the bounce's direction.",
            "Subtract the start: `Ray::new(hit.point, target - hit.point)`.",
        ],
        Mistake::NoAbsorption => [
            "The spheres almost vanish into the sky.",
            "A bounce keeps all of its light.",
            "Multiply by the albedo: `0.5 * ray_color(...)`.",
        ],
        Mistake::LightAtDepthLimit => [
            "The shadow is missing, or glows.",
            "A path that runs out of depth returns light.",
            "Return black when `depth == 0`.",
        ],
        Mistake::TMinTooLarge => [
            "Light leaks in where surfaces meet.",
            "Hits within a tenth of a unit or more are ignored, so bounces pass through surfaces close by.",
            "Use a `t_min` of 0.001.",
        ],
        Mistake::RootTimesA => [
            "The outline is right, but the shading is in rings or bands, or black.",
            "The root is written `/ 2 * a`, which multiplies by a, so hit points are off the surface.",
            "Divide by `(2.0 * a)`, with the brackets, or by `a` alone in the half_b form.",
        ],
        Mistake::ZeroDirection => [
            "Single black or invalid pixels are scattered over surfaces that are otherwise right.",
            "Now and then a sample is NaN, which wipes out its pixel. A bounce direction of zero is the usual source.",
            "Use the normal when the direction is `near_zero()`, and reject random points too short to normalise.",
        ],
        Mistake::RepeatingRandomNumbers => [
            "There is no grain, and the shadow has hard edges.",
            "Every bounce gets the same random vector, as when a generator is seeded or copied anew for each call.",
            "Make one generator, seed it once, and pass it on by mutable reference.",
        ],
        Mistake::AcneWithMaterials => [
            "Every surface is dark and grainy.",
            "Bounces hit the surface that they start from: chapter 09's acne fix is missing.",
            "Ask for hits from 0.001 on: `world.hit(ray, 0.001, f64::INFINITY)`.",
        ],
        Mistake::RefractsRawDirection => [
            "Glass away from the middle of the picture has rings and folds.",
            "`refract` is given the ray's raw direction, but its formula needs length 1.",
            "Pass `ray.direction.unit_vector()`.",
        ],
        Mistake::IndexRatioInverted => [
            "Glass looks like a bubble in water, with the scene upright inside it.",
            "The ratio of refractive indices is upside down.",
            "It is `1.0 / index` on entering, when `front_face` is true, and `index` on leaving.",
        ],
        Mistake::GlassNeverScatters => [
            "Glass is black.",
            "The glass never hands back its scattered ray, or its attenuation is zero.",
            "Return the ray from the hit point along the refracted direction, with attenuation (1, 1, 1).",
        ],
        Mistake::NegativeRadiusLost => [
            "The hollow sphere turns the view upside down, as a solid one does.",
            "The normal is `unit(point - center)`, which loses the sign of a negative radius.",
            "Divide by the radius instead: `(point - center) / radius`.",
        ],
        Mistake::RayStartsAtLensCenter => [
            "Everything is blurred, and nothing is in focus.",
            "The ray is aimed from a point of the lens, but starts at the lens's centre.",
            "Start it there too: `Ray::new(origin + offset, target - origin - offset)`.",
        ],
    }
}
