//! The known mistakes in English.

use crate::mistakes::Mistake;

pub fn mistake(mistake: Mistake) -> [&'static str; 3] {
    match mistake {
        Mistake::SumNotDivided => [
            "The picture is far too bright, or all white.",
            "The samples are added up but never divided by their number.",
            "Divide the sum by the sample count before gamma: `sum / samples`.",
        ],
        Mistake::OneSampleTooMany => [
            "Everything is slightly too bright.",
            "The loop takes one sample more than it divides by, such as 101 over 100.",
            "Stop the loop before `samples`: `..` and not `..=` in Rust, `<` and not `<=` in C++.",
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
            "Gamma 2 is `sqrt(c)`, not `c * c`.",
        ],
        Mistake::OddGamma => [
            "White is right, but everything else is too pale or too dark.",
            "Colours are raised to the power 1/{0}, which suits no screen.",
            "Gamma 2 is `sqrt(c)`, once.",
        ],
        Mistake::GammaOnEachSample => [
            "The sky is right, but shadows and rough surfaces are too dark.",
            "The square root is taken of each sample instead of their mean.",
            "Average first, and take the root of the result.",
        ],
        Mistake::ChannelWithoutGamma => [
            "The whole picture has a colour cast, strongest in its darker parts.",
            "One channel does not get the square root that the other two get.",
            "Take the root of all three, and convert to integers only after that.",
        ],
        Mistake::ChannelsSwapped => [
            "The sky is orange, green or violet.",
            "Red, green and blue are written in another order, or two numbers of the sky's colour have changed places.",
            "Write red, then green, then blue, straight after the header's three numbers. The top of the sky is (0.5, 0.7, 1).",
        ],
        Mistake::ChannelRepeated => [
            "The picture has a colour cast, or no colour.",
            "One channel is written in the place of another.",
            "Look for a copied line that still says `x` or `r`, in the output code and in the vector's operators.",
        ],
        Mistake::SkyNotNormalised => [
            "The sky is in level stripes, and too blue or too pale at the top.",
            "The blend uses the y of a direction whose length is not 1: the raw one, or one from a wrong `unit_vector`.",
            "Use `unit_vector(direction).y`.",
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
        Mistake::ViewportTruncated => [
            "Spheres are wider than they are tall.",
            "The viewport's width was cut to a whole number, as integer division does.",
            "Convert `width` and `height` to floating point before you divide them, and keep the result so.",
        ],
        Mistake::AspectMismatch => [
            "Spheres are not round.",
            "The viewport and the picture differ in shape, so things are {0} times as tall as wide.",
            "Derive one from the other: `viewport_width = viewport_height * width / height`, in floats.",
        ],
        Mistake::OffCenter => [
            "The scene is pushed to one side, and stretched there.",
            "The viewport is off centre by {0} of its width and {1} of its height.",
            "Its corner is `origin - horizontal / 2.0 - vertical / 2.0`, one focal length ahead.",
        ],
        Mistake::ViewportHalved => [
            "Only the lower left quarter of the view shows, unless you cropped it to that.",
            "The viewport's edges are half as long as its corner allows for, as when `/` changes the vector that it divides. Or else `u` and `v` reach only a half.",
            "Let `/` return a new vector, keep `horizontal` and `vertical` whole, and let `u` and `v` run from 0 to 1.",
        ],
        Mistake::UpsideDown => [
            "The picture is upside down.",
            "Rows are written from the bottom up, but a picture file starts at the top.",
            "Run the rows backward, from `height - 1` down to 0, or turn the viewport's vertical edge over.",
        ],
        Mistake::Mirrored => [
            "Left and right are exchanged.",
            "The camera's horizontal axis points left, or the objects on the left and the right have changed places, which is fine if you meant it.",
            "x grows to the right. In a look-at camera that is `cross(up, w)`, in that order.",
        ],
        Mistake::AngleNotHalved => [
            "Everything is about half as large as it should be.",
            "The viewport comes from the tangent of the whole angle, or else the field of view is twice the book's.",
            "Look at the number that you pass. If it is the book's, write `tan(theta / 2.0)`.",
        ],
        Mistake::DegreesAsRadians => [
            "The view is much wider than its angle says.",
            "The field of view goes into `tan` in degrees.",
            "Convert it first: `vfov * pi / 180.0`.",
        ],
        Mistake::BasisNotUnit => [
            "The view is too narrow, or stretched sideways.",
            "The camera's `u` or `w` does not have length 1. A narrower field of view can look the same.",
            "Write `w = unit_vector(from - at)` and `u = unit_vector(cross(up, w))`.",
        ],
        Mistake::CameraSkewed => [
            "The scene leans, and its spheres are drawn out on a slant.",
            "The camera's `u` and `v` are not square to each other and to the view, as after a slip in `cross`.",
            "Check each term of `(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)`.",
        ],
        Mistake::EyeAtOrigin => [
            "Once it is moved, the camera looks from (0, 0, 0) or the wrong way, often at the sky alone.",
            "`lookfrom` is left out of the rays' start, the viewport's corner or the direction.",
            "Store it as `origin`, add it to the corner, and use `ray(origin, point - origin)`.",
        ],
        Mistake::ViewportNotAtFocus => [
            "With the lens, the view has become far wider or far narrower.",
            "Only one of the viewport's size and its distance is multiplied by the focus distance.",
            "Multiply `horizontal`, `vertical` and the `w` in the corner by it.",
        ],
        Mistake::LensTooWide => [
            "The blur is twice as strong as it should be.",
            "The lens's radius is not halved, or else its aperture or angle is twice the book's.",
            "Look at the number that you pass. If it is the book's, use `aperture / 2.0`, or `tan(angle / 2.0)`.",
        ],
        Mistake::LensQuarter => [
            "The blur is weak, and what is out of focus is pushed to one side.",
            "The point on the lens is drawn from 0..1 on each axis, so only a quarter of the lens is used.",
            "Draw x and y from -1..1 in `random_in_unit_disk`.",
        ],
        Mistake::LensAxes => [
            "The blur is uneven, or stronger one way than the other.",
            "The point on the lens is not measured along the camera's `u` and `v`. Often the picture's coordinates have the same names and hide them.",
            "Write `u * point.x + v * point.y`, and call the coordinates `s` and `t`.",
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
            "Start `t_max` at infinity.",
        ],
        Mistake::RadiusNotSquared => [
            "The small sphere is too large, and any ground too small.",
            "The quadratic has the radius where it needs its square, unless you chose a radius of 0.71.",
            "Write `c = oc.length_squared() - radius * radius`.",
        ],
        Mistake::FarRootMissing => [
            "Glass bends a ray on the way in but not on the way out, so it shows mostly sky.",
            "A ray that starts inside a sphere never hits it: the far root is not tried, is a copy of the near one, or has a wrong formula.",
            "If `(-half_b - root) / a` is out of range, try `(-half_b + root) / a`.",
        ],
        Mistake::FarRootNotStored => [
            "Glass is black, or nearly so.",
            "The far root is tested, but the near one goes into the hit record.",
            "Keep the root that passed the test, and use it for both `t` and the point.",
        ],
        Mistake::FrontFaceNotStored => [
            "Glass has a dark or mirrored ring, or bends rays the same way in and out.",
            "Glass gets one value of `front_face` for every hit. Either it never reaches the record, or glass works it out again from a normal that has already been turned.",
            "Store it in the record itself, not in a local variable or a copy, and let glass read it there.",
        ],
        Mistake::NormalNotTurned => [
            "Glass is black, or acts like a mirror if the far root is missing too.",
            "The normal still points outward when a ray hits from inside.",
            "Turn it against the ray: it is `outward` if `front_face` is true, and `-outward` if not.",
        ],
        Mistake::RootBrackets => [
            "The middle of the picture is right, but colours go wrong in rings toward its edges.",
            "Only the square root is divided by a, so hit points are off the surface.",
            "Mind the brackets in `(-half_b - root) / a`.",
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
            "Divide by `sqrt(length_squared)`.",
        ],
        Mistake::ExtraNormal => [
            "The shadow under the sphere is nearly black.",
            "The normal is being added to the hemisphere vector, which holds every bounce within 45 degrees of it.",
            "Drop `+ normal` from the target: `target = hit.point + random_in_hemisphere(hit.normal)`",
        ],
        Mistake::MissingNormal => [
            "Surfaces are dark and grainy.",
            "The bounce is the random vector alone, so half of the rays go into the surface.",
            "Add the normal, `hit.normal + random_unit_vector()`, or flip the vector into the normal's hemisphere.",
        ],
        Mistake::NormalNotUnit => [
            "Normal colours are muted or garish; matte surfaces are shaded oddly.",
            "The normal does not have length 1.",
            "Divide by the radius, once: `(point - center) / radius`.",
        ],
        Mistake::NormalBrackets => [
            "The colours on the sphere are muted or shifted.",
            "The hit point is scaled before the centre is subtracted, instead of after.",
            "Mind the brackets in `unit_vector(point - center)` or `(point - center) / radius`.",
        ],
        Mistake::NormalPointsInward => [
            "The sphere is yellowish in the middle, and the ground is purple.",
            "The normal points into the sphere.",
            "Use `point - center`, and turn it only when `dot(direction, outward_normal) > 0.0`.",
        ],
        Mistake::NormalNotShifted => [
            "The sphere is dark, or split into four coloured quarters.",
            "The normal is used as a colour without adding 1, so half of the values are negative.",
            "Write `0.5 * (normal + white)`.",
        ],
        Mistake::NormalNeverSet => [
            "Everything that is hit is one flat grey.",
            "The normal is still zero when it is used: the hit record never reaches the caller. Or else `ray_color` returns its factor of 0.5 without the colour that it should multiply.",
            "Return the record, or pass it by reference and copy its fields. Check what `ray_color` returns for a hit.",
        ],
        Mistake::TargetAsDirection => [
            "The ground darkens with distance, and the shadow is misplaced.",
            "The target, which is a point, is used as the bounce's direction.",
            "Subtract the start: `ray(hit.point, target - hit.point)`.",
        ],
        Mistake::TargetAsColor => [
            "Surfaces are in strong greens, reds and blues.",
            "The bounce's target is returned as the colour.",
            "Follow the bounce, and return what it finds: `0.5 * ray_color(bounce, ...)`.",
        ],
        Mistake::SurfacesBlack => [
            "Every surface is black.",
            "No bounce reaches the sky. The recursion is given the incoming ray again, the attenuation is 0, or a wrong hit point, normal or direction sends the bounce into the surface.",
            "Check that `ray_color` calls itself with the scattered ray, and that this leads away from the surface.",
        ],
        Mistake::NoAbsorption => [
            "The spheres almost vanish into the sky.",
            "A bounce keeps all of its light.",
            "Multiply by the albedo: `0.5 * ray_color(...)`, or from chapter 10 on `attenuation * ray_color(...)`.",
        ],
        Mistake::ColorProduct => [
            "The sky is right, but all coloured surfaces have the wrong hue.",
            "The product of two colours takes one channel from another.",
            "Multiply like by like: `(a.x * b.x, a.y * b.y, a.z * b.z)`.",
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
            "Now and then a sample is NaN, which wipes out its pixel. The usual sources are a bounce direction of zero and, in glass, the root of a negative number.",
            "Use the normal when the direction is `near_zero()`, reject random points too short to normalise, and take the absolute value before the root in `refract`.",
        ],
        Mistake::RepeatingRandomNumbers => [
            "There is no grain, and the shadow has hard edges.",
            "Every bounce gets the same random vector, as when a generator is seeded or copied anew for each call.",
            "Make one generator, seed it once, and pass it on by mutable reference.",
        ],
        Mistake::AcneWithMaterials => [
            "Every surface is dark and grainy.",
            "Bounces hit the surface that they start from: chapter 09's acne fix is missing.",
            "Ask for hits from 0.001 on: `world.hit(ray, 0.001, infinity)`.",
        ],
        Mistake::ReflectFormula => [
            "Metal shows no sharp mirror image, or one in the wrong place.",
            "`reflect` lacks its factor of 2, or its dot product.",
            "Write `v - 2.0 * dot(v, n) * n`.",
        ],
        Mistake::FuzzNotAbsorbed => [
            "Rough metal is too bright, most of all at its rim.",
            "A ray that fuzz sends below the surface is kept, and passes out through the sphere.",
            "Absorb it unless `dot(scattered, normal) > 0.0`, and check that the far root is tried.",
        ],
        Mistake::MetalBlack => [
            "Metal is black.",
            "Every reflected ray is absorbed: `reflect` has the wrong sign, the test after it is the wrong way round, or the attenuation is never set.",
            "Reflect with `v - 2.0 * dot(v, n) * n`, and keep the ray when `dot(direction, normal) > 0.0`.",
        ],
        Mistake::RefractsRawDirection => [
            "Glass away from the middle of the picture has rings and folds.",
            "`refract` is given the ray's raw direction, but its formula needs length 1.",
            "Pass `unit_vector(direction)`.",
        ],
        Mistake::RefractFormula => [
            "Glass shows a distorted scene, or a mirrored one.",
            "`refract` has a wrong sign, bracket or length in one of its two parts.",
            "They are `along = ratio * (v + cos * n)`, with `cos = dot(-v, n)`, and `-sqrt(fabs(1.0 - along.length_squared())) * n`.",
        ],
        Mistake::IndexRatioInverted => [
            "Glass looks like a bubble in water, with the scene upright inside it.",
            "The ratio of refractive indices is upside down.",
            "It is `1.0 / index` on entering, when `front_face` is true, and `index` on leaving.",
        ],
        Mistake::GlassNeverScatters => [
            "Glass is black.",
            "The glass never hands back its scattered ray, its attenuation is zero, or `refract` takes the root of a negative number.",
            "Return the ray from the hit point along the refracted direction, with attenuation (1, 1, 1). The root is of `1.0 - along.length_squared()`.",
        ],
        Mistake::GlassAlwaysReflects => [
            "Glass looks like a mirror.",
            "It reflects every ray. The reflectance is not compared with a random number, the cosine lacks its minus sign, or both branches hand back the reflected ray.",
            "Write `cos = dot(-direction, normal)`, reflect if `reflectance(cos, ratio) > random`, and refract if not.",
        ],
        Mistake::SchlickInverted => [
            "Glass looks like a mirror with a faint, clear rim.",
            "The comparison with the random number is the wrong way round.",
            "Reflect if `reflectance(cos, ratio) > random`.",
        ],
        Mistake::SchlickMissing => [
            "Glass has no faint reflection.",
            "Schlick's term has no effect: it is never called, its result is overwritten, or its sum is written as a product.",
            "Reflect if `r0 + (1.0 - r0) * pow(1.0 - cos, 5) > random`.",
        ],
        Mistake::SchlickFormula => [
            "Glass reflects too much.",
            "Schlick's term has a wrong `r0` or a wrong power.",
            "Write `r0 = pow((1.0 - ratio) / (1.0 + ratio), 2)`, and then `r0 + (1.0 - r0) * pow(1.0 - cos, 5)`.",
        ],
        Mistake::NegativeRadiusLost => [
            "The hollow sphere turns the view upside down, as a solid one does.",
            "The normal is `unit(point - center)`, which loses the sign of a negative radius.",
            "Divide by the radius instead: `(point - center) / radius`.",
        ],
        Mistake::RayStartsAtLensCenter => [
            "Everything is blurred, and nothing is in focus.",
            "The point on the lens moves only one of the ray's start and its direction.",
            "It must be in both: `ray(origin + offset, target - origin - offset)`.",
        ],
        Mistake::BubbleRadiusPositive => [
            "The hollow sphere turns the view upside down, as a solid one does.",
            "The inner sphere is glass and not air: its radius lacks its minus sign.",
            "Give it a radius of -0.4, or else an index of `1.0 / 1.5`.",
        ],
        Mistake::DepthTooSmall => [
            "Surfaces that should be lit are black, wholly or in part. At depth 1 every surface is.",
            "The depth is too small: paths run out of rays before they reach the sky.",
            "Use a depth of 50. A path needs one ray to reach a surface, and one more for each bounce.",
        ],
        Mistake::DividedByOtherSide => [
            "The scene is stretched one way, and pushed off centre.",
            "A row is divided by the picture's width, or a column by its height.",
            "`u` comes from the column over the width, and `v` from the row over the height.",
        ],
        Mistake::PixelNotDivided => [
            "There is only sky, fanning out from the lower left corner.",
            "`u` and `v` run to hundreds instead of 1: the column and the row are not divided by the picture's size.",
            "Mind the brackets in `(column + random) / (width - 1.0)`.",
        ],
        Mistake::MaterialShared => [
            "Everything is made of the same material.",
            "Every hit gets one object's material, whichever object was hit.",
            "Set the record's material only after the hit test has passed, from the object that passed it.",
        ],
    }
}
