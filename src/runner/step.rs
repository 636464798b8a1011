//! The few lines of `main` that turn a `ray_color` into a program.

use std::ops::Range;
use std::process::ExitCode;

use crate::camera::Camera;
use crate::color::{clamped_bytes, scaled_bytes};
use crate::fast::{Engine, Recipe, Refusal};
use crate::frame::Frame;
use crate::hittable::Hittable;
use crate::language::{pick, spoken};
use crate::pixel::Pixel;
use crate::random::Random;
use crate::ray::Ray;
use crate::runner::failure::{Failure, print, tell};
use crate::runner::flags::{Flags, Kind};
use crate::runner::output::Output;
use crate::say;
use crate::series;
use crate::vec3::Color;

/// The shape of `ray_color` from chapter 08 on: ray, world, depth and random numbers to colour.
pub type RayColor = fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color;

/// A step's defaults. End the chain with [`paint`](Step::paint), [`sample`](Step::sample) or
/// [`trace`](Step::trace), which read the command line, render, and deliver the picture.
#[derive(Clone, Debug)]
#[must_use]
pub struct Step {
    name: &'static str,
    defaults: Flags,
    square: bool,
    gamma: fn(Color) -> Color,
    note: Option<&'static str>,
}

/// A run whose command line was accepted.
struct Run<'a> {
    step: &'a Step,
    flags: Flags,
    frame: Frame,
    output: Output,
}

impl Step {
    /// A 16:9 picture 600 wide, with 100 samples, depth 50 and no gamma.
    ///
    /// Pass `env!("CARGO_CRATE_NAME")`, and a copy of the file gets its own name.
    pub fn new(name: &'static str) -> Step {
        Step { name, defaults: Flags::default(), square: false, gamma: |light| light, note: None }
    }

    /// Sets the default of `--width`.
    pub fn width(mut self, pixels: u32) -> Step {
        self.defaults.width = pixels;
        self
    }

    /// Makes the picture as high as it is wide. A [`Camera`] expects 16:9.
    pub fn square(mut self) -> Step {
        self.square = true;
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
        self.run(Kind::Painted, &|run| {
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
        self.run(Kind::Sampled, &|run| {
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
        self.run(Kind::Traced, &|run| run.trace(world, camera, &ray_color))
    }

    /// Like [`Step::trace`], for a world laid out by random numbers that follow `--seed`.
    pub fn trace_random_world<World: Hittable>(
        self,
        lay_out: impl Fn(&mut Random) -> World,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color + Sync,
    ) -> ExitCode {
        self.run(Kind::Traced, &|run| {
            run.trace(&lay_out(&mut Random::new(run.frame.seed)), camera, &ray_color)
        })
    }

    fn run(&self, kind: Kind, render: &dyn Fn(&Run) -> Result<(), Failure>) -> ExitCode {
        let outcome = self.defaults.with_command_line(kind).and_then(|flags| {
            if flags.help {
                let about = series::find(self.name).map_or(
                    say!("A step of your own.", "你自己写的一步。"),
                    |step| {
                        let (lesson, pointer) =
                            (step.lesson(spoken()), step.section.pointer(spoken()));
                        format!("{lesson}\n{}", pointer.trim_end())
                    },
                );
                return print(&self.defaults.help_text(self.name, &about, kind));
            }
            let Flags { width, depth, seed, .. } = flags;
            let height = if self.square { width } else { width * 9 / 16 };
            let samples = if kind == Kind::Painted { 1 } else { flags.samples };
            let frame = Frame { width, height, samples, depth, seed };
            let output = Output::choose(self.name, &flags)?;
            render(&Run { step: self, flags, frame, output })
        });
        outcome.map_or_else(|failure| failure.report(self.name), |()| ExitCode::SUCCESS)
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

    fn deliver_scene(
        &self,
        world: &dyn Hittable,
        camera: &Camera,
        pixel_color: &(dyn Fn(&Pixel, u32) -> Color + Sync),
    ) -> Result<(), Failure> {
        let frame = &self.frame;
        if camera.get_ray(0.5, 0.5).direction.length().is_nan() {
            let why = pick(
                "the camera faces nowhere: `from` and `at` must be two different points",
                "相机没有朝向：`from` 和 `at` 必须是两个不同的点",
            );
            return Err(Failure::Run(why.into()));
        }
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
