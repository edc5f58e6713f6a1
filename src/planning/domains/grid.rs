//! A rectangle of cells, read from rows of letters.

use super::Malformed;

/// A column and a row, from the top left.
pub type Cell = (i16, i16);

#[derive(Clone, Debug)]
pub struct Grid<T> {
    pub width: i16,
    pub height: i16,
    /// Row by row.
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// `read` knows the letters that `legend` lists. No side may be longer than `limit`.
    pub fn parse<'a>(
        rows: impl Iterator<Item = (usize, &'a str)>,
        limit: i16,
        legend: &str,
        read: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Malformed> {
        let (mut cells, mut width, mut height) = (Vec::new(), None, 0);
        for (line, row) in rows {
            let first = cells.len();
            for letter in row.chars().filter(|letter| !letter.is_whitespace()) {
                let unknown = || Malformed::at(line, format!("{letter:?} is none of {legend}"));
                cells.push(read(letter).ok_or_else(unknown)?);
            }
            let length = cells.len() - first;
            if height == limit || length > limit as usize {
                return Err(Malformed::at(line, format!("the limit is {limit} cells a side")));
            }
            let width = *width.get_or_insert(length);
            if length != width {
                return Err(Malformed::at(
                    line,
                    format!("this row has {length} cells, and the first has {width}"),
                ));
            }
            height += 1;
        }
        let width = width.ok_or_else(|| Malformed::whole("there are no rows of cells"))?;
        Ok(Self { width: width as i16, height, cells })
    }

    /// Fails unless it has as many rows and columns as a header promised.
    pub fn check_size(&self, rows: usize, columns: usize) -> Result<(), Malformed> {
        let Self { width, height, .. } = self;
        if (rows, columns) == (*height as usize, *width as usize) {
            return Ok(());
        }
        Err(Malformed::whole(format!(
            "the header says {rows} rows of {columns}, but there are {height} of {width}"
        )))
    }

    pub fn get(&self, (x, y): Cell) -> Option<T> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| self.cells[y as usize * self.width as usize + x as usize])
    }

    pub fn all(&self) -> impl Iterator<Item = (Cell, T)> {
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        places.zip(self.cells.iter().copied())
    }
}
