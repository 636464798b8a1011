//! Every step: what it teaches, what it shows, and how.

use super::entry::Bounce::{Hemisphere, InSphere, NormalPlusHemisphere, UnitVector};
use super::entry::Glass::{AlwaysRefracts, Schlick, TotalReflection};
use super::entry::Shading::{Diffuse, Gradient, Materials, Normals, Red, Sky};
use super::entry::{Chapter, Entry, Settings};
use super::layouts::{Layout, Row};
use crate::section;

const FLAT: Settings = Settings { is_sampled: false, gamma: 1.0, depth: 50 };
const DEEP: Settings = Settings { is_sampled: true, gamma: 2.0, depth: 50 };
const SHALLOW: Settings = Settings { depth: 2, ..DEEP };

/// The one table of steps, in reading order. It hands its rows to the macro that is named, after
/// anything else that it is given, so that tests and tools can make a module or an `include!` for
/// each. A row is the chapter's number and folder, the method of `Step` that its `main` ends with,
/// its name, and the rest of its [`Entry`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_steps {
    ($($then:ident)::+ $(, $first:tt)?) => {
        $($then)::+! {
            $($first)?
            1 "01-first-picture" paint ch01_gradient {
                teaches: "A picture is a grid of colours, and PPM writes it as text.",
                teaches_in_chinese: "图片就是一格一格的颜色，PPM 把它们写成文本。",
                section: section::GRADIENT,
                layout: Layout::Gradient,
                row: None,
                shading: Gradient,
                settings: FLAT,
            }
            2 "02-rays-and-sky" paint ch02_sky {
                teaches: "A ray through each pixel, coloured by how far up it points.",
                teaches_in_chinese: "每个像素射出一条光线，按它朝上的程度上色。",
                section: section::SKY,
                layout: Layout::Sky,
                row: None,
                shading: Sky,
                settings: FLAT,
            }
            3 "03-sphere" paint ch03_sphere {
                teaches: "A ray hits a sphere when a quadratic has a root.",
                teaches_in_chinese: "二次方程有根，光线就打中了球。",
                section: section::HIT_OR_MISS,
                layout: Layout::OneSphere,
                row: None,
                shading: Red,
                settings: FLAT,
            }
            4 "04-normals" paint ch04_normals {
                teaches: "The nearer root gives the hit point and its normal.",
                teaches_in_chinese: "较近的根给出交点和那里的法线。",
                section: section::NORMALS,
                layout: Layout::OneSphere,
                row: None,
                shading: Normals,
                settings: FLAT,
            }
            5 "05-half-b" paint ch05_half_b {
                teaches: "The same quadratic with its factors of 2 cancelled.",
                teaches_in_chinese: "还是那个二次方程，只是约掉了系数 2。",
                section: section::HALF_B,
                layout: Layout::OneSphere,
                row: None,
                shading: Normals,
                settings: FLAT,
            }
            6 "06-world" paint ch06_world {
                teaches: "Many objects behind one `hit` call; the nearest wins.",
                teaches_in_chinese: "一次 `hit` 问遍所有物体，最近的胜出。",
                section: section::WORLD,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Normals,
                settings: FLAT,
            }
            7 "07-antialiasing" sample ch07_antialiasing {
                teaches: "Many random rays a pixel smooth the edges.",
                teaches_in_chinese: "每个像素多取几条随机光线，边缘就平滑了。",
                section: section::SAMPLES,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Normals,
                settings: Settings { is_sampled: true, ..FLAT },
            }
            8 "08-diffuse" trace ch08_diffuse {
                teaches: "A matte surface bounces a ray at random and keeps half the light.",
                teaches_in_chinese: "漫反射表面把光线随机弹开，并留下一半的光。",
                section: section::BOUNCE,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Diffuse { bounce: InSphere, t_min: 0.0 },
                settings: Settings { gamma: 1.0, ..SHALLOW },
            }
            8 "08-diffuse" trace ch08_gamma {
                teaches: "Gamma 2: store the square root, because the screen squares it.",
                teaches_in_chinese: "伽马 2：存平方根，因为显示器会再把它平方。",
                section: section::GAMMA,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Diffuse { bounce: InSphere, t_min: 0.0 },
                settings: SHALLOW,
            }
            9 "09-ideal-scattering" trace ch09_acne_fix {
                teaches: "Ignore hits nearer than 0.001, so a ray cannot hit its own start.",
                teaches_in_chinese: "忽略 t 小于 0.001 的交点，光线就不会打中自己的起点。",
                section: section::ACNE,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Diffuse { bounce: InSphere, t_min: 0.001 },
                settings: SHALLOW,
            }
            9 "09-ideal-scattering" trace ch09_unit_vector {
                teaches: "Normal plus a unit vector gives true Lambertian scattering.",
                teaches_in_chinese: "法线加单位向量，才是真正的朗伯散射。",
                section: section::UNIT,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Diffuse { bounce: UnitVector, t_min: 0.001 },
                settings: SHALLOW,
            }
            9 "09-ideal-scattering" trace ch09_hemisphere_as_published {
                teaches: "Article 09's hemisphere, with the extra normal that blackens its shadow.",
                teaches_in_chinese: "文章 09 的半球写法：多加的法线让阴影变得漆黑。",
                section: section::AS_PUBLISHED,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Diffuse { bounce: NormalPlusHemisphere, t_min: 0.001 },
                settings: SHALLOW,
            }
            9 "09-ideal-scattering" trace ch09_hemisphere {
                teaches: "Every direction above the surface equally likely: no normal is added.",
                teaches_in_chinese: "表面上方的每个方向概率相同：不加法线。",
                section: section::HEMISPHERE,
                layout: Layout::TwoSpheres,
                row: None,
                shading: Diffuse { bounce: Hemisphere, t_min: 0.001 },
                settings: SHALLOW,
            }
            10 "10-metal" trace ch10_metal {
                teaches: "Materials decide the bounce, and metal mirrors it.",
                teaches_in_chinese: "怎样反弹由材质决定，金属像镜子一样反射。",
                section: section::MIRROR,
                layout: Layout::ThreeInARow,
                row: Some(Row::MIRRORS),
                shading: Materials(Schlick),
                settings: DEEP,
            }
            10 "10-metal" trace ch10_fuzz {
                teaches: "A random nudge to the mirrored ray gives brushed metal.",
                teaches_in_chinese: "给反射光线加一点模糊度，就成了磨砂金属。",
                section: section::FUZZ,
                layout: Layout::ThreeInARow,
                row: Some(Row::BRUSHED),
                shading: Materials(Schlick),
                settings: DEEP,
            }
            11 "11-glass" trace ch11_refraction {
                teaches: "Glass bends a ray by Snell's law.",
                teaches_in_chinese: "玻璃按斯涅尔定律偏折光线。",
                section: section::REFRACTION,
                layout: Layout::ThreeInARow,
                row: Some(Row::TWO_GLASSES),
                shading: Materials(AlwaysRefracts),
                settings: DEEP,
            }
            11 "11-glass" trace ch11_total_reflection {
                teaches: "Past the critical angle, glass reflects instead.",
                teaches_in_chinese: "超过临界角，玻璃就只反射不折射。",
                section: section::TOTAL_REFLECTION,
                layout: Layout::ThreeInARow,
                row: Some(Row::SOLID_GLASS),
                shading: Materials(TotalReflection),
                settings: DEEP,
            }
            11 "11-glass" trace ch11_hollow_glass {
                teaches: "Schlick's partial reflection, and a bubble from a negative radius.",
                teaches_in_chinese: "用 Schlick 近似算部分反射，用负半径做出空心球。",
                section: section::SCHLICK,
                layout: Layout::ThreeInARow,
                row: Some(Row::HOLLOW_GLASS),
                shading: Materials(Schlick),
                settings: DEEP,
            }
            12 "12-camera" trace ch12_wide_view {
                teaches: "The field of view sets the size of the viewport.",
                teaches_in_chinese: "视场角决定视口的大小。",
                section: section::FIELD_OF_VIEW,
                layout: Layout::Wide,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            12 "12-camera" trace ch12_distant_view {
                teaches: "A camera that stands anywhere and looks at a point.",
                teaches_in_chinese: "相机可以放在任何位置，看向任何一点。",
                section: section::LOOK_AT,
                layout: Layout::Distant,
                row: Some(Row::HOLLOW_GLASS),
                shading: Materials(Schlick),
                settings: DEEP,
            }
            12 "12-camera" trace ch12_zoom {
                teaches: "Zooming in is narrowing the field of view.",
                teaches_in_chinese: "放大就是缩小视场角。",
                section: section::ZOOM,
                layout: Layout::Zoom,
                row: Some(Row::HOLLOW_GLASS),
                shading: Materials(Schlick),
                settings: DEEP,
            }
            13 "13-defocus" trace ch13_defocus {
                teaches: "Rays from all over a lens blur what is out of focus.",
                teaches_in_chinese: "光线从镜头各处出发，焦点之外的东西就模糊了。",
                section: section::LENS,
                layout: Layout::Defocus,
                row: Some(Row::HOLLOW_GLASS),
                shading: Materials(Schlick),
                settings: Settings { depth: 20, ..DEEP },
            }
            14 "14-final-scene" trace ch14_final_scene {
                teaches: "Hundreds of random spheres, found quickly through a hierarchy of boxes.",
                teaches_in_chinese: "几百个随机的球，靠层次包围盒快速求交。",
                section: section::FINAL,
                layout: Layout::Final,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
        }
    };
}

macro_rules! entries {
    ($($number:literal $folder:literal $method:ident $name:ident { $($facts:tt)* })*) => {
        /// Every step, in reading order.
        pub static STEPS: &[Entry] = &[$(Entry {
            name: stringify!($name),
            chapter: Chapter { number: $number, folder: $folder },
            $($facts)*
        }),*];
    };
}

with_steps!(entries);
