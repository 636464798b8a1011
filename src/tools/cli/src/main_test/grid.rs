//! The rays must form an upright grid of square pixels. A chart whose red and green are the
//! coordinates in the viewport ties each pixel to its rays, in any order and on any threads.

use raysteps::section::{PPM, SAMPLES, Section, VIEWPORT};
use raysteps::{Color, Vec3, say};
use raysteps_probe::Function::RayColor;

use super::log::{Log, median, shown};
use super::orders::Orders;
use super::places::Spot;
use super::subject::{Fault, Halt, Note, Runner, Subject};
use super::tone::{Curve, pixels};
use super::viewport::Viewport;

/// The chart's cells each way, which are finer than the levels of a file.
const CELLS: usize = 256;
/// The light at the chart's two ends. It keeps clear of black and of white.
const RAMP: [f64; 2] = [0.1, 0.9];
/// A viewport's corner is this many times as far from the eye as its middle if the view is 177° wide.
const MOST_FURTHER: f64 = 40.0;
/// One ray to the next is usually fewer pixels than this, in whatever order pixels are drawn.
const MOST_MOVE: f64 = 3.0;
/// A few levels of the file, as a share of the chart's side.
const READING_ERROR: f64 = 0.02;
/// Noise is averaged over blocks of so many pixels each way.
const BLOCK: usize = 16;
/// A stretch or a slant of this share does not show. Dividing by `width - 1` adds a pixel's worth.
const UNSEEN: f64 = 0.04;
/// A view that is off its axis by this share of its size was not meant to be.
const MOST_OFF_CENTER: f64 = 0.1;
/// The eye is the mean of the logged rays' origins, and may be off by this share of the lens.
const EYE_ERROR: f64 = 0.06;

/// Where each pixel's rays go through the viewport.
pub struct Grid {
    pub size: [usize; 2],
    /// The middle of the picture.
    pub center: Vec3,
    /// From a pixel to the next in its row, and to the next in its column.
    pub steps: [Vec3; 2],
}

/// The grid that is nearest to the picture's places, if its rows have some length.
struct Fit {
    grid: Grid,
    /// The root mean square of the places' distances from it, as a share of the chart's side.
    error: f64,
    /// Whether they are further off than noise would leave them.
    is_poor: bool,
}

struct Test<'a> {
    subject: &'a Subject<'a>,
    viewport: &'a Viewport,
    /// Each pixel's coordinates in the chart, from 0 to 1, in the order of the file.
    places: Vec<[f64; 2]>,
    size: [usize; 2],
}

/// A view of nearly 180° leaves no viewport that could be measured.
pub fn check_width_of_view(log: &Log) -> Result<(), Halt> {
    let eye = log.0.iter().fold(Vec3::ZERO, |sum, it| sum + it.ray.origin) / log.0.len() as f64;
    let lens = log.0.iter().map(|it| (it.ray.origin - eye).length()).fold(0.0, f64::max);
    let spread = |count: usize| {
        let distances = log.0.iter().take(count).map(|it| (it.ray.at(1.0) - eye).length());
        distances.clone().fold(0.0, f64::max) / (lens + distances.fold(f64::MAX, f64::min))
    };
    if spread(usize::MAX) < MOST_FURTHER {
        return Ok(());
    }
    let got = say!("a view that is nearly 180° wide", "视野宽到接近 180°");
    let why = say!(
        "`u` and `v` must run from 0 to 1. Divide all of `i + random` by the width, in brackets, \
         and likewise for the height.",
        "`u` 和 `v` 必须在 0 到 1 之间。请给 `i + random` 加上括号，整个除以宽度；高度方向也一样。"
    );
    // The first entries are of the first rows, where only `u` changes much.
    let is_across = spread(log.0.len() / 4) > MOST_FURTHER / 4.0;
    Err(fault(got, why, if is_across { Spot::Across } else { Spot::Down }, VIEWPORT))
}

/// The grid, if it is sound.
pub fn check(
    subject: &Subject,
    viewport: &Viewport,
    log: &Log,
    size: [usize; 2],
    curve: Curve,
    run: Runner,
    notes: &mut Vec<Note>,
) -> Result<Grid, Halt> {
    let light = |cell: usize| RAMP[0] + (RAMP[1] - RAMP[0]) * (cell as f64 + 0.5) / CELLS as f64;
    let cell = |x, y| [Color::new(light(x), light(y), 0.5); 2];
    let picture = run(&Orders::chart(viewport.plane(CELLS), [CELLS; 2], cell))?;
    let place = |level: f64| (curve.light(level) - RAMP[0]) / (RAMP[1] - RAMP[0]);
    let places: Vec<_> =
        pixels(&picture).map(|[red, green, _]| [place(red), place(green)]).collect();
    if places.len() != size[0] * size[1] {
        return Err(Halt::Unclear);
    }
    let test = Test { subject, viewport, places, size };
    let grid = test.check_order()?;
    let checked = test.check_orientation(&grid, notes).and_then(|()| test.check_shape(&grid));
    checked.map_err(|halt| scattered_samples(viewport, &grid, log).unwrap_or(halt))?;
    Ok(grid)
}

