//! The code that wraps one of the learner's functions.
//!
//! A prelude goes at the start of the function's body, on the line of its brace. It calls the
//! function again, and the wrapper's state lets that inner call through to the learner's own code.
//! So no signature, caller or line number changes.

use super::arguments::{Argument, Arguments};
use super::finder::Finder;
use super::roles::Roles;
use super::writer::{Answer, Language, Value, Writer};
use crate::model::names::Kind::{self, Count, Flag, Number, Range, Ray, Record, Vector};
use crate::model::names::{DEPTH, TIME};
use crate::model::words::name_matches;
use crate::model::{Func, Ty, Variable};

/// What a prelude calls the result of its inner call.
const RESULT: &str = "raysteps_result";
/// The numbers of a ray that the wrapper wants a `hit` to answer.
const QUERY_LINE: &str = "raysteps_query.line";
const QUERY_TIME: &str = "raysteps_query.time";
const QUERY_RANGE: [&str; 2] = ["raysteps_query.t_min", "raysteps_query.t_max"];
/// Stands for the upper limit of a `hit` that takes none.
const NO_LIMIT: &str = "1e30";

/// One type's `hit`.
#[derive(Clone)]
pub struct HitFunction {
    pub function: usize,
    /// Whether it is given an upper limit for `t`.
    pub takes_range: bool,
    pub is_hierarchy: bool,
    /// Whether its normal need not be that of its surface.
    pub may_bend_normal: bool,
}

/// The expressions in the prelude of `ray_color`.
pub struct RayColorPrelude {
    /// The `Line`, the time and the depth that it was given, with commas between.
    pub given: String,
    pub inner_call: String,
    /// The inner call's result as a `Triple`.
    pub traced: String,
    /// `raysteps_color` as the learner's type.
    pub answer: String,
}

/// The expressions in the prelude of a `hit`.
pub struct HitPrelude {
    /// The function's index, whether it is a hierarchy's, and its object's address.
    pub identity: String,
    /// The `Line`, the time and the two limits that it was given.
    pub given: String,
    /// A call with the ray and the limits of `raysteps_query`.
    pub query_call: String,
    pub inner_call: String,
    /// Whether either call has found a hit.
    pub is_hit: String,
    /// That hit's `t`, point and normal.
    pub record: String,
}

/// How preludes are written in one language.
pub trait PreludeLanguage: Language + Default {
    /// The code that reads a parameter inside its own function.
    fn read(parameter: &Variable) -> String;

    /// The address of what a parameter refers to, as an integer.
    fn address(parameter: &Variable) -> String;

    /// A ray or a range for this parameter, made from the offered numbers.
    fn make(
        writer: &mut Writer<Self>,
        parameter: &Variable,
        offered: &mut Arguments,
    ) -> Option<String>;

    /// A call of this function from inside itself. The first argument of a method is its object.
    fn call_itself(writer: &Writer<Self>, function: &Func, arguments: &[String]) -> String;

    /// The code that says whether an optional value is there, and the code of what it holds.
    fn presence(code: &str) -> (String, String);

    /// The whole prelude of `ray_color`, on one line.
    fn ray_color_prelude(writer: &Writer<Self>, parts: RayColorPrelude) -> String;

    /// The whole prelude of a `hit`, on one line.
    fn hit_prelude(writer: &Writer<Self>, parts: HitPrelude) -> String;

    /// The prelude that lets the wrapper answer in place of a bounding box's test.
    fn box_test_prelude() -> String;
}

/// Whether a `hit` is given an upper limit for `t`.
pub fn takes_range(roles: &Roles, hit: &Func) -> bool {
    roles.takes(hit, Range) || limits(roles, hit)[1].is_some()
}

/// The places of the parameters `t_min` and `t_max`.
fn limits(roles: &Roles, hit: &Func) -> [Option<usize>; 2] {
    let is_limit = |at: &usize| {
        let Variable { name, ty, .. } = &hit.parameters[*at];
        roles.kind(ty) == Number && !ty.is_writable() && !name_matches(name, TIME)
    };
    let is_upper = |at: usize| name_matches(&hit.parameters[at].name, "max|tmax|far|closest");
    match (0..hit.parameters.len()).filter(is_limit).collect::<Vec<_>>()[..] {
        [first, second] if is_upper(first) => [Some(second), Some(first)],
        [first, second] => [Some(first), Some(second)],
        [only] if is_upper(only) => [None, Some(only)],
        _ => [None, None],
    }
}

