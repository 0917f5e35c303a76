//! A signal ends a run, but only once the run has written out what it has.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use super::project;
use crate::support::{Folder, PROGRAM, Running};

/// Sends the signal twice, as `timeout` does, and gives what was said until it ended the run.
fn interrupt(mut run: Running, signal: Signal) -> String {
    for _ in 0..2 {
        kill_process(Pid::from_child(&run.child), signal).unwrap();
    }
    let mut said = String::new();
    (run.child.stderr.take().unwrap().read_to_string(&mut said)).unwrap();
    assert_eq!(
        run.child.wait().unwrap().signal(),
        Some(signal.as_raw()),
        "{said}"
    );
    said
}

#[test]
fn the_trace_and_the_save_outlast_a_signal_in_any_long_step() {
    let circuit = ["btn wokwi-pushbutton", "btn:1.l-uno:2"];
    let folder = project("notepad", circuit);
    let steps = [
        ("wait 1d", Signal::INT),
        ("press btn x10000", Signal::TERM),
        ("expect-serial never", Signal::INT),
        ("# The next line never comes.", Signal::TERM),
    ];
    for (starts, (step, signal)) in (1..).zip(steps) {
        let mut run = folder.start("run . - --json --eeprom save.bin --vcd trace.vcd");
        run.show_after("expect-serial start");
        run.send(step);
        assert!(interrupt(run, signal).contains("interrupted"), "{step}");
        assert!(folder.read("save.bin").starts_with(&b"****"[..starts]));
        let trace = String::from_utf8(folder.read("trace.vcd")).unwrap();
        assert!(trace.lines().last().unwrap().starts_with('#'), "{step}");
    }
}

#[test]
fn a_chip_that_the_debugger_has_stopped_lets_go_and_the_warnings_are_printed() {
    let folder = project("blink", ["arm wokwi-servo", ""]);
    let mut run = (folder.write("long.txt", "wait 1d")).start("run . long.txt --gdb 0");
    let mut notice = String::new();
    (BufReader::new(run.child.stderr.as_mut().unwrap()).read_line(&mut notice)).unwrap();
    let mut debugger = TcpStream::connect(notice.trim().rsplit(' ').next().unwrap()).unwrap();
    debugger.write_all(b"$?#3f").unwrap();
    debugger.read_exact(&mut [0]).unwrap();
    let said = interrupt(run, Signal::INT);
    assert!(
        said.contains("warning: arm") && said.contains("line 1: interrupted"),
        "{said}"
    );
}

#[test]
fn under_nohup_a_hangup_does_not_end_it() {
    let mut nohup = Command::new("nohup");
    nohup.args([PROGRAM, "run", "mines", "-", "--json"]);
    let folder = Folder::new();
    let mut run = folder.start_command(&mut nohup);
    run.show_after("wait 1s");
    kill_process(Pid::from_child(&run.child), Signal::HUP).unwrap();
    run.show_after("wait 1s");
    run.finish().ok();
}
