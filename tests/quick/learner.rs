//! One round in a learner's project. `tests/slow/learner/` has the rest.

use crate::common::project::{ADAPTERS, Project};

#[test]
fn a_correct_project_passes() {
    let project = Project::new(9, &[]);
    let said = project.init(9);
    assert!([ADAPTERS, "Cargo.toml", "main.rs"].iter().all(|file| said.contains(file)), "{said}");
    let (status, answer) = project.test("--step 09");
    assert!(
        status == 0
            && answer["function"].is_null()
            && answer["functions_passed"].as_u32() > Some(20),
        "{answer:#}"
    );

    let before = project.contents();
    assert!(project.init(9).starts_with("Nothing needed changing") && project.contents() == before);
}
