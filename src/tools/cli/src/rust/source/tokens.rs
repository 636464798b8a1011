//! Turns Rust code into the model's row of tokens.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

use crate::model::Body;

/// The tokens of this code, also those inside its macro calls.
pub fn body_of(code: &impl ToTokens) -> Body {
    let mut tokens = Vec::new();
    flatten(code.to_token_stream(), &mut tokens);
    Body { tokens }
}

fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    let mut is_joined = false;
    for tree in stream {
        let text = match &tree {
            TokenTree::Group(group) => {
                let [open, close] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    _ => ["(", ")"],
                };
                tokens.push(open.into());
                flatten(group.stream(), tokens);
                close.into()
            }
            other if other.to_string().contains('"') => '"'.into(),
            other => other.to_string(),
        };
        match tokens.last_mut() {
            // `::`, `==`, `+=` and the like are one token, but `*-` is two.
            Some(last) if is_joined && (text == "=" || (text == ":" && last == ":")) => {
                *last += &text
            }
            _ => tokens.push(text),
        }
        is_joined = matches!(tree, TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint);
    }
}
