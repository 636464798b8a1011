//! Rust's answer to each thing that the finder asks of a language.

use raysteps_probe::parameters_of;

use super::conversions::plain;
use super::state::{Conversions, Rust, in_rust};
use crate::find::{Answer, Argument, ArgumentKind, Arguments, Language, Value, Writer};
use crate::model::names::{COMPONENTS, DIRECTION, Kind, ORIGIN};
use crate::model::{Ty, Variable};

impl Language for Rust {
    fn call(
        writer: &mut Writer<Rust>,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Vec<Value>> {
        writer.write_call(function, offered)
    }

    fn call_for_text(
        writer: &mut Writer<Rust>,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Answer> {
        writer.write_call_for_text(function, offered)
    }

    fn set_up(
        writer: &mut Writer<Rust>,
        parameter: &Variable,
        key: &str,
        settings: &mut Arguments,
    ) -> Option<Argument> {
        writer.remembered(parameter, key, settings)
    }

    fn convert(writer: &mut Writer<Rust>, argument: &Argument, ty: &Ty) -> Option<String> {
        writer.made_from(ty, argument, &mut Arguments::default())
    }

    fn plain(writer: &Writer<Rust>, value: &Value) -> Option<String> {
        plain(writer, value)
    }

    fn conversion_functions(writer: &Writer<Rust>, argument: &Argument, ty: &Ty) -> Vec<usize> {
        let (constructor, parts, names) = if argument.kind == ArgumentKind::Plain(Kind::Ray) {
            (
                Conversions::new_ray(writer, ty).and_then(|made| made.1),
                Kind::Vector,
                &[ORIGIN, DIRECTION][..],
            )
        } else {
            (
                Conversions::vector_constructor(writer.roles, ty).map(|new| new.0),
                Kind::Number,
                &COMPONENTS[..],
            )
        };
        constructor
            .into_iter()
            .chain(names.iter().filter_map(|it| writer.getter(ty, parts, it)))
            .collect()
    }

    fn require(writer: &mut Writer<Rust>, flag: &str) {
        writer.lines.push(format!("if !{flag} {{ return None; }}"));
    }

    fn unwrap(writer: &mut Writer<Rust>, Value { name, code, .. }: &Value) -> String {
        writer.bind(name, true, &format!("{code}.into_iter().next()?"))
    }

    fn dereference(_: &mut Writer<Rust>, value: &Value) -> String {
        dereferenced(value.code.clone(), &value.ty)
    }

    fn finish(writer: &Writer<Rust>, test: &str, answer: &Answer) -> String {
        let result = expression(answer);
        let or_else =
            |fallback| format!("(|| {})().{fallback}", writer.block(&format!("Some({result})")));
        let body = match answer {
            Answer::Text(_) => or_else("unwrap_or_default()"),
            // The first edition's `refract` gives nothing where it cannot refract.
            _ if writer.can_fail && test == "refract" => or_else("unwrap_or([f64::NAN; 3])"),
            Answer::Root(_) | Answer::IsHit(_) if writer.can_fail => {
                writer.block(&format!("Some({result})"))
            }
            _ => writer.block(&result),
        };
        let parameters = parameters_of(test);
        let index = if parameters.contains(&"ratio") { "ball.index = ratio;" } else { "" };
        let constants = [
            ("view", "let view = View::FIXED;".to_owned()),
            ("depth", "let depth = 10;".to_owned()),
            ("ball", format!("let mut ball = Ball::GREY; {index}")),
        ];
        let is_used = |name: &str| {
            body.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name)
        };
        let is_given = |name: &str| parameters.iter().any(|it| it.trim_end_matches('s') == name);
        let needed = constants.into_iter().filter(|(name, _)| is_used(name) && !is_given(name));
        match needed.map(|(_, definition)| definition).collect::<String>() {
            none if none.is_empty() => format!("|{}| {body}", parameters.join(", ")),
            definitions => format!("|{}| {{ {definitions} {body} }}", parameters.join(", ")),
        }
    }

    fn component(triple: &str, axis: usize) -> String {
        format!("{triple}[{axis}]")
    }

    fn tuple_member(tuple: &str, index: &str) -> String {
        format!("{tuple}.{index}")
    }

    fn match_variant(
        writer: &mut Writer<Rust>,
        Value { code, ty, .. }: &Value,
        variant: usize,
    ) -> Vec<Value> {
        let Some(found) = writer.program.type_of(ty) else { return Vec::new() };
        let value = |Variable { name, ty, .. }| Value { code: format!("field_{name}"), name, ty };
        let values: Vec<Value> =
            writer.program.fields_of(ty, variant).into_iter().map(value).collect();
        let pattern: Vec<String> =
            values.iter().map(|it| format!("{}: {}", it.name, it.code)).collect();
        let (path, pattern) =
            (format!("{}::{}", found.path, found.variants[variant].name), pattern.join(", "));
        writer.lines.push(format!("let {path} {{ {pattern} }} = {code} else {{ return None }};"));
        values
    }

    fn apply_operator(
        writer: &Writer<Rust>,
        ty: &Ty,
        test: &str,
        expression: &str,
    ) -> Option<String> {
        let conversions = &writer.language.conversions;
        let (to, of) = (conversions.to_vector(writer, ty)?, conversions.of_vector(writer, ty)?);
        let made = parameters_of(test).iter().map(|&name| match name {
            "t" => format!("let t = t as {};", conversions.float_for(writer, ty)),
            _ => format!("let {name} = {to}({name});"),
        });
        Some(format!("{} {of}(&({expression}))", made.collect::<String>()))
    }
}

fn expression(answer: &Answer) -> String {
    let or = |part: &Option<String>, absent: &str| part.clone().unwrap_or(absent.into());
    match answer {
        Answer::Plain(code) | Answer::IsHit(code) | Answer::Root(code) => in_rust(code),
        Answer::Vector(numbers) => format!("[{}]", numbers.join(", ")),
        Answer::Ray(parts) => format!("Line::new({})", parts.join(", ")),
        Answer::Hit { t, point, normal, front_face } => {
            let [point, normal] = [point, normal].map(|vector| or(vector, "[Hit::ABSENT; 3]"));
            format!(
                "Hit::new({}, {point}, {normal}, {})",
                or(t, "Hit::ABSENT"),
                or(front_face, "None")
            )
        }
        Answer::Found(answers) => match &answers.iter().map(expression).collect::<Vec<_>>()[..] {
            [only] => format!("Some({only})"),
            all => format!("Some(({}))", all.join(", ")),
        },
        Answer::Text(text) => or(text, "String::new()"),
    }
}

/// The place behind every reference, pointer, cell and `Option`.
fn dereferenced(code: String, ty: &Ty) -> String {
    match (ty, ty.pointee(), ty.optional(), ty.in_cell()) {
        (Ty::Reference(inner, _), ..) => dereferenced(format!("(*{code})"), inner),
        (_, Some(inner), ..) => dereferenced(format!("(*{code})"), inner),
        (_, _, Some(inner), _) => dereferenced(format!("(*{code}.as_ref()?)"), inner),
        (.., Some(inner)) => dereferenced(format!("(*{code}.borrow())"), inner),
        _ => code,
    }
}
