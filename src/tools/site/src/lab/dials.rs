//! The dials of the first book's labs.

use super::settings::{HEMISPHERE, IN_SPHERE, Settings, UNIT_VECTOR};
use raysteps::frame::DEFAULT_SAMPLES;

pub type Dial = crate::dial::Dial<Settings>;

const FUZZES: &[f64] = &[0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0];

pub const SAMPLES: Dial = Dial {
    name: "samples",
    label: ["Samples a pixel", "每个像素的采样数"],
    stops: &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 100.0, 200.0, 400.0],
    choices: &[],
    setting: |s| &mut s.samples,
    line: |s| {
        let own = if s.samples == f64::from(DEFAULT_SAMPLES) {
            String::new()
        } else {
            format!(".samples({})", s.samples)
        };
        step_line(&format!(".width(400){own}"))
    },
};

pub const DEPTH: Dial = Dial {
    name: "depth",
    label: ["Depth", "深度"],
    stops: &[1.0, 2.0, 3.0, 4.0, 5.0, 10.0, 20.0, 50.0],
    choices: &[],
    setting: |s| &mut s.depth,
    line: depth_and_gamma,
};

pub const GAMMA: Dial = Dial {
    name: "gamma",
    label: ["Gamma", "伽马"],
    stops: &[0.5, 1.0, 1.25, 1.5, 1.75, 2.0, 2.2, 2.5, 3.0, 4.0],
    choices: &[],
    setting: |s| &mut s.gamma,
    line: depth_and_gamma,
};

pub const ALBEDO: Dial = Dial {
    name: "albedo",
    label: ["Albedo", "反照率"],
    stops: &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0],
    choices: &[],
    setting: |s| &mut s.albedo,
    line: |s| format!("return {:?} * ray_color(&bounce, world, depth - 1, rng);", s.albedo),
};

pub const T_MIN: Dial = Dial {
    name: "t_min",
    label: ["t_min", "t_min"],
    stops: &[0.0, 1e-16, 1e-15, 1e-14, 1e-13, 1e-9, 0.001, 0.01, 0.1, 0.3],
    choices: &[],
    setting: |s| &mut s.t_min,
    line: |s| format!("if let Some(hit) = world.hit(ray, {:?}, f64::INFINITY) {{", s.t_min),
};

pub const RULE: Dial = Dial {
    name: "rule",
    label: ["The random point", "随机点"],
    stops: &[IN_SPHERE, UNIT_VECTOR, HEMISPHERE],
    choices: &[["s"; 2], ["unit(s)"; 2], ["h"; 2]],
    setting: |s| &mut s.rule,
    line: target,
};

pub const NORMAL: Dial = Dial {
    name: "normal",
    label: ["Add the normal", "加上法线"],
    stops: &[0.0, 1.0],
    choices: &[],
    setting: |s| &mut s.normal,
    line: target,
};

pub const LEFT_FUZZ: Dial = Dial {
    name: "left_fuzz",
    label: ["Fuzz on the left", "左球的模糊度"],
    stops: FUZZES,
    choices: &[],
    setting: |s| &mut s.left_fuzz,
    line: |s| format!("let left = Material::metal(Color::new(0.8, 0.8, 0.8), {:?});", s.left_fuzz),
};

pub const RIGHT_FUZZ: Dial = Dial {
    name: "right_fuzz",
    label: ["Fuzz on the right", "右球的模糊度"],
    stops: FUZZES,
    choices: &[],
    setting: |s| &mut s.right_fuzz,
    line: |s| {
        format!("let right = Material::metal(Color::new(0.8, 0.6, 0.2), {:?});", s.right_fuzz)
    },
};

