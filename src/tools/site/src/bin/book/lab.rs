//! A lab's markup. All its controls are on the page from the start, so that nothing moves when it loads.

use std::io;

use jzon::JsonValue;
use raysteps::Language;
use raysteps_site::cornell::{self, CornellLab};
use raysteps_site::lab::Lab;

use crate::files::{escaped, template};

/// The section with this chapter's lab, if it has one.
pub fn section(chapter: u32, language: Language) -> io::Result<Option<String>> {
    let Some((kind, panel)) = first_state(chapter, language.tag()) else { return Ok(None) };
    let dials: Vec<_> = panel["dials"].members().collect();
    // Neighbours that change the same line share it.
    let dials = dials.chunk_by(|a, b| a["line"] == b["line"]).map(|group| {
        let last = group[group.len() - 1];
        let line = format!(
            "<code id=\"dial-{}-line\" class=\"nohighlight\">{}</code>",
            last["name"],
            escaped(&last["line"])
        );
        group.iter().copied().map(control).collect::<String>() + &line
    });
    let button = |step: &JsonValue| {
        format!("<button value=\"{}\">{}</button>", escaped(&step["query"]), step["name"])
    };
    // The Cornell box has a row of readings for each choice of its first dial.
    let row = |choice| format!("<tr><th>{}</th><td></td><td></td></tr>", escaped(choice));
    let mut markup = template("lab.html", language)?
        .replace("{details}", template(&format!("{kind}.html"), language)?.trim_end())
        .replace("{rows}", &panel["dials"][0]["choices"].members().map(row).collect::<String>())
        .replace("{kind}", kind)
        .replace("{chapter}", &chapter.to_string())
        .replace("{dials}", &dials.collect::<String>())
        .replace("{steps}", &panel["steps"].members().map(button).collect::<String>());
    for name in ["hint", "step", "width", "height", "summary", "event"] {
        markup = markup.replace(&format!("{{{name}}}"), &escaped(&panel[name]));
    }
    Ok(Some(markup))
}

/// The kind of lab, which names its template and its script, and all that it shows before a dial is turned.
fn first_state(chapter: u32, tag: &str) -> Option<(&'static str, JsonValue)> {
    let parsed = |json: String| jzon::parse(&json).expect("a lab speaks JSON");
    if chapter == cornell::CHAPTER {
        return Some(("cornell", parsed(CornellLab::open("").panel(tag))));
    }
    let lab = Lab::open(chapter, "")?;
    let mut panel = parsed(lab.panel(tag));
    let [column, row] = [0, 1].map(|axis| panel["pixel"][axis].as_u32().unwrap_or_default());
    let mut view = parsed(lab.side_view(column, row, 0, tag));
    (panel["summary"], panel["event"]) = (view["summary"].take(), view["rays"][0]["event"].take());
    Some(("paths", panel))
}

/// A list for a choice, a checkbox for two stops, or else a slider. `dials.js` works them.
fn control(dial: &JsonValue) -> String {
    let (name, last) = (&dial["name"], dial["stops"].len() - 1);
    let stop = dial["stops"].members().position(|stop| *stop == dial["value"]).unwrap_or_default();
    let naming = format!("id=\"dial-{name}\" name=\"{name}\"");
    let element = if !dial["choices"].is_empty() {
        let options = dial["choices"].members().enumerate().map(|(number, choice)| {
            let selected = if number == stop { " selected" } else { "" };
            format!("<option value=\"{number}\"{selected}>{}</option>", escaped(choice))
        });
        format!("<select {naming}>{}</select>", options.collect::<String>())
    } else if last == 1 {
        format!("<input {naming} type=\"checkbox\"{}>", if stop == 1 { " checked" } else { "" })
    } else {
        let output = format!("<output id=\"dial-{name}-value\"></output>");
        format!("<input {naming} type=\"range\" max=\"{last}\" value=\"{stop}\">{output}")
    };
    let label = escaped(&dial["label"]);
    format!("<div class=\"dial\"><label for=\"dial-{name}\">{label}</label>{element}</div>")
}
