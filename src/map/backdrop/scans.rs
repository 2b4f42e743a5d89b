//! A large progressive JPEG, read at a reduced size.
//!
//! No row of such a file is known until its last scan, and JPEG libraries hold all 64 coefficients
//! of every block until then: up to 200 MB. This keeps only the coarse ones that the smaller image
//! needs. `None` always means that the file is damaged.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::entropy::{Bits, Block, Huffman, Selection};

/// Encoders write about ten. Each costs a walk over the whole image.
const MOST_SCANS: usize = 100;

/// One colour's plane.
struct Component {
    id: u8,
    /// How many of its blocks lie across and down each unit of an interleaved scan.
    across: usize,
    down: usize,
    quantiser: usize,
    /// The quantiser's steps, as they stood at its first scan.
    steps: Option<[u16; 64]>,
    /// How many blocks are in a row.
    stride: usize,
    /// How many values are kept along each side of a block.
    side: usize,
    places: [usize; 64],
    /// Block by block: coefficients, and at the end samples.
    values: Vec<i16>,
    nonzero: Vec<u64>,
}

/// The image, at so many eighths of its size.
#[derive(Default)]
pub struct Reduced {
    full_size: (usize, usize),
    eighths: usize,
    /// The most blocks that any component has across and down a unit.
    unit: (usize, usize),
    components: Vec<Component>,
}

