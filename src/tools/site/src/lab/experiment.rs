//! A step with its dials turned. Its code is left as it is: the dials change the world that it is given.

use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::settings::{HEMISPHERE, IN_SPHERE, STEPS_ALBEDO, Settings, UNIT_VECTOR};
use super::steps::{Code, Program, program};
use raysteps::clamped_bytes;
use raysteps::frame::{DEFAULT_SEED, Frame};
use raysteps::series::Entry;
use raysteps::{
    Camera, Color, HitRecord, Hittable, HittableList, Material, Pixel, Ray, Sphere, Vec3, gamma_2,
};

const FIRST_WITH_MOVABLE_CAMERA: u32 = 12;

/// A ray of a path, and what it hit.
pub type Leg = (Ray, Option<HitRecord>);

pub struct Experiment {
    pub frame: Frame,
    pub spheres: Vec<Sphere>,
    pub camera: Camera,
    pub code: Code,
    settings: Settings,
    world: HittableList,
}

impl Experiment {
    /// In chapter 09, the dials choose among the chapter's steps.
    pub fn new(step: &Entry, settings: Settings) -> Experiment {
        let Program { width, mut spheres, mut camera, code } =
            program(match (step.chapter.number, settings.rule) {
                (9, IN_SPHERE) => "ch09_acne_fix",
                (9, UNIT_VECTOR) => "ch09_unit_vector",
                (9, _) if settings.normal == 0.0 => "ch09_hemisphere",
                _ => step.name,
            });
        let mut world = HittableList::new();
        for sphere in &mut spheres {
            match &mut sphere.material {
                Material::Metal { fuzz, .. } if sphere.center.x < 0.0 => *fuzz = settings.left_fuzz,
                Material::Metal { fuzz, .. } => *fuzz = settings.right_fuzz,
                Material::Glass { index } => *index = settings.index,
                _ => {}
            }
            world.add(*sphere);
        }
        let view = step.layout.viewpoint();
        if step.chapter.number >= FIRST_WITH_MOVABLE_CAMERA {
            camera = Camera::look_at(view.from, view.at, settings.fov);
        }
        if view.lens_radius > 0.0 {
            camera = camera.with_lens(settings.aperture, settings.focus);
        }
        let (samples, depth) = (settings.samples as u32, settings.depth as u32);
        let frame = Frame { width, height: width * 9 / 16, samples, depth, seed: DEFAULT_SEED };
        Experiment { frame, spheres, camera, code, settings, world }
    }

    /// The light of each of these samples.
    pub fn lights(&self, samples: Vec<Pixel>) -> Vec<Color> {
        samples.iter().map(|sample| self.run(sample, None)).collect()
    }

    /// The rays that one sample of the pixel with this number follows.
    pub fn path(&self, pixel: usize, sample: u32) -> Vec<Leg> {
        let legs = Mutex::default();
        self.run(&self.frame.one_sample_of(pixel, sample), Some(&legs));
        legs.into_inner().expect("recording cannot panic")
    }

    /// The ray through the middle of the pixel and of the lens.
    pub fn middle_leg(&self, pixel: usize) -> Leg {
        let Pixel { i, j, width, height, .. } = self.frame.pixel(pixel);
        let ray = self.camera.get_ray((i + 0.5) / (width - 1.0), (j + 0.5) / (height - 1.0));
        (ray, self.world.hit(&ray, self.settings.t_min, f64::INFINITY))
    }

    /// Where the ray can first hit anything.
    pub fn past_t_min(&self, ray: &Ray) -> Vec3 {
        ray.at(self.settings.t_min)
    }

    /// Whether the ray goes through a surface between this `t` and `t_min`.
    pub fn skips_a_surface(&self, ray: &Ray, after: f64) -> bool {
        self.world.hit(ray, after, self.settings.t_min).is_some()
    }

    /// The sphere whose surface this point is on.
    pub fn sphere_at(&self, point: Vec3) -> &Sphere {
        let gap = |sphere: &Sphere| ((point - sphere.center).length() - sphere.radius.abs()).abs();
        self.spheres.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).expect("a scene has spheres")
    }

    pub fn bytes(&self, light: Color) -> [u8; 3] {
        let root = |channel: f64| channel.powf(1.0 / self.settings.gamma);
        clamped_bytes(match self.settings.gamma {
            1.0 => light,
            2.0 => gamma_2(light),
            _ => Color::new(root(light.x), root(light.y), root(light.z)),
        })
    }

    fn run(&self, pixel: &Pixel, legs: Option<&Mutex<Vec<Leg>>>) -> Color {
        let world = Watched { experiment: self, hits: AtomicI32::new(0), legs };
        let light = match self.code {
            Code::Pixel(pixel_color) => pixel_color(pixel, &world, &self.camera),
            Code::Ray(ray_color) => pixel
                .average(&self.camera, |ray, rng| ray_color(ray, &world, self.frame.depth, rng)),
        };
        // The step has kept its own share at each hit. This turns that into the dial's.
        (self.settings.albedo / STEPS_ALBEDO).powi(world.hits.into_inner()) * light
    }
}

/// The world as one sample meets it.
struct Watched<'a> {
    experiment: &'a Experiment,
    hits: AtomicI32,
    legs: Option<&'a Mutex<Vec<Leg>>>,
}

impl Hittable for Watched<'_> {
    fn hit(&self, ray: &Ray, _steps_t_min: f64, t_max: f64) -> Option<HitRecord> {
        let Experiment { settings, world, .. } = self.experiment;
        let hit = world.hit(ray, settings.t_min, t_max);
        self.hits.fetch_add(hit.is_some().into(), Relaxed);
        if let Some(legs) = self.legs {
            legs.lock().expect("recording cannot panic").push((*ray, hit));
        }
        // No step leaves the normal out of the first two rules, but adding zero does the same.
        let hides_normal = settings.normal == 0.0 && settings.rule != HEMISPHERE;
        let mut hit = hit?;
        if hides_normal {
            hit.normal = Vec3::ZERO;
        }
        Some(hit)
    }
}
