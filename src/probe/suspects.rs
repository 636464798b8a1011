//! Which of the learner's own functions could hold the fault behind a failure.

use super::bench::Failure;
use super::function::Function;
use super::source::Definition;

/// They only hand out a field.
const GETTERS: [&str; 5] = ["x", "y", "z", "origin", "direction"];

/// The functions that the failing test cannot see apart, likeliest first. There is at least one.
pub fn suspects(failure: &Failure, definitions: &[Definition]) -> Vec<Function> {
    let whole: Vec<Function> = [failure.function].into_iter().chain(failure.rival).collect();
    let parts = whole.iter().flat_map(|function| function.parts());
    let mut found = Vec::new();
    for function in failure.part.into_iter().chain(parts) {
        if function.find(definitions).is_some() && !found.contains(&function) {
            found.push(function);
        }
    }
    // In code of another shape than the pages', a function that is not found may still be there.
    if found.iter().all(|function| whole.contains(function)) { whole } else { found }
}

/// What `caller` calls that could hold the fault instead: all that is neither tested nor a getter.
pub fn untested_calls<'a>(
    caller: &Definition,
    tested: &[Function],
    all: &'a [Definition],
) -> Vec<&'a Definition> {
    let body = caller.text.split_once('{').unwrap_or_default().1;
    let is_called = |found: &Definition| {
        // Many types have a `new`, so that one must be called by its type's name.
        let call = match &*found.name {
            "new" => format!("{}::new(", found.owner()),
            name => format!("{name}("),
        };
        let starts_a_word =
            |at: usize| !body[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        body.match_indices(&call).any(|(at, _)| starts_a_word(at))
    };
    let parts = tested.iter().flat_map(|function| function.parts());
    let known: Vec<_> = parts.filter_map(|function| function.find(all)).collect();
    let is_tested = |found: &Definition| known.iter().any(|known| std::ptr::eq(*known, found));
    let is_function = |found: &&Definition| found.text.contains(&format!("fn {}", found.name));
    all.iter()
        .filter(is_function)
        .filter(|found| is_called(found) && !GETTERS.contains(&&*found.name) && !is_tested(found))
        .collect()
}
