//! Sorting by a number. Each call of `sort_by` compiles a whole sort of its own, so the checker
//! shares this one to keep its build short.

/// Puts the least score first, and keeps the order of equal ones.
pub fn sort_by_score<T>(items: &mut Vec<T>, score: impl Fn(&T) -> f64) {
    let order = order_of(items.iter().map(score).collect());
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|place| unsorted[place].take()));
}

fn order_of(scores: Vec<f64>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    order
}
