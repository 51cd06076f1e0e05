//! A tournament's standings as an Excel workbook. Unlike a CSV file it says what each cell is, so it
//! opens the same in every country, and a name such as `007` or `1/2` stays text.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::{
    protocol::{Lang, Standings},
    text::catalog,
};

const HEADINGS: [&str; 6] = [
    "column-name",
    "column-wins",
    "column-losses",
    "column-chances",
    "column-found",
    "column-knows",
];

pub fn standings(standings: &Standings, lang: Lang) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let (bold, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    for (column, heading) in (0..).zip(HEADINGS) {
        sheet.write_string_with_format(0, column, catalog::message(lang, heading, &[]), &bold)?;
    }
    for (row, player) in (1..).zip(&standings.players) {
        sheet.write_string_with_format(row, 0, &*player.name, &text)?;
        sheet.write_row(row, 1, [player.wins, player.losses, player.chances, player.found])?;
        sheet.write_boolean(row, 5, player.knows)?;
    }
    sheet.set_freeze_panes(1, 0)?.set_column_range_width(0, 5, 20)?;
    workbook.save_to_buffer()
}
