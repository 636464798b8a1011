//! The function that turns a colour into three whole numbers: returned, written or printed.

use super::camera::settings;
use super::finder::Finder;
use crate::find::roles::Kind::{self, Count, Text, Vector};
use crate::model::words::says;
use crate::rust::call::{Given, Pool, Stuff, Value, Writer};
use crate::rust::source::{Func, Ty};

/// The driver hands on whatever a call prints, so the closure has nothing to add.
const PRINTED: &str = "String::new()";
const FILE: &str =
    "::std::env::temp_dir().join(format!(\"raysteps-{}.txt\", ::std::process::id()))";

impl Finder<'_> {
    pub(super) fn color_text(&mut self) {
        for (number, function) in self.functions() {
            let vectors = self.cast.inputs(function).into_iter().filter(|kind| *kind == Vector);
            let scales = |(_, own): (_, &Func)| {
                own.body
                    .tokens
                    .iter()
                    .any(|token| token.starts_with("255") || token.starts_with("256"))
            };
            let is_named = says(&function.name, "color|colour|rgb|ppm|pixel|write|print");
            if vectors.count() == 1
                && is_named
                && !self.has_kind(function, Kind::Ray)
                && self.with_callees(number).any(scales)
            {
                self.color_function(number, function);
            }
        }
    }

    fn color_function(&mut self, number: usize, function: &Func) {
        let mut pool = Pool::of([
            Given::plain(Vector, "color", ""),
            Given::named(Count, "samples", "samples|spp|n|ns|count"),
            Given::new(Stuff::Paper, "paper"),
        ]);
        let (mut writer, mut settings) = (self.writer(), settings(true));
        // A camera may know the number of samples, and divide by it here.
        if let Some(receiver) = function
            .parameters
            .first()
            .filter(|first| first.name == "self" && self.cast.kind(&first.ty) == Kind::Other)
        {
            let divides = function.body.own_fields().any(|(field, _)| says(field, "samples|scale"));
            settings
                .0
                .iter_mut()
                .filter(|given| given.code == "1" && divides)
                .for_each(|given| given.code = "samples".into());
            writer.lines.push("let (view, depth) = (View::FIXED, 10);".into());
            pool.0.extend(writer.remembered(
                receiver,
                if divides { "samples" } else { "()" },
                &mut settings,
            ));
            writer.is_guess |= divides && !settings.gave("samples");
        }
        let first_line = writer.lines.len();
        let Some(values) = writer.call(number, &mut pool) else { return };
        let is_printed = function.body.has("println") || function.body.has("print");
        let text = match self.as_text(&writer, &values) {
            _ if pool.gave("paper") => {
                let paper = Given::new(Stuff::Paper, "");
                let taken = function
                    .parameters
                    .iter()
                    .find(|parameter| paper.suits(&parameter.ty, self.cast));
                let Some((start, text)) = taken.map(|parameter| paper_for(parameter.ty.core()))
                else {
                    return;
                };
                writer.lines.insert(first_line, format!("let mut paper = {start};"));
                text
            }
            Some(text) => text,
            None if is_printed => PRINTED.into(),
            None => return,
        };
        let is_printed = text.contains(PRINTED);
        let result =
            format!("(|| {})().unwrap_or_default()", writer.block(&format!("Some({text})")));
        writer.lines.clear();
        // What is not in use may be from before the samples or the gamma, and is no loss.
        if self.is_live(number) {
            let is_summed = pool.gave("samples") || settings.gave("samples");
            // Then it divides by a constant of its own.
            writer.is_guess |=
                !is_summed && function.body.tokens.iter().any(|token| says(token, "samples|spp"));
            let test = if is_summed { "samples_to_text" } else { "color_to_text" };
            self.add(test, Some(number), &writer, Some(result)).is_printed = is_printed;
        }
    }

    fn as_text(&self, writer: &Writer, values: &[Value]) -> Option<String> {
        let three =
            |codes: [String; 3]| Some(format!("format!(\"{{}} {{}} {{}}\", {})", codes.join(", ")));
        match values {
            [text] if self.cast.kind(&text.ty) == Text => {
                Some(format!("{}.to_string()", text.code))
            }
            [pixel] if pixel.ty.foreign_name().starts_with("Rgb") => {
                three([0, 1, 2].map(|c| format!("{}[{c}]", pixel.code)))
            }
            [_, _, _] if values.iter().all(|value| self.cast.kind(&value.ty) == Count) => {
                three([0, 1, 2].map(|c| writer.plain(&values[c]).unwrap_or_default()))
            }
            _ => None,
        }
    }
}

/// How to make something of this type to write to, and how to read it back.
fn paper_for(ty: &Ty) -> (String, String) {
    let is_text = |bound: &Ty| matches!(bound, Ty::Foreign(path, _) if path.contains("fmt"));
    let printed = format!("{{ drop(paper); {PRINTED} }}");
    match (ty.foreign_name(), ty.arguments()) {
        ("BufWriter", [inner]) if !matches!(inner, Ty::Generic(..)) => {
            let (start, text) = paper_for(inner);
            (format!("::std::io::BufWriter::new({start})"), text)
        }
        ("BufWriter", _) => ("::std::io::BufWriter::new(::std::io::stdout())".into(), printed),
        ("Stdout", _) => ("::std::io::stdout()".into(), printed),
        ("StdoutLock", _) => ("::std::io::stdout().lock()".into(), printed),
        ("File", _) => (
            format!("::std::fs::File::create({FILE}).unwrap()"),
            format!(
                "{{ drop(paper); let text = ::std::fs::read_to_string({FILE}); let _ = ::std::fs::remove_file({FILE}); text.ok()? }}"
            ),
        ),
        _ if *ty == Ty::Text || ty.bounds().iter().any(is_text) => {
            ("String::new()".into(), "paper".into())
        }
        _ => ("Vec::<u8>::new()".into(), "String::from_utf8_lossy(&paper).into_owned()".into()),
    }
}