/// The way from each logged ray to the next, in pixels.
pub fn moves(
    viewport: &Viewport,
    grid: &Grid,
    log: &Log,
) -> impl Iterator<Item = [f64; 2]> + Clone {
    let places = log.pairs().map(|rays| rays.map(|ray| grid.in_pixels(viewport.point(ray))));
    places.map(|[from, to]| [to[0] - from[0], to[1] - from[1]])
}

/// Samples that land all over the picture bend the grid of their means, and are then the true fault.
fn scattered_samples(viewport: &Viewport, grid: &Grid, log: &Log) -> Option<Halt> {
    let usual = |axis: usize| median(moves(viewport, grid, log).map(|it| it[axis].abs()));
    let axis = (0..2).find(|axis| usual(*axis).is_some_and(|it| it > MOST_MOVE))?;
    let got = say!(
        "the rays of one pixel are spread over many pixels",
        "同一个像素的光线散落在许多个像素里"
    );
    let why = say!(
        "Add the random fraction to the column or the row, and then divide by the size.",
        "随机小数要先加到列号或行号上，再除以宽度或高度。"
    );
    Some(fault(got, why, if axis == 0 { Spot::Across } else { Spot::Down }, SAMPLES))
}

/// The middle of the picture must lie straight ahead. Jitter that is too wide shifts it too, so this
/// comes after the check of that.
pub fn check_center(
    subject: &Subject,
    viewport: &Viewport,
    grid: &Grid,
    notes: &mut Vec<Note>,
) -> Result<(), Halt> {
    let off_center = grid.in_pixels(viewport.eye + viewport.focus * viewport.forward);
    let is_off = |axis: &usize| {
        let doubt = EYE_ERROR * viewport.aperture / grid.steps[*axis].length();
        viewport.is_flat
            && off_center[*axis].abs() > MOST_OFF_CENTER * grid.size[*axis] as f64 + doubt
    };
    let Some(axis) = (0..2).find(is_off) else { return Ok(()) };
    let [center, ahead] = [(grid.center - viewport.eye).unit_vector(), viewport.forward].map(shown);
    let got = say!(
        "the middle pixel looks along {center}, but the camera faces {ahead}",
        "正中间的像素看向 {center}，相机却朝着 {ahead}"
    );
    let why = say!(
        "`u` and `v` must run from 0 to 1 over the picture's own size, and the viewport's middle must be straight ahead.",
        "`u` 和 `v` 必须在图片的实际范围内从 0 变到 1，视口的中心必须在相机的正前方。"
    );
    let spot = if axis == 0 { Spot::Across } else { Spot::Down };
    fault_or_note(subject, subject.has_tested_camera(), [got, why], spot, notes)
}

/// What is wrong for the book's axes and camera may be right for others.
fn fault_or_note(
    subject: &Subject,
    is_sure: bool,
    [got, why]: [String; 2],
    spot: Spot,
    notes: &mut Vec<Note>,
) -> Result<(), Halt> {
    if is_sure {
        return Err(fault(got, why, spot, VIEWPORT));
    }
    let message = say!(
        "If your axes and your camera are the book's, {got}. {why}",
        "如果你的坐标轴和相机与书里的一样，那么{got}。{why}"
    );
    notes.push(subject.note(spot, message));
    Ok(())
}

impl Grid {
    /// The column and the row of a point in the viewport, counted from the middle.
    pub fn in_pixels(&self, point: Vec3) -> [f64; 2] {
        self.steps.map(|step| (point - self.center).dot(step) / step.length_squared())
    }
}

fn fault(got: String, why: String, spot: Spot, section: Section) -> Halt {
    let input =
        say!("the rays that each pixel gives to `ray_color`", "每个像素交给 `ray_color` 的光线");
    let expected = say!(
        "a grid of square pixels, from the top left, row by row",
        "由正方形像素组成的网格，从左上角开始逐行排列"
    );
    Fault { input, got, expected, why, spot, section }.into()
}

