//! Reading capitals off the screen.

const CELL_WIDTH: usize = 5;
const CELL_HEIGHT: usize = 6;

/// The capitals that the puzzle uses, each as its six rows. `I` is drawn in two places.
const LETTERS: [(char, &str); 20] = [
    (' ', "..... ..... ..... ..... ..... ....."),
    ('A', ".##.. #..#. #..#. ####. #..#. #..#."),
    ('B', "###.. #..#. ###.. #..#. #..#. ###.."),
    ('C', ".##.. #..#. #.... #.... #..#. .##.."),
    ('E', "####. #.... ###.. #.... #.... ####."),
    ('F', "####. #.... ###.. #.... #.... #...."),
    ('G', ".##.. #..#. #.... #.##. #..#. .###."),
    ('H', "#..#. #..#. ####. #..#. #..#. #..#."),
    ('I', ".###. ..#.. ..#.. ..#.. ..#.. .###."),
    ('I', "###.. .#... .#... .#... .#... ###.."),
    ('J', "..##. ...#. ...#. ...#. #..#. .##.."),
    ('K', "#..#. #.#.. ##... #.#.. #.#.. #..#."),
    ('L', "#.... #.... #.... #.... #.... ####."),
    ('O', ".##.. #..#. #..#. #..#. #..#. .##.."),
    ('P', "###.. #..#. #..#. ###.. #.... #...."),
    ('R', "###.. #..#. #..#. ###.. #.#.. #..#."),
    ('S', ".###. #.... #.... .##.. ...#. ###.."),
    ('U', "#..#. #..#. #..#. #..#. #..#. .##.."),
    ('Y', "#...# #...# .#.#. ..#.. ..#.. ..#.."),
    ('Z', "####. ...#. ..#.. .#... #.... ####."),
];

pub(super) fn read(rows: &[String]) -> String {
    let width = rows.first().map_or(0, String::len);
    let line = |band: &[String]| {
        let letters: String = (0..width).step_by(CELL_WIDTH).map(|left| letter(band, left)).collect();
        letters.trim_end().to_owned()
    };
    rows.chunks(CELL_HEIGHT).map(line).collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

/// Where the screen's edge cuts a cell, the missing pixels count as dark.
fn letter(band: &[String], left: usize) -> char {
    let pixel = |x: usize, y: usize| band.get(y).and_then(|row| row.as_bytes().get(left + x)).copied().unwrap_or(b'.');
    let is_shown =
        |shape: &str| shape.split(' ').zip(0..).all(|(row, y)| row.bytes().zip(0..).all(|(it, x)| it == pixel(x, y)));
    LETTERS.iter().find(|(_, shape)| is_shown(shape)).map_or('?', |&(letter, _)| letter)
}
