//! The few lines of `main` that turn a `ray_color` into a program.

use std::ops::{Range, RangeInclusive};
use std::process::ExitCode;

use crate::camera::Camera;
use crate::color::{clamped_bytes, scaled_bytes};
use crate::fast::{Engine, Recipe, Refusal};
use crate::frame::Frame;
use crate::hittable::Hittable;
use crate::language::{pick, spoken};
use crate::next_week::{self, Image, Sampler};
use crate::pixel::Pixel;
use crate::random::Random;
use crate::ray::Ray;
use crate::runner::failure::{Failure, print, tell};
use crate::runner::flags::{Flags, Kind};
use crate::runner::image_file;
use crate::runner::output::Output;
use crate::say;
use crate::series;
use crate::vec3::Color;

/// The shape of `ray_color` from chapter 08 on: ray, world, depth and random numbers to colour.
pub type RayColor = fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color;

/// A step's defaults. End the chain with [`paint`](Step::paint), [`sample`](Step::sample),
/// [`trace`](Step::trace) or [`trace_scene`](Step::trace_scene), which read the command line, render, and deliver the picture.
#[derive(Clone, Debug)]
#[must_use]
pub struct Step {
    name: &'static str,
    defaults: Flags,
    aspect_ratio: Option<f64>,
    gamma: fn(Color) -> Color,
    note: Option<&'static str>,
}

/// `v` divides by the number of rows less one, and a picture may be as high as `--width` lets it be wide.
const HEIGHTS: RangeInclusive<f64> = 2.0..=16_384.0;
/// Keeps a height that should be a whole number from being rounded down to the one below.
const ROUNDING: f64 = 1e-6;

/// A run whose command line was accepted.
struct Run<'a> {
    step: &'a Step,
    flags: Flags,
    frame: Frame,
    output: Output,
}

impl Step {
    /// A picture 600 wide and of its camera's shape, with 100 samples, depth 50 and no gamma.
    ///
    /// Pass `env!("CARGO_CRATE_NAME")`, and a copy of the file gets its own name.
    pub fn new(name: &'static str) -> Step {
        Step {
            name,
            defaults: Flags::default(),
            aspect_ratio: None,
            gamma: |light| light,
            note: None,
        }
    }

    /// Sets the default of `--width`.
    pub fn width(mut self, pixels: u32) -> Step {
        self.defaults.width = pixels;
        self
    }

    /// Makes the picture as high as it is wide.
    pub fn square(self) -> Step {
        self.aspect_ratio(1.0)
    }

    /// Makes the picture `ratio` times as wide as it is high. Without this, it has the shape that
    /// [`Camera::with_aspect_ratio`] has given its camera, or else 16:9.
    pub fn aspect_ratio(mut self, ratio: f64) -> Step {
        self.aspect_ratio = Some(ratio);
        self
    }

    /// Sets the default of `--samples`.
    pub fn samples(mut self, count: u32) -> Step {
        self.defaults.samples = count;
        self
    }

    /// Sets the default of `--depth`.
    pub fn depth(mut self, rays: u32) -> Step {
        self.defaults.depth = rays;
        self
    }

    /// Passes each finished pixel through `encode`, such as [`gamma_2`](crate::gamma_2).
    pub fn gamma(mut self, encode: fn(Color) -> Color) -> Step {
        self.gamma = encode;
        self
    }

    /// Prints this line on stderr once the picture is done.
    pub fn note(mut self, line: &'static str) -> Step {
        self.note = Some(line);
        self
    }

    /// Colours each pixel from its `u` (0 left, 1 right) and `v` (0 bottom, 1 top).
    pub fn paint(self, color_at: impl Fn(f64, f64) -> Color + Sync) -> ExitCode {
        self.run(Kind::Painted, &Camera::new(), |run| {
            let color = |p: Pixel| color_at(p.i / (p.width - 1.0), p.j / (p.height - 1.0));
            run.deliver(scaled_bytes, &|band| band.map(|n| color(run.frame.pixel(n))).collect())
        })
    }