impl Test<'_> {
    fn check_order(&self) -> Result<Grid, Halt> {
        let [width, height] = self.size;
        let (own, turned) = (self.fit(width), self.fit(height));
        if own.error > READING_ERROR + 4.0 * turned.error {
            let got = say!(
                "runs of {height} pixels, where a row has {width}",
                "每 {height} 个像素就换一行，可是一行应该有 {width} 个"
            );
            let why = say!(
                "The header and the loops disagree. The header gives the width first, the outer loop \
                 is over the rows, and the inner loop over the columns.",
                "文件头和循环对不上。文件头要先写宽度；外层循环遍历行，内层循环遍历列。"
            );
            return Err(fault(got, why, Spot::Sides, PPM));
        }
        self.check_that_rays_move()?;
        let is_scrambled = own.is_poor
            || own.grid.steps.iter().all(|step| self.share(*step * width as f64) < own.error);
        match (is_scrambled, self.viewport.is_flat || self.has_a_jump()) {
            (false, _) => Ok(own.grid),
            (true, false) => Err(Halt::Unclear),
            (true, true) => {
                let got = say!(
                    "pixels that are neighbours in the file have rays that are not",
                    "文件里相邻的像素，它们的光线并不相邻"
                );
                let why = say!(
                    "A pixel belongs at row × width + column, and its ray moves on by the same step for \
                     each. With threads, write the rows in their order, not as they are finished.",
                    "像素应该存放在“行号 × 宽度 + 列号”的位置，光线也应该每个像素移动同样的距离。如果用了多线程，请按行的顺序输出，不要谁先算完就先输出谁。"
                );
                Err(fault(got, why, Spot::Rows, PPM))
            }
        }
    }

    fn check_that_rays_move(&self) -> Result<(), Halt> {
        let [width, height] = self.size;
        let stays = |line: Vec<[f64; 2]>| {
            // In integers, `i / (width - 1)` is 1 at the very end.
            let inner = &line[1..line.len() - 1];
            inner
                .iter()
                .all(|it| (it[0] - inner[0][0]).hypot(it[1] - inner[0][1]) < READING_ERROR / 2.0)
        };
        let row = (0..width).map(|x| self.places[height / 2 * width + x]).collect();
        let column = (0..height).map(|y| self.places[y * width + width / 2]).collect();
        let (got, spot) = if stays(row) {
            (
                say!("every pixel of a row has the same ray", "同一行里每个像素的光线都一样"),
                Spot::Across,
            )
        } else if stays(column) {
            (
                say!("every pixel of a column has the same ray", "同一列里每个像素的光线都一样"),
                Spot::Down,
            )
        } else {
            return Ok(());
        };
        let why = say!(
            "`u` must grow with the column, and `v` with the row. Look for a division of integers, \
             which gives 0, and for the wrong loop's variable.",
            "`u` 要随列号变化，`v` 要随行号变化。请看看是不是用了整数除法（结果是 0），或者用错了循环变量。"
        );
        Err(fault(got, why, spot, VIEWPORT))
    }

    fn check_shape(&self, grid: &Grid) -> Result<(), Halt> {
        let [across, down] = grid.steps;
        let (ratio, cosine) =
            (across.length() / down.length(), across.unit_vector().dot(down.unit_vector()));
        let allowed = UNSEEN + 2.0 / self.size[0].min(self.size[1]) as f64;
        if cosine.abs() > allowed {
            let angle = cosine.acos().to_degrees();
            let got = say!("rows and columns meet at {angle:.0}°", "行和列的夹角是 {angle:.0}°");
            let why = say!(
                "`u` may depend only on the column and `v` only on the row, and the viewport's two \
                 edges are at right angles.",
                "`u` 只能和列号有关，`v` 只能和行号有关；视口的两条边必须互相垂直。"
            );
            return Err(fault(got, why, Spot::Across, VIEWPORT));
        } else if ratio.ln().abs() > allowed {
            let got = say!(
                "each pixel covers a patch that is {ratio:.2} times as wide as it is high",
                "每个像素覆盖的区域，宽度是高度的 {ratio:.2} 倍"
            );
            let why = say!(
                "So a sphere looks like an egg. Divide `u` by the width and `v` by the height, and give \
                 the camera the picture's own aspect ratio, as a fraction.",
                "所以球看起来像鸡蛋。`u` 要除以宽度，`v` 要除以高度；相机的宽高比要和图片一致，而且要用小数计算。"
            );
            return Err(fault(got, why, Spot::Aspect, VIEWPORT));
        }
        Ok(())
    }

    fn check_orientation(&self, grid: &Grid, notes: &mut Vec<Note>) -> Result<(), Halt> {
        let (subject, viewport) = (self.subject, self.viewport);
        let [right, down] = grid.steps.map(Vec3::unit_vector);
        let turn = right.cross(down).dot(viewport.forward);
        // Rows and columns that are far from a right angle have no side that is up.
        if turn.abs() < 0.5 {
            return Ok(());
        }
        let is_mirrored = turn < 0.0;
        // A world may be left-handed, or have z for up, unless tests have shown it to be the book's.
        let (has_books_camera, has_books_sky) =
            (subject.has_tested_camera(), subject.has_passed(RayColor));
        let looks_along_z = viewport.forward.z < -0.99;

        let (got, why, spot, is_sure) = if is_mirrored && right.y.abs() > 0.7 {
            let why = say!(
                "`u` and `v` are swapped, or the loops are.",
                "`u` 和 `v` 弄反了，或者两层循环弄反了。"
            );
            (
                say!("the picture lies on its side", "图片是横躺着的"),
                why,
                Spot::Across,
                has_books_camera || has_books_sky,
            )
        } else if down.y > 0.1 && right.y.abs() < 0.1 && (is_mirrored || down.y > 0.9) {
            let why = say!(
                "A file starts with the top row, but y points up. Either the rows count down, or `v` is turned round.",
                "文件从最上面一行开始，而 y 轴是朝上的。要么让行号从大到小，要么把 `v` 反过来。"
            );
            (
                say!("the picture is upside down", "图片上下颠倒了"),
                why,
                Spot::Rows,
                has_books_sky || (has_books_camera && is_mirrored),
            )
        } else if is_mirrored {
            let why = say!(
                "A row starts at the left, so `u` must grow along it.",
                "每一行从左边开始，所以 `u` 必须沿着这一行逐渐增大。"
            );
            (
                say!("the picture is mirrored", "图片左右颠倒了"),
                why,
                Spot::Columns,
                has_books_camera || (has_books_sky && looks_along_z),
            )
        } else {
            return Ok(());
        };
        fault_or_note(subject, is_sure, [got, why], spot, notes)
    }

    /// Whether some row lies far from the one above it. A fisheye bends its rows, but keeps them in order.
    fn has_a_jump(&self) -> bool {
        let rows: Vec<&[[f64; 2]]> = self.places.chunks(self.size[0]).collect();
        rows.windows(2).any(|two| {
            let gaps = two[0].iter().zip(two[1]).map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]));
            gaps.fold(f64::MAX, f64::min) > READING_ERROR + 4.0 / self.size[1] as f64
        })
    }

    /// A length in the viewport as a share of the chart's side.
    fn share(&self, way: Vec3) -> f64 {
        way.length() / (self.viewport.at([1.0, 0.0]) - self.viewport.at([0.0, 0.0])).length()
    }

    /// By least squares. Columns and rows are independent, so each step is a slope by itself.
    fn fit(&self, width: usize) -> Fit {
        let (count, height) = (self.places.len(), self.places.len() / width);
        let points: Vec<Vec3> = self.places.iter().map(|place| self.viewport.at(*place)).collect();
        let from_middle = |at: usize| {
            [
                (at % width) as f64 - (width - 1) as f64 / 2.0,
                (at / width) as f64 - (height - 1) as f64 / 2.0,
            ]
        };
        let sum = |of: &dyn Fn(usize) -> Vec3| (0..count).fold(Vec3::ZERO, |sum, at| sum + of(at));
        let center = sum(&|at| points[at]) / count as f64;
        let steps = [0, 1].map(|axis| {
            let squares: f64 = (0..count).map(|at| from_middle(at)[axis].powi(2)).sum();
            sum(&|at| (points[at] - center) * from_middle(at)[axis]) / squares
        });
        let rest = |at: usize| {
            points[at] - center - from_middle(at)[0] * steps[0] - from_middle(at)[1] * steps[1]
        };
        // Noise cancels in the mean of a row, a column or a block, and a wrong order does not.
        let error_of_means = |group_of: &dyn Fn(usize) -> usize| {
            let mut groups =
                vec![(Vec3::ZERO, 0.0); (0..count).map(group_of).max().unwrap_or(0) + 1];
            for at in 0..count {
                let group = &mut groups[group_of(at)];
                *group = (group.0 + rest(at), group.1 + 1.0);
            }
            let filled = groups.iter().filter(|group| group.1 > 0.0);
            (filled.map(|(sum, size)| self.share(*sum).powi(2) / size).sum::<f64>() / count as f64)
                .sqrt()
        };
        let error = error_of_means(&|at| at);
        let noise = 3.0 * error / (width.min(height) as f64).sqrt().min(BLOCK as f64);
        let groupings: [&dyn Fn(usize) -> usize; 3] = [&|at| at / width, &|at| at % width, &|at| {
            at / width / BLOCK * width + at % width / BLOCK
        }];
        let is_poor =
            groupings.into_iter().any(|it| error_of_means(it) > READING_ERROR / 2.0 + noise);
        Fit { grid: Grid { size: [width, height], center, steps }, error, is_poor }
    }
}
