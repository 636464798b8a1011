//! What the wrapper has seen in one run, read from its file of 64-bit numbers.

use raysteps::{Color, Ray, Vec3};

use crate::plan::wrapper::{EXAMINE, REAL, TRACE};

/// How many numbers there are in an entry before its answers, and in each of those.
const ENTRY_NUMBERS: usize = 21;
const ANSWER_NUMBERS: usize = 21;

/// Some of the calls of `ray_color`, in order.
pub struct Log(pub Vec<Entry>);

/// One outermost call of `ray_color`.
pub struct Entry {
    /// How many came before it.
    pub count: u64,
    pub ray: Ray,
    /// The ray of the call before it on the same thread.
    pub previous: Ray,
    pub time: f64,
    pub depth: f64,
    /// What the learner's own `ray_color` gave, if it was traced.
    pub color: Option<Color>,
    /// How long that took, unless the path was examined too.
    pub seconds: Option<f64>,
    /// Each time that its path asked a world for a hit.
    pub examinations: Vec<Examination>,
}

/// A call of a world's `hit`, with the queries that were made around it.
pub struct Examination {
    pub real: Answer,
    /// Each call of any `hit` for the queries, inner ones before their callers. Empty unless something
    /// looked odd or it was chosen as a sample, and empty if the answers were random, as in fog.
    pub answers: Vec<Answer>,
}

/// What one call of a `hit` was asked, and what it said.
#[derive(Clone, Copy)]
pub struct Answer {
    pub query: usize,
    /// How many calls of `hit` it is inside.
    pub nesting: usize,
    /// The function's index.
    pub function: usize,
    /// Its object's address.
    pub object: u64,
    pub ray: Ray,
    pub time: f64,
    pub t_min: f64,
    pub t_max: f64,
    pub hit: Option<Hit>,
}

/// A hit record.
#[derive(Clone, Copy)]
pub struct Hit {
    pub t: f64,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Log {
    /// An entry that was cut short by the program's end is left out.
    pub fn read(bytes: &[u8]) -> Log {
        let numbers: Vec<f64> =
            bytes.as_chunks().0.iter().map(|it| f64::from_le_bytes(*it)).collect();
        let (mut rest, mut entries) = (&numbers[..], Vec::new());
        while let Some((entry, after)) = (rest.first())
            .and_then(|length| rest.split_at_checked(*length as usize))
            .filter(|(entry, _)| entry.len() >= ENTRY_NUMBERS)
        {
            entries.push(Entry::read(entry));
            rest = after;
        }
        entries.sort_by_key(|entry| entry.count);
        Log(entries)
    }

    /// How many calls there were, or up to a `STRIDE` fewer.
    pub fn calls(&self) -> u64 {
        self.0.last().map_or(0, |entry| entry.count + 1)
    }

    /// The colours that the learner's `ray_color` gave.
    pub fn colors(&self) -> impl Iterator<Item = Color> + Clone {
        self.0.iter().filter_map(|entry| entry.color)
    }

    /// Every examination, of camera rays and of bounces.
    pub fn examinations(&self) -> impl Iterator<Item = &Examination> + Clone {
        self.0.iter().flat_map(|entry| &entry.examinations)
    }

    /// Each entry's ray with the one before it, where there was one.
    pub fn pairs(&self) -> impl Iterator<Item = [Ray; 2]> + Clone {
        let pairs = self.0.iter().map(|entry| [entry.previous, entry.ray]);
        pairs.filter(|[previous, _]| previous.direction != Vec3::ZERO)
    }

    /// The answers to the camera's own rays, where they hit something.
    pub fn first_hits(&self) -> impl Iterator<Item = (&Answer, Hit)> + Clone {
        let first = self.0.iter().filter_map(|entry| entry.examinations.first());
        first.filter_map(|it| Some((&it.real, it.real.hit?)))
    }
}

fn vector(numbers: &[f64]) -> Vec3 {
    Vec3::new(numbers[0], numbers[1], numbers[2])
}

fn ray(numbers: &[f64]) -> Ray {
    Ray::new(vector(numbers), vector(&numbers[3..]))
}

impl Entry {
    fn read(numbers: &[f64]) -> Entry {
        let probing = numbers[4] as u64;
        let answers: Vec<Answer> =
            numbers[ENTRY_NUMBERS..].chunks_exact(ANSWER_NUMBERS).map(Answer::read).collect();
        let examination = |answers: &[Answer]| {
            let (real, others) = answers.split_last().filter(|(last, _)| last.query == REAL)?;
            Some(Examination { real: *real, answers: others.into() })
        };
        Entry {
            count: numbers[1] as u64,
            time: numbers[2],
            depth: numbers[3],
            seconds: (probing == TRACE).then_some(numbers[5]),
            ray: ray(&numbers[6..]),
            previous: ray(&numbers[12..]),
            color: [TRACE, EXAMINE].contains(&probing).then(|| vector(&numbers[18..])),
            examinations: answers
                .split_inclusive(|it| it.query == REAL)
                .filter_map(examination)
                .collect(),
        }
    }
}

impl Answer {
    fn read(numbers: &[f64]) -> Answer {
        let (point, normal) = (vector(&numbers[15..]), vector(&numbers[18..]));
        Answer {
            query: numbers[0] as usize,
            nesting: numbers[1] as usize,
            function: numbers[2] as usize,
            object: numbers[3] as u64,
            time: numbers[4],
            t_min: numbers[5],
            t_max: numbers[6],
            hit: (numbers[7] != 0.0).then_some(Hit { t: numbers[8], point, normal }),
            ray: ray(&numbers[9..]),
        }
    }

    /// Its hit's `t`.
    pub fn t(&self) -> Option<f64> {
        self.hit.map(|hit| hit.t)
    }

    /// Whether both are calls of one function on one object.
    pub fn is_of_same_object(&self, other: &Answer) -> bool {
        (self.function, self.object, self.nesting) == (other.function, other.object, other.nesting)
    }
}

impl Examination {
    /// The world's own answer to this query, if that was made.
    pub fn answer(&self, query: usize) -> Option<&Answer> {
        self.answers.iter().find(|it| it.query == query && it.nesting == 0)
    }

    /// The calls that handed on the winning hit of this query, from the innermost to the world's.
    pub fn winners(&self, query: usize) -> Vec<&Answer> {
        let t = self.answer(query).and_then(Answer::t);
        let mut winners: Vec<&Answer> = Vec::new();
        // Going backwards, a call comes before those inside it.
        for answer in self.answers.iter().rev().filter(|it| it.query == query) {
            if answer.nesting == winners.len() && t.is_some() && answer.t() == t {
                winners.push(answer);
            } else if answer.nesting < winners.len() {
                break;
            }
        }
        winners.reverse();
        winners
    }
}

/// The middle value, which a few wild ones do not move.
pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// A point, a direction or a colour, as a report shows it.
pub fn shown(Vec3 { x, y, z }: Vec3) -> String {
    // Adding 0 turns -0 into 0.
    let [x, y, z] = [x, y, z].map(|number| (1000.0 * number).round() / 1000.0 + 0.0);
    format!("({x}, {y}, {z})")
}
