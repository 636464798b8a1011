//! `raysteps list`: the steps in order.

use raysteps::series::STEPS;

pub fn text() -> String {
    let mut text = String::new();
    for chapter in STEPS.chunk_by(|a, b| a.chapter == b.chapter) {
        text += &format!("{}\n", chapter[0].page());
        for step in chapter {
            text += &format!("  cargo run --bin {}\n      {}\n", step.name, step.teaches);
        }
    }
    text + "\nTo have a picture of your own diagnosed: raysteps check my_picture.ppm\n"
}
