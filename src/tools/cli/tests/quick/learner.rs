//! One round in a learner's project. `src/tools/cli/tests/slow/learner/` has the rest.

use common::project::Project;

#[test]
fn a_correct_project_passes_with_no_set_up() {
    let project = Project::new(9, &[]);
    let before = project.contents();
    let (status, answer) = project.test("--step 09");
    assert!(status == 0 && answer["chapter"] == 9 && answer["untested"].is_empty(), "{answer:#}");
    assert!(
        answer["functions_passed"].as_u32() > Some(20) && answer["tested"].contains("ray_color")
    );
    assert!(project.contents() == before);
}