    /// Colours each pixel with your own loop over its samples.
    pub fn sample(
        self,
        world: &dyn Hittable,
        camera: &Camera,
        pixel_color: impl Fn(&Pixel, &dyn Hittable, &Camera) -> Color + Sync,
    ) -> ExitCode {
        self.run(Kind::Sampled, camera, |run| {
            run.deliver_scene(world, camera, &|pixel, _| pixel_color(pixel, world, camera))
        })
    }

    /// Colours each pixel with the mean of `ray_color` over its samples. Like the others, it
    /// takes a function or a closure.
    pub fn trace(
        self,
        world: &dyn Hittable,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color + Sync,
    ) -> ExitCode {
        self.run(Kind::Traced, camera, |run| run.trace(world, camera, &ray_color))
    }

    /// Like [`Step::trace`], for a world laid out by random numbers that follow `--seed`.
    pub fn trace_random_world<World: Hittable>(
        self,
        lay_out: impl Fn(&mut Random) -> World,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color + Sync,
    ) -> ExitCode {
        self.run(Kind::Traced, camera, |run| {
            run.trace(&lay_out(&mut Random::new(run.frame.seed)), camera, &ray_color)
        })
    }

    /// Like [`Step::trace_random_world`], with the rays and the shapes of [`next_week`].
    pub fn trace_scene<World: next_week::Hittable>(
        self,
        lay_out: impl FnOnce(&mut Random) -> World,
        camera: &Camera,
        ray_color: impl Fn(&next_week::Ray, &dyn next_week::Hittable, u32, &mut Sampler) -> Color + Sync,
    ) -> ExitCode {
        self.run(Kind::Later, camera, |run| {
            let world = lay_out(&mut Random::new(run.frame.seed));
            run.trace_scene(camera, &|ray, rng| ray_color(ray, &world, run.frame.depth, rng))
        })
    }

    /// Like [`Step::trace_scene`], for a world with a picture in it: the file that `--image` names,
    /// or else [`next_week::map`].
    pub fn trace_scene_with_image<World: next_week::Hittable>(
        self,
        lay_out: impl FnOnce(Image) -> World,
        camera: &Camera,
        ray_color: impl Fn(&next_week::Ray, &dyn next_week::Hittable, u32, &mut Sampler) -> Color + Sync,
    ) -> ExitCode {
        self.run(Kind::WithImage, camera, |run| {
            let world = lay_out(match &run.flags.image {
                Some(file) => run.output.spare(file).and_then(|()| image_file::read(file))?,
                None => next_week::map(),
            });
            run.trace_scene(camera, &|ray, rng| ray_color(ray, &world, run.frame.depth, rng))
        })
    }

    fn run(
        &self,
        kind: Kind,
        camera: &Camera,
        render: impl FnOnce(&Run) -> Result<(), Failure>,
    ) -> ExitCode {
        let outcome =
            self.prepare(kind, camera).and_then(|run| run.as_ref().map_or(Ok(()), render));
        outcome.map_or_else(|failure| failure.report(self.name), |()| ExitCode::SUCCESS)
    }

    /// `None` if only the help was wanted.
    fn prepare(&self, kind: Kind, camera: &Camera) -> Result<Option<Run<'_>>, Failure> {
        let flags = self.defaults.with_command_line(kind)?;
        if flags.help {
            let about = series::find(self.name).map_or(
                say!("A step of your own.", "你自己写的一步。"),
                |step| {
                    let (lesson, pointer) = (step.lesson(spoken()), step.section.pointer(spoken()));
                    format!("{lesson}\n{}", pointer.trim_end())
                },
            );
            return print(&self.defaults.help_text(self.name, &about, kind)).map(|()| None);
        }
        let Flags { width, depth, seed, .. } = flags;
        let samples = if kind == Kind::Painted { 1 } else { flags.samples };
        let frame = Frame { width, height: self.height(width, camera)?, samples, depth, seed };
        let output = Output::choose(self.name, &flags)?;
        Ok(Some(Run { step: self, flags, frame, output }))
    }

    fn height(&self, width: u32, camera: &Camera) -> Result<u32, Failure> {
        if camera.get_ray(0.5, 0.5).direction.length().is_nan() {
            let why = pick(
                "the camera faces nowhere: `from` and `at` must be two different points",
                "相机没有朝向：`from` 和 `at` 必须是两个不同的点",
            );
            return Err(Failure::Run(why.into()));
        }
        // A field of view of 0 leaves a viewport with no shape.
        let of_camera = Some(camera.aspect_ratio()).filter(|ratio| !ratio.is_nan());
        let ratio = self.aspect_ratio.or(of_camera).unwrap_or(Camera::new().aspect_ratio());
        let height = (f64::from(width) / ratio + ROUNDING).floor();
        if !HEIGHTS.contains(&height) {
            let (least, most) = HEIGHTS.into_inner();
            return Err(Failure::Usage(say!(
                "a width of {width} at an aspect ratio of {ratio} gives {height} rows, but a picture has {least} to {most}",
                "宽度 {width}、宽高比 {ratio} 算出的高度是 {height}，而高度必须在 {least} 到 {most} 之间"
            )));
        }
        Ok(height as u32)
    }
}

