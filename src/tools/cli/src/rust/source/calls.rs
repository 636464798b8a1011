//! Who may call whom, and what `main` reaches.
//!
//! Nothing is type-checked, so a method call may be to any method of its name. That errs toward
//! calling code live.

use std::path::Path;

use super::parsed::{Place, Source};
use super::scopes::{Meaning, Namespace, Scopes};
use super::syntax::Context;
use crate::model::Ty;
use crate::model::{Func, Program};
use crate::rust::spelling::spelled;
use crate::system::files::relative;
use raysteps_probe::{Definition, reach};

/// Each sign, and the traits that it may call.
const OPERATORS: [(&str, &[&str]); 8] = [
    ("+", &["Add"]),
    ("-", &["Sub", "Neg"]),
    ("*", &["Mul"]),
    ("/", &["Div"]),
    ("+=", &["AddAssign"]),
    ("-=", &["SubAssign"]),
    ("*=", &["MulAssign"]),
    ("/=", &["DivAssign"]),
];
/// Calls that only wrap or copy a value.
const WRAPPERS: [&str; 8] = ["new", "Some", "Self", "clone", "copy", "into", "default", "as_ref"];

/// Fills in the outline, and which types are live.
pub fn trace(Source { program, files, places, .. }: &mut Source, scopes: &Scopes, folder: &Path) {
    let define = |(function, place): (&Func, &Place)| {
        let owner = function.owner.as_ref().map(|owner| short_name(owner, program) + "::");
        let file = relative(&files[place.file].path, folder);
        let file = file.to_string_lossy().replace('\\', "/").replace(char::is_control, "?");
        Definition {
            name: owner.unwrap_or_default() + &function.name,
            place: format!("{file}:{}", place.line),
            calls: callees(function, place.module, program, scopes),
            has_logic: has_logic(function),
            is_live: true,
            slips: Vec::new(),
        }
    };
    program.outline = program.functions.iter().zip(&*places).map(define).collect();

    let is_main = |function: &Func| function.path == "crate::main";
    let live = match program.functions.iter().position(is_main) {
        Some(main) => [vec![main], reach(&program.outline, &[main], |_| true)].concat(),
        None => (0..program.functions.len()).collect(),
    };
    for (number, definition) in program.outline.iter_mut().enumerate() {
        // A method of a library's trait, such as `Display`, is called with no name and no sign.
        let of_trait = program.functions[number].of_trait.as_ref();
        definition.is_live = live.contains(&number) || of_trait.is_some_and(|of| of.id().is_none());
    }
    for number in live {
        let function = &program.functions[number];
        for at in 0..function.body.tokens.len() {
            let named = type_at(function, places[number].module, at, scopes).and_then(|ty| ty.id());
            // A type's own methods do not keep it alive.
            if let Some(id) = named.filter(|id| function.owner_id() != Some(*id)) {
                program.types[id].is_live = true;
            }
        }
    }
}

fn short_name(ty: &Ty, program: &Program) -> String {
    let written = spelled(ty.core(), &program.types);
    let without_arguments = written.split('<').next().unwrap_or_default();
    without_arguments.rsplit("::").next().unwrap_or_default().trim_end_matches([']', ')']).into()
}

/// The path that ends at this token.
fn path_at(tokens: &[String], end: usize) -> Vec<String> {
    let mut start = end;
    while start >= 2 && tokens[start - 1] == "::" {
        start -= 2;
    }
    tokens[start..=end].iter().step_by(2).cloned().collect()
}

/// The type that this token names.
fn type_at(function: &Func, module: usize, at: usize, scopes: &Scopes) -> Option<Ty> {
    let token = &function.body.tokens[at];
    if token == "Self" || token == "self" {
        return function.owner.clone();
    }
    let may_be_type = token.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    let path = may_be_type.then(|| path_at(&function.body.tokens, at))?;
    let path = syn::parse_str(&path.join("::")).ok()?;
    Some(Context::new(scopes, &[], module).bound(&path))
}

