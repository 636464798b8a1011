//! The tests for a project: those that the reader found, and those that the learner wrote by hand.

use super::adapters::{Edits, Piece, Role};
use super::call::Rust;
use super::source::Source;
use crate::find::Finding;
use crate::find::{self, Found};
use crate::plan::{Dialect, Plan, Reason};
use raysteps_probe::Subject;
use raysteps_probe::function_of;

/// One test, as the reader or the learner wrote it.
pub struct Statement {
    pub finding: Finding,
    /// Empty if there is no way to call the function.
    pub text: String,
    /// Its piece of the learner's adapters, if it comes from there.
    pub own: Option<Piece>,
    pub is_printed: bool,
    pub compiles: bool,
}

pub struct Script {
    pub statements: Vec<Statement>,
    pub found: Found,
    /// The functions that the found tests use.
    pub helpers: Vec<String>,
    pub source: Source,
    pub edits: Edits,
}

fn statements(found: &Found, edits: &Edits) -> Vec<Statement> {
    let of_reader = found.tests.iter().map(|test| {
        let design: Vec<String> =
            test.design.iter().map(|choice| format!("Design::{choice:?}")).collect();
        let given = if design.is_empty() {
            String::new()
        } else {
            format!(".given(&[{}])", design.join(", "))
        };
        let text = test
            .code
            .as_ref()
            .map(|closure| format!("tests{given}.{}({closure});", test.finding.test));
        Statement {
            finding: test.finding.clone(),
            text: text.unwrap_or_default(),
            own: None,
            is_printed: test.is_printed,
            compiles: false,
        }
    });
    let of_learner = edits.pieces.iter().filter_map(|piece| {
        let test = piece.test()?;
        let alike =
            found.tests.iter().find(|found| function_of(&found.finding.test) == function_of(test));
        let subject = Subject {
            is_guess: false,
            unprovided: Vec::new(),
            ..alike.map(|found| found.finding.subject.clone()).unwrap_or_default()
        };
        let finding = Finding { test: test.into(), subject, is_optional: !piece.is_edited };
        Some(Statement {
            finding,
            text: piece.text.clone(),
            own: Some(piece.clone()),
            is_printed: false,
            compiles: false,
        })
    });
    of_reader.chain(of_learner).collect()
}

impl Script {
    pub fn new(mut source: Source, edits: Edits) -> Script {
        let language = Rust::default();
        let found = find::tests(&source.program, language.clone());
        let functions_of = |is_printed: bool| -> Vec<usize> {
            let tests = found.tests.iter().filter(|test| test.is_printed == is_printed);
            tests.filter_map(|test| Some(test.finding.subject.parts.first()?.1)).collect()
        };
        source.silence(&functions_of(false), &functions_of(true));
        Script {
            statements: statements(&found, &edits),
            found,
            helpers: language.conversions(),
            source,
            edits,
        }
    }

    /// The reader's helpers, but for those that the learner has rewritten.
    pub fn conversions(&self) -> impl Iterator<Item = &String> {
        let is_rewritten = |text: &&String| {
            self.edits.pieces.iter().any(|piece| piece.is_edited && defines(text, piece))
        };
        self.helpers.iter().filter(move |text| !is_rewritten(text))
    }

    /// Whether the reader has a newer version of this helper.
    pub fn is_replaced(&self, piece: &Piece) -> bool {
        self.conversions().any(|text| defines(text, piece))
    }

    /// Why this statement is not to be run. The learner's own line comes first, then the reader's,
    /// and last one that `init` once wrote and that may work thanks to their edits.
    pub fn reason_against(&self, number: usize) -> Option<Reason> {
        let rank = |statement: &Statement| match &statement.own {
            Some(piece) => {
                if piece.is_edited {
                    0
                } else {
                    2
                }
            }
            None => {
                if statement.finding.subject.is_guess {
                    3
                } else {
                    1
                }
            }
        };
        let this = &self.statements[number];
        let is_alike = |test: &str| {
            test == this.finding.test
                || (test != "negative_radius"
                    && function_of(test) == function_of(&this.finding.test))
        };
        let is_better = |other: &Statement| {
            other.compiles
                && is_alike(&other.finding.test)
                && other.own.is_some() != this.own.is_some()
                && rank(other) < rank(this)
        };
        if !this.compiles {
            Some(if rank(this) == 0 { Reason::BrokenByHand } else { Reason::CannotCall })
        } else if this.own.is_none() && self.edits.taken_out.iter().any(|test| is_alike(test)) {
            Some(Reason::TakenOut)
        } else {
            self.statements.iter().any(is_better).then_some(Reason::CannotCall)
        }
    }

    pub fn plan(&self) -> Plan {
        let findings =
            self.statements.iter().enumerate().map(|(number, statement)| {
                (statement.finding.clone(), self.reason_against(number))
            });
        Plan {
            outline: self.source.program.outline.clone(),
            findings: findings.collect(),
            chapter: self.found.chapter,
            shading: self.found.shading,
            book: self.found.book,
            without_a_test: self.found.without_a_test.clone(),
            wrapping: self.found.wrapping.clone(),
            dialect: Dialect::Rust,
            other_programs: Vec::new(),
            plainly_wrong: None,
        }
    }
}

fn defines(text: &str, piece: &Piece) -> bool {
    matches!(&piece.role, Role::Item(name) if text.starts_with(&format!("fn {name}(")))
}
