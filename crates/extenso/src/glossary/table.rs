//! A glossary as a table.

use notes::{Encoding, Source, Table};

use super::{Glossary, Origin, Sense, key_of};

const COLUMNS: [&str; 9] = ["short", "long", "share", "case", "cues", "plain", "variants", "concept", "source"];
/// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

impl Glossary {
    /// Reads a user's table. It needs the columns `short` and `long`; [`Sense`] has the others.
    pub fn read(source: &Source, encoding: &'static Encoding) -> Result<Self, notes::Error> {
        Self::read_as(source, encoding, Some(Origin::Glossary))
    }

    /// Without an `origin`, each row's `source` column gives it.
    pub(crate) fn read_as(
        source: &Source,
        encoding: &'static Encoding,
        origin: Option<Origin>,
    ) -> Result<Self, notes::Error> {
        let mut table = Table::open(source, encoding, &COLUMNS[..2])?;
        let columns: Vec<_> = COLUMNS.iter().map(|name| table.column(name)).collect::<Result<_, _>>()?;
        let mut glossary = Self::default();
        while let Some(row) = table.next().transpose()? {
            let cells = std::array::from_fn(|nth| unescaped(row.get(columns[nth]).trim()));
            glossary.insert(parse(cells, origin).map_err(|why| table.reject(&row, why))?);
        }
        Ok(glossary)
    }

    /// The glossary as tab-separated text, which [`Glossary::read`] takes back.
    pub fn to_tsv(&self) -> Vec<u8> {
        let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        let rows = self.rows().map(|sense| {
            let share = sense.share.map_or_else(String::new, |share| format!("{}", (share * 100.0).round() / 100.0));
            let case = if sense.exact_case { "exact" } else { "" };
            let Sense { short, long, cues, plain, variants, concept, origin, .. } = sense;
            [short, long, &share, case, cues, plain, variants, concept, &origin.to_string()].map(escaped)
        });
        for row in std::iter::once(COLUMNS.map(String::from)).chain(rows) {
            table.write_record(row).expect("rows of one length are written to memory");
        }
        table.into_inner().expect("memory needs no flushing")
    }
}

fn escaped(cell: &str) -> String {
    if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.to_owned() }
}

fn unescaped(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

fn parse(cells: [&str; COLUMNS.len()], origin: Option<Origin>) -> Result<Sense, &'static str> {
    let [short, long, share, case, cues, plain, variants, concept, source] = cells;
    if key_of(short).is_empty() {
        return Err("the `short` cell is empty; fill it in, or delete the row");
    }
    let percentage = || {
        share.trim_end_matches('%').trim_end().replace(',', ".").parse().ok().filter(|it| (0.0..=100.0).contains(it))
    };
    let share = match share {
        "" => None,
        _ => Some(percentage().ok_or("`share` must be a percentage from 0 to 100, or empty")?),
    };
    let exact_case = match case {
        "" => false,
        _ if case.eq_ignore_ascii_case("exact") => true,
        _ => return Err("`case` must be `exact`, or empty"),
    };
    let origin = origin
        .or_else(|| source.parse().ok())
        .ok_or("`source` is not one that extenso writes; learn the model again")?;
    let [cues, plain, variants, concept] = [cues, plain, variants, concept].map(String::from);
    Ok(Sense { share, exact_case, cues, plain, variants, concept, ..Sense::new(short, long, origin) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(table: &[u8]) -> Result<Glossary, notes::Error> {
        Glossary::read(&Source::Memory("g.csv".into(), table.into()), notes::UTF_8)
    }

    #[test]
    fn a_spreadsheets_export_reads_like_a_clean_table() {
        let clean = read(b"short\tlong\tshare\tconcept\nb.i.d.\ttwice a day\t99.5\t007\n").unwrap();
        let saved = read(b"Ward 5;;;\r\n\r\nConcept;Long;SHORT;Share\r\n007; twice a day ;b.i.d.;99,5 %\r\n;;;\r\n;Twice a day;BID\r\n");
        assert_eq!(saved.unwrap(), clean);
        assert_eq!(clean.senses("Bid")[0].concept, "007");
    }

    #[test]
    fn cells_stay_text_in_a_spreadsheet_and_come_back_unchanged() {
        let glossary: Glossary =
            [Sense::new("+ve", "=\"positive\"\tfor sure", Origin::Glossary), Sense::new("'=", "x", Origin::Glossary)]
                .into_iter()
                .collect();
        let table = glossary.to_tsv();
        assert!(String::from_utf8_lossy(&table).contains("\n'+ve\t\"'="));
        assert_eq!(read(&table).unwrap(), glossary);
    }

    #[test]
    fn a_bad_cell_is_located() {
        let message = read(b"short,long,share\n\nRA,room air,most\n").unwrap_err().to_string();
        assert_eq!(message, "g.csv, line 3: `share` must be a percentage from 0 to 100, or empty");
        let message = read(b"abbr,long\nRA,room air\n").unwrap_err().to_string();
        assert_eq!(message, "g.csv: no header row has the column `short`; the columns are abbr, long");
    }
}
