//! A small, correct ray tracer over plain numbers, in which one slip can be switched on.

use std::array;
use std::cell::Cell;

use raysteps_probe::probe::{Ball, Design, Hit, Line, Probe, Triple, View};

use crate::slips::Slip::{self, *};

const BLACK: Triple = [0.0; 3];
const WHITE: Triple = [1.0; 3];

/// `a + t * b`.
fn add(a: Triple, t: f64, b: Triple) -> Triple {
    array::from_fn(|axis| a[axis] + t * b[axis])
}

fn scale(t: f64, v: Triple) -> Triple {
    v.map(|component| t * component)
}

fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Triple, b: Triple) -> Triple {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn unit(v: Triple) -> Triple {
    scale(1.0 / dot(v, v).sqrt(), v)
}

fn reflect(v: Triple, normal: Triple) -> Triple {
    add(v, -2.0 * dot(v, normal), normal)
}

pub struct Tracer {
    chapter: u32,
    slip: Option<Slip>,
    random_state: Cell<u64>,
}

impl Tracer {
    pub fn new(chapter: u32, slip: Option<Slip>) -> Tracer {
        Tracer { chapter, slip, random_state: Cell::new(1) }
    }

    /// The tests of the functions that this chapter has.
    pub fn tests(&self) -> Probe<'_> {
        let mut tests = Probe::chapter(self.chapter);
        tests.cross(|a, b| cross(a, self.or(CrossSwapped, scale(-1.0, b), b)));
        if self.chapter < 7 {
            tests.color_to_text(|color| self.color_text(color, 1));
        } else {
            tests.samples_to_text(|sum, samples| self.color_text(sum, samples));
            tests.random_fraction(|| self.or(HalfFraction, 0.5, 1.0) * self.random());
        }
        if self.chapter >= 6 {
            tests.sphere_hit(|ball, ray, t_min, t_max| self.hit(ball, ray, t_min, t_max));
            tests.list_hit(|balls, ray, min, max| Some(self.nearest(balls, ray, min, max)?.1));
        }
        if self.chapter >= 8 {
            tests.random_in_unit_sphere(|| self.in_unit_sphere());
        }
        if self.chapter >= 9 && !self.has(NoMinusInRayColor) {
            tests.random_in_hemisphere(|normal| self.in_hemisphere(normal));
        }
        if self.chapter >= 10 {
            let hit = |ball, ray| self.hit(ball, ray, 0.001, f64::INFINITY);
            tests.lambertian(move |ball, ray| Some((self.matte(hit(ball, ray)?), ball.color)));
            tests.metal(move |ball, ray| self.metal(ball, ray, hit(ball, ray)?));
            tests
                .dielectric(move |ball, ray| Some((self.glass(ball, ray, hit(ball, ray)?), WHITE)));
        }
        if self.chapter < 12 {
            tests.fixed_camera(|u, v| self.camera(View::FIXED, u, v));
        } else {
            tests.camera(|view, u, v| self.camera(view, u, v));
            tests.given(&[Design::NoLens]).pixel_camera(|view, x, y| self.pixel_ray(view, x, y));
        }
        if self.has(RouletteNotDivided) {
            tests.given(&[Design::Roulette, Design::NoDivision]);
        }
        tests.ray_color(|balls, ray, depth| self.ray_color(balls, ray, depth));
        tests
    }

    fn has(&self, slip: Slip) -> bool {
        self.slip == Some(slip)
    }

    fn or<T>(&self, slip: Slip, wrong: T, right: T) -> T {
        if self.has(slip) { wrong } else { right }
    }

    /// SplitMix64, from a fixed seed.
    fn random(&self) -> f64 {
        let mut bits = self.random_state.get().wrapping_add(0x9e37_79b9_7f4a_7c15);
        self.random_state.set(bits);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn in_unit_sphere(&self) -> Triple {
        let min = self.or(OnlyPositivePoints, 0.0, -1.0);
        loop {
            let point = array::from_fn(|_| min + (1.0 - min) * self.random());
            if dot(point, point) < self.or(PointsOutsideBall, 3.0, 1.0) {
                return point;
            }
        }
    }

    fn in_hemisphere(&self, normal: Triple) -> Triple {
        let point = self.in_unit_sphere();
        if dot(point, normal) > 0.0 { point } else { scale(self.or(NoMinus, 1.0, -1.0), point) }
    }

    fn color_text(&self, sum: Triple, samples: u32) -> String {
        let samples = self.or(NoDivisionBySamples, 1.0, f64::from(samples));
        let [red, green, blue] = sum.map(|sum| {
            let shown = if self.chapter < 8 { sum / samples } else { (sum / samples).sqrt() };
            let shown = self.or(RootBeforeDivision, sum.sqrt() / samples, shown);
            (256.0 * shown.min(0.999)) as u8
        });
        format!("{} {green} {blue}", self.or(RedIsGreen, green, red))
    }

    fn hit(&self, ball: Ball, ray: Line, t_min: f64, t_max: f64) -> Option<Hit> {
        let (away, a) = (add(ray.origin, -1.0, ball.center), dot(ray.direction, ray.direction));
        let half_b = dot(away, ray.direction);
        let root = (half_b * half_b - a * (dot(away, away) - ball.radius * ball.radius)).sqrt();
        let roots = [-half_b - root, -half_b + self.or(NoFarRoot, -root, root)];
        let t = roots.map(|t| t / a).into_iter().find(|t| (t_min..=t_max).contains(t))?;
        let point = add(ray.origin, t, ray.direction);
        let outward = scale(1.0 / ball.radius, add(point, -1.0, ball.center));
        let is_outside = dot(ray.direction, outward) < 0.0;
        let normal = if is_outside { outward } else { scale(-1.0, outward) };
        Some(Hit::new(t, point, normal, self.or(FrontFaceInverted, !is_outside, is_outside)))
    }

    fn nearest(&self, balls: &[Ball], ray: Line, t_min: f64, t_max: f64) -> Option<(Ball, Hit)> {
        let hits =
            balls.iter().filter_map(|ball| Some((*ball, self.hit(*ball, ray, t_min, t_max)?)));
        hits.reduce(|old, new| if new.1.t < old.1.t || self.has(LastHitWins) { new } else { old })
    }

    fn matte(&self, Hit { point, normal, .. }: Hit) -> Line {
        let direction = match self.slip {
            Some(NormalPlusHemisphere) => add(normal, 1.0, self.in_hemisphere(normal)),
            Some(NarrowBounce) => add(normal, 0.5, self.in_unit_sphere()),
            Some(BounceWithoutNormal | NoMinusInRayColor) => self.in_unit_sphere(),
            Some(PointAsDirection) => add(add(point, 1.0, normal), 1.0, self.in_unit_sphere()),
            _ => add(normal, 1.0, self.in_unit_sphere()),
        };
        Line::new(point, direction)
    }

    fn metal(&self, ball: Ball, ray: Line, hit: Hit) -> Option<(Line, Triple)> {
        let incoming = self.or(ReflectsLongDirection, ray.direction, unit(ray.direction));
        let fuzz = self.or(AlwaysFuzzy, 1.0, ball.fuzz);
        let direction = add(reflect(incoming, hit.normal), fuzz, self.in_unit_sphere());
        let leaves = dot(direction, hit.normal) > 0.0 || self.has(NeverAbsorbs);
        leaves.then_some((Line::new(hit.point, direction), self.or(WhiteMetal, WHITE, ball.color)))
    }

    fn glass(&self, ball: Ball, ray: Line, hit: Hit) -> Line {
        let enters = hit.front_face == Some(!self.has(RatioInverted));
        let ratio = if enters { 1.0 / ball.index } else { ball.index };
        let incoming = unit(ray.direction);
        let cosine = -dot(incoming, hit.normal);
        let r0 = ((1.0 - ratio) / (1.0 + ratio)).powi(2);
        let reflectance = self.or(NoSchlick, 0.0, r0 + (1.0 - r0) * (1.0 - cosine).powi(5));
        let along = scale(ratio, add(incoming, cosine, hit.normal));
        if dot(along, along) > 1.0 || reflectance > self.random() {
            return Line::new(hit.point, reflect(incoming, hit.normal));
        }
        Line::new(hit.point, add(along, -(1.0 - dot(along, along)).sqrt(), hit.normal))
    }

    fn camera(&self, view: View, u: f64, v: f64) -> Line {
        let backward = unit(add(view.from, -1.0, view.at));
        let right = unit(cross(view.up, backward));
        let up = cross(backward, right);
        let half_angle = self.or(DegreesAsRadians, view.vfov, view.vfov.to_radians()) / 2.0;
        let height = 2.0 * half_angle.tan() * view.focus;
        let middle = add(view.from, -view.focus, backward);
        let target = add(middle, (u - 0.5) * height * view.aspect, right);
        let target = add(target, (v - self.or(ViewportTooLow, 1.0, 0.5)) * height, up);

        let radius = view.aperture / self.or(ApertureAsRadius, 1.0, 2.0);
        let radius = radius * self.random().sqrt();
        let (sin, cos) = (self.or(HalfLens, 180.0, 360.0) * self.random()).to_radians().sin_cos();
        let start = add(add(view.from, radius * cos, right), radius * sin, up);
        Line::new(start, add(target, -1.0, self.or(LensNotAimed, view.from, start)))
    }

    fn pixel_ray(&self, view: View, column: u32, row: u32) -> Line {
        let width = f64::from(View::PIXELS_ACROSS);
        let jitter = || self.or(WideJitter, 3.0, 1.0) * self.random();
        let u = (f64::from(column) + jitter()) / width;
        let down = (f64::from(row) + jitter()) / width * view.aspect;
        self.camera(view, u, self.or(RowsUpward, down, 1.0 - down))
    }

    fn ray_color(&self, balls: &[Ball], ray: Line, depth: u32) -> Triple {
        assert!(!self.has(Panics), "index out of bounds");
        if depth <= self.or(StopsAtDepthOne, 1, 0) || self.has(BlackSky) {
            return self.or(WhiteAtDepthZero, WHITE, BLACK);
        }
        let t_min = match self.slip {
            Some(Acne) => 0.0,
            Some(LargeTMin) => 0.1,
            _ => 0.001,
        };
        let t_max = self.or(SmallTMax, 100.0, f64::INFINITY);
        let Some((ball, hit)) = self.nearest(balls, ray, t_min, t_max) else {
            let t = 0.5 * (self.or(SkyNotUnit, ray.direction, unit(ray.direction))[1] + 1.0);
            return add(scale(1.0 - t, WHITE), t, [0.5, 0.7, 1.0]);
        };
        if self.has(RouletteNotDivided) && self.random() > 0.8 {
            return BLACK;
        }
        let scattered = match self.chapter {
            ..8 => return scale(0.5, add(hit.normal, 1.0, WHITE)),
            8 | 9 => Some((self.matte(hit), self.or(KeepsAllLight, WHITE, [0.5; 3]))),
            _ => self.metal(ball, ray, hit),
        };
        let Some((bounce, attenuation)) = scattered else { return BLACK };
        let depth = self.or(OnlyOneBounce, depth.min(2), depth);
        let light = self.ray_color(balls, bounce, depth - 1);
        array::from_fn(|channel| attenuation[channel] * light[channel])
    }
}
