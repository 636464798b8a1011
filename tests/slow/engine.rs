//! The engine behind `--fast`, on worlds and code that a reader has changed.

use raysteps::fast::{Engine, Recipe, Refusal, levels};
use raysteps::frame::Frame;
use raysteps::series::Glass;
use raysteps::{Camera, Color, HitRecord, Hittable, HittableList, Material, Pixel, Random, Ray};
use raysteps::{Sphere, Vec3, hollow_glass_scene, sky};

const FRAME: Frame = Frame { width: 61, height: 34, samples: 5, depth: 12, seed: 3 };
const MATERIALS: Option<Recipe> = Some(Recipe::Materials(Glass::Schlick));

/// Chapter 10's `ray_color`, with the two things that these tests edit.
#[derive(Clone, Copy)]
struct Code {
    t_min: f64,
    exhausted: Color,
}

const ORIGINAL: Code = Code { t_min: 0.001, exhausted: Color::BLACK };

impl Code {
    fn ray_color(self, ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
        if depth == 0 {
            return self.exhausted;
        }
        let Some(hit) = world.hit(ray, self.t_min, f64::INFINITY) else { return sky(ray) };
        let onward = hit.material.scatter(ray, &hit, rng);
        onward
            .map_or(Color::BLACK, |(ray, kept)| kept * self.ray_color(&ray, world, depth - 1, rng))
    }

    fn pixel_color(
        self,
        world: &dyn Hittable,
        camera: &Camera,
        pixel: &Pixel,
        depth: u32,
    ) -> Color {
        pixel.average(camera, |ray, rng| self.ray_color(ray, world, depth, rng))
    }

    fn engine(
        self,
        recipe: Option<Recipe>,
        world: &dyn Hittable,
        camera: &Camera,
    ) -> Result<Engine, Refusal> {
        Engine::matching(recipe, world, camera, &FRAME, &|pixel, depth| {
            self.pixel_color(world, camera, pixel, depth)
        })
    }
}

#[test]
fn any_world_of_spheres_and_any_camera_give_the_same_bits() {
    let mut rng = Random::new(1);
    for count in [0, 1, 8, 9, 65, 700] {
        let mut world = HittableList::new();
        for number in 0..count {
            let color = rng.vector(0.0, 1.0);
            let materials = [
                Material::lambertian(color),
                Material::metal(color, rng.between(0.0, 1.5)),
                Material::glass(rng.between(0.6, 2.0)),
            ];
            let radius = if number == 5 { -30.0 } else { rng.between(-0.9, 0.9) };
            let sphere = Sphere::new(rng.vector(-4.0, 4.0), radius).made_of(materials[number % 3]);
            world.add(sphere);
            // A twin in another material shows who wins a tie.
            if number % 10 == 9 {
                world.add(sphere.made_of(materials[(number + 1) % 3]));
            }
        }
        let pinhole = Camera::look_at(rng.vector(-7.0, 7.0), Vec3::ZERO, rng.between(10.0, 120.0));
        for camera in [pinhole, pinhole.with_lens(rng.between(0.0, 1.5), rng.between(1.0, 9.0))] {
            let pixels = 0..FRAME.pixel_count();
            let readable: Vec<_> = pixels
                .clone()
                .map(|n| ORIGINAL.pixel_color(&world, &camera, &FRAME.pixel(n), FRAME.depth))
                .collect();
            let mut engine = ORIGINAL.engine(MATERIALS, &world, &camera).unwrap();
            for (name, level) in levels() {
                engine.level = level;
                assert!(
                    engine.colors(&FRAME, pixels.clone()) == readable,
                    "{count} spheres with {name}"
                );
            }
        }
    }
}

#[test]
fn an_edited_ray_color_is_refused() {
    for edited in [Code { t_min: 0.05, ..ORIGINAL }, Code { exhausted: Color::WHITE, ..ORIGINAL }] {
        for recipe in [MATERIALS, None] {
            let refusal = edited.engine(recipe, &hollow_glass_scene(), &Camera::new()).err();
            assert!(matches!(refusal, Some(Refusal::OwnCode)));
        }
    }
}

#[test]
fn a_sample_loop_that_stops_early_is_refused() {
    let (world, camera) = (hollow_glass_scene(), Camera::new());
    let takes_three = |pixel: &Pixel, depth| {
        let number = (pixel.height - 1.0 - pixel.j) * pixel.width + pixel.i;
        let frame = Frame { samples: (pixel.sample_count as u32).min(3), ..FRAME };
        ORIGINAL.pixel_color(&world, &camera, &frame.pixel(number as usize), depth)
    };
    let engine = |frame| Engine::matching(MATERIALS, &world, &camera, &frame, &takes_three);
    assert!(engine(Frame { samples: 3, ..FRAME }).is_ok());
    assert!(matches!(engine(FRAME).err(), Some(Refusal::OwnCode)));
}

#[test]
fn a_copied_step_finds_its_recipe() {
    let engine = ORIGINAL.engine(None, &hollow_glass_scene(), &Camera::new()).unwrap();
    assert_eq!(Some(engine.recipe()), MATERIALS);
}

#[test]
fn a_shape_that_is_no_sphere_is_refused() {
    struct Nothing;
    impl Hittable for Nothing {
        fn hit(&self, _: &Ray, _: f64, _: f64) -> Option<HitRecord> {
            None
        }
    }
    let mut world = hollow_glass_scene();
    world.add(Nothing);
    let refusal = ORIGINAL.engine(MATERIALS, &world, &Camera::new()).err();
    assert!(matches!(refusal, Some(Refusal::OwnShape)));
}
