//! Grids of coloured cells, saved as PNG.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use super::error::{Error, Result};
use super::source;

pub type Colour = [u8; 3];

pub const BACKGROUND: Colour = [24, 26, 32];

/// Cells are enlarged until the picture is about this many pixels on its longer side, or a cell is `LARGEST_CELL`.
const WANTED_PIXELS: usize = 1024;
const LARGEST_CELL: usize = 16;

/// The `index`th of a series of colours. The first dozen are easy to tell apart.
pub fn colour(index: usize) -> Colour {
    const DISTINCT: [u32; 12] = [
        0x4E9BE6, 0xF2A33C, 0x4CB87A, 0xE5534B, 0xA57BE0, 0xD9C93A, 0x3FC5CF, 0xEE82B8, 0x9C7550, 0x9AA3AD, 0x2F5FB3,
        0x9BD455,
    ];
    let later = (index as u32).wrapping_mul(0x9E37_79B9) >> 8 | 0x40_4040;
    let [_, red, green, blue] = DISTINCT.get(index).copied().unwrap_or(later).to_be_bytes();
    [red, green, blue]
}

pub struct Picture {
    columns: usize,
    cells: Vec<Colour>,
}

impl Picture {
    /// Blank, and at least one cell each way.
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns: columns.max(1), cells: vec![BACKGROUND; columns.max(1) * rows.max(1)] }
    }

    pub fn set(&mut self, column: usize, row: usize, colour: Colour) {
        self.cells[row * self.columns + column] = colour;
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        source::check_replaceable(path, "png")?;
        let rows = self.cells.len() / self.columns;
        let scale = |cells: usize| (WANTED_PIXELS / cells).clamp(1, LARGEST_CELL);
        // Cells are square, unless that would leave a sliver.
        let square = scale(self.columns.max(rows));
        let [across, down] = [self.columns, rows].map(|cells| square.max(scale(cells * 4)));
        let mut pixels = Vec::new();
        for row in self.cells.chunks(self.columns) {
            let line: Vec<u8> = row.iter().flat_map(|colour| colour.repeat(across)).collect();
            (0..down).for_each(|_| pixels.extend_from_slice(&line));
        }
        let file = BufWriter::new(File::create(path).map_err(Error::at(path))?);
        let mut encoder = png::Encoder::new(file, (self.columns * across) as u32, (rows * down) as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(Error::at(path))?;
        writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(Error::at(path))
    }
}
