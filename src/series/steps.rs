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
            16 "16-motion-blur" trace_scene ch16_motion_blur {
                teaches: "A ray has a time, so what moves while the shutter is open is blurred.",
                teaches_in_chinese: "光线有了时间，快门打开期间运动的物体就模糊了。",
                section: section::MOTION_BLUR,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            17 "17-hierarchy" trace_scene ch17_bvh {
                teaches: "Boxes within boxes let a ray skip most objects, of any shape.",
                teaches_in_chinese: "盒子里套盒子，光线就能跳过大多数物体，什么形状都行。",
                section: section::HIERARCHY,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            18 "18-textures" trace_scene ch18_checker {
                teaches: "A texture: an albedo that depends on the place.",
                teaches_in_chinese: "纹理：随位置变化的反照率。",
                section: section::CHECKER,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            18 "18-textures" trace_scene ch18_image {
                teaches: "Two angles give each point of a sphere its pixel in a picture.",
                teaches_in_chinese: "用两个角度，为球面上的每一点找到图片里的像素。",
                section: section::IMAGE,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            19 "19-noise" trace_scene ch19_noise {
                teaches: "Random slopes on a grid, blended smoothly, make noise.",
                teaches_in_chinese: "格点上的随机斜率平滑地混合起来，就是噪声。",
                section: section::NOISE,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            19 "19-noise" trace_scene ch19_marble {
                teaches: "Layers of noise bend stripes into veins.",
                teaches_in_chinese: "层层噪声把条纹扭成大理石的纹路。",
                section: section::MARBLE,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            20 "20-quads" trace_scene ch20_quads {
                teaches: "A ray meets a plane, and two coordinates say whether that is inside.",
                teaches_in_chinese: "先求光线与平面的交点，再用两个坐标判断它在不在四边形里。",
                section: section::QUADS,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            21 "21-lights" trace_scene ch21_lights {
                teaches: "A surface may give off light, and then the sky can be black.",
                teaches_in_chinese: "表面可以自己发光，天空就可以是黑的了。",
                section: section::LIGHTS,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            22 "22-instances" trace_scene ch22_cornell_box {
                teaches: "To turn or move an object, do the opposite to the ray.",
                teaches_in_chinese: "要旋转或平移物体，就对光线做相反的变换。",
                section: section::INSTANCES,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            23 "23-fog" trace_scene ch23_smoke {
                teaches: "In fog, a ray is scattered after a random distance.",
                teaches_in_chinese: "光线在雾里走过一段随机的距离就会被散射。",
                section: section::FOG,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            24 "24-everything" trace_scene ch24_everything {
                teaches: "The second book's last scene, with every shape and material.",
                teaches_in_chinese: "第二本书的最后一个场景，用上了所有的形状和材质。",
                section: section::EVERYTHING,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: Settings { depth: 40, ..DEEP },
            }
            25 "25-densities" trace_scene ch25_weighted_hemisphere {
                teaches: "Weighted by 2μ, the even hemisphere is the Lambertian surface after all.",
                teaches_in_chinese: "乘上权重 2μ 之后，均匀半球其实就是朗伯表面。",
                section: section::DENSITY,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            26 "26-mixture" trace_scene ch26_mixture {
                teaches: "Half of the bounces aim at the lamp: the same picture, with less noise.",
                teaches_in_chinese: "让一半的反弹瞄准光源：图还是那张图，噪点却少了。",
                section: section::MIXTURE,
                layout: Layout::Later,
                row: None,
                shading: Materials(Schlick),
                settings: DEEP,
            }
            27 "27-next-event" trace_scene ch27_next_event {
                teaches: "A ray to the lamp at every bounce, shared fairly with the bounce itself.",
                teaches_in_chinese: "每次反弹都向光源射一条光线，再和反弹本身合理分配权重。",
                section: section::NEXT_EVENT,
                layout: Layout::Later,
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
