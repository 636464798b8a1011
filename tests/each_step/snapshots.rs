//! Locks the picture of every step of the series.

use common::readers_language;
use common::snapshots::{assert_snapshot, describe_change, draws_its_snapshot};
use image::RgbImage;
use raysteps::series::Entry;
use raysteps::{Language, say_in};

pub fn snapshot(step: &Entry) {
    assert_snapshot(step.name);
}

/// What to add to the failure of another test of this step. Until a change has been accepted, the
/// snapshot's own failure says what to do, and this is empty.
pub fn way_back(step: &Entry) -> String {
    let (name, source) = (step.name, step.source());
    if !draws_its_snapshot(name) {
        return String::new();
    }
    say_in!(
        readers_language(),
        "\nThis test holds {name} to what the series teaches, and accepting a snapshot does not change that.\n\
         If you are experimenting, nothing is broken.\n  \
         To keep your version: copy {source} into src/bin/, under a new name.\n  \
         To go back: undo your edit (`git diff` shows it), then run: cargo accept {name}::snapshot",
        "\n这项测试检查的是 {name} 是否符合本系列所讲的内容，接受快照并不会改变它的标准。\n\
         如果你是在做实验，那就没有什么坏掉。\n  \
         想保留你的版本：把 {source} 复制到 src/bin/ 里，换个名字。\n  \
         想恢复原样：撤销你的修改（`git diff` 可以看到改了什么），再运行：cargo accept {name}::snapshot"
    )
}

#[test]
fn a_failure_says_how_much_changed() {
    let old = RgbImage::new(2, 2);
    let new = RgbImage::from_raw(2, 2, vec![9, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0]).unwrap();
    assert_eq!(
        describe_change(&old, &new, Language::English),
        "2 of 4 pixels changed, by 5.5 levels on average and 9 at most."
    );
}
