//! A page's Markdown as text for a terminal.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use raysteps::language::pick;
use textwrap::core::display_width;

use crate::system::terminal::wrapping;

/// Prose is wrapped to this many columns, and code and tables are left whole.
pub fn text(markdown: &str, columns: usize) -> String {
    let (mut blocks, mut block, mut rows) = (Vec::new(), String::new(), vec![Vec::new()]);
    let mut item_number = None;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => block += &text,
            Event::Code(code) => block += &format!("`{code}`"),
            Event::Html(line) => blocks.extend(fold_title(&line)),
            Event::SoftBreak => block.push(' '),
            Event::Start(Tag::Heading { level, .. }) => block = "#".repeat(level as usize) + " ",
            Event::Start(Tag::List(first)) => item_number = first,
            Event::Start(Tag::Item) => {
                block += &item_number.map_or("- ".into(), |number| format!("{number}. "));
                item_number = item_number.map(|number| number + 1);
            }
            Event::Start(Tag::Image { .. }) => block += pick("[Picture: ", "[图："),
            Event::Start(Tag::Link { .. }) => block.push('['),
            Event::End(TagEnd::Image | TagEnd::Link) => block.push(']'),
            Event::End(TagEnd::Item) | Event::HardBreak => block.push('\n'),
            Event::End(TagEnd::TableCell) => {
                rows.last_mut().expect("one is kept").push(take(&mut block))
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => rows.push(Vec::new()),
            Event::End(TagEnd::Table) => {
                blocks.push(table(&std::mem::replace(&mut rows, vec![Vec::new()])))
            }
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(textwrap::indent(take(&mut block).trim_end(), "    "))
            }
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::List(_)) => {
                blocks.push(textwrap::fill(take(&mut block).trim(), wrapping(columns)))
            }
            _ => {}
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// The words that a browser shows on a closed fold.
fn fold_title(html: &str) -> Option<String> {
    Some(html.split_once("<summary>")?.1.split_once("</summary>")?.0.into())
}

/// The cells in columns. A Chinese character takes two.
fn table(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max()
    };
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(column, cell)| {
            format!("  {cell}{}", " ".repeat(widest(column).unwrap_or(0) - display_width(cell)))
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n").trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn chinese_is_wrapped_by_columns_and_no_line_starts_with_a_full_stop() {
        assert_eq!(text("光线打中了球。然后反弹。", 12), "光线打中了\n球。然后反\n弹。\n");
    }

    #[test]
    fn columns_line_up_and_markup_goes() {
        let page = "| 深度 | a |\n|---|---|\n| 2<!-- measured: x --> | **[b](b.md)** |\n";
        assert_eq!(text(page, 80), "  深度  a\n  2     [b]\n");
    }
}
