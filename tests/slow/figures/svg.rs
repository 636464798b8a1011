//! The one visual language of the diagrams: a colour means the same thing in all of them.

use raysteps::{Language, Vec3};

const WIDTH: f64 = 640.0;
/// How far a label stands from its point, and the length of an arrowhead, in pixels.
const STEP: f64 = 10.0;

/// A diagram brings its own background, so it can be read on any page. The site's lab has these
/// colours too.
const STYLE: &str = "\
svg{--paper:#fbfaf7;--plain:#24292f;--faint:#6e7781;--ray:#c25400;--normal:#1a7f37;--surface:#0b63c5;--random:#8250df;--lost:#cf222e}
@media(prefers-color-scheme:dark){svg{--paper:#1c2128;--plain:#e6edf3;--faint:#9aa4af;--ray:#ffa657;--normal:#56d364;--surface:#6cb6ff;--random:#d2a8ff;--lost:#ff7b72}}
.plain{color:var(--plain)}.faint{color:var(--faint)}.ray{color:var(--ray)}.normal{color:var(--normal)}
.surface{color:var(--surface)}.random{color:var(--random)}.lost{color:var(--lost)}
rect{fill:var(--paper)}path,circle{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}
.thin{stroke-width:1}.dashed{stroke-width:1.2;stroke-dasharray:5 4}.solid{fill:currentColor;stroke:none}
.tinted{fill:currentColor;fill-opacity:.13;stroke-width:1.5}.hollow{fill:var(--paper);stroke-width:1.5}
text{fill:currentColor;font:17px system-ui,'Noto Sans CJK SC','PingFang SC','Microsoft YaHei',sans-serif}
";

/// What a mark stands for.
#[derive(Clone, Copy, Debug)]
pub enum Ink {
    Plain,
    /// Lines of construction.
    Faint,
    Ray,
    Normal,
    Surface,
    /// Random points, and the shapes that they are drawn from.
    Random,
    /// A ray that brings no light.
    Lost,
}

/// Where a label stands from its point.
#[derive(Clone, Copy)]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
    On,
}

/// A picture of a part of the plane z = 0, or of space as `projection` flattens it.
pub struct Diagram {
    language: Language,
    top_left: (f64, f64),
    height: f64,
    pixels_a_unit: f64,
    /// Added to every point, so that one drawing can be made in several panels.
    pub shift: Vec3,
    pub projection: fn(Vec3) -> Vec3,
    marks: String,
}

/// The point of the plane.
pub fn at(x: f64, y: f64) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

impl Diagram {
    pub fn new(language: Language, [left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Diagram {
        let pixels_a_unit = WIDTH / (right - left);
        let height = ((top - bottom) * pixels_a_unit).round();
        let (shift, marks) = (Vec3::ZERO, String::new());
        Diagram {
            language,
            top_left: (left, top),
            height,
            pixels_a_unit,
            shift,
            projection: |point| point,
            marks,
        }
    }

    pub fn finish(self) -> String {
        let Diagram { height, marks, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\">\n<style>\n{STYLE}</style>\n\
             <rect width=\"100%\" height=\"100%\" rx=\"8\"/>\n{marks}</svg>\n"
        )
    }

    fn pixel(&self, point: Vec3) -> Vec3 {
        let flat = (self.projection)(point) + self.shift;
        self.pixels_a_unit * at(flat.x - self.top_left.0, self.top_left.1 - flat.y)
    }

    fn mark(&mut self, element: &str, ink: Ink, style: &str, rest: &str) {
        let class = format!("{ink:?} {style}").to_lowercase();
        self.marks += &format!("<{element} class=\"{}\" {rest}\n", class.trim());
    }

    fn path(&mut self, ink: Ink, style: &str, pixels: &[Vec3], end: &str) {
        let pairs: Vec<_> = pixels.iter().map(|p| format!("{:.1} {:.1}", p.x, p.y)).collect();
        self.mark("path", ink, style, &format!("d=\"M{}{end}\"/>", pairs.join(" ")));
    }

    /// `style` is nothing, `thin` or `dashed`.
    pub fn line(&mut self, ink: Ink, style: &str, points: &[Vec3]) {
        let pixels: Vec<_> = points.iter().map(|point| self.pixel(*point)).collect();
        self.path(ink, style, &pixels, "");
    }

    /// Here it may also be `tinted`, `hollow` or `solid`.
    pub fn shape(&mut self, ink: Ink, style: &str, corners: &[Vec3]) {
        let pixels: Vec<_> = corners.iter().map(|point| self.pixel(*point)).collect();
        self.path(ink, style, &pixels, "Z");
    }

    pub fn rectangle(&mut self, ink: Ink, style: &str, low: Vec3, high: Vec3) {
        self.shape(ink, style, &[low, at(high.x, low.y), high, at(low.x, high.y)]);
    }

    pub fn circle(&mut self, ink: Ink, style: &str, center: Vec3, radius: f64) {
        let (Vec3 { x, y, .. }, radius) = (self.pixel(center), radius.abs() * self.pixels_a_unit);
        self.mark(
            "circle",
            ink,
            style,
            &format!("cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"/>"),
        );
    }

    pub fn dot(&mut self, ink: Ink, point: Vec3) {
        self.circle(ink, "solid", point, 3.5 / self.pixels_a_unit);
    }

    pub fn arrow(&mut self, ink: Ink, from: Vec3, to: Vec3) {
        let (tail, tip) = (self.pixel(from), self.pixel(to));
        let back = STEP * (tail - tip).unit_vector();
        let across = 0.4 * at(back.y, -back.x);
        self.path(ink, "", &[tail, tip + 0.8 * back], "");
        self.path(ink, "solid", &[tip, tip + back + across, tip + back - across], "Z");
    }

    /// A level surface at y = 0, with matter under it.
    pub fn ground(&mut self, [left, right]: [f64; 2], depth: f64) {
        self.rectangle(Ink::Surface, "tinted", at(left, -depth), at(right, 0.0));
    }

    /// Marks the angle between two directions.
    pub fn angle(&mut self, corner: Vec3, [first, second]: [Vec3; 2], radius: f64, name: &str) {
        let toward = |share: f64| {
            ((1.0 - share) * first.unit_vector() + share * second.unit_vector()).unit_vector()
        };
        let arc: Vec<_> = (0..=12).map(|n| corner + radius * toward(f64::from(n) / 12.0)).collect();
        self.line(Ink::Plain, "thin", &arc);
        self.symbol(
            Ink::Plain,
            corner + (radius + 16.0 / self.pixels_a_unit) * toward(0.5),
            Side::On,
            name,
        );
    }

    /// Words, in English and in Chinese.
    pub fn label(&mut self, ink: Ink, point: Vec3, side: Side, english: &str, chinese: &str) {
        self.symbol(ink, point, side, self.language.pick(english, chinese));
    }

    /// Text that is the same in both languages.
    pub fn symbol(&mut self, ink: Ink, point: Vec3, side: Side, text: &str) {
        let (offset, anchor) = match side {
            Side::Above => (at(0.0, -STEP), "middle"),
            Side::Below => (at(0.0, 2.2 * STEP), "middle"),
            Side::Left => (at(-STEP, 6.0), "end"),
            Side::Right => (at(STEP, 6.0), "start"),
            Side::On => (at(0.0, 6.0), "middle"),
        };
        let (Vec3 { x, y, .. }, text) = (self.pixel(point) + offset, text.replace('<', "&lt;"));
        self.mark(
            "text",
            ink,
            "",
            &format!("x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\">{text}</text>"),
        );
    }
}
