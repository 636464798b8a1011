//! What was checked in `main` and in the world, in words.

use raysteps::language::pick;
use raysteps::say;

use crate::main_test::{Check, Note, Summary};

fn name(check: &Check) -> &'static str {
    match check {
        Check::Header => pick("the header", "文件头"),
        Check::Colors => pick("the sum, gamma and bytes", "求和、伽马与字节"),
        Check::Grid => pick("the grid of rays", "光线的网格"),
        Check::Jitter => pick("the jitter", "像素内的抖动"),
        Check::Depth => pick("the depth", "深度"),
        Check::World => pick("the world's nearest hits and normals", "场景的最近交点与法线"),
    }
}

fn list(checks: &[Check]) -> String {
    checks.iter().map(name).collect::<Vec<_>>().join(pick("; ", "；"))
}

impl Summary {
    /// What has passed, and what could not be checked.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        if !self.passed.is_empty() {
            text += &say!(
                "Checked by running `main`: {}.\n",
                "运行 `main` 后通过的检查：{}。\n",
                list(&self.passed)
            );
        }
        if let (Some([width, height]), Some(samples)) = (self.size, self.samples) {
            text += &match self.lowered_samples {
                None => say!(
                    "It draws {width}x{height} pixels. Samples a pixel: {samples}.\n",
                    "它画了 {width}x{height} 个像素，每个像素采样 {samples} 次。\n"
                ),
                Some(_) => say!(
                    "It draws {width}x{height} pixels. Samples a pixel: {samples}, since the test lowered your number to save time.\n",
                    "它画了 {width}x{height} 个像素。为了节省时间，测试时调低了采样数，每个像素采样 {samples} 次。\n"
                ),
            };
        }
        text + &self.unchecked_line()
    }

    /// What could not be checked, if anything.
    pub fn unchecked_line(&self) -> String {
        match (&self.passed[..], &self.unchecked[..]) {
            (_, []) => String::new(),
            ([], _) => say!(
                "`main` was not tested, since raysteps could not run it around a `ray_color` of its own.\n",
                "没有测试 `main`，因为 raysteps 没能把其中的 `ray_color` 换成自己的。\n"
            ),
            (_, unchecked) => {
                say!("Could not be checked: {}.\n", "没能检查的：{}。\n", list(unchecked))
            }
        }
    }

    /// Each note, as a paragraph.
    pub fn notes_text(&self) -> String {
        let paragraph = |Note { message, place }: &Note| {
            say!("\nNote ({place}): {message}\n", "\n提示（{place}）：{message}\n")
        };
        self.notes.iter().map(paragraph).collect()
    }

    /// A line that says so, if the picture is not the one that the program itself would draw.
    pub fn preview_line(&self) -> String {
        if !self.is_thinned() {
            return String::new();
        }
        say!(
            "To save time only some of its rays were traced, so it is coarser than your own render.\n",
            "为了节省时间，只追踪了一部分光线，所以它比你自己渲染的图粗糙。\n"
        )
    }
}
