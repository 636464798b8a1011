//! The function tests' progress in words.

use raysteps::internal::pick;
use raysteps::{say, series};

use super::plan::Reason;
use super::progress::{Entry, Progress};

/// The list of what has passed is wrapped to fit the narrowest usual terminal.
const WIDTH: usize = 78;

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Reason::NotFound => pick(
                "no function was found for this. It may not be written yet, or be part of another",
                "没有找到对应的函数。可能是还没写，也可能写在了别的函数里面",
            ),
            Reason::NotWritten => pick(
                "not written yet: it, or something that it calls, is still a `todo!()`",
                "还没写完：它或它调用的函数里还留着 `todo!()`",
            ),
            Reason::CannotCall => pick(
                "raysteps could not work out how to call it. That is no mistake of yours",
                "raysteps 没能弄清怎样调用它。这不是你的错",
            ),
            Reason::InDoubt => pick(
                "it does not answer as the book's does, but you may mean it that way",
                "它的结果和书里的不一样，不过你也可能是有意这样写的",
            ),
            Reason::TakenOut => pick(
                "you took its line out of src/raysteps_tests.rs",
                "你把它那一行从 src/raysteps_tests.rs 里删掉了",
            ),
            Reason::BrokenByHand => pick(
                "your own line for it in src/raysteps_tests.rs no longer compiles",
                "你在 src/raysteps_tests.rs 里为它写的那一行编译不过了",
            ),
        }
    }
}

/// As the learner has it.
fn name((function, own): &Entry) -> String {
    let facts = function.facts();
    let name = own.as_ref().map_or(facts.name, |own| &own.name);
    if facts.operator.is_empty() { name } else { facts.operator }.into()
}

impl Progress {
    /// What comes before the report or the picture's verdict.
    pub fn to_text(&self) -> String {
        let (chapter, count) = (self.chapter, self.passed.len());
        let mut text = say!(
            "Your code has reached chapter {chapter:02}.\n",
            "你的代码写到了第 {chapter:02} 章。\n"
        );
        let mut names: Vec<String> = Vec::new();
        for name in self.passed.iter().map(name) {
            // A no-break space keeps an operator in one piece.
            let name = name.replace(' ', "\u{a0}");
            names.extend((!names.contains(&name)).then_some(name));
        }
        if count > 0 {
            let passed =
                say!("Passed ({count} tests): {}", "已通过（{count} 项）：{}", names.join(", "));
            text += &textwrap::fill(
                &passed,
                textwrap::Options::new(WIDTH).subsequent_indent("  ").break_words(false),
            )
            .replace('\u{a0}', " ");
            text.push('\n');
        }
        for (entry, reason) in &self.untested {
            let place =
                entry.1.as_ref().map(|own| say!(" at {}", "（{}）", own.place)).unwrap_or_default();
            text += &say!(
                "Untested: `{}`{place}: {}.\n",
                "未测试：`{}`{place}：{}。\n",
                name(entry),
                reason.words()
            );
        }
        if self.waiting > 0 {
            text += &say!(
                "Waiting until this is mended: {} more.\n",
                "还有 {} 项，改好下面这一处之后再测。\n",
                self.waiting
            );
        }
        text + "\n"
    }

    /// What to do once all is well.
    pub fn way_on(&self) -> String {
        if let Some(function) = self.next_to_write() {
            let facts = function.facts();
            return say!(
                "Next to write: `{}`. Run `raysteps read {}`\n",
                "接下来写 `{}`。运行 `raysteps read {}`\n",
                facts.name,
                facts.section.topic
            );
        }
        match series::chapter(self.chapter + 1).map(|chapter| chapter.number) {
            Some(next) => say!(
                "Next is chapter {next:02}: `raysteps read {next:02}`\n",
                "接下来是第 {next:02} 章：`raysteps read {next:02}`\n"
            ),
            None => say!("There is no function left to write.\n", "没有要写的函数了。\n"),
        }
    }
}
