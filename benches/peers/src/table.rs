//! Markdown output: tables, and figures beside their goals.

use crate::stats::geometric_mean;

/// Prints a heading and a table whose first row is its header.
pub fn print_table(heading: &str, rows: &[Vec<String>]) {
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max))
        .collect();
    println!("\n### {heading}\n");
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column == 0 { format!(" {cell:<width$} |") } else { format!(" {cell:>width$} |") }
        });
        println!("|{}", cells.collect::<String>());
        if index == 0 {
            let rules = widths[1..].iter().map(|width| format!("{}:|", "-".repeat(width + 1)));
            println!("|{}|{}", "-".repeat(widths[0] + 2), rules.collect::<String>());
        }
    }
    println!();
}

pub fn row<const N: usize>(cells: [&dyn ToString; N]) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string()).collect()
}

pub fn ratio(value: f64) -> String {
    format!("{value:.2}")
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtMost(f64),
    AtLeast(f64),
}

impl Goal {
    pub fn print(self, label: &str, figure: f64) {
        let (bound, limit) = match self {
            Self::AtMost(limit) => ("at most", limit),
            Self::AtLeast(limit) => ("at least", limit),
        };
        let verdict = if self.shortfall(figure) <= 0.0 { "met" } else { "**missed**" };
        println!("- {label}: {figure:.2}. Goal {bound} {limit}: {verdict}.");
    }

    /// Judges the worst of the named figures, if there are any.
    pub fn print_worst(self, label: &str, figures: &[(&str, f64)]) {
        let worst =
            figures.iter().max_by(|a, b| self.shortfall(a.1).total_cmp(&self.shortfall(b.1)));
        if let Some((name, figure)) = worst {
            self.print(&format!("{label}, worst of {} ({name})", figures.len()), *figure);
        }
    }

    pub fn print_mean(self, label: &str, figures: &[(&str, f64)]) {
        let values: Vec<f64> = figures.iter().map(|(_, figure)| *figure).collect();
        self.print(
            &format!("{label}, geometric mean of {}", values.len()),
            geometric_mean(&values),
        );
    }

    fn shortfall(self, figure: f64) -> f64 {
        match self {
            Self::AtMost(limit) => figure - limit,
            Self::AtLeast(limit) => limit - figure,
        }
    }
}