/// What the segments so far have defined.
struct Tables<'f> {
    quantisers: [[u16; 64]; 4],
    /// For DC, and for AC.
    huffman: [[Huffman<'f>; 4]; 2],
    restart_every: usize,
}

/// The next marker, and what follows it.
fn marker(data: &[u8]) -> Option<(u8, &[u8])> {
    let at = data.array_windows().position(|&[a, b]| a == 0xff && b != 0 && b != 0xff)?;
    Some((data[at + 1], &data[at + 2..]))
}

fn number(high: u8, low: u8) -> usize {
    u16::from_be_bytes([high, low]).into()
}

impl<'f> Tables<'f> {
    fn read_quantisers(&mut self, mut body: &[u8]) -> Option<()> {
        while let [kind, rest @ ..] = body {
            let (bytes, steps) = (1 + usize::from(kind >> 4 > 0), usize::from(kind & 15));
            let (table, after) = rest.split_at_checked(64 * bytes)?;
            for (step, bytes) in self.quantisers.get_mut(steps)?.iter_mut().zip(table.chunks(bytes))
            {
                *step = bytes.iter().fold(0, |sum, &byte| sum << 8 | u16::from(byte));
            }
            body = after;
        }
        Some(())
    }

    fn read_huffman(&mut self, mut body: &'f [u8]) -> Option<()> {
        while let [kind, rest @ ..] = body {
            let (counts, rest) = rest.split_at_checked(16)?;
            let (symbols, after) =
                rest.split_at_checked(counts.iter().copied().map(usize::from).sum())?;
            let class = self.huffman.get_mut(usize::from(kind >> 4))?;
            *class.get_mut(usize::from(kind & 15))? = Huffman { counts, symbols };
            body = after;
        }
        Some(())
    }
}

impl Reduced {
    /// `full_size` is what its header gives. `eighths` is from 1 to 8.
    pub fn read(file: &[u8], full_size: (usize, usize), eighths: usize) -> Option<Self> {
        let mut image = Self { full_size, eighths, ..Self::default() };
        let mut tables =
            Tables { quantisers: [[0; 64]; 4], huffman: Default::default(), restart_every: 0 };
        let (mut rest, mut scans) = (file, 0..MOST_SCANS);
        loop {
            let (kind, after) = marker(rest)?;
            rest = after;
            match kind {
                0xd9 => break,
                0x01 | 0xd0..=0xd8 => continue,
                _ => {}
            }
            let (&[high, low], after) = rest.split_first_chunk()?;
            let body;
            (body, rest) = after.split_at_checked(number(high, low).checked_sub(2)?)?;
            match (kind, body) {
                (0xc0..=0xc2, _) => image.lay_out(body)?,
                (0xc4, _) => tables.read_huffman(body)?,
                (0xdb, _) => tables.read_quantisers(body)?,
                (0xdd, &[high, low]) => tables.restart_every = number(high, low),
                (0xda, _) => rest = scans.next().and_then(|_| image.scan(body, rest, &tables))?,
                _ => {}
            }
        }
        image.components.iter_mut().try_for_each(Component::develop)?;
        (!image.components.is_empty()).then_some(image)
    }

    fn lay_out(&mut self, frame: &[u8]) -> Option<()> {
        let (&[precision, a, b, c, d, count], listed) = frame.split_first_chunk()?;
        let listed = listed.as_chunks::<3>().0.get(..count.into())?;
        let sampling = |&[_, both, _]: &[u8; 3]| (usize::from(both >> 4), usize::from(both & 15));
        let is_sound = |it| matches!(sampling(it), (1..=4, 1..=4));
        let is_expected =
            self.components.is_empty() && self.full_size == (number(c, d), number(a, b));
        if !is_expected || precision != 8 || count > 4 || !listed.iter().all(is_sound) {
            return None;
        }
        self.unit = listed.iter().map(sampling).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let (columns, rows) = self.units();
        for entry @ &[id, _, quantiser] in listed {
            let (across, down) = sampling(entry);
            // A plane that is already coarse is reduced less.
            let side = (self.eighths * (self.unit.0 / across).min(self.unit.1 / down)).min(8);
            let blocks = columns * across * rows * down;
            self.components.push(Component {
                id,
                across,
                down,
                quantiser: quantiser.into(),
                steps: None,
                stride: columns * across,
                side,
                places: places(side),
                values: vec![0; blocks * side * side],
                nonzero: vec![0; blocks],
            });
        }
        Some(())
    }

    /// How many units of an interleaved scan lie across and down the image.
    fn units(&self) -> (usize, usize) {
        (self.full_size.0.div_ceil(8 * self.unit.0), self.full_size.1.div_ceil(8 * self.unit.1))
    }

    /// Reads one scan, and gives what follows it.
    fn scan<'f>(&mut self, header: &[u8], data: &'f [u8], tables: &Tables) -> Option<&'f [u8]> {
        let (listed, &[first, last, bits]) = header.get(1..)?.split_last_chunk()?;
        let (first, last, shift) = (first.into(), last.into(), (bits & 15).into());
        let selection = Selection { first, last, refines: bits > 15, shift };
        if first > last || last > 63 || shift > 13 || listed.len() > 2 * self.components.len() {
            return None;
        }
        let mut members = Vec::new();
        for &[id, kinds] in listed.as_chunks().0 {
            let is_new = |nth| members.iter().all(|&(other, _)| other != nth);
            let mut all = 0..self.components.len();
            let nth = all.find(|&nth| self.components[nth].id == id && is_new(nth))?;
            let (component, [dc, ac]) = (&mut self.components[nth], &tables.huffman);
            component.steps.get_or_insert(*tables.quantisers.get(component.quantiser)?);
            members.push((nth, [dc[usize::from(kinds >> 4 & 3)], ac[usize::from(kinds & 3)]]));
        }
        // A scan of one component goes block by block.
        let (columns, rows) = match members[..] {
            [(nth, _)] => (
                (self.full_size.0 * self.components[nth].across).div_ceil(8 * self.unit.0),
                (self.full_size.1 * self.components[nth].down).div_ceil(8 * self.unit.1),
            ),
            _ => self.units(),
        };
        let mut bits = Bits::new(data);
        for unit in 0..columns * rows {
            if unit > 0 && unit.is_multiple_of(tables.restart_every) {
                let (0xd0..=0xd7, rest) = marker(bits.rest)? else { return None };
                bits = Bits::new(rest);
            }
            for &(nth, huffman) in &members {
                let it = &mut self.components[nth];
                let (across, down) = if members.len() == 1 { (1, 1) } else { (it.across, it.down) };
                let first = unit / columns * down * it.stride + unit % columns * across;
                for row in 0..down {
                    for at in (first + row * it.stride..).take(across) {
                        let kept = &mut it.values[at * it.side * it.side..][..it.side * it.side];
                        let block =
                            Block { kept, places: &it.places, nonzero: &mut it.nonzero[at] };
                        bits.block(nth, selection, huffman, block)?;
                    }
                }
            }
        }
        Some(bits.rest)
    }

    pub fn size(&self) -> (usize, usize) {
        let reduced = |side: usize| (side * self.eighths).div_ceil(8);
        (reduced(self.full_size.0), reduced(self.full_size.1))
    }

    /// One row, whose components are those of `colours`.
    pub fn row(&self, y: usize, colours: ColorSpace) -> Vec<[u8; 3]> {
        let mut samples = vec![[0.0; 4]; self.size().0];
        for (nth, it) in self.components.iter().enumerate() {
            let y = y * it.down * it.side / (self.unit.1 * self.eighths);
            let blocks = it.values[y / it.side * it.stride * it.side * it.side..]
                .chunks_exact(it.side * it.side);
            let lines = blocks.take(it.stride).map(|block| &block[y % it.side * it.side..]);
            let line: Vec<i16> = lines.flat_map(|line| &line[..it.side]).copied().collect();
            for (x, pixel) in samples.iter_mut().enumerate() {
                pixel[nth] = line[x * it.across * it.side / (self.unit.0 * self.eighths)].into();
            }
        }
        samples.into_iter().map(|pixel| rgb(pixel, colours)).collect()
    }
}

