//! Runs a [`Program`] as a learner would have written it, slip included.

use super::mutation::{choice, number};
use super::numbers::{Dice, Triple, rounded};
use super::program::{Ball, Look, Program, Rule, Stuff};
use super::slips::Slip::{self, *};

/// Half of all tries succeed, so a sound program never needs this many.
const MOST_TRIES: usize = 60;

/// The program's picture, as RGB bytes from the top left.
pub fn render(program: &Program) -> Vec<u8> {
    let dice = Dice::new(program.seed);
    if program.is_f32 {
        Tracer::<true> { program, dice }.picture()
    } else {
        Tracer::<false> { program, dice }.picture()
    }
}

struct Tracer<'a, const F32: bool> {
    program: &'a Program,
    dice: Dice,
}

struct Contact<const F32: bool> {
    place: Triple<F32>,
    normal: Triple<F32>,
    is_front: bool,
    stuff: Stuff,
}

/// Where a ray starts, and where it heads.
type Line<const F32: bool> = (Triple<F32>, Triple<F32>);

impl<const F32: bool> Tracer<'_, F32> {
    fn slips(&self, slip: Slip) -> bool {
        self.program.slip == Some(slip)
    }

    fn picture(mut self) -> Vec<u8> {
        let Program { width, height, samples, edition, .. } = *self.program;
        let (aim, mut bytes) = (self.camera(), Vec::new());
        let inset = u32::from(edition == 3);
        for row in 0..height {
            let j = if self.slips(RowsUpward) { row } else { height - 1 - row };
            for i in 0..width {
                let mut sum = Triple([0.0; 3]);
                for _ in 0..samples.max(1) + u32::from(self.slips(ExtraSample)) {
                    let fixed = if edition == 4 { 0.5 } else { 0.0 };
                    let [u, v] = [(i, width), (j, height)].map(|(at, size)| {
                        let within = if samples > 0 { self.dice.roll() } else { fixed };
                        number(f64::from(at) + within) / number(f64::from(size - inset))
                    });
                    let light = match self.program.look {
                        Look::Gradient if edition == 4 => Triple([u, 1.0 - v, 0.0]),
                        Look::Gradient => Triple([u, v, if edition == 1 { 0.2 } else { 0.25 }]),
                        _ => {
                            let line = aim(u, v, &mut self.dice);
                            self.light(line, self.program.depth)
                        }
                    };
                    let root = Triple::of(|c| light.0[c].sqrt());
                    sum = sum + if self.slips(RootOfEachSample) { root } else { light };
                }
                bytes.extend(self.bytes(sum));
            }
        }
        bytes
    }

    fn bytes(&self, sum: Triple<F32>) -> [u8; 3] {
        let Program { samples, gamma, slip, .. } = *self.program;
        let count = f64::from(samples.max(1));
        let byte = |channel: usize| {
            let (divisor, power) = match slip {
                Some(NeverDivided) => (1.0, 1.0 / gamma),
                Some(DividedTwiceOver) => (2.0 * count, 1.0 / gamma),
                Some(RootTwice) => (count, 0.25),
                Some(Squared) => (count, 2.0),
                Some(RootOfEachSample) => (count, 1.0),
                Some(RedWithoutGamma) if channel == 0 => (count, 1.0),
                _ => (count, 1.0 / gamma),
            };
            (number(255.99) * (sum.0[channel] / number(divisor)).powf(number(power))) as u8
        };
        match slip {
            Some(BlueFirst) => [2, 1, 0].map(byte),
            Some(GreenAsBlue) => [0, 1, 1].map(byte),
            _ => [0, 1, 2].map(byte),
        }
    }

    fn camera(&self) -> impl Fn(f64, f64, &mut Dice) -> Line<F32> + use<F32> {
        let Program { width, height, eye, target, fov, aperture, slip, .. } = *self.program;
        let (eye, back) = (Triple::<F32>(eye), Triple(eye) - Triple(target));
        let focus = if aperture > 0.0 { number(back.dot(back).sqrt()) } else { 1.0 };
        let cross = |a: Triple<F32>, b: Triple<F32>| {
            let [x, y, z] = a.cross(b).0;
            Triple([
                x,
                if slip == Some(CrossPlus) { y + 2.0 * a.0[0] * b.0[2] } else { y },
                if slip == Some(CrossSign) { -z } else { z },
            ])
        };
        let w = if slip == Some(BackNotUnit) { back } else { back.unit() };
        let side = cross(Triple([0.0, 1.0, 0.0]), w);
        let right = if slip == Some(RightNotUnit) { side } else { side.unit() };
        let up = cross(w, right);
        let eye = if slip == Some(EyeNeverSet) { Triple([0.0; 3]) } else { eye };
        let angle = if slip == Some(AngleNotHalved) { fov } else { number(fov / 2.0) };
        let high = 2.0 * if slip == Some(Degrees) { angle } else { angle.to_radians() }.tan();
        let usual = high * number(f64::from(width) / f64::from(height));
        let wide = match slip {
            Some(WholeViewportWidth) => usual.floor(),
            Some(SquareViewport) => 1.25 * high,
            Some(RightIsLeft) => -usual,
            _ => usual,
        };
        let middle = if slip == Some(CornerNotCentred) { 0.25 } else { 0.5 };
        move |u, v, dice| {
            let toward = (right * ((u - number(middle)) * wide)
                + up * ((v - number(0.5)) * number(high))
                - w)
                * focus;
            if aperture == 0.0 {
                return (eye, toward);
            }
            let (reach, turn) =
                (number(dice.roll().sqrt()), number(dice.roll()) * std::f64::consts::TAU);
            let turn = if slip == Some(QuarterLens) { turn / 4.0 } else { turn };
            let reach = if slip == Some(ApertureAsRadius) { 2.0 * reach } else { reach };
            let offset = (right * turn.cos() + up * turn.sin()) * (reach * aperture / 2.0);
            (if slip == Some(StartsAtLensCentre) { eye } else { eye + offset }, toward - offset)
        }
    }

    fn light(&mut self, line: Line<F32>, depth: u32) -> Triple<F32> {
        let (black, white) = (Triple([0.0; 3]), Triple([1.0; 3]));
        if depth == 0 {
            return black;
        }
        let Some(contact) = self.contact(line) else { return self.sky(line.1) };
        let (onward, kept) = match (self.program.look, contact.stuff) {
            (Look::Red, Stuff::Matte(color)) => return Triple(color),
            (Look::Normals, _) if self.slips(NormalInward) => {
                return (white - contact.normal) * 0.5;
            }
            (Look::Normals, _) if self.slips(NormalUnshifted) => return contact.normal * 0.5,
            (Look::Normals, _) => return (contact.normal + white) * 0.5,
            (_, Stuff::Matte(_)) if self.slips(KeepsAllLight) => (self.matte(&contact), white),
            (_, Stuff::Matte(albedo)) => (self.matte(&contact), Triple(albedo)),
            (_, Stuff::Metal(albedo, fuzz)) => {
                let onward = self.metal(line.1, &contact, fuzz);
                let Some(onward) = onward else { return black };
                (onward, Triple(albedo))
            }
            (_, Stuff::Glass(_)) if self.slips(GlassAbsorbs) => return black,
            (_, Stuff::Glass(index)) => (self.glass(line.1, &contact, index), white),
        };
        let kept =
            if self.slips(BlueFromGreen) { Triple([0, 1, 1].map(|c| kept.0[c])) } else { kept };
        let line = if self.slips(RecursesOnIncoming) { line } else { (contact.place, onward) };
        kept * self.light(line, depth - 1)
    }

    fn sky(&self, heading: Triple<F32>) -> Triple<F32> {
        let [x, y, _] = heading.unit().0;
        let t = match self.program.slip {
            Some(RawSkyDirection) => (heading.0[1] + 1.0) / 2.0,
            Some(SkyAlongX) => (x + 1.0) / 2.0,
            Some(SkyWithoutShift) => y,
            Some(SkyBrackets) => y / 2.0 + 1.0,
            Some(SkyReversed) => (1.0 - y) / 2.0,
            Some(SkySquared) => y * y,
            _ => (number(y) + number(1.0)) / number(2.0),
        };
        Triple(self.program.zenith.map(|top| number(1.0) - (1.0 - top) * t))
    }

    fn contact(&self, (start, heading): Line<F32>) -> Option<Contact<F32>> {
        let Program { edition, slip, .. } = *self.program;
        let round = rounded::<F32>;
        let t_min = match slip {
            Some(LargeTMin) => 0.25,
            Some(NoTMin) => 0.0,
            _ => self.program.t_min,
        };
        let (mut t_max, mut found) = (if self.slips(TMaxOfOne) { 1.0 } else { f64::MAX }, None);
        for &Ball(center, radius, stuff) in &self.program.balls {
            let (away, a) = (start - Triple(center), number(heading.dot(heading)));
            let h = away.dot(heading);
            let square =
                if self.slips(RadiusNotSquared) { radius } else { number(radius * radius) };
            let root =
                round(number(round(h * h)) - number(round(a * round(away.dot(away) - square))))
                    .sqrt();
            let lacks_far_root = self.slips(FarRootCopied) || self.slips(FuzzPassesThrough);
            let roots = [number(-root), if lacks_far_root { -root } else { number(root) }];
            let roots = roots.map(|root| match slip {
                Some(RootTimesA) => (root - h) * a,
                Some(RootBrackets) => root / a - h,
                _ => round(round(round(root) - number(h)) / number(a)),
            });
            let counts =
                |t: &f64| choice(*t > t_min || (edition == 3 && *t == t_min)) && choice(*t < t_max);
            if let Some(t) = roots.into_iter().find(counts) {
                t_max = if self.slips(LastHitWins) { t_max } else { t };
                found = Some((start + heading * t, center, radius, stuff));
            }
        }
        let (place, center, radius, stuff) = found?;
        let scale = if self.slips(NormalNotDivided) { 1.0 } else { number(1.0 / radius) };
        let outward = (place - Triple(center)) * scale;
        let is_front = choice(heading.dot(outward) < 0.0) || self.slips(AlwaysFrontFace);
        // The first edition turns the normal only in glass.
        let turns = !is_front && (edition > 1 || matches!(stuff, Stuff::Glass(_)));
        Some(Contact {
            place,
            normal: if turns { -outward } else { outward },
            is_front: choice(is_front) && !self.slips(NeverFrontFace),
            stuff,
        })
    }

    fn in_ball(&mut self) -> Triple<F32> {
        let low = if self.slips(OneOctant) { 0.0 } else { number(-1.0) };
        // A mutant may never find a point.
        for _ in 0..MOST_TRIES {
            let mut point = Triple::of(|_| self.dice.within(low, number(1.0)));
            if self.slips(FlatBall) {
                point.0[2] = point.0[0];
            }
            if self.slips(WholeCube) || choice(point.dot(point) < 1.0) != self.slips(CubeCorners) {
                return point;
            }
        }
        Triple([0.0; 3])
    }

    fn matte(&mut self, &Contact { place, normal, .. }: &Contact<F32>) -> Triple<F32> {
        let point = self.in_ball();
        let flipped = if choice(point.dot(normal) > 0.0) { point } else { -point };
        let offset = match (self.program.rule, self.program.slip) {
            (_, Some(UnitBySquare)) => normal + point * (1.0 / point.dot(point)),
            (_, Some(NoNormal)) => point.unit(),
            (_, Some(ExtraNormal)) => normal + flipped,
            (Rule::InSphere, _) => normal + point,
            (Rule::UnitVector, _) => normal + point.unit(),
            (Rule::Hemisphere, _) => flipped,
        };
        match self.program.edition {
            _ if self.slips(TargetIsDirection) => place + offset,
            4 => offset,
            _ => place + offset - place,
        }
    }

    fn metal(
        &mut self,
        heading: Triple<F32>,
        contact: &Contact<F32>,
        fuzz: f64,
    ) -> Option<Triple<F32>> {
        let incoming = if self.slips(ReflectsRawDirection) { heading } else { heading.unit() };
        let times = if self.slips(ReflectWithoutTwo) { 1.0 } else { 2.0 };
        let nudge = if self.program.edition == 4 { self.in_ball().unit() } else { self.in_ball() };
        let onward = incoming - contact.normal * (number(times) * incoming.dot(contact.normal))
            + nudge * fuzz;
        (choice(onward.dot(contact.normal) > 0.0) || self.slips(FuzzPassesThrough))
            .then_some(onward)
    }

    fn glass(&mut self, heading: Triple<F32>, contact: &Contact<F32>, index: f64) -> Triple<F32> {
        let eta = if choice(contact.is_front) != self.slips(RatioInverted) {
            number(1.0 / index)
        } else {
            number(index)
        };
        let incoming = if self.slips(RefractsRawDirection) { heading } else { heading.unit() };
        let cosine = number(-incoming.dot(contact.normal)).min(1.0);
        let head_on =
            ((index - 1.0) / (index + 1.0)).powi(if self.slips(SchlickUnsquared) { 1 } else { 2 });
        let head_on = if self.slips(SchlickUnsquared) && eta > 1.0 { -head_on } else { head_on };
        let schlick = number(head_on) + (1.0 - head_on) * (1.0 - number(cosine)).powf(number(5.0));
        let is_lucky = choice(schlick > self.dice.roll()) != self.slips(SchlickInverted);
        if (self.program.reflects_totally && choice(eta * eta * (1.0 - cosine * cosine) > 1.0))
            || (self.program.has_schlick && is_lucky && !self.slips(NoSchlick))
            || self.slips(GlassAlwaysReflects)
        {
            return incoming + contact.normal * (2.0 * cosine);
        }
        let across = (incoming + contact.normal * cosine) * eta;
        across - contact.normal * number((1.0 - across.dot(across)).abs().sqrt())
    }
}
