//! A page's Markdown as text for a terminal.

use textwrap::core::{Word, display_width};
use textwrap::{Options, WordSeparator, WordSplitter, fill};

use raysteps::say;

/// Prose is wrapped to this many columns, and code and tables are left whole.
pub fn text(markdown: &str, columns: usize) -> String {
    let mut paragraphs = Vec::new();
    for (number, part) in markdown.split("```").enumerate() {
        if number % 2 == 1 {
            let code = part.split_once('\n').unwrap_or_default().1;
            paragraphs.push(textwrap::indent(code.trim_end(), "    "));
            continue;
        }
        for paragraph in part.split("\n\n").map(without_markup) {
            let paragraph = paragraph.trim();
            let wrapping = Options::new(columns)
                .word_separator(WordSeparator::Custom(words))
                .word_splitter(WordSplitter::NoHyphenation);
            paragraphs.push(if paragraph.starts_with('|') {
                table(paragraph)
            } else {
                fill(paragraph, wrapping)
            });
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n") + "\n"
}

/// The pieces between which Unicode allows a line to break. Chinese has no spaces to go by.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut start = 0;
    let ends = unicode_linebreak::linebreaks(line).map(|(end, _)| end);
    Box::new(ends.map(move |end| Word::from(&line[std::mem::replace(&mut start, end)..end])))
}

fn without_markup(markdown: &str) -> String {
    let mut text = markdown.replace("**", "");
    for tag in ["<details>", "</details>", "<summary>", "</summary>"] {
        text = text.replace(tag, "");
    }
    text = replacing(&text, "<!--", "-->", |_| String::new());
    text = replacing(&text, "](", ")", |_| "]".into());
    replacing(&text, "![", "]", |caption| say!("[Picture: {caption}]", "[图：{caption}]"))
}

/// The text with each stretch from `open` to `close` replaced, given what is between them.
fn replacing(text: &str, open: &str, close: &str, new: impl Fn(&str) -> String) -> String {
    let mut parts = text.split(open);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let (inside, after) = part.split_once(close).unwrap_or((part, ""));
        done + &new(inside) + after
    })
}

/// Its cells in columns. A Chinese character takes two.
fn table(markdown: &str) -> String {
    let lines = markdown.lines().filter(|line| !line.starts_with("|-"));
    let rows: Vec<Vec<&str>> =
        lines.map(|line| line.trim_matches('|').split('|').map(str::trim).collect()).collect();
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max()
    };
    let line = |row: &Vec<&str>| {
        let padded = row.iter().enumerate().map(|(column, cell)| {
            format!("  {cell}{}", " ".repeat(widest(column).unwrap_or(0) - display_width(cell)))
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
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