/// Where each coefficient, in zigzag order, lies in a block that is cut down to `side` by `side`.
fn places(side: usize) -> [usize; 64] {
    let mut zigzag = (0..15).flat_map(|diagonal: usize| {
        let cells = (0..=diagonal).map(move |step| (step, diagonal - step));
        cells.map(move |(a, b)| if diagonal.is_multiple_of(2) { (a, b) } else { (b, a) })
    });
    [(); 64].map(|()| match zigzag.find(|&(x, y)| x < 8 && y < 8) {
        Some((x, y)) if x < side && y < side => y * side + x,
        _ => usize::MAX,
    })
}

impl Component {
    /// Turns each block's coefficients into samples, by an inverse cosine transform of their size.
    fn develop(&mut self) -> Option<()> {
        let (side, mut steps) = (self.side, [0.0; 64]);
        for (&place, step) in self.places.iter().zip(self.steps?).filter(|it| *it.0 < 64) {
            steps[place] = f32::from(step);
        }
        self.nonzero = Vec::new();
        let wave = |frequency: usize, at: usize| match frequency {
            0 => FRAC_1_SQRT_2 / 2.0,
            _ => (((2 * at + 1) * frequency) as f32 * PI / (2 * side) as f32).cos() / 2.0,
        };
        let waves: [[f32; 8]; 8] =
            std::array::from_fn(|frequency| std::array::from_fn(|at| wave(frequency, at)));
        for block in self.values.chunks_exact_mut(side * side) {
            let mut samples = [[128.5_f32; 8]; 8];
            for ((row, steps), down) in block.chunks(side).zip(steps.chunks(side)).zip(&waves) {
                let mut line = [0.0; 8];
                for ((&value, step), across) in row.iter().zip(steps).zip(&waves) {
                    add_times(&mut line, across, f32::from(value) * step);
                }
                for (row, &times) in samples.iter_mut().zip(&down[..side]) {
                    add_times(row, &line, times);
                }
            }
            for (row, samples) in block.chunks_mut(side).zip(&samples) {
                row.iter_mut().zip(samples).for_each(|(to, &from)| *to = (from as u8).into());
            }
        }
        Some(())
    }
}

fn add_times(sums: &mut [f32; 8], values: &[f32; 8], times: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * times);
}

/// Inks are stored inverted, as Adobe has them.
fn rgb([a, b, c, black]: [f32; 4], colours: ColorSpace) -> [u8; 3] {
    let (blue, red) = (b - 128.0, c - 128.0);
    let mixed = [a + 1.402 * red, a - 0.344_136 * blue - 0.714_136 * red, a + 1.772 * blue];
    let inked = |light: f32| light.clamp(0.0, 255.0) * black / 255.0;
    let rgb = match colours {
        ColorSpace::Luma => [a; 3],
        ColorSpace::RGB => [a, b, c],
        ColorSpace::CMYK => [a, b, c].map(inked),
        ColorSpace::YCCK => mixed.map(|ink| inked(255.0 - ink)),
        _ => mixed,
    };
    rgb.map(|value| (value + 0.5) as u8)
}
