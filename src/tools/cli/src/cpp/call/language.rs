//! C++'s answer to each thing that the finder asks of a language.

use raysteps_probe::parameters_of;

use super::results::{plain, sent};
use super::state::{Cpp, without_reference};
use crate::find::{Answer, Argument, ArgumentKind, Arguments, Language, Value, Writer};
use crate::model::names::Kind::Text;
use crate::model::{Ty, Variable};

impl Language for Cpp {
    fn call(
        writer: &mut Writer<Cpp>,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Vec<Value>> {
        writer.write_call(function, offered)
    }

    fn call_for_text(
        writer: &mut Writer<Cpp>,
        function: usize,
        offered: &mut Arguments,
    ) -> Option<Answer> {
        let body = &writer.program.functions[function].body;
        if !body.has("<<") && !body.has_word("printf|string") {
            return None;
        }
        let values = writer.call(function, offered)?;
        Some(Answer::Text(writer.first_plain(&values, Text)))
    }

    fn set_up(
        writer: &mut Writer<Cpp>,
        parameter: &Variable,
        _: &str,
        settings: &mut Arguments,
    ) -> Option<Argument> {
        let ty = parameter.ty.core();
        let object = writer.once(|writer| writer.set_up_object(ty, settings))?;
        Some(Argument::new(ArgumentKind::Made(ty.clone()), &object))
    }

    fn convert(writer: &mut Writer<Cpp>, argument: &Argument, ty: &Ty) -> Option<String> {
        writer.converted(argument, ty, &mut Arguments::default())
    }

    fn plain(writer: &Writer<Cpp>, value: &Value) -> Option<String> {
        plain(writer, value)
    }

    fn conversion_functions(writer: &Writer<Cpp>, argument: &Argument, ty: &Ty) -> Vec<usize> {
        let mut trial = writer.clone();
        Cpp::convert(&mut trial, argument, ty);
        trial.makers.iter().filter(|maker| Some(maker.1) == ty.id()).map(|maker| maker.0).collect()
    }

    fn require(writer: &mut Writer<Cpp>, flag: &str) {
        writer.line(miss_unless(flag));
    }

    fn unwrap(writer: &mut Writer<Cpp>, value: &Value) -> String {
        Cpp::require(writer, &value.code);
        format!("(*{})", value.code)
    }

    fn dereference(writer: &mut Writer<Cpp>, value: &Value) -> String {
        match without_reference(&value.ty).nullable() {
            Some(_) => Cpp::unwrap(writer, value),
            None => value.code.clone(),
        }
    }

    fn finish(writer: &Writer<Cpp>, test: &str, answer: &Answer) -> String {
        // `plain.h` has `view` and `depth`.
        let ball = match parameters_of(test) {
            [.., "ratio"] => "Ball ball = Ball(); ball.index = ratio;",
            ["ball", ..] => "",
            _ => "Ball ball = Ball();",
        };
        let check = match answer {
            Answer::IsHit(flag) => miss_unless(flag),
            Answer::Root(t) => miss_unless(&format!("!({t} <= 0)")),
            _ => String::new(),
        };
        let (setup, repeated) = (writer.language.setup.join("\n"), writer.lines.join("\n"));
        let puts: String = sent(answer).iter().map(|value| format!("put({value});\n")).collect();
        format!("{ball}\n{setup}\nwhile (is_wanted()) {{\n{repeated}\n{check}\n{puts}}}\n")
    }

    fn component(triple: &str, axis: usize) -> String {
        format!("{triple}.{}", ["x", "y", "z"][axis])
    }

    fn tuple_member(tuple: &str, index: &str) -> String {
        format!("std::get<{index}>({tuple})")
    }

    fn assign_world(writer: &mut Writer<Cpp>, global: &Variable) -> Option<()> {
        writer.once(|writer| {
            let world = Cpp::convert(writer, &Argument::world(), &global.ty)?;
            writer.line(format!("::{} = {world};", global.name));
            Some(())
        })
    }
}

/// A statement that ends this call with no result, unless the condition holds.
fn miss_unless(condition: &str) -> String {
    format!("if (!({condition})) {{ put(false); continue; }}")
}
