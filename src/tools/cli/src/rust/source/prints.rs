//! Silences debug prints in the driver's copy. The tests call a function some hundred thousand
//! times, and each print there would be a write to a pipe.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::parsed::{Print, Source};
use raysteps_probe::reach;

/// The calls of printing macros in this code.
pub fn prints_in(code: TokenStream) -> Vec<Print> {
    let trees: Vec<TokenTree> = code.into_iter().collect();
    let print_at = |at: usize| {
        let [TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(arguments), ..] =
            &trees[at..]
        else {
            return None;
        };
        let has_path =
            matches!(&trees[..at], [.., TokenTree::Punct(sign)] if sign.as_char() == ':');
        if has_path || bang.as_char() != '!' || arguments.delimiter() != Delimiter::Parenthesis {
            return None;
        }
        let call = name.span().byte_range().start..bang.span().byte_range().end;
        let (name, end) = (name.to_string(), arguments.span().byte_range().end);
        let silencing = match &*name {
            "dbg" => vec![(call, "")],
            "print" | "println" | "eprint" | "eprintln" if arguments.stream().is_empty() => {
                vec![(call, "")]
            }
            "print" | "println" | "eprint" | "eprintln" => {
                vec![(call, "{ let _ = format_args!"), (end..end, "; }")]
            }
            _ => return None,
        };
        Some(Print { is_to_stdout: name.starts_with("print"), silencing })
    };
    let inside = trees.iter().flat_map(|tree| match tree {
        TokenTree::Group(group) => prints_in(group.stream()),
        _ => Vec::new(),
    });
    (0..trees.len()).filter_map(print_at).chain(inside).collect()
}

impl Source {
    /// Silences what the `tested` functions print, and all that they call. Those whose result is
    /// the text that they print, the `printers`, keep their stdout.
    pub fn silence(&mut self, tested: &[usize], printers: &[usize]) {
        let [tested, printers] = [tested, printers]
            .map(|own| [own, &reach(&self.program.outline, own, |_| true)].concat());
        for (number, place) in self.places.iter().enumerate() {
            let is_noise = |print: &&Print| {
                tested.contains(&number) && !(print.is_to_stdout && printers.contains(&number))
            };
            let edits = place.prints.iter().filter(is_noise).flat_map(|print| &print.silencing);
            self.files[place.file].silencings.extend(edits.cloned());
        }
    }
}
