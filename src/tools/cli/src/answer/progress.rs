//! The function tests' progress in words.

use raysteps::language::pick;
use raysteps::{say, series};

use crate::functions::dialect::{chapter_in_the_book, reached_in_the_book};
use crate::functions::{Entry, Progress};
use crate::plan::{Dialect, Reason};
use raysteps_probe::Function;

/// The list of what has passed is wrapped to fit the narrowest usual terminal.
const WIDTH: usize = 78;

fn filled(list: &str) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent("  ").break_words(false);
    textwrap::fill(list, options).replace('\u{a0}', " ") + "\n"
}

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
            Reason::Unprovided => pick(
                "it uses a global that your program sets first, or a material, and the test cannot give it that",
                "它要用到程序事先设置好的全局变量或者某个材质，而测试无法提供",
            ),
            Reason::NoTest => pick("raysteps has no test for it", "raysteps 没有针对它的测试"),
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

impl Progress {
    /// The function's name as the learner has it.
    fn name(&self, (function, own): &Entry) -> String {
        match (function.facts().operator, own) {
            ("", Some(own)) => own.name.clone(),
            ("", None) => self.dialect.name(*function),
            (operator, _) => operator.into(),
        }
    }

    fn heading(&self) -> String {
        let chapter = self.chapter;
        let mut text = match self.dialect {
            _ if self.book > 1 => self.later_book(),
            Dialect::Rust => say!(
                "Your code has reached chapter {chapter:02}.\n",
                "你的代码写到了第 {chapter:02} 章。\n"
            ),
            Dialect::Cpp => reached_in_the_book(chapter),
        };
        if !self.other_programs.is_empty() {
            text += &say!(
                "This is the program called `main`. For another, give --bin with one of: {}\n",
                "测试的是名为 `main` 的程序。要测别的，请用 --bin 选一个：{}\n",
                self.other_programs.join(", ")
            );
        }
        text
    }

    fn later_book(&self) -> String {
        match self.book {
            2 => say!(
                "Your code has gone on to the second book, The Next Week.\n",
                "你的代码已经写到了第二本书《The Next Week》。\n"
            ),
            _ => say!(
                "Your code has gone on to the third book, The Rest of Your Life.\n",
                "你的代码已经写到了第三本书《The Rest of Your Life》。\n"
            ),
        }
    }

    /// The chapter and the counts, with the flag that lists them.
    pub fn to_one_line(&self) -> String {
        let (passed, untested) =
            (self.passed.len(), self.untested.len() + self.without_a_test.len());
        if self.book > 1 {
            return say!(
                "Book {}: {passed} tests passed, {untested} untested. --details says more.\n",
                "第 {} 本书：{passed} 项测试通过，{untested} 项未测试。加上 --details 可以看到详情。\n",
                self.book
            );
        }
        let chapter = match self.dialect {
            Dialect::Rust => self.chapter,
            Dialect::Cpp => chapter_in_the_book(self.chapter),
        };
        say!(
            "Chapter {chapter:02}: {passed} tests passed, {untested} untested. --details says more.\n",
            "第 {chapter:02} 章：{passed} 项测试通过，{untested} 项未测试。加上 --details 可以看到详情。\n"
        )
    }

    /// What comes before the report or the picture's verdict.
    pub fn to_text(&self) -> String {
        let (mut text, count) = (self.heading(), self.passed.len());
        let mut names: Vec<String> = Vec::new();
        for name in self.passed.iter().map(|entry| self.name(entry)) {
            // A no-break space keeps an operator in one piece.
            let name = name.replace(' ', "\u{a0}");
            names.extend((!names.contains(&name)).then_some(name));
        }
        if count > 0 {
            text += &filled(&say!(
                "Passed ({count} tests): {}",
                "已通过（{count} 项）：{}",
                names.join(", ")
            ));
        }
        for (entry, reason) in &self.untested {
            let place =
                entry.1.as_ref().map(|own| say!(" at {}", "（{}）", own.place)).unwrap_or_default();
            text += &say!(
                "Untested: `{}`{place}: {}.\n",
                "未测试：`{}`{place}：{}。\n",
                self.name(entry),
                reason.words()
            );
        }
        if !self.without_a_test.is_empty() {
            let mut names: Vec<&str> = self.without_a_test.iter().map(|own| &*own.name).collect();
            names.dedup();
            text += &filled(&say!(
                "Untested, since raysteps has no test for them: {}",
                "未测试（raysteps 没有针对它们的测试）：{}",
                names.join(", ")
            ));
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
    pub fn what_next(&self) -> String {
        if self.book > 1 {
            return String::new();
        } else if self.dialect == Dialect::Cpp {
            // The book's editions differ in what they write, and in what order, up to its materials.
            let is_in_every_edition = |next: &Function| next.constructor().is_some();
            let Some(next) = self.next_to_write().filter(is_in_every_edition) else {
                return String::new();
            };
            let name = self.dialect.name(next);
            return say!("Next to write: `{name}`.\n", "接下来写 `{name}`。\n")
                + &self.dialect.pointer(Some(next), next.facts().section.topic);
        } else if let Some(function) = self.next_to_write() {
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
