//! Preludes in C++. `wrapper.h` declares what they call.

use super::state::{Cpp, passed_as, without_reference};
use crate::find::{Arguments, HitPrelude, PreludeLanguage, RayColorPrelude, Writer};
use crate::model::{Func, Variable};

/// Each is named by itself, so that it hides any name of the learner's that is the same.
const USING: &str = "using ::raysteps_driver::Line; using ::raysteps_driver::Triple; \
    using ::raysteps_driver::triple; using ::raysteps_driver::same;";

impl PreludeLanguage for Cpp {
    fn read(Variable { name, ty, .. }: &Variable) -> String {
        match without_reference(ty).pointee() {
            _ if name == "self" => "(*this)".into(),
            Some(_) => format!("(*{name})"),
            None => name.clone(),
        }
    }

    fn address(parameter: &Variable) -> String {
        format!("&{}", Cpp::read(parameter))
    }

    fn make(
        writer: &mut Writer<Cpp>,
        Variable { ty, .. }: &Variable,
        offered: &mut Arguments,
    ) -> Option<String> {
        Some(passed_as(writer.construct_value(ty.core(), offered)?, ty))
    }

    fn call_itself(writer: &Writer<Cpp>, function: &Func, arguments: &[String]) -> String {
        // With its class's name the call is not virtual, and so cannot go to a derived class.
        let class = function.owner.as_ref().map(|it| format!("{}::", writer.program.name_of(it)));
        let (object, arguments) = arguments.split_at(usize::from(function.receiver().is_some()));
        let object = match object {
            [other] if other != "self" => format!("{other}."),
            _ => String::new(),
        };
        format!("{object}{}{}({})", class.unwrap_or_default(), function.name, arguments.join(", "))
    }

    fn presence(code: &str) -> (String, String) {
        (format!("bool({code})"), format!("(*{code})"))
    }

    fn ray_color_prelude(writer: &Writer<Cpp>, parts: RayColorPrelude) -> String {
        let RayColorPrelude { given, inner_call, traced, answer } = parts;
        format!(
            "if (::raysteps_driver::is_outermost()) {{ {USING} \
             ::raysteps_driver::Call raysteps_call{{{given}}}; \
             if (raysteps_call.traces()) {{ \
             auto raysteps_result = {inner_call}; raysteps_call.traced({traced}); }} \
             Triple raysteps_color = raysteps_call.color(); {} return {answer}; }}",
            writer.lines.join(" ")
        )
    }

    fn hit_prelude(writer: &Writer<Cpp>, parts: HitPrelude) -> String {
        let HitPrelude { identity, given, query_call, inner_call, is_hit, record } = parts;
        let answer =
            format!("if ({is_hit}) raysteps_visit.hit({record}); else raysteps_visit.miss();");
        format!(
            "if (::raysteps_driver::wants_hit()) {{ {USING} \
             ::raysteps_driver::Visit raysteps_visit{{{identity}, {given}}}; \
             ::raysteps_driver::Query raysteps_query; \
             while (raysteps_visit.next_query(raysteps_query)) {{ {} \
             auto raysteps_result = {query_call}; {answer} }} \
             auto raysteps_result = {inner_call}; {answer} return raysteps_result; }}",
            writer.lines.join(" ")
        )
    }

    fn box_test_prelude() -> String {
        "if (::raysteps_driver::is_box_test_forced()) return ::raysteps_driver::forced_box_test();"
            .into()
    }
}
