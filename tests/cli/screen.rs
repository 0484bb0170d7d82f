//! `strew screen`.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;
use strew::games::screen::{Script, Size, compile};
use strew::{Dialect, Limits, Program, reference};

use crate::support::{DATA, Ran, Sandbox};

const SMALL: &str = "rect 3x2\nrotate column x=1 by 1\nrotate row y=0 by 4\nrotate column x=1 by 1\n";

/// Random instructions, and the rows that a direct simulation of them leaves.
fn simulated(random: &mut Pcg64, width: usize, height: usize) -> (String, Vec<String>) {
    let mut pixels = vec![vec!['.'; width]; height];
    let mut source = String::new();
    for _ in 0..random.gen_range(0..14) {
        let (x, y, by) = (random.gen_range(0..width), random.gen_range(0..height), random.gen_range(0..30));
        source += &match random.gen_range(0..5) {
            0 => {
                let (across, down) = (random.gen_range(0..=width), random.gen_range(0..=height));
                pixels[..down].iter_mut().for_each(|row| row[..across].fill('#'));
                format!("rect {across}x{down}\n")
            }
            1 | 2 => {
                pixels[y].rotate_right(by % width);
                format!("rotate row y={y} by {by}\n")
            }
            _ => {
                let mut column: Vec<char> = pixels.iter().map(|row| row[x]).collect();
                column.rotate_right(by % height);
                pixels.iter_mut().zip(column).for_each(|(row, pixel)| row[x] = pixel);
                format!("rotate column x={x} by {by}\n")
            }
        };
    }
    (source, pixels.iter().map(String::from_iter).collect())
}

#[test]
fn the_rules_agree_with_a_direct_simulation() {
    let mut random = Pcg64::seed_from_u64(8);
    for round in 0..300 {
        let (width, height) = (random.gen_range(1..=12), random.gen_range(1..=7));
        let (source, rows) = simulated(&mut random, width, height);
        let compiled = compile(&Script::parse(&source, Size::new(width, height).unwrap()).unwrap());
        assert_eq!(compiled.run().unwrap().rows(), rows, "{width}x{height}:\n{source}");
        if round % 10 == 0 {
            let program = Program::parse(&compiled.program, Dialect::Stringer).unwrap();
            let outcome = reference::run(&program, &compiled.input, Limits::default());
            assert_eq!((outcome.output, outcome.steps), (Some(rows.join("|")), Some(compiled.steps)), "{source}");
        }
    }
}

#[test]
fn the_sample_spells_its_code() {
    let ran = Sandbox::new().run("screen $DATA/screen.txt").exits(0);
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!((lines[0], lines[7], lines.len()), ("lit: 123", "text: AFBUPZBJPS", 8));
    assert_eq!(lines[1], ".##..####.###..#..#.###..####.###....##.###...###.");
}

#[test]
fn json_has_the_count_the_text_and_the_rows() {
    let ran = Sandbox::new().feed("screen - --size 7x3 --json", SMALL).exits(0);
    assert_eq!(ran.json(), [json!({"lit": 6, "text": "??", "rows": [".#..#.#", "#.#....", ".#....."]})]);
}

#[test]
fn letters_are_read_in_bands_and_from_cut_cells() {
    let letter_l = "rect 4x1\n".to_owned()
        + &(1..4).map(|x| format!("rotate column x={x} by 5\n")).collect::<String>()
        + "rect 1x6\n";
    let text = |size: &str, source: &str| {
        Sandbox::new().feed(&format!("screen - --json --size {size}"), source).exits(0).json()[0]["text"].clone()
    };
    assert_eq!(text("4x6", &letter_l), "L");
    assert_eq!(text("50x6", ""), "");
    let lowered: String = (0..4).map(|x| format!("rotate column x={x} by 6\n")).collect();
    assert_eq!(text("10x12", &format!("{letter_l}{lowered}rect 1x1\nrotate row y=0 by 5")), " ?\nL");
}

#[test]
fn a_shift_of_any_size_wraps() {
    let source = "rect 1x1\nrotate row y=0 by 100000000000000000000000000000003\nrotate column x=3 by 7";
    Sandbox::new().feed("screen - --size 5x2", source).exits(0).prints(".....\n...#.\n");
}

