//! The free text of `expect` and `screenshot`.
//!
//! Quotes are optional, and protect a `#` or outer spaces. A quote inside them is doubled, not
//! escaped with a backslash, so that Windows paths need no care.

use super::ScriptError;
use crate::text::quote;

/// Word processors replace straight quotes with the curly ones.
fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

/// What is left of `text` without its comment and outer spaces.
pub(super) fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// Reads the rest of a line, which may end in a comment.
pub(super) fn read(rest: &str) -> Result<String, ScriptError> {
    let mut characters = rest.trim().chars();
    let Some(closing) = characters.next().and_then(closing_quote) else {
        return Ok(without_comment(rest).to_owned());
    };
    let mut text = String::new();
    loop {
        let Some((part, after)) = characters.as_str().split_once(closing) else {
            return Err(ScriptError(format!("the closing {closing} is missing")));
        };
        text.push_str(part);
        characters = after.chars();
        if characters.next() == Some(closing) {
            text.push(closing);
            continue;
        }
        return match without_comment(after) {
            "" => Ok(text),
            extra => Err(ScriptError(format!(
                "unexpected {} after the closing {closing}",
                quote(extra)
            ))),
        };
    }
}

/// Spells `text` so that [`read`] gives it back.
pub(super) fn write(text: &str) -> String {
    if without_comment(text) == text && text.chars().next().and_then(closing_quote).is_none() {
        return text.to_owned();
    }
    format!("\"{}\"", text.replace('"', "\"\""))
}
