//! Figures as a Markdown table, which reads as well in a terminal.

use crate::benchmarks::rows::{Figure, Unit};

pub fn amount(value: f64, unit: Unit) -> String {
    match unit {
        Unit::Milliseconds if value < 2.0 => format!("{value:.3} ms"),
        Unit::Milliseconds if value < 200.0 => format!("{value:.2} ms"),
        Unit::Milliseconds => format!("{value:.0} ms"),
        Unit::Bytes => format!("{value:.0} B"),
        Unit::Percent => format!("{value:.2} %"),
        Unit::TimesRealTime => format!("{value:.1} times real time"),
    }
}

fn cells(figure: &Figure) -> Vec<String> {
    let Figure { row, value } = figure;
    let missed = if figure.is_over_budget() {
        " MISSED"
    } else {
        ""
    };
    let mut cells = vec![row.name.clone(), amount(*value, row.unit) + missed];
    cells.extend([row.budget, row.peer, row.limit].map(|other| {
        other.map_or_else(String::new, |other| {
            format!("{other} ({:.3})", value / other)
        })
    }));
    cells
}

/// Each of the last three columns has in brackets the measured figure divided by its own.
pub fn render(figures: &[Figure]) -> String {
    let heading = ["Work", "Measured", "Target", "Quoted peer", "Limit"];
    lay_out(&heading, &Vec::from_iter(figures.iter().map(cells)))
}

/// A column with nothing in it is left out.
pub fn lay_out(heading: &[&str], rows: &[Vec<String>]) -> String {
    let heading = Vec::from_iter(heading.iter().map(|&title| String::from(title)));
    let widths = (0..heading.len()).filter_map(|column| {
        let widest = rows.iter().map(|row| row[column].len()).max()?;
        (widest > 0).then(|| (column, widest.max(heading[column].len())))
    });
    let widths: Vec<_> = widths.collect();
    let line = |cell: &dyn Fn(usize, usize) -> String| {
        let cells = widths.iter().map(|&(column, width)| cell(column, width));
        format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
    };
    let padded = |row: &[String]| line(&|column, width| format!("{:width$}", row[column]));
    let body: String = rows.iter().map(|row| padded(row)).collect();
    padded(&heading) + &line(&|_, width| "-".repeat(width)) + &body
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::benchmarks::rows::Work;

    #[test]
    fn a_figure_stands_beside_its_ratios_and_a_miss_says_so() {
        let mut figures = [Work::CursorMove.took(2.4), Work::PerfectBot.took(25.0)];
        (figures[0].row.budget, figures[1].row.budget) = (Some(1.2), Some(50.0));
        let table = render(&figures);
        let expected = "\
| Work                         | Measured       | Target      | Quoted peer |
| ---------------------------- | -------------- | ----------- | ----------- |
| mines cursor move            | 2.40 ms MISSED | 1.2 (2.000) | 4 (0.600)   |
| the perfect bot's worst move | 25.00 ms       | 50 (0.500)  |             |
";
        assert_eq!(table, expected);
    }
}