#[test]
fn files_are_read_as_people_save_and_type_them() {
    let sandbox = Sandbox::new();
    let expected = sandbox.feed("screen - --size 7x3", SMALL).exits(0).stdout;
    let windows = format!("\u{feff}{}", SMALL.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = format!("# a door\n\n{}", SMALL.to_uppercase().replace('=', " = ").replace('\n', "\t# next\n  "));
    for saved in [windows.as_bytes(), &utf16, typed.as_bytes()] {
        assert_eq!(sandbox.feed("screen - --size 7x3", saved).exits(0).stdout, expected);
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let faults: [(&[u8], &str); 11] = [
        (b"circle 3", "2:1: expected `rect` or `rotate`"),
        (b"rect 3", "2:7: expected `x` between"),
        (b"rect 51x1", "2:6: the rectangle does not fit on the 50x6 screen"),
        (b"rect 1x99999999999999999999999", "2:8: the rectangle does not fit"),
        (b"rotate row y=6 by 1", "2:14: this row is off the 50x6 screen, whose rows are 0 to 5"),
        (b"rotate column x=50 by 0", "2:17: this column is off the 50x6 screen, whose columns are 0 to 49"),
        (b"rotate row x=0 by 1", "2:12: expected `y=`"),
        (b"rotate row y=0 by -1", "2:19: expected a whole number"),
        (b"rotate row y=0 by 1.5", "2:20: expected the end of the line"),
        (b"rect 1\xd71", "2:7: the text is not UTF-8"),
        (b"\x1b[2J", r"\u{1b}[2J"),
    ];
    for (line, message) in faults {
        let ran = Sandbox::new().feed("screen -", [b"rect 1x1\n", line].concat()).exits(1).tells(message);
        assert_eq!(ran.stdout, "");
    }
    Sandbox::new().feed("screen -", "no\n".repeat(13)).exits(1).tells("<stdin>:10:1").tells("and 3 more lines");
}

#[test]
fn limits_are_stated() {
    let sandbox = Sandbox::new();
    for size in ["0x6", "257x1", "50", "axb"] {
        sandbox.run(&format!("screen - --size {size}")).exits(2).tells("each side from 1 to 256");
    }
    let heavy = "rotate column x=0 by 255\n".repeat(40);
    sandbox.feed("screen - --size 256x256", heavy).exits(1).tells("the run would pass the limit");
}

#[test]
fn a_missing_file_is_an_error_and_an_empty_one_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.run("screen missing.txt").exits(2).tells("missing.txt");
    sandbox.run("screen -").exits(0).prints("lit: 0").tells("<stdin> is empty");
}

#[cfg(unix)]
#[test]
fn the_emitted_command_prints_the_same_screen() {
    let sandbox = Sandbox::new();
    let mut emit = sandbox.command("screen --json --emit");
    emit.args(["it's here", &format!("{DATA}/screen.txt")]);
    let report = &Ran::of(emit, b"").exits(0).json()[0];
    let mut shell = sandbox.program("sh");
    shell.args(["-c", report["command"].as_str().unwrap()]);
    let ran = Ran::of(shell, b"").exits(0);
    assert_eq!((json!(ran.stdout.lines().collect::<Vec<_>>()), &*ran.stderr), (report["rows"].clone(), ""));
}

#[test]
fn emit_replaces_files_only_when_told_to() {
    let sandbox = Sandbox::new();
    sandbox.write("small.txt", SMALL).write("out/input.txt", "mine");
    sandbox.run("screen small.txt --emit out").exits(2).tells("input.txt already exists").tells("--force");
    assert_eq!((&*sandbox.read("out/input.txt"), sandbox.path("out/program.txt").exists()), ("mine", false));
    sandbox.run("screen small.txt --size 7x3 --emit out --force").exits(0).prints("run: strew run");
    assert_eq!(sandbox.read("out/input.txt"), ".......|.......|.......|$\n");
    sandbox.run("screen small.txt --emit small.txt").exits(2).tells("--emit takes a folder");
}

#[test]
fn the_picture_shows_the_lit_pixels() {
    let sandbox = Sandbox::new();
    sandbox.feed("screen - --size 7x3 --picture small.png", SMALL).exits(0);
    let file = std::io::Cursor::new(std::fs::read(sandbox.path("small.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let cell = width / 9;
    let colour = |x: usize, y: usize| &bytes[3 * cell * (y * width + x)..][..3];
    let row = |y| (1..=7).map(|x| if colour(x, y) == colour(0, 0) { '.' } else { '#' }).collect::<String>();
    assert_eq!([1, 2, 3].map(row), [".#..#.#", "#.#....", ".#....."]);
}
