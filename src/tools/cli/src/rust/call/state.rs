//! What is kept while Rust is being written, and the simplest ways to add to it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::find::Writer;
use crate::model::Ty;
use crate::rust::spelling::spelled;

/// The Rust side of a [`Writer`].
#[derive(Clone, Default)]
pub struct Rust {
    /// All of a program's tests share these.
    pub(super) conversions: Rc<Conversions>,
    /// The types that are being made, each inside the one before.
    pub(super) under_way: Vec<usize>,
}

/// The functions between plain numbers and the learner's types. Each is written when it is first needed.
#[derive(Default)]
pub struct Conversions {
    /// Each function's text, by its name.
    pub written: RefCell<BTreeMap<String, String>>,
    /// The types that have been given a name, since two may share theirs.
    pub named: RefCell<Vec<String>>,
}

impl Rust {
    /// The functions that the tests written so far use.
    pub fn conversions(&self) -> Vec<String> {
        self.conversions.written.borrow().values().cloned().collect()
    }
}

impl Writer<'_, Rust> {
    /// Adds a `let`, and gives its name.
    pub(super) fn bind(&mut self, hint: &str, is_mut: bool, code: &str) -> String {
        let hint = hint.trim_start_matches("r#").trim_matches('_');
        let name =
            format!("{}_{}", if hint.is_empty() { "value" } else { hint }, self.lines.len() + 1);
        self.lines.push(format!("let {}{name} = {code};", if is_mut { "mut " } else { "" }));
        name
    }

    /// The statements and this result, as a block.
    pub(super) fn block(&self, result: &str) -> String {
        format!("{{ {} {result} }}", self.lines.join(" "))
    }

    /// The type as Rust writes it.
    pub(super) fn spelled(&self, ty: &Ty) -> String {
        spelled(ty, &self.program.types)
    }
}

/// An argument's code in Rust, whose `View` has fewer fields than the arguments name.
pub fn in_rust(code: &str) -> String {
    match code {
        "view.lens_radius" => "view.aperture / 2.0".into(),
        "view.lens_angle" => "2.0 * (view.aperture / 2.0 / view.focus).atan().to_degrees()".into(),
        "view.width" => "View::PIXELS_ACROSS".into(),
        "view.height" => "(View::PIXELS_ACROSS as f64 / view.aspect).round()".into(),
        _ => match code.strip_prefix("triple(").and_then(|rest| rest.strip_suffix(')')) {
            Some(numbers) => format!("[{numbers}]"),
            None => code.into(),
        },
    }
}
