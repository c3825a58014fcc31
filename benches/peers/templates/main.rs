/// Prints a tool's schema, and decodes a call.
type Serve = fn(&str) -> Result<(), Box<dyn std::error::Error>>;

fn main() {
    let arguments = std::env::args().nth(1).unwrap_or_default();
    for serve in TOOLS {
        match serve(&arguments) {
            Ok(()) => println!("accepted"),
            Err(error) => eprintln!("{error}"),
        }
    }
}