fn value_of<L: PreludeLanguage>(parameter: &Variable) -> Value {
    Value { name: parameter.name.clone(), code: L::read(parameter), ty: parameter.ty.clone() }
}

/// `None` if one has no name to pass it on by.
fn own_arguments(function: &Func) -> Option<Vec<String>> {
    let name = |it: &Variable| (!it.name.is_empty()).then(|| it.name.clone());
    function.parameters.iter().map(name).collect()
}

impl<'a, L: PreludeLanguage> Finder<'a, L> {
    pub(super) fn ray_color_prelude(&self, number: usize) -> Option<String> {
        let function = &self.program.functions[number];
        let mut writer = Writer::new(self.roles, L::default());
        let ray = self.ray_numbers(&writer, &function.parameters[self.place_of(function, Ray)?])?;
        let depth =
            self.depth_parameter(number).and_then(|it| L::plain(&writer, &value_of::<L>(it)));
        let result =
            Value { name: String::new(), code: RESULT.into(), ty: function.output.clone() };
        let color = Argument::plain(Vector, "raysteps_color", "");
        let parts = RayColorPrelude {
            given: format!("{ray}, {}", depth.as_deref().unwrap_or("0.0")),
            inner_call: L::call_itself(&writer, function, &own_arguments(function)?),
            traced: L::plain(&writer, &result)?,
            answer: L::convert(&mut writer, &color, &function.output)?,
        };
        Some(L::ray_color_prelude(&writer, parts))
    }

    pub(super) fn hit_prelude(&self, hit: &HitFunction) -> Option<String> {
        let function = &self.program.functions[hit.function];
        let (parameters, own) = (&function.parameters, own_arguments(function)?);
        let mut writer = Writer::new(self.roles, L::default());
        writer.called.push(hit.function);

        let (mut queried, ray_place) = (own.clone(), self.place_of(function, Ray)?);
        let ray = self.ray_numbers(&writer, &parameters[ray_place])?;
        let mut offered = Arguments::for_ray(QUERY_LINE);
        let has_time = self.time_field(&parameters[ray_place].ty).is_some();
        offered.0.extend(has_time.then(|| Argument::plain(Number, QUERY_TIME, TIME)));
        queried[ray_place] = L::make(&mut writer, &parameters[ray_place], &mut offered)?;
        // A ray with any made-up part could get another answer than the learner's own would.
        if writer.is_guess || offered.taken() < offered.0.len() {
            return None;
        }
        let [t_min, t_max] = self.pass_limits(&mut writer, function, &mut queried)?;

        let (conditions, record) = self.found_record(&writer, function)?;
        let Answer::Hit { t, point, normal, .. } = self.plain_record(&writer, &record)? else {
            return None;
        };
        let object = &parameters[self.place_of(function, Kind::Other)?];
        let parts = HitPrelude {
            identity: format!("{}, {}, {}", hit.function, hit.is_hierarchy, L::address(object)),
            given: format!("{ray}, {t_min}, {t_max}"),
            query_call: L::call_itself(&writer, function, &queried),
            inner_call: L::call_itself(&writer, function, &own),
            is_hit: (!conditions.is_empty()).then(|| conditions.join(" && "))?,
            record: [t?, point?, normal?].join(", "),
        };
        Some(L::hit_prelude(&writer, parts))
    }

