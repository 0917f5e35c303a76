//! All that a script or a scenario can ask for: the player's commands, and the probes.

use super::{Command, Header, Line, ScriptError, parse, quoting};

/// One line of a script, or one step of a scenario. A part goes by its `id` in the board file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Something that a player does.
    Command(Command),
    /// Let time pass, which need not be whole milliseconds. Only a scenario can say this.
    Delay(std::time::Duration),
    /// Type these bytes into the UART.
    Send(Vec<u8>),
    /// Wait until the UART has sent this text.
    ExpectSerial(String),
    /// Fail unless a pin has this level.
    ExpectPin {
        /// The chip, unless it says otherwise.
        part: Option<String>,
        /// Its name on the board.
        pin: String,
        /// The level.
        is_high: bool,
    },
    /// Take a picture of a display.
    Screenshot {
        /// The first display, unless it says otherwise.
        part: Option<String>,
        /// The PNG file to write.
        save_to: Option<String>,
        /// The PNG file that it must equal.
        compare_with: Option<String>,
    },
}

/// A line that is neither blank nor only a comment.
#[derive(Debug, Clone, PartialEq)]
pub enum Statement {
    /// Belongs before the first step.
    Header(Header),
    /// Is carried out in its turn.
    Step(Step),
}

/// Reads one line as [`parse_line`](super::parse_line) does, and knows the probes as well.
pub fn parse_statement(text: &str) -> Result<Option<Statement>, ScriptError> {
    let (word, rest) = parse::first_word(text)?;
    let step = match word.to_lowercase().as_str() {
        "send" => Step::Send((quoting::read(rest)? + "\n").into_bytes()),
        "expect-serial" => match quoting::read(rest)? {
            text if text.is_empty() => {
                return Err(ScriptError(
                    "expect-serial needs the text to wait for; put it in quotes if it has a #"
                        .into(),
                ));
            }
            text => Step::ExpectSerial(text),
        },
        word @ "expect-pin" => expect_pin(rest).ok_or_else(|| parse::misuse(word, text))?,
        word @ "expect-screenshot" => Step::Screenshot {
            part: None,
            save_to: None,
            compare_with: Some(parse::picture_file(word, rest)?),
        },
        _ => {
            return Ok(parse::parse_line(text)?.map(|line| match line {
                Line::Header(header) => Statement::Header(header),
                Line::Command(command) => Statement::Step(Step::Command(command)),
            }));
        }
    };
    Ok(Some(Statement::Step(step)))
}

fn expect_pin(rest: &str) -> Option<Step> {
    let words: Vec<_> = quoting::without_comment(rest).split_whitespace().collect();
    let [pin, level] = words[..] else {
        return None;
    };
    let is_high = match level.to_lowercase().as_str() {
        "high" | "1" => true,
        "low" | "0" => false,
        _ => return None,
    };
    let (part, pin) = pin
        .split_once(':')
        .map_or((None, pin), |(part, pin)| (Some(part.into()), pin));
    Some(Step::ExpectPin {
        part,
        pin: pin.into(),
        is_high,
    })
}

impl Step {
    /// The script's line that types `bytes`, if they are one whole line of text.
    pub fn send_line(bytes: &[u8]) -> Option<String> {
        let line = str::from_utf8(bytes).ok()?.strip_suffix('\n')?;
        (!line.contains(char::is_control)).then(|| format!("send {}", quoting::write(line)))
    }
}
