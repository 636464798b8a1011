//! Cuts a page into what a search can lead to: its sections, and the rows of the gallery.

use jzon::{JsonValue, object};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::anchors;
use crate::pages::Page;

#[derive(Default)]
struct Section {
    /// A row's own. A heading's follows from its title.
    id: Option<String>,
    title: String,
    text: String,
}

/// The objects that `search.js` describes as `Section`.
pub fn sections(markdown: &str, page: &Page) -> Vec<JsonValue> {
    let (mut sections, mut is_in_title) = (Vec::<Section>::new(), false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        let words = match &event {
            Event::Start(Tag::Heading { .. }) => {
                sections.push(Section::default());
                is_in_title = true;
                continue;
            }
            Event::End(TagEnd::Heading(_)) => {
                is_in_title = false;
                continue;
            }
            Event::InlineHtml(tag) => {
                if let Some(id) = tag.strip_prefix("<a id=\"").and_then(|id| id.strip_suffix("\">"))
                {
                    sections.push(Section { id: Some(id.into()), ..Section::default() });
                }
                // A row's title is its symptom, which is bold.
                is_in_title = &**tag == "<b>";
                " "
            }
            Event::Text(words) | Event::Code(words) => words,
            Event::End(TagEnd::Link | TagEnd::Emphasis | TagEnd::Strong) => "",
            Event::End(_) | Event::SoftBreak => " ",
            _ => "",
        };
        let Some(Section { title, text, .. }) = sections.last_mut() else { continue };
        if is_in_title { title } else { text }.push_str(words);
    }
    let described = |section: &Section| {
        let id = section.id.clone().unwrap_or_else(|| anchors::id(&section.title));
        let text = section.text.split_whitespace().collect::<Vec<_>>().join(" ");
        object! {
            page: page.address(),
            pageTitle: sections[0].title.as_str(),
            anchor: id.as_str(),
            title: section.title.trim(),
            // A row's picture is described by its id, which the row ends with anyway.
            text: text.strip_prefix(&format!("{id} ")).unwrap_or(&text),
        }
    };
    sections.iter().map(described).collect()
}
