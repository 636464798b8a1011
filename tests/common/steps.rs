//! The steps' own source, compiled into the tests, and worlds that watch what it does.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use raysteps::{Camera, Color, HitRecord, Hittable, Material, Random, Ray, RayColor, Vec3};

/// Compiles in the source of every step that has a `ray_color` with a depth, and defines
/// `ray_color_of` to look that up by the step's name. It is for `raysteps::with_steps!`. Being a
/// macro, it leaves this library and the tools' tests alone when a step is edited.
#[macro_export]
macro_rules! ray_colors {
    ($($number:literal $folder:literal $method:ident $step:ident $facts:tt)*) => {
        $(mod $step { $crate::ray_colors!($method $folder $step); })*

        fn ray_color_of(step: &str) -> raysteps::RayColor {
            let all = [$((stringify!($step), $step::RAY_COLOR)),*];
            let found = all.into_iter().find_map(|(name, code)| code.filter(|_| name == step));
            found.unwrap_or_else(|| panic!("{step} is no step that traces"))
        }
    };
    (trace $folder:literal $step:ident) => {
        include!(concat!(env!("CARGO_MANIFEST_DIR"), "/chapters/", $folder, "/", stringify!($step), ".rs"));
        pub const RAY_COLOR: Option<raysteps::RayColor> = Some(ray_color);
        // Nothing here calls it, which would earn a warning.
        const _: fn() -> std::process::ExitCode = main;
    };
    ($method:ident $folder:literal $step:ident) => {
        pub const RAY_COLOR: Option<raysteps::RayColor> = None;
    };
}

/// A bounce rule, and what theory says of μ, the cosine between the bounce and the normal.
pub struct Rule {
    pub name: &'static str,
    /// The step that brings it in.
    pub step: &'static str,
    /// The chance that the cosine is at most μ.
    pub chance_below: fn(f64) -> f64,
    pub mean_cosine: f64,
}

pub const RULES: [Rule; 4] = [
    Rule {
        name: "N + s",
        step: "ch09_acne_fix",
        chance_below: |mu| mu * mu * mu * mu,
        mean_cosine: 0.8,
    },
    Rule {
        name: "N + unit(s)",
        step: "ch09_unit_vector",
        chance_below: |mu| mu * mu,
        mean_cosine: 2.0 / 3.0,
    },
    Rule {
        name: "N + h",
        step: "ch09_hemisphere_as_published",
        chance_below: |mu| {
            if 2.0 * mu * mu < 1.0 { 0.0 } else { 2.0 * mu * mu * mu * mu + 0.5 / (mu * mu) - 1.5 }
        },
        mean_cosine: 0.903,
    },
    Rule { name: "h", step: "ch09_hemisphere", chance_below: |mu| mu, mean_cosine: 0.5 },
];

/// A surface that stops the first ray and remembers the second.
struct Spy {
    outward: Vec3,
    material: Material,
    rays: Mutex<Vec<Ray>>,
}

impl Hittable for Spy {
    fn hit(&self, ray: &Ray, _: f64, _: f64) -> Option<HitRecord> {
        let mut rays = self.rays.lock().unwrap();
        rays.push(*ray);
        (rays.len() == 1).then(|| HitRecord::new(ray, 1.0, self.outward).made_of(self.material))
    }
}

/// The unit direction in which a step sends `incoming` on from a surface, unless it is absorbed.
pub fn onward(
    ray_color: RayColor,
    incoming: Vec3,
    outward: Vec3,
    material: Material,
    rng: &mut Random,
) -> Option<Vec3> {
    let spy = Spy { outward, material, rays: Mutex::default() };
    ray_color(&Ray::new(Vec3::new(0.3, 0.2, 0.1), incoming), &spy, 2, rng);
    spy.rays.into_inner().unwrap().get(1).map(|ray| ray.direction.unit_vector())
}

/// The colour that a step gives a matte surface whose bounce goes straight to the sky.
pub fn color_after_one_bounce(ray_color: RayColor) -> Color {
    let (outward, material) = (Vec3::new(0.0, 1.0, 0.0), Material::lambertian(0.5 * Color::WHITE));
    let spy = Spy { outward, material, rays: Mutex::default() };
    ray_color(&Ray::new(outward, -outward), &spy, 2, &mut Random::new(1))
}

/// The cosines of many of a step's bounces off a tilted matte surface. NaN is no bounce at all.
pub fn cosines(ray_color: RayColor, count: usize) -> Vec<f64> {
    let (normal, mut rng) = (Vec3::new(2.0, 6.0, -3.0) / 7.0, Random::new(9));
    let bounce =
        |_| onward(ray_color, -normal, normal, Material::lambertian(Color::WHITE), &mut rng);
    (0..count)
        .map(bounce)
        .map(|direction| direction.map_or(f64::NAN, |to| to.dot(normal)))
        .collect()
}

/// A world that counts what is asked of it.
pub struct Watched<World> {
    world: World,
    /// Whether the hit test is t > t_min instead of t ≥ t_min.
    is_strict: bool,
    pub rays: AtomicU64,
    pub self_hits: AtomicU64,
}

impl<World: Hittable> Watched<World> {
    pub fn new(world: World, is_strict: bool) -> Self {
        Watched { world, is_strict, rays: AtomicU64::new(0), self_hits: AtomicU64::new(0) }
    }

    /// The mean colour of a step's samples in this rectangle of `u` and `v`.
    pub fn mean_color(
        &self,
        ray_color: RayColor,
        depth: u32,
        [u, v]: [[f64; 2]; 2],
        samples: u32,
        rng: &mut Random,
    ) -> Color {
        let (camera, mut sum) = (Camera::new(), Color::BLACK);
        for _ in 0..samples {
            let ray = camera.get_ray(rng.between(u[0], u[1]), rng.between(v[0], v[1]));
            sum += ray_color(&ray, self, depth, rng);
        }
        sum / f64::from(samples)
    }
}

impl<World: Hittable> Hittable for Watched<World> {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
        let hit = self.world.hit(ray, if self.is_strict { t_min.next_up() } else { t_min }, t_max);
        self.rays.fetch_add(1, Ordering::Relaxed);
        self.self_hits.fetch_add(hit.is_some_and(|hit| hit.t < 1e-7).into(), Ordering::Relaxed);
        hit
    }
}
