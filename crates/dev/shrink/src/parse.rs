//! Reads the compiler's assembly, and refuses whatever the passes could get wrong.

use std::{collections::HashSet, fmt};

use crate::{
    instruction::{Flow, Instruction, Kind, LABEL, Operand, STACK_LOW, Y},
    program::{Frame, Function, HANDLER_ENTERS, HANDLER_LEAVES, Program},
};

/// Something in a program that cannot be followed, such as a computed jump in inline assembly.
#[derive(Debug, PartialEq, Eq)]
pub struct Unsupported(String);

impl fmt::Display for Unsupported {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "cannot follow `{}`", self.0)
    }
}

impl std::error::Error for Unsupported {}

fn unsupported(what: &(impl fmt::Display + ?Sized)) -> Unsupported {
    Unsupported(what.to_string().trim().replace('\t', " "))
}

pub fn program(assembly: &str) -> Result<Program, Unsupported> {
    let (mut data, mut functions, mut lines) = (String::new(), Vec::new(), assembly.lines());
    while let Some(line) = lines.next() {
        let declared = line.trim().strip_prefix(".type");
        if let Some(name) = declared.and_then(|rest| rest.strip_suffix(",@function")) {
            let body = (lines.by_ref().skip(1)).take_while(|line| !line.starts_with(".Lfunc_end"));
            functions.push(function(name.trim(), body)?);
            // Its size.
            lines.next();
        } else if !line.trim().starts_with(".section\t.text.") {
            data.extend([line, "\n"]);
        }
    }
    let lines = functions.iter().flat_map(|function| &function.body);
    let operands = (lines.filter(|line| line.kind.flow != Flow::Call)).flat_map(|l| &l.operands);
    let texts = operands.filter_map(|operand| match operand {
        Operand::Text(text) => Some(&**text),
        _ => None,
    });
    let is_gap = |character: char| !character.is_alphanumeric() && !"_.$".contains(character);
    let words = texts.chain([&*data]).flat_map(|text| text.split(is_gap));
    let named = HashSet::<String>::from_iter(words.map(String::from));
    for function in &mut functions {
        function.is_exported = named.contains(&*function.name);
    }
    Ok(Program { data, functions })
}

pub fn instruction(line: &str) -> Result<Instruction, Unsupported> {
    if let Some(label) = line.strip_suffix(':') {
        return Ok(Instruction::naming(LABEL, &label.into()));
    }
    let (mnemonic, operands) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    Kind::of(mnemonic).ok_or_else(|| unsupported(line))?;
    let operand = |text: &str| match (text.strip_prefix('r').map(str::parse), text.parse()) {
        (Some(Ok(register)), _) => Operand::Register(register),
        (_, Ok(number)) => Operand::Number(number),
        _ => Operand::Text(text.into()),
    };
    let operands = operands.split(',').map(str::trim).filter(|t| !t.is_empty());
    Ok(Instruction::new(
        mnemonic,
        Vec::from_iter(operands.map(operand)),
    ))
}

fn function<'a>(name: &str, lines: impl Iterator<Item = &'a str>) -> Result<Function, Unsupported> {
    let (mut body, mut inline_from) = (Vec::<Instruction>::new(), None);
    for line in lines.map(str::trim) {
        match (line, line.split(';').next().unwrap_or_default().trim()) {
            (";APP", _) => inline_from = Some(body.len()),
            // The compiler hands no flags to inline assembly, which could only keep them by two lines.
            (";NO_APP", _) if let [only] = &mut body[inline_from.take().unwrap_or(0)..] => {
                only.ignores_flags = true
            }
            (_, "") => {}
            (_, code) => {
                let line = body.push_mut(instruction(code)?);
                // The two halves of the stack pointer are written with interrupts off.
                line.is_fixed = inline_from.is_some()
                    || matches!(line.parts(), ("out", [Operand::Number(STACK_LOW..), _]));
            }
        }
    }
    let mut function = Function {
        name: name.into(),
        is_exported: false,
        is_handler: body.iter().any(|line| &*line.mnemonic == "reti"),
        saved: Vec::new(),
        frame: None,
        body,
    };
    let way_out = take_way_in(&mut function)?;
    take_ways_out(&mut function, &way_out)?;
    let labels = function.labels();
    let is_lost = |line: &&Instruction| match line.kind.flow {
        Flow::Branch | Flow::Jump => line.name().is_none_or(|name| !labels.contains_key(name)),
        Flow::Call => line.name().is_some_and(|name| name.starts_with('.')),
        _ => false,
    };
    match function.body.iter().find(is_lost) {
        Some(line) => Err(unsupported(line)),
        None => Ok(function),
    }
}

