//! The guides as pages for the web site, all in one folder.

use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag, TagEnd, html::push_html};

use super::{
    File, INDEX,
    canvas::escape,
    page::{IMAGES, PLAY},
};

/// One file for all pages. On a phone no table has room for whole words in its columns, so a row's
/// cells are stacked. Code does not wrap, since a browser would split an option at its dashes.
const STYLE: &str = "\
:root{color-scheme:light dark}\
body{font:1rem/1.5 system-ui,sans-serif;max-width:57rem;margin:auto;padding:1rem}\
nav a{margin-right:1rem}img{max-width:100%;height:auto}\
.table,pre{overflow-x:auto}table{border-collapse:collapse}\
th,td{border:1px solid #8888;padding:.25rem .6rem;text-align:left;vertical-align:top}\
pre,code{background:#8882;border-radius:.2rem}pre{padding:.6rem}pre code{background:none}\
:not(pre)>code{font-size:.85em;white-space:nowrap}\
@media(width>=44rem){.right{text-align:right}}\
@media(width<44rem){body{padding:.5rem}table,tbody,tr,td{display:block}thead,td:empty{display:none}\
tr{border-top:1px solid #8888;padding:.4rem 0}tbody{border-bottom:1px solid #8888}\
td{border:0;padding:0}td::before{content:attr(data-column)': ';font-weight:bold}}";

/// Turns Markdown files into pages, and moves everything else in beside them.
pub(crate) fn site(files: &[File]) -> Vec<File> {
    let convert = |(path, bytes): &File| {
        let contents = if path.ends_with(".md") {
            page(path, &String::from_utf8_lossy(bytes), files).into_bytes()
        } else {
            bytes.clone()
        };
        (format!("guides/{}", site_name(path)), contents)
    };
    let style = ("guides/style.css".to_owned(), STYLE.into());
    files.iter().map(convert).chain([style]).collect()
}

fn site_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    match name.strip_suffix(".md") {
        _ if path == INDEX => "index.html".to_owned(),
        Some(stem) => format!("{stem}.html"),
        None => name.to_owned(),
    }
}

/// The file that a relative link in the file `from` leads to.
pub(crate) fn resolve(from: &str, link: &str) -> PathBuf {
    let mut path = PathBuf::from(from);
    path.pop();
    for part in Path::new(link).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}

/// Where a link leads on the site, unless that is a file which the site does not have.
fn relink(from: &str, link: &str, files: &[File]) -> Option<String> {
    if link.starts_with('#') || link.contains("://") {
        return Some(link.to_owned());
    }
    if let Some(file) = link.strip_prefix(IMAGES) {
        return Some(format!("../firmware/{file}"));
    }
    if let Some(console) = link.strip_prefix(PLAY) {
        return Some(format!("../index.html?console={console}"));
    }
    let (file, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
    let target = resolve(from, file);
    let (path, _) = files.iter().find(|(path, _)| Path::new(path) == target)?;
    Some(site_name(path) + fragment)
}

fn page(path: &str, markdown: &str, files: &[File]) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let title = escape(&name_headings(&mut events).unwrap_or_default());
    let mut is_link_dropped = false;
    events.retain_mut(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            let link = relink(path, dest_url, files);
            is_link_dropped = link.is_none();
            *dest_url = link.unwrap_or_default().into();
            !is_link_dropped
        }
        Event::End(TagEnd::Link) => !is_link_dropped,
        Event::Start(Tag::Image { dest_url, .. }) => {
            *dest_url = relink(path, dest_url, files).unwrap_or_default().into();
            true
        }
        _ => !matches!(event, Event::Html(_)),
    });
    name_cells(&mut events);
    let mut body = String::new();
    push_html(&mut body, events.into_iter());
    // A wide table scrolls by itself, and the keyboard can reach it.
    let body = body
        .replace("<table>", r#"<div class="table" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>{title} · Gridcade</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
</head>
<body>
<nav><a href="../index.html">Play</a> <a href="index.html">Build guides</a> <a href="flashing.html">Flashing</a></nav>
<main>
{body}</main>
</body>
</html>
"#
    )
}

/// Gives each heading the anchor that it has on a code host, and returns the first one's text.
fn name_headings(events: &mut [Event]) -> Option<String> {
    let (mut first, mut text) = (None, String::new());
    // Backwards, a heading's start comes once its text is known.
    for event in events.iter_mut().rev() {
        match event {
            Event::End(TagEnd::Heading(_)) => text.clear(),
            Event::Text(piece) | Event::Code(piece) => text.insert_str(0, piece),
            Event::Start(Tag::Heading { id, .. }) => {
                let mut anchor = text.to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || letter == '-');
                *id = Some(anchor.into());
                first = Some(text.clone());
            }
            _ => {}
        }
    }
    first
}

/// Gives each cell its column's name, which it shows when the cells are stacked.
fn name_cells(events: &mut [Event]) {
    let (mut alignments, mut names) = (Vec::new(), Vec::new());
    let (mut is_head, mut column) = (false, 0);
    for event in events {
        match event {
            Event::Start(Tag::Table(all)) => (alignments, names) = (all.clone(), Vec::new()),
            Event::Start(Tag::TableHead) => is_head = true,
            Event::End(TagEnd::TableHead) => is_head = false,
            Event::Start(Tag::TableCell) if is_head => names.push(String::new()),
            Event::Text(piece) | Event::Code(piece) if is_head => {
                names.last_mut().expect("text is in a cell").push_str(piece);
            }
            Event::Start(Tag::TableRow) => column = 0,
            Event::Start(Tag::TableCell) => {
                let name = escape(&names[column]).replace('"', "&quot;");
                let is_right = alignments[column] == Alignment::Right;
                let class = if is_right { r#" class="right""# } else { "" };
                *event = Event::Html(format!(r#"<td data-column="{name}"{class}>"#).into());
                column += 1;
            }
            _ => {}
        }
    }
}
