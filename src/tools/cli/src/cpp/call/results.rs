//! Turns the learner's values back into plain numbers.

use super::state::Cpp;
use crate::find::{Answer, Value, Writer};
use crate::model::Ty;
use crate::model::names::Kind::{Count, Flag, Number, Ray, Text, Vector};
use crate::model::names::{DIRECTION, ORIGIN};
use crate::model::words::name_matches;

/// The value as a number, a `Triple`, a `Line` or a text. It reads fields, since a getter may be wrong.
pub fn plain(writer: &Writer<Cpp>, value: &Value) -> Option<String> {
    let Value { code, ty, .. } = value;
    Some(match writer.roles.kind(ty) {
        Number | Count | Flag => format!("double({code})"),
        Text => format!("{code}.c_str()"),
        Vector => {
            format!("triple({})", components(writer, ty).map(|it| format!("{code}{it}")).join(", "))
        }
        Ray => {
            let mut fields = writer.program.fields(ty);
            fields.retain(|field| writer.roles.kind(&field.ty) == Vector);
            let [origin, direction] = [(0, ORIGIN), (1, DIRECTION)].map(|(usual, names)| {
                let field =
                    fields.iter().find(|it| name_matches(&it.name, names)).or(fields.get(usual))?;
                plain(writer, &writer.field(value, field.clone()))
            });
            format!("Line{{{}, {}}}", origin?, direction?)
        }
        _ => return None,
    })
}

/// What follows a vector of this type to reach each of its three numbers.
pub fn components(writer: &Writer<Cpp>, ty: &Ty) -> [String; 3] {
    match &writer.program.fields(ty)[..] {
        [x, y, z] => [x, y, z].map(|field| format!(".{}", field.name)),
        [inner] => components(writer, &inner.ty).map(|rest| format!(".{}{rest}", inner.name)),
        _ => [0, 1, 2].map(|index| format!("[{index}]")),
    }
}

/// The values to send for this answer, in the order that the cases read them.
pub fn sent(answer: &Answer) -> Vec<String> {
    let texts = |all: &[&str]| all.iter().map(|text| text.to_string()).collect();
    match answer {
        Answer::Plain(code) => vec![code.clone()],
        Answer::Vector(parts) => parts.to_vec(),
        Answer::Ray(parts) => parts.to_vec(),
        Answer::IsHit(_) => texts(&["true", "false"]),
        Answer::Root(t) => texts(&["true", "true", t]),
        Answer::Hit { t, point, normal, front_face } => {
            let [point, normal] =
                [point, normal].map(|it| it.as_deref().unwrap_or("triple(absent, absent, absent)"));
            let has_front_face = front_face.is_some().to_string();
            let hit: Vec<String> =
                texts(&[t.as_deref().unwrap_or("absent"), point, normal, &has_front_face]);
            hit.into_iter().chain(front_face.clone()).collect()
        }
        Answer::Found(answers) => {
            ["true".into()].into_iter().chain(answers.iter().flat_map(sent)).collect()
        }
        Answer::Text(text) => Vec::from_iter(text.clone()),
    }
}
