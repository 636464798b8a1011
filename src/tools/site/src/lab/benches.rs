//! Each chapter's lab: its dials, and what it starts by showing.

use super::dials::*;

pub struct Bench {
    pub chapter: u32,
    /// The steps that its dials can reach. It starts at the last.
    pub steps: &'static [&'static str],
    pub dials: &'static [Dial],
    /// The column and row whose paths are shown, and how often the side view is doubled in size.
    pub pixel: [u32; 2],
    pub zoom: u32,
    /// What to try first, in words that stay true wherever the dials stand, in English and in Chinese.
    pub hint: [&'static str; 2],
}

pub const BENCHES: &[Bench] = &[
    Bench {
        chapter: 7,
        steps: &["ch07_antialiasing"],
        dials: &[SAMPLES],
        pixel: [200, 48],
        zoom: 2,
        hint: [
            "The lab starts at a pixel on the outline. Go down to one sample, and watch the edge.",
            "起始的像素正好在轮廓上。把采样数调到 1，看看边缘。",
        ],
    },
    Bench {
        chapter: 8,
        steps: &["ch08_diffuse", "ch08_gamma"],
        dials: &[DEPTH, GAMMA, ALBEDO],
        pixel: [130, 290],
        zoom: 2,
        hint: [
            "Raise the depth. Most paths stay black, since acne has trapped them on one spot.",
            "把深度调大。大多数路径仍然是黑的，因为自相交把它们困在了原地。",
        ],
    },
    Bench {
        chapter: 9,
        steps: &[
            "ch08_gamma",
            "ch09_acne_fix",
            "ch09_unit_vector",
            "ch09_hemisphere",
            "ch09_hemisphere_as_published",
        ],
        dials: &[T_MIN, RULE, NORMAL, DEPTH],
        pixel: [300, 269],
        zoom: 5,
        hint: [
            "With h and the normal at depth 2, you get article 09's shadow. Without the normal, paths slip out.",
            "选 h、加上法线、深度为 2，就是文章 09 的阴影。去掉法线，光线就能溜出去。",
        ],
    },
    Bench {
        chapter: 10,
        steps: &["ch10_metal", "ch10_fuzz"],
        dials: &[LEFT_FUZZ, RIGHT_FUZZ],
        pixel: [110, 150],
        zoom: 2,
        hint: [
            "The fuzz sets how wide the fan of reflections is.",
            "模糊度决定了反射光线散开得有多宽。",
        ],
    },
    Bench {
        chapter: 11,
        steps: &["ch11_refraction", "ch11_total_reflection", "ch11_hollow_glass"],
        dials: &[GLASS, INDEX],
        pixel: [110, 130],
        zoom: 2,
        hint: [
            "At index 1 nothing bends. Only Schlick's formula still reflects some rays that come at a slant.",
            "折射率为 1 时，光线不再偏折；只有 Schlick 近似还会反射一些斜着射来的光线。",
        ],
    },
    Bench {
        chapter: 12,
        steps: &["ch12_wide_view", "ch12_distant_view", "ch12_zoom"],
        dials: &[SCENE, FOV],
        pixel: [300, 40],
        zoom: 0,
        hint: [
            "The eye stays where it is. Only the angle of each pixel's ray changes.",
            "眼睛的位置不动，变的只是每个像素的光线的角度。",
        ],
    },
    Bench {
        chapter: 13,
        steps: &["ch13_defocus"],
        dials: &[APERTURE, FOCUS],
        pixel: [300, 130],
        zoom: 0,
        hint: [
            "The rays start all over the lens. Move the focus, and see where they meet.",
            "光线从镜头各处出发。改变对焦距离，看它们在哪里会合。",
        ],
    },
];