    /// The parameter that counts a path's bounces.
    pub(super) fn depth_parameter(&self, ray_color: usize) -> Option<&'a Variable> {
        let parameters = self.program.functions[ray_color].parameters.iter();
        let mut counts = parameters.filter(|it| self.roles.kind(&it.ty) == Count);
        counts.next().filter(|only| counts.next().is_none() && name_matches(&only.name, DEPTH))
    }

    /// Whether the program's rays have a time, as the second book's do.
    pub(super) fn rays_have_time(&self) -> bool {
        let mut types = self.program.types.iter().map(|found| &found.ty);
        types.any(|ty| self.roles.kind(ty) == Ray && self.time_field(ty).is_some())
    }

    pub(super) fn is_record_to_fill(&self, parameter: &Variable) -> bool {
        parameter.ty.is_writable() && self.roles.kind(&parameter.ty) == Record
    }

    fn place_of(&self, function: &Func, kind: Kind) -> Option<usize> {
        function.parameters.iter().position(|parameter| self.roles.kind(&parameter.ty) == kind)
    }

    fn time_field(&self, ray: &Ty) -> Option<Variable> {
        let is_time = |it: &Variable| {
            self.roles.kind(&it.ty) == Number && (it.name == "t" || name_matches(&it.name, TIME))
        };
        self.program.fields(ray).into_iter().find(is_time)
    }

    /// The code of a ray's `Line` and of its time, with a comma between.
    fn ray_numbers(&self, writer: &Writer<L>, parameter: &Variable) -> Option<String> {
        let ray = value_of::<L>(parameter);
        let time = match self.time_field(&ray.ty) {
            Some(field) => L::plain(writer, &writer.field(&ray, field))?,
            None => "0.0".into(),
        };
        Some(format!("{}, {time}", L::plain(writer, &ray)?))
    }

    /// Puts the query's limits among the arguments, and gives the code of the limits that were given.
    fn pass_limits(
        &self,
        writer: &mut Writer<L>,
        hit: &Func,
        arguments: &mut [String],
    ) -> Option<[String; 2]> {
        let [min, max] = QUERY_RANGE;
        let queried = [Argument::plain(Number, min, "min"), Argument::plain(Number, max, "max")];
        if let Some(place) = self.place_of(hit, Range) {
            let (parameter, mut offered) = (&hit.parameters[place], Arguments::of(queried));
            arguments[place] = L::make(writer, parameter, &mut offered)?;
            let mut ends = self.program.parts(&parameter.ty);
            if ends.is_empty() {
                ends.extend(["start", "end"].map(|it| Variable::new(it, Ty::Float("f64".into()))));
            }
            ends.sort_by_key(|end| name_matches(&end.name, "max"));
            let mut ends = ends.into_iter().map(|end| writer.field(&value_of::<L>(parameter), end));
            return Some([L::plain(writer, &ends.next()?)?, L::plain(writer, &ends.next()?)?]);
        }
        let mut given = ["0.0".to_owned(), NO_LIMIT.into()];
        for (end, place) in limits(self.roles, hit).into_iter().enumerate() {
            let Some(place) = place else { continue };
            let parameter = &hit.parameters[place];
            given[end] = L::plain(writer, &value_of::<L>(parameter))?;
            arguments[place] = L::convert(writer, &queried[end], &parameter.ty)?;
        }
        Some(given)
    }

    /// What must all be true if a call has found a hit, and where its record then is.
    fn found_record(&self, writer: &Writer<L>, hit: &Func) -> Option<(Vec<String>, Value)> {
        let mut result = Value { name: String::new(), code: RESULT.into(), ty: hit.output.clone() };
        if hit.output == Ty::Bool {
            let record = hit.parameters.iter().find(|it| self.is_record_to_fill(it))?;
            return Some((vec![RESULT.into()], value_of::<L>(record)));
        }
        let mut conditions = Vec::new();
        loop {
            if let Some(inner) = result.ty.nullable().cloned() {
                let (is_there, code) = L::presence(&result.code);
                conditions.push(is_there);
                result = Value { name: String::new(), code, ty: inner };
                continue;
            }
            let (parts, is_record) =
                (self.program.parts(&result.ty), self.roles.kind(&result.ty) == Record);
            let is_verdict = |it: &&Variable| {
                self.roles.kind(&it.ty) == Flag
                    && (!is_record || name_matches(&it.name, "hit|valid|found !front|face|inside"))
            };
            let verdict = parts.iter().find(is_verdict);
            conditions.extend(verdict.map(|it| writer.field(&result, it.clone()).code));
            if is_record {
                return Some((conditions, result));
            }
            let record = parts.into_iter().find(|it| self.roles.kind(&it.ty) == Record)?;
            result = writer.field(&result, record);
        }
    }
}