pub const GLASS: Dial = Dial {
    name: "glass",
    label: ["The glass", "玻璃"],
    stops: &[0.0, 1.0, 2.0],
    choices: &[
        ["Always refracts", "总是折射"],
        ["Total reflection", "加上全反射"],
        ["Schlick, and hollow", "Schlick 近似，空心"],
    ],
    setting: |s| &mut s.stage,
    line: |s| {
        String::from(match s.stage {
            0.0 => "refract(incoming, hit.normal, ratio)",
            1.0 => "if ratio * sin_theta > 1.0 {",
            _ => "if ratio * sin_theta > 1.0 || reflectance(cos_theta, ratio) > rng.fraction() {",
        })
    },
};

pub const SCENE: Dial = Dial {
    name: "scene",
    label: ["The scene", "场景"],
    stops: &[0.0, 1.0],
    choices: &[["Two spheres", "两个球"], ["Three, from afar", "远看三个球"]],
    setting: |s| &mut s.stage,
    line: camera,
};

pub const INDEX: Dial = Dial {
    name: "index",
    label: ["Refractive index", "折射率"],
    stops: &[0.67, 0.75, 0.9, 1.0, 1.05, 1.1, 1.2, 1.33, 1.5, 1.8, 2.0, 2.42],
    choices: &[],
    setting: |s| &mut s.index,
    line: |s| format!("let left = Material::glass({:?});", s.index),
};

pub const FOV: Dial = Dial {
    name: "fov",
    label: ["Field of view, in degrees", "视场角（度）"],
    stops: &[5.0, 10.0, 15.0, 20.0, 30.0, 40.0, 50.0, 60.0, 75.0, 90.0, 105.0, 120.0, 150.0],
    choices: &[],
    setting: |s| &mut s.fov,
    line: camera,
};

pub const APERTURE: Dial = Dial {
    name: "aperture",
    label: ["Aperture", "光圈"],
    stops: &[0.0, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0],
    choices: &[],
    setting: |s| &mut s.aperture,
    line: lens,
};

/// √27, from the eye to the blue sphere's centre.
const TO_THE_CENTER: f64 = 5.196152422706632;

pub const FOCUS: Dial = Dial {
    name: "focus",
    label: ["Focus distance", "对焦距离"],
    stops: &[3.0, 3.5, 4.0, 4.25, 4.5, 4.75, 5.0, TO_THE_CENTER, 5.5, 5.75, 6.0, 6.5, 7.0, 8.0],
    choices: &[],
    setting: |s| &mut s.focus,
    line: lens,
};

fn step_line(calls: &str) -> String {
    format!("let step = Step::new(env!(\"CARGO_CRATE_NAME\")){calls};")
}

fn depth_and_gamma(s: &Settings) -> String {
    let gamma = match s.gamma {
        1.0 => String::new(),
        2.0 => ".gamma(gamma_2)".into(),
        other => {
            let [x, y, z] =
                ["x", "y", "z"].map(|channel| format!("c.{channel}.powf(1.0 / {other:?})"));
            format!(".gamma(|c| Color::new({x}, {y}, {z}))")
        }
    };
    step_line(&format!(".depth({}){gamma}", s.depth))
}

fn target(s: &Settings) -> String {
    let point = match s.rule {
        IN_SPHERE => "random_in_unit_sphere(rng)",
        UNIT_VECTOR => "random_unit_vector(rng)",
        _ => "random_in_hemisphere(hit.normal, rng)",
    };
    format!(
        "let target = hit.point + {}{point};",
        if s.normal == 1.0 { "hit.normal + " } else { "" }
    )
}

fn camera(s: &Settings) -> String {
    if s.stage == 0.0 {
        format!("let camera = Camera::look_at(Vec3::ZERO, Vec3::new(0.0, 0.0, -1.0), {:?});", s.fov)
    } else {
        format!("let camera = Camera::look_at(from, at, {:?});", s.fov)
    }
}

fn lens(s: &Settings) -> String {
    let focus = if s.focus == TO_THE_CENTER {
        "(from - at).length()".into()
    } else {
        format!("{:?}", s.focus)
    };
    format!("let camera = Camera::look_at(from, at, 20.0).with_lens({:?}, {focus});", s.aperture)
}
