//! Programs that are not ours read our traces and debug on our chip.

use std::io::{BufRead, BufReader};
use std::process::Command;

use super::{BACKPACK, project};

#[test]
fn sigrok_decodes_the_bytes_that_were_sent() {
    let folder = project("buses", BACKPACK);
    folder
        .run(". --vcd trace.vcd", "wait 1ms\nsend ok\nwait 1ms")
        .ok();
    let decode = |decoder, annotations| {
        let mut sigrok = Command::new("sigrok-cli");
        sigrok.args([
            "-I",
            "vcd",
            "-i",
            "trace.vcd",
            "-P",
            decoder,
            "-A",
            annotations,
        ]);
        let output = folder.start_command(&mut sigrok).finish().ok();
        let values = output.lines().filter_map(|line| line.rsplit(' ').next());
        values
            .filter(|value| value.len() == 2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        decode("spi:clk=D13:mosi=D11:cs=D10", "spi=mosi-data"),
        "A5 01 FE"
    );
    let bytes = "i2c=address-write:data-write:address-read:data-read";
    assert_eq!(decode("i2c:sda=A4:scl=A5", bytes), "27 0A C2 27 C2");
    assert_eq!(decode("uart:tx=D1", "uart=tx-data"), "48 69 21");
    assert_eq!(decode("uart:rx=D0", "uart=rx-data"), "6F 6B 0A");
}

#[test]
fn gdb_stops_at_a_breakpoint_prints_a_variable_and_goes_on() {
    let folder = project("counter", ["", ""]);
    folder.write("script.txt", "expect-serial 101");
    // Port 0 has the system choose a free one.
    let mut bench = folder.start("run . script.txt --gdb 0");
    let mut notice = String::new();
    BufReader::new(bench.child.stderr.as_mut().unwrap())
        .read_line(&mut notice)
        .unwrap();
    let connect = notice.trim().split_once("avr-gdb: ").unwrap().1;
    assert!(connect.starts_with("target remote 127.0.0.1:"));
    let commands = "break add;continue;print total;continue;print total;set var total = 100;\
        delete;watch total;continue;delete;continue";
    let mut gdb = Command::new("avr-gdb");
    gdb.args(["-nx", "-batch", "sketch.elf", "-ex", connect]);
    gdb.args(commands.split(';').flat_map(|command| ["-ex", command]));
    let said = folder.start_command(&mut gdb).finish().stdout;
    for words in [
        "add (amount=",
        "$1 = 40",
        "$2 = 41",
        "New value = 101",
        "exited normally",
    ] {
        assert!(said.contains(words), "{words:?} is not in {said}");
    }
    bench.finish().ok();
}
