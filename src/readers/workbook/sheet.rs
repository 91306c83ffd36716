//! From a sheet's cells to rows of text.

use calamine::{Data, Dimensions};
use dagsmith_tables::readers::{Assembler, Notice, Reading, Row, TableError};
use dagsmith_tables::table::{MAX_COLUMNS, Table};
use fixedbitset::FixedBitSet;

use super::marks::{Marks, cell_name};
use crate::cell_text::text_of;

/// A cell this many columns to the right of all before it is no part of the table.
const STRAY_DISTANCE: usize = 250;

/// Gathers cells, which arrive in reading order with the empty ones left out.
pub struct Sheet<'a> {
    assembler: Assembler<'a>,
    row: Row,
    /// One past the rightmost cell so far.
    width: usize,
    /// Merged regions that start below the rows so far, the nearest last.
    ahead: Vec<Dimensions>,
    /// Those that the present row lies in, with their texts.
    merged: Vec<(Dimensions, String)>,
    /// The columns that hold a number with a fraction.
    fractions: FixedBitSet,
}

impl<'a> Sheet<'a> {
    pub fn new(
        mut assembler: Assembler<'a>,
        Marks { merged: mut ahead, hidden_rows }: Marks,
    ) -> Self {
        if hidden_rows > 0 {
            assembler.note(Notice::HiddenRows(hidden_rows));
        }
        ahead.sort_by_key(|region| std::cmp::Reverse(region.start));
        let (row, fractions) = (Row { number: 1, ..Row::default() }, FixedBitSet::new());
        Self { assembler, row, width: 0, ahead, merged: Vec::new(), fractions }
    }

    pub fn put(&mut self, cell: (u32, u32), value: &Data) -> Result<(), TableError> {
        let (row, column) = (cell.0 as usize, cell.1 as usize);
        if *value == Data::Empty || row < self.row.place {
            return Ok(());
        } else if column > self.width + STRAY_DISTANCE && (self.width > 1 || column >= MAX_COLUMNS)
        {
            self.assembler.note(Notice::StrayCell(cell_name(cell)));
            return Ok(());
        } else if column >= MAX_COLUMNS {
            let place = format!("with cell {} the sheet", cell_name(cell));
            return Err(TableError::TooManyColumns { place, found: column + 1 });
        } else if row > self.row.place {
            self.end_row()?;
            let after_blank = row > self.row.place + 1;
            (self.row.after_blank, self.row.place) = (after_blank, row);
            self.row.number = row.saturating_add(1);
        }
        (self.row.cells.len()..column).for_each(|_| self.row.cells.push_field(""));
        self.row.cells.push_field(&text_of(value));
        self.width = self.width.max(column + 1);
        if matches!(value, Data::Float(number) if number.fract() != 0.0) {
            self.fractions.grow_and_insert(column);
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), TableError> {
        let here = self.row.place as u32;
        self.merged.retain(|(region, _)| here <= region.end.0);
        while let Some(region) = self.ahead.pop_if(|region| region.start.0 <= here) {
            let text = self.row.cell(region.start.1 as usize);
            if region.start.0 == here && !text.is_empty() {
                self.merged.push((region, text.into()));
            }
        }
        let columns = |(Dimensions { start, end }, _): &(_, _)| {
            start.1 as usize..(end.1 as usize).saturating_add(1)
        };
        self.row.spans = self.merged.iter().map(columns).filter(|span| span.len() > 1).collect();
        self.fill_down();
        self.assembler.push(&mut self.row)?;
        self.row.cells.clear();
        Ok(())
    }

    /// Gives the row the texts of the merged cells that reach down into it.
    fn fill_down(&mut self) {
        let here = self.row.place as u32;
        let mut from_above =
            self.merged.iter().filter(|(region, _)| region.start.0 < here).peekable();
        let Some((first, _)) = from_above.peek() else { return };
        self.assembler.note(Notice::MergedCells(cell_name(first.start)));
        let mut cells: Vec<&str> = self.row.cells.iter().collect();
        for (region, text) in from_above {
            let column = region.start.1 as usize;
            cells.resize(cells.len().max(column + 1), "");
            cells[column] = text;
        }
        self.row.cells = cells.into_iter().collect();
    }

    pub fn finish(mut self) -> Result<(Table, Reading), TableError> {
        self.end_row()?;
        let fractions = self.fractions;
        self.assembler
            .finish_with(|index, column| column.has_true_numbers = fractions.contains(index))
    }
}
