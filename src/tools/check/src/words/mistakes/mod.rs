//! What each known mistake looks like, its cause and its fix, in a table for each language.

mod chinese;
mod english;

use crate::mistakes::Mistake;
use raysteps::Language;

/// The symptom, the cause and the fix. `{0}`, `{1}` and so on stand for the fitted parameters.
pub fn mistake(mistake: Mistake, language: Language) -> [&'static str; 3] {
    language.pick(english::mistake(mistake), chinese::mistake(mistake))
}

#[cfg(test)]
#[test]
fn the_two_tables_quote_the_same_code_and_numbers() {
    for which in crate::mistakes::all().map(|definition| definition.mistake) {
        for (english, chinese) in english::mistake(which).into_iter().zip(chinese::mistake(which)) {
            let [ours, theirs] = [english, chinese].map(|text| {
                let mut code: Vec<_> = text.split('`').skip(1).step_by(2).collect();
                code.sort_unstable();
                (code, text.matches('{').count())
            });
            assert!(!chinese.is_ascii() && ours == theirs, "{english}\n{chinese}");
        }
    }
}
