//! Markdown output.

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

pub fn duration(nanoseconds: f64) -> String {
    if nanoseconds < 1e4 {
        format!("{nanoseconds:.0} ns")
    } else {
        format!("{:.0} µs", nanoseconds / 1e3)
    }
}
