//! `raysteps list`: the steps in order.

use raysteps::language::{pick, spoken};
use raysteps::series::STEPS;

pub fn text() -> String {
    let mut text = String::new();
    for chapter in STEPS.chunk_by(|a, b| a.chapter == b.chapter) {
        text += &format!("{}\n", chapter[0].chapter.page_in(spoken()));
        for step in chapter {
            text += &format!("  cargo run --bin {}\n      {}\n", step.name, step.lesson(spoken()));
        }
    }
    text + pick(
        "\nTo read a chapter here: raysteps read 09\n\
         To see what a step changed: raysteps diff ch09_hemisphere\n\
         To have a picture of your own diagnosed: raysteps check my_picture.ppm\n",
        "\n在终端里阅读某一章：raysteps read 09\n\
         查看某一步改了什么：raysteps diff ch09_hemisphere\n\
         诊断你自己的图片：raysteps check my_picture.ppm\n",
    )
}
