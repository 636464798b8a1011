//! A bounding-volume hierarchy (chapter 14): boxes within boxes, so that a ray skips most spheres.

mod aabb;

use std::any::Any;

use crate::hittable::{HitRecord, Hittable};
use crate::ray::Ray;
use crate::sphere::Sphere;
use aabb::{Aabb, BoxProbe};

/// Many spheres that give exactly the answers of a [`HittableList`](crate::HittableList), sooner.
pub struct Bvh {
    pub(crate) spheres: Vec<Sphere>,
    root: Option<Node>,
}

/// A box and what is in it.
struct Node {
    bounds: Aabb,
    content: Content,
}

enum Content {
    /// One sphere, by its place in the list.
    Sphere(usize),
    Halves(Box<[Node; 2]>),
}

/// One ray's way through the tree.
struct Search<'a> {
    spheres: &'a [Sphere],
    ray: &'a Ray,
    probe: BoxProbe,
    t_min: f64,
    nearest_t: f64,
    nearest: Option<usize>,
}

impl Bvh {
    /// Sorts the spheres into a tree.
    pub fn new(spheres: Vec<Sphere>) -> Bvh {
        let mut boxes: Vec<_> = spheres.iter().map(Aabb::around).enumerate().collect();
        let root = (!boxes.is_empty()).then(|| Node::build(&mut boxes));
        Bvh { spheres, root }
    }
}

impl Hittable for Bvh {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
        let mut search = Search {
            spheres: &self.spheres,
            ray,
            probe: BoxProbe::new(ray),
            t_min,
            nearest_t: t_max,
            nearest: None,
        };
        search.visit(self.root.as_ref()?);
        Some(self.spheres[search.nearest?].hit_at(ray, search.nearest_t))
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

impl Search<'_> {
    fn visit(&mut self, mut node: &Node) {
        loop {
            let [left, right] = match &node.content {
                Content::Sphere(index) => return self.try_sphere(*index),
                Content::Halves(halves) => &**halves,
            };
            let entry = |half: &Node| half.bounds.entry(&self.probe, self.t_min, self.nearest_t);
            node = match (entry(left), entry(right)) {
                (None, None) => return,
                (Some(_), None) => left,
                (None, Some(_)) => right,
                (Some(left_t), Some(right_t)) => {
                    // The nearer box goes first: a hit there may rule out the other.
                    let (near, far) = if left_t <= right_t { (left, right) } else { (right, left) };
                    self.visit(near);
                    if self.nearest_t < left_t.max(right_t) {
                        return;
                    }
                    far
                }
            };
        }
    }

    #[inline]
    fn try_sphere(&mut self, index: usize) {
        if let Some(t) = self.spheres[index].first_root(self.ray, self.t_min, self.nearest_t) {
            // On a tie the later sphere wins, as it does in a list.
            if t < self.nearest_t || Some(index) > self.nearest {
                self.nearest_t = t;
                self.nearest = Some(index);
            }
        }
    }
}

impl Node {
    fn build(boxes: &mut [(usize, Aabb)]) -> Node {
        if let [(index, bounds)] = *boxes {
            return Node { bounds, content: Content::Sphere(index) };
        }
        let mut best = (f64::INFINITY, 0, boxes.len() / 2);
        for axis in 0..3 {
            sort_along(axis, boxes);
            let (cost, cut) = cheapest_cut(boxes);
            if cost < best.0 {
                best = (cost, axis, cut);
            }
        }
        let (_, axis, cut) = best;
        sort_along(axis, boxes);
        let (left, right) = boxes.split_at_mut(cut);
        let halves = [Node::build(left), Node::build(right)];
        let bounds = halves[0].bounds.union(halves[1].bounds);
        Node { bounds, content: Content::Halves(Box::new(halves)) }
    }
}

fn sort_along(axis: usize, boxes: &mut [(usize, Aabb)]) {
    boxes.sort_by(|(_, a), (_, b)| a.middle(axis).total_cmp(&b.middle(axis)));
}

/// Where to cut a row of boxes in two, and at what cost. A side costs its area (how often rays
/// enter it) times its count (how much work they find there).
fn cheapest_cut(boxes: &[(usize, Aabb)]) -> (f64, usize) {
    let count = boxes.len();
    let mut costs = vec![0.0; count + 1];
    let (mut left, mut right) = (Aabb::EMPTY, Aabb::EMPTY);
    for taken in 1..count {
        left = left.union(boxes[taken - 1].1);
        right = right.union(boxes[count - taken].1);
        costs[taken] += left.area() * taken as f64;
        costs[count - taken] += right.area() * taken as f64;
    }
    // Stay in the middle unless a cut is clearly better, or equal spheres would make a deep tree.
    let mut best = count / 2;
    for cut in 1..count {
        if costs[cut] < 0.999 * costs[best] {
            best = cut;
        }
    }
    (costs[best], best)
}
