//! Holds the checker's answers to the truth about each case, and adds them up.

use jzon::JsonValue;

use super::cases::{Case, Truth};
use super::slips::{Expected, UNLISTED};

/// A row of the manual's table of accuracy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Correct,
    Screenshot,
    OwnScene,
    HeldOutScene,
    ListedMistake,
    UnlistedMistake,
}

impl Group {
    pub fn of(case: &Case) -> Group {
        match case.truth {
            Truth::Correct => Group::Correct,
            Truth::Screenshot => Group::Screenshot,
            Truth::OwnScene => Group::OwnScene,
            Truth::HeldOutScene => Group::HeldOutScene,
            Truth::Faulty(Expected(.., UNLISTED)) => Group::UnlistedMistake,
            Truth::Faulty(_) => Group::ListedMistake,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Group::Correct => "correct programs",
            Group::Screenshot => "screenshots of correct programs",
            Group::OwnScene => "correct programs with a scene of their own",
            Group::HeldOutScene => "more such scenes, held out from tuning",
            Group::ListedMistake => "programs with a listed mistake",
            Group::UnlistedMistake => "programs with a mistake that is not listed",
        }
    }

    fn best_rating(self) -> Rating {
        match self {
            Group::ListedMistake => Rating::Named,
            Group::UnlistedMistake => Rating::Placed,
            _ => Rating::Passed,
        }
    }
}

/// How an answer compares with the truth. The first three are for correct programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rating {
    Passed,
    Unexplained,
    Accused,
    Named,
    Placed,
    NotPlaced,
    Missed,
    Misnamed,
}

impl Rating {
    pub fn of(case: &Case, answer: &JsonValue) -> Rating {
        let blamed =
            answer["findings"].members().filter(|finding| finding["severity"] == "mistake");
        let blamed: Vec<_> = blamed.collect();
        let is_named = answer["verdict"] == "mistake";
        match case.truth {
            Truth::Faulty(_) if answer["verdict"] == "ok" => Rating::Missed,
            Truth::Faulty(&Expected(_, _, layers, id)) => {
                let is_in_place =
                    |finding: &&JsonValue| layers.contains(&finding["layer"].to_string());
                // Where several causes draw one picture, the answer must give the true one among them.
                let is_given = answer["findings"].members().any(|finding| finding["cause"] == id);
                if is_named && is_given && blamed.len() == 1 {
                    Rating::Named
                } else if is_named {
                    Rating::Misnamed
                } else if !answer["step"].is_null() && blamed.iter().all(is_in_place) {
                    Rating::Placed
                } else {
                    Rating::NotPlaced
                }
            }
            _ if answer["verdict"] == "ok" => Rating::Passed,
            _ if is_named => Rating::Accused,
            _ => Rating::Unexplained,
        }
    }

    fn words(self) -> String {
        match self {
            Rating::Placed => "placed in the right layer".into(),
            Rating::NotPlaced => "not placed".into(),
            other => format!("{other:?}").to_lowercase(),
        }
    }
}

/// Cases, each with its rating.
pub struct Tally<'a>(pub Vec<(&'a Case, Rating)>);

impl Tally<'_> {
    pub fn names_rated(&self, wanted: Rating) -> Vec<&str> {
        let rated = self.0.iter().filter(|(_, rating)| *rating == wanted);
        rated.map(|(case, _)| case.name.as_str()).collect()
    }

    fn members(&self, group: Group) -> impl Iterator<Item = (&str, Rating)> {
        let members = self.0.iter().filter(move |(case, _)| Group::of(case) == group);
        members.map(|(case, rating)| (case.name.as_str(), *rating))
    }

    /// At least `floor` of the group have the best rating that they can.
    pub fn assert_floor(&self, group: Group, floor: usize) {
        let (best, rest): (Vec<_>, Vec<_>) =
            self.members(group).partition(|(_, rating)| *rating == group.best_rating());
        assert!(best.len() >= floor, "{} is under the floor of {floor}: {rest:?}", self.row(group));
    }

    /// The start of the group's row in the manual.
    pub fn heading(&self, group: Group) -> String {
        format!("| {} {} | ", self.members(group).count(), group.words())
    }

    pub fn row(&self, group: Group) -> String {
        let mut ratings: Vec<_> = self.members(group).map(|(_, rating)| rating).collect();
        ratings.sort_unstable();
        let runs = ratings.chunk_by(|a, b| a == b);
        let counts: Vec<_> = runs.map(|run| format!("{} {}", run.len(), run[0].words())).collect();
        format!("{}{} |", self.heading(group), counts.join(", "))
    }
}