impl Run<'_> {
    fn trace(
        &self,
        world: &dyn Hittable,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color + Sync,
    ) -> Result<(), Failure> {
        self.deliver_scene(world, camera, &|pixel, depth| {
            pixel.average(camera, |ray, rng| ray_color(ray, world, depth, rng))
        })
    }

    fn trace_scene(
        &self,
        camera: &Camera,
        ray_color: &(dyn Fn(&next_week::Ray, &mut Sampler) -> Color + Sync),
    ) -> Result<(), Failure> {
        let color = |number| next_week::average(&self.frame.pixel(number), camera, ray_color);
        self.deliver(clamped_bytes, &|band| band.map(color).collect())
    }

    fn deliver_scene(
        &self,
        world: &dyn Hittable,
        camera: &Camera,
        pixel_color: &(dyn Fn(&Pixel, u32) -> Color + Sync),
    ) -> Result<(), Failure> {
        let frame = &self.frame;
        if self.flags.fast {
            let expected = series::find(self.step.name).and_then(Recipe::of);
            let engine = Engine::matching(expected, world, camera, frame, pixel_color)?;
            return self.deliver(clamped_bytes, &|band| engine.colors(frame, band));
        }
        self.deliver(clamped_bytes, &|band| {
            band.map(|number| pixel_color(&frame.pixel(number), frame.depth)).collect()
        })
    }

    fn deliver(
        &self,
        to_bytes: fn(Color) -> [u8; 3],
        colors: &(dyn Fn(Range<usize>) -> Vec<Color> + Sync),
    ) -> Result<(), Failure> {
        let encode = |light| to_bytes((self.step.gamma)(light));
        let paint =
            |band| colors(band).into_iter().map(encode).collect::<Vec<_>>().into_flattened();
        self.output.render(&self.frame, &self.flags, &paint)?;
        let note = self.step.note.or_else(|| series::find(self.step.name)?.note(spoken()));
        if let Some(note) = note.filter(|_| !self.flags.quiet) {
            tell(note);
        }
        Ok(())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        let why = match refusal {
            Refusal::OwnShape => {
                say!("--fast only knows worlds made of spheres", "--fast 只支持全由球组成的场景")
            }
            Refusal::OwnMaterial => say!(
                "--fast only knows the series' three materials",
                "--fast 只支持本系列的三种材质"
            ),
            Refusal::OwnCode => say!(
                "--fast has its own copy of the original ray_color and sample \
                loop, and this step's code gives other colours, so the picture would not be yours",
                "--fast 内置的是原版 ray_color 和采样循环的副本，而这一步的代码算出的颜色与它不同，画出来就不是你的图了"
            ),
            Refusal::TooManySpheres { most } => {
                say!("--fast takes up to {most} spheres", "--fast 最多支持 {most} 个球")
            }
            Refusal::NoThread(error) => {
                say!("cannot start a thread: {error}", "无法启动线程：{error}")
            }
            Refusal::InstructionSet { wanted, offered } => {
                let offered = offered.join(", ");
                return Failure::Usage(say!(
                    "RAYSTEPS_SIMD is {wanted:?}, but this processor offers {offered}",
                    "RAYSTEPS_SIMD 是 {wanted:?}，但这个处理器只支持 {offered}"
                ));
            }
        };
        Failure::Run(say!("{why}; run without --fast", "{why}；请去掉 --fast 再运行"))
    }
}
