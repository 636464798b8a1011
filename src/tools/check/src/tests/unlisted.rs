//! Leave-one-out: each mistake is taken off the list in turn, and the checker is shown its picture.

use super::pictures::{picture, ppm, step, with_mistake};
use crate::mistakes::{self, Definition};
use crate::parallel::in_parallel;
use crate::{Diagnosis, Kind, Mistake, Options, Verdict, interpret, read};

/// These mistakes draw the same picture as one in another function. With the whole list, the answer
/// gives both; with one of them off it, the other is all that can be named.
const INDISTINGUISHABLE: [Mistake; 3] =
    [Mistake::GlassNeverScatters, Mistake::NegativeRadiusLost, Mistake::BubbleRadiusPositive];
/// Two listed mistakes together draw rows that are upside down: the ground overhead, and the sky too.
const MOST_OTHERS: usize = 1;

fn diagnosis_without(hidden: &Definition) -> Diagnosis {
    let file = ppm(&picture(&with_mistake(step(hidden.example), hidden, 0)));
    let others = mistakes::all().filter(|other| other.mistake != hidden.mistake);
    interpret::diagnosis(read::decode(&file).unwrap(), &Options::default(), others.collect())
}

/// The names given that lie in no function of the true mistake, and have no lookalike that does.
fn wrong_names(truth: Mistake, diagnosis: &Diagnosis) -> Vec<Mistake> {
    let kinds = || diagnosis.findings.iter().map(|finding| &finding.kind);
    let is_in_place = |cause: Mistake| cause.parts().iter().any(|one| truth.parts().contains(one));
    let has_true_lookalike = |named: Mistake| {
        kinds().any(|kind| matches!(*kind, Kind::Lookalike(own, other, _) if own == named && is_in_place(other)))
    };
    let named = kinds().filter_map(|kind| match kind {
        Kind::Mistake(mistake, _) => Some(*mistake),
        _ => None,
    });
    named.filter(|named| !is_in_place(*named) && !has_true_lookalike(*named)).collect()
}

#[test]
fn a_mistake_that_is_off_the_list_gets_no_wrong_name() {
    let mut hidden: Vec<&Definition> = mistakes::all().collect();
    hidden.dedup_by_key(|definition| definition.mistake);
    let answers = in_parallel(hidden, &|definition| {
        let diagnosis = diagnosis_without(definition);
        (definition.mistake, diagnosis.verdict, wrong_names(definition.mistake, &diagnosis))
    });
    let count = |wanted| answers.iter().filter(|(_, verdict, _)| *verdict == wanted).count();
    let misnamed: Vec<_> = answers.iter().filter(|(.., wrong)| !wrong.is_empty()).collect();
    println!(
        "| {} mistakes, each off the list | {} named in the same function, {} unexplained, {} passed, {} misnamed |",
        answers.len(),
        count(Verdict::Mistake) - misnamed.len(),
        count(Verdict::Unexplained),
        count(Verdict::Ok),
        misnamed.len()
    );
    let others = misnamed.iter().filter(|(truth, ..)| !INDISTINGUISHABLE.contains(truth));
    assert!(others.count() <= MOST_OTHERS, "{misnamed:?}");
    // Passing them all would give no wrong name either.
    assert!(3 * count(Verdict::Ok) < answers.len(), "{answers:?}");
}
