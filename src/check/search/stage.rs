//! The one search loop. Each stage says what to try, how to score it, and when to stop.

/// One part of the search, which explains one kind of evidence.
///
/// The first round tries the simplest hypotheses, and each later one adds a single thing to the best
/// so far. So nothing elaborate is tried while something plain will do.
pub trait Stage {
    /// A hypothesis, with whatever else scoring it needs.
    type Proposal;
    /// What a round leaves for the later ones.
    type Outcome;
    /// More rounds would allow more additions at once, and enough of those fit anything.
    const MOST_ROUNDS: usize;

    /// What to try after these rounds, of which there are none at first.
    fn propose(&self, rounds: &[Self::Outcome]) -> Vec<Self::Proposal>;

    /// Fits the free numbers of this round's proposals, and holds them to the picture.
    fn score(&self, round: usize, proposals: Vec<Self::Proposal>) -> Self::Outcome;

    /// Whether these rounds, at least one, have explained the evidence or shown that none will.
    fn is_finished(&self, rounds: &[Self::Outcome]) -> bool;

    /// The outcome of every round.
    fn search(&self) -> Vec<Self::Outcome> {
        let mut rounds = Vec::new();
        for round in 0..Self::MOST_ROUNDS {
            let proposals = self.propose(&rounds);
            if proposals.is_empty() {
                break;
            }
            rounds.push(self.score(round, proposals));
            if self.is_finished(&rounds) {
                break;
            }
        }
        rounds
    }
}

#[cfg(test)]
mod tests {
    use super::Stage;

    /// Counts down from a number, and looks for a multiple of 10 above 0.
    struct CountDown(u32);

    impl Stage for CountDown {
        type Proposal = u32;
        type Outcome = u32;
        const MOST_ROUNDS: usize = 4;

        fn propose(&self, rounds: &[u32]) -> Vec<u32> {
            (1..=rounds.last().map_or(self.0, |last| last - 1)).collect()
        }

        fn score(&self, _: usize, proposals: Vec<u32>) -> u32 {
            proposals[proposals.len() - 1]
        }

        fn is_finished(&self, rounds: &[u32]) -> bool {
            rounds[rounds.len() - 1].is_multiple_of(10)
        }
    }

    #[test]
    fn ends_at_an_answer_at_the_limit_or_with_nothing_left_to_try() {
        assert_eq!(CountDown(21).search(), [21, 20]);
        assert_eq!(CountDown(19).search(), [19, 18, 17, 16]);
        assert_eq!(CountDown(2).search(), [2, 1]);
    }
}
