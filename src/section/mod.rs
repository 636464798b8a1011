//! The parts of the pages that an answer can point to.

use crate::language::Language;
use crate::say_in;

/// A heading on one of the pages, in both languages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// What `raysteps read` calls it.
    pub topic: &'static str,
    /// The page's folder under `chapters/`.
    pub folder: &'static str,
    english: &'static str,
    chinese: &'static str,
}

macro_rules! sections {
    ($($name:ident $topic:literal $folder:literal $english:literal $chinese:literal)*) => {
        $(#[doc = $english] pub const $name: Section =
            Section { topic: $topic, folder: $folder, english: $english, chinese: $chinese };)*

        /// Every section, in reading order.
        pub const SECTIONS: &[Section] = &[$($name),*];
    };
}

sections! {
    PPM "ppm" "01-first-picture" "The PPM file" "PPM 文件"
    GRADIENT "gradient" "01-first-picture" "A gradient" "渐变"
    VECTORS "vectors" "02-rays-and-sky" "Vectors" "向量"
    VIEWPORT "viewport" "02-rays-and-sky" "Rays and the viewport" "光线与视口"
    SKY "sky" "02-rays-and-sky" "The sky" "天空"
    HIT_OR_MISS "quadratic" "03-sphere" "Hit or miss" "打中还是没打中"
    NORMALS "normals" "04-normals" "Normals as colours" "把法线画成颜色"
    HALF_B "half-b" "05-half-b" "half_b" "half_b"
    SPHERE_HIT "sphere-hit" "06-world" "A hit on a sphere" "球的交点"
    WORLD "nearest-hit" "06-world" "The nearest hit" "最近的交点"
    SAMPLES "samples" "07-antialiasing" "Many rays a pixel" "每个像素多条光线"
    BOUNCE "bounce" "08-diffuse" "A random bounce" "随机反弹"
    GAMMA "gamma" "08-diffuse" "Gamma 2" "伽马 2"
    ACNE "acne" "09-ideal-scattering" "Curing acne" "解决自相交"
    UNIT "unit-vector" "09-ideal-scattering" "A unit vector" "单位向量"
    AS_PUBLISHED "extra-normal" "09-ideal-scattering" "The hemisphere, as published" "文章里的半球"
    HEMISPHERE "hemisphere" "09-ideal-scattering" "The hemisphere, corrected" "修正后的半球"
    MATERIALS "materials" "10-metal" "Materials" "材质"
    MIRROR "mirror" "10-metal" "A mirror" "镜面"
    FUZZ "fuzz" "10-metal" "Fuzz" "模糊反射"
    REFRACTION "refraction" "11-glass" "Refraction" "折射"
    TOTAL_REFLECTION "total-reflection" "11-glass" "Total reflection" "全反射"
    SCHLICK "hollow-glass" "11-glass" "Hollow glass" "空心玻璃球"
    FIELD_OF_VIEW "field-of-view" "12-camera" "Field of view" "视场角"
    LOOK_AT "look-at" "12-camera" "Looking from anywhere" "从任意位置看"
    ZOOM "zoom" "12-camera" "Zoom" "变焦"
    LENS "lens" "13-defocus" "A lens" "镜头"
    FINAL "final-scene" "14-final-scene" "Hundreds of spheres" "几百个球"
    MOTION_BLUR "motion-blur" "16-motion-blur" "A ray has a time" "光线有了时间"
    HIERARCHY "hierarchy" "17-hierarchy" "Boxes within boxes" "盒子里套盒子"
    CHECKER "checker" "18-textures" "A checker" "棋盘格"
    IMAGE "image" "18-textures" "A picture on a sphere" "把图片贴到球上"
    NOISE "noise" "19-noise" "Gradient noise" "梯度噪声"
    MARBLE "marble" "19-noise" "Marble" "大理石"
    QUADS "quads" "20-quads" "A quad" "四边形"
    LIGHTS "lights" "21-lights" "A surface that glows" "会发光的表面"
    INSTANCES "instances" "22-instances" "Move the ray" "移动光线"
    FOG "fog" "23-fog" "A random distance" "随机的距离"
    EVERYTHING "everything" "24-everything" "All of it at once" "全部放在一起"
    DENSITY "density" "25-densities" "Divide by the density" "除以概率密度"
    MIXTURE "mixture" "26-mixture" "Aim at the lamp" "瞄准光源"
    NEXT_EVENT "next-event" "27-next-event" "A ray to the lamp" "射向光源的光线"
    HANG "hang" "troubleshooting" "It hangs" "程序卡住了"
    OVERFLOW "overflow" "troubleshooting" "The stack overflows" "栈溢出"
    ONLY_SKY "only-sky" "troubleshooting" "There is only sky" "只有天空"
    ALL_BLACK "black" "troubleshooting" "It is all black" "一片漆黑"
    SPECKS "specks" "troubleshooting" "There are specks" "有零星的黑点"
    BAD_FILE "file" "troubleshooting" "The file will not open" "文件打不开"
    SLOW "slow" "troubleshooting" "It is slow" "太慢了"
}

/// Hands the folders of `chapters/` that `raysteps read` has, in order, to the macro that is named.
#[doc(hidden)]
#[macro_export]
macro_rules! with_pages {
    ($then:ident) => {
        $then! {
            "01-first-picture",
            "02-rays-and-sky",
            "03-sphere",
            "04-normals",
            "05-half-b",
            "06-world",
            "07-antialiasing",
            "08-diffuse",
            "09-ideal-scattering",
            "10-metal",
            "11-glass",
            "12-camera",
            "13-defocus",
            "14-final-scene",
            "15-fast",
            "16-motion-blur",
            "17-hierarchy",
            "18-textures",
            "19-noise",
            "20-quads",
            "21-lights",
            "22-instances",
            "23-fog",
            "24-everything",
            "25-densities",
            "26-mixture",
            "27-next-event",
            "where-next",
            "fourth-edition",
            "troubleshooting",
        }
    };
}

/// The path of the page in this folder of `chapters/`.
pub fn page(folder: &str, language: Language) -> String {
    format!("chapters/{folder}/{}", language.pick("README.md", "README.zh.md"))
}

impl Section {
    /// Its heading.
    pub fn heading(self, language: Language) -> &'static str {
        language.pick(self.english, self.chinese)
    }

    /// The path of its page, with the anchor that code hosts give its heading.
    pub fn link(self, language: Language) -> String {
        let anchor = self.heading(language).to_lowercase().replace(',', "").replace(' ', "-");
        format!("{}#{anchor}", page(self.folder, language))
    }

    /// The lines that send a learner here. The command is for those who have no checkout.
    pub fn pointer(self, language: Language) -> String {
        let (heading, topic, link) = (self.heading(language), self.topic, self.link(language));
        say_in!(
            language,
            "Read: \"{heading}\". Run `raysteps read {topic}`, or in a checkout open\n      {link}\n",
            "阅读：《{heading}》。运行 `raysteps read {topic}`，或在仓库里打开\n      {link}\n"
        )
    }
}