fn are(lines: &[Instruction], texts: &[impl AsRef<str>]) -> bool {
    let is_same = |(line, text): (&Instruction, &str)| {
        instruction(text).is_ok_and(|wanted| wanted.parts() == line.parts())
    };
    lines.len() >= texts.len()
        && lines
            .iter()
            .zip(texts.iter().map(AsRef::as_ref))
            .all(is_same)
}

const SETS_STACK: [&str; 5] = [
    "in r0, 63",
    "cli",
    "out 62, r29",
    "out 63, r0",
    "out 61, r28",
];

/// Whether a line adds a constant to Y, or to half of it.
fn moves_y(line: &Instruction) -> bool {
    matches!(
        line.parts(),
        (
            "adiw" | "sbiw" | "subi" | "sbci",
            [Operand::Register(Y..30), _]
        )
    )
}

/// Gives the lines that must then come before each return.
fn take_way_in(function: &mut Function) -> Result<Vec<String>, Unsupported> {
    let body = &mut function.body;
    let uses_zero = are(body, &HANDLER_ENTERS);
    let for_handler = |lines: &[&str]| {
        let lines = (lines.iter())
            .filter(|line| function.is_handler && (uses_zero || !line.ends_with("r1")));
        Vec::from_iter(lines.map(|line| line.to_string()))
    };
    let (way_in, way_out) = (for_handler(&HANDLER_ENTERS), for_handler(&HANDLER_LEAVES));
    if !are(body, &way_in) {
        return Err(unsupported(&function.name));
    }
    body.drain(..way_in.len());
    while let Some(line) = body.first().filter(|line| !line.is_fixed)
        && let ("push", &[Operand::Register(register)]) = line.parts()
    {
        function.saved.push(register);
        body.remove(0);
    }
    if are(body, &["in r28, 61", "in r29, 62"]) {
        let moved = 2 + body[2..].iter().take_while(|line| moves_y(line)).count();
        // With arguments on the stack but no variables there, it only reads the pointer.
        let has_room = are(&body[moved..], &SETS_STACK);
        let end = if has_room {
            moved + SETS_STACK.len()
        } else {
            2
        };
        function.frame = Some(Frame {
            enter: body.drain(..end).collect(),
            leave: Vec::new(),
        });
    }
    let pops = function.saved.iter().rev().map(|r| format!("pop r{r}"));
    Ok(pops.chain(way_out).collect())
}

fn take_ways_out(function: &mut Function, way_out: &[String]) -> Result<(), Unsupported> {
    let mut frame = function
        .frame
        .as_mut()
        .filter(|frame| frame.enter.len() > 2);
    let mut body = Vec::new();
    for line in std::mem::take(&mut function.body) {
        if line.kind.flow == Flow::Return {
            let mut take = |count: usize| body.split_off(body.len().saturating_sub(count));
            if line.is_fixed || !are(&take(way_out.len()), way_out) {
                return Err(unsupported(&function.name));
            }
            if let Some(frame) = &mut frame {
                let sets_stack = take(SETS_STACK.len());
                // It moves Y back by as many lines as it moved it forward, or by two for 64 bytes.
                let mut leave = take(1);
                if leave.iter().any(|line| &*line.mnemonic == "sbci") {
                    leave.splice(..0, take(1));
                }
                if !are(&sets_stack, &SETS_STACK) || !leave.iter().all(moves_y) {
                    return Err(unsupported(&function.name));
                }
                frame.leave = [leave, sets_stack].concat();
            }
        }
        body.push(line);
    }
    function.body = body;
    Ok(())
}
