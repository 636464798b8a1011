//! Preludes in Rust. `wrapper.txt` has what they call.

use super::state::Rust;
use crate::find::{Arguments, HitPrelude, PreludeLanguage, RayColorPrelude, Writer};
use crate::model::names::Kind;
use crate::model::{Func, Ty, Variable};

/// The wrapper's module, before its crate's name is put in front.
pub const WRAPPER: &str = "raysteps_wrapper";

impl PreludeLanguage for Rust {
    fn read(parameter: &Variable) -> String {
        parameter.name.clone()
    }

    fn address(Variable { name, ty, .. }: &Variable) -> String {
        let star = if matches!(ty, Ty::Reference(..)) { "*" } else { "" };
        format!("{WRAPPER}::address(&{star}{name})")
    }

    fn make(
        writer: &mut Writer<Rust>,
        parameter: &Variable,
        offered: &mut Arguments,
    ) -> Option<String> {
        if writer.roles.kind(&parameter.ty) != Kind::Ray {
            return writer.argument(parameter, None, offered);
        }
        writer.wrapped(&parameter.ty, &mut |writer, ray| {
            let ray = writer.language.conversions.concrete(writer.roles, ray);
            writer.build(&ray, 0, offered)
        })
    }

    fn call_itself(_: &Writer<Rust>, function: &Func, arguments: &[String]) -> String {
        // `Self` also has the type's parameters, which a path may lack.
        let path = match (&function.owner, &function.of_trait) {
            (Some(_), None) => format!("Self::{}", function.name),
            _ => function.path.clone(),
        };
        format!("{path}({})", arguments.join(", "))
    }

    fn presence(code: &str) -> (String, String) {
        (format!("{code}.iter().next().is_some()"), format!("{code}.iter().next().unwrap()"))
    }

    fn ray_color_prelude(writer: &Writer<Rust>, parts: RayColorPrelude) -> String {
        let RayColorPrelude { given, inner_call, traced, answer } = parts;
        format!(
            "if {WRAPPER}::is_outermost() {{ {} \
             let mut raysteps_call = {WRAPPER}::Call::new({given}); \
             if raysteps_call.traces() {{ \
             let raysteps_result = {inner_call}; raysteps_call.traced({traced}); }} \
             let raysteps_color = raysteps_call.color(); return {answer}; }}",
            items(writer)
        )
    }

    fn hit_prelude(writer: &Writer<Rust>, parts: HitPrelude) -> String {
        let HitPrelude { identity, given, query_call, inner_call, is_hit, record } = parts;
        let answer = format!(
            "if {is_hit} {{ raysteps_visit.hit({record}); }} else {{ raysteps_visit.miss(); }}"
        );
        format!(
            "if {WRAPPER}::wants_hit() {{ {} \
             let mut raysteps_visit = {WRAPPER}::Visit::new({identity}, {given}); \
             while let Some(raysteps_query) = raysteps_visit.next_query() {{ \
             let raysteps_result = {query_call}; {answer} }} \
             let raysteps_result = {inner_call}; {answer} return raysteps_result; }}",
            items(writer)
        )
    }

    fn box_test_prelude() -> String {
        format!("if let Some(answer) = {WRAPPER}::forced_box_test() {{ return answer; }}")
    }
}

/// What a prelude's expressions need in their scope.
fn items(writer: &Writer<Rust>) -> String {
    format!("use {WRAPPER}::{{Line, Triple, keep}}; {}", writer.language.conversions().join(" "))
}
