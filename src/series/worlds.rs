//! Takes a world of the series apart, for those who need its spheres and not only its hits.

use crate::bvh::Bvh;
use crate::hittable::Hittable;
use crate::hittable_list::HittableList;
use crate::sphere::Sphere;

/// The spheres that a world is made of, in order, or `None` if it holds another shape.
pub fn spheres_in(world: &dyn Hittable) -> Option<Vec<Sphere>> {
    let world = world.as_any()?;
    if let Some(list) = world.downcast_ref::<HittableList>() {
        let parts = list.objects.iter().map(|object| spheres_in(&**object));
        parts.collect::<Option<Vec<_>>>().map(|parts| parts.concat())
    } else if let Some(bvh) = world.downcast_ref::<Bvh>() {
        Some(bvh.spheres.clone())
    } else {
        world.downcast_ref::<Sphere>().map(|sphere| vec![*sphere])
    }
}

#[test]
fn the_table_has_the_scenes_that_the_lesson_has() {
    use super::layouts::Layout;
    assert_eq!(Some(Layout::TwoSpheres.spheres()), spheres_in(&crate::two_spheres()));
    let (table, lesson) =
        (Layout::Zoom.spheres(), spheres_in(&crate::hollow_glass_scene()).unwrap());
    assert!(table.len() == lesson.len() && lesson.iter().all(|sphere| table.contains(sphere)));
}