fn callees(caller: &Func, module: usize, program: &Program, scopes: &Scopes) -> Vec<usize> {
    let (tokens, mut found) = (&caller.body.tokens, Vec::new());
    for at in 1..tokens.len().saturating_sub(1) {
        let (before, name, after) = (&tokens[at - 1], &tokens[at], &tokens[at + 1]);
        let mut named: Vec<_> =
            program.numbered().filter(|(_, function)| function.name == *name).collect();
        let is_called = after == "(" || after == "::";
        let qualifier = (before == "::").then(|| &tokens[at - 2]);
        // Chinese has no capitals to tell a type from a module by.
        let is_module = |word: &String| {
            word.starts_with(char::is_lowercase)
                || (!word.is_ascii()
                    && type_at(caller, module, at - 2, scopes).and_then(|ty| ty.id()).is_none())
        };
        if before == "." || qualifier.is_some_and(|word| !is_module(word)) {
            named.retain(|(_, method)| {
                if before == "." {
                    is_called && method.receiver().is_some()
                } else {
                    method.owner.is_some()
                }
            });
            let owner =
                if named.is_empty() { None } else { type_at(caller, module, at - 2, scopes) };
            let is_owned =
                |method: &Func| method.owner.as_ref().map(Ty::id) == owner.as_ref().map(Ty::id);
            // A name of a letter or two is a type parameter, which may be any type.
            let is_foreign =
                matches!(&owner, Some(Ty::Foreign(path, _)) if path.len() > 2 && path != "Default");
            if is_foreign || named.iter().any(|(_, method)| is_owned(method)) {
                named.retain(|(_, method)| is_owned(method));
            }
        } else if !named.is_empty() {
            // A function is named without being called only as an argument, as in `.map(shade)`.
            let is_passed =
                before == "(" && after == ")" && ["map", "for_each"].contains(&&*tokens[at - 2]);
            let meaning = scopes.resolve(module, &path_at(tokens, at), Namespace::Values);
            named.retain(|(number, function)| match meaning {
                _ if !is_called && !is_passed => false,
                Meaning::Function(meant) => *number == meant,
                _ => function.owner.is_none() && qualifier.is_none(),
            });
        }
        found.extend(named.into_iter().map(|(number, _)| number));
    }
    if !works_on_components(caller) {
        let traits = OPERATORS
            .iter()
            .filter(|(sign, _)| caller.body.has(sign))
            .flat_map(|operator| operator.1);
        let traits: Vec<&str> = traits.copied().collect();
        let is_used = |function: &Func| {
            function.of_trait.as_ref().is_some_and(|of| traits.contains(&of.foreign_name()))
        };
        found.extend(
            program.numbered().filter(|(_, function)| is_used(function)).map(|(number, _)| number),
        );
    }
    found.sort();
    found.dedup();
    found
}

/// Whether its signs stand between plain numbers, and so call no operator of the learner's.
fn works_on_components(function: &Func) -> bool {
    let reads = |names: &[&str]| names.iter().all(|name| function.body.has_run(&[".", name]));
    reads(&["x", "y"]) || reads(&["r", "g"]) || reads(&["0", "1", "2"]) || function.body.has("[")
}

fn has_logic(function: &Func) -> bool {
    let tokens = &function.body.tokens;
    let is_call = |run: &[String]| {
        run[1] == "("
            && run[0].starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
            && !WRAPPERS.contains(&&*run[0])
    };
    let is_product = |run: &[String]| run[1] == "*" && !",({:=".contains(&*run[0]);
    let is_sign = |token: &String| ["+", "-", "/", "<", ">", "<=", ">=", "if"].contains(&&**token);
    let is_stub = tokens.iter().all(|token| {
        !token.starts_with(char::is_alphabetic) || token == "true" || token == "false"
    });
    is_stub
        || tokens.iter().any(is_sign)
        || tokens.windows(2).any(|run| is_call(run) || is_product(run))
}
