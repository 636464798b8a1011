//! Calls a function that gives a colour as text: returned, written to a stream, or printed.

use super::conversions::plain;
use super::state::Rust;
use crate::find::{Answer, Argument, ArgumentKind, Arguments, Value, Writer};
use crate::model::Ty;
use crate::model::names::Kind::{Count, Text};

/// The driver hands on whatever a call prints, so the closure has nothing to add.
const PRINTED: &str = "String::new()";
const FILE: &str =
    "::std::env::temp_dir().join(format!(\"raysteps-{}.txt\", ::std::process::id()))";

impl Writer<'_, Rust> {
    pub(super) fn write_call_for_text(
        &mut self,
        number: usize,
        offered: &mut Arguments,
    ) -> Option<Answer> {
        let function = &self.program.functions[number];
        let stream = function.parameters.iter().map(|it| &it.ty).find(|ty| is_stream(ty.core()));
        let written = stream.map(|ty| {
            let (start, text) = stream_for(ty.core());
            self.lines.push(format!("let mut stream = {start};"));
            offered.0.push(Argument::new(ArgumentKind::Stream(ty.clone()), "stream"));
            text
        });
        let values = self.call(number, offered)?;
        let prints = function.body.has("println") || function.body.has("print");
        let text = written.or_else(|| self.as_text(&values)).or(prints.then(|| PRINTED.into()))?;
        self.is_printed = text.contains(PRINTED);
        Some(Answer::Text(Some(text)))
    }

    fn as_text(&self, values: &[Value]) -> Option<String> {
        let three =
            |codes: [String; 3]| Some(format!("format!(\"{{}} {{}} {{}}\", {})", codes.join(", ")));
        match values {
            [text] if self.roles.kind(&text.ty) == Text => {
                Some(format!("{}.to_string()", text.code))
            }
            [pixel] if pixel.ty.foreign_name().starts_with("Rgb") => {
                three([0, 1, 2].map(|c| format!("{}[{c}]", pixel.code)))
            }
            [_, _, _] if values.iter().all(|value| self.roles.kind(&value.ty) == Count) => {
                three([0, 1, 2].map(|c| plain(self, &values[c]).unwrap_or_default()))
            }
            _ => None,
        }
    }
}

fn is_stream(ty: &Ty) -> bool {
    *ty == Ty::Text
        || matches!(ty.element(), Some(Ty::Integer(name)) if name == "u8")
        || ["File", "Stdout", "StdoutLock", "BufWriter"].contains(&ty.foreign_name())
        || ty.bounds().iter().any(|bound| bound.foreign_name() == "Write")
}

/// How to make something of this type to write to, and how to read it back.
fn stream_for(ty: &Ty) -> (String, String) {
    let is_text = |bound: &Ty| matches!(bound, Ty::Foreign(path, _) if path.contains("fmt"));
    let printed = format!("{{ drop(stream); {PRINTED} }}");
    match (ty.foreign_name(), ty.arguments()) {
        ("BufWriter", [inner]) if !matches!(inner, Ty::Generic(..)) => {
            let (start, text) = stream_for(inner);
            (format!("::std::io::BufWriter::new({start})"), text)
        }
        ("BufWriter", _) => ("::std::io::BufWriter::new(::std::io::stdout())".into(), printed),
        ("Stdout", _) => ("::std::io::stdout()".into(), printed),
        ("StdoutLock", _) => ("::std::io::stdout().lock()".into(), printed),
        ("File", _) => (
            format!("::std::fs::File::create({FILE}).unwrap()"),
            format!(
                "{{ drop(stream); let text = ::std::fs::read_to_string({FILE}); let _ = ::std::fs::remove_file({FILE}); text.ok()? }}"
            ),
        ),
        _ if *ty == Ty::Text || ty.bounds().iter().any(is_text) => {
            ("String::new()".into(), "stream".into())
        }
        _ => ("Vec::<u8>::new()".into(), "String::from_utf8_lossy(&stream).into_owned()".into()),
    }
}
